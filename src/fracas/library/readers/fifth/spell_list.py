"""A list of spells as a stat block prints it, for the formats that keep it as data."""

import re

from fracas.library.readers.fifth.block import Block

ORDINALS = ("1st", "2nd", "3rd", *(f"{level}th" for level in range(4, 10)))


def level_heading(level: int, slots: int) -> str:
    """The reader of prose takes one digit for the slots."""
    if level < 1:
        return "Cantrips (at will)"
    return f"{ORDINALS[min(level, len(ORDINALS)) - 1]} level ({min(slots, 9)} slots)"


def not_named_in(block: Block, spells: list[str]) -> list[str]:
    """Those that none of its traits or actions casts."""
    entries = (" ".join(entry) for entries in block.sections.values() for entry in entries)
    told = _words(" ".join(each for each in entries if re.search(r"spell ?cast|\bcasts?\b", each, re.I)))
    return [each for each in spells if _words(each) not in told]


def _words(text: str) -> str:
    return " ".join(("", *re.findall(r"[^\W_]+", text.casefold()), ""))


def spell_lines(groups: dict[str, list[str]]) -> str:
    return "\n".join(f"{heading}: {', '.join(spells)}" for heading, spells in groups.items())
