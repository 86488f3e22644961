"""What the rules hold on to while they play one command: tuples that are passed on, and records that are reused."""

from typing import Annotated, NamedTuple

import numpy as np

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.fields import Array, Effects, Facts, Mask, Name, Program, Steps, When, Who, of


class Situation(NamedTuple):
    facts: Facts
    other: Who
    damage: int


class Doing(NamedTuple):
    """An ability as it is being played, or as its trigger has come."""

    ability: int
    steps: Steps  # that are still to be played
    facts: Facts
    damage: int
    other: Who  # the other party to the trigger
    drained: int  # the row of `Fray.amounts` that has what it took from each


class Armour(NamedTuple):
    """What modifiers make of an armour class. It rises by the sum of the two."""

    added: int
    to_least: int  # what it takes to bring it up to the least that it may be


class Swing(NamedTuple):
    """Its modifiers are the first of `Fray.rolls`."""

    who: Who
    target: Who
    weapon: int
    cover: bool


class Hit(NamedTuple):
    who: Who
    target: Who
    weapon: int
    critical: bool
    added: int
    place: int


class Exchange(NamedTuple):
    blow: Hit
    answer: Hit  # the defender's
    margin: int
    broken: bool  # the weapons break instead


CALM = Situation(0, k.NONE, 0)
NOTHING = Doing(k.NONE, 0, 0, 0, k.NONE, k.NONE)
NO_ARMOUR = Armour(0, 0)
NO_HIT = Hit(k.NONE, k.NONE, k.NONE, False, 0, k.NONE)


class Roll:
    """What modifies an attack or a save. The fields from `save` on are a save's alone."""

    who: Who
    advantage: bool
    disadvantage: bool
    bonus: int
    dice: int  # how many of `added`
    added: Annotated[Array[Program], of(np.int64, k.AT_ONCE)]
    spares: int
    spare: Annotated[Array[int], of(np.int64, k.AT_ONCE)]  # modifiers
    spare_effect: Annotated[Array[int], of(np.int64, k.AT_ONCE)]
    used: Effects
    fails: bool
    armour: int
    critical_on: int
    exposed: bool
    sure: bool

    save: int
    target: int  # to reach, or to roll under
    facts: Facts
    other: Who
    grave: bool
    face: int
    short: int


class Dealt:
    """Damage by type, in the order in which the types came."""

    count: int
    types: Annotated[Array[int], of(np.int64, k.AT_ONCE)]
    amounts: Annotated[Array[int], of(np.int64, k.AT_ONCE)]


class Portion:
    dice: Program  # or NONE, if its amount is known
    doubled: bool
    given: int  # the damage that its formula may name
    amount: int
    damage_type: int
    when: When
    hangs_on: int  # the playing whose save may spare it
    on_failure: bool
    step: int
    hanging: bool  # this and the next two are for the target in hand
    type_now: int
    amount_now: int


class Playing:
    """Some steps of one ability that land with a hit, and what came of their save."""

    ability: int
    steps: Steps
    facts: Facts
    damage: int
    drained: int
    saved: Mask  # those who had to
    passed: Mask
    badly: Mask


class Impact:
    """All that lands at once."""

    playings: int
    playing: Annotated[Array[Playing], of(Playing, k.AT_ONCE)]
    portions: int
    portion: Annotated[Array[Portion], of(Portion, k.MOST)]
    has_own: bool  # the first portion is a weapon's
    additions: int
    added: Annotated[Array[Portion], of(Portion, k.AT_ONCE)]
    lessenings: int
    lessening: Annotated[Array[int], of(np.int64, k.AT_ONCE)]  # abilities
    critical: bool
    halved: bool
    twice: bool


class Job:
    """Each chore reads the few fields that it needs."""

    chore: int
    next: int
    members: int  # a mask of combatants, or of effects
    number: int
    flag: bool
    name: Name
    ability: int
    steps: Steps
    facts: Facts
    damage: int
    other: Who
    amounts: int  # a row of `Fray.amounts`
