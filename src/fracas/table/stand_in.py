"""Act for those who have queued a turn, are away or have missed the deadline.

It sends the commands that their player would, read against what that player sees when the time comes.
"""

from msgspec.structs import replace

from fracas.language.parser import parse, verb_of
from fracas.model import commands as do
from fracas.model.combatant import GM, Combatant
from fracas.model.errors import Illegal, Refused
from fracas.model.events import Event, Planned
from fracas.model.plan import Choice, written
from fracas.model.questions import Question
from fracas.model.text import MENTION
from fracas.rules import plans, turns, waiting
from fracas.rules.attack import has_swing_left
from fracas.rules.engine import Play
from fracas.views.fight import eyes_of, roster_of
from fracas.views.options import quoted


class StandIn:
    def __init__(self, play: Play) -> None:
        self.play = play
        self.late: dict[str, int] = {}  # who missed the deadline in this step, and in which round

    def play_on(self) -> bool:
        """Do one thing for someone. False if there is nothing to do."""
        state = self.play.state
        if not (state.plans or self.late):
            return False
        for who, plan in state.plans.items():
            if plan.left is not None and who not in state.turns.up:
                self._hand_back(who)
        # If everybody is away, the fight would never stop.
        may_begin = state.round <= self.play.before.round + 1
        if questions := waiting.awaited(state):
            return any(self._answer(question, may_begin) for question in questions)
        up = state.those(state.turns.up)
        if playing := next((who for who in up if state.plan(who.id).left is not None), None):
            return self._go_on(playing)
        return may_begin and self._begin(up)

    def _absent(self, who: Combatant) -> bool:
        return self.play.state.plan(who.id).away or self.late.get(who.id) == self.play.state.round

    def _begin(self, up: list[Combatant]) -> bool:
        state = self.play.state
        queued = [who for who in up if state.plan(who.id).queued and not plans.has_acted(state, who.id)]
        # Being late with a roll costs nobody their turn, but being late with an order is being late with the turn.
        by_order = bool(state.system.declare and state.system.declare.carry_out)
        absent = [who for who in up if (self._absent(who) if by_order else state.plan(who.id).away)]
        if turns.unpicked(state) and any(who not in absent for who in up if who.standing and not who.hidden):
            absent = []  # someone who is here can take it
        if not (queued or absent):
            return False
        for event in plans.play_for(state, (queued or absent)[0], absent=not queued):
            assert isinstance(event, Event)
            self.play.record(event)
        return True

    def _go_on(self, who: Combatant) -> bool:
        plan = self.play.state.plan(who.id)
        if plan.last and not self._try(who, plan.last, more_swings=True):
            return True
        if not plan.left:
            self._hand_back(who.id)
            return not self._send(do.Done((who.id,)), who)
        choice, ends_turn = plan.left[0], verb_of(plan.left[0][0]) == "pass"
        self.play.record(Planned(who.id, replace(plan, left=plan.left[1:], last=choice)))
        if not (refusal := self._try(who, choice)):
            if ends_turn:
                self._hand_back(who.id)
        elif plan.absent:
            self.play.note(plans.about(who, f"Left out: {written((choice,))}. {refusal.cause}"))
        else:
            self._hand_back(who.id)
            rest = written(plan.left)
            self.play.note(plans.about(who, f"Not done: {rest}. {refusal.cause} It is still {who}'s turn."))
        return True

    def _hand_back(self, who: str) -> None:
        self.play.record(Planned(who, replace(self.play.state.plan(who), left=None, last=(), absent=False)))

    def _try(self, who: Combatant, choice: Choice, more_swings: bool = False) -> Refused | None:
        """Do the first that is legal, or give the first refusal."""
        refusals = []
        for text in choice:
            try:
                readings = self._readings(who, text)
            except Refused as refusal:
                refusals.append(refusal)
                continue
            for jobs in readings:
                first = jobs[0]
                if more_swings:
                    if not (isinstance(first, do.Attack) and self._may_swing(who, first)):
                        continue
                    jobs = [first]
                if not (refused := self._send_all(jobs, who, eyes_of(self.play.state, who.player).say(text))):
                    return None
                refusals.append(refused)
        return refusals[0] if refusals else Illegal("There is no swing left.")

    def _may_swing(self, who: Combatant, job: do.Attack) -> bool:
        try:
            return has_swing_left(self.play.state, who, job.weapon)
        except Refused:  # the weapon is gone
            return False

    def _readings(self, who: Combatant, text: str) -> list[list[do.AnyJob]]:
        """The jobs of a command; and if it names a kind or a side, those for each of its members."""
        state = self.play.state
        eyes, roster = eyes_of(state, who.player), roster_of(state, who.player)
        named = MENTION.findall(text)
        if len(eyes.seen((who.id, *named))) <= len(named):
            raise Illegal("Someone in it is no longer there.")
        line = MENTION.sub(lambda mark: quoted(eyes.name(state.combatants[mark[1]])), f"{who}: {text}")
        readings: list[list[do.AnyJob]] = []
        while True:
            jobs = [each for each in parse(line, replace(roster, nth=len(readings))) if isinstance(each, do.Job)]
            if readings and jobs == readings[-1]:
                return readings
            readings.append(jobs)

    def _send(self, job: do.AnyJob, who: Combatant) -> Refused | None:
        return self._send_all([job], who, "")

    def _send_all(self, jobs: list[do.AnyJob], who: Combatant, text: str) -> Refused | None:
        return self.play.attempt(lambda: self.play.send(jobs, who.player, text))

    def _answer(self, question: Question, may_begin: bool) -> bool:
        state = self.play.state
        members = [] if question.for_gm else state.those(question.members)
        members = [who for who in members if who.player != GM and not who.gone] or members
        declaring = "declare" in question.verbs

        def spoken_for(who: Combatant) -> bool:
            plan = state.plan(who.id)
            return plan.left is not None or (may_begin and (self._absent(who) or (declaring and bool(plan.queued))))

        if not members or not all(map(spoken_for, members)):
            return False
        who = members[0]
        if question.kind == "name":
            seen = eyes_of(state, who.player).seen(question.options)
            return bool(seen) and not self._send(do.Pass(seen[0].id), who)
        if declaring:
            plan = state.plan(who.id)
            text = question.options[-1] if question.options else written(plan.queued or plan.standing) or "nothing"
            return not self._send(do.Declare(who.id, text), who)
        if question.kind == "wait":
            return not self._send(do.Act(), who)
        reply = do.Choose(question.options[0]) if question.kind == "choice" else do.Roll(question.members, question.who)
        return not self.play.attempt(lambda: self.play.reply(reply, who.player))
