"""Play an ability's steps on those whom it has reached: its damage first, then its saves, then the rest."""

from typing import NamedTuple

from msgspec.structs import replace

from fracas.dice.formula import doubled
from fracas.dice.notation import reparse, write
from fracas.model import commands as do
from fracas.model.ability import Ability, Act, AnyStep, PutOn, Saving, damage_in
from fracas.model.combatant import Combatant
from fracas.model.effect import Effect, Save
from fracas.model.events import EffectBegan, Noted
from fracas.model.rule import Rule, find
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.situation import Situation, holds
from fracas.rules.abilities.triggers import Due
from fracas.rules.combat import acts, defences, harm, lasting, portions, saves, soaking
from fracas.rules.combat.portions import Portion
from fracas.rules.combat.saves import Saved


class Playing(NamedTuple):
    """Steps with whose they are. A hit may carry several: a weapon's rider, a sneak attack and a smite."""

    doing: do.Doing
    steps: tuple[AnyStep, ...]
    why: str = ""
    apart: bool = False


class Impact(NamedTuple):
    """What an attack adds to that."""

    own: tuple[Portion, ...] = ()  # the weapon's dice, written before the steps'
    added: tuple[Portion, ...] = ()  # by modifiers, written after them
    facts: frozenset[str] = frozenset()
    critical: bool = False
    halved: bool = False  # a miss that still hurts, or a weakened attacker
    least: int = 0
    lessening: tuple[Due, ...] = ()
    reacting: bool = False
    twice: bool = False  # the damage that was rolled


def land(state: State, playing: list[Playing], targets: list[str], impact: Impact | None = None) -> Rule[None]:
    source, impact = state.combatants[playing[0].doing.source], impact or Impact()
    written = [portion for each in playing for portion in _portions(state, each, targets, impact.critical)]
    every = [*impact.own, *written, *impact.added]
    amounts = []
    if every:
        amounts = yield from portions.roll(state, source, every, _what_for(state, targets, impact), impact.reacting)
    saved: list[dict[str, Saved]] = []
    for each in playing:
        save, types = _sparing(each.steps), tuple(step.word for step in damage_in(each.steps))
        saved.append((yield from _save(state, each.doing, save, targets, types)) if save else {})
    results = {id(each.doing): result for each, result in zip(playing, saved, strict=True)}
    facts = impact.facts or frozenset(playing[0].doing.facts)
    halves = any(save.spares == "half" and not save.when for each in playing if (save := _sparing(each.steps)))
    halves = halves and all(not portion.when for portion in every)
    taken: dict[str, dict[str, int]] = {}
    shaken: dict[str, int] = {}
    for who_id in targets:
        who = state.combatants[who_id]
        dealt = _dealt_to(state, source, who, list(zip(every, amounts, strict=True)), results, facts, impact)
        if dealt and not who.gone:
            dealt = yield from defences.lessened(state, dealt, list(impact.lessening))
            hurt = yield from harm.hurt_by(state, who_id, dealt, source.id, "", impact.critical, facts)
            taken[who_id], shaken = hurt.taken, shaken | hurt.shaken
        elif halves and sum(amounts) // 2 and not who.gone:
            yield Noted(f"{who} evades it, and takes no damage.", (who_id,))
    if shaken:
        yield do.KeepConcentration(shaken)
    for each, result in zip(playing, saved, strict=True):
        doing = (
            replace(each.doing, taken=taken, damage=sum(sum(it.values()) for it in taken.values()))
            if every
            else each.doing
        )
        if save := _sparing(each.steps):
            yield from _after_save(state, doing, save, result)
        rest = tuple(step for step in each.steps if step is not save and not damage_in((step,)))
        if every and any(isinstance(step, Saving) for step in rest):
            yield do.Land(doing, tuple(targets), rest)
        else:
            yield from _other_steps(state, doing, rest, targets)


def land_later(state: State, job: do.Land) -> Rule[None]:
    find(state, job.doing.source)
    yield from _other_steps(state, job.doing, job.steps, [who.id for who in state.those(job.targets)])


def show_note(state: State, source: str, ability: Ability) -> Rule[None]:
    """What Fracas does not play is never dropped in silence."""
    who = state.combatants[source]
    if ability.note or not ability.played:
        what = "By hand" if not ability.played else "Left to you"
        text = ability.note.rstrip(".") or "Fracas has only its name"
        yield Noted(f"{what}, of {who}'s {ability.name}: {text}.", secret=True)


def _sparing(steps: tuple[AnyStep, ...]) -> Saving | None:
    return next((step for step in steps if isinstance(step, Saving) and step.spares), None)


def _applies(state: State, doing: do.Doing, step: AnyStep, target: str) -> bool:
    situation = Situation(frozenset(doing.facts), target, doing.damage)
    return holds(state, state.combatants[doing.source], step.when, situation)


