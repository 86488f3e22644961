"""Put the routes, the pages and the guards together."""

import logging
import mimetypes
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect

from fracas.bot.running import Bot
from fracas.fight.remote import Stale
from fracas.home.access import Access
from fracas.home.bestiary.index import Index
from fracas.home.forms import Mistakes
from fracas.model import clock
from fracas.model.errors import NOT_STORED, Forcible, Refused, names_a_file
from fracas.post.courier import ROUNDS_EVERY, make_rounds
from fracas.web import (
    discord,
    encounters,
    importing,
    lab,
    library,
    manual,
    odds,
    own_characters,
    parties,
    pictures,
    playing,
    posting,
    preparing,
    replies,
    safekeeping,
    spells,
    systems,
    turn,
)
from fracas.web.addresses import Addresses
from fracas.web.context import Server, Shared, reply
from fracas.web.files import PageFiles
from fracas.web.guard import Guard, Rate
from fracas.web.lab_runs import Runs
from fracas.web.live import Rooms
from fracas.web.threads import on_a_thread
from fracas.web.verdicts import Balancer, Verdicts

STATIC = Path(__file__).with_name("static")
ROUTERS = (
    playing.public,
    playing.router,
    pictures.router,
    own_characters.router,
    turn.router,
    posting.router,
    lab.router,
    library.router,
    importing.router,
    spells.router,
    odds.router,
    encounters.router,
    preparing.router,
    systems.router,
    parties.router,
    safekeeping.router,
    discord.router,
)
PAGES = {
    "gm": "home/home.html",
    "table": "display/display.html",
    "join": "join/join.html",
    "player": "phone/phone.html",
}
GM_PAGES = {
    "fight": "gm/gm.html",
    "encounters": "encounters/encounters.html",
    "library": "library/library.html",
    "parties": "parties/parties.html",
    "systems": "systems/systems.html",
    "lab": "lab/lab.html",
    "discord": "discord/discord.html",
    "backups": "backups/backups.html",
}


def create_app(addresses: Addresses) -> FastAPI:
    for suffix, media in ((".js", "text/javascript"), (".css", "text/css")):
        mimetypes.add_type(media, suffix)  # Windows takes these from its registry, where they are often wrong
    app = FastAPI(
        title="Fracas",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=_with_a_courier,
    )
    access = Access()
    server = app.state.server = Server(addresses, access, Rooms(access), Rate())
    app.state.watches, app.state.runs = odds.Watches(), Runs()
    app.state.library = Index()
    app.state.verdicts, app.state.balancer = Verdicts(), Balancer()
    app.state.bot = Bot()
    app.add_middleware(GZipMiddleware)
    app.add_middleware(Guard, addresses=addresses)
    for router in (*ROUTERS, manual.router):  # Help is pages, and no part of the API
        app.include_router(router)
    replies.document(app)
    app.mount("/static", PageFiles(directory=STATIC))
    for kind in (Refused, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    app.add_exception_handler(ClientDisconnect, lambda request, error: Response(status_code=400))  # nobody hears it

    @app.websocket("/api/live")
    async def live(socket: WebSocket, fight: str = "") -> None:
        await server.rooms.serve(socket, fight)

    app.get("/", include_in_schema=False)(lambda: FileResponse(STATIC / "no-link.html"))
    for name in GM_PAGES:
        app.get(f"/gm/{{token}}/{name}", include_in_schema=False)(_gm_page)
    app.get("/{role}/{token}", include_in_schema=False)(_page)
    return app


@asynccontextmanager
async def _with_a_courier(app: FastAPI) -> AsyncIterator[None]:
    """On a thread of its own, so that a slow webhook holds up neither a request nor stopping."""
    stopping, started = threading.Event(), clock.now()

    def keep_going() -> None:
        while not stopping.wait(ROUNDS_EVERY):
            try:
                make_rounds(started, app.state.bot.outages.latest)
            except Exception:
                logging.getLogger("uvicorn.error").exception("Deadlines and posts will be tried again.")

    threading.Thread(target=keep_going, daemon=True).start()
    await on_a_thread(app.state.bot.start)
    yield
    stopping.set()
    await on_a_thread(app.state.bot.stop)
    app.state.watches.stop_all()
    app.state.runs.stop()
    app.state.verdicts.stop()
    app.state.balancer.stop()


async def _page(server: Shared, request: Request, role: str, token: str, picture: str = "") -> Response:
    """An empty shell that fills itself through the API. Its pictures are here too, since an <img> sends no token."""
    holder = await on_a_thread(server.holder, token, request)
    if holder is None or holder.role != role:
        return FileResponse(STATIC / ("dead-link.html" if role in PAGES else "no-link.html"), 404)
    if picture:
        return await pictures.picture_for(server, holder, picture)
    return FileResponse(STATIC / GM_PAGES.get(request.url.path.rpartition("/")[2], PAGES[role]))


async def _gm_page(server: Shared, request: Request, token: str, picture: str = "") -> Response:
    return await _page(server, request, "gm", token, picture)


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, Refused):
        status = 409 if isinstance(error, Stale) else 422
        if names_a_file(error):
            return reply({"error": NOT_STORED, "kind": "storage"}, 503)
        if isinstance(error, Mistakes):
            return reply({"error": error.cause, "kind": "malformed", "fields": error.fields}, status)
        if isinstance(error, Forcible):
            return reply({"error": error.cause, "kind": "illegal", "line": error.line, "forcible": True}, status)
        return reply({"error": error.cause, "kind": type(error).__name__.lower(), "line": error.line}, status)
    if isinstance(error, HTTPException):
        refusal = reply({"error": error.detail}, error.status_code)
        refusal.headers.update(error.headers or {})
        return refusal
    faults = error.errors() if isinstance(error, RequestValidationError) else ()
    return reply({"error": "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in faults)}, 422)
