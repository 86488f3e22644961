"""Attacks, damage, dropping and death saves, on the short way."""

from fracas.lab import tally
from fracas.lab.kernel import dice, formulas, morale, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import either, first, has, likely, members
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.model.limits import NUMBER

ending = inlined(tally.ending)


@inlined
def strike(t: Template, f: Fray, who: int, target: int, blow: int) -> None:
    hit, critical = roll_to_hit(t, f, who, target, blow, int(has(f.jokers, who)))
    if likely(t.plain_dice[blow] != 0):
        amount = plain_damage(t, f, who, blow, hit, critical)
        if amount < f.hp[target] and not has(t.fragile[blow], target):
            f.hp[target] -= amount
            note_damage(f, who, target, amount, hit)
            return
    else:
        amount = _damage(t, f, who, blow, critical) if hit else 0
    if hit:
        _hurt(t, f, who, target, amount, blow)


@inlined
def roll_to_hit(t: Template, f: Fray, who: int, target: int, blow: int, jokers: int) -> tuple[bool, bool]:
    """Whether it hits, and whether it is a critical."""
    natural = dice.die(f, k.OWN_KEYS * who + k.TO_ATTACK, 20)
    if tracing.is_on(f):
        tracing.begin(f, who, t.blow_name[blow])
        if not t.auto_hit:
            tracing.note_deed(f, who, Operation.ATTACK, target, natural + t.to_hit[blow] + jokers * t.joker_bonus)
    return natural >= t.needs[jokers, blow, target], natural >= t.critical


@inlined
def plain_damage(t: Template, f: Fray, who: int, blow: int, hit: bool, critical: bool) -> int:
    """A miss rolls too, and then counts for nothing: that costs less than a branch that can't be foreseen."""
    key, count = k.OWN_KEYS * who + k.FOR_DAMAGE, t.plain_dice[blow]
    rolled = dice.peek(f, key, either(critical, 2 * count, count), t.plain_sides[blow]) + t.plain_bonus[blow]
    dice.use_up(f, key, int(hit))
    return either(hit, max(t.least_damage, rolled), 0)


@inlined
def note_damage(f: Fray, who: int, target: int, amount: int, hit: bool) -> None:
    if tracing.is_on(f) and hit:
        tracing.note_deed(f, who, Operation.DAMAGE, target, amount)


@jitted
def _damage(t: Template, f: Fray, who: int, blow: int, critical: bool) -> int:
    rolled = formulas.roll(t, f, t.damage[blow], k.OWN_KEYS * who + k.FOR_DAMAGE, dice.damage_mode(t, critical))
    return min(NUMBER, max(t.least_damage, formulas.whole(rolled)))


@inlined
def _hurt(t: Template, f: Fray, by: int, who: int, amount: int, blow: int) -> None:
    suffered, hp = _take_hit_points(t, f, by, who, amount, blow)
    if suffered and hp <= 0:
        if f.at_once and simultaneous(t, f):
            f.falling |= 1 << who
            f.doomed |= killed(t, who, hp)
        else:
            drop(t, f, 1 << who, killed(t, who, hp))
    if f.holder == who and suffered:
        risk_the_object(t, f)


@inlined
def _take_hit_points(t: Template, f: Fray, by: int, who: int, amount: int, blow: int) -> tuple[int, int]:
    """Returns the damage that is suffered, and the hit points left as if they could go below 0."""
    suffered = _after_resistance(t, who, amount, blow)
    through = max(0, suffered - f.temp_hp[who])
    f.temp_hp[who] -= suffered - through
    hp = f.hp[who] - through
    f.hp[who] = max(0, hp)
    tracing.note_deed(f, by, Operation.DAMAGE, who, amount)
    return suffered, hp


@inlined
def _after_resistance(t: Template, who: int, amount: int, blow: int) -> int:
    if has(t.immune[blow], who):
        return 0
    if has(t.resists[blow], who):
        amount //= 2
    return 2 * amount if has(t.vulnerable[blow], who) else amount


@inlined
def killed(t: Template, who: int, hp: int) -> int:
    """Of one who has come to so many hit points, 0 or fewer: their mask if that kills them, and else nobody's."""
    survives = t.death_saves and has(t.party, who) and -hp < t.max_hp[who]
    return 0 if survives else 1 << who


@inlined
def simultaneous(t: Template, f: Fray) -> bool:
    able = f.at_once & f.taking & ~f.skipping
    return able != 0 and able & t.others[first(able)] != 0


@inlined
def drop(t: Template, f: Fray, fallen: int, dead: int) -> None:
    """`dead` are some of the `fallen`."""
    f.outcome[tally.ANY_DROPPED] |= (fallen & t.heroes) != 0
    f.outcome[tally.DROPPED_EARLY] |= (fallen & t.heroes & ~f.acted) != 0
    f.standing &= ~fallen
    f.down |= fallen & ~dead
    f.dead |= dead
    f.taking &= ~dead
    if f.holder != k.NONE and has(fallen, f.holder):
        f.holder = k.NONE
    tracing.note_each(f, fallen & ~dead, Operation.DOWN)
    tracing.note_each(f, dead, Operation.DEAD)
    morale.after_losses(t, f, dead)
    decide(t, f)


@inlined
def decide(t: Template, f: Fray) -> None:
    party, foes = f.standing & t.fighters & t.party, f.standing & t.fighters & ~t.party
    if not (party and foes):
        f.over, f.outcome[tally.ENDING] = True, ending(party != 0, foes != 0)


@jitted
def risk_the_object(t: Template, f: Fray) -> None:
    if t.risk == k.NONE:
        return
    f.outcome[tally.ROLLS] += 1
    rolled = formulas.real(formulas.roll(t, f, t.risk, t.grip_key[f.holder], k.AS_WRITTEN))
    tracing.note(f, f.holder, Operation.GRIP, k.NONE, int(rolled))
    if rolled <= t.risk_at_most:
        f.holder, f.mishap = k.NONE, True


@jitted
def death_saves(t: Template, f: Fray, dying: int) -> None:
    for who in members(dying):
        natural = dice.die(f, t.death_key[who], 20)
        tracing.note(f, who, Operation.DEATH_SAVE, k.NONE, natural)
        if natural >= 10:
            f.successes[who] += 1
        else:
            f.failures[who] += 2 if natural == 1 else 1
        if natural == 20:
            f.hp[who] = max(1, f.hp[who])
            f.standing |= 1 << who
            _stop_dying(f, who, Operation.UP)
        elif f.failures[who] >= 3:
            f.dead |= 1 << who
            f.taking &= ~(1 << who)
            _stop_dying(f, who, Operation.DEAD)
        elif f.successes[who] >= 3:
            _stop_dying(f, who, Operation.STABLE)


@inlined
def _stop_dying(f: Fray, who: int, status: int) -> None:
    f.down &= ~(1 << who)
    f.successes[who] = f.failures[who] = 0
    tracing.note(f, who, status, k.NONE, 0)
