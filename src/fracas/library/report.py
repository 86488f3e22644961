"""What came of an import: the creatures, and what was skipped, guessed or left out."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from fracas.library.cleaning import cleaned
from fracas.library.document import Document
from fracas.model.creature import Creature, Encounter
from fracas.model.errors import Malformed
from fracas.model.text import counted, listed

MOST_CREATURES = 20_000  # in one import
LONGEST_NAME = 80  # in a remark


class Remark(Struct, frozen=True):
    kind: Literal["skipped", "guessed", "left out", "note"]
    file: str
    line: int  # 0 if it is about the whole file
    name: str
    text: str

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else "", self.name)))
        return f"{self.kind.capitalize()}: {where}: {self.text}"


def in_brief(remarks: list[Remark]) -> list[str]:
    """Those that say the same of many creatures share a line, so that the rare ones are seen."""
    alike: dict[tuple[str, str, int], list[Remark]] = {}
    for index, remark in enumerate(remarks):
        apart = index if remark.kind == "skipped" else 0  # each that did not come in has a line of its own
        alike.setdefault((remark.kind, remark.text, apart), []).append(remark)
    lines = []
    for first, *more in alike.values():
        others = listed((each.name or each.file for each in more), most=100)
        lines.append(f"{first} (Likewise: {others}.)" if more else str(first))
    return lines


class Reference(NamedTuple):
    """A block that gives only what differs from another creature, which may be in a file that is still to come."""

    document: Document
    line: int
    base: str
    fields: dict[str, Any]


class Report:
    """What an import found. Readers give it creatures as they read them, and it makes each safe to store and play."""

    def __init__(self) -> None:
        self.creatures: list[Creature] = []
        self.encounters: list[Encounter] = []
        self.remarks: list[Remark] = []
        self.references: list[Reference] = []

    @property
    def found(self) -> int:
        return len(self.creatures) + len(self.encounters) + len(self.references)

    def __str__(self) -> str:
        encounters = f" and {counted(len(self.encounters), 'encounter')}" if self.encounters else ""
        skipped = sum(remark.kind == "skipped" for remark in self.remarks)
        and_skipped = f", and skipped {skipped}" if skipped else ""
        return f"Read {counted(len(self.creatures), 'creature')}{encounters}{and_skipped}."

    def add(self, document: Document, line: int, creature: Creature) -> bool:
        """Whether it came in."""
        if len(self.creatures) >= MOST_CREATURES:
            raise Malformed(f"One import may have at most {MOST_CREATURES:,} creatures.")
        try:
            creature, dropped = cleaned(creature, document.source)
        except Malformed as error:
            self.skipped(document, line, creature.name, error.cause)
            return False
        self.creatures.append(creature)
        document.names_and_hp.add((creature.name.casefold(), creature.hp))
        for text in dropped:
            self.left_out(document, line, creature.name, text)
        return True

    def skipped(self, document: Document, line: int, name: str, cause: str) -> None:
        """A record that did not come in."""
        self.remarks.append(Remark("skipped", document.name, line, name[:LONGEST_NAME], cause))

    def guessed(self, document: Document, line: int, name: str, text: str) -> None:
        self.remarks.append(Remark("guessed", document.name, line, name[:LONGEST_NAME], text))

    def note(self, document: Document, text: str) -> None:
        self.remarks.append(Remark("note", document.name, 0, "", text))

    def left_out(self, document: Document, line: int, name: str, text: str) -> None:
        """Part of a record that came in without it."""
        self.remarks.append(Remark("left out", document.name, line, name[:LONGEST_NAME], text))
