"""The Discord channel in which a fight is played, and the messages that wait for it. Call these in a transaction."""

from msgspec import Struct
from msgspec.structs import replace

from fracas.model import clock
from fracas.model.chat import Chat
from fracas.model.log import Bookmark
from fracas.store.database import Database
from fracas.store.log import FightLog
from fracas.store.records import pack, unpack

WENT_BACK = Chat("*The GM has gone back to a backup, so the latest of what is told above may be taken back.*")


class Channel(Struct, frozen=True, omit_defaults=True):
    """Users, channels and messages go by their Discord ids."""

    id: str = ""  # none, until the code has been used
    name: str = ""
    gm: str = ""
    code: str = ""
    code_until: float = 0
    players: dict[str, str] = {}  # the user who plays each PC
    known_as: dict[str, str] = {}  # each user's name when they took their seat
    read: Bookmark = Bookmark()
    announced: tuple[str, ...] = ()  # the waits as of the last message
    outbox: tuple[Chat, ...] = ()
    sent: int = 0
    status_id: str = ""
    status_shown: str = ""  # a digest
    failures: int = 0
    not_before: float = 0
    trouble: str = ""


def every(database: Database) -> dict[str, Channel]:
    """By the name of the fight."""
    rows = database.run("SELECT name, channel FROM channels JOIN fights ON fights.id = fight ORDER BY played DESC")
    return {name: unpack(data, Channel) for name, data in rows}


def of(log: FightLog) -> Channel:
    row = log.database.run("SELECT channel FROM channels WHERE fight = ?", log.id).fetchone()
    return unpack(row[0], Channel) if row else Channel()


def keep(log: FightLog, channel: Channel) -> None:
    log.database.run("INSERT OR REPLACE INTO channels VALUES (?, ?)", log.id, pack(channel))


def vacate(database: Database, channel: str) -> None:
    for fight, each in _by_id(database).items():
        if each.id == channel:
            database.run("DELETE FROM channels WHERE fight = ?", fight)


def note_going_back(database: Database) -> None:
    """To a backup, which knows nothing of what the channels have been sent since."""
    for fight, each in _by_id(database).items():
        each = replace(each, code="", code_until=0)  # which may have been used
        if each.id:
            sent = each.sent + int(clock.now())  # or Discord would drop a message as one that it has had
            each = replace(each, outbox=(*each.outbox, WENT_BACK), announced=(), status_shown="", sent=sent)
        database.run("UPDATE channels SET channel = ? WHERE fight = ?", pack(each), fight)


def _by_id(database: Database) -> dict[int, Channel]:
    return {fight: unpack(data, Channel) for fight, data in database.run("SELECT fight, channel FROM channels")}


def forget(log: FightLog) -> None:
    log.database.run("DELETE FROM channels WHERE fight = ?", log.id)
