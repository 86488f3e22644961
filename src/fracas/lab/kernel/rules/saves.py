"""Saving throws and other checks."""

from fracas.lab.kernel import dice, formulas, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, members, nth, size
from fracas.lab.kernel.codes import Fact, Purpose, Trigger, Way
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import CALM, Doing, Roll, Situation
from fracas.lab.kernel.rules import effects, figures, modifiers, triggers
from fracas.lab.kernel.rules.meanings import end_effects
from fracas.lab.kernel.tables import Ability, Step
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.rules.combat.saves import BADLY

FIRST = 2  # of `Fray.rolls`, after an attack's
FAILING = Trigger.WHEN_FAILING_A_SAVE


@jitted
def _ask(t: Template, f: Fray, at: int, who: int, row: int, dc: int, situation: Situation, also: int) -> Roll:
    """Make ready one of those that `_checks` rolls together."""
    roll, save = f.rolls[FIRST + at], t.saves[row]
    modifiers.begin(roll, who, save.bonus)
    roll.advantage, roll.disadvantage, roll.grave = save.advantage, save.disadvantage, False
    roll.save, roll.facts, roll.other = row, situation.facts, situation.other
    modifiers.for_save(t, f, roll, save.stat, also, situation)
    own = t.by_who[save.own, who]
    if save.way == Way.UNDER:
        worn = f.people[who].worn if has(save.wearing, who) else 0
        roll.target = (own - worn) * save.tested
    else:
        roll.bonus += own
        roll.target = dc if save.needed == k.NONE else t.by_who[save.needed, who]
    return roll


@jitted
def own_test(t: Template, f: Fray, who: int, row: int, bonus: int) -> bool:
    _ask(t, f, 0, who, row, 0, CALM, 0).bonus += bonus
    return _checks(t, f, 1)[0] != 0


@jitted
def against(t: Template, f: Fray, doing: Doing, step: Step, savers: int, threats: int) -> tuple[int, int]:
    """Those who pass, and those who fail badly."""
    situation = Situation(doing.facts | step.threats | threats, t.abilities[doing.ability].user, 0)
    dc = figures.number(t, f, step.dc, doing.damage)
    for at, who in enumerate(members(savers)):
        _ask(t, f, at, who, step.save, dc, situation, 0).grave = step.grave
    passed, badly = _checks(t, f, size(savers))
    return spread(t, passed, savers), spread(t, badly, savers)


@inlined
def spread(t: Template, places: int, among: int) -> int:
    """Those who have these places among some."""
    found = 0
    for at in members(places):
        found |= 1 << nth(t, among, at)
    return found


