"""Clauses of the notation that the forms offer, so that a first ability can be written without the manual."""

from msgspec import Struct


class Phrases(Struct, frozen=True):
    title: str
    clauses: list[str]
    of_a_condition: bool = False


PHRASES = [
    Phrases("Spell", ["cantrip", "level 1", "level 3", "concentration"]),
    Phrases("Takes", ["self", "1 enemy", "1 ally", "3 creatures", "area", "range 60", "touch", "only undead"]),
    Phrases("Damage", ["ranged spell attack", "melee attack +5", "3d6 fire", "+1d6 per level", "save dex 13 half"]),
    Phrases("Effects", ["save wis 13 or frightened 1 minute", "save ends", "save str 13 or prone", "heal 1d8+3"]),
    Phrases("Costs", ["bonus action", "reaction", "legendary 1", "recharge 5", "3/day", "1/short rest"]),
    Phrases("When", ["at turn start", "when hit in melee", "when I hit", "on death"]),
    Phrases("Gives", ["+2 ac", "+1d4 attacks", "advantage on saves", "resist cold", "no actions"], of_a_condition=True),
    Phrases("Your words", ["note: ", "by hand: "]),
]
