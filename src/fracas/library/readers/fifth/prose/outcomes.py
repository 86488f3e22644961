"""The clauses that say what happens to a target: damage, conditions, healing, and how long an effect lasts."""

import re
from collections.abc import Callable

from fracas.library.readers.fifth.prose.wording import AMOUNT, CONDITION, DICE, STAT, TYPE
from fracas.model.ability import Act, Lasts, PutOn, Span

Outcome = Act | PutOn

DAMAGE = (
    rf"(?:an? )?(?:extra |additional |another |further )?(?P<amount>{AMOUNT})(?: extra| additional)?(?: magical)?"
    rf"(?: (?P<type>{TYPE})(?P<choice>(?:,| or|, or) {TYPE}){{0,4}}(?: damage)?| damage)(?: \([^()]*choice\))?"
)
_TAKES = r"(?:(?:takes?|taking|suffers?|suffering|deals?|dealing|plus|\+) )?"
_IS = (
    r"(?:(?:is|are|be|being|becomes?|becoming|falls?|falling|also|magically|permanently|immediately|knocked|then"
    r"|left|rendered|struck) ){0,4}"
)
_EACH_TURN = r"at the start of (?:each of )?its turns?|at the start of each turn"
_LABELS = f"{CONDITION}|cursed|diseased|surprised|slowed|confused"
_MOVED = (
    r"(?: (?:up to|up|in a random direction|back|backwards?|straight|directly|away|[0-9]+ feet"
    r"|(?:from|towards?) (?:self|it|itself|her)))*"
)
_OTHER_ROLLS = rf"(?:(?:,? and |, )(?:on )?(?:all |{STAT} )?(?:ability |skill )?checks)?"
MOMENT = Lasts("this turn")


def _effect(label: str, lasts: Lasts | None = None) -> Callable[[re.Match[str]], Outcome]:
    return lambda _: PutOn(label, lasts)


def _each_turn(found: re.Match[str]) -> Outcome:
    """It has no label of its own, and goes on the effect before it if there is one."""
    return PutOn("", damage=found["amount"], damage_type=found.groupdict().get("type") or "")


