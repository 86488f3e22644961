"""An export's checksum, which holds however another program has spaced its JSON or written its whole numbers."""

import hashlib
from collections.abc import Iterator

import msgspec
from msgspec import Raw

from fracas.store import step_json

DEPTH = 2  # to which a large part is taken apart: a step, and then its events


def of_text(text: str) -> str:
    parts = msgspec.json.decode(text, type=dict[str, Raw])
    return of_parts(parts, msgspec.json.decode(parts["steps"], type=list[Raw]))


def of_parts(parts: dict[str, Raw], steps: list[Raw]) -> str:
    """That of the JSON list [cursor, first, steps, undos, bookmarks]."""
    cursor, first, undos, bookmarks = (
        b"".join(_plain(parts.get(key, Raw(b"null")))) for key in ("cursor", "first", "undos", "bookmarks")
    )
    digest = hashlib.blake2b(b"[%b,%b," % (cursor, first), digest_size=8)
    for piece in _plain_list(steps, DEPTH):
        digest.update(piece)
    digest.update(b",%b,%b]" % (undos, bookmarks))
    return digest.hexdigest()


def _plain(part: Raw, depth: int = DEPTH) -> Iterator[bytes]:
    """As msgspec writes it. A large one is taken apart, so that no call to msgspec is long."""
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


def _whole_if_it_is(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() else value


_PLAIN = msgspec.json.Decoder(float_hook=_whole_if_it_is)
_PIECES = msgspec.json.Decoder(dict[str, Raw] | list[Raw] | str | float | bool | None)
