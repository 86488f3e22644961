"""The features that a character has reached, and the modifiers that are in force."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.library.arithmetic import HIGHEST_CLASS_LEVEL, within
from fracas.library.readers.fifth.character.features import is_in_books
from fracas.library.readers.fifth.character.sheet import Class, Sheet
from fracas.library.readers.fifth.nested import Record, at, code_at, number_at, records_at, text_at
from fracas.library.readers.fifth.values import number_of
from fracas.model.stats import ABILITIES

STATS = dict(enumerate(ABILITIES, 1))
ADDS_PROFICIENCY = [1]  # as `bonusTypes`
GROUPS = ("race", "class", "background", "feat", "item")
# These hold whenever the armour is as they say, which is all that their `restriction` is about.
ABOUT_ARMOUR = ("armored-armor-class", "unarmored-armor-class", "unarmored-movement", "speed")


class Gained(NamedTuple):
    definition: Record
    of_class: Class | None
    reached: bool


class Modifier(NamedTuple):
    kind: str  # bonus, set, proficiency, resistance and so on
    subject: str
    fields: Record
    group: str
    of_class: Class | None

    def amount(self, sheet: Sheet) -> int:
        fixed = number_of(self.fields.get("value")) or number_at(self.fields, "fixedValue")
        proficiency = sheet.proficiency if self.fields.get("bonusTypes") == ADDS_PROFICIENCY else 0
        return fixed + proficiency + sheet.modifier(STATS.get(number_at(self.fields, "statId"), ""))


def class_of(record: Record) -> Class:
    level = within(number_at(record, "level"), 1, HIGHEST_CLASS_LEVEL)
    return Class(text_at(record, "definition.name"), level, number_at(record, "definition.hitDice"))


def class_features(data: Record) -> dict[int, Gained]:
    """By id, with the options that were chosen for them."""
    replaced = {number_at(each, "affectedClassFeatureId") for each in records_at(data, "optionalClassFeatures")} - {0}
    found = {}
    for record in records_at(data, "classes"):
        kind = class_of(record)
        listed = records_at(record, "definition.classFeatures") + records_at(record, "subclassDefinition.classFeatures")
        for definition in listed + definitions(record, "classFeatures"):
            reached = (
                number_at(definition, "requiredLevel") <= kind.level and number_at(definition, "id") not in replaced
            )
            found[number_at(definition, "id")] = Gained(definition, kind, reached)
    for option in records_at(data, "options.class"):
        if isinstance(chosen := option.get("definition"), dict):
            parent = found.get(number_at(option, "componentId"), Gained({}, None, True))
            found[-number_at(chosen, "id")] = parent._replace(definition=chosen)  # options are numbered apart
    return found


def definitions(record: Record, path: str) -> list[Record]:
    return [each["definition"] for each in records_at(record, path) if isinstance(each.get("definition"), dict)]


def is_working(item: Record) -> bool:
    return bool(item.get("equipped") and (item.get("isAttuned") or not at(item, "definition.canAttune")))


def in_force(data: Record, features: dict[int, Gained]) -> Iterator[Modifier]:
    items = records_at(data, "inventory")
    working = {number_at(each, "definition.id") for each in items if is_working(each)}
    working -= {number_at(each, "definition.id") for each in items if at(each, "definition.isConsumable")}
    first = next((class_of(each) for each in records_at(data, "classes") if each.get("isStartingClass")), None)
    for group in GROUPS:
        for fields in records_at(data, f"modifiers.{group}"):
            kind, subject, cause = code_at(fields, "type"), code_at(fields, "subType"), number_at(fields, "componentId")
            feature = (features.get(cause) or features.get(-cause)) if group == "class" else None
            if (group == "item" and cause not in working) or (feature and not feature.reached):
                continue
            if text_at(fields, "restriction") and subject not in ABOUT_ARMOUR:
                continue
            if feature and _is_not_for_the_sheet(fields, feature, first):
                continue
            yield Modifier(kind, subject, fields, group, feature.of_class if feature else None)


def _is_not_for_the_sheet(fields: Record, feature: Gained, first: Class | None) -> bool:
    """What comes only with a first class, and what the books add in a fight."""
    kind, is_save = code_at(fields, "type"), code_at(fields, "subType").endswith("saving-throws")
    at_level_1 = kind == "proficiency" and is_save and number_at(feature.definition, "requiredLevel") <= 1
    if first and feature.of_class != first and (at_level_1 or fields.get("availableToMulticlass") is False):
        return True
    adds = kind in ("resistance", "immunity") or (kind == "bonus" and is_save)
    return adds and is_in_books(text_at(feature.definition, "name"))
