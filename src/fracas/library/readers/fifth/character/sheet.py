"""A player's character as each reader finds it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas.library.arithmetic import modifier_of, proficiency_at
from fracas.library.readers.fifth.block import Block
from fracas.library.readers.fifth.values import number_of
from fracas.model.ability import Cost, Limit

MOST_CLASSES = 20
MOST_USES = 999


class Class(NamedTuple):
    name: str
    level: int
    hit_die: int = 0


class Feature(NamedTuple):
    """Of a class, a species or a background, or a feat."""

    name: str
    text: str = ""
    of_class: Class | None = None
    cost: Cost = "free"
    limit: Limit | None = None
    in_totals: bool = False  # the sheet's totals have its bonuses


class Spell(NamedTuple):
    name: str
    level: int
    prepared: bool = False
    always: bool = False  # it needs no preparing
    at_will: bool = False
    limit: Limit | None = None  # in place of a slot
    text: str = ""  # may be HTML


class Arm(NamedTuple):
    """A weapon, with every bonus in its figures."""

    name: str
    to_hit: int
    damage: list[tuple[str, str]]  # dice, and their type
    reach: int = 5  # 0 if it is only for shooting
    range: int = 0
    qualities: tuple[str, ...] = ()
    held: bool = False


@dataclass
class Sheet:
    block: Block  # the name, scores, armour class, hit points, saves, speed and defences
    edition: str = "2014"
    level: int = 1
    proficiency: int = 2
    species: str = ""
    classes: list[Class] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    spells: list[Spell] = field(default_factory=list)
    spell_ability: str = ""
    slots: list[int] = field(default_factory=list)  # from level 1 up
    pact_slots: list[int] = field(default_factory=list)
    initiative_advantage: bool = False
    bonuses: Counter[str] = field(default_factory=Counter)  # by the names that features.toml lists

    def modifier(self, ability: str) -> int:
        return modifier_of(number_of(self.block.abilities.get(ability)))

    def take_classes(self, classes: list[Class]) -> None:
        self.classes, self.level = classes, max(1, sum(each.level for each in classes))
        self.proficiency = proficiency_at(self.level)
