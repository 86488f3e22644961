"""Bring the wordings of many publishers to one, so that a clause needs only one pattern.

In that wording the creature itself is `self`, a save is `save con 13`, and `13 (2d8 + 4)` is `2d8+4`.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fracas.model.effect import DAMAGE_TYPES
from fracas.model.stats import SIZES

CONDITIONS = (
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
)  # fmt: skip
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MOST_PROSE = 3_000
MOST_SENTENCE = 600

TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
KIND = f"(?:{'|'.join(CREATURE_TYPES)}|elf|elves)s?"
SIZE = f"(?:{'|'.join(SIZES)})"
STAT = "(?:str|dex|con|int|wis|cha)"
DICE = r"[0-9]{1,3}d[0-9]{1,3}(?:[-+][0-9]{1,3}(?:d[0-9]{1,3})?){0,3}"
AMOUNT = rf"(?:{DICE}|[0-9]{{1,4}})"
AND = r"(?:,? and |,? or |, )"
SAVE = rf"save (?P<stat>{STAT}) (?P<dc>[0-9]{{1,2}})\b"
ON_FAILURE, ON_SUCCESS = "on a failure", "on a success"

_NOT_ITSELF = {"target", "creature", "attack", "first", "effect", "damage", "spell", "area", "the", "of", "following"}
_BREAK = re.compile(r"\n|(?<=[.!])(?<!\bvs\.)(?<!\bft\.)(?<!\bmin\.) +|(?<=ft\.|in\.) +(?=[A-Z])")
_OPENER = re.compile(r"(?:The|If the|When the) ([^\W\d_]{2,30})")
_EITHER = rf"(?: or {STAT})?"
_REWORDINGS = tuple(
    (re.compile(other), usual)
    for other, usual in (
        (r"(?<=[0-9]) ?(?:ft\b\.?|'(?!s)|-f(?:oo|ee)?t\b\.?| foot\b)", " feet"),
        (r"\b(?:hp|hit point)\b(?! max)", "hit points"),
        (r"\b(?:hp|hit points?) max(?:imum)?\b|\bmaximum hit points\b", "maximum"),
        (r"\bmins?\b\.?", "minute"),
        (r"\bhrs?\b", "hour"),
        (r"\b(?:vs\b\.?|versus)", "against"),
        (r"\bparalysed\b", "paralyzed"),
        (r"\b(?:cannot|cant|can not)\b", "can't"),
        (r"\b(is|does)(?:nt| not)\b", r"\1n't"),
        (r"\bsaving throw", "save"),
        (r"\bre-?save\b", "repeat the save"),
        (r"\b(str)ength\b|\b(dex)terity\b|\b(con)stitution\b|\b(int)elligence\b|\b(wis)dom\b|\b(cha)risma\b",
         r"\1\2\3\4\5\6"),
        (r"(?<=[0-9]) ?d ?(?=[0-9])", "d"),
        (r"(?<=[0-9]) ?([-+]) ?(?=[0-9]{1,3}(?:d[0-9]{1,3})?(?![0-9]| ?\())", r"\1"),
        (rf"(?:\b[0-9]{{1,4}} ?)?\( ?({DICE}) ?\)", r"\1"),
        (r"\b(one|two|three|ten) (?=(?:round|minute|hour|day)s?\b)", lambda it: f"{NUMBERS.index(it[1]) + 1} "),
        (r"\bpoints of ", ""),
        (rf"\b({TYPE}) damage or ({TYPE}) damage", r"\1 or \2 damage"),
        (r" \(as (?:per )?the (?:[a-z]+ )?spell\)", ""),
        (r"\baffected (?:as if )?by (?:an?|the) (confus|slow)(?:ion)? spell", r"\1ed"),
        (rf"\b(?:has|have|gains?|having) the ({CONDITION}(?:{AND}{CONDITION}){{0,4}}) conditions?", r"is \1"),
        (r"\bdoesn't is\b", "isn't"),
        (rf"\bdc:? ?([0-9]{{1,2}}) ({STAT}){_EITHER} save\b", r"save \2 \1"),
        (rf"\b({STAT}){_EITHER} save(?::|,| with a| against| at)? \(?dc:? ?([0-9]{{1,2}})\b\)?(?!\+)", r"save \1 \2"),
        (rf"\bdc ([0-9]{{1,2}}) ({STAT})(?= or (?!{STAT}))", r"save \2 \1"),
        (rf"\(dc ([0-9]{{1,2}}) ({STAT}),? ", r"(save \2 \1 "),
        (r"^(?:first )?failure:", f"{ON_FAILURE},"),
        (r"^success:", f"{ON_SUCCESS},"),
        (r"^failure by 5 or more:", "if the save fails by 5 or more,"),
        (r"\bon (?:a )?fail(?:ed save|ure|ed one)?\b"
         r"|\bif (?:the save|it|(?:the|an?) (?:target|creature)) fails(?: (?:the|this|its) save)?(?=,)", ON_FAILURE),
        (r"\bon (?:a )?success(?:ful (?:save|one))?\b|\bif the save (?:is successful|succeeds)(?=,)", ON_SUCCESS),
        (r"\b(at|until) (start|end|beginning)\b", r"\1 the \2"),
        (r"\bthe beginning of\b", "the start of"),
        (rf"\b(?:the |that )?(?:{CONDITION} )?(?:target|creature)'?s(?= (?:next )?turn| speed| maximum)|\btheir\b",
         "its"),
        (r"\b(?:his|her)(?= (?:next )?turn)", "self's"),
    )
)  # fmt: skip


class Sentence(NamedTuple):
    written: str
    plain: str


class Wording:
    """That of one stat block, which calls its creature by a word of its name or by some other noun."""

    def __init__(self, name: str, proses: Iterable[str]) -> None:
        openers = Counter(found[1].lower() for each in proses if (found := _OPENER.match(each)))
        nouns = {*re.findall(r"[^\W\d_]{1,30}", name.lower())[:8], *(word for word, _ in openers.most_common(2))}
        endings = {noun[at:] for noun in nouns for at in range(3, len(noun) - 3)}  # a warhorse is "the horse"
        self.nouns = (nouns | endings) - _NOT_ITSELF

    def sentences(self, prose: str) -> list[Sentence]:
        pieces = (" ".join(each.split()) for each in _BREAK.split(re.sub(r"[*_]", "", prose[:MOST_PROSE])))
        return [Sentence(each, self._plain(each[:MOST_SENTENCE])) for each in pieces if each]

    def _plain(self, sentence: str) -> str:
        text = " ".join(self._with_self(sentence.lower().replace("—", ", ").split()))
        for other, usual in _REWORDINGS:
            text = other.sub(usual, text)
        return text.rstrip(". ")

    def _with_self(self, words: list[str]) -> list[str]:
        found: list[str] = []
        for word in words:
            noun = re.match(r"([^\W\d_]+)(?:-o'-\w+|-[\w-]+)?('s|')?([^\w']*)$", word)
            if (
                noun
                and found[-1:] in (["the"], ["this"], ["self"])
                and {noun[1], noun[1].removesuffix("s")} & self.nouns
            ):
                owns = noun[2] or noun[1] not in self.nouns  # some files have lost their apostrophes
                found[-1] = f"self's{noun[3]}" if owns else f"self{noun[3]}"
            else:
                found.append(word)
        return found


def written(sentences: Iterable[Sentence]) -> str:
    return " ".join(each.written for each in sentences)


def plain(sentences: Iterable[Sentence]) -> str:
    return ". ".join(each.plain for each in sentences)


def count_of(word: str) -> int:
    if word in NUMBERS:
        return NUMBERS.index(word) + 1
    return int(word) if word.isdigit() else 1


def kinds_in(text: str) -> tuple[str, ...]:
    found = re.findall(rf"\b{KIND}\b", text)
    return tuple(dict.fromkeys(each.replace("elves", "elf").removesuffix("s") for each in found))
