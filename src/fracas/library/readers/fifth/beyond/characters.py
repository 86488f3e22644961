"""A character's totals."""

import re
from typing import Any

from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.beyond import powers
from fracas.library.readers.fifth.beyond.inventory import Customs, weapons_of, worn_by
from fracas.library.readers.fifth.beyond.modifiers import (
    STATS,
    Modifier,
    class_features,
    class_of,
    definitions,
    in_force,
)
from fracas.library.readers.fifth.block import ABILITY_NAMES, Block
from fracas.library.readers.fifth.character.building import add_character
from fracas.library.readers.fifth.character.gear import USUAL_MOST_DEX, USUAL_SPEED, put_on, set_rolls, take_up
from fracas.library.readers.fifth.character.sheet import MOST_CLASSES, Sheet
from fracas.library.readers.fifth.nested import Record, at, number_at, records_at, text_at
from fracas.library.readers.fifth.values import number_of, number_within
from fracas.library.report import Report
from fracas.model.errors import Malformed
from fracas.model.stats import SIZES

BONUSES = {
    "armor-class": ["ac"], "armored-armor-class": ["armoured ac"], "saving-throws": ["saves"], "initiative": ["init"],
    "speed": ["speed"], "speed-walking": ["speed"], "unarmored-movement": ["unarmoured speed"], "hit-points": ["hp"],
    "melee-weapon-attacks": ["melee attacks"], "ranged-weapon-attacks": ["ranged attacks"],
    "weapon-attacks": ["melee attacks", "ranged attacks"],
    "spell-save-dc": ["spell dc"], "spell-attacks": ["spell attack"],
    **{f"{name}-saving-throws": [f"{name[:3]} save"] for name in ABILITY_NAMES},
}  # fmt: skip
DEFENCES = {"vulnerable": "vulnerability", "resist": "resistance", "immune": "immunity"}
FIXED_AC, AC_BONUSES, FIXED_SAVE, SAVE_BONUSES = 1, (2, 3), 38, (39, 40)  # types of `characterValues`
SIZE_IDS = dict(enumerate(SIZES, 2))
HIGHEST_SCORE = 20  # unless a feature raises it


def unpack(whole: Any) -> list[Any]:
    """The character in the service's answer, or [] if it isn't one."""
    if at(whole, "success") is False and "message" in whole:
        raise Malformed("It is a refusal, not a character. On D&D Beyond, make the character public and save it again.")
    return [each for key in ("data", "character") if isinstance(each := at(whole, key), dict) and claims_record(each)]


def claims_record(record: Record) -> bool:
    return "baseHitPoints" in record and "stats" in record


def read_record(data: Record, document: Document, line: int, report: Report) -> None:
    if len(classes := records_at(data, "classes")) > MOST_CLASSES:
        raise Malformed(f"A character may have at most {MOST_CLASSES} classes.")
    doubts, features = Doubts(), class_features(data)
    size = text_at(data, "race.size") or SIZE_IDS.get(number_at(data, "race.sizeId"), "")
    block = Block(text_at(data, "name"), "D&D Beyond", kind=size.title())
    sheet = Sheet(block, species=text_at(data, "race.fullName"))
    sheet.take_classes([class_of(each) for each in classes])
    if any(re.fullmatch(r"Core \w+ Traits", text_at(each.definition, "name")) for each in features.values()):
        sheet.edition = "2024"
    modifiers = list(in_force(data, features))
    customs: Customs = {
        (number_at(each, "typeId"), text_at(each, "valueId")): each for each in records_at(data, "characterValues")
    }
    block.abilities = _scores(data, modifiers, doubts)
    _add_bonuses(sheet, modifiers)
    block.hp = _hit_points(sheet, data)
    _put_on(sheet, data, modifiers)
    trained = {each.subject for each in modifiers if each.kind == "proficiency"}
    kinds = {(each.kind, each.subject) for each in modifiers}
    perception = 2 if ("expertise", "perception") in kinds else int("perception" in trained)
    set_rolls(sheet, [name[:3] for name in ABILITY_NAMES if f"{name}-saving-throws" in trained], perception)
    _apply_customs(sheet, customs)
    sheet.initiative_advantage = ("advantage", "initiative") in kinds
    block.details["Senses"] = "darkvision" if any(each.subject == "darkvision" for each in modifiers) else ""
    for key, kind in DEFENCES.items():
        block.defences[key] = "; ".join(each.subject.replace("-", " ") for each in modifiers if each.kind == kind)
    powers.add_features(sheet, data, features)
    powers.add_spells(sheet, data)
    take_up(sheet, weapons_of(data, trained, customs, doubts), doubts)
    add_character(sheet, document, line, report, doubts)


