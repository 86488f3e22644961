"""Binding a Discord channel to a fight, and its GM to a Discord user, by a code that works once."""

import secrets
from contextlib import closing, nullcontext

from msgspec import Struct
from msgspec.structs import replace

from fracas.fight.api import Fight, ledger_of
from fracas.fight.ledger import Ledger
from fracas.fight.snapshots import player_name
from fracas.fight.visitor import Visitor
from fracas.model import clock
from fracas.model.combatant import GM
from fracas.model.errors import Illegal
from fracas.model.folder import home
from fracas.model.text import name_key
from fracas.post.posts import news_since
from fracas.store import channels, locks
from fracas.store.channels import Channel
from fracas.store.database import FILE, Database

LETTERS = "ACDEFHJKLMNPRTUVWXY34679"  # none of which is easily taken for another
CODE_LENGTH, CODE_LASTS = 10, 15 * 60
NO_SUCH_CODE = "That code is wrong, used or too old. Get a new one on the GM screen, under By post."


class Pairing(Struct, frozen=True):
    """For the GM."""

    fight: str
    channel: str  # its name, if there is one
    gm: str
    players: dict[str, str]  # each PC, with the name of whoever has claimed them
    waiting: int  # messages
    trouble: str


def new_code(fight: Fight) -> str:
    """Any earlier one stops working. A channel that the fight has goes on until this is used."""
    code = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))
    with ledger_of(fight).writing() as ledger:
        channels.keep(ledger.log, replace(channels.of(ledger.log), code=code, code_until=clock.now() + CODE_LASTS))
    return f"{code[:5]}-{code[5:]}"


def all_channels() -> dict[str, Channel]:
    with closing(Database(home())) as database, database.transaction():
        return channels.every(database)


def fight_in(channel: str) -> str | None:
    return next((fight for fight, each in all_channels().items() if each.id == channel), None)


def pair(typed: str, channel: str, channel_name: str, user: str, user_name: str) -> str:
    """Gives the name of the fight. It takes the place of any other in that channel, and keeps its players."""
    code = "".join(filter(str.isalnum, typed)).upper()
    name = next((fight for fight, each in all_channels().items() if _opens(each, code)), None)
    if name is None:
        raise Illegal(NO_SUCH_CODE)
    earlier = found if (found := fight_in(channel)) != name else None
    seats, known_as = _seats_in(earlier) if earlier else ({}, {})
    with (
        locks.held(home() / FILE, earlier) if earlier else nullcontext(),  # or a delivery could write its channel back
        Fight.open(name) as fight,
        ledger_of(fight).writing() as ledger,
    ):
        if not _opens(old := channels.of(ledger.log), code):
            raise Illegal(NO_SUCH_CODE)
        carried = {who: seats[name_key(pc)] for who, pc in pcs_of(ledger).items() if name_key(pc) in seats}
        new = Channel(
            channel, channel_name, user,
            players=old.players or carried,
            known_as=known_as | old.known_as | {user: user_name},
            read=old.read if old.id else news_since(ledger, None)[1],
            outbox=old.outbox, sent=old.sent,
        )  # fmt: skip
        if old.id == channel:  # only the GM is new, so the players are not called again
            calls = tuple(each for each in old.announced if each != GM)
            new = replace(new, status_id=old.status_id, status_shown=old.status_shown, announced=calls)
        channels.vacate(ledger.log.database, channel)
        channels.keep(ledger.log, new)
    return name


def _opens(channel: Channel, code: str) -> bool:
    return clock.now() < channel.code_until and secrets.compare_digest(channel.code.encode(), code.encode())


def _seats_in(name: str) -> tuple[dict[str, str], dict[str, str]]:
    with Fight.open(name) as fight, ledger_of(fight).reading() as ledger:
        channel = channels.of(ledger.log)
        seats = {name_key(pc): channel.players[who] for who, pc in pcs_of(ledger).items() if who in channel.players}
        return seats, channel.known_as


def unpair(fight: Fight) -> None:
    with ledger_of(fight).writing() as ledger:
        channels.forget(ledger.log)


def pcs_of(ledger: Ledger) -> dict[str, str]:
    """The name of each whom players can see, by id."""
    named = (
        (who, player_name(ledger, Visitor("player", "", who)))
        for who, each in ledger.state.combatants.items()
        if "pc" in each.flags
    )
    return {who: name for who, name in named if name}


def pairing_of(fight: Fight) -> Pairing:
    with ledger_of(fight).reading() as ledger:
        channel = channels.of(ledger.log)
        players = {name: channel.known_as.get(channel.players.get(who, ""), "") for who, name in pcs_of(ledger).items()}
        gm = channel.known_as.get(channel.gm, "")
        return Pairing(ledger.log.name, channel.name, gm, players, len(channel.outbox), channel.trouble)


def pairings() -> list[Pairing]:
    found = []
    for name in (name for name, channel in all_channels().items() if channel.id):
        with Fight.open(name) as fight:
            found.append(pairing_of(fight))
    return found
