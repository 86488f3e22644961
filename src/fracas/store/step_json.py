"""A step's JSON, made and read in pieces if it is large, since no other thread runs during a call to msgspec."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from fracas.model.errors import Illegal, StorageError
from fracas.model.events import AnyEvent
from fracas.model.log import LogStep

LARGE = 500_000  # bytes
_NO_EVENTS = b'"events":[]'  # no string can hold it, since a string's quotes are escaped
_EVENT = msgspec.json.Decoder(AnyEvent)


def encode(step: LogStep, most: int | None) -> bytearray:
    """Without its entries. Raises Illegal if its events come to more than `most` bytes."""
    try:  # a step that could not be read back would lose the whole fight
        bare = msgspec.json.encode(replace(step, entries=(), events=()))
        msgspec.json.decode(bare, type=LogStep)
        return _with_events(bare, _encoded(step.events, most))
    except msgspec.DecodeError as error:
        raise StorageError(f"Fracas could not record that ({error}), so it was not done.") from error


def encode_whole(step: LogStep) -> bytearray:
    return _with_events(msgspec.json.encode(replace(step, events=())), map(msgspec.json.encode, step.events))


def _encoded(events: Iterable[AnyEvent], most: int | None) -> Iterator[bytes]:
    size = 0
    for event in events:
        _EVENT.decode(data := msgspec.json.encode(event))
        size += len(data)
        if most is not None and size > most:
            raise Illegal("That is too much work for one step. Send these commands in parts.")
        yield data


def _with_events(bare: bytes, events: Iterable[bytes]) -> bytearray:
    before, _, after = bare.partition(_NO_EVENTS)
    whole = bytearray(before + b'"events":[')
    for index, event in enumerate(events):
        whole += b"," + event if index else event
    whole += b"]" + after
    return whole


def decode(data: bytes | bytearray) -> LogStep:
    if len(data) < LARGE:
        return msgspec.json.decode(data, type=LogStep)
    fields = msgspec.json.decode(data, type=dict[str, Raw])
    bare = msgspec.json.decode(msgspec.json.encode(fields | {"events": []}), type=LogStep)
    events = msgspec.json.decode(fields.get("events", b"[]"), type=list[Raw])
    return replace(bare, events=tuple(_EVENT.decode(event) for event in events))
