"""Find the parts of a note that belong to Obsidian's plugins."""

import re
from collections.abc import Iterator
from typing import NamedTuple

OPENING = re.compile(r"([ \t>]*+)(?:`{3,}+|~{3,}+) *+(statblock|encounter)(?:-table)?\s*$", re.I)


class Fence(NamedTuple):
    kind: str  # "statblock", "encounter" or "front matter"
    first: int  # the numbers of its opening and closing lines
    last: int
    body: str


def fences(lines: list[str]) -> Iterator[Fence]:
    at = 0
    if lines[0].strip() == "---":
        end = next((end for end in range(1, len(lines)) if lines[end].strip() == "---"), 0)
        if any(re.match(r"statblock: *[\"']?(?:true|yes)", line, re.I) for line in lines[1:end]):
            yield Fence("front matter", 1, end + 1, "\n".join(lines[1:end]))
            at = end + 1
    while at < len(lines):
        opening = OPENING.match(lines[at])
        at += 1
        if opening:
            first = at
            while at < len(lines) and not lines[at].lstrip(" \t>").startswith(("```", "~~~")):
                at += 1
            margin = opening[1]  # as in a callout
            body = ("" if line.strip() == margin.strip() else line.removeprefix(margin) for line in lines[first:at])
            yield Fence(opening[2].lower(), first, at + 1, "\n".join(body))
