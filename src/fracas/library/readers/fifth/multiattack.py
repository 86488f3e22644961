"""Read how often each weapon swings from the prose of a Multiattack."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from fracas.library.readers.fifth.prose.wording import NUMBERS
from fracas.model.combatant import Weapon

TIMES = {"once": 1, "twice": 2, "thrice": 3}
COUNTS = {word: number for number, name in enumerate(NUMBERS, 1) for word in (name, str(number))} | TIMES
SWAP = re.compile(r"\b(?:in place of|instead of|replace|substitute|can't|cannot)")
MOST_PROSE = 800

Names = dict[tuple[str, ...], list[Weapon]]


@dataclass
class Routine:
    """One way to take the action."""

    swings: dict[str, int] = field(default_factory=dict)
    total: int = 0
    named: int = 0  # how many of the block's actions it draws on


def with_swings(weapons: list[Weapon], prose: str) -> tuple[list[Weapon], int, str]:
    """The weapons, the attacks in a routine that mixes them (or 0), and what had to be guessed."""
    prose, names, guess = prose[:MOST_PROSE].lower(), _names(weapons), ""
    routines: list[Routine] = []
    for sentence in re.split(r"[.;]", re.sub(r"\([^()]*\)", "", prose)):
        if swap := SWAP.search(sentence):
            sentence = sentence[: swap.start()].rpartition(",")[0] if not routines else ""
        found = _routines(_words(sentence), names, weapons)
        if found and routines and re.search(r"\b(?:also|then|additional|hits)\b", sentence):
            first, more = routines[-1], found.pop(0)
            first.swings |= {name: first.swings.get(name, 0) + count for name, count in more.swings.items()}
            first.total, first.named = first.total + more.total, first.named + more.named
            if re.search(r"\b(?:if|while|when)\b", sentence):
                guess = f"Its Multiattack has a condition, taken as met: {first.total} attacks."
        routines += found
    if re.search(r"\bas many\b|\bequal to\b|[0-9]d[0-9]", prose) or not routines:
        return weapons, 0, "Its Multiattack gives no fixed number of its attacks, so each swings once."
    swung = [replace(each, swings=max(1, *(one.swings.get(each.name, 1) for one in routines))) for each in weapons]
    return swung, max((routine.total for routine in routines if routine.named > 1), default=0), guess


def _words(text: str) -> list[str]:
    """In the singular, roughly, so that "claws" finds Claw."""
    words = re.findall(r"[^\W_]+", text.lower().replace("'s", ""))
    return [re.sub(r"(?<=ch|sh|ss)es$|(?<=..[^s])s$", "", word.replace("ves", "f")) for word in words]


def _names(weapons: list[Weapon]) -> Names:
    """Each weapon by its whole name and, failing that, by its last word: "fist" for Iron Fist."""
    whole: Names = {}
    short: Names = {}
    for weapon in weapons:
        if words := tuple(_words(weapon.name.partition("(")[0])[:4]):
            whole.setdefault(words, []).append(weapon)
            if words[-1] != "attack":
                short.setdefault(words[-1:], []).append(weapon)
    return short | whole


def _routines(words: list[str], names: Names, weapons: list[Weapon]) -> list[Routine]:
    routines = [Routine()]
    stated: dict[str, int] = {}  # "three melee attacks", by the word after the number
    count = last = at = 0  # the number that awaits its weapon, and the one used last
    kind, choice = "", False
    while at < len(words):
        word, ahead = words[at], words[at + 1 : at + 4]
        key = next((key for size in (4, 3, 2, 1) if (key := tuple(words[at : at + size])) in names), ())
        at += len(key) or 1
        if key:
            after = words[at : at + 2]
            times = after and (after[0] in TIMES or after[1:] == ["time"])
            own = count or (COUNTS.get(after[0], 0) if times else 0)
            if own and choice:
                routines.append(Routine())
            shared = choice or "combination" in words
            if not own and not shared and not stated and "with" in words[max(0, at - len(key) - 2) : at]:
                own = 1  # "attacks with its bite and twice with its claws"
            if swings := own or (last if shared else 0):
                routine = routines[-1]
                routine.swings |= dict.fromkeys(_of_kind(names[key], kind) or _of_kind(names[key], ""), swings)
                routine.total, routine.named, last = routine.total + own, routine.named + 1, swings
            if times and not count:
                at += 1  # that number is this weapon's, and not the next one's
            count, choice = 0, False
        elif word == "or":
            choice = bool(routines[-1].named)
        elif word in COUNTS:
            count = COUNTS[word]
            rest = [each for each in ahead if each not in ("melee", "ranged", "weapon", "spell")]
            if rest[:1] == ["attack"] or ahead[:1] == ["time"] or (word == "twice" and not stated):
                kind = ahead[0] if ahead else ""
                stated.setdefault(kind, count)
        elif word in ("a", "an") and not count and "attack" in ahead:
            count = 1
    limited = "only" in words and "which" in words  # "three attacks, only one of which can be a bite"
    if stated and (limited or not routines[0].named):
        limits, routines = routines[0].swings, []
        for kind, total in stated.items():
            free = dict.fromkeys(_of_kind(weapons, kind), 1 if "different" in words else total)
            routines.append(Routine(free | limits, total, len(free)))
    return [routine for routine in routines if routine.named]


def _of_kind(weapons: list[Weapon], kind: str) -> list[str]:
    """All of them, unless `kind` is melee or ranged."""
    if kind == "melee":
        return [each.name for each in weapons if not each.range]
    return [each.name for each in weapons if each.range or kind != "ranged"]
