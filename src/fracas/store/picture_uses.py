"""Which pictures are still wanted, and erasing the rest."""

import re
from collections.abc import Iterable

from fracas.model.events import Pictured
from fracas.model.pictures import KEY
from fracas.store import pictures, shelves, step_json
from fracas.store.database import Database
from fracas.store.log import FightLog

_KEY = re.compile(rf"(?<![0-9a-f]){KEY.pattern}(?![0-9a-f])".encode(), re.IGNORECASE)
STRETCH = 100_000  # bytes searched at once, since no other thread runs meanwhile
OVERLAP = 100  # more than a key's length


def named_in(log: FightLog) -> set[str]:
    """By any step, even one that is undone or that only plans a wave. Call it inside a transaction."""
    return set(log.state_at(0).pictures.values()) | _keys(log.steps_that_may_name_pictures())


def given_to(log: FightLog, bearer: str) -> set[str]:
    """All that it has ever had in that fight. Call it inside a transaction."""
    events = (event for data in log.steps_that_may_name_pictures() for event in step_json.decode(data).events)
    return {key for event in events if isinstance(event, Pictured) and (key := event.pictures.get(bearer))}


def erase_unwanted(database: Database) -> None:
    """The logs are read while others can write. Only those that changed meanwhile are read again under the lock."""
    with database.transaction():
        read = _heads(database)
        unwanted = _without_the_wanted(database, set(pictures.all_keys(database)), read)
    if unwanted:
        with database.transaction(write=True):
            for key in _without_the_wanted(database, unwanted, _heads(database) - read):
                pictures.erase(database, key)


def _heads(database: Database) -> set[tuple[int, bytes]]:
    return set(database.run("SELECT id, head FROM fights"))


def _without_the_wanted(database: Database, keys: set[str], fights: set[tuple[int, bytes]]) -> set[str]:
    keys = keys - _keys(each.commands.encode() for each in shelves.encounters(database).values())
    keys -= {key for party in shelves.parties(database).values() for key in party.pictures.values()}
    for fight, _ in fights:
        if keys:
            keys -= named_in(FightLog.of_id(database, fight))
    return keys


def _keys(texts: Iterable[bytes | bytearray]) -> set[str]:
    return {
        found[0].decode().lower()
        for text in texts
        for start in range(0, len(text), STRETCH)
        for found in _KEY.finditer(text, start, start + STRETCH + OVERLAP)
        if found.start() < start + STRETCH
    }
