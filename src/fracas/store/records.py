"""A value as the database keeps it: JSON after a checksum, since SQLite would not notice a changed digit."""

import sqlite3
import zlib
from typing import TypeVar

import msgspec

T = TypeVar("T")


def pack(value: object, place: int = 0) -> bytes:
    """`place` goes into the checksum, so that a damaged index can't pass one record off as another."""
    data = msgspec.json.encode(value)
    return b"%08x%b" % (zlib.crc32(data, place), data)


def unpack(packed: object, kind: type[T], place: int = 0) -> T:
    if not isinstance(packed, bytes) or packed[:8] != b"%08x" % zlib.crc32(packed[8:], place):
        raise sqlite3.DatabaseError("a record does not match its checksum")
    return msgspec.json.decode(packed[8:], type=kind)
