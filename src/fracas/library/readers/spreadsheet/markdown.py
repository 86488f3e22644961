"""Tables in Markdown that have a creature in each row."""

import re
from collections.abc import Iterator

from fracas.library.document import Document
from fracas.library.readers.fifth.markup import unescaped
from fracas.library.readers.labelled_page import without_markup
from fracas.library.readers.spreadsheet import profiles
from fracas.library.readers.spreadsheet.columns import key_of, read_header
from fracas.library.readers.spreadsheet.files import Line, check_size
from fracas.library.readers.spreadsheet.row import Row
from fracas.library.readers.spreadsheet.sheets import read_rows, rows_in
from fracas.library.readers.warhammer.profile import is_profile
from fracas.library.report import Report

RULE = re.compile(r"[ \t>]*+\|? *+:?-++:? *+(?:\| *+:?-++:? *+)++\|?\s*+")  # beneath a header
WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]")
HIT_POINTS = {"hp", "max_hp", "stamina", "hit_dice"}


def read_text(document: Document, report: Report) -> None:
    rows: list[Row] = []
    for heading, table in _tables(document.text.split("\n")):
        first_line, titles = table[0]
        if profiles.is_header(titles) and len(table) > 1:
            profiles.read(table, document, report)
            document.taken_lines.update(range(first_line, table[-1][0] + 1))
        if is_profile(titles):  # one with no names is read with the text around it
            continue
        header = read_header(titles)
        if not header and heading and len(table) == 2:
            # A lone row of numbers belongs to the heading above it.
            line, cells = table[1]
            table = [(first_line, ["Name", *titles]), (line, [heading, *cells])]
            header = read_header(["Name", *titles])
        if header and HIT_POINTS.intersection(column.key for column in header):
            check_size(len(rows) + len(table) - 1, max(len(cells) for _, cells in table), first_line)
            rows += (row for row in rows_in(table) or [] if not row.repeats(document))
        elif {"ac", "hp"} <= set(map(key_of, titles)) and len(table) > 1:
            report.left_out(document, first_line, "", "this table, which has no Name column")
    read_rows(rows, document, report)


def _tables(lines: list[str]) -> Iterator[tuple[str, list[Line]]]:
    """Each with the heading above it."""
    heading, at = "", 0
    while at < len(lines) - 1:
        if lines[at].startswith("#"):
            heading = without_markup(lines[at][:200]).strip("# ")
        if "|" not in lines[at] or not RULE.fullmatch(lines[at + 1]):
            at += 1
            continue
        table = [(at + 1, _cells(lines[at]))]
        at += 2
        while at < len(lines) and ("|" in lines[at] or _is_gap(lines, at)):
            if cells := _cells(lines[at]):
                table.append((at + 1, cells))
            at += 1
        yield heading, table


def _is_gap(lines: list[str], at: int) -> bool:
    """An empty line between two rows, as pasting leaves."""
    row, beneath = [*lines[at + 1 : at + 3], "", ""][:2]
    return not lines[at].strip() and row.lstrip().startswith("|") and not RULE.fullmatch(beneath)


def _cells(line: str) -> list[str]:
    line = WIKI_LINK.sub(r"\1", line.strip().lstrip("> ")).removeprefix("|")
    cells = [re.sub(r"(?i)<br ?/?>", "; ", cell) for cell in re.split(r"(?<!\\)\|", line)]
    cells = [unescaped(without_markup(cell)).strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
