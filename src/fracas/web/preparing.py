"""The GM's routes: fights, links, the library, parties and prepared encounters."""

import io
from dataclasses import dataclass
from typing import Any, Literal

import segno
from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from fracas.lab.comparison import USUAL
from fracas.language.completion import CONDITIONS
from fracas.language.grammar import VERBS
from fracas.language.source import decode
from fracas.library import importing
from fracas.library.document import Document
from fracas.library.report import Report
from fracas.model.combatant import FLAGS
from fracas.model.creature import Encounter
from fracas.table import catalog, descriptions, house
from fracas.table.encounters import rehearse, start_encounter
from fracas.table.library import keep_import, open_library
from fracas.table.safekeeping import put_away
from fracas.web.addresses import PRIVATE
from fracas.web.context import Shared, only, reply
from fracas.web.replies import FightLinks, Imported, Kept, Saved, gives

router = APIRouter(prefix=PRIVATE, tags=["Preparing"], dependencies=[only("gm")])


@dataclass
class NewFight:
    name: str = ""
    encounter: str = ""


@dataclass
class FromFight:
    name: str
    fight: str


@dataclass
class Named:
    name: str


@router.get("/catalog", responses=gives(dict[str, Any]))
def whole_catalog() -> Response:
    """The `systems`, the `options` that hold under all of them, the `commands`, and what the pages offer first."""
    verbs = [
        {key: getattr(verb, key) for key in ("name", "usage", "example", "group", "help")} for verb in VERBS.values()
    ]
    systems = [descriptions.system(each) for each in catalog.systems()]
    options = descriptions.options(catalog.OPTIONS)
    words = {"conditions": CONDITIONS, "flags": FLAGS, "usual": USUAL}
    return reply({"systems": systems, "options": options, "commands": verbs, **words})


@router.get("/shelves", responses=gives(dict[str, list[dict[str, Any]]]))
def shelves() -> Response:
    """The stored `fights`, the `examples`, the prepared `encounters` and the `parties`."""
    examples = [
        {"name": name, "summary": text.splitlines()[0].removeprefix("# ")} for name, text in catalog.examples().items()
    ]
    with open_library() as library:
        encounters = list(library.encounters().values())
        parties = [{"name": each.name, "members": library.party_members(each)} for each in library.parties.all()]
    return reply(
        {"fights": catalog.stored_fights(), "examples": examples, "encounters": encounters, "parties": parties}
    )


@router.post("/fights", responses=gives(Saved))
def new_fight(wanted: NewFight) -> Response:
    """Make a fight, empty or from a prepared encounter or an example. Its `name` gets a number if that is taken."""
    with start_encounter(wanted.encounter, wanted.name) as fight:
        return reply(Saved(fight.name))


@router.post("/fights/remove", responses=gives(Kept))
def remove_fight(fight: Named) -> Response:
    """Take a fight off the list. Its export is kept as a `file` on the server."""
    return reply(Kept(str(put_away(fight.name))))


@router.get("/links", responses=gives(FightLinks))
def links(server: Shared, fight: str) -> Response:
    """The `links` to a fight, and whether they are `reachable` from other machines."""
    addresses = server.addresses
    return reply(FightLinks(addresses.links(server.access.tokens(fight)), addresses.lan or bool(addresses.public)))


@router.post("/links/revoke", responses=gives(FightLinks))
def revoke(server: Shared, whose: FromFight) -> Response:
    """Replace the link of `table`, `join`, a PC or `all` of those."""
    server.access.revoke(whose.fight, whose.name)
    return links(server, whose.fight)


@router.get(
    "/links/join.svg", response_class=Response, responses=gives(str) | {200: {"content": {"image/svg+xml": {}}}}
)
def join_code(server: Shared, fight: str) -> Response:
    """The join link as a QR code."""
    picture = io.BytesIO()
    segno.make_qr(server.addresses.links(server.access.tokens(fight)).join).save(
        picture, kind="svg", scale=6, light="#fff"
    )
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.get("/library", responses=gives(list[dict[str, Any]]))
def search(words: str = "") -> Response:
    """The 50 creatures whose names are nearest to the words, or the first 50."""
    with open_library() as library:
        creatures = library.creatures
        cards = (
            creatures.search(words, 50) if words.strip() else sorted(creatures.cards(), key=lambda card: card.key)[:50]
        )
        return reply([descriptions.creature(each) for each in creatures.load(cards)])


@router.post("/library", responses=gives(Imported))
async def bring_in(request: Request, file: str = "pasted", ac: Literal["ascending", "descending", ""] = "") -> Response:
    """Import the body, in any format that `fracas import` reads. Answers with the `names` and the `report`.

    A `file` that ends in .toml is a house system.
    """
    if file.casefold().endswith(".toml"):
        system, replaced = await run_in_threadpool(house.add, decode(await request.body()), file[-200:])
        return reply(Imported([], [f"{'Replaced' if replaced else 'Added'} the house system {system.id}."]))
    document, report = Document(file[:200], await request.body(), armour=ac), Report()
    await run_in_threadpool(importing.read, document, report)
    summary, problems = await run_in_threadpool(keep_import, report)
    return reply(Imported([each.name for each in report.creatures], [summary, *map(str, report.remarks), *problems]))


@router.post("/parties", responses=gives(Saved))
def save_party(saved: FromFight) -> Response:
    """Keep a fight's party under a name."""
    with open_library(write=True) as library:
        return reply(Saved(library.save_party_of_fight(saved.name, saved.fight).name))


@router.post("/parties/rest", responses=gives(Saved))
def rest(party: Named) -> Response:
    with open_library(write=True) as library:
        return reply(Saved(library.parties.rest(library.parties.find(party.name)).name))


@router.post("/encounters", responses=gives(Saved))
def save_encounter(saved: FromFight) -> Response:
    """Keep what a fight had before it started, as a prepared encounter."""
    with open_library() as library:
        commands = library.set_up_of(saved.fight)
    rehearse(commands)
    with open_library(write=True) as library:
        library.keep_encounter(Encounter(saved.name, commands))
    return reply(Saved(saved.name))
