"""The routes of the Backups page, and a fight's export."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from fracas.fight.api import Fight
from fracas.home import catalog, copies, safekeeping
from fracas.home.copies import Backup, RemovedFight
from fracas.language.decoding import NO_OTHER_ENCODING, decode
from fracas.model.errors import Illegal, StorageError
from fracas.web.addresses import PRIVATE
from fracas.web.context import Server, Shared, only, reply
from fracas.web.replies import Kept, Page, Saved, gives

router = APIRouter(prefix=PRIVATE, tags=["Safekeeping"], dependencies=[only("gm")])

BYTES = "application/octet-stream"
A_FILE = {**gives(str), 200: {"content": {BYTES: {}}}}


class Copies(Struct):
    folder: str
    backups: list[Backup]
    removed: list[RemovedFight]


@dataclass
class Filed:
    file: str


@router.get("/backups", responses=gives(Copies))
def kept() -> Response:
    return reply(Copies(str(catalog.home()), copies.backups(), copies.removed_fights()))


@router.post("/backups", responses=gives(Kept))
def back_up() -> Response:
    return reply(Kept(safekeeping.back_up(None).name))


@router.post("/backups/download", response_class=Response, responses=A_FILE)
def download(file: str) -> Response:
    return FileResponse(copies.backup_at(file), media_type=BYTES)


@router.post("/backups/restore", responses=gives(Page))
def go_back(server: Shared, file: str) -> Response:
    """Answers with the `path` of the home page, since a backup has its own links."""
    return reply(_go_back_to(server, copies.backup_at(file)))


@router.post("/backups/upload", responses=gives(Page))
async def go_back_to_upload(server: Shared, request: Request) -> Response:
    """The same, from the body."""
    with tempfile.TemporaryDirectory(dir=catalog.home()) as folder:
        with (path := Path(folder) / "uploaded.db").open("wb") as file:
            async for piece in request.stream():
                await run_in_threadpool(file.write, piece)
        return reply(await run_in_threadpool(_go_back_to, server, path))


def _go_back_to(server: Server, backup: Path) -> Page:
    try:
        safekeeping.go_back_to(backup)
    except safekeeping.NoBackup:
        cause = "It is damaged, from a newer Fracas, or another kind of file."
        raise Illegal(f"That is no backup that Fracas can use. {cause} Nothing was changed.") from None
    return Page(f"/gm/{server.access.gm_token()}")


@router.post("/fights/export", response_class=Response, responses=A_FILE)
def export(name: str) -> Response:
    with Fight.open(name) as fight:
        return Response(fight.export(), media_type=BYTES)


@router.post("/fights/restore", responses=gives(Saved))
async def restore(request: Request, name: str = "") -> Response:
    """From the body, which is an export. It never replaces a fight."""

    def store(data: bytes) -> Saved:
        try:
            return Saved(copies.restore(decode(data, advice=NO_OTHER_ENCODING).text, name.strip()))
        except StorageError as refusal:
            raise Illegal(refusal.cause) from None  # the GM may hear the cause, which a player's route would keep back

    return reply(await run_in_threadpool(store, await request.body()))


@router.post("/fights/bring-back", responses=gives(Saved))
def bring_back(file: str) -> Response:
    return reply(Saved(copies.bring_back(file)))


@router.post("/fights/erase", responses=gives(Kept))
def erase(removed: Filed) -> Response:
    """Erase the copy of a removed fight."""
    copies.erase(removed.file)
    return reply(Kept(removed.file))
