"""A whole fight as one JSON document, and back."""

from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from fracas.model.apply import apply
from fracas.model.errors import StorageError
from fracas.model.log import Bookmark, LogStep, Undone
from fracas.model.pictures import key_of
from fracas.model.state import FORMAT, State
from fracas.store import export_checksum, picture_uses, pictures, reading, step_json
from fracas.store.database import Database
from fracas.store.fights import Head
from fracas.store.log import FightLog

KIND = "fracas-fight"
KIND_WITHIN = 200  # characters of an export's start, however it is spaced
LABEL_BYTES = 4_096  # at the start of an export, within which its label ends
_GAP = b"\0"  # stands in for the steps. No JSON holds that byte.


class Label(Struct):
    """The first keys of an export, which say what it is."""

    format: str = ""
    version: int = 0
    name: str = ""


class Export(Struct):
    format: str
    version: int
    name: str
    cursor: int
    first: State
    steps: list[LogStep]
    undos: list[Undone] = []
    bookmarks: dict[str, Bookmark] = {}
    pictures: dict[str, bytes] = {}  # the key of each is its checksum
    checksum: str = ""


def export(log: FightLog) -> list[bytes | bytearray]:
    """In pieces, to be joined or written in turn, since no other thread runs while a large one is made or copied."""
    head = log.head()
    steps = [step_json.encode_whole(step) for step in log.steps(1, head.length)]
    all_but_steps = Export(
        KIND,
        FORMAT,
        log.name,
        head.cursor,
        first=log.state_at(0),
        steps=[],
        undos=reading.undos(log),
        bookmarks=reading.bookmarks(log),
        pictures=pictures.those(log.database, picture_uses.named_in(log)),
    )
    parts = msgspec.json.decode(msgspec.json.encode(all_but_steps), type=dict[str, Raw])
    checksum = export_checksum.of_parts(parts, [Raw(step) for step in steps])
    before, _, after = msgspec.json.encode(parts | {"steps": Raw(_GAP), "checksum": checksum}).partition(_GAP)
    each_after_a_comma = [piece for step in steps for piece in (b",", step)]
    return [before, b"[", *each_after_a_comma[1:], b"]", after]


def read_export(text: str) -> Export:
    label = _label_of(text)
    if label.format != KIND:
        raise StorageError("That is not a Fracas export. The home page or `fracas export NAME` makes one.")
    if label.version > FORMAT:
        raise StorageError(f"That export is from a newer Fracas (format {label.version}). Upgrade Fracas to open it.")
    try:
        whole = msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise StorageError(f"That export is damaged: {error}.") from error
    if label.version < 1 or not 0 <= whole.cursor <= len(whole.steps):
        raise StorageError("That export is damaged: its version or its cursor is impossible.")
    if whole.checksum and whole.checksum != export_checksum.of_text(text):
        raise StorageError("That export is damaged: it does not match its checksum. If you edited it, remove that key.")
    if any(key_of(picture) != key for key, picture in whole.pictures.items()):
        raise StorageError("That export is damaged: a picture does not match its key. Remove `pictures` to go without.")
    return whole


def _label_of(text: str) -> Label:
    """An empty one for what was never an export."""
    try:
        return msgspec.json.decode(text, type=Label)
    except (RecursionError, UnicodeError):
        return Label()
    except msgspec.DecodeError as error:
        if KIND in text[:KIND_WITHIN]:
            raise StorageError(f"That export is damaged or cut short: {error}.") from error
        return Label()


def name_in(path: Path) -> str:
    """The fight's name in a file that `export` wrote, with no need to read its steps. Empty for any other file."""
    with path.open("rb") as file:
        start = file.read(LABEL_BYTES).partition(b',"cursor":')[0]
    try:
        return msgspec.json.decode(start + b"}", type=Label).name
    except msgspec.DecodeError:
        return ""


def restore(database: Database, whole: Export, name: str) -> FightLog:
    log, state = FightLog.create(database, name, whole.first), whole.first.copy()
    for number, step in enumerate(whole.steps, 1):
        try:
            for event in step.events:
                apply(state, event)
        except LookupError as error:
            raise StorageError(f"That export is damaged: step {number} does not follow from those before.") from error
        log.put(log.row(number, step, state))
    for picture in whole.pictures.values():
        pictures.keep(database, picture)
    for undone in whole.undos:
        reading.keep_undo(log, undone)
    for reader, bookmark in whole.bookmarks.items():
        reading.keep_bookmark(log, reader, bookmark)
    log.save_head(Head(whole.cursor, len(whole.steps)))
    return log
