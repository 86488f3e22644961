"""Play an ability's steps on those whom it has reached: its damage first, then its saves, then the rest."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, first, has, members
from fracas.lab.kernel.codes import Chore, Do
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Playing
from fracas.lab.kernel.rules import acts, by_type, defences, effects, harm, jobs, lasting, portions, saves, triggers
from fracas.lab.kernel.rules.meanings import label_of
from fracas.lab.kernel.tables import Step
from fracas.lab.kernel.template import Template


@inlined
def join(f: Fray, doing: Doing) -> None:
    """Add steps to those that are about to land."""
    last = jobs.room(f, f.impact.playings, k.AT_ONCE)
    playing, f.impact.playings = f.impact.playing[last], last + 1
    playing.ability, playing.steps = doing.ability, doing.steps
    playing.facts, playing.damage = doing.facts, doing.damage
    playing.drained, playing.saved = k.NONE, 0


@jitted
def land_alone(t: Template, f: Fray, doing: Doing, targets: int, halved: bool) -> None:
    """With no hit to carry it."""
    portions.begin(f.impact)
    f.impact.halved = halved
    join(f, doing)
    land(t, f, t.abilities[doing.ability].user, targets, doing.facts)


@jitted
def land(t: Template, f: Fray, source: int, targets: int, facts: int) -> None:
    """All that is in `f.impact`."""
    impact = f.impact
    for at in range(impact.playings):
        portions.write(t, f, at, targets)
    for at in range(impact.additions):
        last = jobs.room(f, impact.portions, k.MOST)
        impact.portion[last], impact.portions = impact.added[at], last + 1
    portions.roll(t, f, source)
    for at in range(impact.playings):
        _first_save(t, f, impact.playing[at], targets)
    damage = _deal(t, f, source, targets, facts) if impact.portions else 0
    for at in range(impact.playings):
        if impact.portions:
            impact.playing[at].damage = damage
        _the_rest(t, f, impact.playing[at], targets)


@inlined
def _first_save(t: Template, f: Fray, playing: Playing, targets: int) -> None:
    ability = t.abilities[playing.ability]
    if ability.drains and f.impact.portions:
        playing.drained = jobs.new_amounts(f)
        for who in range(t.size):
            f.amounts[playing.drained, who] = 0
    if playing.steps & ability.sparing:
        save = t.steps[ability.first_step + first(ability.sparing)]
        results = _save(t, f, portions.doing_of(playing), save, targets, ability.damage_threats)
        playing.saved, playing.passed, playing.badly = results


@inlined
def _deal(t: Template, f: Fray, source: int, targets: int, facts: int) -> int:
    """Returns the damage that all have taken."""
    impact, damage, shaken, amounts = f.impact, 0, 0, k.NONE
    for who in members(targets):
        portions.deal_to(t, f, source, who, facts)
        if not f.dealt.count or has(f.gone, who):
            continue
        for at in range(impact.lessenings):
            defences.lessen(t, f, t.abilities[impact.lessening[at]], 0)
        shaking = harm.hurt_by(t, f, who, source, impact.critical, facts)
        damage += by_type.total_of(f.taken)
        if shaking:
            amounts = jobs.new_amounts(f) if amounts == k.NONE else amounts
            f.amounts[amounts, who], shaken = shaking, shaken | 1 << who
        for at in range(impact.playings):
            if impact.playing[at].drained != k.NONE:
                _note_drain(t, f, impact.playing[at], who)
    harm.shake(f, shaken, amounts)
    return damage


@jitted
def _note_drain(t: Template, f: Fray, playing: Playing, who: int) -> None:
    for at in range(f.taken.count):
        if has(t.abilities[playing.ability].drains, f.taken.types[at]):
            f.amounts[playing.drained, who] += f.taken.amounts[at]


@inlined
def _the_rest(t: Template, f: Fray, playing: Playing, targets: int) -> None:
    ability, doing = t.abilities[playing.ability], portions.doing_of(playing)
    if playing.steps & ability.sparing:
        save = t.steps[ability.first_step + first(ability.sparing)]
        _after_save(t, f, doing, save, (playing.saved, playing.passed, playing.badly))
    rest = triggers.only(doing, ~(ability.sparing | ability.damaging))
    if f.impact.portions and rest.steps & ability.saving:
        jobs.go_on_later(f, Chore.LAND, rest, targets)
    elif rest.steps:
        other_steps(t, f, rest, targets)


@jitted
def _save(t: Template, f: Fray, doing: Doing, save: Step, targets: int, threats: int) -> tuple[int, int, int]:
    """Those who have to make it, those who do, and those who fail badly."""
    savers = 0
    for who in members(portions.applies_to(t, f, doing, save, targets & ~f.gone)):
        harmless = save.fails < save.fails_badly and not save.spares
        for each in range(save.fails, save.fails_badly):
            step = t.steps[each]
            harmless = harmless and step.does == Do.PUT_ON and lasting.keeps_off(t, f, who, step, doing.facts)
        resisted = save.effect != k.NONE and f.people[who].borne & label_of(t, save.effect) != 0
        savers |= bit_if(not (harmless or resisted), who)
    passed, badly = saves.against(t, f, doing, save, savers, threats)
    return savers, passed, badly


@jitted
def _after_save(t: Template, f: Fray, doing: Doing, save: Step, results: tuple[int, int, int]) -> None:
    savers, passed, badly = results
    for each in range(save.fails, save.fails_end):
        if each >= save.fails_badly:
            _one_step(t, f, doing, t.steps[each], badly, True)
        elif not t.steps[each].is_damage:
            _one_step(t, f, doing, t.steps[each], savers & ~passed, True)
    if save.effect == k.NONE:
        return
    for who in members(passed):
        at = effects.begin(t, f, who, t.patterns[save.effect].meaning)
        f.effects[at] = t.patterns[save.effect]
        effects.put_on(t, f, at, who)


@jitted
def other_steps(t: Template, f: Fray, doing: Doing, targets: int) -> None:
    for at in members(doing.steps):
        step = t.steps[t.abilities[doing.ability].first_step + at]
        if step.does == Do.SAVE:
            _after_save(t, f, doing, step, _save(t, f, doing, step, targets, 0))
        else:
            _one_step(t, f, doing, step, targets, False)


@jitted
def _one_step(t: Template, f: Fray, doing: Doing, step: Step, targets: int, brought: bool) -> None:
    reached = portions.applies_to(t, f, doing, step, targets)
    if step.on_self and (reached or not (targets or brought or step.when != k.NONE)):
        reached = 1 << t.abilities[doing.ability].user
    if step.does == Do.PUT_ON:
        lasting.put_on(t, f, doing, step, reached)
    else:
        acts.act(t, f, doing, step, reached)
