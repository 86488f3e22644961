"""What follows an `if` in the prose, as facts that a fight can test."""

import re
from collections.abc import Callable
from typing import NamedTuple

from fracas.library.readers.fifth.prose.wording import AND, CONDITION, KIND, SIZE, kinds_in
from fracas.model.meaning import When

_JOINT = re.compile(r"[ ,]+|(?:and|that|who|if|the target|target|the creature|it|is|an?|creature|also)\b")
_KINDS = rf"(?:an? )?{KIND}(?:{AND}(?:an? )?{KIND}){{0,5}}\b"
# These are nearly always so, and so are taken as met. The sentence is shown, in case they are not.
_USUAL = re.compile(
    r"(?:self|it) (?:isn't|doesn't) (?:already |currently )?(?:have|grappl|grapp|constrict|incapacitated)[^,]*"
    r"|doesn't (?:already )?have (?:an?|one)\b[^,]*|or (?:an? )?(?:flammable )?object[a-z' ]*|living"
    r"|can (?:see|hear) (?:self|it)\b|self (?:isn't incapacitated|has (?:a|no) [^,]*)"
)
_FACTS: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], When]], ...] = tuple(
    (re.compile(pattern), fact)
    for pattern, fact in (
        (rf"({SIZE})(?: size| creature)? or smaller", lambda it: When((f"target at most {it[1]}",))),
        (rf"(?:other than |isn't |not |neither |non-){_KINDS}",
         lambda it: When(_targets(kinds_in(it[0])), unless=True)),
        (_KINDS, lambda it: When(_targets(kinds_in(it[0])))),
        (r"(?:has|with) ([0-9]{1,4}) (?:hit points or (?:fewer|less)|or fewer hit points)",
         lambda it: When((f"target hp at most {it[1]}",))),
        (r"self move[sd] (?:at least )?[0-9]+\+? feet (?:straight |in a straight line )?towards? (?:it|the target)"
         r"(?: immediately)? before the (?:hit|attack)", lambda _: When(("charging",))),
        (r"the attack(?: roll)? (?:had|has|was made with) advantage|self (?:has|had) advantage on the attack(?: roll)?",
         lambda _: When(("advantage",))),
        (r"self (?:is bloodied|has half (?:of )?its hit points or (?:fewer|less))", lambda _: When(("bloodied",))),
        (r"bloodied", lambda _: When(("target bloodied",))),
        (r"(?:doesn't have all(?: of)?|is missing any(?: of)?) its hit points", lambda _: When(("target hurt",))),
        (rf"({CONDITION}) by (?:self|it)\b", lambda it: When((f"target has my {it[1]}",))),
        (rf"(?:already )?((?:{CONDITION}|surprised)(?:,? or {CONDITION}|, {CONDITION}){{0,4}})",
         lambda it: When(_targets(tuple(re.findall(f"{CONDITION}|surprised", it[1]))))),
    )
)  # fmt: skip


class Facts(NamedTuple):
    tests: tuple[When, ...]
    assumed: bool  # something more was taken as met


def read_facts(text: str) -> Facts | None:
    """None unless the whole of it is understood."""
    found: list[When] = []
    at, assumed, said = 0, False, False
    while at < len(text):
        if word := _USUAL.match(text, at):
            assumed = said = True
        elif known := next(((it, fact) for pattern, fact in _FACTS if (it := pattern.match(text, at))), None):
            word, said = known[0], True
            found.append(known[1](word))
        elif word := _JOINT.match(text, at):
            said |= word[0] == "creature"
        else:
            return None
        at = word.end()
    return Facts(tuple(found), assumed) if said else None


def _targets(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"target {each}" for each in words)
