"""What a chat or a note has set between two ```."""

import re
from collections.abc import Iterator
from typing import NamedTuple

FENCE = re.compile("`{3,}+")  # a chat lets it share a line with other text
LABEL = re.compile(r" *+([\w-]*+)[^\S\n]*+\n")


class CodeBlock(NamedTuple):
    label: str  # such as "json", or none
    line: int  # on which its body begins
    body: str


def code_blocks(text: str) -> Iterator[CodeBlock]:
    """The text has \\n for every line end. A block that is never closed runs to its end."""
    line = 1
    for index, part in enumerate(FENCE.split(text)):
        if index % 2 and (label := LABEL.match(part)):
            yield CodeBlock(label[1].casefold(), line + 1, part[label.end() :])
        elif index % 2:
            yield CodeBlock("", line, part)
        line += part.count("\n")
