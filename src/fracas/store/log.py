"""One fight's log: its steps, a cursor on them for undo, and checkpoints so that loading never replays many."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct

from fracas.model import clock
from fracas.model.apply import apply
from fracas.model.errors import StorageError, suggest
from fracas.model.log import Entry, LogLine, LogStep
from fracas.model.state import State
from fracas.store import step_json
from fracas.store.database import Database
from fracas.store.fights import Head, list_fights
from fracas.store.records import CHECKSUM_BYTES, checked, pack, seal, squeeze, unpack, unseal

CHECKPOINT_EVERY = 32
LARGE_STEP = 1_000  # events, after which there is a checkpoint too
MOST_ERASED = 2_000_000  # bytes of undone steps, for each new one
MOST_STEPS_ERASED = 1_000  # likewise
PLACES_APART = 1_000_003  # those of one fight's steps from the next fight's. It is in every stored checksum.


class Row(Struct, frozen=True):
    """A step as JSON, squeezed and ready to be written."""

    number: int
    gm_entries: int
    player_entries: int
    entries: bytes  # apart, so that reading the log decodes no events
    step: bytes
    at: int
    checkpoint: bytes | None


def lines_of(entries: tuple[Entry, ...], gm: bool) -> list[str]:
    return [text for entry in entries if (text := entry.gm if gm else entry.players)]


def entries_column(gm: bool) -> str:
    """The one of `steps` that counts the entries so far."""
    return "gm_entries" if gm else "player_entries"


class FightLog:
    """Call its methods inside a transaction of its database."""

    def __init__(self, database: Database, fight: int, name: str) -> None:
        self.database, self.id, self.name = database, fight, name

    @classmethod
    def create(cls, database: Database, name: str, first: State) -> "FightLog":
        log = cls(database, 0, name)
        log.insert(first)
        return log

    @staticmethod
    def check_unused(database: Database, name: str) -> None:
        if database.run("SELECT 1 FROM fights WHERE key = ?", name.casefold()).fetchone():
            raise StorageError(f"There is already a fight called '{name}'. Choose another name.")

    def insert(self, first: State) -> None:
        """Store it with no steps. If its id is 0, it is given the next."""
        self.check_unused(self.database, self.name)
        row = self.database.run(
            "INSERT INTO fights (id, key, name, head, played) VALUES (?, ?, ?, ?, ?)",
            self.id or None, self.name.casefold(), self.name, pack(Head()), clock.now(),
        )  # fmt: skip
        self.id = row.lastrowid or 0
        self._put_checkpoint(0, msgspec.json.encode(first))

    @classmethod
    def find(cls, database: Database, name: str) -> "FightLog":
        if row := database.run("SELECT id, name FROM fights WHERE key = ?", name.casefold()).fetchone():
            if not isinstance(row[1], str):
                raise sqlite3.DatabaseError("a fight's name is not text")
            return cls(database, *row)
        hint = suggest(name, (each.name for each in list_fights(database))) or "`fracas new NAME` makes one."
        raise StorageError(f"There is no fight called '{name}'. {hint}")

    @classmethod
    def of_id(cls, database: Database, fight: int) -> "FightLog":
        return cls(database, fight, database.run("SELECT name FROM fights WHERE id = ?", fight).fetchone()[0])

    def head(self) -> Head:
        """Found by name, since a restored backup may have given the id to another fight."""
        row = self.database.run("SELECT id, head FROM fights WHERE key = ?", self.name.casefold()).fetchone()
        if row is None:
            raise StorageError(f"There is no longer a fight called '{self.name}'.")
        self.id = row[0]
        return unpack(row[1], Head)

    @contextmanager
    def changing(self) -> Iterator[Head]:
        """A transaction of its own, in which nobody else changes this fight. See `Database.late_transaction`."""

        def check() -> None:
            if self.head() != head:  # only restoring a backup goes round a fight's lock
                raise StorageError(f"'{self.name}' was replaced meanwhile, so that was not done. Send it again.")

        with self.database.late_transaction(self.name, check):
            head = self.head()
            yield head

    def rename(self, name: str) -> None:
        self.check_unused(self.database, name)
        self.database.run("UPDATE fights SET key = ?, name = ? WHERE id = ?", name.casefold(), name, self.id)

    def erase(self) -> None:
        self.database.run("DELETE FROM links WHERE fight = ?", self.id)
        self.database.run("DELETE FROM fights WHERE id = ?", self.id)

    def save_head(self, head: Head) -> None:
        sql = "UPDATE fights SET head = ?, played = ?, due = ? WHERE id = ?"
        self.database.run(sql, pack(head), clock.now(), head.due, self.id)

    def state_at(self, number: int) -> State:
        """The state after that many steps."""
        start, data = self._one(
            "SELECT number, state FROM checkpoints WHERE fight = ? AND number <= ? ORDER BY number DESC LIMIT 1",
            self.id, number,
        )  # fmt: skip
        state = unpack(data, State, self._place(start))
        try:
            for step in self.steps(start + 1, number):
                for event in step.events:
                    apply(state, event)
        except LookupError as error:
            raise StorageError(f"The log of '{self.name}' is damaged. It has been left as it is.") from error
        return state

    def steps(self, first: int, last: int) -> Iterator[LogStep]:
        for place, entries, step in self._rows("step", range(first, last + 1)):
            yield msgspec.structs.replace(step_json.decode(unseal(step, place)), entries=entries)

    def steps_that_may_name_pictures(self) -> Iterator[bytes | bytearray]:
        """As JSON. SQLite passes over the rest, but can't look into one that is compressed."""
        has_the_word = "instr(step, CAST('picture' AS BLOB))"
        is_compressed = f"substr(step, {CHECKSUM_BYTES + 1}, 1) != CAST('{{' AS BLOB)"
        sql = f"SELECT number, step FROM steps WHERE fight = ? AND ({has_the_word} OR {is_compressed})"
        return (unseal(step, self._place(number)) for number, step in self.database.run(sql, self.id))

    def row(self, number: int, step: LogStep, after: State, most: int | None = None) -> Row:
        """It only reads. Raises Illegal if the events come to more than `most` bytes."""
        gm, players = self._entry_counts(number - 1)
        data = step_json.encode(step, most)
        checkpoint = number % CHECKPOINT_EVERY == 0 or len(step.events) >= LARGE_STEP
        return Row(
            number,
            gm + len(lines_of(step.entries, gm=True)),
            players + len(lines_of(step.entries, gm=False)),
            squeeze(msgspec.json.encode(step.entries)),
            squeeze(data),
            step.at,
            squeeze(msgspec.json.encode(after)) if checkpoint else None,
        )

    def rows(self, numbers: range) -> list[Row]:
        sql = """SELECT number, gm_entries, player_entries, entries, step, at, state
            FROM steps LEFT JOIN checkpoints USING (fight, number)
            WHERE fight = ? AND number >= ? AND number < ? ORDER BY number"""
        found = self.database.run(sql, self.id, numbers.start, numbers.stop)
        rows = []
        for number, gm, players, entries, step, at, state in found:
            place = self._place(number)
            checkpoint = checked(state, place) if state else None
            rows.append(Row(number, gm, players, checked(entries, place), checked(step, place), at, checkpoint))
        return rows

    def cut(self, number: int) -> None:
        """Erase the step of that number, and all after it."""
        for table in ("steps", "checkpoints"):
            self.database.run(f"DELETE FROM {table} WHERE fight = ? AND number >= ?", self.id, number)

    def make_room(self, number: int) -> None:
        """For a step of that number. Of a great deal that was undone, the rest is left for later steps to erase.

        Nothing reads a step beyond the head's length.
        """
        sql = "SELECT number, length(entries) + length(step) FROM steps WHERE fight = ? AND number >= ? ORDER BY number"
        undone_steps = self.database.run(f"{sql} LIMIT {MOST_STEPS_ERASED}", self.id, number).fetchall()
        if not undone_steps:
            return
        last, size = number, 0
        for undone, length in undone_steps:
            size += length
            if size > MOST_ERASED:
                break
            last = undone
        for table in ("steps", "checkpoints"):
            self.database.run(f"DELETE FROM {table} WHERE fight = ? AND number BETWEEN ? AND ?", self.id, number, last)

    def put(self, row: Row) -> None:
        entries, step = (seal(data, self._place(row.number)) for data in (row.entries, row.step))
        self.database.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            self.id, row.number, row.gm_entries, row.player_entries, entries, step, row.at,
        )  # fmt: skip
        if row.checkpoint:
            self._put_checkpoint(row.number, row.checkpoint)

    def entry_count(self, number: int, *, gm: bool) -> int:
        """How many entries the GM has been told up to that step, or the players."""
        for_gm, for_players = self._entry_counts(number)
        return for_gm if gm else for_players

    def _entry_counts(self, number: int) -> tuple[int, int]:
        if not number:
            return 0, 0
        gm, players = self._one(
            "SELECT gm_entries, player_entries FROM steps WHERE fight = ? AND number = ?", self.id, number
        )
        return gm, players

    def lines(self, number: int, gm: bool, most: int | None) -> list[str]:
        """The narration up to that step, or the last `most` lines of it."""
        lines: list[str] = []
        for _, entries, _ in self._rows("at", range(number, 0, -1)):
            if most is not None and len(lines) >= most:
                break
            lines += reversed(lines_of(entries, gm))
        return lines[:most][::-1]

    def dated_lines(self, number: int, gm: bool, after: int) -> list[LogLine]:
        """The narration up to that step, from the entry after that one."""
        lines: list[LogLine] = []
        last = self.entry_count(number, gm=gm)
        for _, entries, at in self._rows("at", range(number, 0, -1)):
            if last <= after:
                break
            for text in reversed(lines_of(entries, gm)):
                lines.append(LogLine(text, last, at=at))
                last -= 1
        return [line for line in reversed(lines) if line.after > after]

    def step_of_entry(self, entry: int, gm: bool = True) -> int:
        """The number of the step that has the GM's entry of that number, or the players'."""
        sql = f"SELECT min(number) FROM steps WHERE fight = ? AND {entries_column(gm)} >= ?"
        return int(self._one(sql, self.id, entry)[0])

    def _put_checkpoint(self, number: int, state: bytes) -> None:
        self.database.run("INSERT INTO checkpoints VALUES (?, ?, ?)", self.id, number, seal(state, self._place(number)))

    def _place(self, number: int) -> int:
        """What goes into the checksums of that step's records."""
        return self.id * PLACES_APART + number

    def _rows(self, column: str, numbers: range) -> Iterator[tuple[int, tuple[Entry, ...], Any]]:
        """For each of those steps, with none missing: its place, its entries and that column."""
        if not numbers:
            return
        order = "number" if numbers.step > 0 else "number DESC"
        sql = f"SELECT entries, {column} FROM steps WHERE fight = ? AND number BETWEEN ? AND ? ORDER BY {order}"
        rows = self.database.run(sql, self.id, *sorted((numbers[0], numbers[-1])))
        for place in map(self._place, numbers):
            entries, other = next(rows, (None, None))
            yield place, unpack(entries, tuple[Entry, ...], place), other

    def _one(self, sql: str, *values: object) -> tuple[Any, ...]:
        row: tuple[Any, ...] | None = self.database.run(sql, *values).fetchone()
        if row is None:
            raise StorageError(f"Part of the fight '{self.name}' is missing from the database.")
        return row
