"""The shapes of the API's replies, and their place in its OpenAPI document."""

import re
from typing import Any

import msgspec
from fastapi import FastAPI
from msgspec import Struct

from fracas.home.bestiary.index import CreatureCard
from fracas.home.descriptions import OptionDescription, SystemDescription
from fracas.web.adapters import Adapter
from fracas.web.addresses import PRIVATE, Links

REFERENCE = "#/components/schemas/{name}"
SHAPES: list[Any] = []
# Keys of the public replies that are there for Fracas's own pages, and so are neither documented nor promised.
FOR_THE_PAGES = (("Snapshot", "details"), ("Told", "looked"), ("Refusal", "forcible"), ("Refusal", "fields"))


class Refusal(Struct, omit_defaults=True):
    error: str
    kind: str = ""
    line: int | None = None
    forcible: bool = False
    fields: dict[str, str] = {}  # of a form, each with what is wrong in it


class Told(Struct, omit_defaults=True):
    told: list[str]
    looked: bool = False


class Completion(Struct):
    replaces: int
    word: str


class Characters(Struct):
    fight: str
    names: list[str]
    taken: list[str]  # those whose pages have been opened since the server started


class Page(Struct):
    path: str


class Saved(Struct):
    name: str


class Uploaded(Struct):
    key: str


class Saving(Struct):
    name: str
    in_the_way: str = ""  # what has that name, in which case nothing was saved


class Kept(Struct):
    file: str


class PutAway(Kept):
    copy: str  # the name of that file, by which the fight is brought back


class FightLinks(Struct):
    links: Links
    reachable: bool
    address: str
    adapters: list[Adapter]  # to choose the address from


class Verb(Struct):
    name: str
    usage: str
    example: str
    group: str
    help: str


class RuleSet(Struct, kw_only=True):
    id: str
    name: str
    conditions: list[str]
    saves: list[str]
    weapons: list[str]  # that need only their names
    example_attack: str
    armour_by_place: list[str]


class Reaction(Struct):
    name: str
    names_an_ally: bool


class Catalog(Struct, kw_only=True):
    systems: list[SystemDescription]
    options: dict[str, OptionDescription]  # that hold under every system
    rule_sets: list[RuleSet]
    commands: list[Verb]
    flags: list[str]
    reactions: list[Reaction]
    usual: list[str]  # the systems that the lab compares at first


class Summarised(Struct):
    name: str
    summary: str


class StoredFight(Summarised):
    played: float


class SavedParty(Struct):
    name: str
    members: list[str]


class Shelves(Struct):
    fights: list[StoredFight]
    examples: list[Summarised]
    encounters: list[Summarised]
    parties: list[SavedParty]


class Imported(Struct):
    names: list[str]
    report: list[str]
    in_the_way: list[str]  # what it would replace, and has not
    asks_armour: bool = False  # which way armour class runs in it
    first: CreatureCard | None = None


def gives(shape: Any) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a route. FastAPI can't read msgspec's types by itself."""
    SHAPES.append(shape)
    [done, refused], _ = msgspec.json.schema_components([shape, Refusal], ref_template=REFERENCE)
    return {
        status: {"description": text, "content": {"application/json": {"schema": schema}}}
        for status, text, schema in ((200, "Done", done), ("4XX", "Refused", refused), (503, "Not stored", refused))
    }


def document(app: FastAPI) -> None:
    """Leave the private routes out and add the shapes that the rest refer to, when the document is asked for."""
    plain = app.openapi

    def with_shapes() -> dict[str, Any]:
        whole = plain()
        paths = {path: methods for path, methods in whole["paths"].items() if is_public(path)}
        shapes = msgspec.json.schema_components([*SHAPES, Refusal], ref_template=REFERENCE)[1]
        for name, key in FOR_THE_PAGES:
            del shapes[name]["properties"][key]
            shapes[name]["required"] = [each for each in shapes[name]["required"] if each != key]
        used = _referred_to(paths, whole["components"]["schemas"] | shapes)
        return whole | {"paths": paths, "components": whole["components"] | {"schemas": used}}

    app.openapi = with_shapes  # type: ignore[method-assign]


def is_public(path: str) -> bool:
    return not path.startswith(PRIVATE)


def _referred_to(part: Any, shapes: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name in set(re.findall(REFERENCE.format(name=r"(\w+)"), str(part))):
        found |= {name: shapes[name]} | _referred_to(shapes[name], shapes)
    return dict(sorted(found.items()))
