"""The smallest parts of a line: its clauses, and the amounts, durations, labels and facts within them."""

import re
from collections.abc import Iterable
from functools import cache

from fracas.books.catalog import rule_sets
from fracas.dice.formula import FUNCTIONS
from fracas.dice.notation import Call, Name, parse_formula, walk
from fracas.model import limits
from fracas.model.ability import Lasts, Span
from fracas.model.effect import CATEGORIES, DAMAGE_TYPES
from fracas.model.errors import Malformed, nearest, suggest
from fracas.model.meaning import When
from fracas.model.notation import MOMENTS
from fracas.model.stats import ABILITIES, SIZES, SYNONYMS

FIGURES = (*ABILITIES, "level", "slot", "tier", "mod", "prof", "dc", "hp", "max_hp", "amount", "damage", "thac0")
TESTED = tuple(dict.fromkeys(name for rules in rule_sets() for name in rules.tested))
SAVES = (*ABILITIES, *CATEGORIES, *TESTED)
FACTS = (
    "melee", "ranged", "weapon", "spell", "magic", "critical", "advantage", "disadvantage", "charging", "source",
    "alone", "hurt", "bloodied", "ally beside target", "target hurt", "target bloodied", *DAMAGE_TYPES,
)  # fmt: skip

_NAMED = "|".join((*FIGURES, *FUNCTIONS, "dice"))
AMOUNT = rf"(?:[0-9(]|d[0-9%]|(?:{_NAMED})(?![\w']))\S*"
WORD = r"[^\W\d_][\w' /-]*"
STAT = "|".join((*SAVES, *(name for name, short in SYNONYMS.items() if short in ABILITIES)))
COUNTED_FACT = re.compile(rf"((?:damage|target hp|target cr|target level|target hd|target rank) at most) ({AMOUNT})")
NAMING_FACT = re.compile(rf"target at most (?:{'|'.join(SIZES)})|(?:with|self|target has my|target|against) {WORD}")

SPANS: dict[str, Span] = {"round": "round", "turn": "turn", "minute": "minute", "hour": "hour", "day": "day"}
OTHER_MOMENTS: dict[str, Span] = {
    "until my next turn": "my start",
    "until start of my next turn": "my start",
    "until their next turn": "their start",
    "until start of their next turn": "their start",
    "until end of their turn": "their end",
    "until end of my turn": "this turn",
}
ALL_MOMENTS = {text: span for span, text in MOMENTS.items()} | OTHER_MOMENTS
LASTS = rf"(?:{AMOUNT} (?:{'|'.join(SPANS)})s?|{'|'.join(ALL_MOMENTS)})"
AFTER_DICE = re.compile(r"(?<![a-z])d[0-9]\S* ([a-z]{1,20})\b")
NOTE = re.compile(r"(?:^|,)\s*(note|by hand)\s*:", re.IGNORECASE)


def clauses_of(text: str) -> tuple[list[str], str, bool]:
    """The clauses in one spelling, then the note as it was typed, and whether that was marked `by hand`."""
    marked = NOTE.search(text)
    note = " ".join(text[marked.end() :].split()) if marked else ""
    played = text[: marked.start()] if marked else text
    if len(played) > limits.LINE or len(note) > limits.NOTE:
        raise Malformed(f"A line may have {limits.LINE:,} characters, and its note {limits.NOTE:,}.")
    clauses = [_tidy(each) for each in split_at_commas(played)]
    return [each for each in clauses if each], note, bool(marked and marked[1].casefold() == "by hand")


def split_at_commas(text: str) -> list[str]:
    """But not at those within brackets."""
    pieces, depth = [""], 0
    for character in text:
        depth += {"(": 1, ")": -1}.get(character, 0)
        if character == "," and depth <= 0:
            pieces.append("")
        else:
            pieces[-1] += character
    return pieces


