"""Send each channel what it is owed, and put Discord's refusals in words for the GM."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord

from fracas.bot import outbox
from fracas.bot.outbox import Owed
from fracas.bot.setting_up import WRONG_TOKEN
from fracas.bot.widgets import mentions_of, view_of
from fracas.home.lookout import Lookout
from fracas.model import clock
from fracas.model.errors import Refused
from fracas.post import pairing

LOOK_EVERY = 0.5  # seconds
NO_CHANNEL, NO_MESSAGE, EDITED_TOO_OFTEN, ARCHIVED, LOCKED = 10_003, 10_008, 30_046, 50_083, 160_005  # Discord's codes
CUT_OFF = (OSError, aiohttp.ClientError, TimeoutError)
KEPT = "Nothing is lost, and it will catch up."
DELETED = f"The Discord channel has been deleted. Get a new code, and use /pair in another. {KEPT}"
FORBIDDEN = (
    "The bot may not write in that channel. In the channel's settings, give it View Channel and Send Messages, and for "
    f"a thread Send Messages in Threads. To let it into a private thread, mention it there. {KEPT}"
)
THREAD_LOCKED = f"The Discord thread is locked. Unlock it, or get a new code and use /pair in another. {KEPT}"


class Sender:
    """Each channel has a task of its own, so that one that is told to wait holds up no other."""

    def __init__(self, client: discord.Client) -> None:
        self.client, self.stirred = client, asyncio.Event()
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._settled: dict[str, object] = {}  # how each stood when it was last found to be owed nothing
        self._delivered: dict[str, tuple[Owed, str]] = {}  # with its id, until that has been stored

    async def keep_up(self) -> None:
        lookout: Lookout | None = None
        version: object = None
        standing = {}
        try:
            while True:
                self.stirred.clear()
                with suppress(Refused):  # the database may be out of reach for a moment
                    lookout = lookout or await asyncio.to_thread(Lookout)
                    if (latest := await asyncio.to_thread(lookout.version)) != version:
                        standing, version = await asyncio.to_thread(_standing, lookout), latest
                for name, (how, not_before) in standing.items():
                    if name not in self._sending and how != self._settled.get(name) and clock.now() >= not_before:
                        self._sending[name] = asyncio.create_task(self._send_all(name, how))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.stirred.wait(), LOOK_EVERY)
        finally:
            for task in self._sending.values():
                task.cancel()

    async def _send_all(self, name: str, how: object) -> None:
        try:
            while owed := await asyncio.to_thread(outbox.next_owed, name):
                await self._send(name, owed)
            self._settled[name] = how
        except Refused:
            pass  # the fight has been removed, or can't be read just now
        except Exception:
            logging.getLogger("fracas").exception("The Discord channel of %s will be tried again.", name)
            self._settled[name] = how
        finally:
            del self._sending[name]

    async def _send(self, name: str, owed: Owed) -> None:
        if name not in self._delivered:
            await self._post(name, owed)
        if delivered := self._delivered.get(name):  # on a full disk this fails for longer than Discord keeps a nonce
            await asyncio.to_thread(outbox.note_sent, name, *delivered)
            del self._delivered[name]

    async def _post(self, name: str, owed: Owed) -> None:
        """discord.py waits out a 429 by itself. If it gives up, the message is still in the outbox."""
        channel, message = self.client.get_partial_messageable(int(owed.channel)), owed.message
        view, mentions = view_of(message), mentions_of(message)
        try:
            if owed.replaces:
                old = channel.get_partial_message(int(owed.replaces))
                sent = await old.edit(content=message.text, view=view, allowed_mentions=mentions)
            else:
                sent = await channel.send(
                    message.text, view=view, allowed_mentions=mentions, nonce=owed.nonce, suppress_embeds=True
                )
        except discord.HTTPException as refusal:
            await asyncio.to_thread(_note, name, owed, refusal)
        except CUT_OFF:
            await asyncio.to_thread(outbox.note_trouble, name, owed, f"Discord can't be reached. {KEPT}")
        else:
            self._delivered[name] = owed, str(sent.id)


def _standing(lookout: Lookout) -> dict[str, tuple[object, float]]:
    """What would have to change for a channel to be owed something, and when it may next be tried."""
    bound = {name: each for name, each in pairing.all_channels().items() if each.id}
    return {
        name: ((seen, bound[name]), bound[name].not_before) for name, seen in lookout.revisions(list(bound)).items()
    }


def _note(name: str, owed: Owed, refusal: discord.HTTPException) -> None:
    if owed.replaces and refusal.code in (NO_MESSAGE, EDITED_TOO_OFTEN, ARCHIVED):
        outbox.note_status_gone(name, owed)
    elif refusal.code in (ARCHIVED, LOCKED):  # a new message would have woken one that was only quiet
        outbox.note_trouble(name, owed, THREAD_LOCKED)
    elif refusal.status == 401:
        outbox.note_trouble(name, owed, f"{WRONG_TOKEN} {KEPT}")
    elif refusal.code == NO_CHANNEL:
        outbox.note_trouble(name, owed, DELETED)
    elif refusal.status == 403:
        outbox.note_trouble(name, owed, FORBIDDEN)
    elif refusal.status == 400:
        outbox.note_refused(
            name, owed, f'Discord refused a message, and says "{" ".join(refusal.text.split())[:200]}".'
        )
    else:
        outbox.note_trouble(name, owed, f"Discord is not taking messages just now ({refusal.status}). {KEPT}")
