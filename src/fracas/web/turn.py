"""The routes of the GM screen's cards. They are in no snapshot, since they grow with the cards and the targets."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

from fastapi import APIRouter, HTTPException, Response

from fracas.fight.api import Fight, ledger_of
from fracas.fight.hands import hand_of
from fracas.fight.prospects import aiming_of
from fracas.model.combatant import Combatant
from fracas.model.hand import Aiming, Hand, PlayKind
from fracas.model.state import State
from fracas.web.addresses import PRIVATE
from fracas.web.context import Shared, only, reply
from fracas.web.replies import gives

router = APIRouter(prefix=PRIVATE, tags=["Playing"], dependencies=[only("gm")])
EDGES = {"": 0, "adv": 1, "dis": -1}
Found = TypeVar("Found")


def _of(fight: Fight, name: str, read: Callable[[State, Combatant], Found | None]) -> Found:
    with ledger_of(fight).reading() as ledger:
        who = next((each for each in ledger.state.combatants.values() if each.name == name), None)
        if who is None or (found := read(ledger.state, who)) is None:
            raise HTTPException(404, "They have no such card." if who else "Nobody has that name.")
        return found


@router.get("/hand", responses=gives(Hand))
async def hand(server: Shared, fight: str, who: str) -> Response:
    """Someone's attacks and abilities as cards, and their ability scores."""
    room = await server.rooms.of(fight)
    return reply(await room.run(_of, room.fight, who, hand_of))


@router.get("/aiming", responses=gives(Aiming))
async def aiming(
    server: Shared,
    fight: str,
    who: str,
    kind: PlayKind | None = None,
    name: str = "",
    edge: Literal["", "adv", "dis"] = "",
) -> Response:
    """Each target of one card, with the chances. With no `kind`, the card is their first attack that can be made."""
    room = await server.rooms.of(fight)
    return reply(await room.run(_of, room.fight, who, partial(aiming_of, kind=kind, name=name, edge=EDGES[edge])))
