"""Whether a weapon can reach a target, and what the ground does to the attack."""

from msgspec import Struct

from fracas.books.catalog import rule_set_of
from fracas.model.combatant import UNARMED, Combatant, Weapon
from fracas.model.links import fixtures_of, known_opponents, link_between
from fracas.model.marks import private
from fracas.model.state import State
from fracas.model.text import counted
from fracas.model.zones import ENGAGED, ZONE_FEET
from fracas.rules.space import paths
from fracas.rules.space.linking import zone_name


class Ground(Struct, frozen=True):
    cover: bool = False
    edge: int = 0
    bonus: int = 0


def out_of_reach(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> str:
    """Why that attack can't be made, or nothing."""
    if not state.zones or (who.scenery and not who.zone):  # a lair is everywhere
        return ""
    for each in (who, target):
        if not each.zone:
            return f"{each} is not on the map." + private(f" Say `place {each} ZONE`.")
    if weapon.range:
        return _out_of_range(state, who, target, weapon)
    link = link_between(state, who.id, target.id)
    if not target.standing and target.zone == who.zone:
        return ""
    if link not in ENGAGED:
        there = "" if target.zone == who.zone else f", who is in {zone_name(state, target.zone)}"
        return f"{who} is not in melee with {target}{there}. Engage or charge first."
    if link == "melee" and weapon.reach:
        return f"{target} is too close for {who}'s {weapon.name}."
    if link != "melee" and not weapon.reach:
        holder, held = (who, target) if link == "reach" else (target, who)
        return f"{holder} is holding {held} at reach, so only a reach weapon can strike. `engage` closes in."
    return ""


def _out_of_range(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> str:
    most = weapon.range // ZONE_FEET
    if paths.shot(state, who.zone, target.zone, not who.in_party, most):
        return ""
    away = paths.distances(state, who.zone, paths.can_be_seen_through, not who.in_party).get(target.zone)
    if away is None:
        return f"{who} can't see {target} from {zone_name(state, who.zone)}."
    carries = counted(most, "zone") if most else "no further than its own zone"
    return f"{target} is {counted(away, 'zone')} away, and {who}'s {weapon.name} carries {carries}."


def melee_weapon(state: State, who: Combatant, target: str) -> Weapon | None:
    """The first with which it can strike one whom it engages."""
    if link_between(state, who.id, target) not in ENGAGED:
        return None
    weapons = [weapon for weapon in who.weapons or (UNARMED,) if not weapon.range]
    return next((each for each in weapons if not out_of_reach(state, who, state.combatants[target], each)), None)


def into_melee(state: State) -> str:
    """What a shot into a melee costs: "disadvantage", a penalty, or "random" where it may go for anyone there."""
    return (rule_set_of(state).options | state.options).get("into_melee", "disadvantage")


def ground(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> Ground:
    """Cover from a fixture and cover on the way don't add up."""
    cover = any(fixture.cover for fixture in fixtures_of(state, target.id))
    if not (weapon.range and who.zone and target.zone):
        return Ground(cover)
    path = paths.shot(state, who.zone, target.zone, not who.in_party, weapon.range // ZONE_FEET)
    cover |= bool(path and path[1])
    if not known_opponents(state, target.id):
        return Ground(cover)
    penalty = into_melee(state)
    if penalty == "random":
        return Ground(cover)
    return Ground(cover, edge=-1) if penalty == "disadvantage" else Ground(cover, bonus=int(penalty))
