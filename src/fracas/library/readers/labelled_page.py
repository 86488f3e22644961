"""Find runs of labelled numbers on a page, each with its name and the prose around it. Troika! pages are alike."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas.model import limits
from fracas.model.errors import Malformed

MOST_LINES = 300_000
LONGEST_LINE = 20_000
LONGEST_STATS = 2_000
NAMED_WITHIN = 60  # lines above a block
NUMBER, NEVER = "[-+]?[0-9]", "(?!)"  # for `Labels`: a number comes next, or the label must have its colon
LINK = re.compile(r"!?\[([^\[\]]{1,200})\]\((?=[^ ()]{0,300}[/#.])(?:[^()]|\([^()]{0,200}\)){1,400}\)")
TAG = re.compile(r"</?[a-zA-Z][^<>]{0,200}>")
FENCE = re.compile(r"[ >]{0,12}(`{3,9}|~{3,9}) ?([\w-]{0,20})")
FRONT_MATTER = re.compile(r"---[ \t]*+\n(?s:.*?)\n---")
NOT_NAMES = ("", "stats", "statistics", "stat block", "combat", "description", "contents", "game statistics")
CROWDED = "a second creature on its line. Give each a line."  # what is left out of a crowded block
RANKS = ("lesser", "intermediate", "greater", "small", "large", "young", "adult", "leader", "chief", "chieftain")


class Labels:
    """`spellings` gives each field its labels, and what must come next where no colon marks one, as patterns."""

    def __init__(self, spellings: dict[str, tuple[str, str]], enough: Callable[[dict[str, str]], bool]) -> None:
        each = (rf"(?P<{key}>{label})(?: ?[:=] ?| ?(?={start}))" for key, (label, start) in spellings.items())
        self.pattern = re.compile(rf"(?<![\w#/])(?<!per )(?<!by )(?<!to )(?:{'|'.join(each)})", re.I)
        self.alone = re.compile(f"(?:{'|'.join(label for label, _ in spellings.values())}):?", re.I)
        self.enough = enough  # for a line to be a stat block by itself

    def split(self, text: str) -> tuple[str, dict[str, str], bool]:
        """What stands before the first label, the fields, and whether a second creature's follow them."""
        text = text[:LONGEST_STATS]
        marks = list(self.pattern.finditer(text))
        fields: dict[str, str] = {}
        again: dict[str, str] = {}
        for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(text)], strict=False):
            key = mark.lastgroup or ""
            (again if key in fields else fields).setdefault(key, text[mark.end() : end].strip(" ,;:."))
        return text[: marks[0].start()] if marks else text, fields, self.enough(again)


class Line(NamedTuple):
    number: int
    text: str
    heading: bool = False
    bullet: bool = False


@dataclass
class Block:
    line: int
    name: str
    start: int  # its first line, among those kept
    fields: dict[str, str] = field(default_factory=dict)
    lines: range = range(0)  # in its file, from the first that has a label to the last
    end: int = 0  # just past its last labelled line
    crowded: bool = False  # another creature shares its line
    text: str = ""


def find_blocks(
    text: str, labels: Labels, wanted: Callable[[dict[str, str]], bool], reword: Callable[[str], str] = str
) -> list[Block]:
    lines = _joined((line._replace(text=reword(line.text)) for line in plain_lines(text)), labels)
    blocks: list[Block] = []
    block: Block | None = None
    heading = ""
    for index, line in enumerate(lines):
        before, fields, crowded = labels.split(line.text)
        titled, whole = any(map(str.isalpha, before)), labels.enough(fields)
        if not fields or ((titled or line.heading) and not whole):
            if line.heading:
                heading = _name(line.text) or heading
            if line.heading or (line.text and ":" not in line.text[:30]):
                block = None
            continue
        # A block begins again with the label that began it.
        again = block and labels.enough(block.fields) and (whole or next(iter(fields)) == next(iter(block.fields)))
        if block is None or titled or again:
            if blocks and not wanted(blocks[-1].fields):
                blocks.pop()
            free = blocks[-1].end if blocks else 0  # lines from here on may name it
            start = index
            name = _name_before(before, heading) if titled else ""
            if not name:
                name, start = name_above(lines, max(free, index - NAMED_WITHIN), index)
            block = Block(line.number, name, start)
            blocks.append(block)
        if fields.keys() - block.fields.keys():
            block.fields |= {key: value for key, value in fields.items() if key not in block.fields}
            block.end, block.crowded = index + 1, block.crowded or crowded
            block.lines = range(block.line, line.number + 1)
    blocks = [each for each in blocks if wanted(each.fields)]
    _give_text(blocks, lines)
    return blocks


def _give_text(blocks: list[Block], lines: list[Line]) -> None:
    """Each has the lines from beneath its name to the next heading or block."""
    for each, limit in zip(blocks, [*(later.start for later in blocks[1:]), len(lines)], strict=False):
        end = next((at for at in range(each.end, limit) if lines[at].heading), limit)
        kept = [line.text for line in lines[each.start : end] if line.text]
        each.text = "\n".join(kept[1:] if kept and _name(kept[0]) == each.name else kept)


