"""Find the features and spells of a sheet in the books, and in features.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from fracas.books import shelf
from fracas.library.formulas import worked_out
from fracas.library.readers.fifth.character.sheet import Feature, Sheet
from fracas.model import limits
from fracas.model.meaning import plain_name
from fracas.model.stats import ABILITIES

Rule = dict[str, Any]
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\*")


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("features.toml").read_text(encoding="utf-8"))


@cache
def _class_features(edition: str) -> frozenset[str]:
    """A monster's trait or a spell may have the name of a feature, and be another thing."""
    books = {shelf.FOLDER / "5e" / folder / "features.txt" for folder in ("", edition)}
    entries = (each for book in books if book.exists() for each in shelf.entries_in(book.read_text(encoding="utf-8")))
    return frozenset((*(plain_name(each.name) for each in entries if not each.is_meaning), *_tables()["shared_traits"]))


def bare(name: str) -> str:
    """The "rage" of "Rage (3/day) [2024]"."""
    return plain_name(BRACKETS.sub("", name[: 4 * limits.NAME]))


def names_for_feature(name: str) -> tuple[str, str]:
    """Sheets put a heading first, as in "Channel Divinity: Turn Undead"."""
    return bare(name), bare(name).rpartition(":")[2].strip()


def rule_for(feature: Feature, edition: str) -> Rule:
    """Empty if neither the tables nor the books that come with Fracas have it."""
    owner = bare(feature.of_class.name).partition(":")[0] if feature.of_class else ""
    for name in names_for_feature(feature.name):
        for key in (f"{owner}/{name}", name):
            if rule := _tables()[edition].get(key) or _tables()["2014"].get(key):
                return dict(rule)
        if name in _class_features(edition):
            return {"knows": [name]}
    return {}


def is_in_books(name: str) -> bool:
    """If so, the books add its bonuses in a fight, and the sheet's totals must go without them."""
    return "knows" in rule_for(Feature(name), "2024")


def is_on_the_sheet(name: str) -> bool:
    return any(re.fullmatch(pattern, each) for pattern in _tables()["on_the_sheet"] for each in names_for_feature(name))


def names_for_spell(name: str) -> tuple[str, str]:
    """What the books might call it."""
    without_wizard = bare(re.sub(r"^\w+['’]s ", "", name))
    return bare(name), _tables()["spells"].get(bare(name), without_wizard)


def figure(formula: str, feature: Feature, sheet: Sheet) -> int:
    level = feature.of_class.level if feature.of_class else sheet.level
    known = {key: sheet.modifier(key) for key in ABILITIES} | {"level": level, "prof": sheet.proficiency}
    return int(worked_out(formula, known))


def highest_figure(sheet: Sheet, key: str) -> int:
    """The highest `swings` or `fist` of all its features, or 0."""
    rules = ((rule_for(each, sheet.edition), each) for each in sheet.features)
    return max((figure(rule[key], feature, sheet) for rule, feature in rules if key in rule), default=0)
