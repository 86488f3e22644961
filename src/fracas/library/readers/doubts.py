"""What a reader had to guess or leave out, kept until it knows that the record has come in."""

from dataclasses import dataclass, field

from fracas.library.document import Document
from fracas.library.report import Report


@dataclass
class Doubts:
    guessed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    conventions: list[str] = field(default_factory=list)  # guesses about how the whole file is written

    def tell(self, report: Report, document: Document, line: int, name: str) -> None:
        """All but the conventions, which `tell_conventions` gives once for the file."""
        for text in self.guessed:
            report.guessed(document, line, name, text)
        for text in self.left_out:
            report.left_out(document, line, name, text)


def tell_conventions(records: list[Doubts], report: Report, document: Document) -> None:
    for text in dict.fromkeys(text for doubts in records for text in doubts.conventions if text):
        report.guessed(document, 0, "", text)
