"""Traits and reactions that change a roll or hit points, and have no save or target of their own."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from fracas.books import shelf
from fracas.books.notation.abilities import read_ability
from fracas.library.readers.fifth.prose.facts import read_facts
from fracas.library.readers.fifth.prose.outcomes import DAMAGE
from fracas.library.readers.fifth.prose.wording import AMOUNT, CONDITION, DICE, STAT, TYPE, Sentence, plain, written
from fracas.model.ability import Ability
from fracas.model.meaning import plain_name
from fracas.model.notation import ability_text

_IT = "(?:(?:self|it|she|he) )?"
_ALLY = r"(?:all(?:y|ies)\b[a-z' ]{0,30} within 5 feet of (?:the|that) (?:creature|target)|within 5 feet of an ally)"
_STOPPED = re.compile(r"\btakes? (.*?),? (?:this trait|it|its regeneration|regeneration) (?:doesn't|can't)")
_RISES = re.compile(r"(?:dies|destroyed) only if (?:it|she|he) starts")


def _regeneration(found: re.Match[str], text: str) -> str:
    stopped = _STOPPED.search(text)
    types = re.findall(TYPE, stopped[1]) if stopped else []
    clauses = [f"at turn start, heal {found[1]}"]
    if types:
        clauses.append(f"unless {' or '.join(types)}")
    if _RISES.search(text):
        clauses.append("even at 0 hp")
    return ", ".join(clauses)


def _save_advantage(found: re.Match[str], _: str) -> str:
    against = re.split(r", and (?:magic|it|self)\b", found["against"])[0]
    facts = [f"against {each}" for each in re.findall(CONDITION, against)]
    if re.search(r"\bpoison\b", against):
        facts += ["against poison", "against poisoned"]
    if re.search(r"\bturns? undead", against):
        facts.append("against turned")
    if re.search(r"\bmagic", against):
        facts.append("magic")
    elif "spells" in against:
        facts.append("spell")
    if not facts or re.search(r"\b(?:while|if|when|within|cast|created|from|of|that (?!would knock|turn))\b", against):
        return ""
    stats = [f"{each} " for each in re.findall(rf"\b{STAT}\b", found["stats"])] or [""]
    return ", ".join(f"advantage on {stat}saves if {' or '.join(dict.fromkeys(facts))}" for stat in stats)


def _attack_advantage(found: re.Match[str], _: str) -> str:
    opening = "advantage on attacks if melee" if found["melee"] else "advantage on attacks"
    if re.search(_ALLY, found["whom"]):
        return f"{opening} if ally beside target"
    facts = read_facts(re.sub(r"\bany\b", "a", found["whom"]).replace("it has surprised", "surprised"))
    if not facts or not facts.tests:
        return ""
    return " if ".join([opening, *(" or ".join(each.facts) for each in facts.tests)])


def _extra_damage(found: re.Match[str], text: str) -> str:
    if "included" in text:
        return ""
    opening = f"when I hit, {found['amount']} {found['type'] or ''} damage"
    once = ", 1/any turn" if re.search("once (?:per|each|a) turn", text) else ""
    if re.search(_ALLY, text) and re.search(r"\bhas advantage", text):
        return f"{opening}, if weapon, if advantage or ally beside target, unless disadvantage{once}"
    if re.search(_ALLY, text):
        return f"{opening}, if weapon, if ally beside target{once}"
    return f"{opening}, if target surprised{once}" if re.search(r"\bsurprises a creature", text) else ""


def _while_bloodied(found: re.Match[str], _: str) -> str:
    saves = ", advantage on saves if bloodied" if found[2] else ""
    return f"advantage on attacks{' if melee' if found[1] else ''} if bloodied{saves}"


def _parry(found: re.Match[str], text: str) -> str:
    if "melee" in text and "ranged" not in text:
        return f"when hit in melee, +{found[1]} ac"
    if re.search(r"\branged\b", text) and "melee" not in text:
        return f"when hit, +{found[1]} ac, if ranged"
    return f"when hit, +{found[1]} ac"


# A sentence, and the clauses that it comes to. Those are empty if it turns out to say something else.
_TRAITS: tuple[tuple[re.Pattern[str], Callable[[re.Match[str], str], str]], ...] = tuple(
    (re.compile(pattern), clauses)
    for pattern, clauses in (
        (rf"^{_IT}regains ({AMOUNT}) hit points at the start of (?:each of )?(?:its|self's) turns?"
         r"(?:,? (?:if|as long as|provided) [a-z]+ has at least 1 hit.*)?$", _regeneration),
        (rf"^at the start of (?:each of )?(?:its|self's) turns?,? {_IT}regains ({AMOUNT}) hit points$", _regeneration),
        (rf"^(?:if|when) {_IT}fails a save,? {_IT}can (?:choose to )?succeed instead",
         lambda *_: "when failing a save, succeed instead, preset"),
        (r"\btakes ([0-9]{1,3}) damage or less that would reduce [a-z]+ to 0 hit points.* 1 hit points instead",
         lambda it, _: f"when dropping, stay at 1 hp, if damage at most {it[1]}"),
        (rf"^(?:response: |if self [a-z ]*(?:wielding|can see)[a-z ]*, )?(?:they )?{_IT}adds? ([0-9]{{1,2}}) "
         r"to (?:its|her|his) ac against (?:one|an?|that|the) ", _parry),
        (rf"^whenever {_IT}(?:is )?subjected to ({TYPE})\b.* regains .*hit points equal to the",
         lambda it, _: f"absorb {it[1]}"),
        (r"^(?:self's|its|her|his) (?:weapon |melee |natural )*attacks are "
         r"(?:considered )?magical", lambda *_: "magical attacks"),
        (rf"^{_IT}can't regain hit points(?: or gain temporary hit points)?$", lambda *_: "no healing"),
        (rf"^{_IT}(?:has )?advantage(?: on|:) (?:wis \(perception\) checks and on )?(?P<stats>(?:{STAT}|and|all"
         r"|[ ,])*)saves "
         r"(?:made )?(?:against|to (?:avoid|resist)) (?P<against>.*)", _save_advantage),
        (rf"^{_IT}has advantage on (?:an? )?(?P<melee>melee )?(?:weapon )?attack(?: roll)?s? against (?P<whom>.*)",
         _attack_advantage),
        (rf"^while bloodied, {_IT}has advantage on (melee )?attack rolls( and saves)?$",
         _while_bloodied),
        (rf"\b(?:deals?|takes) (?=an? (?:extra|additional)){DAMAGE}", _extra_damage),
    )
)  # fmt: skip
_SAID = re.compile(rf"^trigger:|^to do so\b|{_RISES.pattern}|\bincluded in the attack")
_UNCHECKED = re.compile(
    r"\band (?:isn't|is in|magic|self|it|the)\b(?! ally| assassin)|\bholy\b|\bsunlight\b|\bteleports\b"
)


def read_trait(name: str, sentences: list[Sentence]) -> Ability | None:
    text = plain(sentences)
    for sentence in sentences:
        for pattern, make in _TRAITS:
            if (found := pattern.search(sentence.plain)) and (clauses := make(found, text)):
                if re.search(r"^trigger: (?!self is hit)", text):
                    return None
                left = [each for each in sentences if _is_left(each, each is sentence, clauses)]
                return replace(read_ability(f"trait: {clauses}"), name=name, note=written(left))
    return None


def _is_left(sentence: Sentence, is_read: bool, clauses: str) -> bool:
    if " " not in sentence.plain:
        return False
    if is_read or (_STOPPED.search(sentence.plain) and "unless" in clauses):
        return bool(_UNCHECKED.search(sentence.plain)) and "ally beside" not in clauses
    return not _SAID.search(sentence.plain)


def from_the_book(name: str, sentences: list[Sentence], edition: str) -> Ability | None:
    """The book's trait of that name, if the two agree in every figure, condition and type of damage that they name."""
    if not (entry := shelf.built_in("5e", edition).abilities.get(plain_name(name))):
        return None
    ability, text = read_ability(entry.text), plain(sentences)
    line = ability_text(replace(ability, note="", limit=None))
    ours = re.findall(
        rf"{DICE}|\b[0-9]+\b|\b{CONDITION}|\b{TYPE}|\b(?:level|prof|(?:dis)?advantage)\b|\bsave|\battack", line
    )
    theirs = re.findall(rf"{DICE}|(?<=save [a-z]{{3}} )[0-9]+", text)
    agree = all(each in text for each in ours) and all(each in line for each in theirs)
    if ability.level is not None or ability.pool or not ability.played or not agree:
        return None
    return replace(ability, name=name)
