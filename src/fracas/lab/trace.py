"""What happened in one fight, row by row. Both engines can write it, and tests hold the two equal."""

from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import groupby
from typing import NamedTuple


class Operation(IntEnum):
    TURN = auto()
    ARRIVE = auto()
    MOVE = auto()  # with the zone's place among the zones
    ENGAGE = auto()  # with 1 if it is at reach
    USE = auto()  # an ability, or what is left to do of one that a trigger has set off
    SPEND = auto()  # a spell slot, with its level
    ATTACK = auto()  # with the total of any roll to hit or to defend, and so not under `auto_hit`
    SHATTER = auto()  # a weapon
    SAVE = auto()
    DAMAGE = auto()  # with the amount before resistance, and no actor if an effect or the round's die deals it
    HEAL = auto()
    CRITICAL = auto()  # with the d100 for damage past 0
    RECHARGE = auto()
    ROUND_DIE = auto()
    PICK_UP = auto()  # the object
    GRIP = auto()
    DEATH_SAVE = auto()
    MORALE = auto()  # the actor is the first of the kind that rolls
    EFFECT_BEGINS = auto()  # on the actor
    EFFECT_ENDS = auto()
    UP = auto()  # from here on, the actor's new status
    DOWN = auto()
    STABLE = auto()
    DEAD = auto()
    FLED = auto()


class Row(NamedTuple):
    """What it lacks is "" or 0.

    `hp` is the target's, or with no target the actor's, once the operation is done. `means` is the weapon, the ability
    or the label, which a blow struck in reply to someone else's command does not have.
    """

    round: int
    actor: str
    operation: Operation
    target: str
    roll: int
    hp: int
    means: str = ""


# Several may drop, save, check their morale or lose effects at one moment, and then the rules put them in no order.
AT_ONCE = frozenset(each for each in Operation if each >= Operation.DEATH_SAVE)


def in_order(rows: Iterable[Row]) -> list[Row]:
    """With each run of rows that happen at once sorted by actor and label. Other rows keep their order."""
    found: list[Row] = []
    for at_once, run in groupby(rows, lambda row: row.operation in AT_ONCE):
        together = list(run)
        if at_once:
            together.sort(key=lambda row: (row.round, row.actor, row.means))
        found += together
    return found
