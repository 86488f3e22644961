"""Our messages' buttons and menus as discord.py's. It keeps none of them, since presses are read from their ids."""

import discord

from fracas.bot.controls import Press
from fracas.model.chat import Chat

TYPING = {
    "faces": ("Your dice", "The face of each die, in order", "14   or   3 5"),
    "total": ("A number", "The total, with all that is added", "17"),
    "words": ("Your answer", "In words", ""),
}
MOST_TYPED = 500


def view_of(message: Chat) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, menu in enumerate(message.menus):
        options = [
            discord.SelectOption(label=it.label, value=it.value, description=it.note or None) for it in menu.options
        ]
        most = len(options) if menu.several else 1
        view.add_item(
            discord.ui.Select(custom_id=menu.id, placeholder=menu.label, options=options, max_values=most, row=row)
        )
    for button in message.buttons:
        style = discord.ButtonStyle.primary if button.main else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(custom_id=button.id, label=button.label, style=style, row=len(message.menus)))
    view.stop()
    return view


def mentions_of(message: Chat) -> discord.AllowedMentions:
    users = [discord.Object(int(each)) for each in message.mentions]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)


def box_for(pressed: str, picked: list[str]) -> discord.ui.Modal | None:
    """For a move that needs something typed. It has to be the first response, so it says nothing of the fight."""
    press = Press.of(pressed)
    if len(picked) == 1:
        kind, _, key = picked[0].partition("/")
        press = press._replace(kind=kind, key=key)
    if press.kind not in TYPING:
        return None
    title, label, example = TYPING[press.kind]
    box = discord.ui.Modal(title=title, custom_id=str(press))
    box.add_item(
        discord.ui.TextInput(label=label, custom_id="typed", placeholder=example or None, max_length=MOST_TYPED)
    )
    box.stop()
    return box
