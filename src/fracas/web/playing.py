"""The routes of a fight in progress."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, HTTPException, Response

from fracas.fight.faces import CardFace, faces_for
from fracas.fight.remote import looks, send
from fracas.fight.snapshots import Snapshot, offers_to_the_gm, sheet_for, snapshots, view_for
from fracas.fight.story import story_of
from fracas.home.vocabulary import MOST_OFFERS, words_for
from fracas.language.completion import complete
from fracas.model import limits
from fracas.model.details import Offer
from fracas.model.sheet import Sheet
from fracas.model.story import Story
from fracas.web.addresses import PRIVATE
from fracas.web.context import Holder, Shared, only, reply
from fracas.web.replies import Characters, Completion, Page, Told, gives
from fracas.web.threads import on_a_thread

public = APIRouter(prefix="/api", tags=["Playing"])
router = APIRouter(prefix=PRIVATE, tags=["Playing"])


@dataclass
class Commands:
    text: str
    key: str = ""
    turn: str | None = None
    ask: str | None = None
    by: str = "gm"


@dataclass
class Character:
    name: str


@public.get("/view", responses=gives(Snapshot), dependencies=[only("gm", "table", "player")])
async def view(server: Shared, holder: Holder, fight: str = "") -> Response:
    """The snapshot that `/api/live` pushes. Only the GM names the `fight`: any other link has its own."""
    room = await server.rooms.of(holder.fight or fight)
    [snapshot] = await room.run(snapshots, room.fight, [holder])
    if snapshot is None:
        raise HTTPException(404, "Your character is no longer in this fight.")
    return reply(snapshot)


@public.post("/commands", responses=gives(Told), dependencies=[only("gm", "player")])
async def commands(server: Shared, holder: Holder, sent: Commands, fight: str = "") -> Response:
    """Carry out `text` as one step, and answer with what happened, as `told`.

    A `key` that has been done is not done again. With a snapshot's `turn`, or one of its `ask_ids` as `ask`, the
    answer is 409 once that has gone by. The GM may send it `by` a PC.
    """
    if len(sent.key) > 100 or not sent.key.isprintable():
        raise HTTPException(422, "A key is at most 100 printable characters.")
    room = await server.rooms.of(holder.fight or fight)

    def carry_out() -> Told:
        return Told(send(room.fight, holder, sent.text, sent.key, sent.turn, sent.ask, sent.by), looks(sent.text))

    told = await room.run(carry_out)
    room.stirred.set()
    return reply(told)


@router.get("/offers", responses=gives(list[Offer]), dependencies=[only("gm")])
async def offers(server: Shared, fight: str, actor: str) -> Response:
    """For the GM: what one combatant can do now."""
    room = await server.rooms.of(fight)
    return reply(await room.run(offers_to_the_gm, room.fight, actor))


@router.get("/story", responses=gives(Story), dependencies=[only("gm")])
async def story(server: Shared, fight: str, last: int | None = None) -> Response:
    """For the GM: the latest result, and the page of the log that ends at the entry `last`."""
    room = await server.rooms.of(fight)
    return reply(await room.run(story_of, room.fight, last))


@router.get("/sheet", responses=gives(Sheet), dependencies=[only("gm", "player")])
async def sheet(server: Shared, holder: Holder, who: str, fight: str = "") -> Response:
    """One combatant's abilities, with the ways in which each could be used now. A player gets only their own."""
    room = await server.rooms.of(holder.fight or fight)
    if (found := await room.run(sheet_for, room.fight, holder, who)) is None:
        raise HTTPException(404, "Nobody of yours has that name.")
    return reply(found)


@router.get("/faces", responses=gives(list[CardFace]), dependencies=[only("player")])
async def faces(server: Shared, holder: Holder) -> Response:
    """The figures on the cards of a player's own characters."""
    room = await server.rooms.of(holder.fight)
    return reply(await room.run(faces_for, room.fight, holder))


@router.get("/completions", responses=gives(list[Completion]), dependencies=[only("gm", "player")])
async def completions(server: Shared, holder: Holder, text: str, fight: str = "") -> Response:
    """What could come next in a line: offers of a `word`, each in place of the last `replaces` characters."""
    room = await server.rooms.of(holder.fight or fight)

    view, gm = await room.run(view_for, room.fight, holder), holder.role == "gm"
    if view is None:
        return reply([])
    known = partial(words_for, view.system) if gm else dict[str, list[str]]()
    offers = await on_a_thread(complete, text[: limits.LINE], view, gm, known)
    return reply([Completion(*offer) for offer in offers[:MOST_OFFERS]])


@router.get("/characters", responses=gives(Characters), dependencies=[only("join")])
async def characters(server: Shared, holder: Holder) -> Response:
    """For the join link: the `fight`'s name, the `names` of its PCs, and those that are `taken`."""
    room, players = await server.rooms.of(holder.fight), (await on_a_thread(server.access.tokens, holder.fight)).players
    return reply(Characters(holder.fight, list(players), [name for name in players if players[name] in room.opened]))


@router.post("/characters", responses=gives(Page), dependencies=[only("join")])
def join(server: Shared, holder: Holder, chosen: Character) -> Response:
    """For the join link: the `path` of that PC's own page."""
    if (token := server.access.tokens(holder.fight).players.get(chosen.name)) is None:
        raise HTTPException(404, "That character is not in this fight.")
    return reply(Page(f"/player/{token}"))