def _tidy(clause: str) -> str:
    clause = " ".join(clause.casefold().replace("’", "'").replace("−", "-").split()).removesuffix(".").strip()
    clause = re.sub(r"(?<=[(,]) | (?=[,)])", "", clause)
    clause = re.sub(r"(?<=[\w)]) ?([-+*/]) (?=[\w(])", r"\1", clause)
    clause = re.sub(r"(?<=[0-9]) (?=[-+][0-9])", "", clause)
    return re.sub(r"\buntil the (start|end)\b", r"until \1", clause)


def amount_of(text: str, also: str = "") -> str:
    """Dice, a number or a formula, which may name one more figure. Raises Malformed."""
    text = text.removeprefix("+")
    for part in walk(parse_formula(text)):
        if isinstance(part, Name) and part.name not in (*FIGURES, also):
            raise Malformed(f"'{part.name}' is not a figure that an amount can use. {suggest(part.name, FIGURES)}")
        if isinstance(part, Call):
            fewest, most = FUNCTIONS[part.name][1:] if part.name in FUNCTIONS else (2, 2)
            if part.name not in (*FUNCTIONS, "dice") or not fewest <= len(part.args) <= most:
                raise Malformed(f"Can't work out '{text}'. Write it like max(1,cha) or dice(level,6).")
    return text


def lasts_of(text: str) -> Lasts:
    if text in ALL_MOMENTS:
        return Lasts(ALL_MOMENTS[text])
    amount, unit = text.split()
    if amount.isdigit() and not int(amount[:9]):
        raise Malformed("Nothing lasts for no time.")
    return Lasts(SPANS[unit.removesuffix("s")], amount_of(amount))


def stat_of(text: str | None) -> str:
    return SYNONYMS.get(text, text) if text else ""


def word_of(text: str) -> str:
    if len(text := text.strip()) > limits.NAME:
        raise Malformed(f"A name has at most {limits.NAME} characters.")
    return text


def split_when(clause: str) -> tuple[str, tuple[When, ...]]:
    """A clause without the `if` and `unless` at its end, and those."""
    head, *rest = re.split(r"(?:^| )(if|unless) ", clause)
    facts = [tuple(map(_fact, each.split(" or "))) for each in rest[1::2]]
    return head, tuple(When(each, word == "unless") for word, each in zip(rest[::2], facts, strict=True))


def _fact(text: str) -> str:
    text = re.sub(r"^attacker\b", "target", text)
    if counted := COUNTED_FACT.fullmatch(text):
        return f"{counted[1]} {amount_of(counted[2])}"
    if text in FACTS or (NAMING_FACT.fullmatch(text) and " and " not in text):
        return word_of(text)
    known = (*FACTS, "self raging", "target prone", "with bite", "against poisoned", "damage at most 7")
    raise Malformed(f"'{text}' is nothing that `if` or `unless` can test. {suggest(text, known)}")


@cache
def pattern_of(wording: str) -> re.Pattern[str]:
    """For one of the wordings of `model.notation`."""
    for mark, pattern in {
        "{signed}": rf"(?P<amount>[-+]{AMOUNT})",
        "{amount}": rf"(?P<amount>{AMOUNT})",
        "{stat} ": rf"(?:(?P<word>{STAT}|concentration) )?",
        "{type} ": r"(?:(?P<word>[^\W\d_]+) )?",
        "{word}": rf"(?P<word>{WORD})",
    }.items():
        wording = wording.replace(mark, pattern)
    return re.compile(wording)


def unreadable(clause: str, examples: Iterable[str]) -> Malformed:
    for word in AFTER_DICE.findall(clause):
        if word not in DAMAGE_TYPES and (meant := nearest(word, DAMAGE_TYPES, 0.7)):
            return Malformed(f"Can't read '{clause[: limits.NAME]}'. For '{word}', did you mean {meant}?")
    near = nearest(clause, list(examples), 0)
    return Malformed(f"Can't read '{clause[: limits.NAME]}'. The nearest that would work is '{near}'.")
