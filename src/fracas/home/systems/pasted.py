"""Find the house systems in pasted text, which may have come from a chat or a manual."""

import re

from fracas.home import house
from fracas.library import importing
from fracas.library.code_blocks import code_blocks
from fracas.library.document import Document
from fracas.library.report import Report
from fracas.model.errors import Malformed

TOML = re.compile(r"(?:\s*+(?:#.*+|\[[\w.]++\]))*+\s*+[A-Za-z_.]++[^\S\n]*+=")  # how a house system begins
SETTING = re.compile(r"""[a-z_.]++\s*+=\s*+["'“‘]""")
AFTER_OTHER_TEXT = "A house system seems to begin on line {}. Paste it without the text before that."


def systems_in(pasted: bytes) -> list[bytes]:
    """Each that is between two ```, or else the whole. Raises Malformed if one can't be told from the talk."""
    if len(pasted) > house.MOST_BYTES:
        return []
    text = b"".join(line + b"\n" for line in pasted.strip().splitlines()).decode(errors="surrogateescape")
    blocks = [each.body for each in code_blocks(text) if each.label == "toml" or TOML.match(each.body)]
    if not blocks and TOML.match(text):
        blocks = [text]
    if not blocks:
        _refuse_one_after_other_text(pasted)
    files = (each.encode(errors="surrogateescape").strip() + b"\n" for each in blocks)
    return [each for each in files if not _read(each).found]  # notes such as `hp = 9` begin alike


def creatures_beside_a_system(pasted: bytes) -> bool:
    """Whether the text around its blocks has any. One that is refused counts, since the report has to name it."""
    if b"```" not in pasted:
        return False
    report = _read(pasted)
    return bool(report.found) or any(each.name for each in report.remarks)


def _refuse_one_after_other_text(pasted: bytes) -> None:
    """A chat may leave the ``` out of what is copied from it."""
    lines = enumerate(pasted.decode(errors="replace").splitlines(), 1)
    first = next((number for number, line in lines if SETTING.match(line.strip())), 0)
    if first and [each.text for each in _read(pasted).remarks] == [importing.UNKNOWN]:
        raise Malformed(AFTER_OTHER_TEXT.format(first))


def _read(pasted: bytes) -> Report:
    importing.read(Document("", pasted), report := Report())
    return report
