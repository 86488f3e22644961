"""The GM's routes: fights, links, the library, parties and prepared encounters."""

import io
import re
from dataclasses import dataclass
from typing import Literal

import segno
from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from fracas.books import rule_set
from fracas.home import books, catalog, descriptions, house
from fracas.home.encounters import rehearse, start_encounter
from fracas.home.library import keep_import, open_library
from fracas.home.safekeeping import put_away
from fracas.lab.reports.comparison import USUAL
from fracas.language.decoding import ADVICE, decode
from fracas.language.grammar import VERBS
from fracas.library import importing
from fracas.library.document import Document
from fracas.library.report import Report
from fracas.library.starter import SOURCE as STARTER
from fracas.model.armour import PARTS
from fracas.model.combatant import FLAGS
from fracas.model.creature import Encounter
from fracas.model.errors import Illegal, Malformed
from fracas.model.text import listed
from fracas.web.adapters import adapters
from fracas.web.addresses import PRIVATE, Addresses
from fracas.web.context import Shared, only, reply
from fracas.web.replies import (
    Catalog,
    FightLinks,
    Imported,
    Kept,
    Reaction,
    RuleSet,
    Saved,
    SavedParty,
    Saving,
    Shelves,
    StoredFight,
    Summarised,
    Verb,
    gives,
)

router = APIRouter(prefix=PRIVATE, tags=["Preparing"], dependencies=[only("gm")])

# The readers word their advice for the command line. On the page, buttons do what it says.
ARMOUR_ADVICE = re.compile(r" (Import it again with|If not, use) --ac .*$")


@dataclass
class NewFight:
    name: str = ""
    encounter: str = ""


@dataclass
class FromFight:
    name: str
    fight: str


@dataclass
class ToSave(FromFight):
    replace: bool = False


@dataclass
class Address:
    address: str
    fight: str


@dataclass
class Named:
    name: str


@router.get("/catalog", responses=gives(Catalog))
def whole_catalog() -> Response:
    """All that the pages' menus list."""
    return reply(
        Catalog(
            systems=[descriptions.system(each) for each in catalog.systems()],
            options=descriptions.options(catalog.OPTIONS),
            rule_sets=[_offered_under(each) for each in catalog.rule_sets()],
            commands=[Verb(each.name, each.usage, each.example, each.group, each.help) for each in VERBS.values()],
            flags=list(FLAGS),
            reactions=[Reaction(each.name, each.names_an_ally) for each in catalog.PRESETS.values()],
            usual=list(USUAL),
        )
    )


def _offered_under(rules: rule_set.RuleSet) -> RuleSet:
    return RuleSet(
        id=rules.id,
        name=rules.name,
        conditions=books.usual_conditions(rules),
        saves=rules.tested or list(catalog.SAVES),
        weapons=[each.name for each in rules.weapons.table] if rules.weapons else [],
        example_attack=rules.weapons.example if rules.weapons else "sword +5 1d8+3",
        armour_by_place=list(PARTS) if rules.attacks.places else [],
    )


@router.get("/shelves", responses=gives(Shelves))
def shelves() -> Response:
    """The stored `fights`, the `examples`, the prepared `encounters` and the `parties`."""
    fights = [StoredFight(each.name, each.summary, each.played) for each in catalog.stored_fights()]
    examples = [Summarised(name, descriptions.encounter(text)) for name, text in catalog.examples().items()]
    with open_library() as library:
        prepared = library.encounters().values()
        parties = [SavedParty(each.name, library.party_members(each)) for each in library.parties.all()]
    encounters = [Summarised(each.name, descriptions.encounter(each.commands)) for each in prepared]
    return reply(Shelves(fights, examples, encounters, parties))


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
    """The `links` to a fight, whether they are `reachable` from other machines, and the `address` in them."""
    addresses = server.addresses
    found, reachable = addresses.links(server.access.tokens(fight)), addresses.lan or bool(addresses.public)
    return reply(FightLinks(found, reachable, addresses.address, adapters() if addresses.has_a_choice else []))


@router.post("/links/address", responses=gives(FightLinks))
def choose_address(server: Shared, chosen: Address) -> Response:
    """Put another of this machine's addresses in players' links, until the server stops."""
    if not server.addresses.has_a_choice:
        raise Illegal("There is an address to choose only with --lan, and without --public-url.")
    server.addresses = Addresses.of(server.addresses.port, lan=True, address=chosen.address)
    return links(server, chosen.fight)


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


