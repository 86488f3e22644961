"""What a character can be under a fight's rules: the ready-made classes, and the figures that a form asks for."""

from msgspec import Struct

from fracas.books.catalog import rule_set_of
from fracas.fight.supplies import rules_of
from fracas.library import characters, old_characters
from fracas.model.errors import Illegal
from fracas.model.state import State

MOST_FIGURE = 9_999


class Calling(Struct):
    """A class, of which there is a ready-made character at each level."""

    name: str
    highest: int


def classes(state: State) -> dict[str, int]:
    """With the highest level of each."""
    makers = (each for each in (characters, old_characters) if rules_of(state) == each.RULES)
    names = (name.rpartition(" ") for maker in makers for name in maker.names())
    return {kind.casefold(): int(level) for kind, _, level in names}


def callings_of(state: State) -> list[Calling]:
    return [Calling(*each) for each in classes(state).items()]


def ready_made(state: State, calling: str, level: int) -> str:
    """Its name in the library. Raises Illegal."""
    if (highest := classes(state).get(calling)) is None:
        raise Illegal("These rules have no such class.")
    if not 1 <= level <= highest:
        raise Illegal(f"That class has levels 1 to {highest}.")
    return f"{calling} {level}"


def figures(state: State) -> dict[str, str]:
    """The label of each, by its name in `add`."""
    rules = rule_set_of(state)
    own = {name: each.label for name, each in rules.stats.items() if not each.yes_or_no}
    return {"hp": rules.hit_points} | (own or {"ac": "Armour class", "init": "Initiative bonus"})


def check_figure(state: State, name: str, value: int) -> None:
    labels, least = figures(state), {"hp": 1, "init": -99}.get(name, 0)
    if name not in labels:
        raise Illegal("Only the GM can set that.")
    if not least <= value <= MOST_FIGURE:
        raise Illegal(f"{labels[name]} runs from {least} to {MOST_FIGURE:,}.")