@jitted
def keep_concentration(t: Template, f: Fray, hurt: int, amounts: int) -> None:
    shaken = 0
    for who in members(hurt):
        if effects.kept_by(f, who):
            dc = max(10, f.amounts[amounts, who] // 2)
            _ask(t, f, size(shaken), who, t.concentration_save, dc, CALM, t.concentration_stat)
            shaken |= 1 << who
    passed = spread(t, _checks(t, f, size(shaken))[0], shaken)
    for who in members(shaken & ~passed):
        effects.break_concentration(t, f, who)


@jitted
def shake_off(t: Template, f: Fray, wanted: int, hurt: bool) -> None:
    due = 0
    for each in members(wanted & f.lasting):
        effect = f.effects[each]
        save, meaning = effect.save_on_damage if hurt else effect.save, t.meanings[effect.meaning]
        if save != k.NONE and not has(f.gone, effect.on):
            situation = Situation(meaning.threats | (Fact.MAGIC if effect.magic else 0), effect.source, 0)
            _ask(t, f, size(due), effect.on, save, effect.dc, situation, 0).grave = meaning.grave
            due |= 1 << each
    end_effects(t, f, spread(t, _checks(t, f, size(due))[0], due))


@jitted
def _checks(t: Template, f: Fray, count: int) -> tuple[int, int]:
    """The places of those that pass, and of those that fail badly."""
    for at in range(count):
        roll = f.rolls[FIRST + at]
        roll.short = k.ENDLESS if roll.fails else _short(t, f, roll)
    passed = badly = 0
    for at in range(count):
        roll = f.rolls[FIRST + at]
        if _outcome(t, f, roll):
            passed |= 1 << at
        elif BADLY <= roll.short < k.ENDLESS:
            badly |= 1 << at
        save, person = t.saves[roll.save], f.people[roll.who]
        if has(save.wearing, roll.who):
            person.worn = min(t.by_who[save.own, roll.who], person.worn + save.wears)
    return passed, badly


@jitted
def _short(t: Template, f: Fray, roll: Roll) -> int:
    """Roll it. Where the GM would rule, it passes."""
    way = t.saves[roll.save].way
    if way == Way.RULING:
        return 0
    total = _roll_under(t, f, roll) if way == Way.UNDER else modifiers.roll_d20(t, f, roll, Purpose.SAVE)
    tracing.note(f, roll.who, Operation.SAVE, k.NONE, total)
    return short_of_under(t, total, roll.target + roll.bonus) if way == Way.UNDER else roll.target - total


@inlined
def _roll_under(t: Template, f: Fray, roll: Roll) -> int:
    key, edge = dice.key_of(t, roll.who, Purpose.SAVE), modifiers.edge_of(roll)
    dice.begin(f, key)
    total = formulas.next_part(t, f, t.test_dice, k.AS_WRITTEN)
    if edge:
        total = dice.kept(total, formulas.next_part(t, f, t.test_dice, k.AS_WRITTEN), edge < 0)
    total -= modifiers.added_dice(t, f, roll)
    dice.end(f, key)
    return total


@inlined
def short_of_under(t: Template, total: int, most: int) -> int:
    return k.ENDLESS if t.always_fails > 0 and total == t.always_fails else total - most


@inlined
def _outcome(t: Template, f: Fray, roll: Roll) -> bool:
    if roll.used:
        triggers.use_up(t, f, roll.used)
    if roll.short > 0 and roll.spares:
        roll.short -= modifiers.make_up(t, f, roll, roll.short)
    if roll.short <= 0:
        return True
    candidates = triggers.with_trigger(t, f, roll.who, FAILING)
    return candidates != 0 and _turned(t, f, roll, candidates)


@jitted
def _turned(t: Template, f: Fray, roll: Roll, candidates: int) -> bool:
    at_first = roll.short  # by which it is judged to have failed badly
    for at in members(candidates):
        found = triggers.due(t, f, roll.who, FAILING, at, Situation(roll.facts, roll.other, 0))
        if found.ability == k.NONE or not _matters(t, roll, t.abilities[found.ability]):
            continue
        ability = t.abilities[found.ability]
        triggers.fire(t, f, ability)
        triggers.rest_of(t, f, found, ability.succeeding | ability.rerolling)
        if ability.succeeding:
            return True
        if ability.rerolling and not roll.fails:
            roll.short = _short(t, f, roll)
        if 0 < roll.short < k.ENDLESS:
            for each in range(t.meanings[ability.modifiers].modifiers, t.meanings[ability.modifiers].modifiers_end):
                roll.short -= modifiers.amount_of(t, f, roll.who, t.modifiers[each])
        if roll.short <= 0:
            return True
    roll.short = at_first
    return False


@inlined
def _matters(t: Template, roll: Roll, ability: Ability) -> bool:
    added, most = t.meanings[ability.modifiers], 0
    for each in range(added.modifiers, added.modifiers_end):
        most += t.modifiers[each].most
    if added.modifiers < added.modifiers_end:
        return most >= roll.short
    return not (ability.rerolling and roll.fails) and (roll.grave or not ability.chosen)


@jitted
def passes(t: Template, f: Fray, ability: Ability) -> bool:
    """Of an ability that works only if its user rolls under a stat."""
    if ability.test == k.NONE:
        return True
    bonus = t.weapons[in_hand(t, f, ability.user)].parry_bonus if ability.forgoes else 0
    return own_test(t, f, ability.user, ability.test, bonus)


@jitted
def in_hand(t: Template, f: Fray, who: int) -> int:
    sheet = t.sheets[who]
    for each in range(sheet.weapons, sheet.bare_hands):
        if not (t.weapons[each].ranged or f.people[who].broken & t.weapons[each].bit):
            return each
    return sheet.bare_hands


@jitted
def chase(t: Template, f: Fray, chaser: int, evader: int) -> bool:
    key, own = dice.key_of(t, chaser, Purpose.CHASE), t.sheets[chaser].chase
    if t.test_dice == k.NONE:
        return dice.die(f, key, 20) + own >= 10 + t.sheets[evader].chase
    return short_of_under(t, formulas.whole_roll(t, f, t.test_dice, key, k.AS_WRITTEN), own) <= 0
