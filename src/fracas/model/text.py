"""Sentences that rules write before anyone knows who will read them.

A rule never spells out a name or a foe's number. It leaves a mark, and `views.wording` fills it in for each viewer.
The marks are control characters, which no command can contain.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

MENTION = re.compile("\x02([^\x03]*)\x03")
PRIVATE = re.compile("\x04([^\x05]*)\x05([^\x06]*)\x06")


@lru_cache(maxsize=4096)
def mention(who: str) -> str:
    """A combatant's name, its alias or "something", by who is reading."""
    return f"\x02{who}\x03"


def private(text: str, of: str = "") -> str:
    """Words for the GM, and for players too if they may see the numbers of the combatant `of`."""
    # Marks don't nest, so a private part within it stays for the GM unless it is of the same combatant.
    if "\x04" in text:
        text = PRIVATE.sub(lambda part: part[2] if part[1] == of else f"\x06\x04\x05{part[2]}\x06\x04{of}\x05", text)
    return f"\x04{of}\x05{text}\x06" if text else ""


def listed(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def duration(seconds: int) -> str:
    units = (("day", 86_400), ("hour", 3_600), ("minute", 60))
    return next(counted(seconds // size, unit) for unit, size in units if seconds % size == 0)


def number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{float(value):.2f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """What two spellings of one name share. A space counts only between digits, so `Zib 1 2` is not `Zib 12`."""
    words = name.casefold().split()
    key = words[0] if words else ""
    for word in words[1:]:
        key += " " + word if key[-1].isdigit() and word[0].isdigit() else word
    return key


def in_runs(names: Iterable[str]) -> list[str]:
    """With three or more consecutive labels as one: `Zib 1-6`, which a command also takes."""
    runs: list[list[str]] = []
    for name in names:
        kind, _, label = name.rpartition(" ")
        if runs and kind and label.isdecimal() and runs[-1][-1] == f"{kind} {int(label) - 1}":
            runs[-1].append(name)
        else:
            runs.append([name])
    return [name for run in runs for name in ([f"{run[0]}-{run[-1].rpartition(' ')[2]}"] if len(run) > 2 else run)]
