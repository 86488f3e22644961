"""The record that the kernel changes as it plays. One serves for fight after fight."""

from typing import Annotated

import numpy as np

from fracas.initiative.ties import MOST_ROLLOFFS
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import moments, tables
from fracas.lab.kernel.arrays import ByPair, Counters, IntByGroup, IntEach, MaskEach, People
from fracas.lab.kernel.fields import Array, Effects, Grid, Mask, Name, Packed, Who, layout_of, of
from fracas.lab.tally import OUTCOME
from fracas.lab.trace import Row
from fracas.model import limits

IntBySlot = Annotated[Array[int], of(np.int64, k.SLOTS)]
BoolBySlot = Annotated[Array[bool], of(np.uint8, k.SLOTS)]
FloatBySlot = Annotated[Array[float], of(np.float64, k.SLOTS)]
IntByPlace = Annotated[Array[int], of(np.int64, k.PLACES)]
BoolByPlace = Annotated[Array[bool], of(np.uint8, k.PLACES)]
FloatByPlace = Annotated[Array[float], of(np.float64, k.PLACES)]
Stack = Annotated[Array[int], of(np.int64, k.STACK)]


class Fray:
    """One fight as it is being played."""

    round: int
    over: bool
    gave_up: bool  # some number outgrew the kernel
    crowded: bool  # more happened at once than it has room for
    outcome: Annotated[Array[int], of(np.int64, OUTCOME)]

    # The combatants
    standing: Mask
    taking: Mask  # those who take turns
    down: Mask
    dead: Mask
    falling: Mask  # those who drop when this simultaneous step ends
    doomed: Mask  # those of them who die
    surprised: Mask
    skipping: Mask
    declared: Mask
    holding_back: Mask  # this and the next are some of those who have declared
    casting: Mask
    jokers: Mask
    hp: IntEach
    temp_hp: IntEach
    successes: IntEach
    failures: IntEach
    aimed: IntEach
    side_checks: IntByGroup
    kind_passes: IntByGroup

    # The round and its turns
    face: int
    holder: Who
    mishap: bool
    at_once: Mask  # the present step, if it may be simultaneous
    unusual: Mask  # those whose step can't take the short way
    acted: Mask
    acted_this_round: Mask
    stood: Mask  # the heroes who stood as this round began
    foe_run: int

    # Where a fight is played in full
    people: People
    present: Mask
    stable: Mask
    gone: Mask
    stirred: bool  # someone's status has changed
    in_melee: Mask
    charged: Mask
    reacting: Mask  # those with one of the reactions that are no ability
    about_to_cast: Mask
    passed: Mask  # those whose place in this round has come
    up: Mask
    begun: Mask
    acting: Who
    phase: int
    spent_a_slot: bool  # in this turn
    clock: int  # which gives the order of the links, and of the falling
    step_began: int  # by that clock
    linked_at: ByPair
    occupants: IntByGroup  # of no zone, and then of each
    fell_at: IntEach
    swung_with: Annotated[Grid[int], of(np.int64, k.MOST, k.WEAPONS + 1)]
    counters: Counters
    effects: Annotated[Array[tables.Effect], of(tables.Effect, k.MOST)]
    effect_count: int  # with those that have ended
    lasting: Effects
    held: ByPair  # each one's modifiers
    held_by: ByPair  # and the effect that gives each, or NONE
    granted: Annotated[Grid[int], of(np.int64, k.MOST, k.TRIGGERS)]  # an ability
    granted_by: Annotated[Grid[int], of(np.int64, k.MOST, k.TRIGGERS)]  # an effect

    # One command's work
    jobs: Annotated[Array[moments.Job], of(moments.Job, k.JOBS)]
    job_count: int
    first_job: int  # this and the next are the ends of those that the one in hand has led to
    last_job: int
    depth: int
    amounts: Annotated[Grid[int], of(np.int64, k.JOBS, k.MOST)]
    amounts_count: int
    rolls: Annotated[Array[moments.Roll], of(moments.Roll, k.MOST + 2)]  # an attack, its defence, and then saves
    impact: moments.Impact
    dealt: moments.Dealt
    hanging: moments.Dealt
    taken: moments.Dealt
    queued: int
    queue: IntEach  # of meanings, or of those in a melee
    queue_by: IntEach
    line: IntEach  # those who are up, in the order in which they act
    weights: IntEach  # of each target: its worth to a bot, or what it takes from an ability's pool

    # What the mechanisms remember
    opener: int
    discards: int  # each card a bit
    questions: int
    questions_over: bool
    namer: Who
    bag: IntByGroup
    in_the_bag: Mask  # those whose kind of token went in
    fresh: IntEach  # the slots that are being settled
    ranked: IntEach  # the same, the best score first
    sharing: MaskEach  # each plain score, or each hand of cards
    draws: IntEach  # of each hand
    plain_rank: Annotated[Array[int], of(np.int16, k.MOST + k.LANES)]

    # Slots: each is the score of one combatant, kind or side
    slots: int
    live_slots: int
    slot_of: IntEach
    last_slot: Annotated[Array[int], of(np.int64, 2 * k.MOST + 2)]  # by roller
    roller: IntBySlot
    earlier: IntBySlot  # the same roller's slot before this one
    tag_top: IntBySlot
    tag_bottom: IntBySlot
    members: IntBySlot
    lead: IntBySlot
    subject: IntBySlot
    variant: IntBySlot
    mode: IntBySlot
    top: IntBySlot
    bottom: IntBySlot
    life: IntBySlot  # LIVE, BRIEF or FORGOTTEN
    was_rolled: BoolBySlot
    value: FloatBySlot
    stands_at: FloatBySlot
    ties: Annotated[Grid[float], of(np.float64, k.SLOTS, k.TIES)]
    level: BoolBySlot
    rolloffs: IntBySlot
    rolloff: Annotated[Grid[float], of(np.float64, k.SLOTS, MOST_ROLLOFFS)]

    # Places. The rank of each is its three numbers, then its slot's ties, then `again`.
    places: int
    placed: Mask
    passing: Mask  # those whose places last only for this round
    changed: bool
    rank_0: FloatByPlace
    rank_1: FloatByPlace
    rank_2: FloatByPlace
    rough: FloatByPlace
    who: IntByPlace
    slot: IntByPlace
    team: IntByPlace
    again: IntByPlace
    order: IntByPlace

    # Steps
    steps: int
    step: IntByPlace  # a mask
    together: BoolByPlace
    late: BoolByPlace

    # Dice and formulas
    rolled: bool  # whether the last formula had dice
    bits: Annotated[np.uint64, np.dtype(np.uint64)]
    next_roll: Annotated[Array[np.uint64], of(np.uint64, k.KEYS)]  # the seed, key and occurrence, not yet mixed
    given: Annotated[Array[int], of(np.int64, 4)]  # two fractions that a formula may name
    tops: Stack
    bottoms: Stack
    shown: Annotated[Array[int], of(np.int64, limits.DICE)]

    # The trace, if one is wanted
    tracing: bool
    traced: int
    actor: Who  # of the job in hand
    means: Name
    trace: Annotated[Grid[int], of(np.int32, k.TRACE_ROWS, len(Row._fields))]


def new_fray(tracing: bool = False) -> Packed:
    fray = np.zeros(1, layout_of(Fray))
    fray["last_slot"], fray["tracing"] = k.NONE, tracing
    return fray
