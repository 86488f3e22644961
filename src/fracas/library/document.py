"""One file that is being imported."""

import re
import unicodedata
from functools import cached_property
from pathlib import PurePath
from typing import Any, Literal

import msgspec

from fracas.language.decoding import Decoded, decode
from fracas.language.source import NEWLINE, PLAIN
from fracas.library.signs import single_signs
from fracas.model.errors import Malformed

MOST_BYTES = 30_000_000  # of one file, packed or unpacked
MOST_DEPTH = 40
TOO_DEEP = f"It is nested more than {MOST_DEPTH} deep."
MOST_MISSES = 50  # names that are looked for in vain, as in a backup, where each would read the whole file
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how an xlsx and an xls begin
COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
GAP = r"(?:\s++|//[^\r\n]*+)*+"  # between two parts of JSON
JSON_START = re.compile(rf'{GAP}(?:\{{{GAP}["}}]|\[{GAP}(?:[{{\]"]|\[[\s{{\[\]"]))')  # a note may begin with a [[link]]
BY_HAND = re.compile(rf'("(?:[^"\\]++|\\.)*+"?)|//[^\r\n]*+|,(?={GAP}[\]}}])')  # or a string, which is kept whole

Armour = Literal["ascending", "descending", ""]


class Document:
    """Bytes with a name. Each way of looking at them is worked out once, and raises Malformed if it can't be."""

    def __init__(
        self, name: str, data: bytes, source: str = "", armour: Armour = "", encoding: str = "", first_line: int = 1
    ) -> None:
        self.first_line = first_line  # of a block, in the note that it is from
        self.name, self.data, self.encoding = name, data, encoding
        self.source = source or PurePath(name).stem  # for creatures that don't name their book
        self.armour = armour  # what `--ac` said of armour classes that could be either
        # A note may hold blocks of several kinds, and say twice what one of them says.
        self.taken_lines: set[int] = set()  # by a reader
        self.names_and_hp: set[tuple[str, int | None]] = set()  # of the creatures that have come in
        self._searched_to = self._last_line = self._misses = 0

    def without_data(self, name: str) -> "Document":
        """For remarks on a part of it, or on what is settled after it has been read."""
        return Document(name, b"", self.source, self.armour)

    @cached_property
    def decoded(self) -> Decoded:
        return decode(self.data, self.encoding)

    @cached_property
    def text(self) -> str:
        """With plain quotes, dashes and spaces, and \\n for every line end."""
        plain = NEWLINE.sub("\n", self.raw_text).translate(PLAIN | {ord("\t"): "\t"})
        return single_signs(unicodedata.normalize("NFC", plain))

    @cached_property
    def raw_text(self) -> str:
        """Without a terminal's colour codes, or a code fence around the whole of a JSON or CSV file."""
        text = COLOUR.sub("", self.decoded.text).lstrip("\ufeff")
        first, _, rest = text.partition("\n")
        inside, fence, after = rest.partition("```")
        if first.strip().casefold() in ("```json", "```csv") and fence and not after.strip():
            return "\n" + inside
        return text

    @property
    def looks_like_workbook(self) -> bool:
        return self.data.startswith((ZIP, OLD_EXCEL))

    @property
    def looks_like_json(self) -> bool:
        return not self.looks_like_workbook and bool(JSON_START.match(self.text))

    @cached_property
    def json(self) -> Any:
        return read_json(self.raw_text)

    def line_of_name(self, name: str) -> int:
        """The line of the next JSON record with this name, or else the last that was found. Ask for them in order."""
        if not name.isascii() or self._misses >= MOST_MISSES:  # JSON may spell such a name in escapes
            return self._last_line
        at = self.raw_text.find(f'"{name}"', self._searched_to) if name else -1
        if at < 0:
            self._misses += 1
        else:
            self._last_line = max(self.first_line, self._last_line) + self.raw_text.count("\n", self._searched_to, at)
            self._searched_to = at + 1
        return self._last_line


def read_json(text: str) -> Any:
    """People who edit JSON by hand leave // comments, and a comma after the last item."""
    text = BY_HAND.sub(lambda found: found[1] or "", text)
    try:
        value = msgspec.json.decode(text)
    except RecursionError:
        raise Malformed(TOO_DEEP) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        at = re.search(r"\(byte ([0-9]+)\)", str(error))
        line = text.encode(errors="replace")[: int(at[1])].count(b"\n") + 1 if at else None
        raise Malformed(f"It is not whole JSON: {error}.", line) from None
    _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MOST_DEPTH):
        containers = (each for each in level if isinstance(each, dict | list))
        level = [inner for each in containers for inner in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise Malformed(TOO_DEEP)
