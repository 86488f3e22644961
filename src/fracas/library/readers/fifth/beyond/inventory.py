"""A character's armour and weapons."""

from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.beyond.modifiers import is_working
from fracas.library.readers.fifth.character.gear import ARMOURS, Armour, Gear
from fracas.library.readers.fifth.nested import Record, at, number_at, records_at, text_at
from fracas.library.readers.fifth.values import text_of
from fracas.model.effect import DAMAGE_TYPES

Customs = dict[tuple[int, str], Record]  # what the player has typed over, by its type and by what it is on
NAME, DAMAGE, TO_HIT, FIXED_TO_HIT, USES_CHARISMA = 8, 10, 12, 13, 28
SIMPLE, MARTIAL = 1, 2  # as `categoryId`
CATEGORIES = {SIMPLE: "simple-weapons", MARTIAL: "martial-weapons"}
RANGED = 2  # as `attackType`


def worn_by(data: Record) -> list[Armour]:
    """A magic suit's bonus is among the modifiers."""
    worn = []
    for item in records_at(data, "inventory"):
        kind = dict(enumerate(ARMOURS, 1)).get(number_at(item, "definition.armorTypeId"))
        if kind and item.get("equipped"):
            worn.append(Armour(text_at(item, "definition.name"), kind, number_at(item, "definition.armorClass")))
    return worn


def weapons_of(data: Record, trained: set[str], customs: Customs, doubts: Doubts) -> list[Gear]:
    weapons = []
    for item in records_at(data, "inventory"):
        definition = item.get("definition")
        as_weapon = (
            [definition] if text_at(definition, "filterType") == "Weapon" else records_at(definition, "weaponBehaviors")
        )
        if as_weapon:  # a staff has its weapon inside it
            weapons.append(_gear(item, as_weapon[0], trained, customs, doubts))
    return weapons


def _gear(item: Record, weapon: object, trained: set[str], customs: Customs, doubts: Doubts) -> Gear:
    def custom(kind: int) -> object:
        return at(customs.get((kind, text_at(item, "id"))), "value")

    name, category = text_of(custom(NAME)) or text_at(item, "definition.name"), number_at(weapon, "categoryId")
    properties = {text_at(each, "name").lower() for each in records_at(weapon, "properties")}
    if number_at(weapon, "attackType") == RANGED:
        properties.add("ranged")
    if category == MARTIAL:
        properties.add("martial")
    kind = text_at(weapon, "type").lower().replace(",", "").replace(" ", "-")
    gear = Gear(
        name,
        text_at(weapon, "damage.diceString") or text_at(weapon, "fixedDamage"),
        text_at(weapon, "damageType").lower(),
        properties,
        range=number_at(weapon, "range"),
        proficient=bool(trained & {kind, CATEGORIES.get(category)}),
        held=bool(item.get("equipped")),
        magical=bool(at(item, "definition.magic")),
        to_hit=number_at(customs.get((TO_HIT, text_at(item, "id"))), "value"),
        damage=number_at(customs.get((DAMAGE, text_at(item, "id"))), "value"),
        ability="cha" if custom(USES_CHARISMA) else "",
    )
    if custom(FIXED_TO_HIT) is not None:
        doubts.left_out.append(f"the bonus to hit that was typed over that of {name}")
    if not is_working(item | {"equipped": True}):  # it would have to be attuned
        return gear
    for each in records_at(item, "definition.grantedModifiers"):
        subject, dice = text_at(each, "subType"), text_at(each, "dice.diceString") or text_at(each, "value")
        if (each.get("type"), subject) == ("bonus", "magic"):
            gear.to_hit += number_at(each, "value")
            gear.damage += number_at(each, "value")
        elif each.get("type") == "damage" and subject in DAMAGE_TYPES and dice and not each.get("restriction"):
            gear.extra_damage.append((dice, subject))
        elif each.get("type") == "damage":
            doubts.left_out.append(f"the extra {dice[:40]} damage of {name}, which depends on more than a hit")
    return gear
