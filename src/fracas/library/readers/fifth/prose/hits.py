"""What follows the `Hit:` of an attack, as its damage and its rider."""

import re

from msgspec.structs import replace

from fracas.library.readers.fifth.prose.facts import read_facts
from fracas.library.readers.fifth.prose.outcomes import DAMAGE
from fracas.library.readers.fifth.prose.reading import Reading
from fracas.library.readers.fifth.prose.wording import CONDITION, DICE, SAVE, Sentence, written
from fracas.model.ability import Ability, Act, AnyStep
from fracas.model.combatant import Weapon
from fracas.model.meaning import When

_OWN_DAMAGE = re.compile(rf"(?:(?:the target|it) takes )?(?:{DAMAGE}|{DICE}(?=$|,))")
_OTHER_DAMAGE = re.compile(rf",? (?:in melee )?(?:or )?(?<=[, ]){DAMAGE} (?P<why>(?:if|when|while|with|in|at) [^,]*)")
_BY_GRIP = re.compile(r"\b(?:two|both) hands|two-handed|\bat range|\bthrown")


def with_hit(weapon: Weapon, hit: list[Sentence]) -> Weapon:
    """The weapon with its own damage alone, and a rider for all else that a hit brings."""
    if not hit:
        return weapon
    text, reading = hit[0].plain, Reading(weapon.damage_type)
    by_hand = replace(weapon, rider=Ability(weapon.name, note=written(hit), by_hand=True))
    shown: list[Sentence] = []
    steps: tuple[AnyStep, ...] = ()
    if weapon.damage:
        if not (own := _OWN_DAMAGE.match(text)):
            return by_hand if len(hit) > 1 or re.search(rf"{SAVE}|{CONDITION}", text) else weapon
        text = text[own.end() :].removeprefix(" in melee")
        if own["amount"] and weapon.damage.startswith(own["amount"] + "+"):
            weapon = replace(weapon, damage=own["amount"])
        if own["choice"]:
            shown = [hit[0]]
        while other := _OTHER_DAMAGE.match(text):
            text = text[other.end() :]
            if either := _either_damage(weapon, other):
                weapon, steps = either
            elif not _BY_GRIP.search(other["why"]):
                shown = [hit[0]]
    reading.read_all([Sentence(hit[0].written, text), *hit[1:]])
    if not reading.whole:
        return by_hand
    steps += reading.steps()
    note = written(dict.fromkeys([*shown, *reading.left]))
    return replace(weapon, rider=Ability(weapon.name, steps=steps, note=note)) if steps or note else weapon


def _either_damage(weapon: Weapon, other: re.Match[str]) -> tuple[Weapon, tuple[Act]] | None:
    """A swarm's `4d4, or 2d4 if it is bloodied` is 2d4, and 2d4 more unless it is."""
    dice = r"([0-9]+)(d[0-9]+)([-+][0-9]+)?"
    usual, instead = re.fullmatch(dice, weapon.damage), re.fullmatch(dice, other["amount"])
    facts = read_facts(other["why"])
    if not (usual and instead and facts and len(facts.tests) == 1) or usual.groups()[1:] != instead.groups()[1:]:
        return None
    if not (more := int(instead[1]) - int(usual[1])):
        return None
    (when,) = facts.tests
    if more < 0:
        weapon, when = replace(weapon, damage=instead[0]), When(when.facts, not when.unless)
    return weapon, (Act("damage", f"{abs(more)}{usual[2]}", weapon.damage_type, when=(when,)),)
