"""Making and breaking links, and the checks that all movement shares."""

from collections.abc import Iterable

from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Linked
from fracas.model.links import known_opponents, linked, opponents
from fracas.model.marks import private
from fracas.model.rule import Rule, forbid
from fracas.model.state import State
from fracas.model.text import listed


def unlink(state: State, who: str, others: Iterable[str] | None = None) -> Rule[None]:
    for other in list(state.links.get(who, ()) if others is None else others):
        yield Linked(who, other, None)


def check_on_map(state: State, who: Combatant) -> None:
    if not state.zones:
        raise Illegal("This fight has no map, so everyone can reach everyone." + private(" `zone NAME` begins one."))
    if not who.zone:
        raise Illegal(f"{who} is not on the map." + private(f" Say `place {who} ZONE`."))


def check_same_zone(state: State, who: Combatant, name: str, zone: str) -> None:
    if zone != who.zone:
        there, here = zone_name(state, zone), zone_name(state, who.zone)
        raise Illegal(f"{name[0].upper()}{name[1:]} is in {there}, and {who} is in {here}. Move there first.")


def check_free_to_leave(state: State, job: do.Job, who: Combatant, towards: str = "") -> list[str]:
    """Returns the links that the move drops: all but those to whatever is where it is going."""
    if foes := opponents(state, who.id):
        forbid(job, f"{who} is in melee with {listed(map(str, foes))}, and has to disengage first.")
    there = {towards, *state.links.get(towards, ())}
    left = [other for other in state.links.get(who.id, ()) if other not in there]
    if state.options.get("sticky_links") == "true" and (held := where_it_is(state, who, left)):
        forbid(job, f"{who} is {held}, and has to disengage first.")
    return left


def where_it_is(state: State, who: Combatant, among: Iterable[str] | None = None) -> str:
    """One of its links in the table's words, such as "behind the pillar". Hidden allies and fixtures don't count."""
    links = set(state.links.get(who.id, ()) if among is None else among)
    if foes := [each for each in known_opponents(state, who.id) if each.id in links]:
        return f"in melee with {listed(map(str, foes))}"
    for fixture in (state.fixtures[each] for each in linked(state, who.id, "fixture") if each in links):
        if not fixture.hidden:
            if fixture.cover:
                return f"behind {the(fixture.name)}"
            return f"{'in' if fixture.difficult else 'at'} {the(fixture.name)}"
    allies = [each for each in state.those(linked(state, who.id, "ally")) if each.id in links and not each.hidden]
    return f"beside {listed(map(str, allies))}" if allies else ""


def the(name: str) -> str:
    return name if name.casefold().startswith(("the ", "a ", "an ")) else f"the {name}"


def zone_name(state: State, zone: str) -> str:
    if zone not in state.zones:
        return "no zone"
    found = state.zones[zone]
    return "a hidden place" + private(f" ({found.name})") if found.hidden else found.name
