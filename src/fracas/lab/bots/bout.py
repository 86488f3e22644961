"""One fight on the real rules, with nobody to wait for and nothing to undo, and so on the state itself."""

from collections.abc import Callable, Container
from functools import lru_cache

from fracas.dice import keyed
from fracas.dice.formula import plain_dice
from fracas.dice.notation import reparse
from fracas.dice.rolling import throw
from fracas.lab import tally
from fracas.lab.arena import MOST_ROUNDS, heroes
from fracas.model import commands as do
from fracas.model import events as ev
from fracas.model.apply import apply
from fracas.model.combatant import PARTY, Combatant
from fracas.model.errors import Illegal
from fracas.model.questions import Answer, Question, Result
from fracas.model.state import State
from fracas.rules.book import RULES, check
from fracas.rules.engine.attempt import Attempt, drive, results_of

FOR_THE_ORDER = frozenset(
    ("initiative", "roll-off", "surprise", "surprise penalty", "secret number", "die", "token", "card", "grip")
)
NOTED = frozenset((ev.RoundBegan, ev.StatusChanged, ev.Joined, ev.Removed, ev.Changed, ev.Healed, ev.FallingSet))
Said = do.AnyJob | do.Choose


class Bout:
    def __init__(self, arena: State, seed: int) -> None:
        self.state = state = arena.copy()
        state.seed, state.unwatched = seed, True
        self.outcome = [0] * tally.OUTCOME
        self.over, self.dice = False, keyed.Counting(seed)
        self.heroes = {who.id for who in heroes(state)}
        self.living = {who for who in self.heroes if state.combatants[who].status != "dead"}
        self.scenery = {who.id for who in state.combatants.values() if who.scenery}
        self.maximums = {who.id: who.max_hp for who in state.combatants.values()}  # before anything drains them
        self.acted: set[str] = set()
        self.yet_to_act: set[str] = set()  # heroes who stood as this round began
        self.stood: set[str] = set()
        self.foe_run, self.stirred = 0, False
        self.arrived: list[str] = []  # since the bots last looked
        self.rules = RULES
        self.minded: Container[type] = NOTED
        self._waits_for: Question | None = None
        self._enemies: dict[str, list[str]] = {}

    def run(self, job: do.AnyJob) -> Question | None:
        """Do a job and all that follows from it. Returns the question, if it stops at one that takes a command.

        Raises Illegal, but for a job that follows from another and has become moot, which the table drops too.
        """
        jobs = drive(self.rules[type(job)](self.state, job), self)
        while jobs:
            job = jobs.pop(0)
            if isinstance(job, do.BeginRound) and self._decide():
                break
            if self.is_legal(job):
                then = drive(self.rules[type(job)](self.state, job), self)
                jobs = None if then is None else then + jobs
        if jobs is None:
            return self._waits_for
        if self.stirred:
            self._decide()
        return None

    send = run  # for a command, which someone would have typed at the table

    def is_legal(self, job: do.AnyJob) -> bool:
        try:
            check(self.state, job)
        except Illegal:
            return False
        return True

    def record(self, event: ev.AnyEvent) -> None:
        if type(event) in NOTED:
            self._before(event)
        apply(self.state, event)

    def enemies_of(self, side: str) -> list[str]:
        """Nobody strikes one who is down, or about to drop."""
        if side not in self._enemies:
            self._enemies[side] = self._find_enemies(side)
        return self._enemies[side]

    def _find_enemies(self, side: str) -> list[str]:
        return [
            who.id
            for who in self.state.combatants.values()
            if who.side != side and who.status == "up" and who.id not in self.scenery
            if who.hp or (who.hp == 0 and who.id not in self.state.falling)
        ]

    def note_turn(self, who: Combatant) -> None:
        outcome, in_party = self.outcome, who.side == PARTY
        if not self.acted and not self.state.simultaneous:
            outcome[tally.FIRST] = tally.PARTY_FIRST if in_party else tally.FOES_FIRST
        self.acted.add(who.id)
        self.yet_to_act.discard(who.id)
        self.foe_run = 0 if in_party else self.foe_run + 1
        if self.foe_run > outcome[tally.FOE_RUN]:
            outcome[tally.FOE_RUN] = self.foe_run

    def note_scores(self) -> None:
        """Scores that nobody rolls are written down once, as the fight starts."""
        if self.state.system.mechanism == "score" and self.state.system.score_name != "":
            for key, score in self.state.memory.scores.items():
                if not score.rolled and self._is_written(key):
                    self.outcome[tally.NUMBERS] += 1

    def finish(self) -> list[int]:
        state, outcome = self.state, self.outcome
        outcome[tally.ROUNDS] = MOST_ROUNDS if outcome[tally.ENDING] == tally.UNFINISHED else state.round
        outcome[tally.ALL_DROPPED] = not self._standing_heroes()
        outcome[tally.ANY_DIED] = "dead" in [who.status for who in state.those(self.living)]
        for column, in_party in ((tally.HP_LEFT, True), (tally.FOES_LEFT, False)):
            left = most = 0
            for who in state.combatants.values():
                if (who.side == PARTY) == in_party and who.id not in self.scenery:
                    left += (who.hp or 0) if who.status == "up" else 0
                    most += self.maximums.get(who.id) or who.max_hp or 0
            outcome[column] = min(100, (200 * left + most) // (2 * most)) if most else 0
        return [int(each) for each in outcome]

    def answers(self, questions: list[Question]) -> list[Result] | None:
        first = questions[0]
        kind = first.kind
        if kind == "roll" and len(questions) == 1:
            return [self.answer(first)]
        if kind in ("wait", "name"):
            self._waits_for = first
            return None
        if kind == "draw":
            self.outcome[tally.ROLLS] += len(questions)
            return results_of(Attempt(self.state), questions, [Answer()] * len(questions), set())
        return list(map(self.answer, questions))

    def answer(self, question: Question) -> Result:
        purpose = question.purpose
        if not question.dice:
            return Result(option=_ruling(question))
        if purpose in FOR_THE_ORDER:
            self.outcome[tally.ROLLS] += 1
            if purpose in ("initiative", "secret number") and self._is_written(question.roller):
                self.outcome[tally.NUMBERS] += 1
        if not (plain := _plain(question.dice)):
            total, faces, _ = throw(question.dice, self.dice.faces(question.roller, purpose))
            return Result(float(total), faces=faces)
        count, sides, bonus = plain
        if count == 1:
            return Result(self.dice.face(question.roller, purpose, sides) + bonus)
        return Result(sum(map(self.dice.faces(question.roller, purpose), [sides] * count)) + bonus)

    def _is_written(self, roller: str) -> bool:
        """Who of two sides goes first, who passed a test and where a circle starts can all be kept in the head."""
        system = self.state.system
        if system.mechanism == "test":
            return roller.startswith("kind ")
        return not (roller.startswith("side ") or system.clockwise)

    def _before(self, event: ev.AnyEvent) -> None:
        """Keep the tally, and what the bout knows of the roster, in step with an event that is about to be applied."""
        if type(event) is ev.RoundBegan:
            self._note_round(event)
            return
        if type(event) is ev.StatusChanged:
            self._note_status(event)
            return
        self._enemies = {}
        if isinstance(event, (ev.Joined, ev.Changed)):
            self.scenery.discard(event.who.id)
            if event.who.scenery:
                self.scenery.add(event.who.id)
            if type(event) is ev.Joined:
                self.arrived.append(event.who.id)
                self.maximums[event.who.id] = event.who.max_hp

    def _note_status(self, event: ev.StatusChanged) -> None:
        if event.who in self.heroes and self.state.combatants[event.who].standing:
            self.outcome[tally.ANY_DROPPED] = 1
            self.outcome[tally.DROPPED_EARLY] |= event.who not in self.acted
        self.stirred = True
        if event.status == "up":
            self._enemies = {}
        for side, enemies in self._enemies.items():
            if event.who in enemies:
                self._enemies[side] = [each for each in enemies if each != event.who]

    def _note_round(self, event: ev.RoundBegan) -> None:
        standing = self._standing_heroes()
        self.outcome[tally.PC_ROUNDS] += len(standing & self.stood)
        self.outcome[tally.IDLE_ROUNDS] += len(standing & self.yet_to_act)
        self.stood, self.yet_to_act = standing, set(standing)
        self.over |= event.round > MOST_ROUNDS

    def _standing_heroes(self) -> set[str]:
        return {who.id for who in self.state.combatants.values() if who.status == "up"} & self.heroes

    def _decide(self) -> bool:
        self.stirred, state = False, self.state
        party = foes = False
        for who in state.combatants.values():
            if who.status == "up" and who.id not in self.scenery:
                if who.side == PARTY:
                    party = True
                else:
                    foes = True
                if party and foes:
                    return self.over
        foes |= any(isinstance(job, do.Add) for wave in state.waves for job in wave.jobs)
        if not (party and foes):
            self.outcome[tally.ENDING] = tally.ending(party, foes)
            self.over = True
        return self.over


class HeardBout(Bout):
    """`hear` is told each command just before it is carried out, so that the fight can be played again at the table."""

    def __init__(self, arena: State, seed: int, hear: Callable[[State, Said], None]) -> None:
        super().__init__(arena, seed)
        self.hear = hear

    def send(self, job: do.AnyJob) -> Question | None:
        self.hear(self.state, job)
        return self.run(job)

    def answer(self, question: Question) -> Result:
        result = super().answer(question)
        if not question.dice:
            self.hear(self.state, do.Choose(result.option))
        return result


def _ruling(question: Question) -> str:
    """The first option, except that an attack with no dice, which a reaction may make, does nothing."""
    if question.kind == "amount":
        return "0"
    return "miss" if "miss" in question.options else question.options[0]


@lru_cache(maxsize=4096)
def _plain(dice: str) -> tuple[int, int, int] | None:
    return plain_dice(reparse(dice))
