"""Posts for a Discord channel. They wait in a stored outbox, so no command ever waits for the network."""

import re

from msgspec import Struct
from msgspec.structs import replace

from fracas.fight.api import Fight, ledger_of
from fracas.fight.deadlines import round_key
from fracas.model import clock
from fracas.model.combatant import GM
from fracas.model.errors import Illegal, Malformed
from fracas.model.text import counted
from fracas.post import discord
from fracas.post.posts import messages_of, news_since
from fracas.store import outbox, reading
from fracas.store.outbox import Message, Webhook
from fracas.views.markup import FORMATS
from fracas.views.wording import Eyes

READER = "Webhook"
GRACE = 20  # seconds before a new turn is posted, in which a slip can be undone
LEASE = 6 * discord.TIMEOUT  # for which one process has the oldest message to itself
FIRST_PAUSE, LONGEST_PAUSE = 5, 600
MOST_MENTIONS = 100  # Discord's limit


class WebhookStatus(Struct, frozen=True):
    """The address is never given back."""

    set: bool
    waiting: int
    trouble: str
    users: dict[str, str]


def webhook_status(fight: Fight) -> WebhookStatus:
    with ledger_of(fight).reading() as ledger:
        hook, eyes = outbox.webhook_of(ledger.log) or Webhook(""), Eyes(ledger.state, "gm")
        pcs = [who for who in ledger.state.combatants.values() if "pc" in who.flags]
        users = {eyes.name(who): hook.users.get(who.id, "") for who in pcs}
        return WebhookStatus(bool(hook.url), outbox.count(ledger.log, hook.passed_over), _trouble(hook), users)


def set_webhook(fight: Fight, url: str, users: dict[str, str], local_too: bool = False) -> None:
    """An empty `url` keeps the address. `users` gives PCs' names a Discord id, or with none takes it away."""
    with ledger_of(fight).writing() as ledger:
        hook = outbox.webhook_of(ledger.log)
        if url:
            hook = Webhook(discord.checked_url(url, local_too), *((hook.users, hook.posted) if hook else ()))
        if hook is None:
            raise Illegal("This fight has no webhook yet. Give its address.")
        for name, user in users.items():
            if not re.fullmatch(r"([0-9]{17,20})?", user.strip()) or (who := ledger.sender(name)) == GM:
                raise Malformed("Give a PC's name, and their player's Discord user id, which has 17 to 20 digits.")
            hook = replace(hook, users=hook.users | {who: user.strip()})
        outbox.keep_webhook(ledger.log, hook)


def remove_webhook(fight: Fight) -> None:
    with ledger_of(fight).writing() as ledger:
        outbox.forget_webhook(ledger.log)


def write_post(fight: Fight, now: bool = False) -> None:
    """Put a post in the outbox if the fight waits for someone new, the round is over, or one is wanted `now`."""
    with ledger_of(fight).writing() as ledger:
        if (hook := outbox.webhook_of(ledger.log)) is None:
            if now:
                raise Illegal("This fight has no webhook yet. Give its address.")
            return
        if now:
            hook = replace(hook, refusals=0, reason="")
        current = ledger.sights.waits
        keys = (*(each.key for each in current), round_key(ledger.state)) if ledger.state.stage != "ready" else ()
        newest = max((ledger.head.since.get(key, 0) for key in keys if key not in hook.posted), default=None)
        if not now and (newest is None or clock.now() < newest + GRACE):
            if newest is None and keys != hook.posted:  # so that a wait that comes back is news again
                outbox.keep_webhook(ledger.log, replace(hook, posted=keys))
            return
        called = {
            each.who: [hook.users.get(who.player, "") for who in ledger.state.those(each.ids)]
            for each in current
            if now or each.key not in hook.posted
        }
        pings = {
            name: "".join(f" <@{user}>" for user in dict.fromkeys(users) if user) for name, users in called.items()
        }
        news, bookmark = news_since(ledger, reading.bookmarks(ledger.log).get(READER))
        for content in messages_of(ledger, FORMATS["discord"], news, pings):
            users = dict.fromkeys(user for each in called.values() for user in each if f"<@{user}>" in content)
            outbox.put(ledger.log, Message(content, tuple(users)[:MOST_MENTIONS]))
        reading.keep_bookmark(ledger.log, READER, bookmark)
        outbox.keep_webhook(ledger.log, replace(hook, posted=keys))


def deliver(fight: Fight) -> int:
    """Send the outbox in order, until it is empty or Discord has to be left alone. Returns how many went.

    A message that Discord refuses is passed over. If a later one goes, the fault was the message's own, and it is
    dropped. Until then it may be the address's, so it is kept for the next address.
    """
    sent = 0
    while taken := _take_oldest(fight):
        url, number, message = taken
        outcome = discord.send(url, message)
        with ledger_of(fight).writing() as ledger:
            if outcome.sent:
                outbox.remove_through(ledger.log, number)
            if (hook := outbox.webhook_of(ledger.log)) and hook.url == url:
                outbox.keep_webhook(ledger.log, _after(hook, number, outcome))
        sent += outcome.sent
    return sent


def _take_oldest(fight: Fight) -> tuple[str, int, Message] | None:
    with ledger_of(fight).writing() as ledger:
        hook = outbox.webhook_of(ledger.log)
        oldest = outbox.oldest(ledger.log, hook.passed_over) if hook else None
        if hook is None or oldest is None or hook.stopped or clock.now() < hook.not_before:
            return None
        outbox.keep_webhook(ledger.log, replace(hook, not_before=clock.now() + LEASE))
        return hook.url, *oldest


def _trouble(hook: Webhook) -> str:
    if not hook.refusals:
        return hook.trouble
    return f"Discord refused {counted(hook.refusals, 'message')}. {hook.reason} {hook.trouble}".strip()


def _after(hook: Webhook, number: int, outcome: discord.Outcome) -> Webhook:
    if outcome.refused:
        hook = replace(hook, passed_over=number, refusals=hook.refusals + 1, reason=outcome.trouble)
        return replace(hook, failures=0, not_before=0, trouble="")
    if outcome.sent:
        hook = replace(hook, passed_over=0)  # with those rows gone, their numbers may be used again
    failures = 0 if outcome.sent else hook.failures + 1
    pause = outcome.pause or (min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(failures - 1, 10)) if failures else 0)
    return replace(
        hook, failures=failures, not_before=clock.now() + pause, trouble=outcome.trouble, stopped=outcome.final
    )
