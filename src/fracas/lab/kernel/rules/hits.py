"""All that one hit carries: the weapon's dice, its rider, what modifiers add, and the traits that it sets off."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import members
from fracas.lab.kernel.codes import Fact, Kind, Trigger, Way
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Hit, Situation
from fracas.lab.kernel.rules import defences, effects, jobs, landing, portions, soaking, triggers
from fracas.lab.kernel.rules.meanings import giver, held
from fracas.lab.kernel.rules.situation import holds, in_force
from fracas.lab.kernel.template import Template


@jitted
def land(t: Template, f: Fray, hit: Hit, facts: int, margin: int, doing: Doing) -> bool:
    """False if a reaction turned it after all. Unless `doing` is NOTHING, it is an ability's attack."""
    who, target, weapon, impact = hit.who, hit.target, t.weapons[hit.weapon], f.impact
    facts |= (1 << weapon.damage_type) | (Fact.CRITICAL if hit.critical else 0)
    portions.begin(impact)
    answers = triggers.with_trigger(t, f, target, Trigger.WHEN_HIT)
    if answers and not defences.as_hit(t, f, target, Situation(facts, who, 0), margin):
        return False
    situation, steps = Situation(facts, target, 0), 0
    if doing.ability != k.NONE:
        landing.join(f, Doing(doing.ability, doing.steps, facts, doing.damage, k.NONE, k.NONE))
    else:
        if weapon.rider != k.NONE and holds(t, f, who, t.abilities[weapon.rider].when, situation, k.NONE):
            steps = t.abilities[weapon.rider].steps
            landing.join(f, Doing(weapon.rider, steps, facts, 0, k.NONE, k.NONE))
        _own_dice(t, f, hit, steps != 0)
    if impact.has_own or doing.ability != k.NONE:
        used = _added(t, f, hit, who, in_force(t, f, who, situation, Kind.DAMAGE | Kind.CRITICAL_DICE))
        used |= _added(t, f, hit, target, in_force(t, f, target, Situation(facts, who, 0), Kind.ATTACKERS_DAMAGE))
        if used:
            triggers.use_up(t, f, used)
    for at in members(triggers.with_trigger(t, f, who, Trigger.WHEN_I_HIT)):
        found = triggers.due(t, f, who, Trigger.WHEN_I_HIT, at, situation)
        if found.ability != k.NONE:
            _join(t, f, found)
    impact.critical = hit.critical
    impact.halved = in_force(t, f, who, situation, Kind.HALF_DAMAGE) != 0
    impact.twice = in_force(t, f, who, situation, Kind.DOUBLE_DAMAGE) != 0
    landing.land(t, f, who, 1 << target, facts)
    return True


@inlined
def _own_dice(t: Template, f: Fray, hit: Hit, has_steps: bool) -> None:
    weapon, rolled, amount = t.weapons[hit.weapon], k.NONE, 0
    if t.wounding == Way.ROW:
        amount = soaking.on_the_row(t, f, hit)
    elif t.wounding == Way.SOAKED:
        amount = soaking.against_toughness(t, f, hit)
    elif weapon.damage != k.NONE:
        rolled = weapon.damage
    elif has_steps:  # such as a net
        return
    else:
        amount = t.least_damage
    f.crowded |= weapon.improvised
    portions.fill(portions.new_portion(f), rolled, amount, weapon.damage_type, hit.critical)
    f.impact.has_own = True


@inlined
def _added(t: Template, f: Fray, hit: Hit, bearer: int, adding: int) -> int:
    """Returns the effects that add them."""
    impact, sides, used = f.impact, t.weapons[hit.weapon].sides, 0
    for at in members(adding):
        modifier, last = held(t, f, bearer, at), jobs.room(f, impact.additions, k.AT_ONCE)
        if modifier.kind != Kind.CRITICAL_DICE:
            portions.fill(impact.added[last], modifier.dice, modifier.number, modifier.damage_type, hit.critical)
            impact.additions = last + 1
        elif hit.critical and sides and modifier.number > 0:
            portions.fill(impact.added[last], portions.CRITICAL_DICE, modifier.number, t.typeless, False)
            impact.added[last].given, impact.additions = sides, last + 1
        used |= giver(f, bearer, at)
    return used


@jitted
def _join(t: Template, f: Fray, found: Doing) -> None:
    ability = t.abilities[found.ability]
    triggers.fire(t, f, ability)
    if ability.concentration:
        effects.break_concentration(t, f, ability.user)
    landing.join(f, triggers.only(found, ability.joining))
    triggers.rest_of(t, f, found, ability.joining)
