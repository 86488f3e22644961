"""Whether an armour class counts up or down, from the evidence in its file."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fracas.library.arithmetic import ascending_ac
from fracas.library.document import Armour, Document
from fracas.library.report import Report
from fracas.model.errors import Malformed

ARMOUR_CLASS = re.compile(
    r"([-+]?[0-9]{1,3})(?:[.,]0{1,9})?(?![0-9d]|[.,][0-9]|-\w)(?: ?([\[(/]) ?(-?[0-9]{1,2}) ?(?:[\])]|$))?"
)
WORST_DESCENDING = 10
PAIR_TOTALS = (19, 20)  # of the same armour class counted both ways, by the game
SAY_WHICH = "Import it again with --ac ascending or --ac descending."


class WrittenArmour(NamedTuple):
    """An armour class as it stands on the page."""

    value: int
    way: Armour = ""
    paired: bool = False


def read_armour(text: str, way: Armour = "") -> WrittenArmour | None:
    """`6`, `6 [13]` or `15 (leather)`. `way` is what its label says, if anything."""
    found = ARMOUR_CLASS.match(text)
    if not found:
        return None
    first = int(found[1])
    if found[2]:
        second = int(found[3])
        matched = first + second in PAIR_TOTALS
        if (found[2] == "[" and first <= WORST_DESCENDING) or (matched and first < second):
            return WrittenArmour(second, "ascending", paired=True)
        if found[2] == "[" and matched:
            return WrittenArmour(first, "ascending", paired=True)
    return WrittenArmour(first, way)


class ArmourScale:
    """The way that one file's unmarked armour classes run. `way` is empty if nothing settles it."""

    def __init__(
        self, written: Iterable[WrittenArmour | None], document: Document, report: Report, thac0: bool
    ) -> None:
        every = [each for each in written if each]
        unmarked = [each.value for each in every if not each.way]
        high, low = max(unmarked, default=0), min(unmarked, default=0)
        down = _why_descending(low, thac0, any(each.paired for each in every))
        up = ""
        if high > WORST_DESCENDING:
            up = f"it also has AC {high}"
        elif low == WORST_DESCENDING and not down:
            up = "none is below 10"
        self.way: Armour = document.armour
        if not self.way and bool(up) != bool(down):
            self.way = "ascending" if up else "descending"
            doubtful = [value for value in unmarked if 0 <= value <= WORST_DESCENDING]
            if doubtful and not (min(doubtful) == WORST_DESCENDING < high):
                other = "descending" if up else "ascending"
                text = f"AC {min(doubtful)} and the like are {self.way}, since {up or down}. If not, use --ac {other}."
                report.guessed(document, 0, "", text)

    def ascending(self, written: WrittenArmour) -> int:
        value = written.value
        likely = self.way
        if not 0 <= value <= WORST_DESCENDING:
            likely = "descending" if value < 0 else "ascending"
        way = written.way or likely
        if not way:
            raise Malformed(f"AC {value} could be ascending or descending. {SAY_WHICH}")
        return value if way == "ascending" else ascending_ac(value)


def _why_descending(lowest: int, thac0: bool, paired: bool) -> str:
    if lowest < 0:
        return f"it also has AC {lowest}"
    if thac0:
        return "it gives THAC0"
    return "it puts ascending ones in brackets" if paired else ""
