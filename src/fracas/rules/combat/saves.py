"""Saving throws and other checks."""

from typing import NamedTuple

from msgspec.structs import replace

from fracas.dice.rolling import maximum
from fracas.model import commands as do
from fracas.model.ability import PutOn, Saving, damage_in
from fracas.model.combatant import Combatant
from fracas.model.effect import Save
from fracas.model.events import EffectEnded, Noted
from fracas.model.marks import private
from fracas.model.questions import Question, Result
from fracas.model.rule import Rule, ask, ask_all, find_all
from fracas.model.state import State
from fracas.rules.abilities import natural, triggers
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.meanings import meaning_of, same_as
from fracas.rules.abilities.modifiers import Modifiers, for_save, typed
from fracas.rules.abilities.situation import CALM, Situation
from fracas.rules.abilities.triggers import Due
from fracas.rules.combat import lasting
from fracas.rules.combat.checks import checks_of, passed
from fracas.rules.turns import effects

BADLY = 5  # short of the DC
DEADLY = ("dies", "drops", "flees", "drain levels")


class Check(NamedTuple):
    who: Combatant
    save: Save
    reason: str = ""  # what the save is for
    situation: Situation = CALM
    also: str = ""  # another word that modifiers may know it by
    grave: bool = False  # failing brings a condition, or worse


class Saved(NamedTuple):
    passed: bool
    badly: bool = False


def make_save(state: State, job: do.MakeSave) -> Rule[None]:
    yield from saving_throws(state, find_all(state, job.who), job.save)


def saving_throws(
    state: State, savers: list[Combatant], save: Save, situation: Situation = CALM
) -> Rule[dict[str, bool]]:
    results = yield from _checks(state, [Check(who, save, situation=situation) for who in savers])
    return {who.id: result.passed for who, result in zip(savers, results, strict=True)}


def own_test(state: State, who: Combatant, save: Save, reason: str) -> Rule[bool]:
    return (yield from _checks(state, [Check(who, save, reason)]))[0].passed


def against(
    state: State, doing: do.Doing, step: Saving, savers: list[Combatant], types: tuple[str, ...] = ()
) -> Rule[dict[str, Saved]]:
    """The save of an ability. `types` are those of any damage that is written before it."""
    source = state.combatants[doing.source]
    (save, situation), grave = called_for(state, doing, step, types), is_grave(state, step)
    reason = f" against {doing.name}" if doing.name and [source] != savers else ""
    checks = [Check(who, save, private(reason) if source.hidden else reason, situation, grave=grave) for who in savers]
    return dict(zip((who.id for who in savers), (yield from _checks(state, checks)), strict=True))


def called_for(state: State, doing: do.Doing, step: Saving, types: tuple[str, ...] = ()) -> tuple[Save, Situation]:
    source, threats = state.combatants[doing.source], {*types, *threats_of(state, step)}
    save = replace(lasting.save_of(Figures(source, doing), step.stat, step.dc), bonus=step.bonus)
    return save, Situation(frozenset((*doing.facts, *(f"against {each}" for each in threats))), source.id)


def threats_of(state: State, step: Saving) -> set[str]:
    """The damage types and the labels that a failure brings."""
    labels = (same_as(state, each.label) for each in step.fails if isinstance(each, PutOn))
    return {each.word for each in damage_in(step.fails)}.union(*labels)


def is_grave(state: State, step: Saving) -> bool:
    return any(meaning_of(state, each.label) if isinstance(each, PutOn) else each.kind in DEADLY for each in step.fails)


