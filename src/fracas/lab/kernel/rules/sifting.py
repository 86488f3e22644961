"""Which of its targets an ability affects: by their type, by its user's roll, and by how much it can take."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, earliest, first, members, size
from fracas.lab.kernel.codes import Fact, Measure, Trigger
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing
from fracas.lab.kernel.rules import figures
from fracas.lab.kernel.rules.situation import facing, holds
from fracas.lab.kernel.tables import Ability
from fracas.lab.kernel.template import Template


@inlined
def taken(t: Template, f: Fray, doing: Doing, aimed: int, blind: bool) -> int:
    ability = t.abilities[doing.ability]
    targets = aimed & ~ability.unfit & ~(ability.untyped if blind else 0)
    if ability.when != k.NONE and ability.trigger == Trigger.NONE:
        for who in members(targets):
            if not holds(t, f, ability.user, ability.when, facing(doing, who), k.NONE):
                targets &= ~(1 << who)
    if targets & ability.only_alone and doing.facts & Fact.ALONE:
        return 1 << first(targets & ability.only_alone)
    targets &= ~ability.only_alone
    if ability.roll != k.NONE:
        targets = _reached(t, f, ability, targets)
    if ability.pool != k.NONE and (targets or (blind and ability.roll == k.NONE)):
        targets = _weakest(t, f, doing, targets & f.standing)
    return targets


@jitted
def _reached(t: Template, f: Fray, ability: Ability, targets: int) -> int:
    total, in_doubt, reached = ability.highest_roll, False, 0
    for who in members(targets):
        in_doubt |= ability.lowest_roll < t.by_who[ability.against, who] <= total
    if in_doubt:
        total = figures.amount(figures.rolled(t, f, ability.user, ability.roll, ability.purpose, 0))
    for who in members(targets):
        reached |= bit_if(total >= t.by_who[ability.against, who], who)
    return reached


@jitted
def _weakest(t: Template, f: Fray, doing: Doing, standing: int) -> int:
    ability, within = t.abilities[doing.ability], 0
    certain = ability.at_least_one or ability.measure == Measure.CREATURES
    if size(standing) == 1 and doing.facts & Fact.ALONE and certain:
        return standing
    left = figures.amount(figures.rolled(t, f, ability.user, ability.pool, ability.pool_purpose, doing.damage))
    for who in members(standing):
        f.weights[who] = f.hp[who] if ability.measure == Measure.HIT_POINTS else t.by_who[ability.hit_dice, who]
    while standing:
        who = earliest(standing, f.weights)
        standing &= ~(1 << who)
        if f.weights[who] <= left or (ability.at_least_one and not within and f.weights[who] < k.ENDLESS // 2):
            left, within = left - f.weights[who], within | 1 << who
    return within