@router.get("/library", responses=gives(list[descriptions.CreatureDescription]))
def search(words: str = "", fight: str = "") -> Response:
    """The 50 creatures whose names are nearest to the words, or the first 50.

    With a `fight`, those that can be added to it. Of one name, the first is what `add` takes from the library.
    With no words, the everyday creatures that ship with Fracas then come first, to be picked by mouse.
    """
    with open_library() as library:
        creatures = library.creatures
        if words.strip():
            cards = creatures.search(words, 50)
        elif fight:
            everyday_first = sorted(creatures.cards(), key=lambda card: (card.source != STARTER, card.key))
            cards = list({card.name: card for card in everyday_first}.values())[:50]
        else:
            cards = sorted(creatures.cards(), key=lambda card: card.key)[:50]
        found = library.choices_for(fight, cards) if fight else creatures.load(cards)
        return reply([descriptions.creature(each) for each in found])


@router.post("/library", responses=gives(Imported))
async def bring_in(
    request: Request,
    file: str = "pasted",
    ac: Literal["ascending", "descending", ""] = "",
    encoding: str = "",
    replace: bool = False,
    party: str = "",
) -> Response:
    """Import the body, in any format that `fracas import` reads. Answers with the `names` and the `report`.

    A `file` that ends in .toml is a house system. Without `replace`, what is `in_the_way` is named and left as it is.
    Players' characters join the `party`, if one is named.
    """
    try:
        if file.casefold().endswith(".toml"):
            done = await run_in_threadpool(_add_system, await request.body(), file[-200:], encoding, replace)
        else:
            document = Document(file[:200], await request.body(), armour=ac, encoding=encoding)
            done = await run_in_threadpool(_add_creatures, document, replace, party.strip())
    except Malformed as refusal:
        raise Malformed(_for_the_page(refusal.cause), refusal.line) from None
    asks_armour = any(map(ARMOUR_ADVICE.search, done.report))
    return reply(Imported(done.names, [_for_the_page(line) for line in done.report], done.in_the_way, asks_armour))


def _for_the_page(line: str) -> str:
    return ARMOUR_ADVICE.sub("", line).replace(ADVICE, "choose its File encoding and import it again.")


def _add_system(data: bytes, file: str, encoding: str, replace: bool) -> Imported:
    decoded = decode(data, encoding)
    remarks = [f"Note: {file}: {decoded.remark}"] if decoded.remark else []
    if not replace and (old := house.would_replace(decoded.text, file)):
        return Imported([], remarks, [f"the house system {old}"])
    system, replaced = house.add(decoded.text, file)
    return Imported([], [f"{'Replaced' if replaced else 'Added'} the house system {system.id}.", *remarks], [])


def _add_creatures(document: Document, replace: bool, party: str) -> Imported:
    importing.read(document, report := Report())
    stored = keep_import(report, replace, party)
    names, differing = [each.name for each in report.creatures], [str(card) for card in stored.differing]
    lines = [stored.summary, *stored.parties, *map(str, report.remarks), *stored.problems]
    if replace and differing:
        return Imported(names, [*lines, f"Replaced the earlier {listed(differing, most=20)}."], [])
    return Imported(names, lines, differing)


@router.post("/parties", responses=gives(Saving))
def save_party(saved: ToSave) -> Response:
    """Keep a fight's party under a name. One that is in use needs `replace`."""
    with open_library(write=True) as library:
        if not saved.replace and (old := library.party_under(saved.name)):
            return reply(Saving(saved.name, old))
        return reply(Saving(library.save_party_of_fight(saved.name, saved.fight).name))


@router.post("/parties/rest", responses=gives(Saved))
def rest(party: Named) -> Response:
    with open_library(write=True) as library:
        return reply(Saved(library.parties.rest(library.parties.find(party.name)).name))


@router.post("/encounters", responses=gives(Saving))
def save_encounter(saved: ToSave) -> Response:
    """Keep what a fight had before it started, as a prepared encounter. A name that is in use needs `replace`."""
    with open_library() as library:
        commands = library.set_up_of(saved.fight)
    rehearse(commands)
    with open_library(write=True) as library:
        if not saved.replace and (old := library.encounter_under(saved.name)):
            return reply(Saving(saved.name, old))
        library.keep_encounter(Encounter(saved.name, commands))
    return reply(Saving(saved.name))
