"""One trait or action as an ability."""

import re

from msgspec.structs import replace

from fracas.library.readers.fifth.prose.aim import (
    Fields,
    happens_now,
    needs_in,
    read_aim,
    read_trigger,
    spared_in,
    weapons_in,
)
from fracas.library.readers.fifth.prose.outcomes import DAMAGE, MOMENT
from fracas.library.readers.fifth.prose.phrases import MUST
from fracas.library.readers.fifth.prose.reading import Reading
from fracas.library.readers.fifth.prose.wording import AMOUNT, CONDITION, DICE, SAVE, Sentence, plain, written
from fracas.model.ability import Ability, Act, AnyStep, PutOn, Saving, every_step

SET_OFF = ("Traits", "Reactions")
_OCCASION = re.compile(r"^(?:when|whenever|if|after) [^,.]*[,.] ")
_ANCHOR = re.compile(
    rf"(?<![\w(]){MUST}{SAVE}|(?:\b(?:takes?|suffers?|dealing) |(?<=: )){DAMAGE}"
    rf"|\b(?:self )?(?:magically )?(?:regains?|gains?|restor(?:es|ing)) {AMOUNT} (?:temporary )?hit points"
)
_WEAKER_ANCHOR = re.compile(
    rf"\b(?:is|are|becomes?) (?:knocked |magically )?{CONDITION}\b(?! by)|\bcan't regain hit points"
    rf"|(?<=: ){CONDITION}\b"
)
_MORE_THAN_FLAVOUR = re.compile(
    r"\b(?:if|while|unless|until|provided|lasts|moves?|teleports?|fl(?:y|ies)|jumps?|leaps?|obscured|terrain|willing|"
    r"attacks?|grappl\w+|swallow\w*|hit points|or more)\b"
)
_BENIGN = re.compile(r"\bif [a-z ]{1,20} can (?:see|hear)|\bgrappled by (?:self|it)")
_ATTACKS = re.compile(
    r"(?:^|\b(?:makes?|uses?) )(?:one|an?|its|a single) (?P<what>[a-z' ,-]{1,80})|\battacks (?P<how>.*)"
)
_SEVERAL_HITS = re.compile(r"if (?:self hits [a-z ]{1,30} with )?(?:both|two|three|all)\b[^,]*, ")
_ONCE_A_ROUND = re.compile(r"can't (?:take|use) this action again until the start of its next turn")


def read_action(name: str, sentences: list[Sentence], weapons: list[str], section: str) -> Ability | None:
    """None if it has no save, damage, healing or condition to begin from."""
    is_set_off = section in SET_OFF
    sparing = [each for each in sentences if spared_in(each.plain)]
    sentences = [each for each in sentences if each not in sparing]
    if not (anchor := _anchor(sentences)):
        return None
    index, start = anchor
    lead, first = sentences[:index], sentences[index]
    own_head, after_save = first.plain[:start], re.match(rf"{SAVE}(?:, (.*))?$", first.plain[start:])
    if after_save:  # the 2024 layout says whom it takes after the save
        own_head += after_save[3] or ""
    head = f"{plain(lead)}. {own_head}".lstrip(". ")
    fields = read_trigger(head, weapons) if is_set_off else {}
    is_called = False
    if fields:
        if _holds_only_in_some_state(fields, lead, own_head, weapons):
            return None
    elif section == "Reactions" and re.search(SAVE, first.plain[start:]) and (fields := _called_aim(head)):
        is_called = True
    else:
        as_bonus = re.search(r"\b(?:as|use|take) a bonus action\b", head)
        if (is_set_off and not as_bonus) or not happens_now(own_head):
            return None
        fields = read_aim(head) | {"when": needs_in(head)} | ({"cost": "bonus action"} if as_bonus else {})
    reading = Reading()
    if after_save:
        reading.read_all([Sentence(first.written, after_save[0].partition(",")[0]), *sentences[index + 1 :]])
    else:
        reading.read_all(sentences[index:], start)
    if not (steps := reading.steps()):
        return None
    if fields.get("trigger") == "at enemy turn start" and "until the end of its turn" in plain(sentences):
        steps = tuple(map(_for_this_turn, steps))
    if all(isinstance(step, Act) and step.on_self for step in steps):
        fields = {key: fields[key] for key in fields.keys() & {"cost"}} | {"whom": "self"}
        steps = tuple(replace(step, on_self=False) for step in steps)
    elif not fields.get("whom") and not fields.get("trigger"):
        if not reading.save:
            return None
        fields["whom"] = "area"  # which is whoever is named
    if sparing:
        fields["never"] = (*fields.get("never", ()), *(kind for each in sparing for kind in spared_in(each.plain)))
    shown = [each for each in lead if _MORE_THAN_FLAVOUR.search(each.plain) and "trigger" not in fields]
    if is_called:
        shown = [*lead, first]
    if "trigger" not in fields and _MORE_THAN_FLAVOUR.search(_BENIGN.sub("", own_head)) and first not in reading.left:
        shown.append(first)
    whole = reading.whole and not re.search(rf"{DICE}[a-z ]{{0,14}} damage|\bmakes? [a-z ]{{1,30}} attack", plain(lead))
    magic = bool(re.search(r"(?<!non)\bmagic(?:al|ally)?\b", f"{head} {first.plain}"))
    note = written(dict.fromkeys([*shown, *reading.left])) if whole else written(sentences)
    if not whole:
        steps = tuple(replace(step, fails=(), fails_badly=(), spares="") for step in steps if isinstance(step, Saving))
    return Ability(name, magic=magic, steps=steps, note=note, by_hand=not whole, **fields)


