"""Uploading a picture, and sending one to a link that may see it."""

from fastapi import APIRouter, HTTPException, Request, Response
from starlette.concurrency import run_in_threadpool

from fracas.fight.snapshots import shows_picture
from fracas.fight.visitor import Visitor
from fracas.home.pictures import MEDIA_TYPE, Use, find_picture, keep_picture
from fracas.web.addresses import PRIVATE
from fracas.web.context import Server, only, reply
from fracas.web.replies import Uploaded, gives

router = APIRouter(prefix=PRIVATE, tags=["Pictures"])

KEPT = {"cache-control": "private, max-age=86400, immutable"}  # a key never stands for other bytes


@router.post("/pictures", responses=gives(Uploaded), dependencies=[only("gm")])
async def upload(request: Request, use: Use = "token") -> Response:
    """Keep the body as a picture. Answers with its `key`, which the `picture` command gives to someone."""
    return reply(Uploaded(await run_in_threadpool(keep_picture, await request.body(), use)))


async def picture_for(server: Server, holder: Visitor, key: str) -> Response:
    """One that is secret is answered just as one that never was."""
    allowed = holder.role == "gm"
    if holder.role in ("table", "player"):
        room = await server.rooms.of(holder.fight)
        allowed = await room.run(shows_picture, room.fight, holder, key)
    if not (allowed and (picture := await run_in_threadpool(find_picture, key))):
        raise HTTPException(404, "There is no such picture.")
    return Response(picture, media_type=MEDIA_TYPE, headers=KEPT)
