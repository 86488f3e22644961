"""A fight that can be played, undone and looked at."""

from types import TracebackType
from typing import Self, TypeVar

from fracas.fight import opening
from fracas.fight.ledger import Ledger
from fracas.fight.opening import fight_name
from fracas.language.sentences import read_sentences
from fracas.model.combatant import GM
from fracas.model.folder import home
from fracas.model.state import State
from fracas.model.view import View
from fracas.store.database import Database

F = TypeVar("F", bound="Fight")


class Fight:
    """A fight in memory. `Fight.create` and `Fight.open` give a stored one, which saves each step as it is done.

    >>> fight = Fight(seed=1)
    >>> fight.do("system passive\\nadd Ada pc init=2\\nadd Grik hp=7\\nstart")[-1]
    'Ada is up.'
    >>> fight.do("done", by="Ada")
    ['Grik is up.']
    """

    def __init__(self, seed: int | None = None) -> None:
        self._ledger = opening.begin(Database(None), "fight", "", seed)

    @classmethod
    def create(cls, name: str, commands: str = "", seed: int | None = None) -> Self:
        """Store a new fight, with `commands` as its first step. Raises Refused, and then stores nothing."""
        return fight_of(opening.begin(Database(home()), fight_name(name), commands, seed), cls)

    @classmethod
    def open(cls, name: str) -> Self:
        """The stored fight of that name. Raises Refused if there is none."""
        return fight_of(opening.stored(name), cls)

    @classmethod
    def restore(cls, exported: str, name: str | None = None) -> Self:
        """Store what `export` gave, under its own name or another. It never replaces a fight: that raises Refused."""
        from fracas.store.export import read_export

        return fight_of(opening.from_export(read_export(exported), name), cls)

    @property
    def name(self) -> str:
        return self._ledger.log.name

    def do(self, commands: str, by: str = GM) -> list[str]:
        """Carry out one or more lines as one step of undo, and return what happened as the sender may see it.

        `by` is "gm" or a PC's name. Raises Malformed, Illegal or Ambiguous, and then nothing has changed.
        """
        if not isinstance(commands, str):
            raise TypeError(f"commands must be a str, not {type(commands).__name__}")
        lines = read_sentences(commands)
        with self._ledger.ready_for(lines) as ledger:
            return ledger.do(lines, by)

    def view(self, viewer: str = GM, log: int | None = None) -> View:
        """What "gm", "table" or a PC's player may see. `log` keeps only so many of the latest entries."""
        with self._ledger.reading() as ledger:
            return ledger.view(ledger.audience(viewer), log)

    def revision(self, viewer: str = GM) -> int:
        """A number that rises whenever that viewer's view changes, by undo too, and at no other time."""
        with self._ledger.reading() as ledger:
            return ledger.head.revisions.get(ledger.audience(viewer), 0)

    def export(self) -> str:
        """The whole fight as versioned JSON, with its secrets and its undo history."""
        from fracas.store.export import export

        with self._ledger.log.database.transaction():
            return b"".join(export(self._ledger.log)).decode()

    def close(self) -> None:
        """Let go of the database. Everything is already saved."""
        self._ledger.log.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()


def fight_of(ledger: Ledger, kind: type[F]) -> F:
    fight = kind.__new__(kind)
    fight._ledger = ledger
    return fight


def ledger_of(fight: Fight) -> Ledger:
    """For Fracas's own packages. It is no method, since those of `Fight` are public for good."""
    return fight._ledger


def present_state(fight: Fight) -> State:
    with fight._ledger.reading() as ledger:
        return ledger.state.copy()
