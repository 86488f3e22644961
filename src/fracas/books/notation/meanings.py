"""Modifiers, and the meaning of a label."""

import re

from fracas.books.notation.words import amount_of, clauses_of, pattern_of, split_when, stat_of, unreadable, word_of
from fracas.model import limits
from fracas.model.effect import DAMAGE_TYPES
from fracas.model.errors import Malformed, nearest
from fracas.model.meaning import Meaning, Modifier
from fracas.model.notation import MODIFIERS

EXAMPLES = tuple(
    each.format(signed="+2", amount="16", stat="dex", type="fire", word="cold") for each in MODIFIERS.values()
)
OTHER_WORDINGS = (
    (r"^adv\b", "advantage"),
    (r"^dis\b", "disadvantage"),
    (r"^(advantage|disadvantage) (?!on )", r"\1 on "),
    (r"^([-+]\S+) (?:to|on) (?!hit)", r"\1 "),
    (r"\b(?:to hit|attack rolls|attack)$", "attacks"),
    (r"\b(?:saving throws|save)$", "saves"),
    (r"^(?:resists|resistant to|resistance to) ", "resist "),
    (r"^(immune|vulnerable) to ", r"\1 "),
)
TAKE_TYPES = ("resist", "immune", "vulnerable", "absorb", "damage", "attackers damage")


def read_meaning(label: str, text: str) -> Meaning:
    """What follows the equals sign. Raises Malformed."""
    clauses, note, _ = clauses_of(text)
    if not clauses and not note:
        raise Malformed(f"Say what {label} does, as in `+1d4 attacks, resist cold`, or `nothing`.")
    if clauses == ["nothing"]:
        return Meaning(label, (), note)
    modifiers: list[Modifier] = []
    for clause in clauses:
        if not (found := read_modifiers(clause)):
            raise unreadable(clause, EXAMPLES)
        modifiers += found
    if len(modifiers) > limits.CLAUSES:
        raise Malformed(f"A meaning may have at most {limits.CLAUSES} modifiers.")
    return Meaning(label, tuple(modifiers), note)


def read_modifiers(clause: str) -> list[Modifier]:
    """None if it is no modifier, and several for `resist cold and fire`."""
    text, when = split_when(clause)
    needed = text.endswith(" when needed")
    text = text.removesuffix(" when needed")
    for other, usual in OTHER_WORDINGS:
        text = re.sub(other, usual, text)
    for kind, wording in MODIFIERS.items():
        if not (found := pattern_of(wording).fullmatch(text)):
            continue
        if needed and kind not in ("attacks", "saves"):
            raise Malformed(f"In '{clause}': `when needed` is for what is added to attacks or saves.")
        parts = found.groupdict()
        amount, word = amount_of(parts["amount"]) if "amount" in parts else "", parts.get("word") or ""
        if "{stat}" in wording:
            return [Modifier(kind, amount, stat_of(word), when, needed)]
        words = [word_of(each) for each in re.split(" and | or ", word)]
        if not all(each[:1].isalpha() for each in words[1:]):
            continue
        if kind in TAKE_TYPES:
            for each in words:
                check_type(each)
        return [Modifier(kind, amount, each, when, needed) for each in words]
    return []


def check_type(word: str) -> None:
    """A type of one's own is allowed, but not one that is a slip away from a usual one."""
    if word and word not in DAMAGE_TYPES and (meant := nearest(word, DAMAGE_TYPES, 0.8)) and word != f"{meant}ed":
        raise Malformed(f"'{word}' is not a usual damage type. Did you mean {meant}?")