def plain_lines(text: str) -> Iterator[Line]:
    """Without markup, and without the fenced blocks and front matter that are Obsidian's."""
    if text.count("\n") > MOST_LINES:
        raise Malformed(f"A page of stat blocks may have at most {MOST_LINES:,} lines. Import it in parts.")
    fence = ""
    if (front := FRONT_MATTER.match(text)) and re.search(r"(?im)^statblock: *[\"']?(?:true|yes)", front[0]):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    for number, raw in enumerate(text.split("\n"), 1):
        raw = raw[:LONGEST_LINE]
        if found := FENCE.match(raw):
            if fence and found[1].startswith(fence) and not found[2]:
                fence = ""
            elif not fence and found[2].casefold().startswith(("statblock", "encounter")):
                fence = found[1]
            yield Line(number, "", heading=bool(fence))
        elif not fence:
            yield _plain(number, raw)


def without_markup(text: str) -> str:
    return re.sub(r"[*`\\]|(?<![^\W_])_|_(?![^\W_])", "", TAG.sub(" ", LINK.sub(r"\1", text)))


def _plain(number: int, raw: str) -> Line:
    text = " ".join(raw.replace("&nbsp;", " ").replace("—", " - ").replace("\x1a", "").split()).lstrip("> ")
    heading = bool(re.match(r"#{1,6} |##|;\w|<h[1-6]", text))
    bullet = text.startswith(("- ", "* ", "+ ", "• "))
    text = without_markup(text[2:] if bullet else text)
    if text.startswith("|"):
        label, *cells = [cell.strip() for cell in text.strip("| ").split("|")]
        text = f"{label.rstrip(':')}: {' / '.join(filter(None, cells))}" if cells else label
    text = " ".join((text.strip("#; ") if heading else text).split())
    return Line(number, text if text.strip("-=:/| ") else "", heading, bullet)


def _joined(lines: Iterator[Line], labels: Labels) -> list[Line]:
    """Pasting breaks a long line of stats anywhere, and may put each value beneath its label."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else Line(0, "")
        glue = ""
        if last.text and line.text and len(last.text) < 500 and not (last.heading or line.heading or line.bullet):
            if labels.alone.fullmatch(last.text) and not labels.pattern.match(line.text):
                glue = " " if last.text.endswith(":") else ": "
            elif _unfinished(last.text, line.text) and labels.pattern.search(last.text):
                glue = "" if labels.enough(labels.split(line.text)[1]) else " "
        if glue:
            joined[-1] = last._replace(text=last.text + glue + line.text)
        else:
            joined.append(line)
    return joined


def _unfinished(last: str, line: str) -> bool:
    return (
        last[-1] in ",×/" or last.count("(") > last.count(")") or bool(re.match(r"[(\[×]|[0-9]{1,3}'? ?[(\[×]", line))
    )


def _name(text: str) -> str:
    name = re.sub(r" (?:stats|statistics)$", "", text[:200].strip(" :-,.(|"), flags=re.I)
    return "" if name.casefold() in NOT_NAMES else name


def _name_before(text: str, heading: str) -> str:
    """The goblins of `Room 4. 3 goblins (`."""
    text = re.split(r"(?<=[\w)]{3}[.!?]) |(?<=[0-9][.)]) (?=\w)", text.strip(" :-,.("))[-1]
    text = re.sub(r"^(?:[0-9]{1,3}|[0-9]{0,2}d[0-9]{1,2})(?: ?[x×])? | \([0-9d+x×-]{1,7}\)$", "", text)
    if len(text.split()) > 5:  # a sentence, which as a rule counts them or ends with them
        text = re.split(r"(?i)[,;:(] ?|\b(?:[0-9]{0,2}d?[0-9]{1,3}|an?|the|two|three|four|five|six) ", text)[-1]
    name = _name(re.sub("^[0-9]{1,3},", "", text))  # the weight of an entry in a random table
    return f"{heading} ({name})" if heading and name.casefold() in RANKS else name


def name_above(lines: list[Line], start: int, end: int) -> tuple[str, int]:
    """The nearest heading or line in title case; or else the first of the nearest short lines."""
    weak = "", end
    settled = False
    for index in range(end - 1, start - 1, -1):
        line = lines[index]
        name, words = _name(line.text), line.text.split()
        if name and line.heading:
            return name, index
        settled = settled or (bool(weak[0]) and not line.text)
        if (
            line.bullet
            or len(name) > limits.NAME
            or len(words) > 6
            or ":" in name
            or line.text.endswith((".", ",", "!"))
        ):
            continue
        if name[:1].isupper() and not any(word[0].islower() and len(word) > 3 for word in words):
            return name, index
        if name[:1].isalpha() and not settled:
            weak = name, index
    return weak
