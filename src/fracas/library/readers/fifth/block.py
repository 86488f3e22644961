"""A fifth-edition stat block as each reader finds it, and the one way to make a creature of it."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from fracas.language.traits import CHOICES
from fracas.library.arithmetic import average_roll, modifier_of
from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.attacks import Attack, read_attacks, read_terse_attacks, with_reach
from fracas.library.readers.fifth.multiattack import with_swings
from fracas.library.readers.fifth.prose.abilities import with_abilities
from fracas.library.readers.fifth.prose.defences import defences_in
from fracas.library.readers.fifth.prose.wording import NUMBERS, count_of, kinds_in
from fracas.library.readers.fifth.values import (
    MOST_ENTRIES,
    Entry,
    is_blank,
    number_of,
    number_within,
    text_of,
)
from fracas.library.readers.scores import AS_MODIFIERS, are_modifiers, score_of
from fracas.library.report import Report
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DEFENCES = {"vulnerable": "Vulnerabilities", "resist": "Resistances", "immune": "Immunities"}
HIT_DICE = re.compile(r"\b([0-9]{1,4}) ?d ?([0-9]{1,3})((?: ?[-+] ?[0-9]{1,5}(?:d[0-9]{1,3})?){0,6})(?![0-9])", re.I)
MOST_FIELD = 1_000
MOST_HP = 999_999
USUAL_LEGENDARY = 3  # actions a round


@dataclass
class Block:
    """Numbers stay as the file gave them, so that one that can't be read is reported."""

    name: str
    source: str = ""
    kind: str = ""  # "Small humanoid, neutral evil"
    ac: Any = None
    armour: str = ""
    hp: Any = None
    hit_dice: str = ""
    speed: str = ""
    init: Any = None
    abilities: dict[str, Any] = field(default_factory=dict)  # by name, long or short, as are the saves
    saves: dict[str, Any] = field(default_factory=dict)
    skills: str = ""
    defences: dict[str, str] = field(default_factory=dict)  # by the keys of DEFENCES
    details: dict[str, str] = field(default_factory=dict)  # Senses, Languages and so on
    sections: dict[str, list[Entry]] = field(default_factory=dict)  # Traits, Actions and so on
    pc: bool = False


def add_block(block: Block, document: Document, line: int, report: Report, doubts: Doubts | None = None) -> None:
    """Raises Malformed if it has no numbers to fight with. `doubts` are those that its reader already has."""
    doubts = doubts or Doubts()
    if report.add(document, line, creature_of(block, doubts)):
        doubts.tell(report, document, line, block.name)


def creature_of(block: Block, doubts: Doubts) -> Creature:
    stats = _stats(block, doubts)
    hp, hp_dice = _hit_points(block, stats.get("con"), doubts)
    if hp is None and "ac" not in stats and not block.pc:
        raise Malformed("It has neither an armour class nor hit points that can be read.")
    for what, value in (("armour class", block.ac), ("hit points", block.hp or hp)):
        if is_blank(value):
            doubts.left_out.append(f"{what}, which it doesn't give")
    weapons, attacks_a_turn = _weapons(block, doubts)
    if attacks_a_turn > 1:
        stats["multiattack"] = attacks_a_turn
    words = defences_of(block, doubts) | {"type": type_of(block)}
    kind = unicodedata.normalize("NFKC", block.kind[:MOST_FIELD]).lower()
    words["size"] = next((word for word in re.findall("[a-z]+", kind) if word in CHOICES["size"]), "")
    words["hd"] = f"d{dice[2]}" if (dice := HIT_DICE.match(hp_dice)) else ""
    legendary = _legendary(block, doubts)
    flags = {"pc": block.pc, "boss": legendary, "darkvision": "darkvision" in block.details.get("Senses", "").lower()}
    creature = Creature(
        name=block.name,
        rules="5e",
        source=block.source,
        hp=hp,
        hp_dice=hp_dice,
        stats={key: float(value) for key, value in stats.items()} | _challenge(block, doubts),
        words={key: text for key, text in words.items() if text},
        flags=tuple(flag for flag, on in flags.items() if on),
        weapons=tuple(weapons),
        counters={"legendary": legendary} if legendary else {},
        text=_text(block),
    )
    return with_abilities(creature, block.sections)


