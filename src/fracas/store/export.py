"""A whole fight as one JSON document, and back."""

import hashlib

import msgspec
from msgspec import Struct

from fracas.model.apply import apply
from fracas.model.errors import StorageError
from fracas.model.log import Bookmark, LogStep, Undone
from fracas.model.state import State
from fracas.store import reading
from fracas.store.database import FORMAT, Database
from fracas.store.log import FightLog, Head

KIND = "fracas-fight"


class Label(Struct):
    format: str = ""
    version: int = 0


class Export(Struct):
    format: str
    version: int
    name: str
    cursor: int
    first: State
    steps: list[LogStep]
    undos: list[Undone] = []
    bookmarks: dict[str, Bookmark] = {}
    checksum: str = ""


def export(log: FightLog) -> str:
    head = log.head()
    steps = list(log.steps(1, head.length))
    whole = Export(
        KIND, FORMAT, log.name, head.cursor, log.state_at(0), steps, reading.undos(log), reading.bookmarks(log)
    )
    whole.checksum = _checksum(msgspec.json.encode(whole))
    return msgspec.json.encode(whole).decode()


def _checksum(text: str | bytes) -> str:
    """Of the fight itself, however another program has spaced the JSON or written its whole numbers."""
    plain = msgspec.json.Decoder(float_hook=_number).decode(text)
    fight = [plain.get(key) for key in ("cursor", "first", "steps", "undos", "bookmarks")]
    return hashlib.blake2b(msgspec.json.encode(fight), digest_size=8).hexdigest()


def _number(text: str) -> float:
    return int(value) if (value := float(text)).is_integer() else value


def read_export(text: str) -> Export:
    try:
        label = msgspec.json.decode(text, type=Label)
    except (msgspec.ValidationError, RecursionError, UnicodeError):
        label = Label()
    except msgspec.DecodeError as error:
        if KIND in text[:200]:
            raise StorageError(f"That export is damaged or cut short: {error}.") from error
        label = Label()
    if label.format != KIND:
        raise StorageError("That is not a Fracas export. `fracas export NAME` makes one.")
    if label.version > FORMAT:
        raise StorageError(f"That export is from a newer Fracas (format {label.version}). Upgrade Fracas to open it.")
    try:
        whole = msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise StorageError(f"That export is damaged: {error}.") from error
    if label.version < 1 or not 0 <= whole.cursor <= len(whole.steps):
        raise StorageError("That export is damaged: its version or its cursor is impossible.")
    if whole.checksum and whole.checksum != _checksum(text):
        raise StorageError("That export is damaged: it does not match its checksum. If you edited it, remove that key.")
    return whole


def restore(database: Database, whole: Export, name: str) -> FightLog:
    log, state = FightLog.create(database, name, whole.first), whole.first.copy()
    for number, step in enumerate(whole.steps, 1):
        try:
            for event in step.events:
                apply(state, event)
        except LookupError as error:
            raise StorageError(f"That export is damaged: step {number} does not follow from those before.") from error
        log.write(number, step, state)
    for undone in whole.undos:
        reading.keep_undo(log, undone)
    for reader, bookmark in whole.bookmarks.items():
        reading.keep_bookmark(log, reader, bookmark)
    log.save_head(Head(whole.cursor, len(whole.steps)))
    return log
