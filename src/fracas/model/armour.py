"""Armour that soaks damage, which may differ from one part of the body to another."""

from fracas.model.combatant import Combatant

ARMOUR = "armour_points"  # the stat, where it is the same all over
BY_PLACE = "armour"  # the word that stands in for it, such as 2/0/leather/0
PARTS = ("head", "arms", "body", "legs")
LEATHER = "leather"
SHIELD = "shield"


def worn_on(who: Combatant, place: str) -> str:
    """A number or `leather`, if their armour was given place by place. With no place, it is the body's."""
    worn = who.words.get(BY_PLACE, "").split("/")
    if len(worn) < len(PARTS):
        return worn[0]
    part = (place or "body").split()[-1]  # "left arm" is among the arms
    return next((each for name, each in zip(PARTS, worn, strict=True) if name.startswith(part)), "0")
