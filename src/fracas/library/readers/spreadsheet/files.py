"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from fracas.library.document import MOST_BYTES, OLD_EXCEL, Document
from fracas.library.readers.spreadsheet.columns import Column, read_header
from fracas.model.errors import Malformed

MOST_ROWS = 50_000
MOST_COLUMNS = 1_000
MOST_WORKBOOK_COLUMNS = 256
MOST_SHEETS = 200
HEADER_WITHIN = 30  # rows that aren't empty
SAVE_AS = "Save it as .xlsx or CSV."

Line = tuple[int, list[str]]  # its number and its cells


def is_named_csv(document: Document) -> bool:
    return PurePath(document.name).suffix.casefold() in (".csv", ".tsv")


def find_separator(document: Document) -> str:
    """The one that makes a header of an early line, if any does."""
    named = is_named_csv(document)
    best, most = "", 0
    for separator in ",;\t|" if named else ",;\t":
        headers = (read_header(cells) for _, cells in first_rows(document, separator))
        header = next(filter(None, headers), [])
        known = sum(bool(column.key) for column in header)
        if known > most and (named or _is_no_sentence(header)):
            best, most = separator, known
    return best


def _is_no_sentence(header: list[Column]) -> bool:
    """A sentence may list "name, hit points, and so on"."""
    unknown = [column.title for column in header if not column.key]
    known = len(header) - len(unknown)
    wordy = any(len(title.split()) > 4 or title.endswith(".") for title in unknown)
    return not wordy and (known >= 3 or known >= len(unknown))


def first_rows(document: Document, separator: str) -> list[Line]:
    """Those among which a header would be."""
    lines = (line for line in re.split("[\r\n]", document.raw_text[:100_000]) if line.strip(',;\t" '))
    rows = islice(_records("\n".join(islice(lines, HEADER_WITHIN)), separator), HEADER_WITHIN)
    return [(line, cells[:MOST_COLUMNS]) for line, cells in rows]


def csv_rows(document: Document, separator: str) -> list[Line]:
    """From the raw text, since a curly quote made plain would end its cell."""
    text = document.raw_text.rstrip("\x1a")
    rows = []
    for line, cells in _records(text, separator):
        if filled := _trimmed(cells):
            rows.append((line, filled))
        check_size(len(rows), len(filled), line)
    if rows and "\n" in rows[-1][1][-1] and '"' not in text.rstrip().rpartition("\n")[2]:
        raise Malformed("A quotation mark opens a cell here, and nothing closes it.", rows[-1][0])
    return rows


def check_size(rows: int, columns: int, line: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise Malformed(f"A sheet may have at most {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns.", line)


def _records(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Malformed("A cell here is far too long. Look for a quotation mark that nothing closes.", line) from None


def workbook_sheets(data: bytes) -> dict[str, list[Line]]:
    if data.startswith(OLD_EXCEL):
        raise Malformed(f"It is an old .xls file, or has a password. {SAVE_AS}")
    try:
        _check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and the like, which don't matter here
            return _read_workbook(data)
    except Malformed:
        raise
    except Exception:  # a damaged workbook fails in the zip, XML and cell code, in every way that they can
        raise Malformed(f"It is a damaged workbook. Open it and save it again. {SAVE_AS}") from None


def _check_archive(data: bytes) -> None:
    """zipfile never unpacks more than a member's stated size, so the sizes can be trusted."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    names = {member.filename for member in members}
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise Malformed(f"It unpacks to more than {MOST_BYTES // 1_000_000} MB.")
    if "content.xml" in names:
        raise Malformed(f"It is an OpenDocument file, such as .ods. {SAVE_AS}")
    if not any(name.startswith("xl/") for name in names):
        raise Malformed("It is a zip file, but not an .xlsx workbook. Unpack it, or save it as text.")


def _read_workbook(data: bytes) -> dict[str, list[Line]]:
    import openpyxl  # slow to load, and seldom needed

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    too_big = f"{MOST_SHEETS} sheets, {MOST_ROWS:,} rows and {MOST_WORKBOOK_COLUMNS} columns"
    sheets: dict[str, list[Line]] = {}
    seen = 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state the size wrongly
        rows = sheets[sheet.title] = []
        for line, values in enumerate(sheet.iter_rows(max_col=MOST_WORKBOOK_COLUMNS + 1, values_only=True), 1):
            seen += 1
            if seen > MOST_ROWS or len(sheets) > MOST_SHEETS or (values and values[-1] is not None):
                raise Malformed(f"A workbook may have at most {too_big}.")
            if values.count(None) == len(values):
                continue
            if cells := _trimmed(["" if value is None else str(value) for value in values]):
                rows.append((line, cells))
    return sheets


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return [cell.strip() for cell in cells]
