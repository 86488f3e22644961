"""The routes by which a player makes a character from the join link, or changes their own from their phone."""

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from fracas.fight.visitor import Visitor
from fracas.home import own_characters
from fracas.home.own_characters import CharacterForm, WantedCharacter
from fracas.home.pictures import encoded_afresh
from fracas.model.creature import Creature
from fracas.web.addresses import PRIVATE
from fracas.web.context import Holder, Server, Shared, only, reply
from fracas.web.replies import gives

router = APIRouter(prefix=PRIVATE, tags=["Playing"], dependencies=[only("join", "player")])


class MadeCharacter(Struct):
    name: str
    remarks: list[str]


@router.get("/character", responses=gives(CharacterForm))
async def form(server: Shared, holder: Holder) -> Response:
    """The classes and figures that the fight's rules have."""
    room = await server.rooms.of(holder.fight)
    return reply(await room.run(own_characters.form_for, room.fight, holder))


@router.post("/character", responses=gives(MadeCharacter))
async def make(server: Shared, holder: Holder, wanted: WantedCharacter) -> Response:
    """From a class and level, or from figures alone."""
    return reply(MadeCharacter(await _made(server, holder, wanted, None), []))


@router.post("/character/import", responses=gives(MadeCharacter))
async def bring_in(server: Shared, holder: Holder, request: Request, file: str = "sheet", name: str = "") -> Response:
    """From the body, which is a file of one character."""
    sheet, remarks = await run_in_threadpool(own_characters.read_sheet, file, await request.body())
    return reply(MadeCharacter(await _made(server, holder, WantedCharacter(name), sheet), remarks))


@router.post("/character/picture", responses=gives(MadeCharacter), dependencies=[only("player")])
async def picture(server: Shared, holder: Holder, request: Request, remove: bool = False) -> Response:
    """Make the body the picture on their own token, or `remove` the one that it has."""
    given = None if remove else await run_in_threadpool(encoded_afresh, await request.body(), "token")
    room = await server.rooms.of(holder.fight)
    name = await room.run(own_characters.give_picture, room.fight, holder, given)
    room.stirred.set()
    return reply(MadeCharacter(name, []))


async def _made(server: Server, holder: Visitor, wanted: WantedCharacter, sheet: Creature | None) -> str:
    room = await server.rooms.of(holder.fight)
    name = await room.run(own_characters.make, room.fight, holder, wanted, sheet)
    room.stirred.set()
    return name
