"""Find the creatures and characters in a file. Each is parsed alone, so that a stray & spoils only its own."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml.ElementTree import fromstring

from fracas.library.document import MOST_DEPTH, TOO_DEEP, Document
from fracas.library.readers.fifth.fight_club import characters, monsters
from fracas.library.report import Report
from fracas.model.errors import Malformed

ROOT = re.compile(r"<(compendium|campaign|data|characters?|monsters?|n?pc)(?: [^<>]{0,200})?>\s*<", re.I)
# A <pc> may be no more than the wrapping of a <character>, and an encounter's <monster> no more than a name.
OPENING = re.compile(r"<!--|<(monster|n?pc|character)(?:\s[^<>]{0,200})?(?<!/)>(?![^<]*</|\s*<character\b)", re.I)
NAME = re.compile(r"<name>([^<>]{1,80})<", re.I)


def claims(document: Document) -> bool:
    if document.looks_like_workbook:
        return False
    start = document.raw_text.lstrip("\ufeff \t\r\n")[:20_000]
    return start.startswith("<") and bool(ROOT.search(start))


def read(document: Document, report: Report) -> None:
    for line, text in _records(document.text):
        try:
            record = _parsed(text, line)
            reader = characters if record.find("class/name") is not None else monsters
            reader.read_record(record, document, line, report)
        except Malformed as error:
            name = NAME.search(text)
            report.skipped(document, error.line or line, name[1].strip() if name else "", error.cause)

    root = ROOT.search(document.raw_text)
    if root and f"</{root[1]}" not in document.raw_text[-2_000:]:
        report.note(document, "The file breaks off before its end, so some of it may be missing.")


def _records(text: str) -> Iterator[tuple[int, str]]:
    """One that is never closed ends where the next of its kind opens."""
    at, counted, line = 0, 0, 1
    while opening := OPENING.search(text, at):
        ending = rf"</{opening[1]}\s*>|(?=<{opening[1]}[\s>])" if opening[1] else "-->"
        end = re.compile(ending, re.I).search(text, opening.end())
        at = end.end() if end else len(text)
        if not end and not opening[1]:
            raise Malformed("A comment is never closed.", text.count("\n", 0, opening.start()) + 1)
        if opening[1]:
            line, counted = line + text.count("\n", counted, opening.start()), opening.start()
            yield line, text[opening.start() : at]


def _parsed(text: str, line: int) -> Element:
    """With its tags in lower case. No DTD comes with a record, so no entity of the file's own is expanded."""
    try:
        record = fromstring(text.encode(errors="replace"), forbid_dtd=True)
    except ParseError as error:
        hint = " Write & as &amp;." if re.search(r"&(?!#?\w{1,10};)", text) else ""
        raise Malformed(
            f"It is not whole XML: {ErrorString(error.code)}.{hint}", line + error.position[0] - 1
        ) from None
    level = [record]
    for _ in range(MOST_DEPTH):
        for each in level:
            each.tag = each.tag.lower()
        level = [child for each in level for child in each]
    if level:
        raise Malformed(TOO_DEEP)
    return record
