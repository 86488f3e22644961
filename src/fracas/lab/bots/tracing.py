"""The trace of a fight on the real rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fracas.lab.bots.bout import Bout
from fracas.lab.bots.choices import Bots
from fracas.lab.trace import Operation, Row, in_order
from fracas.model import commands as do
from fracas.model import events as ev
from fracas.model.apply import ASSIGN
from fracas.model.combatant import Combatant
from fracas.model.marks import MENTION
from fracas.model.questions import Question, Result
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.uses import slots_of

ROLLS = {
    "die": Operation.ROUND_DIE,
    "grip": Operation.GRIP,
    "save": Operation.SAVE,
    "death save": Operation.DEATH_SAVE,
    "morale": Operation.MORALE,
    "critical": Operation.CRITICAL,
    "recharge": Operation.RECHARGE,
}


def trace_at_the_table(arena: State, tactic: str, seed: int) -> tuple[list[Row], list[int]]:
    """With the fight's outcome."""
    bout = _TracedBout(arena, seed)
    outcome = Bots(arena, tactic).play_out(bout)
    return in_order(bout.rows), outcome


class _TracedBout(Bout):
    def __init__(self, arena: State, seed: int) -> None:
        super().__init__(arena, seed)
        self.rows: list[Row] = []
        self.minded = ASSIGN
        self.rules = {kind: partial(self._begin, rule) for kind, rule in self.rules.items()}
        self.actor = self.means = ""  # of the job in hand

    def _note(self, actor: str, operation: Operation, target: str = "", roll: float = 0, means: str = "") -> None:
        subject = self.state.combatants.get(target or actor)
        hp = (subject.hp or 0) if subject else 0
        self.rows.append(Row(self.state.round, actor, operation, target, int(roll), hp, means))

    def _note_deed(self, actor: str, operation: Operation, target: str, roll: float) -> None:
        self._note(actor, operation, target, roll, self.means if actor == self.actor else "")

    def note_turn(self, who: Combatant) -> None:
        super().note_turn(who)
        self._note(who.id, Operation.TURN)

    def _begin(self, rule: Callable[[State, Any], Rule[object]], state: State, job: do.AnyJob) -> Rule[object]:
        self.actor, self.means = _whose(job)
        if isinstance(job, do.Cast | do.SetOff):
            self._note(self.actor, Operation.USE, means=self.means)
        elif isinstance(job, do.Holder):
            self._note(job.who[0], Operation.PICK_UP)
        return rule(state, job)

    def answer(self, question: Question) -> Result:
        result = super().answer(question)
        if question.purpose == "attack" and question.dice:
            target = MENTION.search(question.text)
            self._note_deed(question.roller, Operation.ATTACK, target[1] if target else "", result.total)
        elif question.purpose in ROLLS and question.dice:
            self._note(next(iter(question.members), ""), ROLLS[question.purpose], roll=result.total)
        return result

    def record(self, event: ev.AnyEvent) -> None:
        if isinstance(event, ev.Changed):
            self._note_changes(self.state.combatants[event.who.id], event.who)
        elif isinstance(event, ev.EffectEnded):
            ending = self.state.effects[event.key]
            self._note(ending.on, Operation.EFFECT_ENDS, means=ending.label)
        super().record(event)
        if isinstance(event, ev.Damaged):
            self._note_deed(event.source, Operation.DAMAGE, event.who, event.amount)
        elif isinstance(event, ev.Healed) and not event.by_death_save:
            self._note_deed(self.actor, Operation.HEAL, event.who, event.amount)
        elif isinstance(event, ev.StatusChanged):
            self._note(event.who, Operation[event.status.upper()])
        elif isinstance(event, ev.EffectBegan):
            self._note(event.effect.on, Operation.EFFECT_BEGINS, means=event.effect.label)
        elif isinstance(event, ev.Linked) and event.link:
            self._note(event.who, Operation.ENGAGE, event.other, event.link == "reach")
        elif isinstance(event, ev.Joined):
            self._note(event.who.id, Operation.ARRIVE)

    def _note_changes(self, before: Combatant, after: Combatant) -> None:
        if after.zone != before.zone:
            self._note(after.id, Operation.MOVE, roll=list(self.state.zones).index(after.zone))
        if after.uses != before.uses:
            for level, slots in slots_of(before).items():
                if slots_of(after).get(level, slots).left < slots.left:
                    self._note(after.id, Operation.SPEND, roll=level)
        if len(after.weapons) < len(before.weapons):
            for weapon in before.weapons:
                if weapon not in after.weapons:
                    self._note(after.id, Operation.SHATTER, means=weapon.name)


def _whose(job: do.AnyJob) -> tuple[str, str]:
    """Its actor and its means."""
    match job:
        case do.Attack() | do.Charge():
            return job.actor, job.weapon
        case do.Cast():
            return job.actor, job.text
        case do.SetOff() | do.Land():
            return job.doing.source, job.doing.name
        case do.Damage():
            return "", job.cause
    return "", ""
