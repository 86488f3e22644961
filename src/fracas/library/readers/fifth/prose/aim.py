"""Whom an action takes, and what sets a trait off, from the words before its first save, damage or condition."""

import re
from typing import Any

from fracas.library.readers.fifth.attacks import USUAL_REACH
from fracas.library.readers.fifth.prose.wording import AND, CONDITION, KIND, NUMBERS, SIZE, count_of, kinds_in
from fracas.model.meaning import When

Fields = dict[str, Any]

_ONES = rf"(?:creature|target|enemy|enemie|all(?:y|ie)|foe|{KIND})"
_ADJECTIVES = r"(?:(?!of |feet |the )[\w-]+,? ){0,4}?"
_EACH = re.compile(
    rf"\b(?:each|every|all|any|one or more)(?: of (?:those|the|these))? {_ADJECTIVES}{_ONES}s?\b"
    r"|(?:^|[.,] )(?:[a-z-]+ )?(?:creatures|those|all|anyone|everyone) (?:with)?in\b"
    r"|\b(?:cone|line|cube|sphere|radius|cylinder|emanation)\b(?! of sight)"
)
_SOME = re.compile(rf"\b({'|'.join(NUMBERS)}|[1-9]|an?|another) {_ADJECTIVES}{_ONES}s?\b")
_BOLTS = re.compile(rf"\b({'|'.join(NUMBERS[1:])}) [a-z ]{{1,30}}, each of which")
_KINDS = rf"(?:an? )?{KIND}(?:{AND}(?:an? )?{KIND}){{0,4}}\b"
_NOT = re.compile(rf"\b(?:non-?|isn't |aren't |other than |except ){_KINDS}")
_ONLY = re.compile(
    rf"\b(?:each|every|one|any|all|an?) (?:living )?({KIND}(?:{AND}{KIND}){{0,4}})\b(?! or (?:other )?creat)"
)
_WITHIN = re.compile(r"\bwithin ([0-9]{1,4}) feet")
_ITSELF = "(?:self|it|she|he)"
_TRIGGERS: tuple[tuple[re.Pattern[str], Fields], ...] = tuple(
    (re.compile(pattern), fields)
    for pattern, fields in (
        (rf"\b(?:when|if) {_ITSELF} (?:dies|is (?:killed|slain|destroyed)|(?:is reduced|drops) to 0 hit points)",
         {"trigger": "on death"}),
        (rf"\bhits {_ITSELF} with a melee|\bhits (?:her|him) with a melee|\b{_ITSELF} is hit (?:by|with) a melee",
         {"trigger": "when hit", "in_melee": True, "whom": "attacker"}),
        (r"\b(?:creature|enemy|humanoid)[a-z' ]{0,40} (?:starts|begins) its turn (?:within|in an? [0-9]+ feet"
         r"|in the aura)",
         {"trigger": "at enemy turn start"}),
        (r"^at the start of (?:each of )?(?:self's|its) turns?,? (?:each|all|any|every)", {"trigger": "at turn start"}),
        (r"^at the end of (?:each of )?(?:self's|its) turns?,? (?:each|all|any|every)", {"trigger": "at turn end"}),
    )
)  # fmt: skip
_CHARGE = re.compile(
    rf"\b(?:if|when) {_ITSELF} (?:moves|flies|swims) (?:at least )?[0-9]+ feet\+? [a-z ]{{0,30}}towards? "
    r"[a-z ]{1,20}?,? (?:and|then)(?: then)? hits [a-z ]{0,20}?with (?P<weapon>[a-z' -]{1,40}?) "
    r"(?:on|in|during) the same turn"
)
# What happens later, or only sometimes, would be misplayed if it happened as the action is taken.
_NOT_NOW = re.compile(
    r"\b(?:starts?|ends?|begins?) (?:its|a) turn|\benters?\b|\bmoves? (?:into|through)|\b(?:first|next) time\b"
    r"|\btouches (?:self|it)\b"
    r"|\bat the (?:start|end) of\b|\bwhen(?:ever)?\b(?! [a-z ]{1,20} (?:appears|starts|lands))|\bfor (?:each|every)\b"
    r"|\bif\b(?! (?:the|that|a) (?:target|creature) (?:can (?:see|hear)|is a creature,))|\bself (?:must|takes)\b"
    r"|\bcan $"
)
# These sound as if they came later, and are part of the action.
_TRAMPLES = r"(?:the first time|whenever|when) (?:self|it) (?:enters|moves through) a creature's space"
_IN_THE_ACT = re.compile(rf"{_TRAMPLES}|(?<=in the area )when self [a-z]+s\b")
_SPARES = re.compile(
    rf"({_KINDS})(?: creatures)? (?:are|is) (?:immune to|unaffected by) (?:this|the) (?:effect|action)"
)


