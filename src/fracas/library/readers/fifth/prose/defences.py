"""The lines for resistances, immunities and vulnerabilities."""

import re

from fracas.library.readers.fifth.prose.wording import CONDITIONS
from fracas.model.effect import DAMAGE_TYPES

PHYSICAL = ("bludgeoning", "piercing", "slashing")
MOST_FIELD = 1_000
_APPLIED = (*DAMAGE_TYPES, *CONDITIONS, "all")
_PLAIN = {*_APPLIED, "and", "damage", "none"}
_NONMAGICAL = re.compile(
    r"(?:(?:bludgeoning|piercing|slashing|and|damage|from|[ ,]){3,30}|b/p/s |damage from )?"
    r"(?:non-?magic(?:al)?|mundane)(?P<rest>.*)"
)
_BUT_FOR = re.compile(
    r"(?:attacks?|weapons?|damage|sources|that|aren'?t|are|not|made|with|w/|non-?|or|and|b/p/s|bludgeoning|piercing"
    r"|slashing|silver(?:ed)?|adamantine|[ ,.])*"
)


def defences_in(text: str) -> tuple[list[str], list[str]]:
    """Those that a fight can apply, and the clauses that it can't. In 2024, conditions are on the same line."""
    text = text[:MOST_FIELD].lower().replace("paralysed", "paralyzed").replace("exhausted", "exhaustion")
    found: list[str] = []
    left: list[str] = []
    for clause in text.split(";"):
        items, apart = _less_odd_conditions(clause.split(","))
        left += apart
        plain, rest = _sorted_out(items)
        found += [word for item in plain for word in _words(item) if word in _APPLIED]
        if mundane := _mundane(rest):
            found.append(mundane)
        elif rest:
            left.append(rest)
    return list(dict.fromkeys(found)), left


def _less_odd_conditions(items: list[str]) -> tuple[list[str], list[str]]:
    """A condition's proviso is its own, so such an item is set apart, as is a condition that is unknown."""
    if not any(word in CONDITIONS for item in items for word in _words(item)):
        return items, []
    kept, apart = [], []
    for at, item in enumerate(items):
        if _PLAIN.issuperset(words := _words(item)):
            kept.append(item)
        elif set(words) & set(DAMAGE_TYPES):  # its proviso may run on to the end
            kept += items[at:]
            break
        else:
            apart.append(item)
    return kept, [",".join(apart).strip()] if apart else []


def _sorted_out(items: list[str]) -> tuple[list[str], str]:
    """The items that hold with no proviso, and the text of the others."""
    odd = [at for at, item in enumerate(items) if not _PLAIN.issuperset(_words(item))]
    if not odd:
        return items, ""
    first, words = odd[0], _words(items[odd[0]])
    # In "cold, bludgeoning, and slashing from nonmagical attacks" the proviso covers all but cold.
    shared: tuple[str, ...] = DAMAGE_TYPES if words[0] == "and" else ()
    if set(words) & set(PHYSICAL):
        shared = PHYSICAL
    while first and set(_words(items[first - 1])) & set(shared):
        first -= 1
    return items[:first], ",".join(items[first:]).strip()


def _words(item: str) -> list[str]:
    return re.findall("[a-z]+", item)


def _mundane(text: str) -> str:
    found = _NONMAGICAL.fullmatch(text)
    if not found or not _BUT_FOR.fullmatch(found["rest"]) or sum(each in text for each in PHYSICAL) in (1, 2):
        return ""
    if "silver" in text:
        return "" if "adamantine" in text else "nonsilvered"
    return "nonadamantine" if "adamantine" in text else "nonmagical"
