"""Stop a spell as it is cast."""

from fracas.dice.formula import d20
from fracas.model import commands as do
from fracas.model.ability import Act, PutOn, Saving, every_step
from fracas.model.events import Noted
from fracas.model.marks import private
from fracas.model.rule import Rule, ask, roll_of
from fracas.model.state import State
from fracas.rules.abilities import triggers
from fracas.rules.abilities.figures import spell_mod
from fracas.rules.abilities.situation import Situation
from fracas.rules.actions.using import COUNTER_DC
from fracas.rules.combat import saves


def countered(state: State, doing: do.Doing) -> Rule[bool]:
    """Give the caster's enemies their chance. A preset is not wasted on a cantrip, and nobody answers the unseen."""
    caster = state.combatants[doing.source]
    if caster.hidden or not any(each.trigger == "when an enemy casts" for each in state.abilities.values()):
        return False
    situation = Situation(frozenset(doing.facts), caster.id)
    for enemy in [each for each in state.combatants.values() if each.side != caster.side and each.abilities]:
        for found in triggers.due(
            state, enemy.id, "when an enemy casts", situation, lambda it: bool(doing.slot or it.call)
        ):
            yield from triggers.fire(state, found)
            answers = tuple(step for step in found.ability.steps if counters(step))
            yield from triggers.rest_of(found, answers)
            for step in answers:
                if (yield from _stops(state, found.doing, step, doing)):
                    yield Noted(f"{caster}'s {doing.name} is countered.", (caster.id,))
                    return True
    return False


def counters(step: Act | PutOn | Saving) -> bool:
    return any(isinstance(each, Act) and each.kind.startswith("counter") for each in every_step((step,)))


def _stops(state: State, answer: do.Doing, step: Act | PutOn | Saving, spell: do.Doing) -> Rule[bool]:
    caster, who = state.combatants[spell.source], state.combatants[answer.source]
    if isinstance(step, Saving):
        return not (yield from saves.against(state, answer, step, [caster]))[caster.id].passed
    if not (isinstance(step, Act) and step.kind == "counter by level") or answer.slot >= spell.slot:
        return True
    dc = COUNTER_DC + spell.slot
    result = yield from ask(roll_of(who, "check", d20(0, spell_mod(who)), f"check to counter {spell.name}", True))
    yield Noted(f"{who} tries to counter it: {result.working}{private(f', needing {dc}', who.id)}.", (who.id,))
    return result.total >= dc
