"""Who in a Discord channel is the GM, who plays which character, and who only looks."""

from msgspec.structs import replace

from fracas.fight.api import Fight, ledger_of
from fracas.fight.ledger import Ledger
from fracas.fight.visitor import Visitor
from fracas.model.combatant import GM
from fracas.model.errors import Illegal
from fracas.post.pairing import pcs_of
from fracas.store import channels
from fracas.store.channels import Channel


def visitor_of(fight: Fight, user: str) -> Visitor:
    with ledger_of(fight).reading() as ledger:
        channel = channels.of(ledger.log)
        if user == channel.gm:
            return Visitor(GM, fight.name, "")
        who = next((who for who in pcs_of(ledger) if channel.players.get(who) == user), None)
    return Visitor("player", fight.name, who) if who else Visitor("table", fight.name, "")


def characters(fight: Fight, free_only: bool) -> list[str]:
    with ledger_of(fight).reading() as ledger:
        taken = channels.of(ledger.log).players if free_only else {}
        return [name for who, name in pcs_of(ledger).items() if who not in taken]


def claim(fight: Fight, character: str, user: str, user_name: str) -> str:
    """Gives the character's name. One who has a character can't swap it, or they could play each free one in turn."""
    with ledger_of(fight).writing() as ledger:
        channel, pcs, who = channels.of(ledger.log), pcs_of(ledger), _pc(ledger, character)
        own = next((each for each in pcs if channel.players.get(each) == user), None)
        if user == channel.gm:
            raise Illegal("You are the GM, and can act for anyone. /assign gives a character to a player.")
        if own not in (None, who):
            raise Illegal(f"You play {pcs[own]}. Only the GM can change that, with /assign.")
        if channel.players.get(who, user) != user:
            raise Illegal(f"Someone else plays {pcs[who]}. The GM can change that, with /assign.")
        _seat(ledger, channel, who, user, user_name)
        return pcs[who]


def assign(fight: Fight, character: str, user: str, user_name: str) -> tuple[str, list[str]]:
    """For the GM. With no user, the character is free to be claimed. Gives its name, and any that the user leaves."""
    with ledger_of(fight).writing() as ledger:
        channel, pcs, who = channels.of(ledger.log), pcs_of(ledger), _pc(ledger, character)
        left = [name for each, name in pcs.items() if each != who and channel.players.get(each) == user]
        if user and channel.players.get(who) != user:  # they have not been called for a turn that has begun
            theirs = {it.key for it in ledger.sights.waits if who in (one.player for one in ledger.state.those(it.ids))}
            channel = replace(channel, announced=tuple(each for each in channel.announced if each not in theirs))
        _seat(ledger, channel, who, user, user_name)
        return pcs[who], left


def _pc(ledger: Ledger, character: str) -> str:
    if (who := ledger.sender(character)) == GM:
        raise Illegal("Name a player's character. The GM is whoever has used the pairing code.")
    return who


def _seat(ledger: Ledger, channel: Channel, who: str, user: str, user_name: str) -> None:
    players = {each: player for each, player in channel.players.items() if each != who and player != user}
    players |= {who: user} if user else {}
    known_as = {
        each: name
        for each, name in (channel.known_as | {user: user_name}).items()
        if each in (channel.gm, *players.values())
    }
    channels.keep(ledger.log, replace(channel, players=players, known_as=known_as))
