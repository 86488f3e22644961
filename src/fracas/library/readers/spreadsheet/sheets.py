"""A GM's own sheet of creatures, as CSV or xlsx; and the library's CSV export."""

from collections.abc import Sequence
from functools import partial

from fracas.library.document import Document
from fracas.library.readers.armour import ArmourScale
from fracas.library.readers.doubts import Pending, add_records
from fracas.library.readers.old_school.specials import with_specials_beside_riders
from fracas.library.readers.scores import are_modifiers
from fracas.library.readers.spreadsheet import files, profiles
from fracas.library.readers.spreadsheet.columns import NO_ROWS, Column, infer_rules, is_comment, is_export, read_header
from fracas.library.readers.spreadsheet.numbers import has_decimal_commas
from fracas.library.readers.spreadsheet.row import Row
from fracas.library.report import Report
from fracas.model.creature import Creature
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

NO_HEADER = "No header was found in it. It needs a row with Name and other columns, such as HP and AC."


def claims(document: Document) -> bool:
    return document.looks_like_workbook or files.is_named_csv(document) or bool(_separator(document))


def _separator(document: Document) -> str:
    return profiles.find_separator(document) or files.find_separator(document)


def read(document: Document, report: Report) -> None:
    if document.looks_like_workbook:
        sheets = {title: rows for title, rows in files.workbook_sheets(document.data).items() if rows}
    else:
        separator = _separator(document)
        sheets = {"": files.csv_rows(document, separator)} if separator else {}
    tables = {title: rows_in(rows) for title, rows in sheets.items() if not profiles.claims(rows)}
    has_profiles = len(sheets) > len(tables)
    if not has_profiles and all(rows is None for rows in tables.values()):
        raise Malformed(NO_HEADER)
    if not has_profiles and not any(tables.values()):
        raise Malformed(NO_ROWS)
    for title in sheets:
        # Each sheet may be for another game, and remarks must say which they mean.
        sheet = document.without_data(f"{document.name}, {title}") if len(sheets) > 1 else document
        if title not in tables:
            profiles.read(sheets[title], sheet, report)
        elif (rows := tables[title]) is None:
            report.left_out(sheet, 0, "", "this sheet, which has no header with a Name column")
        else:
            read_rows(rows, sheet, report)


def rows_in(lines: list[files.Line]) -> list[Row] | None:
    """Those beneath the header, or None if there is none. A later header starts another table."""
    columns: list[Column] | None = None
    rows: list[Row] = []
    width = max((len(cells) for _, cells in lines), default=0)
    commas = has_decimal_commas(cell for _, cells in lines for cell in cells)
    for index, (line, cells) in enumerate(lines):
        may_be_header = not any(cell[:1].isdigit() for cell in cells) if columns else index < files.HEADER_WITHIN
        if may_be_header and (header := read_header(cells)):
            # A last column with no title holds notes, unless it is one row's overflow.
            untitled = sum(len(each) > len(header) for _, each in lines[index + 1 : index + 11]) > 2
            columns = header + [Column("", "")] * (width - len(header) if untitled else 0)
            keys = {column.key for column in columns}
            rules, exported = infer_rules(keys), is_export(keys)
        elif columns and not is_comment(cells):
            rows.append(Row(line, columns, cells, rules, exported, commas))
    return rows if columns else None


def read_rows(rows: Sequence[Row], document: Document, report: Report) -> None:
    modifiers = are_modifiers(row.cell(key) for row in rows for key in ABILITIES)
    for row in rows:
        row.gives_modifiers = modifiers and not row.exported
    aligned = (row.armour for row in rows if not row.overflows)
    scale = ArmourScale(aligned, document, report, any("thac0" in row.cells for row in rows))
    add_records(
        (Pending(row.line, row.name, partial(_creature, row, scale), row.doubts) for row in rows), report, document
    )


def _creature(row: Row, scale: ArmourScale) -> Creature:
    creature = row.creature(scale)
    return with_specials_beside_riders(creature) if row.style == "old-school" and not row.exported else creature
