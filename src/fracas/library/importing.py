"""Find what format a file is in, and hand it to the reader for that."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fracas.language.source import NEWLINE
from fracas.library.code_blocks import code_blocks
from fracas.library.document import JSON_START, MOST_BYTES, Armour, Document
from fracas.library.readers import obsidian, plain_json, references, troika
from fracas.library.readers.fifth import database as fifth_database
from fracas.library.readers.fifth import improved_initiative, open5e
from fracas.library.readers.fifth import text as fifth_text
from fracas.library.readers.fifth.beyond import characters as beyond
from fracas.library.readers.fifth.fight_club import files as fight_club
from fracas.library.readers.fifth.five_tools import monsters as five_tools
from fracas.library.readers.fifth.foundry import files as foundry
from fracas.library.readers.old_school import text as old_school_text
from fracas.library.readers.old_school.specials import with_specials
from fracas.library.readers.ordinary import lines
from fracas.library.readers.spreadsheet import markdown, sheets
from fracas.library.readers.warhammer import text as warhammer_text
from fracas.library.report import Report
from fracas.model.errors import Malformed, StorageError

JSON_READERS = (five_tools, foundry, beyond, improved_initiative, open5e, fifth_database, troika)
TEXT_READERS = (obsidian, fifth_text, old_school_text, troika, lines, markdown, warhammer_text)
SUFFIXES = (".json", ".md", ".markdown", ".txt", ".csv", ".tsv", ".xlsx", ".xml", "")
MOST_FILES = 20_000
MOST_REFUSED_ALIKE = 3  # past which a file whose every record is refused alike gets one remark
FORMATS = "The manual's page Import formats lists those that can be read."
UNKNOWN = f"No stat block was found in it. {FORMATS}"


def read(document: Document, report: Report) -> None:
    """An import of one file."""
    read_one_of_many(document, report)
    finish(report)


def finish(report: Report) -> None:
    """Settle what had to wait for the last file."""
    references.resolve(report)
    report.creatures[:] = map(with_specials, report.creatures)


def read_one_of_many(document: Document, report: Report) -> None:
    """Whatever goes wrong with one file is a remark, so that the others still come in."""
    try:
        if len(document.data) > MOST_BYTES:
            raise Malformed(f"A file may be at most {MOST_BYTES // 1_000_000} MB.")
        if not document.data.strip():
            raise Malformed("It is empty.")
        if not document.looks_like_workbook and document.decoded.remark:
            report.note(document, document.decoded.remark)
        found, said = report.found, len(report.remarks)
        _read_as_its_kind(document, report)
        remarks = report.remarks[said:]
        if report.found == found and not remarks:
            raise Malformed(UNKNOWN)
        if report.found == found and len(remarks) > MOST_REFUSED_ALIKE and len({each.text for each in remarks}) == 1:
            del report.remarks[said:]
            first, every = remarks[0], f"All {len(remarks):,} records"
            raise Malformed(f"{every} fail as {first.name or 'the first'} does. {first.text}", first.line)
    except Malformed as error:
        report.skipped(document, error.line or 0, "", error.cause)


def _read_as_its_kind(document: Document, report: Report) -> None:
    if document.looks_like_json:
        _read_json(document, report)
    elif fight_club.claims(document):
        fight_club.read(document, report)
    elif sheets.claims(document):
        sheets.read(document, report)
    else:
        for reader in TEXT_READERS:  # one note may hold blocks of several kinds
            reader.read_text(document, report)
        _read_json_blocks(document, report)


def _read_json_blocks(document: Document, report: Report) -> None:
    """As a chat gives them, with talk around."""
    for block in code_blocks(NEWLINE.sub("\n", document.raw_text)):
        if block.label in ("", "json") and JSON_START.match(block.body):
            part = Document(document.name, block.body.encode(), document.source, document.armour, "utf-8", block.line)
            try:
                _read_json(part, report)
            except Malformed as error:
                report.skipped(document, block.line + (error.line or 1) - 1, "", error.cause)


def _read_json(document: Document, report: Report) -> None:
    whole = document.json
    records = five_tools.unpack(whole) or beyond.unpack(whole)
    records = records or improved_initiative.unpack_backup(whole, document, report) or list(_records(whole))
    rows = []
    for number, record in enumerate(records, 1):
        name = str(record.get("name") or record.get("Name") or "") if isinstance(record, dict) else ""
        line = document.line_of_name(name)
        try:
            if reader := _reader_of(record):
                reader.read_record(record, document, line, report)
            elif isinstance(record, dict) and plain_json.claims_record(record):
                rows += plain_json.read_record(record, document, line, report)
            else:
                raise Malformed("It is not a creature in any format that can be read.")
        except Malformed as error:
            report.skipped(document, line, name or f"record {number}", error.cause)
    sheets.read_rows(rows, document, report)


def _reader_of(record: Any) -> Any:
    return next((each for each in JSON_READERS if isinstance(record, dict) and each.claims_record(record)), None)


def _records(whole: Any) -> Iterator[Any]:
    """The items of a list, of a page of results or of a set of creatures; or else the one record."""
    if isinstance(whole, list):
        for item in whole:
            yield from _records(item) if isinstance(item, dict) else [item]
        return
    lists = [whole[key] for key in ("results", "creatures", "monsters") if isinstance(whole.get(key), list)]
    if lists and lists[0]:
        yield from _records(lists[0])
    elif _reader_of(whole) or plain_json.claims_record(whole):
        yield whole
    else:
        yield from list(plain_json.within(whole)) or [whole]


def documents_in(path: Path, source: str, armour: Armour, encoding: str = "") -> Iterator[Document]:
    """A file, or the likely files in a folder and beneath it, which share its name as their source."""
    try:
        files = [path]
        if path.is_dir():
            source, files = source or path.resolve().name, []
            for file in path.rglob("*"):
                hidden = any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
                if not hidden and file.suffix.casefold() in SUFFIXES and file.is_file():
                    files.append(file)
                if len(files) > MOST_FILES:
                    raise Malformed(f"{path} has more than {MOST_FILES:,} files. Import a folder within it.")
        for file in sorted(files):
            with file.open("rb") as opened:
                yield Document(str(file), opened.read(MOST_BYTES + 1), source, armour, encoding)
    except OSError as error:
        raise StorageError(f"Can't read {error.filename or path}: {error.strerror}.") from None
