"""The ways to come by a fight's ledger: a new fight, a stored one, an export, or a game that bots have played."""

from contextlib import closing
from typing import TYPE_CHECKING

from fracas.dice import keyed
from fracas.fight.changes import moved
from fracas.fight.ledger import Ledger
from fracas.initiative.catalog import DEFAULT, find_system
from fracas.language.sentences import read_sentences
from fracas.language.source import printable
from fracas.model import limits
from fracas.model.combatant import GM
from fracas.model.errors import Malformed
from fracas.model.folder import home
from fracas.model.state import FORMAT, State
from fracas.store.database import Database
from fracas.store.fights import Head, next_id, reserve_id
from fracas.store.log import FightLog
from fracas.views.sights import Sights

if TYPE_CHECKING:
    from fracas.store.export import Export


def begin(database: Database, name: str, commands: str, seed: int | None) -> Ledger:
    """The first step is worked out before the fight is stored, for the id that it expects to get."""
    first = State((keyed.fresh_seed() if seed is None else seed) % 2**64, find_system(DEFAULT), began_in=FORMAT)
    head, reserved = moved(Head(), Sights(first), 0, 0, 0), 0
    while True:
        with database.transaction():
            FightLog.check_unused(database, name)
            ledger = Ledger(FightLog(database, reserved or next_id(database), name), head, first)
            _, change = ledger.work_out(read_sentences(commands), GM)
        with database.transaction(write=True):
            if reserved or ledger.log.id == next_id(database):
                ledger.log.insert(first)
                ledger.log.save_head(head)
                ledger.store(change)
                return ledger
            reserved = reserve_id(database)  # another new fight took it, which can't happen twice


def stored(name: str) -> Ledger:
    database = Database(home())
    with database.transaction():
        return _at_its_head(FightLog.find(database, fight_name(name)))


def from_export(whole: "Export", name: str | None) -> Ledger:
    from fracas.store.export import restore

    memory = Database(None)
    with memory.transaction(write=True):
        ledger = _at_its_head(restore(memory, whole, fight_name(name or whole.name)))
        try:
            ledger.move_to(whole.cursor, len(whole.steps))
        except (LookupError, AssertionError):
            raise Malformed("That export is damaged: its parts don't agree with one another.") from None
    return _onto_the_disk(ledger)


def to_be_redone(name: str | None, first: State, steps: list[str]) -> Ledger:
    """A fight that stands at its beginning, with those steps to redo. With no name it stays in memory."""
    memory = Database(None)
    with memory.transaction(write=True):
        ledger = _at_its_head(FightLog.create(memory, fight_name(name or "fight"), first))
        for commands in steps:
            ledger.do(read_sentences(commands), GM)
        ledger.move_to(0, ledger.head.length)
    return _onto_the_disk(ledger) if name else ledger


def _at_its_head(log: FightLog) -> Ledger:
    head = log.head()
    return Ledger(log, head, log.state_at(head.cursor))


def _onto_the_disk(ledger: Ledger) -> Ledger:
    from fracas.store.bulk import copy_in

    with closing(ledger.log.database):
        return Ledger(copy_in(ledger.log, Database(home()), ledger.log.name), ledger.head, ledger.state)


def fight_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > limits.NAME or printable(name) != name:
        raise Malformed(f"A fight's name is 1 to {limits.NAME} characters of plain text.")
    return name
