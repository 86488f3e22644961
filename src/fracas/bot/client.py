"""One connection to Discord: it acknowledges each interaction at once, and has it answered on a thread."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import discord
from discord import app_commands

from fracas.bot import answering, setting_up, slash, widgets
from fracas.bot.answering import Answer, Asker
from fracas.bot.fitting import digest
from fracas.bot.sending import CUT_OFF, Sender
from fracas.bot.wording import Boxes
from fracas.language.source import printable
from fracas.model.chat import Chat

LOST = "The connection to Discord is lost. Fracas keeps trying. Deadlines wait, and the channels will catch up."
BROKEN = Answer([Chat("Something went wrong in Fracas. Look at /status to see whether that was done.")], refused=True)
UNHEARD = (discord.HTTPException, *CUT_OFF)
TOGETHER = 60  # seconds within which all that waited for a lost connection has come
Note = Callable[..., None]


class Client(discord.Client):
    def __init__(self, note: Note) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.note, self.sender = note, Sender(self)
        self.tree = slash.tree_for(self, self._on_slash, _complete)
        self._in_turn: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._unanswered: dict[int, tuple[str, float]] = {}  # each user's first in a row, and when their last came

    async def setup_hook(self) -> None:
        """Discord allows 200 new commands a day, so they are sent only when they have changed."""
        self.note(name=str(self.user), application=str(self.application_id))
        commands = digest(self.application_id, [each.to_dict(self.tree) for each in self.tree.get_commands()])
        if commands != setting_up.last_noted().synced:
            await self.tree.sync()
            self.note(synced=commands)

    async def on_connect(self) -> None:
        self.note(state="connected", trouble="")

    async def on_resumed(self) -> None:
        self.note(state="connected", trouble="")

    async def on_disconnect(self) -> None:
        if not self.is_closed():
            self.note(state="connecting", trouble=LOST)

    async def on_interaction(self, it: discord.Interaction) -> None:
        data = cast(dict[str, Any], it.data)
        if it.type is discord.InteractionType.modal_submit:
            typed = "".join(
                each["value"] for row in data["components"] for each in row.get("components") or [row["component"]]
            )
            await self._answer(it, lambda asker: answering.to_press(asker, data["custom_id"], [], typed))
        elif it.type is discord.InteractionType.component:
            picked = data.get("values", [])
            if box := widgets.box_for(data["custom_id"], picked):
                with suppress(*UNHEARD):  # Discord tells them that it failed, and nothing was typed yet
                    await it.response.send_modal(box)
            else:
                await self._answer(it, lambda asker: answering.to_press(asker, data["custom_id"], picked, ""))

    async def _on_slash(self, it: discord.Interaction) -> None:
        name, boxes = cast(dict[str, Any], it.data)["name"], _boxes(it)
        await self._answer(it, lambda asker: answering.to_slash(asker, name, boxes))

    async def _answer(self, it: discord.Interaction, work: Callable[[Asker], Answer]) -> None:
        """A channel's interactions are carried out in the order that they came."""
        acknowledging = asyncio.create_task(_acknowledge(it))
        async with self._in_turn[it.channel_id]:
            asker = _asker(it, self._lateness(it, await acknowledging))
            try:
                answer = await asyncio.to_thread(work, asker)
            except Exception:
                logging.getLogger("fracas").exception("A command from Discord failed.")
                answer = BROKEN
        self.sender.stirred.set()
        if asker.late or not await _reply(it, answer):
            await asyncio.to_thread(answering.say_late, asker, answer)

    def _lateness(self, it: discord.Interaction, acknowledged: bool) -> str:
        first, latest = self._unanswered.pop(it.user.id, ("", 0))
        if acknowledged:
            return ""
        first = first if first and time.monotonic() - latest < TOGETHER else str(it.id)
        self._unanswered[it.user.id] = first, time.monotonic()
        return first


async def _acknowledge(it: discord.Interaction) -> bool:
    """This settles that the reply is private. A press on a private message has its reply take that one's place."""
    in_place = it.message is not None and it.message.flags.ephemeral
    try:
        await it.response.defer(ephemeral=True, thinking=not in_place)
    except UNHEARD:
        return False
    return True


async def _reply(it: discord.Interaction, answer: Answer) -> bool:
    first, *rest = answer.messages
    try:
        await it.edit_original_response(content=first.text, view=widgets.view_of(first))
        for each in rest:
            await it.followup.send(each.text, view=widgets.view_of(each), ephemeral=True, suppress_embeds=True)
    except UNHEARD:
        return False
    return True


async def _complete(it: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    data = cast(dict[str, Any], it.data)
    box = next(each["name"] for each in data["options"] if each.get("focused"))
    found = await asyncio.to_thread(answering.completions, _asker(it), data["name"], box, _boxes(it))
    return [app_commands.Choice(name=each, value=each) for each in found]


def _boxes(it: discord.Interaction) -> Boxes:
    boxes: Boxes = {}
    for name, value in it.namespace:
        if isinstance(value, discord.User | discord.Member):
            boxes |= {name: str(value.id), f"{name}_name": printable(value.display_name)}
        elif value is not None:
            boxes[name] = str(value)
    return boxes


def _asker(it: discord.Interaction, late: str = "") -> Asker:
    channel = printable(getattr(it.channel, "name", "") or "a channel")
    return Asker(str(it.user.id), printable(it.user.display_name), str(it.channel_id), channel, str(it.id), late)
