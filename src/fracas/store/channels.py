"""The Discord channel in which a fight is played, and the messages that wait for it. Call these in a transaction."""

from msgspec import Struct

from fracas.model.chat import Chat
from fracas.model.log import Bookmark
from fracas.store.database import Database
from fracas.store.log import FightLog
from fracas.store.records import pack, unpack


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


def forget(log: FightLog) -> None:
    log.database.run("DELETE FROM channels WHERE fight = ?", log.id)
