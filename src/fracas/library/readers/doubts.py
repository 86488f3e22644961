"""What a reader had to guess or leave out, kept until it knows that the record has come in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas.library.document import Document
from fracas.library.report import Report
from fracas.model.creature import Creature
from fracas.model.errors import Malformed


@dataclass
class Doubts:
    guessed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    conventions: list[str] = field(default_factory=list)  # guesses about how the whole file is written

    def tell(self, report: Report, document: Document, line: int, name: str) -> None:
        """All but the conventions, which `add_records` gives once for the file."""
        for text in dict.fromkeys(self.guessed):
            report.guessed(document, line, name, text)
        for text in dict.fromkeys(self.left_out):
            report.left_out(document, line, name, text)


class Pending(NamedTuple):
    """A record that has been found, and is still to be read."""

    line: int
    name: str
    read: Callable[[], Creature]  # raises Malformed
    doubts: Doubts  # which `read` fills


def add_records(records: Iterable[Pending], report: Report, document: Document) -> None:
    conventions: list[str] = []
    for line, name, read, doubts in records:
        try:
            creature = read()
        except Malformed as error:
            report.skipped(document, line, name, error.cause)
            continue
        if report.add(document, line, creature):
            doubts.tell(report, document, line, name)
            conventions += doubts.conventions
    for text in dict.fromkeys(filter(None, conventions)):
        report.guessed(document, 0, "", text)
