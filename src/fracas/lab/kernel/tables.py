"""The rows of a template's tables: abilities, meanings, weapons and the rest, with their user's figures filled in.

A field that is named for another kind of row holds that row's place in its table. Several that follow each other are
given as the first, and the one after the last.
"""

from msgspec import Struct

from fracas.lab.kernel.codes import Cost, Moment, Preset, Trigger, Whom
from fracas.lab.kernel.fields import ByWho, Effects, Facts, Labels, Mask, Name, Program, Steps, When, Who
from fracas.lab.kernel.layout import NONE


class Clause(Struct):
    """One `if` or `unless`. It is so if any of what it names is."""

    unless: bool = False
    facts: Facts = 0
    lately: int = 0
    others: Mask = 0  # the targets of whom it is always so
    own_labels: Labels = 0
    other_labels: Labels = 0
    my_labels: Labels = 0  # on the target, from this one
    immunities: Labels = 0  # of the target
    damage_at_most: int = NONE
    hp_at_most: int = NONE
    next: When = NONE


class Modifier(Struct):
    kind: int
    when: When = NONE
    stat: int = 0  # of the saves that it is for, or 0 for any
    number: int = 0
    dice: Program = NONE  # in place of the number
    most: int = 0  # that its amount can come to
    when_needed: bool = False
    purpose: int = 0  # of its dice, where they are rolled apart
    by_slot: ByWho = NONE  # what it adds to healing, though by the slot and not by the combatant
    damage_type: int = 0
    covers: Facts = 0  # the damage types that it resists, and so on
    unless_made: int = 0
    labels: Labels = 0  # to which it gives immunity
    counts_as: int = NONE  # a meaning
    grants: ByWho = NONE  # an ability


class Meaning(Struct):
    label: Labels = 0
    name: Name = 0
    same_as: Labels = 0
    threats: Facts = 0  # of a save against it
    grave: bool = False
    modifiers: int = 0
    modifiers_end: int = 0


class Save(Struct):
    way: int
    stat: int
    own: ByWho  # each one's bonus, or the stat that they roll under
    needed: ByWho = NONE  # if there is no DC
    advantage: bool = False
    disadvantage: bool = False
    bonus: int = 0
    tested: int = 0
    wears: int = 0
    wearing: Mask = 0


class Effect(Struct):
    """One that there is, or the pattern of one that may be put on."""

    meaning: int
    on: Who = NONE
    source: Who = NONE
    slot: int = 0
    magic: bool = False
    concentration: Who = NONE
    until: int = Moment.NONE
    whose: Who = NONE
    round: int = 0
    armed: bool = False
    damage: Program = NONE
    damage_type: int = 0
    each_round: bool = False
    save: int = NONE
    save_on_damage: int = NONE
    dc: int = 0
    ends_on_damage: bool = False
    escape: bool = False


class Step(Struct):
    does: int
    when: When = NONE
    on_self: bool = False
    is_damage: bool = False  # to its targets, and so rolled with the rest of the hit

    # An act
    amount: Program = NONE  # or how long an effect lasts
    purpose: int = 0
    lowers: bool = False
    damage_type: int = 0
    row: int = 0  # in `Template.listed`
    row_end: int = 0
    past_armour: bool = False
    ends: int = 0  # the labels, in `Template.listed`
    ends_end: int = 0
    counter: ByWho = NONE
    weapon: int = NONE  # NONE is any

    # An effect
    effect: int = NONE  # or for a save, what one who makes it gets
    immune: Mask = 0  # by their sheets
    until: int = Moment.NONE
    mine: bool = False  # it goes by its user's turn, and not its bearer's
    rounds_in_each: int = 1
    guard: int = NONE  # its meaning with its user's own figures

    # A save
    save: int = NONE
    dc: Program = NONE
    spares: bool = False
    half: bool = False
    threats: Facts = 0
    grave: bool = False
    harms: bool = False  # there is damage among its fails
    fails: int = 0
    fails_badly: int = 0
    fails_end: int = 0


class Ability(Struct):
    """One combatant's, with one slot."""

    user: Who
    name: Name = 0
    preset: int = 0  # its name, as a bit among its user's
    slot: int = 0
    by_slot: ByWho = NONE  # the same with each slot, or NONE
    needs_slot: bool = False  # the lowest that will do is to be found
    is_spell: bool = False
    facts: Facts = 0
    trigger: int = Trigger.NONE
    granted: bool = False
    chosen: bool = False
    in_melee: bool = False
    even_at_zero: bool = False
    when: When = NONE
    purpose: int = 0  # of the rolls that go by its name

    # Its price
    cost: int = Cost.ACTION
    repeats: int = Cost.NONE
    prices: int = 0  # in `Template.listed`, each a counter and then a number
    prices_end: int = 0
    carried: int = 0  # the counters that a bot may be keeping back, in `Template.listed`
    carried_end: int = 0
    hp_cost: int = 0
    forgoes: bool = False
    forgoes_all: bool = False
    test: int = NONE  # a save

    # Whom it takes
    whom: int = Whom.NONE
    most_targets: int = 1
    times: int = 0
    zones: int = NONE  # that it carries
    from_afar: bool = False  # so that it does not spare its user
    wide: bool = False
    unfit: Mask = 0
    untyped: Mask = 0
    only_alone: Mask = 0
    roll: Program = NONE
    lowest_roll: int = 0
    highest_roll: int = 0
    against: ByWho = NONE
    pool: Program = NONE
    measure: int = 0
    pool_purpose: int = 0
    hit_dice: ByWho = NONE
    at_least_one: bool = False

    # What it does
    attack: int = NONE  # a weapon
    half_on_miss: bool = False
    concentration: bool = False
    marker: int = NONE  # the step by which it stays on its user
    modifiers: int = NONE  # a meaning
    has_more: bool = False  # than steps, so that it is always set off
    drains: Facts = 0  # the damage types that count toward a drain
    damage_threats: Facts = 0
    first_step: int = 0
    steps: Steps = 0
    sparing: Steps = 0
    damaging: Steps = 0
    saving: Steps = 0
    swinging: Steps = 0
    joining: Steps = 0
    own_effects: Steps = 0
    lessening: Steps = 0
    stopping: Steps = 0
    surviving: Steps = 0
    succeeding: Steps = 0
    rerolling: Steps = 0
    countering: Steps = 0
    only_heals: bool = False

    # What a bot makes of it
    hostile: bool = False
    heals: bool = False
    takes_the_turns_slot: bool = False
    most_hp: int = 0  # of a target that it is likely to take
    keenness: float = 0
    keenness_again: float = 0
    parts: int = 0
    parts_end: int = 0