def _portions(state: State, playing: Playing, targets: list[str], critical: bool) -> list[Portion]:
    """Damage that hangs on a save is not the hit's own, so a critical does not double it."""
    doing, save = playing.doing, _sparing(playing.steps)
    figures, found = Figures(state.combatants[doing.source], doing), []
    spared = bool(save and not damage_in(save.fails))  # until that save is reached
    for step in playing.steps:
        if step is save and save:
            spared, steps, on_failure = False, damage_in(save.fails), True
            if targets and not any(_applies(state, doing, save, who) for who in targets):
                continue
        else:
            steps, on_failure = damage_in((step,)), False
        for each in steps:
            if each.when and not any(_applies(state, doing, each, who) for who in targets):
                continue
            hangs = (doing, save) if save and (spared or on_failure) else None
            dice = figures.amount(each)
            dice = write(doubled(reparse(dice))) if critical and not hangs else dice
            when = each.when if len(targets) > 1 else ()
            found.append(
                Portion(
                    dice, each.word, playing.why, when, hangs, on_failure, playing.apart, each if each.row else None
                )
            )
    return found


def _what_for(state: State, targets: list[str], impact: Impact) -> str:
    seen = [str(who) for who in state.those(targets) if not who.hidden]
    return f"{'critical ' if impact.critical else ''}damage{f' to {listed(seen, most=4)}' if seen else ''}"


def _dealt_to(
    state: State,
    source: Combatant,
    who: Combatant,
    rolled: list[tuple[Portion, int]],
    results: dict[int, dict[str, Saved]],
    facts: frozenset[str],
    impact: Impact,
) -> dict[str, int]:
    """By type. It is empty for one whose save spared them all of it."""
    usual = impact.own[0].damage_type if impact.own else ""  # which damage with no type of its own takes
    sure: dict[str, int] = {}
    hanging: dict[int, tuple[Saving, dict[str, int]]] = {}
    for portion, amount in rolled:
        if not holds(state, source, portion.when, Situation(facts, who.id)):
            continue
        into = sure
        amount = soaking.for_a_step(state, who, portion.row, amount) if portion.row else amount
        if portion.save and who.id in results[id(portion.save[0])]:
            into = hanging.setdefault(id(portion.save[0]), (portion.save[1], {}))[1]
        elif portion.on_failure:
            continue
        damage_type = portion.damage_type or usual or next(iter(sure), "")
        into[damage_type] = into.get(damage_type, 0) + amount
    for key, (save, amounts) in hanging.items():
        passed, kind = results[key][who.id].passed, Save(save.stat, half=save.spares == "half")
        amounts = {damage_type: max(0, amount) for damage_type, amount in amounts.items()}
        total = harm.after_save(state, who, sum(amounts.values()), passed, kind, Situation(facts, source.id))
        if total or not passed:
            for damage_type, amount in defences.scaled(amounts, total).items():
                sure[damage_type] = sure.get(damage_type, 0) + amount
    if not sure:
        return {}
    dealt = {damage_type: max(0, amount) for damage_type, amount in sure.items()}
    total = sum(dealt.values()) * (2 if impact.twice else 1)
    return defences.scaled(dealt, max(impact.least, total // 2 if impact.halved else total))


def resisted(doing: do.Doing) -> str:
    """The label of one who need not save against it again."""
    return f"resisted {doing.name}"


def _save(
    state: State, doing: do.Doing, save: Saving, targets: list[str], types: tuple[str, ...] = ()
) -> Rule[dict[str, Saved]]:
    """Nobody rolls against what could do nothing to them."""
    savers = []
    for who in state.those(targets):
        if who.gone or not _applies(state, doing, save, who.id):
            continue
        harmless = save.fails and not save.spares
        if harmless and all(
            isinstance(each, PutOn) and lasting.keeps_off(state, who, each, doing.facts) for each in save.fails
        ):
            yield Noted(
                f"{who} can't be {listed((each.label for each in save.fails if isinstance(each, PutOn)), 'or')}.",
                (who.id,),
            )
        elif save.then_immune and state.has_effect(who.id, resisted(doing)):
            yield Noted(f"{who} has already resisted {doing.name}.", (who.id,))
        else:
            savers.append(who)
    return (yield from saves.against(state, doing, save, savers, types))


def _after_save(state: State, doing: do.Doing, save: Saving, results: dict[str, Saved]) -> Rule[None]:
    failed = [who for who, result in results.items() if not result.passed]
    for step in save.fails:
        if not damage_in((step,)):
            yield from _one_step(state, doing, step, failed, save)
    for step in save.fails_badly:
        yield from _one_step(state, doing, step, [who for who in failed if results[who].badly], save)
    if save.then_immune:
        for who in [each for each in results if each not in failed]:
            yield EffectBegan(Effect(who, resisted(doing), source=doing.source))


def _other_steps(state: State, doing: do.Doing, steps: tuple[AnyStep, ...], targets: list[str]) -> Rule[None]:
    for step in steps:
        if isinstance(step, Saving):
            yield from _after_save(state, doing, step, (yield from _save(state, doing, step, targets)))
        else:
            yield from _one_step(state, doing, step, targets)


def _one_step(
    state: State, doing: do.Doing, step: Act | PutOn, targets: list[str], brought: Saving | None = None
) -> Rule[None]:
    reached = [who for who in targets if _applies(state, doing, step, who)]
    if step.on_self and (reached or not (targets or brought or step.when)):
        reached = [doing.source]
    if not reached:
        return
    if isinstance(step, PutOn):
        yield from lasting.put_on(state, doing, step, reached, brought)
    else:
        yield from acts.act(state, doing, step, reached)
