"""The GM's routes: fights, links, the library, parties and prepared encounters."""

import io
from dataclasses import dataclass

import segno
from fastapi import APIRouter, Response

from fracas.books import rule_set
from fracas.home import books, catalog, descriptions
from fracas.home.encounters import rehearse, start_encounter
from fracas.home.library import open_library
from fracas.home.safekeeping import put_away
from fracas.lab.reports.plan import USUAL
from fracas.language.grammar import VERBS
from fracas.model.armour import PARTS
from fracas.model.combatant import FLAGS
from fracas.model.creature import Encounter
from fracas.model.errors import Illegal
from fracas.web.adapters import adapters
from fracas.web.addresses import PRIVATE, Addresses
from fracas.web.context import Shared, only, reply
from fracas.web.replies import (
    Catalog,
    FightLinks,
    PutAway,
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
from fracas.web.requests import FromFight, Named, ToSave

router = APIRouter(prefix=PRIVATE, tags=["Preparing"], dependencies=[only("gm")])


@dataclass
class NewFight:
    name: str = ""
    encounter: str = ""


@dataclass
class Address:
    address: str
    fight: str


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


@router.post("/fights/remove", responses=gives(PutAway))
def remove_fight(fight: Named) -> Response:
    """Take a fight off the list. Its export is kept as a `file` on the server."""
    path = put_away(fight.name)
    return reply(PutAway(str(path), path.name))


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
