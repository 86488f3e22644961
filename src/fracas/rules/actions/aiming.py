"""Whom an ability takes: those who are named, or on a map a zone or a melee."""

from msgspec import Struct

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import AREAS, Ability, Act, Saving, every_step
from fracas.model.combatant import Combatant, Weapon
from fracas.model.errors import Illegal
from fracas.model.marks import private
from fracas.model.notation import PLURALS
from fracas.model.rule import find, forbid
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.abilities.figures import Figures
from fracas.rules.actions.area import caught_by
from fracas.rules.space.reach import out_of_reach

HARMS = ("damage", "attack with", "dies", "drops", "drain", "drain levels", "flees")


class Aim(Struct, frozen=True):
    targets: tuple[str, ...] = ()
    told: str = ""  # for the log, after the name of the ability
    blind: bool = False  # at a place, so its dice are rolled even if nobody is there


def aim(state: State, job: do.Cast, how: do.Using, ability: Ability, doing: do.Doing) -> Aim:
    """Raises Illegal."""
    who, named = state.combatants[job.actor], how.targets
    is_area = ability.whom in AREAS
    if not named:
        return _unnamed(state, who, ability)
    if is_area and state.zones and len(named) == 1:
        return _at_a_place(state, job, who, ability, named[0])
    if named[0] in state.zones or named[0] in state.fixtures:
        raise Illegal(f"{ability.name} is no area. Name those whom it takes.")
    targets = [find(state, each) for each in named]
    if ability.whom == "self" and targets != [who]:
        forbid(job, f"{ability.name} is only for its user.")
    if not is_area and len(targets) > (most := most_targets(who, ability, doing) or len(targets)):
        kind = PLURALS.get(ability.whom, "targets") if most > 1 else "target"
        more = " A higher slot takes more." if ability.more_targets else ""
        forbid(job, f"{ability.name} takes {most} {kind}, not {len(targets)}.{more}")
    for target in targets:
        if target.gone and not _raises_the_dead(ability):
            forbid(job, f"{target} {'is dead' if target.status == 'dead' else 'has fled'}.")
        if cause := _too_far(state, who, ability, target):
            forbid(job, cause)
    return Aim(named, "" if targets == [who] else f" on {_names(targets)}")


def most_targets(who: Combatant, ability: Ability, doing: do.Doing) -> int:
    """0 if it does not say."""
    figures = Figures(who, doing)
    if ability.times:
        return times_of(who, ability, doing)
    return max(1, figures.number(ability.count)) + ability.more_targets * doing.above if ability.count else 0


def times_of(who: Combatant, ability: Ability, doing: do.Doing) -> int:
    return max(1, min(limits.TURNS, Figures(who, doing).number(ability.times)))


def needs_a_target(ability: Ability) -> bool:
    """Nobody means to turn such a thing on themselves by leaving the target out."""
    if ability.whom == "self" or ability.repeats == "free" or (ability.repeats and not ability.attack):
        return False
    steps = [step for step in every_step(ability.steps) if isinstance(step, Saving) or not step.on_self]
    hostile = ability.attack or any(
        isinstance(step, Saving) or (isinstance(step, Act) and step.kind in HARMS) for step in steps
    )
    return bool(
        hostile or ability.hit_points or ability.roll or (steps and ability.whom in ("enemy", "attacker", "area"))
    )


def _unnamed(state: State, who: Combatant, ability: Ability) -> Aim:
    if ability.whom in ("all enemies", "all allies"):
        near = [each for each in state.combatants.values() if not each.gone and each.zone == who.zone]
        targets = of_its_side(
            who, ability, [each for each in near if not (each.scenery or (each.hidden and not state.zones))]
        )
        return Aim(tuple(each.id for each in targets), f" on {_names(targets)}", blind=True)
    if needs_a_target(ability):
        verb = "use" if ability.level is None else "cast"
        where = ", or a zone" if state.zones and ability.whom in AREAS else ""
        raise Illegal(f"Say whom it takes{where}: `{verb} {ability.name} on NAME`.")
    return Aim((who.id,) if ability.whom == "self" or not (ability.repeats or ability.whom == "area") else ())


def _at_a_place(state: State, job: do.Cast, who: Combatant, ability: Ability, centre: str) -> Aim:
    """What spreads out from its user, such as a breath, has no range and spares them."""
    caught, where, _ = caught_by(state, centre)
    spot = state.combatants.get(centre) or state.fixtures.get(centre)
    if cause := _too_far(state, who, ability, Combatant("", "", "", 0, zone=spot.zone if spot else centre), where):
        forbid(job, cause)
    targets = of_its_side(who, ability, [each for each in caught if ability.range or each.id != who.id])
    targets = [each for each in targets if not each.scenery]
    return Aim(tuple(each.id for each in targets), f" {where}, which takes {_names(targets)}", blind=True)


def of_its_side(who: Combatant, ability: Ability, near: list[Combatant]) -> list[Combatant]:
    if ability.whom == "area":
        return near
    return [each for each in near if (each.side == who.side) == (ability.whom == "all allies")]


def _names(targets: list[Combatant]) -> str:
    seen = listed((str(each) for each in targets if not each.hidden), most=100)
    hidden = listed(str(each) for each in targets if each.hidden)
    return (seen or "nobody in sight") + private(f", and the hidden {hidden}" if hidden else "")


def _raises_the_dead(ability: Ability) -> bool:
    return not ability.does_something or any(isinstance(step, Act) and step.kind == "revive" for step in ability.steps)


def _too_far(state: State, who: Combatant, ability: Ability, target: Combatant, where: str = "") -> str:
    if not state.zones or ability.range is None or target.id == who.id or not (who.zone and target.zone):
        return ""
    if not out_of_reach(state, who, target, Weapon(ability.name, range=max(1, ability.range))):
        return ""
    reach = f"carries {ability.range} feet" if ability.range else "needs a touch"
    return f"{ability.name} {reach}, and can't reach {where.partition(' ')[2] or target} from where {who} is."
