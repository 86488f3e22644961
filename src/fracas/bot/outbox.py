"""What a channel is owed: the news, a call to those who are newly up, and its status. None of it waits for Discord."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from fracas.bot import calls, controls
from fracas.bot.controls import MY_OPTIONS, STATUS, Controls, Press
from fracas.bot.fitting import BUTTONS, FORM, MENUS, MOST_MENTIONS, chats, digest, plain_lines
from fracas.bot.moves import moves_of
from fracas.bot.status import status_message
from fracas.fight import deadlines
from fracas.fight.api import Fight, ledger_of
from fracas.fight.ledger import Ledger
from fracas.fight.snapshots import snapshots_in, turn_id
from fracas.fight.visitor import Visitor
from fracas.model import clock
from fracas.model.chat import Chat
from fracas.model.combatant import GM
from fracas.post.posts import news_since
from fracas.store import channels
from fracas.store.channels import Channel
from fracas.views.waits import Wait

MOST_NEWS = 300  # lines at once
REFUSED, MOST_REFUSED_PINGS = "*Discord refused a message here. `/do log` has what happened.*", 50
FIRST_PAUSE, LONGEST_PAUSE = 2, 300  # seconds


class Owed(Struct, frozen=True):
    channel: str
    message: Chat
    nonce: str  # by which Discord drops a message that it has had already
    is_status: bool = False
    replaces: str = ""  # the id of the status message that is there


def next_owed(name: str) -> Owed | None:
    """More is written only once the outbox is empty, so after an outage one message catches up on all."""
    with Fight.open(name) as fight, ledger_of(fight).writing() as ledger:
        channel = channels.of(ledger.log)
        if not channel.id or clock.now() < channel.not_before:
            return None
        if not channel.outbox and (written := _with_news(fight, ledger, channel)) != channel:
            channels.keep(ledger.log, channel := written)
        # A thread that has gone quiet takes no edit until a new message wakes it.
        if channel.outbox and channel.status_id:
            return Owed(channel.id, channel.outbox[0], digest(channel.id, channel.sent, channel.outbox[0]))
        status = status_message(ledger, channel)
        if digest(status) == channel.status_shown:
            return None
        return Owed(channel.id, status, digest(channel.id, channel.sent, status), True, channel.status_id)


def _with_news(fight: Fight, ledger: Ledger, channel: Channel) -> Channel:
    news, read = news_since(ledger, channel.read)
    new = calls.newly_awaited(ledger, channel.announced, undone=any(each.undo for each in news))
    lines = [f"*{len(news) - MOST_NEWS:,} lines are left out. `/do log N` has them.*"] if len(news) > MOST_NEWS else []
    lines += plain_lines(each.text for each in news[-MOST_NEWS:])
    channel = replace(channel, read=read, announced=calls.marks_of(ledger))
    if not (lines or new):
        return channel
    due = {each.who: each.due for each in deadlines.wait_views(ledger.sights, ledger.head.since)}
    called = {each.who: each for each in new}
    lines += [_call(each, _users(ledger, channel, each), due.get(who)) for who, each in called.items()]
    users = {user for each in called.values() for user in _users(ledger, channel, each)}
    messages = chats(lines, *(_controls(fight, ledger, new, digest(channel.id, channel.sent)) if new else ((), ())))
    return replace(channel, outbox=tuple(_mentioning(each, users) for each in messages))


def _users(ledger: Ledger, channel: Channel, wait: Wait) -> list[str]:
    players = [channel.players.get(who.player, "") for who in ledger.state.those(wait.ids)]
    return list(dict.fromkeys(filter(None, [channel.gm] if wait.key == GM else players)))


def _call(wait: Wait, users: list[str], due: int | None) -> str:
    whom = FORM.bold(FORM.plain(wait.who[0].upper() + wait.who[1:]))
    pings = " ".join(f"<@{each}>" for each in users) or "(not claimed)"
    what = wait.what or ("over to you" if wait.key == GM else "your turn")  # the GM is called for requests too
    return f"{whom} {pings}: {FORM.plain(what)}{f', until {FORM.moment(due)}' if due else ''}"


def _mentioning(message: Chat, users: set[str]) -> Chat:
    named = dict.fromkeys(each for each in re.findall(r"<@([0-9]+)>", message.text) if each in users)
    return replace(message, mentions=tuple(named)[:MOST_MENTIONS])


def _controls(fight: Fight, ledger: Ledger, waits: list[Wait], drawing: str) -> Controls:
    """The GM's moves are never among them."""
    players = list(dict.fromkeys(who.player for each in waits for who in ledger.state.those(each.ids)))
    visitors = [Visitor("player", fight.name, each) for each in players[:MENUS]]
    offered = {each.you or "": moves_of(fight, each, gm=False) for each in snapshots_in(ledger, visitors) if each}
    drawn = Press.drawn(fight.name, turn_id(ledger.sights.view("players")), drawing)
    if len(offered) != 1:
        return controls.shared_controls(drawn, offered)
    menus, buttons = controls.controls_for(drawn, *offered.values())
    return menus, (*buttons, MY_OPTIONS, STATUS)[:BUTTONS]


def note_sent(name: str, owed: Owed, message_id: str) -> None:
    def change(channel: Channel) -> Channel:
        channel = replace(channel, sent=channel.sent + 1, failures=0, not_before=0, trouble="")
        if owed.is_status:
            return replace(channel, status_id=message_id, status_shown=digest(owed.message))
        still_first = channel.outbox[:1] == (owed.message,)  # or else a backup has been restored meanwhile
        return replace(channel, outbox=channel.outbox[1:]) if still_first else channel

    _change(name, owed.channel, change)


def note_status_gone(name: str, owed: Owed) -> None:
    _change(name, owed.channel, lambda channel: replace(channel, status_id="", status_shown=""))


def note_refused(name: str, owed: Owed, trouble: str) -> None:
    """For a message that Discord will never take, as when a server's AutoMod blocks it. The rest go on."""

    def change(channel: Channel) -> Channel:
        if owed.is_status and channel.status_id:
            return replace(channel, status_shown=digest(owed.message), trouble=trouble)
        if owed.is_status:
            return _paused(channel, trouble)
        pings = owed.message.mentions[:MOST_REFUSED_PINGS]
        stand_in = Chat(" ".join((REFUSED, *(f"<@{each}>" for each in pings))), (), (MY_OPTIONS, STATUS), pings)
        rest = channel.outbox[1:] if owed.message == stand_in else (stand_in, *channel.outbox[1:])
        return replace(channel, outbox=rest, trouble=trouble)

    _change(name, owed.channel, change)


def note_trouble(name: str, owed: Owed, trouble: str) -> None:
    _change(name, owed.channel, lambda channel: _paused(channel, trouble))


def _paused(channel: Channel, trouble: str) -> Channel:
    pause = min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(channel.failures, 10))
    return replace(channel, failures=channel.failures + 1, not_before=clock.now() + pause, trouble=trouble)


def try_again_now(name: str, channel_id: str) -> None:
    _change(name, channel_id, lambda channel: replace(channel, not_before=0))


def add(name: str, channel_id: str, message: Chat) -> None:
    _change(name, channel_id, lambda channel: replace(channel, outbox=(*channel.outbox, message)))


def _change(name: str, channel_id: str, change: Callable[[Channel], Channel]) -> None:
    """Unless the fight has moved to another channel meanwhile."""
    with Fight.open(name) as fight, ledger_of(fight).writing() as ledger:
        if (channel := channels.of(ledger.log)).id == channel_id and (changed := change(channel)) != channel:
            channels.keep(ledger.log, changed)