class Part(Struct):
    """Of what an ability is worth to a bot."""

    kind: int
    weight: ByWho
    when: When
    amount: int
    label: Labels


class Weapon(Struct):
    name: Name
    facts: Facts
    to_hit: int
    ranged: bool
    zones: int  # that it carries
    reach: bool
    bit: int = 0  # among its owner's
    swings: int = 1
    plain: bool = False  # a d20 and dice, with nothing on its owner's sheet to add to them
    brittle: bool = False
    improvised: bool = False  # so that the GM would rule on it
    damage: Program = NONE
    damage_type: int = 0
    own_dice: bool = False
    sides: int = 0  # of its first die
    rider: int = NONE  # an ability
    row: int = 0  # in `Template.listed`
    row_end: int = 0
    ignores: int = 0
    strength: int = 0
    damage_bonus: int = 0
    parry_bonus: int = 0
    worth: ByWho = NONE
    chance: ByWho = NONE


class Routine(Struct):
    """The swings of one attack action."""

    weapons: int  # in `Template.listed`
    weapons_end: int
    needs: int  # the bits of those weapons
    last_resort: bool = False  # it is for one whose weapons have all shattered


class Counter(Struct):
    left: int
    most: int
    per: int
    recharge: int
    slot: int  # the level, if it counts spell slots
    spent_in: int = NONE  # the round or the step, for one that the next refills


class Face(Struct):
    """A face of the round's die, or a choice that it leads to."""

    to: int
    damage: Program
    meaning: ByWho
    ends_effects: bool
    spares_saves: bool  # an effect that a save ends gets that save
    morale: bool


class Sheet(Struct):
    """What stays the same about one combatant."""

    ac: int
    soak: int  # of a roll on a row
    skill: int
    melee_skill: int
    missile_skill: int
    strength: int
    toughness: int
    chase: int
    spell_mod: int
    attacks: int  # that it can give for parries
    stride: int
    multiattack: int = NONE
    actions: Program = NONE
    immune: Facts = 0
    immune_unless: int = 0
    resists: Facts = 0
    resists_unless: int = 0
    vulnerable: Facts = 0
    vulnerable_unless: int = 0
    traits: int = NONE  # a meaning
    fallen: int = NONE  # the meaning of being down
    minds_harm: bool = False
    refills: bool = False  # some counter, as its turn starts
    recharges: bool = False
    plain_target: bool = False  # its sheet has nothing that answers a blow or changes its damage
    weapons: int = 0
    bare_hands: int = 0  # which follow its weapons
    routines: int = 0
    routines_end: int = 0
    counters: int = 0
    counters_end: int = 0
    triggers: int = 0  # each a bit
    triggered: int = 0  # this and the next two are abilities, in `Template.listed`
    usable: int = 0
    presettable: int = 0
    presettable_end: int = 0
    costs: int = 0  # of those that are usable


class Person(Struct):
    """What changes about one combatant. A fixture has one too, for its links."""

    status: int = 0
    max_hp: int = 0
    falls_to: int = 0  # a status

    # On the map
    zone: int = NONE
    links: Mask = 0
    engaged: Mask = 0
    at_reach: Mask = 0  # those of them with whom only a long weapon can trade blows
    holds_off: Mask = 0  # those of them who are at the point of this one's

    # Reactions
    presets: int = 0  # of its abilities
    reaction: int = Preset.NONE
    answer: int = 0  # the `preset` of the ability that is its reaction
    ally: Who = NONE
    always: bool = False
    carried: bool = False
    used: int = 0
    reacted_in: int = 0
    reacted: int = 0
    reaction_spent: bool = False

    # The turn
    actions: int = 0
    standard: int = 0
    bonus_action: bool = False
    swung: int = 0
    swings_allowed: int = 0
    parried: int = 0
    parries: int = 0
    moved: int = 0  # the actions that went on getting within reach

    # The round and the fight
    harmed_by: Facts = 0
    blows: Mask = 0
    dealt: int = 0  # by those blows
    worn: int = 0  # off the stat that tests wear down
    broken: int = 0  # of its weapons

    # Its effects, and what they and its traits come to
    effects: Effects = 0
    borne: Labels = 0  # as effects
    labels: Labels = 0
    immunities: Labels = 0  # that its modifiers give, if they hold
    kinds: int = 0
    held: int = 0  # how many modifiers
