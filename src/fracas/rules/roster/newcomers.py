"""A character that a player makes gets the name that they chose, unless they can see something else that has it.

Whatever has that name in secret makes way, since a refusal, or a number after the name, would confirm a guess.
"""

from itertools import count

from msgspec.structs import replace

from fracas.model import pictures
from fracas.model.errors import Illegal
from fracas.model.events import Changed, FixtureSet, Noted, Numbered, Pictured, ZoneSet
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.model.zones import Fixture, Zone
from fracas.rules.roster.labels import letters


def check_name(state: State, name: str) -> None:
    """It goes only by what players see."""
    zones = {zone.id: zone.name for zone in state.zones.values() if not zone.hidden}
    fixtures = [each.name for each in state.fixtures.values() if each.zone in zones and not each.hidden]
    people = [
        word
        for who in state.combatants.values()
        if not who.hidden
        for word in (who.seen_as or who.words.get("alias", who.name), who.words.get("alias", who.kind))
    ]
    if name_key(name) in map(name_key, [*zones.values(), *fixtures, *people]):
        raise Illegal("That name can't be used in this fight. Choose another.")


def id_for(state: State, name: str) -> str:
    """Dice and links go by id, so it is no label's key, and no secret has a part in it."""
    return f"{_tally(name)} {state.numbered.get(_tally(name), 0) + 1}"


def make_way(state: State, name: str) -> Rule[None]:
    key = name_key(name)
    for who in list(state.combatants.values()):
        if name_key(who.seen_as) == key:  # it gets another when it is next seen
            yield Changed(who := replace(who, seen_as=""))
        if name_key(who.name) == key:
            yield Changed(replace(who, name=(label := _unused(state, who.kind))))
            yield _told(name, label)
    for spot in _spots(state):
        if name_key(spot.name) == key:
            new = replace(spot, name=_unused(state, spot.name))
            yield ZoneSet(new.id, new) if isinstance(new, Zone) else FixtureSet(new.id, new)
            yield _told(name, new.name)
    if picture := state.pictures.get(kind := pictures.of_kind(name)):  # or the newcomer would wear it
        alike = (pictures.own(who.id) for who in state.combatants.values() if name_key(who.kind) == key)
        yield Pictured({kind: ""} | {bearer: picture for bearer in alike if bearer not in state.pictures})
    yield Numbered(key, state.numbered.get(key) or 1)
    yield Numbered(_tally(name), state.numbered.get(_tally(name), 0) + 1)


def _tally(name: str) -> str:
    return f"new {name_key(name)}"


def _spots(state: State) -> list[Zone | Fixture]:
    return [*state.zones.values(), *state.fixtures.values()]


def _unused(state: State, stem: str) -> str:
    used = {*state.labels, *(name_key(each.name) for each in _spots(state))}
    return next(label for index in count() if name_key(label := f"{stem} {letters(index)}") not in used)


def _told(name: str, label: str) -> Noted:
    return Noted(f"A player has chosen the name {name}, so your secret {name} is now called {label}.", secret=True)
