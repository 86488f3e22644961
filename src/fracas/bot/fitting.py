"""Discord's limits, of which discord.py checks none, and cutting things to fit them."""

import hashlib
import re
from collections.abc import Iterable

from fracas.model.chat import Button, Chat, Menu
from fracas.views.markup import FORMATS, length

FORM = FORMATS["discord"]
CHOICES = 25  # in a menu, or of completions
MENUS, BUTTONS = 4, 5  # so five rows in all
LABEL, BUTTON_LABEL = 100, 80
MOST_MENTIONS = 100
MOST_MESSAGES = 12  # of one reply


def digest(*parts: object) -> str:
    """Short enough for a button's id, however long the command."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()


def clipped(text: str, most: int) -> str:
    """For plain text. Its middle goes, since long names often differ only in their last word."""
    if length(text) <= most:
        return text
    head, tail = text[: most * 2 // 3], text[-(most // 3 - 1) :]
    while length(f"{head}…{tail}") > most:
        head, tail = head[:-1], tail[1:]
    return f"{head}…{tail}"


def clipped_line(marked: str, most: int) -> str:
    """For marked-up text, which is cut between words and leaves nothing bold open."""
    if len(marked) <= most:
        return marked
    kept = marked[:most].rpartition(" ")[0]
    bold_marks = re.findall(r"\\.|\*\*", kept).count("**")
    return f"{kept}{'**' if bold_marks % 2 else ''} …"


def plain_lines(lines: Iterable[str]) -> list[str]:
    return [FORM.plain(line) for text in lines for line in text.split("\n")]


def chats(lines: list[str], menus: tuple[Menu, ...] = (), buttons: tuple[Button, ...] = ()) -> list[Chat]:
    """As many messages as the marked-up lines need, with the controls on the last."""
    *earlier, last = FORM.messages(lines) or ["Done."]
    return [*map(Chat, earlier), Chat(last, menus, buttons)]


def at_most_a_reply(messages: list[Chat]) -> list[Chat]:
    if len(messages) <= MOST_MESSAGES:
        return messages
    gap = Chat(f"*{len(messages) - MOST_MESSAGES + 1} messages are left out here. The GM screen has all of it.*")
    return [*messages[: MOST_MESSAGES - 2], gap, messages[-1]]