def kind_of(size: Any, kind: Any, subtype: Any, alignment: Any) -> str:
    what = f"{text_of(size)} {text_of(kind)}" + (f" ({text_of(subtype)})" if text_of(subtype) else "")
    return text_of([what, alignment])


def saves_in(text: str) -> dict[str, Any]:
    """From "Dex +5, Wisdom -1"."""
    return dict(re.findall(r"\b([a-z]{3,12})[.:]? ?([-+]? ?[0-9]{1,9})", text[:MOST_FIELD].lower()))


def _stats(block: Block, doubts: Doubts) -> dict[str, int]:
    stats = {"ac": number_within(doubts, "armour class", block.ac, 0)}
    for suffix, values, least in (("", _scores(block.abilities, doubts), 0), ("_save", block.saves, -99)):
        short = {key[:3].lower(): value for key, value in values.items()}
        stats |= {key + suffix: number_within(doubts, key + suffix, short.get(key), least) for key in ABILITIES}
    init = number_within(doubts, "initiative", block.init)
    if init != modifier_of(stats["dex"]):
        stats["init"] = init
    stats["speed"] = _speed(block.speed[:MOST_FIELD].lower(), doubts)
    stats["perception"] = number_of(saves_in(block.skills).get("perception"))
    return {key: value for key, value in stats.items() if value is not None}


def _scores(abilities: dict[str, Any], doubts: Doubts) -> dict[str, Any]:
    numbers = {name: number for name, each in abilities.items() if (number := number_of(each)) is not None}
    if not any(numbers.values()) or not are_modifiers(text_of(abilities[name]) for name in numbers):
        return abilities
    doubts.guessed.append(AS_MODIFIERS)
    return abilities | {name: score_of(number) for name, number in numbers.items()}


def _speed(text: str, doubts: Doubts) -> int | None:
    text = re.sub(r" ?\([0-9][0-9.,]{0,5} ?m(?:et(?:er|re)s)?\.?\)", "", text)  # as in "30 ft. (9 m)"
    speeds = re.findall(r"(?:\b([a-z]{1,12}):? )?\b([0-9]{1,4})(?![0-9])(?:\.[0-9]+)?( ?m\b| ?met)?", text)
    if any(metric for _, _, metric in speeds) or (text and not speeds):
        doubts.left_out.append(f"speed '{text[:40]}', which is not in feet")
        return None
    walking = next((int(feet) for mode, feet, _ in speeds if mode in ("", "walk", "walking", "speed")), 0)
    return walking or max((int(feet) for _, feet, _ in speeds), default=None)


def _hit_points(block: Block, con: int | None, doubts: Doubts) -> tuple[int | None, str]:
    written = text_of(block.hp)[:MOST_FIELD]
    dice = HIT_DICE.search(block.hit_dice[:MOST_FIELD]) or HIT_DICE.search(written)
    hp = None if HIT_DICE.match(written) else number_within(doubts, "hit points", block.hp, 1, MOST_HP)
    if not dice:
        if re.search("[0-9]d", block.hit_dice):
            doubts.left_out.append(f"hit dice '{block.hit_dice[:40]}', which can't be read")
        return hp, ""
    count, text = int(dice[1]), dice[0].replace(" ", "").lower()
    average = average_roll(count, int(dice[2]))
    if hp is None and "d" not in dice[3].lower():
        hp = max(1, average + sum(map(int, re.findall("[-+][0-9]+", text))))
        doubts.guessed.append(f"{hp} hit points, the average of {text}.")
    elif hp and not dice[3] and abs(hp - average) > 1:
        # Some formats leave Constitution out of the dice, and rolling those would give far too few.
        bonus = count * modifier_of(con)
        if abs(hp - average - bonus) > 1:
            doubts.left_out.append(f"hit dice {text}, which don't come to {hp} hit points")
            return hp, ""
        text += f"{bonus:+}"
    return hp, text


