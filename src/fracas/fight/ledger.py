"""One fight's log with the state at its cursor: the one owner of both, and the one place that stores a step."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from msgspec.structs import replace

from fracas.fight.changes import Change, change_for, moved
from fracas.fight.deadlines import timed
from fracas.fight.history import History, step_name
from fracas.fight.steps import only_look, work_out
from fracas.language.names import Names
from fracas.language.sentences import Sentence
from fracas.language.source import printable
from fracas.model import limits
from fracas.model.combatant import GM
from fracas.model.errors import Ambiguous, Illegal, Malformed, suggest
from fracas.model.state import State
from fracas.model.view import View
from fracas.store.fights import Head
from fracas.store.log import FightLog, lines_of
from fracas.views.fight import roster_of, view_of
from fracas.views.sights import Sights
from fracas.views.wording import Audience

LOG = 60  # entries in a snapshot


class Ledger:
    """Use it inside `reading` or `writing`, which first catch up with whatever another program has done."""

    def __init__(self, log: FightLog, head: Head, state: State) -> None:
        self.log, self.head, self.sights = log, head, Sights(state)
        self._latest: dict[bool, list[str]] = {}  # for `latest_lines`
        self._names: dict[int, str] = {}  # for `name_of_step`

    @property
    def state(self) -> State:
        return self.sights.state

    @contextmanager
    def reading(self) -> Iterator["Ledger"]:
        with self.log.database.transaction():
            self._catch_up(self.log.head())
            yield self

    @contextmanager
    def writing(self) -> Iterator["Ledger"]:
        """Nobody else changes this fight meanwhile. Others wait from the first write on, so do the work first."""
        try:
            with self.log.changing() as head:
                self._catch_up(head)
                yield self
        except (Malformed, Illegal, Ambiguous):
            raise
        except BaseException:
            self.head = Head(cursor=-1)  # the commit may have failed, so the next call reads the fight afresh
            raise

    def ready_for(self, lines: list[Sentence]) -> AbstractContextManager["Ledger"]:
        """Looking waits for nobody, and nobody waits for it."""
        return self.reading() if only_look(lines) else self.writing()

    @property
    def history(self) -> History:
        return History(self.log, self.head.cursor)

    def do(self, lines: list[Sentence], by: str) -> list[str]:
        """`by` is a name."""
        told, change = self.work_out(lines, by)
        self.store(change)
        return told

    def work_out(self, lines: list[Sentence], by: str) -> tuple[list[str], Change | None]:
        outcome = work_out(self.history, self.head.length, self.state, lines, self.sender(by))
        return outcome.told, change_for(self.log, self.head, outcome)

    def store(self, change: Change | None) -> None:
        if change:
            change.store(self.log)
            step, before, latest = change.outcome.step, self.head.cursor, self._latest
            self._stand_at(change.head, change.sights)
            if step and self.head.cursor == before + 1:
                self._latest = {gm: (lines + lines_of(step.entries, gm))[-LOG:] for gm, lines in latest.items()}
                self._names = {self.head.cursor: step_name(step, GM)} if latest else {}  # only screens ask

    def move_to(self, cursor: int, length: int) -> None:
        sights = Sights(self.log.state_at(cursor))
        self._stand_at(moved(self.head, sights, cursor, length, self.log.entry_count(cursor, gm=False)), sights)
        self.log.save_head(self.head)

    def restart_clocks(self, waits: list[str], now: int) -> None:
        since, due = timed(self.sights, self.head.since | dict.fromkeys(waits, now))
        self.head = replace(self.head, since=since, due=due)
        self.log.save_head(self.head)

    def view(self, audience: Audience, log: int | None) -> View:
        """A fresh one, which the caller may change."""
        return view_of(self.state, audience, self.log.lines(self.head.cursor, audience == "gm", log))

    def latest_lines(self, gm: bool) -> list[str]:
        """The end of the log, which is read once and then kept up with each step."""
        if gm not in self._latest:
            self._latest[gm] = self.log.lines(self.head.cursor, gm, LOG)
        return self._latest[gm]

    def name_of_step(self, number: int) -> str | None:
        """As the GM knows it. It is kept, since a large step is slow to read back."""
        if number not in self._names and 0 < number <= self.head.length:
            self._names[number] = step_name(self.history.step(number), GM)
        return self._names.get(number)

    def sender(self, name: str) -> str:
        """The id of the PC of that name, found among those that any player may see."""
        if name.strip().casefold() == GM:
            return GM
        roster = roster_of(self.state, "")
        pcs = tuple(each for each in roster.named if "pc" in self.state.combatants[each.id].flags)
        names, typed = Names(replace(roster, named=pcs)), printable(name[: limits.NAME])
        found = names.exactly(typed)
        if found is None or found.group:
            hint = suggest(typed, ["gm", *(each.name for each in pcs)])
            raise Illegal(f"There is no PC called '{typed}'. {hint}")
        return found.members[0].id

    def audience(self, viewer: str) -> Audience:
        if viewer.strip().casefold() == "table":
            return "table"
        return "gm" if self.sender(viewer) == GM else "players"

    def _catch_up(self, head: Head) -> None:
        if head != self.head:
            self._stand_at(head, Sights(self.log.state_at(head.cursor)))

    def _stand_at(self, head: Head, sights: Sights) -> None:
        self.head, self.sights, self._latest, self._names = head, sights, {}, {}