# A label that is no condition has its meaning in the book of traits.
_CLAUSES: tuple[tuple[str, Callable[[re.Match[str]], Outcome]], ...] = (
    (rf"{_TAKES}{DAMAGE} (?:{_EACH_TURN})", _each_turn),
    (rf"(?:{_EACH_TURN}),? (?:it|the target|the creature) takes {DAMAGE}", _each_turn),
    (rf"loses? (?P<amount>{AMOUNT}) hit points (?:{_EACH_TURN})(?: due to [a-z ]{{1,30}})?", _each_turn),
    (rf"{_TAKES}(?P<amount>{AMOUNT}) ongoing (?:(?P<type>{TYPE}) )?damage", _each_turn),
    (_TAKES + DAMAGE, lambda it: Act("damage", it["amount"], it["type"] or "")),
    (rf"{_IS}(?:cursed|infected) with [a-z' ]{{1,40}}?(?=$|,| and | for | until )",
     lambda it: PutOn("cursed" if "cursed" in it[0] else "diseased")),
    (rf"{_IS}(?P<label>{_LABELS})(?<!exhaustion)(?: (?:by|with|in) (?:self|it|her|him|(?:the )?[a-z]+)\b)?"
     r"(?: \(escape:? (?:dc )?(?P<escape>[0-9]{1,2})\))?(?: (?:from|by) (?:one of|both|all) [a-z' ]{1,30}?s(?=$|,"
     r"| and ))?",
     lambda it: PutOn(it["label"].replace("slowed", "sluggish"), escape=it["escape"] or "")),
    (r"(?:falls?|is put|be put) (?:asleep|to sleep)", lambda _: PutOn("unconscious", ends_on_damage=True)),
    (r"(?:contracts?|catch(?:es)?(?= [a-z' ]{0,30}(?:disease|fever|plague|pox|rot)\b)) [a-z' ]{1,40}?(?=$|,| and | \()",
     _effect("diseased")),
    (r"ignites?|catch(?:es)? (?:on )?fire|(?:is |be )set (?:on fire|ablaze)", _effect("burning")),
    (r"starts burning", _effect("aflame")),
    (r"receives an? [a-z]+ wound", _effect("wounded")),
    (r"(?:gains?|suffers?|takes?) (?:one|1|a) (?:level of exhaustion|exhaustion level)", _effect("exhaustion")),
    (rf"(?:{_IS}(?:pushed|thrown|flung|hurled|knocked back|knocked(?= [0-9]))|self pushes (?:it|the target)){_MOVED}",
     _effect("pushed", MOMENT)),
    (rf"(?:{_IS}(?:pulled|dragged)|self pulls (?:it|the target)){_MOVED}", _effect("pulled", MOMENT)),
    (r"can't (?:take|use) reactions,? (?:and )?its speed is halved"
     r"(?:,? and it can't make more than one attack[a-z ]*)?",
     _effect("sluggish")),
    (r"(?:can't|(?:is |be )?unable to) (?:take|use) reactions", _effect("reeling")),
    (r"(?:can't|(?:is |be )?unable to) regain hit points", _effect("festering")),
    (r"(?:ha(?:s|ve) )?its speed (?:is |becomes |drops to )?(?:reduced to )?0(?: feet)?", _effect("rooted")),
    (r"(?:ha(?:s|ve) )?its (?:walking )?speed (?:is )?(?:halved|(?:reduced|decreases) by (?:half|[0-9]+ feet))",
     _effect("hobbled")),
    (r"ha(?:s|ve) disadvantage on str-based (?:attack rolls, str checks, and str saves"
     r"|d20 tests)", _effect("weakened")),
    (rf"ha(?:s|ve) disadvantage on (?:all |its )?(?:ability checks and )?attack(?: roll)?s{_OTHER_ROLLS}",
     _effect("hindered")),
    (r"ha(?:s|ve) disadvantage on (?:the|its) next attack(?: roll)?(?: it makes)?", _effect("rattled")),
    (rf"(?:ha(?:s|ve) )?its maximum (?:is )?(?:reduced|decreases) by (?:an |the )?amount (?:equal to|of) "
     rf"(?:the )?(?:(?P<type>{TYPE}) )?damage(?: (?:taken|dealt|it takes"
     r"|it took))?", lambda it: Act("drain", word=it["type"] or "")),
    (r"self (?:regains|heals) (?:a number of )?hit points equal to (?P<half>half )?(?:that amount"
     rf"|the (?:amount of )?(?:(?P<healed>{TYPE}) )?damage[a-z ]{{0,20}})",
     lambda it: Act("heal", "damage/2" if it["half"] else "damage", on_self=True)),
    (rf"(?P<own>self )?(?:magically )?(?:regains?|regaining|restores?|restoring) (?P<amount>{AMOUNT}) hit points"
     r"(?: to it)?",
     lambda it: Act("heal", it["amount"], on_self=bool(it["own"]))),
    (rf"(?P<own>self )?gains? (?P<amount>{AMOUNT}) temp(?:orary)? hit points",
     lambda it: Act("temp", it["amount"], on_self=bool(it["own"]))),
    (r"(?:drops?|(?:is|be) reduced) to 0 hit points", lambda _: Act("drops")),
    (r"dies?(?= *$|,? and self)", lambda _: Act("dies")),
)  # fmt: skip
CLAUSES = tuple((re.compile(f"(?:{pattern})(?![\\w'])"), make) for pattern, make in _CLAUSES)
# For these the label is not all of it, so the sentence is shown too.
SHOWN_TOO = ("pushed", "pulled", "hobbled", "exhaustion", "cursed", "diseased", "confused")

_TURN = re.compile(r"(?:until|before) the (start|end) of (its|self's|the [a-z' -]{1,40}?s'?) (next )?turn\b")
_TIME = re.compile(
    rf"(?:for|lasts?(?: for)?) (?:up to |the next )?({DICE}|[1-9][0-9]{{0,2}}) (round|minute|hour|day)s?\b"
)
_SPANS: dict[str, Span] = {"round": "round", "minute": "minute", "hour": "hour", "day": "day"}


def read_outcome(text: str, at: int) -> tuple[Outcome, re.Match[str]] | None:
    return next(((make(found), found) for pattern, make in CLAUSES if (found := pattern.match(text, at))), None)


def read_duration(text: str, at: int) -> tuple[Lasts, int] | None:
    """With where it ends."""
    if found := _TIME.match(text, at):
        return Lasts(_SPANS[found[2]], found[1]), found.end()
    if not (found := _TURN.match(text, at)):
        return None
    if found[2] == "its":
        return Lasts("their start" if found[1] == "start" else "their end"), found.end()
    if found[1] == "start":
        return Lasts("my start"), found.end()
    return Lasts("my end" if found[3] else "this turn"), found.end()
