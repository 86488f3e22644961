"""The map: zones, the borders between them, the fixtures in them, and the links that stand in for position."""

from typing import Literal

from msgspec import Struct

ZONE_FEET = 30
COVER = 2  # to armour class

# `reach` holds the other at the point of a long weapon, and `held` is the other end of that.
Link = Literal["melee", "reach", "held", "ally", "fixture"]
ENGAGED: tuple[Link, ...] = ("melee", "reach", "held")
OTHER_END: dict[Link, Link] = {"reach": "held", "held": "reach"}

Move = Literal["open", "difficult", "blocked"]
Sight = Literal["clear", "cover", "blocked"]
Box = tuple[int, int, int, int]  # left, top, width and height, in hundredths of the map
LEAST_BOX = 8


class Zone(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    hidden: bool = False
    box: Box | None = None  # where the pages draw it, which no rule reads


class Border(Struct, frozen=True, omit_defaults=True):
    move: Move = "open"
    sight: Sight = "clear"


class Fixture(Struct, frozen=True, omit_defaults=True):
    """A pillar, a door, a dropped sword or a patch of mud: anything in a zone that can be approached."""

    id: str
    name: str
    zone: str
    cover: bool = False
    difficult: bool = False
    effect: str = ""
    hidden: bool = False
