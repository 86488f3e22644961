"""An initiative system, as its TOML file defines it. `docs/house-systems.md` explains each key."""

from typing import Any, Literal

from msgspec import Struct


class Table(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A table of a system file, in which an unknown key is a mistake."""


class Option(Table, frozen=True):
    """A choice left to the GM: one of `values`, the first being the default, or else a `number`."""

    help: str = ""
    values: tuple[str, ...] = ()
    number: int | None = None
    sets: dict[str, dict[str, Any]] = {}

    @property
    def default(self) -> str:
        return self.values[0] if self.values else str(self.number or 0)


class Foes(Table, frozen=True):
    """Where the foes are scored differently from the party."""

    who: Literal["each", "side", "all", ""] = ""
    score: str = ""


class SurpriseTest(Table, frozen=True):
    """The surprised roll to see how much of their score they lose in the first round."""

    roll: str
    at_most: str
    passed: str
    failed: str
    reminder: str = ""


class Test(Table, frozen=True):
    """Each of the party rolls to go before the foes."""

    roll: str
    passes: str
    target: str = ""
    each_kind: bool = False
    low_wins: bool = False
    great: str = ""
    early_foes: str = ""


class Bag(Table, frozen=True):
    """Turns are tokens, drawn blind until one ends the round."""

    pc: str = "2"
    henchman: str = "1"
    foe: str = "tokens"
    cap: bool = False
    mercy: bool = False


class Declare(Table, frozen=True):
    """Orders are given before the round is played."""

    prompt: str = "declare an order"
    secret: bool = False
    carry_out: bool = False


class System(Table, frozen=True):
    id: str
    name: str = ""
    family: str = "House systems"
    summary: str = ""
    rule: str = ""
    credit: str = ""
    rulings: tuple[str, ...] = ()
    gives_away: str = ""

    mechanism: Literal["score", "test", "bag"] = "score"
    reroll: Literal["never", "round"] = "never"
    surprise: Literal["skip", "disadvantage", "test"] = "skip"
    group_alike: bool = False
    count_hidden: bool = False

    who: Literal["each", "side"] = "each"
    score: str = "0"
    foes: Foes = Foes()
    ties: tuple[str, ...] = ()
    rolloff: str = "d6"
    later_if: str = ""
    turns: str = ""
    turn_score: str = ""

    surprise_test: SurpriseTest | None = None
    test: Test | None = None
    bag: Bag = Bag()
    declare: Declare | None = None

    options: dict[str, Option] = {}
    source: dict[str, Any] = {}  # the file itself, so that a fight can change an option when the file is gone
