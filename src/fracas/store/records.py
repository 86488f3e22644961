"""A value as the database keeps it: JSON after a checksum, since SQLite would not notice a changed digit."""

import sqlite3
import zlib
from typing import TypeVar

import msgspec

CHECKSUM_BYTES = 8  # a CRC-32 in hexadecimal
LARGE = 500_000  # bytes of JSON, from which a step's records are compressed
PIECE = 10_000  # compressed bytes that are expanded at a time
_ZLIB = b"x"  # how its streams start, and no JSON does

T = TypeVar("T")


def pack(value: object, place: int = 0) -> bytes:
    return seal(msgspec.json.encode(value), place)


def unpack(packed: object, kind: type[T], place: int = 0) -> T:
    return msgspec.json.decode(unseal(packed, place), type=kind)


def squeeze(data: bytes | bytearray) -> bytes:
    """Other tables wait while a record goes to the disk, but not while it is compressed."""
    return zlib.compress(data, 1) if len(data) >= LARGE else bytes(data)


def seal(data: bytes, place: int) -> bytes:
    """`place` goes into the checksum, so that a damaged index can't pass one record off as another."""
    return _checksum(data, place) + data


def unseal(packed: object, place: int) -> bytes | bytearray:
    """The JSON. A large one grows a piece at a time, since no other thread runs while it is copied whole."""
    data = checked(packed, place)
    if not data.startswith(_ZLIB):
        return data
    whole, stream = bytearray(), zlib.decompressobj()
    try:
        for start in range(0, len(data), PIECE):
            whole += stream.decompress(data[start : start + PIECE])
    except zlib.error as error:
        raise sqlite3.DatabaseError("a record can't be expanded") from error
    return whole


def checked(packed: object, place: int) -> bytes:
    """What was sealed, which may have been squeezed."""
    if isinstance(packed, bytes):
        data = packed[CHECKSUM_BYTES:]
        if packed.startswith(_checksum(data, place)):
            return data
    raise sqlite3.DatabaseError("a record does not match its checksum")


def _checksum(data: bytes, place: int) -> bytes:
    return b"%08x" % zlib.crc32(data, place)
