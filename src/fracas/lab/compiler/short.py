"""The part of the template that the short way needs: each swing, with all that is known of it beforehand."""

from fracas.dice.notation import reparse
from fracas.lab.compiler.builder import Builder
from fracas.lab.compiler.guard import check_fields
from fracas.lab.compiler.tables import fill
from fracas.lab.kernel import layout as k
from fracas.lab.routines import phase_of, routines
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import Combatant, Weapon
from fracas.model.limits import NUMBER
from fracas.model.stats import stat
from fracas.rules.combat.hitting import to_hit
from fracas.rules.combat.resistance import resistance


def add_the_short_way(build: Builder) -> None:
    t, system, blow = build.t, build.system, 0
    best = {who.id: next(iter(routines(build.state, who)), ()) for who in build.people}
    if sum(map(len, best.values())) > k.SWINGS:
        raise Uncovered(f"more than {k.SWINGS} swings a round")
    for index, who in enumerate(build.people):
        t.first_swing[index], t.swings[index] = blow, len(best[who.id])
        for weapon in best[who.id]:
            _to_hit(build, blow, who, weapon)
            _damage(build, blow, who, weapon)
            t.next_swing[blow], blow = blow + 1, blow + 1
        if t.swings[index]:
            t.next_swing[blow - 1] = k.NONE
    t.declares, t.elaborate = bool(system.declare and not system.declare.optional), bool(t.aims or system.swings)
    phases = {who.id: phase_of(build.state, who, best[who.id]) for who in build.people}
    groups = build.masks(sorted(set(phases.values())), lambda who: phases[who.id])
    t.groups = len(groups)
    fill(t.group, groups)
    if not (t.elaborate or t.has_object or t.morale_in_phase or t.groups > 1):
        t.plain = build.mask(lambda who: _only_swings_plainly(build, who))


def _to_hit(build: Builder, blow: int, who: Combatant, weapon: Weapon) -> None:
    t = build.t
    t.blow_name[blow], t.to_hit[blow] = build.tables.name(weapon.name), to_hit(who, weapon)
    for jokers, more in enumerate((0, t.joker_bonus)):
        for at, target in enumerate(build.people):
            needed = max(2, min(20, int(stat(target, "ac")) - t.to_hit[blow] - more))
            t.needs[jokers, blow, at] = 1 if t.auto_hit else needed


def _damage(build: Builder, blow: int, who: Combatant, weapon: Weapon) -> None:
    t, formula = build.t, build.system.weapon_damage
    if formula:
        program = build.programs.of(formula, who, build.side(who.side))
    else:
        program = build.programs.add(reparse(weapon.damage))
    takes = {each.id: resistance(each, weapon.damage_type) for each in build.people}
    check_fields(takes)
    t.damage[blow] = program
    t.immune[blow] = build.mask(lambda each: takes[each.id].immune)
    t.resists[blow] = build.mask(lambda each: takes[each.id].resists)
    t.vulnerable[blow] = build.mask(lambda each: takes[each.id].vulnerable)
    altered = t.immune[blow] | t.resists[blow] | t.vulnerable[blow]
    t.fragile[blow] = altered | build.mask(lambda each: each.temp_hp or build.system.object)
    count, sides, bonus = t.count[program], t.sides_of[program], t.bonus[program]
    if t.start[program] == k.NONE and not t.max_damage and 2 * count * sides + bonus <= NUMBER:
        t.plain_dice[blow], t.plain_sides[blow], t.plain_bonus[blow] = count, sides, bonus


def _only_swings_plainly(build: Builder, who: Combatant) -> bool:
    t, index = build.t, build.index[who.id]
    blows = range(t.first_swing[index], t.first_swing[index] + t.swings[index])
    if who.scenery or not blows:
        return False
    return all(t.plain_dice[blow] and not t.fragile[blow] & t.enemies[index] for blow in blows)