def _weapons(block: Block, doubts: Doubts) -> tuple[list[Weapon], int]:
    """With how many attacks its Multiattack makes, if that mixes them."""
    actions = (block.sections.get("Actions") or block.sections.get("Traits", []))[:MOST_ENTRIES]
    routines = [entry for entry in actions if re.match(r"\W*multi-? ?attack", entry.name, re.I)]
    actions = [entry for entry in actions if entry not in routines]
    attacks: dict[str, Attack] = {}
    _add_attacks(attacks, actions, doubts)
    in_actions = len(attacks)  # which are all that a Multiattack may draw on
    _add_attacks(attacks, block.sections.get("Bonus Actions", [])[:MOST_ENTRIES], doubts)
    weapons = with_reach(list(attacks.values()))
    if not weapons:
        weapons = [weapon for entry in actions for weapon in read_terse_attacks(entry)]
        in_actions = len(weapons)
    if not routines:
        return weapons, 0
    swung, total, guess = with_swings(weapons[:in_actions], ". ".join(entry.prose for entry in routines))
    if guess:
        doubts.guessed.append(guess)
    return swung + weapons[in_actions:], total


def _add_attacks(attacks: dict[str, Attack], entries: list[Entry], doubts: Doubts) -> None:
    for entry in entries:
        for attack in read_attacks(entry, doubts.left_out):
            if attack.weapon.name in attacks:  # as with a bite for each of two forms
                name = f"{attack.weapon.name} {len(attacks) + 1}" if entry.name in attacks else entry.name
                attack = Attack(replace(attack.weapon, name=name), attack.feet)
            attacks.setdefault(attack.weapon.name, attack)


def defences_of(block: Block, doubts: Doubts) -> dict[str, str]:
    found: dict[str, list[str]] = {key: [] for key in DEFENCES}
    lines = [(key, block.defences.get(key, "")) for key in DEFENCES]
    for key, text in (*lines, ("immune", block.details.get("Condition immunities", ""))):
        applied, left = defences_in(text)
        found[key] += applied
        doubts.left_out += (f"{key} '{each[:120]}', which is kept as text for you to apply" for each in left)
    return {key: ",".join(dict.fromkeys(each)) for key, each in found.items() if each}


def type_of(block: Block) -> str:
    kinds = kinds_in(block.kind[:MOST_FIELD].lower().partition("(")[0].replace("monstrosities", "monstrosity"))
    return kinds[0] if kinds else ""


def challenge_of(block: Block) -> dict[str, float]:
    """From 3, CR 3, 1/4, ½, 0.5 or 0,5."""
    text = re.sub("(?i)^cr:? ?", "", block.details.get("Challenge", ""))
    text = unicodedata.normalize("NFKC", text[:1]) + text[1:]  # only the first, or 1½ would begin with 11
    fraction = re.match(r"([1-9]) ?[/⁄] ?([1-9][0-9]?)(?![0-9])", text)
    if fraction and int(fraction[1]) < int(fraction[2]):  # 5/1,800 XP is no fraction
        return {"cr": int(fraction[1]) / int(fraction[2])}
    found = re.match(r"(?:0,[0-9]{1,3}|[0-9]{1,2}(?:\.[0-9]{1,3})?)(?![0-9¼½¾])", text)
    return {"cr": float(found[0].replace(",", "."))} if found else {}


def _challenge(block: Block, doubts: Doubts) -> dict[str, float]:
    """One with no figure, such as `None (0 XP)`, has no challenge to miss."""
    found, written = challenge_of(block), block.details.get("Challenge", "")
    if not found and re.match("[^(0-9]*+[0-9]", written):
        doubts.left_out.append(f"challenge '{written[:40]}'")
    return found


def _legendary(block: Block, doubts: Doubts) -> int:
    entries = block.sections.get("Legendary Actions", [])
    if not entries:
        return 0
    prose = " ".join(f"{entry.name} {entry.prose[:MOST_FIELD]}" for entry in entries[:3]).lower()
    if found := re.search(rf"\b([1-9]|{'|'.join(NUMBERS)}) legendary actions?\b(?! option)|uses:? ([1-9])", prose):
        return count_of(found[1] or found[2])
    doubts.guessed.append(f"{USUAL_LEGENDARY} legendary actions a round, the usual number, as it gives none.")
    return USUAL_LEGENDARY


def _text(block: Block) -> str:
    details = {"Armour": block.armour, "Speed": block.speed, "Skills": block.skills}
    details |= {DEFENCES[key]: text for key, text in block.defences.items()} | block.details
    lines = [block.kind, *(f"{label}: {text}" for label, text in details.items() if text)]
    for title, entries in block.sections.items():
        if entries:
            lines += ["", title, *(". ".join(filter(None, entry)).replace("**", "") for entry in entries)]
    return "\n".join(lines)
