"""The slash commands, as Discord lists them. Each only hands over what was typed in its boxes."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import describe

Handler = Callable[[discord.Interaction], Awaitable[None]]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

WHO = "Who does it, if not your own character or whoever is up"
ON = "Names with commas between them, or a zone"
COMPLETED = (
    "command",
    "commands",
    "target",
    "weapon",
    "spell",
    "ability",
    "reaction",
    "ally",
    "on",
    "who",
    "character",
)


def tree_for(client: discord.Client, answer: Handler, complete: Completer) -> app_commands.CommandTree:
    """Added to someone's own account, it would offer them in servers where the bot can't write."""
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    @tree.command(description="Send any command of Fracas")
    @describe(command="Such as: move Yard. `help` lists them")
    async def do(it: discord.Interaction, command: str) -> None:
        await answer(it)

    @tree.command(description="Attack someone")
    @describe(
        target="Whom",
        weapon="If not the first that reaches",
        edge="If the GM says so",
        all_attacks="Make every attack of the action",
        who=WHO,
    )
    async def attack(
        it: discord.Interaction,
        target: str,
        weapon: str | None,
        edge: Literal["advantage", "disadvantage"] | None,
        all_attacks: bool | None,
        who: str | None,
    ) -> None:
        await answer(it)

    @tree.command(description="Cast a spell")
    @describe(spell="Which", on=ON, level="The slot, if not the lowest that will do", who=WHO)
    async def cast(
        it: discord.Interaction,
        spell: str,
        on: str | None,
        level: app_commands.Range[int, 1, 9] | None,
        who: str | None,
    ) -> None:
        await answer(it)

    @tree.command(description="Use a feature, a breath or an item")
    @describe(ability="Which", on=ON, amount="For one such as Lay on Hands", who=WHO)
    async def use(it: discord.Interaction, ability: str, on: str | None, amount: int | None, who: str | None) -> None:
        await answer(it)

    @tree.command(description="Set a reaction, which then goes off by itself")
    @describe(reaction="Which", ally="Whom you defend", when="Until your next turn, always, or no longer", who=WHO)
    async def react(
        it: discord.Interaction,
        reaction: str,
        ally: str | None,
        when: Literal["once", "always", "off"] | None,
        who: str | None,
    ) -> None:
        await answer(it)

    @tree.command(description="Leave your next turn to be played when it comes")
    @describe(commands="Such as: engage foes; attack foes. `none` clears it", who=WHO)
    async def queue(it: discord.Interaction, commands: str, who: str | None) -> None:
        await answer(it)

    @tree.command(description="Give a real roll. With nothing, Fracas rolls for you")
    @describe(
        faces="What each die shows",
        total="With all that is added",
        dice="For a roll that nobody asked for, such as 2d6",
        who="Whose roll, if several are open",
    )
    async def roll(
        it: discord.Interaction, faces: str | None, total: int | None, dice: str | None, who: str | None
    ) -> None:
        await answer(it)

    @tree.command(description="End your turn")
    @describe(who=WHO)
    async def done(it: discord.Interaction, who: str | None) -> None:
        await answer(it)

    @tree.command(description="See how the fight stands")
    async def status(it: discord.Interaction) -> None:
        await answer(it)

    @tree.command(description="Get buttons for what you can do now")
    async def options(it: discord.Interaction) -> None:
        await answer(it)

    @tree.command(description="Take a character to play")
    @describe(character="Whom")
    async def claim(it: discord.Interaction, character: str) -> None:
        await answer(it)

    @tree.command(description="For the GM: give a character to a player")
    @describe(character="Which", player="With nobody, it is free to be claimed")
    async def assign(it: discord.Interaction, character: str, player: discord.User | None) -> None:
        await answer(it)

    @tree.command(description="For the GM: play a fight in this channel")
    @describe(code="From the GM screen, under By post")
    async def pair(it: discord.Interaction, code: str) -> None:
        await answer(it)

    for command in tree.get_commands():
        if isinstance(command, app_commands.Command):
            for box in (each.name for each in command.parameters if each.name in COMPLETED):
                command.autocomplete(box)(complete)
    return tree
