"""Keep the bot connected, on a thread of its own, until it is stopped or Discord refuses its token."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from fracas.bot import setting_up
from fracas.bot.outages import Outages
from fracas.bot.setting_up import WRONG_TOKEN, Connection
from fracas.model.errors import StorageError

# Seconds between logins, of which Discord allows 1,000 a day. The pause is reset only by a connection that lasted.
FIRST_PAUSE, LONGEST_PAUSE = 2, 600
TOKEN_REFUSED = 4004  # the gateway's code
UNREACHABLE = "Discord can't be reached. Fracas keeps trying. Deadlines wait, and the channels will catch up."
ELSEWHERE = "Another Fracas on this computer is running the bot."


class Bot:
    """`hear` is told each time that the connection changes."""

    def __init__(self, hear: Callable[[Connection], None] = lambda connection: None) -> None:
        self._hear = hear
        self._thread: threading.Thread | None = None
        self._stopping = threading.Event()
        self.runs_elsewhere = False
        self.outages = Outages()

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def start(self) -> None:
        """Afresh, if there is a token and the library. It returns before Discord has answered."""
        self.stop()
        if (token := setting_up.token()) and setting_up.is_installed():
            self._stopping, begun = threading.Event(), threading.Event()
            self._thread = threading.Thread(target=self._run, args=(token, begun), daemon=True)
            self._thread.start()
            begun.wait()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()
        self.outages.end()

    def _run(self, token: str, begun: threading.Event) -> None:
        try:
            with setting_up.only_bot(patience=1) as free:
                self.runs_elsewhere = not free
                if free:
                    self._note(state="connecting", trouble="")
                    begun.set()
                    asyncio.run(self._until_stopped(token))
        finally:
            begun.set()

    async def _until_stopped(self, token: str) -> None:
        connected = asyncio.create_task(self._stay_connected(token))
        while not (connected.done() or self._stopping.is_set()):
            await asyncio.sleep(0.1)
        if connected.cancel():
            with suppress(asyncio.CancelledError):
                await connected
            self._note(state="off", trouble="")

    async def _stay_connected(self, token: str) -> None:
        import discord  # which takes a while to load, and may not be there

        from fracas.bot.client import UNHEARD, Client

        pause = FIRST_PAUSE
        while True:
            began = time.monotonic()
            try:
                async with Client(self._note) as client:
                    await client.login(token)
                    sending = asyncio.create_task(client.sender.keep_up())
                    try:
                        await client.connect()
                    finally:
                        sending.cancel()
            except Exception as error:
                if isinstance(error, discord.LoginFailure) or getattr(error, "code", 0) == TOKEN_REFUSED:
                    self._note(state="refused", trouble=WRONG_TOKEN)
                    return
                # discord.py fails with an AttributeError if its first gateway connection does.
                if not isinstance(error, (*UNHEARD, discord.DiscordException, AttributeError)):
                    logging.getLogger("fracas").exception("The Discord bot will be started again.")
            self._note(state="connecting", trouble=UNREACHABLE)
            pause = FIRST_PAUSE if time.monotonic() - began > LONGEST_PAUSE else min(LONGEST_PAUSE, 2 * pause)
            await asyncio.sleep(pause)

    def _note(self, **changes: str) -> None:
        if changes.get("state") == "connected":
            self.outages.end()
        elif changes.get("state") in ("connecting", "refused"):
            self.outages.begin()
        with suppress(StorageError):  # a full disk is no reason to hang up
            setting_up.note(**changes)
        self._hear(setting_up.last_noted())
