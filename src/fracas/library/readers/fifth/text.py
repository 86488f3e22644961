"""Fifth-edition stat blocks in Markdown, HTML or pasted text, in the layouts of 2014 and 2024."""

import re
from itertools import pairwise

from fracas.language.traits import CHOICES
from fracas.library.document import Document
from fracas.library.readers.fifth.block import Block, add_block
from fracas.library.readers.fifth.layout import LABEL, RUN_ON, SECTION, read_block
from fracas.library.readers.fifth.markup import Line, plain_lines
from fracas.library.report import Report
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

KIND = re.compile(rf"(?:{'|'.join(CHOICES['size'])}) [a-z]", re.I)
ANCHOR = re.compile(
    r"(?:(armou?r class|ac)\b(?:[:. ]*$|[:. ]+[0-9]|:)|(?:hit points|hp)\b(?:[:. ]*$|[:. ]+[0-9]))", re.I
)
OLD_SCHOOL = re.compile(
    r"\b(?:thac0|morale|no\. appearing|save as)\b|^(?:hd|hit dice)\b|^a[a-z ]{1,12}:? -?\d+ ?\[", re.I
)
HIT_POINTS = re.compile(r"\bHP:? [0-9]|[0-9] ?HP\b", re.I)
DEFENCE = re.compile(r"\b(?:AC|WIL):? [0-9]|[0-9] (?:AC|WIL)\b")
TERSE_ATTACK = re.compile(r"[a-z]:? [-+][0-9]{1,2}\b(?:[^.]|(?<=ft)\.){1,40}d[0-9]|[a-z] \(d[0-9]")
NEAR = 8  # lines, between the fields at the top of one block


def read_text(document: Document, report: Report) -> None:
    if not re.search(r"hit points|hp|armou?r class", document.text, re.I):
        return
    lines = plain_lines(document.text)
    starts = _starts(lines)
    for (top, anchor), (end, _) in pairwise([*starts, (len(lines), 0)]):
        above, body = lines[top:anchor], lines[anchor:end]
        kind = next((line.text for line in reversed(above) if KIND.match(line.text) and not line.level), "")
        named = above[0] if above and (len(above) > 1 or not kind) else None
        name = named.text if named else ""
        body = _within(named, body)
        block = read_block(name.title() if name.isupper() else name, kind, body)
        if any(OLD_SCHOOL.search(line.text) for line in body[:NEAR]) and not (kind and block.abilities):
            continue
        if not _is_fifth(block) or (_is_short(body[0].text) and not (block.abilities or kind)):
            continue
        document.taken_lines.update(line.number for line in body)
        number = (named or body[0]).number
        try:
            add_block(block, document, number, report)
        except Malformed as error:
            report.skipped(document, number, name, error.cause)
            continue
        if name and (missing := [key for key in ABILITIES if key not in block.abilities]):
            report.left_out(document, number, name, f"ability scores that were not found: {', '.join(missing)}")


def _is_fifth(block: Block) -> bool:
    """Other games have armour class and hit points too."""
    in_feet = "ft" in block.speed or "feet" in block.speed
    return bool(block.abilities or in_feet or "Challenge" in block.details or (block.kind and block.hp and block.ac))


def _is_short(line: str) -> bool:
    """Whether it has all of a creature: hit points, another number and damage."""
    return _has_both(line) and bool(TERSE_ATTACK.search(line[:300]))


def _has_both(line: str) -> bool:
    """Hit points, and a number to defend with."""
    return bool(DEFENCE.search(line[:100]) and HIT_POINTS.search(line[:100]))


def _starts(lines: list[Line]) -> list[tuple[int, int]]:
    """For each block, where its name is and where its armour class or hit points are."""
    starts: list[tuple[int, int]] = []
    seen: set[str] = set()
    floor = 0
    for at, line in enumerate(lines):
        if not (found := ANCHOR.match(line.text)):
            continue
        label = "ac" if found[1] else "hp"
        if not starts or label in seen or at - starts[-1][1] > NEAR:
            anchor = at - 1 if at > floor and lines[at - 1].text.lower().startswith("initiative") else at
            top = _top(lines, floor, anchor)
            if not _opens_block(lines, at) and not any(_is_kind(each) for each in lines[top:anchor]):
                continue
            starts.append((top, anchor))
            seen = set()
        seen |= {"ac", "hp"} if _has_both(line.text) else {label}
        floor = at + 1
    return starts


def _top(lines: list[Line], floor: int, anchor: int) -> int:
    """The line of its name, which is above `anchor` and not above `floor`."""
    nearby = range(anchor - 1, max(floor, anchor - 4) - 1, -1)
    for at in nearby:
        if lines[at].level and not SECTION.fullmatch(lines[at].text) and not (at > floor and _is_kind(lines[at])):
            return at
        if _is_kind(lines[at]):
            return max(floor, at - 1)
    before = max(floor, anchor - 1)
    return before - 1 if before > floor and KIND.match(lines[before].text) and _is_name(lines[before - 1]) else before


def _is_kind(line: Line) -> bool:
    return bool(KIND.match(line.text)) and "," in line.text


def _is_name(line: Line) -> bool:
    return len(line.text) < 60 and not line.text.endswith(".") and not LABEL.match(line.text)


def _opens_block(lines: list[Line], at: int) -> bool:
    """A sentence that wraps can start a line with "AC 10" too, but no other field follows it."""
    for line in lines[at + 1 : at + 5]:
        if line.level or _is_kind(line):
            break
        ends_sentence = line.text.endswith(".") and not re.search("[0-9]", line.text)
        if (LABEL.match(line.text) and not ends_sentence) or OLD_SCHOOL.search(line.text):
            return True
    return bool(_has_both(lines[at].text) or RUN_ON.search(lines[at].text) or OLD_SCHOOL.search(lines[at].text))


def _within(named: Line | None, body: list[Line]) -> list[Line]:
    """A block ends with its quotation, or at the next heading that is as high as its own, or at a short block."""
    for at, line in enumerate(body):
        higher = named and 0 < line.level <= named.level and not SECTION.fullmatch(line.text)
        if at and (higher or _is_short(line.text) or (body[0].quoted and not line.quoted)):
            return body[:at]
    return body
