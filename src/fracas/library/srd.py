"""The creatures and ready-made characters of the two SRDs. `scripts/creature_book.py` writes the creatures' files."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from fracas.library import characters, old_characters
from fracas.library.characters import SOURCES
from fracas.library.writing import written_on
from fracas.model.creature import Creature, Rules
from fracas.model.text import name_key

FOLDER = Path(__file__).with_name("book")
RULES: Rules = "5e"
DEFAULT_EDITION = "2014"
TEXT = "> "  # begins a line that is shown, and not played
OUTLINE = re.compile(r"\b(?:hp|max_hp|ac|cr|type)=\S+")


@cache
def _names(edition: str) -> dict[str, str]:
    """They have a file of their own, so that adding someone who is in no book reads little."""
    lines = (FOLDER / f"{edition}-names.txt").read_text(encoding="utf-8").splitlines()
    return {name_key(line): line for line in lines}


@cache
def _entries(edition: str) -> dict[str, str]:
    _, *entries = (FOLDER / f"{edition}.txt").read_text(encoding="utf-8").split("\n\n")
    return dict(entry.split("\n", 1) for entry in entries)


def names() -> list[tuple[str, str]]:
    """Each with its source."""
    return [
        (name, source)
        for edition, source in SOURCES.items()
        for name in (*_names(edition).values(), *characters.names())
    ]


def named(name: str, edition: str = DEFAULT_EDITION) -> list[Creature]:
    """One for each edition that has it, the one asked for first."""
    key = name_key(name)
    found = [
        read_entry(each, _names(each)[key], _entries(each)[_names(each)[key]])
        for each in SOURCES
        if key in _names(each)
    ]
    found = found or characters.named(name) + old_characters.named(name)
    return sorted(found, key=lambda each: each.source != SOURCES.get(edition))


def outlines() -> Iterator[Creature]:
    """The monsters with only their figures, since the abilities of them all take seconds to read."""
    for edition, source in SOURCES.items():
        for name, body in _entries(edition).items():
            figures = (line for line in body.splitlines() if not line.startswith(TEXT) and '"' not in line)
            yield written_on(Creature(name, RULES, source), " ".join(OUTLINE.findall(" ".join(figures))))


def read_entry(edition: str, name: str, body: str) -> Creature:
    lines = body.splitlines()
    text = "\n".join(line.removeprefix(TEXT) for line in lines if line.startswith(TEXT))
    stats = "\n".join(line for line in lines if not line.startswith(TEXT))
    return written_on(Creature(name, RULES, SOURCES[edition], text=text), stats)
