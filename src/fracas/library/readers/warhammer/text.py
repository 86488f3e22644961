"""Profiles as the books print them: headings over numbers, in one row or in the second edition's two."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts, Pending, add_records
from fracas.library.readers.labelled_page import LONGEST_STATS, NAMED_WITHIN, Line, name_above, plain_lines
from fracas.library.readers.warhammer.profile import VALUE, creature_of, heading_of, is_profile
from fracas.library.report import Report
from fracas.model.creature import Creature
from fracas.model.errors import Malformed

CLUE = re.compile(r"(?i)\bws\b|weapon skill")
CAPTION = re.compile(r"(?i)[\W_]*(?:(?:main|secondary|basic|current|starter) )?profile[\W_]*")
WORD = re.compile(rf"{VALUE.pattern}(?![^\s,;:=/|])|[^\s,;:=/|]+")
FEWEST_HEADINGS = 4  # in a row


@dataclass
class Profile:
    start: int  # among the lines that are not empty
    end: int
    name: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    line: int = 0


def read_text(document: Document, report: Report) -> None:
    if not CLUE.search(document.text):
        return
    numbered = enumerate(document.text.split("\n"), 1)
    free = "\n".join("" if number in document.taken_lines else _unruled(line) for number, line in numbered)
    lines = [line for line in plain_lines(free) if line.text and not CAPTION.fullmatch(line.text)]
    add_records(_records(lines), report, document)


def _unruled(line: str) -> str:
    """Without a table's lines, or a dash at its start that would be taken for a bullet."""
    line = "" if "|" in line and not line.strip("|:-> \t") else line.replace("|", " ").strip()
    if titled := re.fullmatch(r"[-—] ?([^\W\d].{0,200}?) ?[-—]", line):
        return titled[1]
    return re.sub(r"^[-—](?=[ \t]+[-—0-9]|$)", "0", line)


def _records(lines: list[Line]) -> Iterator[Pending]:
    profiles = list(_profiles(lines))
    for profile, free in zip(profiles, [0, *(each.end for each in profiles)], strict=False):
        profile.line = lines[profile.start].number
        if not profile.name:
            profile.name, profile.start = name_above(lines, max(free, profile.start - NAMED_WITHIN), profile.start)
    for profile, limit in zip(profiles, [*(each.start for each in profiles[1:]), len(lines)], strict=False):
        end = next((at for at in range(profile.end, limit) if lines[at].heading), limit)
        prose, doubts = "\n".join(line.text for line in lines[profile.end : end]), Doubts()
        yield Pending(profile.line, profile.name, partial(_creature, profile, prose, doubts), doubts)


def _creature(profile: Profile, prose: str, doubts: Doubts) -> Creature:
    if profile.fault:
        raise Malformed(profile.fault)
    return creature_of(profile.name, profile.cells, prose, doubts)


def _profiles(lines: list[Line]) -> Iterator[Profile]:
    words = [[found[0] for found in WORD.finditer(line.text[:LONGEST_STATS])] for line in lines]
    at = 0
    while at < len(words):
        headings, end = _headings(words, at)
        if is_profile(headings):
            profile = _beneath(words, at, headings, end)
            yield profile
            while profile.name and (more := _named_row(words, profile.end, headings)):
                profile = more
                yield profile
            at = profile.end
        elif inline := _inline(words[at], at):
            yield inline
            at += 1
        elif at + 1 < len(words) and any(map(VALUE.fullmatch, words[at + 1][:1])) and is_profile(words[at]):
            odd = next((word for word in words[at] if not heading_of(word)), words[at][-1])
            yield Profile(at, at + 2, fault=f"Its profile's headings have '{odd[:40]}' among them.")
            at += 2
        else:
            at = max(end, at + 1)


def _headings(words: list[list[str]], at: int) -> tuple[list[str], int]:
    """Those that begin at that line, and the line after them. Pasting may give each a line of its own."""
    found: list[str] = []
    while at < len(words) and words[at] and all(more := [heading_of(word) for word in _after_name(words[at])]):
        if not more or set(more) & set(found):
            break
        found, at = found + more, at + 1
    return found, at


def _after_name(words: list[str]) -> list[str]:
    return words[1:] if words[0].casefold() == "name" else words


def _beneath(words: list[list[str]], start: int, headings: list[str], at: int) -> Profile:
    if named := _named_row(words, at, headings):
        named.start = start
        return named
    profile = Profile(start, at)
    while True:
        values: list[str] = []
        while len(values) < len(headings) and at < len(words) and all(map(VALUE.fullmatch, words[at])):
            values, at = values + words[at], at + 1
        profile.end = at
        if len(values) != len(headings):
            profile.fault = f"Its profile has {len(headings)} headings, and {len(values)} plain numbers beneath them."
            return profile
        profile.cells |= dict(zip(headings, values, strict=True))
        headings, at = _headings(words, at)
        if len(headings) < FEWEST_HEADINGS or profile.cells.keys() & headings:
            return profile


def _named_row(words: list[list[str]], at: int, headings: list[str]) -> Profile | None:
    """`Goblin 4 25 25 ...`, of which there may be many under one line of headings."""
    row = words[at] if at < len(words) else []
    count = next((index for index, word in enumerate(reversed(row)) if not VALUE.fullmatch(word)), len(row))
    if count == len(row) or 2 * count < len(headings):
        return None
    name, values = " ".join(row[:-count]), row[-count:]
    fault = f"Its profile has {len(headings)} headings, and {count} numbers." if count != len(headings) else ""
    return Profile(at, at + 1, name, dict(zip(headings, values, strict=False)), fault)


def _inline(words: list[str], at: int) -> Profile | None:
    """`Goblin: M 4, WS 25, BS 25, ...`."""
    pairs = [(index, heading_of(words[index - 1])) for index in range(1, len(words)) if VALUE.fullmatch(words[index])]
    pairs = [(index, heading) for index, heading in pairs if heading]
    if not is_profile(heading for _, heading in pairs):
        return None
    name = " ".join(words[: pairs[0][0] - 1]).strip("-( ")
    return Profile(at, at + 1, name, {key: words[index] for index, key in pairs})
