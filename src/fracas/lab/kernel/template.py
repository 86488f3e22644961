"""The record that the compiler writes, and that the kernel only reads."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables
from fracas.lab.kernel.arrays import ByPair, Counters, IntByGroup, IntEach, MaskEach, People
from fracas.lab.kernel.fields import (
    Array,
    ByWho,
    Facts,
    Grid,
    Key,
    Labels,
    Mask,
    Name,
    Packed,
    Program,
    Who,
    layout_of,
    of,
)

FloatEach = Annotated[Array[float], of(np.float64, k.MOST)]
KeyEach = IntEach
ProgramEach = IntEach
IntByFace = Annotated[Array[int], of(np.int64, k.FACES)]
BoolByFace = Annotated[Array[bool], of(np.uint8, k.FACES)]
IntByBlow = Annotated[Array[int], of(np.int64, k.SWINGS)]
IntByProgram = Annotated[Array[int], of(np.int64, k.PROGRAMS)]
TwoEach = Annotated[Grid[int], of(np.int64, 2, k.MOST)]  # the second is for the surprised, or with cards a kind
ByZones = Annotated[Grid[int], of(np.int64, k.MOST, k.MOST)]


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
    code: Annotated[Grid[int], of(np.int64, k.CODE, k.INSTRUCTION)]
    nth_bit: Annotated[Grid[int], of(np.uint8, 256, 8)]

    def __init__(self) -> None:
        for name, (kind, *_) in (layout_of(Template).fields or {}).items():
            setattr(self, name, np.zeros((), kind) if kind.shape else kind.type(0).item())


def pack(templates: Sequence[Template]) -> Packed:
    packed = np.zeros(len(templates), layout_of(Template))
    for record, template in zip(packed, templates, strict=True):
        for name, value in vars(template).items():
            record[name] = value
    return packed