def _scores(data: Record, modifiers: list[Modifier], doubts: Doubts) -> dict[str, int | None]:
    rolled, more, fixed = (
        {number_at(each, "id"): each.get("value") for each in records_at(data, key)}
        for key in ("stats", "bonusStats", "overrideStats")
    )
    # Where a background raises scores, as in 2024, an older species doesn't.
    by_background = any(
        text_at(each, "name").endswith("Ability Score Improvements") for each in definitions(data, "feats")
    )
    scores = {}
    for number, name in enumerate(ABILITY_NAMES, 1):
        own = [
            each
            for each in modifiers
            if each.subject == f"{name}-score" and not (by_background and each.group == "race")
        ]
        raised = [
            each
            for each in modifiers
            if each.subject == "ability-score-maximum" and number_at(each.fields, "statId") in (0, number)
        ]
        if score := number_within(doubts, name, rolled.get(number), 0):
            gained = score + sum(number_at(each.fields, "value") for each in own if each.kind == "bonus")
            most = max(score, HIGHEST_SCORE + sum(number_at(each.fields, "value") for each in raised))
            score = min(gained, most) + (number_of(more.get(number)) or 0)
            score = max([score, *(number_at(each.fields, "value") for each in own if each.kind == "set")])
        scores[name[:3]] = number_of(fixed.get(number)) or score
    if not any(scores.values()):
        raise Malformed("It doesn't give the six ability scores.")
    return scores


def _add_bonuses(sheet: Sheet, modifiers: list[Modifier]) -> None:
    for each in modifiers:
        amount = each.amount(sheet)
        if each.kind == "bonus":
            sheet.bonuses.update(dict.fromkeys(BONUSES.get(each.subject, []), amount))
        if (each.kind, each.subject) == ("bonus", "hit-points-per-level"):
            sheet.bonuses["hp"] += amount * (each.of_class.level if each.of_class else sheet.level)
        elif (each.kind, each.subject) == ("damage", "one-handed-melee-attacks"):
            sheet.bonuses["one-handed damage"] += amount
    if any((each.kind, each.subject) == ("half-proficiency", "initiative") for each in modifiers):
        sheet.bonuses["init"] += sheet.proficiency // 2


def _hit_points(sheet: Sheet, data: Record) -> Any:
    base = number_of(data.get("baseHitPoints"))
    if base is None or data.get("overrideHitPoints"):
        return data.get("overrideHitPoints") or data.get("baseHitPoints")
    return base + sheet.level * sheet.modifier("con") + sheet.bonuses["hp"] + number_at(data, "bonusHitPoints")


def _put_on(sheet: Sheet, data: Record, modifiers: list[Modifier]) -> None:
    def amounts(kind: str, *subjects: str) -> list[int]:
        return [each.amount(sheet) for each in modifiers if each.kind == kind and each.subject in subjects]

    worn = worn_by(data)
    ignored_dex = sheet.modifier("dex") if amounts("ignore", "unarmored-dex-ac-bonus") else 0  # as in a shell
    for each in modifiers:
        if (each.kind, each.subject) == ("set", "unarmored-armor-class"):
            key = "bare ac" if STATS.get(number_at(each.fields, "statId")) == "wis" else "unarmoured ac"
            sheet.bonuses[key] = max(sheet.bonuses[key], each.amount(sheet) - ignored_dex)
    if not worn:
        sheet.bonuses["ac"] += sum(amounts("bonus", "unarmored-armor-class"))
    of_species = number_at(data, "race.weightSpeeds.normal.walk") or USUAL_SPEED
    speed = max([of_species, *amounts("set", "innate-speed-walking")])
    put_on(sheet, worn, speed, max([USUAL_MOST_DEX, *amounts("set", "ac-max-dex-armored-modifier")]))
    sheet.block.ac = max([sheet.block.ac, *amounts("set", "minimum-base-armor")])


def _apply_customs(sheet: Sheet, customs: Customs) -> None:
    """The totals that the player has typed over, or added to."""
    block = sheet.block
    for (kind, on), custom in sorted(customs.items(), key=lambda each: -each[0][0]):  # a fixed total comes last
        value, ability = number_of(custom.get("value")), STATS.get(number_of(on) or 0)
        if value is None:
            continue
        if kind == FIXED_AC:
            block.ac = value
        elif kind in AC_BONUSES:
            block.ac += value
        elif ability and kind == FIXED_SAVE:
            block.saves[ability] = value
        elif ability and kind in SAVE_BONUSES:
            block.saves[ability] = block.saves.get(ability, sheet.modifier(ability)) + value
