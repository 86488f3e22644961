"""What a trigger has set off: whom it takes, and how far a chain of triggers may run."""

from contextlib import suppress

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import AREAS, Ability
from fracas.model.combatant import Combatant
from fracas.model.events import Noted
from fracas.model.links import linked
from fracas.model.rule import Rule, find
from fracas.model.state import State
from fracas.model.zones import ENGAGED, ZONE_FEET
from fracas.rules.actions import using
from fracas.rules.actions.aiming import Aim, of_its_side
from fracas.rules.combat import landing

AT_THE_OTHER = ("when I hit", "at enemy turn start", "when an enemy casts")


def set_off(state: State, job: do.SetOff) -> Rule[None]:
    if job.depth >= limits.CHAIN:
        cause = f"at most {limits.CHAIN} triggers may set each other off in a row"
        yield Noted(f"{job.ability.name} goes no further: {cause}.", secret=True)
    else:
        yield from _at_depth(_set_off(state, job), job.depth + 1)


def land_later(state: State, job: do.Land) -> Rule[None]:
    return _at_depth(landing.land_later(state, job), job.depth)


def _at_depth(rule: Rule[None], depth: int) -> Rule[None]:
    """The same rule, with whatever it sets off marked as that far down a chain of triggers."""
    answer = None
    with suppress(StopIteration):
        while True:
            item = rule.send(answer)
            answer = yield replace(item, depth=depth) if isinstance(item, do.SetOff | do.Land) else item


def _set_off(state: State, job: do.SetOff) -> Rule[None]:
    who, ability = find(state, job.doing.source), job.ability
    at_the_other = ability.trigger in AT_THE_OTHER or using.attacks(ability)
    around = ability.whom in AREAS and ability.trigger != "at enemy turn start"
    if around and not state.zones:
        yield Noted(f"Say whom it takes: `{who}: use {ability.name} on NAMES`.", secret=True)
        return
    if around:
        targets = _around(state, who, ability, job.near)
    elif ability.whom in ("attacker", "enemy", "creature") or (at_the_other and ability.whom != "self"):
        targets = (job.other,) if job.other in state.combatants else ()
        if not targets:
            yield Noted(f"Nobody is known to have set it off. Say `{who}: use {ability.name} on NAME`.", secret=True)
            return
    else:
        targets = (who.id,)
    yield from using.play(state, ability, job.doing, Aim(targets, blind=around), do.Using(ability.name))


def _around(state: State, who: Combatant, ability: Ability, were_near: tuple[str, ...]) -> tuple[str, ...]:
    """`were_near` are those beside one who has died, and so lost its links."""
    near = {*linked(state, who.id, "ally", *ENGAGED), *were_near}
    wide = (ability.range or 0) >= ZONE_FEET
    others = [each for each in state.combatants.values() if each.id != who.id and not each.gone]
    caught = [each for each in others if each.id in near or (wide and each.zone == who.zone)]
    return tuple(each.id for each in of_its_side(who, ability, caught))
