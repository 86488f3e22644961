"""The two records that the kernel works on."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import moments, tables
from fracas.lab.kernel.fields import (
    Array,
    ByWho,
    Effects,
    Facts,
    Grid,
    Key,
    Labels,
    Mask,
    Name,
    Program,
    Who,
    layout_of,
    of,
)
from fracas.lab.tally import OUTCOME
from fracas.lab.trace import Row
from fracas.model import limits

IntEach = Annotated[Array[int], of(np.int64, k.MOST)]  # one for each combatant
FloatEach = Annotated[Array[float], of(np.float64, k.MOST)]
MaskEach = IntEach
KeyEach = IntEach
ProgramEach = IntEach
IntByGroup = Annotated[Array[int], of(np.int64, k.MOST + 2)]  # by side, by kind of foe, or by token of the bag
IntByFace = Annotated[Array[int], of(np.int64, k.FACES)]
BoolByFace = Annotated[Array[bool], of(np.uint8, k.FACES)]
IntByBlow = Annotated[Array[int], of(np.int64, k.SWINGS)]
IntByProgram = Annotated[Array[int], of(np.int64, k.PROGRAMS)]
IntBySlot = Annotated[Array[int], of(np.int64, k.SLOTS)]
BoolBySlot = Annotated[Array[bool], of(np.uint8, k.SLOTS)]
FloatBySlot = Annotated[Array[float], of(np.float64, k.SLOTS)]
IntByPlace = Annotated[Array[int], of(np.int64, k.PLACES)]
BoolByPlace = Annotated[Array[bool], of(np.uint8, k.PLACES)]
FloatByPlace = Annotated[Array[float], of(np.float64, k.PLACES)]
TwoEach = Annotated[Grid[int], of(np.int64, 2, k.MOST)]  # the second is for the surprised, or with cards a kind
ByZones = Annotated[Grid[int], of(np.int64, k.MOST, k.MOST)]
ByPair = Annotated[Grid[int], of(np.int64, k.MOST, k.MOST)]
People = Annotated[Array[tables.Person], of(tables.Person, k.MOST)]
Counters = Annotated[Array[tables.Counter], of(tables.Counter, k.ROWS)]
Stack = Annotated[Array[int], of(np.int64, k.STACK)]


class Template:
    """All that is the same in every fight of one arena. It starts as zeros, and the compiler fills it in."""

    # The rules, the options and the bots' tactic
    in_full: bool  # there is more to the fight than the short way plays
    focus: bool
    auto_hit: bool
    max_damage: bool
    death_saves: bool
    critical: int  # the least d20 that is one
    least_damage: int
    spend: int
    area_targets: int  # 0 is half

    # The rule set, where a fight is played in full
    hitting: int
    wounding: int
    dying: int
    party_becomes: int
    dies_outright: bool
    fights_on: bool
    criticals: bool
    point: int
    joker_bonus: int
    test_dice: Program
    always_fails: int
    damage_die: int
    leather_up_to: int
    body_place: Annotated[Array[int], of(np.int64, 101)]  # for each d100
    armour: Annotated[Grid[int], of(np.int64, k.MOST, k.BODY_PLACES)]  # the first is with no place
    deadly_from: Annotated[Array[int], of(np.int64, k.AT_ONCE)]  # by the size of a critical
    critical_key: Key
    winning: ByWho  # this and the next are meanings
    charging: ByWho
    physical: Facts
    typeless: int
    extra_action: Labels
    charge_label: Labels
    concentration_save: int
    concentration_stat: int
    death_stat: int

    # The roster, as the fight starts
    size: int
    party: Mask
    fighters: Mask
    heroes: Mask
    pcs: Mask
    apart: Mask
    surprised: Mask
    standing: Mask
    down: Mask
    stable: Mask
    dead: Mask
    party_hp: int
    foes_hp: int
    sides: int
    side_members: IntByGroup
    hp: IntEach
    temp_hp: IntEach
    max_hp: IntEach
    entry: IntEach
    side: IntEach
    is_foe: Annotated[Array[bool], of(np.uint8, k.MOST)]
    others: MaskEach  # all who are on another side
    enemies: MaskEach  # the fighters among those
    kin: MaskEach
    successes: IntEach
    failures: IntEach
    death_key: KeyEach
    lingering: Mask
    gifted: Mask  # those who have abilities
    has_counters: Mask
    has_aura: Mask
    can_counter: Mask
    defenders: Mask
    to_come: Mask
    comes_in: IntEach  # a round
    people: People
    sheets: Annotated[Array[tables.Sheet], of(tables.Sheet, k.MOST)]

    # Tables
    abilities: Annotated[Array[tables.Ability], of(tables.Ability, k.ROWS)]
    steps: Annotated[Array[tables.Step], of(tables.Step, 2 * k.ROWS)]
    clauses: Annotated[Array[tables.Clause], of(tables.Clause, k.ROWS)]
    modifiers: Annotated[Array[tables.Modifier], of(tables.Modifier, k.ROWS)]
    meanings: Annotated[Array[tables.Meaning], of(tables.Meaning, k.ROWS)]
    saves: Annotated[Array[tables.Save], of(tables.Save, k.ROWS)]
    parts: Annotated[Array[tables.Part], of(tables.Part, 2 * k.ROWS)]
    weapons: Annotated[Array[tables.Weapon], of(tables.Weapon, k.ROWS)]
    routines: Annotated[Array[tables.Routine], of(tables.Routine, k.ROWS)]
    patterns: Annotated[Array[tables.Effect], of(tables.Effect, k.ROWS)]
    counters: Counters
    counter_count: int
    effects: Annotated[Array[tables.Effect], of(tables.Effect, k.MOST)]
    effect_count: int
    listed: Annotated[Array[int], of(np.int64, k.LISTED)]
    by_who: Annotated[Grid[int], of(np.int64, k.ROWS, k.MOST)]
    own_key: Annotated[Grid[Key], of(np.int64, k.MOST, k.PURPOSES)]
    names: Annotated[Array[int], of(np.uint8, k.NAME_BYTES)]  # in JSON: the roster's ids, and every `Name`

    # The map. Fixtures that anyone is at follow the roster, so that they have bits too.
    has_map: bool
    zones: int
    linkable: int  # how many combatants and fixtures
    fixtures: Mask
    covering: Mask
    lending: Mask  # those with a ward or an aura
    lends: IntEach  # its meaning, by who
    linked_at: ByPair  # which gives the order of someone's links
    border: ByZones
    on_foot: ByZones  # this and the next three are distances, or NONE
    by_open_ways: ByZones
    in_sight: ByZones
    in_clear_sight: ByZones
    nearest: ByZones  # the zones that can be walked to, in order, and then NONE
    counts_actions: bool
    sticky_links: bool
    closing_provokes: bool
    flanking: bool
    interrupts: int
    defends: int
    shots_stray: bool
    into_melee: int  # what a shot there has added, or 0 for disadvantage

    # Turns
    plain: Mask  # those who only ever swing, for plain dice that only ever take hit points
    elaborate: bool  # a turn may be more than its swings
    declares: bool
    aims: bool  # the target is chosen with the order
    groups: int
    group: Annotated[Array[Mask], of(np.int64, 3)]  # in a step, those of an earlier phase go first
    first_swing: IntEach
    swings: IntEach
    swings_program: ProgramEach
    repeats_a_swing: bool  # the system or the rules say how often one weapon is swung
    declares_spells: bool
    orders_are_optional: bool
    has_choices: bool
    phases: int
    phase_at: Annotated[Array[int], of(np.int64, 8)]  # the place of each among them, or NONE

    # Blows: each swing of a weapon, on the short way
    blow_name: IntByBlow
    to_hit: IntByBlow
    next_swing: IntByBlow
    needs: Annotated[Grid[int], of(np.int8, 2, k.SWINGS, 64)]  # the d20 that hits each target; then with a joker
    damage: IntByBlow  # a program
    plain_dice: IntByBlow  # how many, or 0 if the program has to be run
    plain_sides: IntByBlow
    plain_bonus: IntByBlow
    immune: IntByBlow  # this and the next three are masks
    resists: IntByBlow
    vulnerable: IntByBlow
    fragile: IntByBlow  # those to whom it may do more than take its amount in hit points

    # Morale
    has_morale: Mask
    morale_at_deaths: bool
    morale_in_phase: bool
    morale_dice: Program
    morale: FloatEach
    morale_key: KeyEach
    kind: IntEach
    side_checks: IntByGroup
    kind_passes: IntByGroup

    # The order, under any mechanism
    mechanism: int
    surprise: int
    reroll: bool
    pick_key: Key
    quick: Mask  # those with advantage on it
    slow: Mask  # and with disadvantage
    roller: TwoEach
    score_key: TwoEach
    score: ProgramEach  # or what the mechanism has in its place: tokens, draws or a secret number
    fixed_0: FloatEach  # the rank of one who is apart
    fixed_1: FloatEach
    fixed_2: FloatEach

    # Under `score`
    lowest: bool
    in_passes: bool
    clockwise: bool
    by_sides: bool
    writes_constants: bool
    has_turns: bool
    has_later: bool
    has_bearer: bool
    alone: Mask  # those whose score is not their side's
    names_disadvantage: Mask
    side_group: MaskEach
    bearer: ProgramEach
    turns: ProgramEach
    turn_score: ProgramEach
    later: Annotated[Grid[Program], of(np.int64, k.FACES + 1, k.MOST)]  # the first row is with no face
    seat: IntEach
    close: int
    ties: int
    tie_kind: Annotated[Array[int], of(np.int64, k.TIES)]
    tie: Annotated[Grid[Program], of(np.int64, k.TIES, k.MOST)]
    rolloff: Program
    rolloff_key: TwoEach
    test_roll: ProgramEach  # from here, the test for surprise
    at_most: ProgramEach
    passed: ProgramEach
    failed: ProgramEach
    surprise_key: KeyEach
    penalty_key: KeyEach
    plain_rollers: int  # how many there are, if the order is a plain one
    plain_members: MaskEach
    tie_rank: IntEach  # by the tie-breakers that are known beforehand
    ties_stand: bool  # those who are still level act together

    # Under `test`
    each_kind: bool
    low_wins: bool
    target: Program
    target_key: Key
    foes_roller: int
    passes: ProgramEach
    great: ProgramEach
    early: ProgramEach

    # Under `bag`
    cap: bool
    mercy: bool
    tokens: int
    token_users: IntByGroup
    bag_key: Key

    # Under `cards`, `picks` and `questions`
    deck: int
    jokers: int
    group_alike: bool
    sides_pick: bool
    between: bool

    # The round's die
    faces: int
    only_if: Program
    die_key: Key
    gm_key: Key
    die_name: Name
    face_first: IntByFace  # TO_PARTY, TO_FOES or NONE
    face_moves: BoolByFace  # it changes the order
    first_part: Annotated[Array[int], of(np.int64, k.FACES + 1)]  # of each face, with the choices that it leads to
    face_parts: Annotated[Array[tables.Face], of(tables.Face, k.ROWS)]

    # The object
    has_object: bool
    holder: Who
    object_key: Key
    risk: Program
    risk_at_most: int
    grip_key: KeyEach

    # Dice and formulas. A program that is only dice and a modifier has a start of NONE.
    keys: int
    key: Annotated[Array[int], of(np.uint64, k.KEYS)]
    start: IntByProgram
    count: IntByProgram
    sides_of: IntByProgram
    bonus: IntByProgram
    rolls: IntByProgram
    code: Annotated[Grid[int], of(np.int64, k.CODE, 5)]
    nth_bit: Annotated[Grid[int], of(np.uint8, 256, 8)]

    def __init__(self) -> None:
        for name, (kind, *_) in (layout_of(Template).fields or {}).items():
            setattr(self, name, np.zeros((), kind) if kind.shape else kind.type(0).item())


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
    harms: IntEach

    # What the mechanisms remember
    opener: int
    discards: int  # each card a bit
    questions: int
    questions_over: bool
    namer: Who
    bag: IntByGroup
    fresh: IntEach  # this and the next are scratch space, which each user explains
    left: IntEach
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
    rolloff: Annotated[Grid[float], of(np.float64, k.SLOTS, 20)]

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
    given: Annotated[Array[int], of(np.int64, 4)]
    tops: Stack
    bottoms: Stack
    shown: Annotated[Array[int], of(np.int64, limits.DICE)]

    # The trace, if one is wanted
    tracing: bool
    traced: int
    actor: Who  # of the job in hand
    means: Name
    trace: Annotated[Grid[int], of(np.int32, k.TRACE_ROWS, len(Row._fields))]


Packed = NDArray[np.void]


def pack(templates: Sequence[Template]) -> Packed:
    """As the kernel reads them."""
    packed = np.zeros(len(templates), layout_of(Template))
    for record, template in zip(packed, templates, strict=True):
        for name, value in vars(template).items():
            record[name] = value
    return packed


def new_fray(tracing: bool = False) -> Packed:
    fray = np.zeros(1, layout_of(Fray))
    fray["last_slot"], fray["tracing"] = k.NONE, tracing
    return fray
