"""A whole fight as one JSON document, and back."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from fracas.model.apply import apply
from fracas.model.errors import StorageError
from fracas.model.log import Bookmark, LogStep, Undone
from fracas.model.pictures import key_of
from fracas.model.state import FORMAT, State
from fracas.store import picture_uses, pictures, reading, step_json
from fracas.store.database import Database
from fracas.store.log import FightLog, Head

KIND = "fracas-fight"
_GAP = Raw(b"\0")  # for the steps. No JSON holds that byte.


class Label(Struct):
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
    first, steps = log.state_at(0), [step_json.encode_whole(step) for step in log.steps(1, head.length)]
    rest = Export(
        KIND, FORMAT, log.name, head.cursor, first, [], reading.undos(log), reading.bookmarks(log),
        pictures.those(log.database, picture_uses.named_in(log)),
    )  # fmt: skip
    parts = msgspec.json.decode(msgspec.json.encode(rest), type=dict[str, Raw])
    checksum = _checksum(parts, [Raw(step) for step in steps])
    before, _, after = msgspec.json.encode(parts | {"steps": _GAP, "checksum": checksum}).partition(bytes(_GAP))
    return [before, b"[", *[piece for step in steps for piece in (b",", step)][1:], b"]", after]


def _checksum_of(text: str) -> str:
    parts = msgspec.json.decode(text, type=dict[str, Raw])
    return _checksum(parts, msgspec.json.decode(parts["steps"], type=list[Raw]))


def _checksum(parts: dict[str, Raw], steps: list[Raw]) -> str:
    """Of [cursor, first, steps, undos, bookmarks], however another program has spaced them or written whole numbers."""
    cursor, first, undos, bookmarks = (
        b"".join(_plain(parts.get(key, Raw(b"null")))) for key in ("cursor", "first", "undos", "bookmarks")
    )
    digest = hashlib.blake2b(b"[%b,%b," % (cursor, first), digest_size=8)
    for piece in _plain_list(steps, 2):
        digest.update(piece)
    digest.update(b",%b,%b]" % (undos, bookmarks))
    return digest.hexdigest()


def _plain(part: Raw, depth: int = 2) -> Iterator[bytes]:
    """A large one is taken apart, so that no call to msgspec is long."""
    pieces = _PIECES.decode(part) if depth and len(part) >= step_json.LARGE else None
    if isinstance(pieces, list):
        yield from _plain_list(pieces, depth - 1)
    elif isinstance(pieces, dict):
        yield b"{"
        for index, (key, each) in enumerate(pieces.items()):
            yield b"%b%b:" % (b"," if index else b"", msgspec.json.encode(key))
            yield from _plain(each, depth - 1)
        yield b"}"
    else:
        yield msgspec.json.encode(_PLAIN.decode(part))


def _plain_list(parts: list[Raw], depth: int) -> Iterator[bytes]:
    yield b"["
    for index, each in enumerate(parts):
        yield b"," if index else b""
        yield from _plain(each, depth)
    yield b"]"


def _number(text: str) -> float:
    return int(value) if (value := float(text)).is_integer() else value


_PLAIN = msgspec.json.Decoder(float_hook=_number)
_PIECES = msgspec.json.Decoder(dict[str, Raw] | list[Raw] | str | float | bool | None)


def read_export(text: str) -> Export:
    try:
        label = msgspec.json.decode(text, type=Label)
    except (RecursionError, UnicodeError):
        label = Label()
    except msgspec.DecodeError as error:
        if KIND in text[:200]:
            raise StorageError(f"That export is damaged or cut short: {error}.") from error
        label = Label()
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
    if whole.checksum and whole.checksum != _checksum_of(text):
        raise StorageError("That export is damaged: it does not match its checksum. If you edited it, remove that key.")
    if any(key_of(picture) != key for key, picture in whole.pictures.items()):
        raise StorageError("That export is damaged: a picture does not match its key. Remove `pictures` to go without.")
    return whole


def name_in(path: Path) -> str:
    """The fight's name in a file that `export` wrote, with no need to read its steps. Empty for any other file."""
    with path.open("rb") as file:
        start = file.read(4096).partition(b',"cursor":')[0]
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
