"""All the damage of one hit or one ability: its portions, their one roll, and what comes of it to each target."""

from fracas.lab.kernel import dice, formulas
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, first, has, members, size
from fracas.lab.kernel.codes import Purpose
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Impact, Playing, Portion, Situation
from fracas.lab.kernel.rules import by_type, figures, harm, jobs
from fracas.lab.kernel.rules.situation import facing, holds
from fracas.lab.kernel.tables import Step
from fracas.lab.kernel.template import Template

CRITICAL_DICE = -2  # as a portion's dice: `amount` of them, with `given` sides


@inlined
def begin(impact: Impact) -> None:
    impact.playings = impact.portions = impact.additions = impact.lessenings = 0
    impact.has_own = impact.critical = impact.halved = impact.twice = False


@inlined
def fill(portion: Portion, dice: int, amount: int, damage_type: int, doubled: bool) -> None:
    portion.dice, portion.amount, portion.damage_type, portion.doubled = dice, amount, damage_type, doubled
    portion.when = portion.hangs_on = portion.step = k.NONE
    portion.on_failure, portion.given = False, 0


@inlined
def new_portion(f: Fray) -> Portion:
    last = jobs.room(f, f.impact.portions, k.MOST)
    f.impact.portions = last + 1
    return f.impact.portion[last]


@inlined
def doing_of(playing: Playing) -> Doing:
    return Doing(playing.ability, playing.steps, playing.facts, playing.damage, k.NONE, playing.drained)


@jitted
def applies_to(t: Template, f: Fray, doing: Doing, step: Step, targets: int) -> int:
    if step.when == k.NONE:
        return targets
    who, found = t.abilities[doing.ability].user, 0
    for target in members(targets):
        found |= bit_if(holds(t, f, who, step.when, facing(doing, target), k.NONE), target)
    return found


@jitted
def write(t: Template, f: Fray, playing: int, targets: int) -> None:
    """Add the portions of one playing's steps."""
    doing = doing_of(f.impact.playing[playing])
    ability = t.abilities[doing.ability]
    sparing = doing.steps & ability.sparing
    spared = sparing != 0 and not t.steps[ability.first_step + first(sparing)].harms  # until that save is reached
    for at in members(doing.steps & (ability.damaging | sparing)):
        step = t.steps[ability.first_step + at]
        if step.is_damage:
            _write(t, f, doing, ability.first_step + at, targets, playing if spared else k.NONE, False)
            continue
        spared = False
        if applies_to(t, f, doing, step, targets) or not targets:
            for each in range(step.fails, step.fails_badly):
                if t.steps[each].is_damage:
                    _write(t, f, doing, each, targets, playing, True)


@jitted
def _write(t: Template, f: Fray, doing: Doing, row: int, targets: int, hangs_on: int, on_failure: bool) -> None:
    step = t.steps[row]
    if step.when != k.NONE and not applies_to(t, f, doing, step, targets):
        return
    portion = new_portion(f)
    fill(portion, step.amount, 0, step.damage_type, f.impact.critical and hangs_on == k.NONE)
    portion.when = step.when if size(targets) > 1 else k.NONE
    portion.hangs_on, portion.on_failure, portion.given = hangs_on, on_failure, doing.damage
    portion.step = row if step.row < step.row_end else k.NONE


@inlined
def roll(t: Template, f: Fray, who: int) -> None:
    key = dice.key_of(t, who, Purpose.DAMAGE)
    dice.begin(f, key)
    for at in range(f.impact.portions):
        portion = f.impact.portion[at]
        if portion.dice == CRITICAL_DICE:
            portion.amount = dice.next_dice(f, portion.amount, portion.given, dice.damage_mode(t, False))
        elif portion.dice != k.NONE:
            figures.give(f, portion.given)
            portion.amount = formulas.next_part(t, f, portion.dice, dice.damage_mode(t, portion.doubled))
        f.gave_up |= abs(portion.amount) > k.LARGEST_AMOUNT
    if not t.max_damage:
        dice.end(f, key)


@inlined
def deal_to(t: Template, f: Fray, source: int, who: int, facts: int) -> None:
    """Fills in `f.dealt`, which is left empty for one whose save spared them all of it."""
    impact, dealt, hanging = f.impact, f.dealt, 0
    usual = impact.portion[0].damage_type if impact.has_own else t.typeless
    dealt.count = 0
    for at in range(impact.portions):
        portion = impact.portion[at]
        portion.hanging = False
        if not holds(t, f, source, portion.when, Situation(facts, who, 0), k.NONE):
            continue
        portion.amount_now = portion.amount if portion.step == k.NONE else _on_its_row(t, who, portion)
        portion.type_now = usual if portion.damage_type == t.typeless else portion.damage_type
        if portion.type_now == t.typeless and dealt.count:
            portion.type_now = dealt.types[0]
        if portion.hangs_on != k.NONE and has(impact.playing[portion.hangs_on].saved, who):
            portion.hanging, hanging = True, hanging | 1 << portion.hangs_on
        elif not portion.on_failure:
            by_type.add(f, dealt, portion.type_now, portion.amount_now)
    for playing in members(hanging):
        _add_what_hangs(t, f, playing, who, Situation(facts, source, 0))
    if dealt.count:
        whole = by_type.total_of(dealt)
        total = 2 * whole if impact.twice else whole
        if impact.halved:
            total //= 2
        if impact.has_own:
            total = max(t.least_damage, total)
        if total != whole:
            by_type.scale(dealt, total)


@inlined
def _on_its_row(t: Template, who: int, portion: Portion) -> int:
    step = t.steps[portion.step]
    read = portion.amount - (0 if step.past_armour else t.sheets[who].soak)
    return t.listed[step.row + max(1, min(read, step.row_end - step.row)) - 1]


@jitted
def _add_what_hangs(t: Template, f: Fray, playing: int, who: int, situation: Situation) -> None:
    impact, hanging = f.impact, f.hanging
    hanging.count = 0
    for at in range(impact.portions):
        portion = impact.portion[at]
        if portion.hanging and portion.hangs_on == playing:
            by_type.add(f, hanging, portion.type_now, portion.amount_now)
    ability, passed = t.abilities[impact.playing[playing].ability], has(impact.playing[playing].passed, who)
    save = t.steps[ability.first_step + first(ability.sparing)]
    total = harm.after_save(t, f, who, by_type.total_of(hanging), passed, save, situation)
    if total or not passed:
        by_type.scale(hanging, total)
        for at in range(hanging.count):
            by_type.add(f, f.dealt, hanging.types[at], hanging.amounts[at])
