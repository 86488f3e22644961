"""One swing or shot, by the mechanisms that the fight's rule set names."""

from fracas.lab.kernel import dice, formulas
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.codes import Fact, Kind, Purpose, Trigger, Way
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import NOTHING, Doing, Exchange, Hit, Situation, Swing
from fracas.lab.kernel.rules import (
    effects,
    figures,
    harm,
    hits,
    hitting,
    linking,
    modifiers,
    opposed,
    triggers,
    upper_hand,
)
from fracas.lab.kernel.rules.meanings import label_of
from fracas.lab.kernel.rules.situation import in_force
from fracas.lab.kernel.tables import Weapon
from fracas.lab.kernel.template import Template
from fracas.rules.combat.strike import CHARGING


@inlined
def _swing_of(t: Template, f: Fray, who: int, target: int, row: int, bonus: int, facts: int) -> Swing:
    roll, weapon, theirs = f.rolls[0], t.weapons[row], f.people[target]
    modifiers.begin(roll, who, bonus)
    here, cover = f.people[who].zone, theirs.links & t.covering != 0
    if weapon.ranged and here != k.NONE and theirs.zone != k.NONE:
        if linking.within(t.in_sight[here, theirs.zone], weapon.zones):
            cover |= not linking.within(t.in_clear_sight[here, theirs.zone], weapon.zones)
        if theirs.engaged and not t.shots_stray:
            roll.bonus, roll.disadvantage = bonus + t.into_melee, not t.into_melee
    if f.people[who].kinds | theirs.kinds:
        modifiers.for_attack(t, f, roll, target, facts)
    return Swing(who, target, row, cover)


@inlined
def _facts(t: Template, f: Fray, who: int, row: int, charging: bool, doing: Doing) -> int:
    facts = t.weapons[row].facts | (Fact.WEAPON if doing.ability == k.NONE else doing.facts)
    if charging or f.people[who].borne & t.charge_label:
        facts |= Fact.CHARGING
    return facts | Fact.MAGICAL if in_force(t, f, who, Situation(facts, k.NONE, 0), Kind.MAGICAL) else facts


@inlined
def plainly(t: Template, f: Fray, who: int, target: int, row: int) -> bool:
    return strike(t, f, who, target, row, 0, False, NOTHING)


@jitted
def strike(t: Template, f: Fray, who: int, target: int, row: int, bonus: int, charging: bool, doing: Doing) -> bool:
    """Returns whether the target was hit."""
    weapon = t.weapons[row]
    if not weapon.ranged:
        f.in_melee |= 1 << who | 1 << target
    if charging and t.charging != k.NONE:
        if not f.people[who].borne & label_of(t, t.by_who[t.charging, who]):
            bonus += CHARGING * t.point
        f.charged |= 1 << who
    facts = _facts(t, f, who, row, charging, doing)
    exchange = _exchange(t, f, _swing_of(t, f, who, target, row, bonus, facts))
    modified = f.people[who].kinds | f.people[target].kinds | f.people[target].effects
    if weapon.plain and t.sheets[target].plain_target and not modified:
        return exchange.blow.who != k.NONE and _wound(t, f, exchange.blow)
    return _in_full(t, f, who, target, weapon, exchange, facts, doing)


@inlined
def _wound(t: Template, f: Fray, hit: Hit) -> bool:
    """Where there is nothing to a hit but its dice."""
    key, mode = dice.key_of(t, hit.who, Purpose.DAMAGE), dice.damage_mode(t, hit.critical)
    amount = max(t.least_damage, figures.amount(formulas.whole_roll(t, f, t.weapons[hit.weapon].damage, key, mode)))
    harm.shake_one(f, hit.target, harm.take(t, f, hit.target, hit.who, amount, amount, hit.critical, 0))
    return True


@jitted
def _in_full(
    t: Template, f: Fray, who: int, target: int, weapon: Weapon, exchange: Exchange, facts: int, doing: Doing
) -> bool:
    roll = f.rolls[0]
    edge, landed = modifiers.edge_of(roll), False
    if edge:
        facts |= Fact.ADVANTAGE if edge > 0 else Fact.DISADVANTAGE
    if exchange.broken:
        opposed.shatter(t, f, exchange.blow)
        opposed.shatter(t, f, exchange.answer)
    if not weapon.ranged:
        upper_hand.note_blow(t, f, who, target, 0)
    if roll.used:
        triggers.use_up(t, f, roll.used)
    if exchange.blow.who != k.NONE and not exchange.broken:
        landed = hits.land(t, f, exchange.blow, facts, exchange.margin, doing)
    if exchange.answer.who != k.NONE and not exchange.broken:
        theirs = _facts(t, f, target, exchange.answer.weapon, False, NOTHING)
        hits.land(t, f, exchange.answer, theirs, exchange.margin, NOTHING)
    if not landed:
        triggers.set_off(t, f, target, Trigger.WHEN_MISSED, Situation(facts, who, 0))
    effects.end_those(t, f, who, Kind.ENDS_ON_ATTACKING)
    return landed


@inlined
def _exchange(t: Template, f: Fray, swing: Swing) -> Exchange:
    if t.auto_hit or f.rolls[0].sure:
        return hitting.one_hit(swing, False, 0, k.ENDLESS)
    if t.weapons[swing.weapon].improvised:  # bots rule that it misses
        return hitting.MISS
    if t.hitting == Way.D20:
        return hitting.by_d20(t, f, swing)
    return opposed.exchange(t, f, swing) if t.hitting == Way.OPPOSED else hitting.by_percentile(t, f, swing)
