"""What follows from who is linked to whom."""

from fracas.model.combatant import Combatant
from fracas.model.state import State
from fracas.model.zones import ENGAGED, Fixture, Link


def linked(state: State, who: str, *kinds: Link) -> list[str]:
    return [other for other, kind in state.links.get(who, {}).items() if kind in kinds]


def link_between(state: State, who: str, other: str) -> Link | None:
    return state.links.get(who, {}).get(other)


def opponents(state: State, who: str) -> list[Combatant]:
    return state.those(linked(state, who, *ENGAGED)) if who in state.links else []


def known_opponents(state: State, who: str) -> list[Combatant]:
    """The party knows when something has hold of it. Anyone else's hidden opponent is a secret."""
    return [each for each in opponents(state, who) if not each.hidden or state.combatants[who].in_party]


def fixtures_of(state: State, who: str) -> list[Fixture]:
    return [state.fixtures[each] for each in linked(state, who, "fixture")]


def melee_of(state: State, who: str, with_hidden: bool = True) -> list[str]:
    """Everyone who is joined to this one by engagements, itself first."""
    found, seen = [who], {who}
    for each in found:  # it grows as it is read
        for other in opponents(state, each):
            if other.id not in seen and (with_hidden or not other.hidden):
                seen.add(other.id)
                found.append(other.id)
    return found


def borrowed_effects(state: State, who: str) -> list[tuple[str, Combatant | Fixture]]:
    """The wards and auras that it has for as long as its links last, with where each comes from."""
    wards = [(each.effect, each) for each in fixtures_of(state, who) if each.effect]
    near = state.those(linked(state, who, "ally", *ENGAGED))
    return [*wards, *((each.words["aura"], each) for each in near if "aura" in each.words and each.standing)]
