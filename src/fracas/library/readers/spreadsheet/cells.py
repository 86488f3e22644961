"""The cells of one row, sorted by what their columns mean, and an account of those that can't be played."""

import re
from typing import get_args

from fracas.books.catalog import style_of
from fracas.library.cleaning import one_line
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.spreadsheet.abilities import ABILITY_COLUMNS
from fracas.library.readers.spreadsheet.columns import LONGEST, Column
from fracas.library.readers.spreadsheet.numbers import POINTED, read_number, respelled
from fracas.library.signs import single_signs
from fracas.model.creature import Rules
from fracas.model.effect import CATEGORIES

RULES: dict[str, Rules] = {each: each for each in get_args(Rules)} | {"troika!": "troika"}
BLANK = ("", "-", "--", "—", "n/a", "na", "#n/a", "none", "null", "nan", "?")
TYPE_COLUMNS = ("type", "creature_type", "monster_type")
TARGETS = (*CATEGORIES, "morale")  # which may be written 12+
DECIMAL_POINT = "The point in a number such as 1.200 is a decimal point. For thousands, write 1200."


class Cells:
    """`rules` are those that its header suggests. It is `exported` if Fracas wrote its sheet."""

    def __init__(
        self, line: int, columns: list[Column], cells: list[str], rules: Rules, exported: bool, decimal_commas: bool
    ) -> None:
        self.line, self.exported = line, exported
        self.overflows = len(cells) > len(columns)
        filled = [(column, _unguarded(cell)) for column, cell in zip(columns, cells, strict=False) if cell]
        self.ability_cells: dict[str, str] = {}
        # Before abilities were played, a GM could have had a stat of one of these names.
        if exported and {column.stat for column in columns}.issuperset(ABILITY_COLUMNS):
            self.ability_cells = {column.stat: cell for column, cell in filled if column.stat in ABILITY_COLUMNS}
            filled = [(column, cell) for column, cell in filled if column.stat not in ABILITY_COLUMNS]
        self.titles = {column.key: column.title for column, _ in filled}
        self.notes = next((cell for column, cell in filled if column.key == "text"), "")

        plain = [(column, single_signs(one_line(cell[:LONGEST]))) for column, cell in filled if column.key != "text"]
        self.name = next((cell for column, cell in plain if column.key == "name"), "")
        plain = [(column, cell) for column, cell in plain if exported or cell.casefold() not in BLANK]
        plain = [(column, respelled(cell, decimal_commas)) for column, cell in plain]
        self.cells = {column.key: cell for column, cell in plain if column.key not in ("", "name")}
        self.others = [(column, cell) for column, cell in plain if not column.key and not column.attack]
        self.numbered = [(column, cell) for column, cell in plain if column.attack]
        self.type_text = "" if exported else ", ".join(cell for column, cell in plain if column.stat in TYPE_COLUMNS)
        self.rules = RULES.get(self.cell("rules").casefold(), rules)
        self.style = style_of(self.rules)

        # What has been made of them so far.
        self.stats: dict[str, float] = {}
        self.text: list[str] = []
        self.doubts = Doubts()
        if not (decimal_commas or exported) and any(POINTED.fullmatch(cell) for _, cell in plain):
            self.doubts.conventions.append(DECIMAL_POINT)

    def cell(self, key: str) -> str:
        return self.cells.get(key, "")

    def number(self, key: str) -> float | None:
        """Any words after it are kept as text."""
        found = read_number(self.cell(key).removesuffix("+") if key in TARGETS else self.cell(key))
        if not found and key in self.cells:
            self.leave_out(key)
        elif found and not re.fullmatch(r" ?(?:ft\.?|feet|'|\([-+][0-9]+\))?", found[1]):
            self.keep_as_text(key)
        return found[0] if found else None

    def keep_as_text(self, key: str) -> None:
        self.text.append(f"{self.titles[key]}: {self.cells[key]}")

    def leave_out_the_rest(self, key: str) -> None:
        self.keep_as_text(key)
        self.doubts.left_out.append(f"all but the first number of {self.titles[key]} '{self.cells[key][:40]}'")

    def leave_out(self, key: str) -> None:
        self.keep_as_text(key)
        dated = " (a spreadsheet may have made a date of it)" if re.match(r"[0-9]+[-/]\w+", self.cells[key]) else ""
        self.doubts.left_out.append(f"{self.titles[key]} '{self.cells[key][:40]}'{dated}")


def _unguarded(cell: str) -> str:
    """Without the quote that stops a spreadsheet from running it as a formula."""
    return cell[1:] if re.match(r"'[-=+@]", cell) else cell