def _holds_only_in_some_state(trigger: Fields, lead: list[Sentence], own_head: str, weapons: list[str]) -> bool:
    has_state = any(re.match("when|while|if", each.plain) and not read_trigger(each.plain, weapons) for each in lead)
    return has_state and bool(read_trigger(own_head, weapons)) and trigger["trigger"] != "at enemy turn start"


def _called_aim(head: str) -> Fields:
    """The GM knows when a reaction with no trigger of ours is due, and uses it on whoever it takes."""
    aimed = _OCCASION.sub("", head)
    if not happens_now(aimed) or re.search(r"\b(?:self|it) (?:can,? )?(?:with )?(?:an? )?$", aimed):
        return {}
    return read_aim(aimed) or {"whom": "creature", "count": "1"}


def _for_this_turn(step: AnyStep) -> AnyStep:
    if not isinstance(step, Saving):
        return step
    fails = (replace(each, lasts=MOMENT) if isinstance(each, PutOn) and each.lasts else each for each in step.fails)
    return replace(step, fails=tuple(fails))


def read_vanishing(name: str, sentences: list[Sentence]) -> Ability | None:
    text = plain(sentences[:1])
    found = re.match(
        r"(as a bonus action,? )?(?:self )?(?:can )?(?:magically )?(?:turns?|becomes?) invisible until", text
    )
    if not found:
        return None
    ability = Ability(
        name, whom="self", steps=(PutOn("invisible"),), concentration="concentrat" in text, note=written(sentences)
    )
    return replace(ability, cost="bonus action") if found[1] else ability


def _anchor(sentences: list[Sentence]) -> tuple[int, int] | None:
    for pattern in (_ANCHOR, _WEAKER_ANCHOR):
        for index, sentence in enumerate(sentences if pattern is _ANCHOR else sentences[:2]):
            if found := pattern.search(sentence.plain):
                sooner = re.search(
                    rf"(?<!that )\b(?:is|are) (?:knocked )?{CONDITION},? and (?:it )?$", sentence.plain[: found.start()]
                )
                return index, (sooner or found).start()
    return None


def read_attack_with(name: str, sentences: list[Sentence], weapons: list[str]) -> Ability | None:
    """An action that is one attack from the sheet, perhaps with a move."""
    text = plain(sentences)
    found = _ATTACKS.search(sentences[0].plain) if sentences else None
    if not found or re.search(rf"{DICE}|{SAVE}|\b(?:two|three|twice|each|hits)\b", text):
        return None
    if re.search(r"\b(?:if|when|until|gains)\b", sentences[0].plain):
        return None
    what = found["what"] or found["how"]
    named = weapons_in(what, weapons)
    if not named and re.match(r"(?:melee |weapon )*attack$", what):
        named = ["any weapon"]
    if not named:
        return None
    plainly = len(sentences) == 1 and not re.search(r"\b(?:or|and|then|against|moves?|teleports?)\b", text)
    step = Act("attack with", word=named[0])
    return Ability(name, steps=(step,), note="" if plainly else written(sentences))


def read_follow_up(sentences: list[Sentence]) -> Ability | None:
    """What a multiattack brings when several of its attacks hit. The GM uses it then."""
    for index, sentence in enumerate(sentences):
        if found := _SEVERAL_HITS.match(sentence.plain):
            reading = Reading()
            reading.read_all(sentences[index:], found.end())
            steps = reading.steps() if reading.whole else ()
            note = written(sentences[index:])
            return Ability(
                "Follow-up", whom="creature", count="1", steps=steps, cost="free", note=note, by_hand=not steps
            )
    return None


def once_a_round(sentences: list[Sentence]) -> tuple[list[Sentence], bool]:
    """Without the sentence that says so, and whether there was one."""
    kept = [each for each in sentences if not _ONCE_A_ROUND.search(each.plain)]
    return kept, len(kept) < len(sentences)


def can_concentrate(ability: Ability) -> bool:
    return any(isinstance(step, PutOn) for step in every_step(ability.steps))
