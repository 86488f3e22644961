"""Warhammer profiles in a sheet or a Markdown table, with a creature in each row."""

import re
from functools import partial

from fracas.library.cleaning import one_line
from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts, Pending, add_records
from fracas.library.readers.spreadsheet.columns import (
    LONGEST,
    NO_ROWS,
    TOO_MANY_CELLS,
    is_comment,
    is_export,
    is_total,
    key_of,
)
from fracas.library.readers.spreadsheet.files import HEADER_WITHIN, Line, first_rows
from fracas.library.readers.warhammer.profile import creature_of, heading_of, is_profile
from fracas.library.report import Report
from fracas.model.creature import Creature
from fracas.model.errors import Malformed


def is_header(cells: list[str]) -> bool:
    return is_profile(cells) and _name_column(cells) is not None and not is_export(map(key_of, cells))


def claims(lines: list[Line]) -> bool:
    return any(is_header(cells) for _, cells in lines[:HEADER_WITHIN])


def find_separator(document: Document) -> str:
    return next((each for each in ",;\t" if claims(first_rows(document, each))), "")


def read(lines: list[Line], document: Document, report: Report) -> None:
    """A later header starts another table."""
    header: list[str] = []
    records = []
    for line, cells in lines:
        if not any(cell[:1].isdigit() for cell in cells) and is_header(cells):
            header = cells
        elif header and not is_comment(cells):
            at, doubts = _name_column(header) or 0, Doubts()
            name = one_line("".join(cells[at : at + 1])[:LONGEST])
            records.append(Pending(line, name, partial(_creature, name, at, header, cells, doubts), doubts))
    if not records:
        report.skipped(document, 0, "", NO_ROWS)
    add_records(records, report, document)


def _name_column(header: list[str]) -> int | None:
    """With none that says so, it is a first column that is no part of the profile."""
    named = [at for at, title in enumerate(header) if key_of(title[:200]) == "name"]
    if named:
        return named[0]
    return 0 if header[0] and not heading_of(header[0]) else None


def _creature(name: str, named_at: int, header: list[str], row: list[str], doubts: Doubts) -> Creature:
    if len(row) > len(header):
        raise Malformed(TOO_MANY_CELLS)
    if is_total(name):
        raise Malformed("It looks like a total, not a creature.")
    cells: dict[str, str] = {}
    prose, source = [], ""
    for at, (title, cell) in enumerate(zip(header, row, strict=False)):
        cell, key = one_line(cell[:LONGEST]), heading_of(title) or ("W" if key_of(title) == "hp" else "")
        if at == named_at or not cell:
            continue
        if key and key not in cells and not (key == "A" and re.match("[A-Za-z]", cell)):  # Attacks may list them
            cells[key] = cell
        elif key_of(title) == "source":
            source = cell
        else:
            label = re.sub(
                r"(?i)^(?:(weapon|attack) ?[0-9]|(?:ap|armou?r)\W+(head|arms|body|legs)\W*)$", r"\1\2", title
            )
            prose.append(f"{one_line(label).capitalize()}: {cell}" if title else cell)
    return creature_of(name, cells, "\n".join(prose), doubts, source)
