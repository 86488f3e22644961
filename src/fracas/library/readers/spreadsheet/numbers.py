"""Numbers as spreadsheets in any country write them."""

import re
from collections.abc import Iterable

from fracas.library.readers.typos import UNIT

NUMBER = re.compile(r"([-+]?[0-9]{1,12}|[-+]?(?=\.))(?:([.,/])([0-9]{1,20}))?(?![0-9]|[-.,/:]\w|-$|[deE][-+]?[0-9])")
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[, '][0-9]{3}){1,3}(?![0-9])")
POINTED = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,3}")
# What may follow a number: a unit, a mark, a bracket, a list or words. The `o` of `3o` and the `+2` of `9+2` may not.
AFTER = re.compile(rf"""\.?$| ?(?:{UNIT}|['"%*†(\[]|[,;:/] ?\S)|\.? (?:[-—] )?[^\W\d_]{{2}}""", re.I)
WIDE = str.maketrans("０１２３４５６７８９．，＋－", "0123456789.,+-")


def has_decimal_commas(cells: Iterable[str]) -> bool:
    return any(re.fullmatch(r"[-+−]?[0-9.]{1,12},[0-9]{1,2}", cell) for cell in cells)


def respelled(cell: str, decimal_commas: bool) -> str:
    """A cell that is all one number, with a decimal point and no exponent. Any other is left as it is."""
    number = cell.translate(WIDE)
    if decimal_commas and (POINTED.fullmatch(number.partition(",")[0]) or re.fullmatch(r"-?[0-9]+,[0-9]+", number)):
        number = number.replace(".", "").replace(",", ".")
    if re.fullmatch(r"[-+]?[0-9](?:\.[0-9]{1,20})?[eE][-+]0?[0-9]", number):
        return f"{float(number):.9f}".rstrip("0").rstrip(".")
    return number if re.fullmatch(r"[-+0-9.,]+", number) else cell


def read_number(text: str) -> tuple[float, str] | None:
    """The number that a cell begins with, and the rest of it: 12.0, 0,5, 1/4, 1,200 or `30 ft.`."""
    found = _leading_number(text)
    return found if found and AFTER.match(found[1]) else None


def _leading_number(text: str) -> tuple[float, str] | None:
    if grouped := THOUSANDS.match(text):
        return float(re.sub("[, ']", "", grouped[0])), text[grouped.end() :]
    found = NUMBER.match(text)
    if not found or not (found[3] or found[1].strip("+-")):
        return None
    if found[2] == "/":
        return (int(found[1]) / int(found[3]), text[found.end() :]) if found[1] == "1" and int(found[3]) else None
    return float(f"{found[1]}.{found[3] or 0}"), text[found.end() :]
