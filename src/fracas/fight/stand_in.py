"""Act for those who have queued a turn, are away or have missed the deadline.

It sends the commands that their player would, read against what that player sees when the time comes.
"""

from msgspec.structs import replace

from fracas.language.parser import parse
from fracas.language.sentences import verb_of
from fracas.model import commands as do
from fracas.model.combatant import GM, Combatant
from fracas.model.errors import Illegal, Refused
from fracas.model.events import Declared, Event, Planned
from fracas.model.marks import MENTION
from fracas.model.plan import Choice, written
from fracas.model.questions import Question
from fracas.rules.actions import plans
from fracas.rules.actions.attack import has_swing_left
from fracas.rules.actions.costs import hindering
from fracas.rules.engine import waiting
from fracas.rules.engine.weapons import find_weapon
from fracas.rules.play import Play
from fracas.rules.turns import taking
from fracas.views.fight import eyes_of, roster_of
from fracas.views.options import quoted


class StandIn:
    def __init__(self, play: Play) -> None:
        self.play = play
        self._late: dict[str, int] = {}  # who missed the deadline in this step, and in which round

    def note_late(self, ids: do.Ids, round_missed: int) -> None:
        self._late |= dict.fromkeys(ids, round_missed)

    def check_orders(self, job: do.SetOrders) -> None:
        """The GM may name things that a player can't, and the party reads one another's orders."""
        for who in self.play.state.those(job.who):
            for text in (text for choice in job.orders for text in choice if who.in_party):
                try:
                    first = self._readings(who, text, by=who.id)[0][0]
                except Refused as refusal:
                    if not refusal.cause.startswith("Nobody is in"):  # a side is no secret, even with nobody in sight
                        raise Illegal(f"The players can't see all of '{text}'. Use names that they know.") from None
                    continue
                if isinstance(first, do.Attack | do.Charge) and first.weapon:
                    find_weapon(who, first.weapon)  # by post, finding a slip only when the turn comes costs a day

    def play_on(self) -> bool:
        """Do one thing for someone. False if there is nothing to do."""
        state = self.play.state
        if not (state.plans or self._late or state.deadline or state.declared):
            return False
        for who, plan in state.plans.items():
            if plan.left is not None and who not in state.turns.up:
                self._hand_back(who)
        # If everybody is away, the fight would never stop.
        may_begin = state.round <= self.play.before.round + 1
        if any(self._answer(each, may_begin) for each in waiting.awaited(state)) or self._declare_spells():
            return True
        free = [who for who in self.play.state.those(state.turns.up) if self._is_free(who)]
        if any(self._go_on(who) for who in free if state.plan(who.id).left is not None):
            return True
        return may_begin and self._begin([who for who in free if state.plan(who.id).left is None])

    def _is_free(self, who: Combatant) -> bool:
        """Another's open roll stops them ending their turn, but not acting in it."""
        try:
            waiting.check_free(self.play.state, do.Aim(who.id))
        except Illegal:
            return False
        return True

    def _begin(self, up: list[Combatant]) -> bool:
        state = self.play.state
        queued = [who for who in up if state.plan(who.id).queued and not plans.has_acted(state, who.id)]
        absent = [who for who in up if self._gives_up_the_turn(who)]
        if taking.unpicked(state) and any(who not in absent for who in up if who.standing and not who.hidden):
            absent = []  # someone who is here can take it
        if not (queued or absent):
            return False
        for event in plans.play_for(state, (queued or absent)[0], absent=not queued):
            assert isinstance(event, Event)
            self.play.record(event)
        return True

    def _gives_up_the_turn(self, who: Combatant) -> bool:
        """Being late with a roll costs nobody their turn, but being late with an order that is carried out does."""
        state = self.play.state
        order, declare = state.declared.get(who.id), state.system.declare
        ordered = order and order.planned and declare and declare.carry_out
        return bool(state.plan(who.id).away or ordered or (state.deadline and not who.standing))

    def _go_on(self, who: Combatant) -> bool:
        plan = self.play.state.plan(who.id)
        if self.play.state.meanings and who.standing and plan.left:
            self._send(do.Stand(who.id), who)  # which is refused unless they are prone and can get up
        if plan.last and not self._try(who, plan.last, more_swings=True):
            return True
        if not plan.left:
            return not self._send(do.Done((who.id,)), who)
        choice = plan.left[0]
        self.play.record(Planned(who.id, replace(plan, left=plan.left[1:], last=choice)))
        if (refusal := self._try(who, choice)) and plan.absent:
            self.play.record(plans.about(who, f"Left out: {written((choice,))}. {refusal.cause}"))
        elif refusal:
            self._hand_back(who.id)
            if order := self.play.state.declared.get(who.id):
                self.play.record(Declared(who.id, replace(order, planned=False)))
            rest = written(plan.left)
            self.play.record(plans.about(who, f"Not done: {rest}. {refusal.cause} It is still {who}'s turn."))
        return True

    def _hand_back(self, who: str) -> None:
        self.play.record(Planned(who, replace(self.play.state.plan(who), left=None, last=(), absent=False)))

    def _declare_spells(self) -> bool:
        """Where only spells have to be declared, nobody is asked to."""
        state = self.play.state
        if not (state.system.declare and state.system.declare.optional):
            return False
        for who in state.undeclared:
            plan = state.plan(who.id)
            orders = plan.queued or (plan.standing if plan.away else ())
            if spell := next((text for choice in orders for text in choice if verb_of(text) == "cast"), None):
                return not self._send(do.Declare(who.id, spell, planned=True), who)
        return False

    def _try(self, who: Combatant, choice: Choice, more_swings: bool = False) -> Refused | None:
        """Do the first that is legal, or give the first refusal of each."""
        refusals: dict[str, Refused] = {}
        for text in choice:
            try:
                readings = self._readings(who, text, who.player)
            except Refused as refusal:
                refusals[text] = refusal
                continue
            for jobs in readings:
                first = jobs[0]
                if more_swings:
                    if not (isinstance(first, do.Attack) and self._may_swing(who, first)):
                        continue
                    jobs = [first]
                if not (refused := self._send_all(jobs, who, eyes_of(self.play.state, who.player).say(text))):
                    return None
                refusals.setdefault(text, refused)
        return Illegal(" ".join(dict.fromkeys(each.cause for each in refusals.values())) or "There is no swing left.")

    def _may_swing(self, who: Combatant, job: do.Attack) -> bool:
        try:
            return has_swing_left(self.play.state, who, job.weapon)
        except Refused:  # the weapon is gone
            return False

    def _readings(self, who: Combatant, text: str, by: str) -> list[list[do.AnyJob]]:
        """The jobs of a command; and if it names a kind or a side, those for each of its members."""
        state = self.play.state
        eyes, roster = eyes_of(state, by), roster_of(state, by)
        if not all(map(eyes.name_of, (who.id, *MENTION.findall(text)))):
            raise Illegal("What it named has since been removed, or is out of sight.")
        if not who.hidden:  # a side or a kind never means someone hidden, since its deed would show them
            named = {who.id, *MENTION.findall(text)}
            seen = (each for each in roster.named if each.id in named or not state.combatants[each.id].hidden)
            roster = replace(roster, named=tuple(seen))
        line = MENTION.sub(lambda mark: quoted(eyes.name_of(mark[1])), f"{who}: {text}")
        readings: list[list[do.AnyJob]] = []
        while True:
            jobs = [each for each in parse(line, replace(roster, nth=len(readings))) if isinstance(each, do.Job)]
            if readings and jobs == readings[-1]:
                return readings
            readings.append(jobs)

    def _send(self, job: do.AnyJob, who: Combatant) -> Refused | None:
        return self._send_all([job], who, "")

    def _send_all(self, jobs: list[do.AnyJob], who: Combatant, text: str) -> Refused | None:
        def send() -> None:
            if why := hindering(self.play.state, jobs[0]):
                raise Illegal(f"{who} is {why}.")
            if isinstance(jobs[0], do.Done | do.Pass):  # first, since their next turn may come at once
                self._hand_back(who.id)
            self.play.send(jobs, who.player, text)

        return self.play.all_or_nothing(send)

    def _answer(self, question: Question, may_begin: bool) -> bool:
        state = self.play.state
        members = [] if question.for_gm else state.those(question.members)
        members = [who for who in members if who.player != GM and not who.gone] or members
        declaring = "declare" in question.verbs

        def spoken_for(who: Combatant) -> bool:
            plan = state.plan(who.id)
            absent = plan.away or self._late.get(who.id) == state.round
            queued = bool(plan.queued) and (
                declaring or (who.id in state.turns.up and not plans.has_acted(state, who.id))
            )
            return plan.left is not None or (may_begin and (absent or queued))

        if not members or not all(map(spoken_for, members)):
            return False
        who = members[0]
        if question.kind == "name":
            seen = eyes_of(state, who.player).seen(question.options)
            return bool(seen) and not self._send(do.Pass(seen[0].id), who)
        if declaring:
            plan = state.plan(who.id)
            text = question.options[-1] if question.options else written(plan.queued or plan.standing) or "nothing"
            return not self._send(do.Declare(who.id, text, planned=True), who)
        if question.kind == "wait":
            return not self._send(do.Act(), who)
        reply = do.Choose(question.options[0]) if question.kind == "choice" else do.Roll(question.members, question.who)
        return not self.play.all_or_nothing(lambda: self.play.reply(reply, who.player))