def keep_concentration(state: State, job: do.KeepConcentration) -> Rule[None]:
    casters = {effect.concentration for effect in state.effects.values()}
    shaken = [who for who in state.those(job.damage) if who.id in casters]
    dcs = (max(10, job.damage[who.id] // 2) for who in shaken)
    checks = [
        Check(who, Save("con", dc), " to keep concentrating", also="concentration")
        for who, dc in zip(shaken, dcs, strict=True)
    ]
    for who, result in zip(shaken, (yield from _checks(state, checks)), strict=True):
        if not result.passed:
            yield from effects.break_concentration(state, who.id)


def shake_off(state: State, job: do.EffectSaves) -> Rule[None]:
    due = []
    for effect in (state.effects[key] for key in job.keys if key in state.effects):
        who, save = state.combatants[effect.on], effect.save_on_damage if job.hurt else effect.save
        if save and not who.gone:
            facts = {f"against {each}" for each in same_as(state, effect.label)}
            if effect.magic:
                facts.add("magic")
            situation, grave = Situation(frozenset(facts), effect.source), bool(meaning_of(state, effect.label))
            due.append((effect.key, Check(who, save, f" to end {effect.label}", situation, grave=grave)))
    for (key, _), result in zip(due, (yield from _checks(state, [check for _, check in due])), strict=True):
        if result.passed and key in state.effects:
            yield EffectEnded(key)


def _checks(state: State, checks: list[Check]) -> Rule[list[Saved]]:
    """All are asked at once. One that fails by itself asks for no roll."""
    rolls = []
    for who, save, reason, situation, also, _ in checks:
        given = typed(save.edge, save.flat, save.bonus, save.dice)
        modifiers = for_save(state, who, (save.stat, also), situation, given)
        mechanism, modified = checks_of(state, save), with_modifiers(save, modifiers)
        text = mechanism.name(who, modified, _how(save)) + reason + ("" if modifiers.fails else modifiers.why)
        rolls.append((modifiers, text, mechanism.save(who, modified, text)))
    results = iter((yield from ask_all([question for modifiers, _, question in rolls if not modifiers.fails])))
    saved = []
    for check, (modifiers, text, question) in zip(checks, rolls, strict=True):
        result = None if modifiers.fails else next(results)
        check = check._replace(save=with_modifiers(check.save, modifiers))
        saved.append((yield from _outcome(state, check, modifiers, text, question, result)))
        yield from checks_of(state, check.save).after(check.who, check.save)
    return saved


def with_modifiers(save: Save, modifiers: Modifiers) -> Save:
    return replace(save, edge=modifiers.edge, bonus=modifiers.bonus, dice=modifiers.dice)


def _outcome(
    state: State, check: Check, modifiers: Modifiers, text: str, question: Question, result: Result | None
) -> Rule[Saved]:
    who = check.who
    short = checks_of(state, check.save).short(who, check.save, result) if result else None
    working = modifiers.fails if result is None else result.working
    told = f"{who} {'makes' if passed(short) else 'fails'} the {text}{f': {working}' if working else ''}."
    yield Noted(told, (who.id,), verdict="made" if passed(short) else "failed")
    if modifiers.used:
        yield from triggers.use_up(state, modifiers.used)
    if passed(short):
        return Saved(True)
    if short and modifiers.spare:
        short -= yield from natural.make_up(state, who, modifiers, short)
    if passed(short) or (yield from _turned(state, check, question, short, result is not None)):
        yield Noted(f"So {who} makes it.", (who.id,), verdict="made")
        return Saved(True)
    return Saved(False, short is not None and short >= BADLY)


def _turned(state: State, check: Check, question: Question, short: int | None, was_rolled: bool) -> Rule[bool]:
    """By a trait or a reaction. What is preset to succeed waits for a save that would bring a condition."""
    who = check.who

    def added_by(found: Due) -> list[str]:
        return [Figures(who, found.doing).dice(each.amount) for each in found.ability.modifiers]

    def matters(found: Due) -> bool:
        if added := added_by(found):
            return short is not None and sum(map(maximum, added)) >= short
        if found.acts("reroll") and not was_rolled:
            return False
        return check.grave or not found.ability.chosen or found.call is not None

    for found in triggers.due(state, who.id, "when failing a save", check.situation, matters):
        yield from triggers.fire(state, found)
        yield from triggers.rest_of(found, found.acts("succeed", "reroll"))
        if found.acts("succeed"):
            return True
        if found.acts("reroll") and was_rolled:
            result = yield from ask(question)
            yield Noted(f"{who} tries again{f': {result.working}' if result.working else ''}.", (who.id,))
            if passed(short := checks_of(state, check.save).short(who, check.save, result)):
                return True
        if short is not None:
            for dice in added_by(found):
                more, working = yield from natural.rolled(who, dice, found.ability.name)
                yield Noted(f"{who} adds {working}.", (who.id,))
                short -= more
        if passed(short):
            return True
    return False


def _how(save: Save) -> str:
    edge = {1: " with advantage", 0: "", -1: " with disadvantage"}[save.edge]
    if save.bonus:
        edge += f" at {save.bonus:+}"
    if save.dice:
        edge += f" at {save.dice.replace(' ', '')}"
    return edge
