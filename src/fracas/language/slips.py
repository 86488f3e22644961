"""Words that can be read, but were probably meant otherwise. Each remark says how they were read."""

import re
from collections.abc import Iterable

from fracas.books.shelf import built_in_labels
from fracas.model import limits
from fracas.model.effect import DAMAGE_TYPES, UNLESS_MADE
from fracas.model.errors import nearest
from fracas.model.stats import ABILITIES

# The least and the most of a stat that any rule takes account of.
RANGES = {
    "tokens": (0, limits.TOKENS),
    "a": (1, limits.TURNS),
    "cards": (1, 5),
    "init_dice": (0, limits.DICE),
    "morale": (2, 12),
}
DEEDS = ("heal", "heals", "healing", "temp", "dmg")


def misspelt(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """What a word that is not among those was meant to be, if it is close to one or has its letters."""
    known = list(known)
    if word in known:
        return None
    return next((each for each in known if sorted(each) == sorted(word)), None) or nearest(word, known, cutoff)


def misspelt_damage_type(word: str) -> str | None:
    return misspelt(word, DAMAGE_TYPES)


def in_damage_types(key: str, types: Iterable[str]) -> list[str]:
    remarks = []
    for each in types:
        if each not in (*DAMAGE_TYPES, *UNLESS_MADE, "all") and not (key == "immune" and each in built_in_labels()):
            hint = f" Did you mean {meant}?" if (meant := misspelt_damage_type(each)) else ""
            remarks.append(f"{key}: '{each}' is no usual damage type, and counts only for damage dealt as that.{hint}")
    return remarks


def in_stat(key: str, typed: str, value: float) -> str:
    if key in ABILITIES and typed[0] in "+-":
        return f"{key}={typed} is taken as the score. For that modifier, write {key}={10 + 2 * value:g}."
    low, high = RANGES.get(key, (value, value))
    if not low <= value <= high:
        return f"{key} runs from {low:,} to {high:,}, so {typed} is no different from {min(high, max(low, value)):g}."
    return ""


def in_condition(label: str) -> str:
    """Only a condition with the same first letter is offered, or `hasted` would be taken for `exhausted`."""
    word = label.casefold()
    meant = misspelt(word, sorted(each for each in built_in_labels() if each[:1] == word[:1]), 0.8)
    return f"The effect is called '{label}', as typed. Did you mean {meant}?" if meant else ""


def in_label(label: str, later_words: list[str], clauses: Iterable[str]) -> str:
    """An effect's name runs on until a clause begins, and so takes in any clause that Fracas does not know."""
    meant = next(filter(None, (misspelt(word, clauses, 0.75) for word in later_words if len(word) > 3)), None)
    has_dice = any(re.fullmatch(r"[0-9]*d[0-9]+.*", word) for word in later_words)
    has_amount = len(later_words) > 1 and later_words[-1].isdigit()
    if not (meant or has_dice or has_amount or set(later_words) & set(DEEDS)):
        return ""
    hint = (
        f"Did you mean `{meant}`?" if meant else "An effect can have a duration, `concentration`, `damage` and `save`."
    )
    return f"All of '{label}' is taken for the effect's name, which does nothing by itself. {hint}"