def read_aim(head: str) -> Fields:
    fields: Fields = {}
    each, some = _EACH.search(head), _BOLTS.search(head) or _SOME.search(head)
    counted = each and some and some.start() < each.start() and re.search("up to|as many as", head)
    if re.search(_TRAMPLES, head) or (each and not counted):
        fields["whom"] = "area"
    elif some or re.search(r"\btarget\b", head):
        fields |= {"whom": "creature", "count": str(count_of(some[1]) if some else 1)}
        if far := _WITHIN.search(head):
            fields["range"] = int(far[1])
        elif re.search(r"\btouches\b", head):
            fields["range"] = 0
    if spared := _NOT.search(head):
        fields["never"] = kinds_in(spared[0])
    elif fields and (taken := _ONLY.search(head)) and not re.search(r"\b(?:each|one) (?:\w+ )?creature", head):
        fields["only"] = kinds_in(taken[1])
    return fields


def needs_in(head: str) -> tuple[When, ...]:
    """What has to be so of a target."""
    found = []
    if size := re.search(rf"\b({SIZE}) or smaller (?:creature|target|humanoid)", head):
        found.append(When((f"target at most {size[1]}",)))
    if weak := re.search(r"\b(?:has|with) (0|[0-9]{1,4}(?= hit points or (?:fewer|less))) hit points", head):
        found.append(When((f"target hp at most {weak[1]}",)))
    held = re.search(rf"\b(?:creatures?|target) (?:(?:that )?is )?({CONDITION}) by (?:self|it)\b", head)
    state = re.search(rf"\b(?:one|an?|each) ({CONDITION}) (?:creature|target)|\bthat is ({CONDITION})(?=$|\.)", head)
    if (known := held or state) and "willing" not in head and not re.search(r"\bor (?:an? |one |creature)", head):
        found.append(When((f"target {known[1] or known[2]}",)))
    return tuple(found)


def read_trigger(head: str, weapons: list[str]) -> Fields:
    if charge := _CHARGE.search(head):
        named = tuple(f"with {each}" for each in weapons_in(charge["weapon"], weapons))
        when = (When(("charging",)), When(named)) if named else (When(("charging",)),)
        return {"trigger": "when I hit", "in_melee": True, "when": when}
    fields = next((dict(fields) for pattern, fields in _TRIGGERS if pattern.search(head)), {})
    if fields.get("trigger") in ("on death", "at turn start", "at turn end"):
        aim = read_aim(head)
        return fields | aim if aim.get("whom") == "area" else {}
    if fields.get("trigger") == "at enemy turn start":
        fields |= {key: value for key, value in read_aim(head).items() if key in ("only", "never")}
        far = re.search(r"(?:within|in an?) ([0-9]{1,4}) feet", head)
        if far and int(far[1]) > USUAL_REACH:
            fields["range"] = int(far[1])
    return fields


def happens_now(head: str) -> bool:
    return not _NOT_NOW.search(_IN_THE_ACT.sub("", head))


def spared_in(sentence: str) -> tuple[str, ...]:
    """The kinds of creature, if it says no more than that they are immune."""
    return kinds_in(found[1]) if (found := _SPARES.fullmatch(sentence)) else ()


def weapons_in(text: str, weapons: list[str]) -> list[str]:
    """Those of the sheet that it names, in its order, whether singular or plural."""
    stems = {each.casefold(): re.sub("(?:ves|f|s)$", "", each.casefold()) for each in weapons if "(" not in each}
    places = {name: re.search(rf"\b{re.escape(stem)}(?:s|es|f|ves)?\b", text) for name, stem in stems.items()}
    return sorted((name for name, found in places.items() if found), key=lambda name: text.find(stems[name]))
