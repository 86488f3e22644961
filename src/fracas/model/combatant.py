"""Anyone or anything that takes part in a fight."""

from typing import Literal

from msgspec import Struct

from fracas.model.ability import Ability, Refill
from fracas.model.marks import mention

GM = "gm"
PARTY = "party"
FOES = "foes"

Status = Literal["up", "down", "stable", "dead", "fled"]
STATUSES: tuple[Status, ...] = ("up", "down", "stable", "dead", "fled")
FLAGS = (
    "pc", "henchman", "hidden", "surprised", "boss", "slow", "first", "last", "darkvision", "open", "lair", "lurking",
)  # fmt: skip
LAIR_COUNT = 20.0
QUALITIES = ("magical", "silvered", "adamantine")


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    bonus: int | None = None
    damage: str = ""
    damage_type: str = ""
    reach: bool = False
    range: int = 0
    swings: int = 1
    qualities: tuple[str, ...] = ()  # of QUALITIES
    rider: Ability | None = None  # what a hit brings besides its own damage
    row: tuple[int, ...] = ()  # the damage for each result of a d6, the last being for any higher too
    ignores: int = 0  # points of armour
    strength: int = 0  # of a missile, in place of its user's
    damage_bonus: int = 0
    parry_bonus: int = 0
    initiative_bonus: int = 0


# What may follow each of these words in a weapon's line, under rules whose weapons need only a name.
FIGURES = {
    "ignores": "ignores", "strength": "strength", "damage": "damage_bonus", "parry": "parry_bonus",
    "initiative": "initiative_bonus",
}  # fmt: skip
UNARMED = Weapon("")  # with no attack on the sheet, the GM is asked


class Spent(Struct, frozen=True, omit_defaults=True):
    """What has been used of the present turn."""

    actions: int = 0
    standard: int = 0
    swung: tuple[str, ...] = ()  # the weapon of each swing of the attack action
    swings_allowed: int = 0
    bonus_action: bool = False
    parried: int = 0  # of the turn's attacks, which went on parries before it began


NOTHING_SPENT = Spent()


class Reaction(Struct, frozen=True, omit_defaults=True):
    name: str
    ally: str = ""
    always: bool = False
    used: int = 0  # since it was set
    carried: bool = False  # into a simultaneous step, in which nobody's turn comes before anybody's


class Counter(Struct, frozen=True, omit_defaults=True):
    left: int
    most: int
    per: Refill = "turn"
    recharge: int = 0  # the lowest face of a d6 that refills it
    spent_in: tuple[int, int] | None = None  # the round and the step, for one that any turn or round refills

    def full(self) -> "Counter":
        return Counter(self.most, self.most, self.per, self.recharge)


class Combatant(Struct, frozen=True, omit_defaults=True):
    """In an f-string this is a mention, not a name, so that no rule can let a hidden name slip."""

    id: str  # the key of its first label, so adding a hidden foe shifts nobody's dice
    name: str
    kind: str
    entry: int
    side: str = FOES
    stock: str = ""  # the key of its kind's shared dice, which is the alias if it came with one
    flags: tuple[str, ...] = ()
    stats: dict[str, float] = {}
    words: dict[str, str] = {}
    weapons: tuple[Weapon, ...] = ()
    hp: int | None = None
    max_hp: int | None = None
    member: tuple[str, str] | None = None  # of a saved party: its name, and theirs in it
    hp_dice: str = ""  # rolled for more of its kind
    hit_dice: str = ""  # from the library, for `hp=roll`
    temp_hp: int = 0
    taken: int = 0  # the damage so far, for one tracked without hit points
    status: Status = "up"
    successes: int = 0
    failures: int = 0
    counters: dict[str, Counter] = {}
    dice: str = ""  # empty follows the fight
    seen_as: str = ""  # its alias, numbered if others have the same
    lettered: bool = False
    veiled: bool = False  # hidden with its zone, or for as long as the party asks its questions
    readied: str = ""
    aiming: bool = False
    zone: str = ""
    spent: Spent = NOTHING_SPENT
    reaction: Reaction | None = None
    reacted: tuple[int, int] = (0, 0)  # a round, and how many reactions went off in it
    abilities: tuple[str, ...] = ()  # keys of `State.abilities`
    uses: dict[str, Counter] = {}  # by the plain name of an ability, and spell slots by `slot_name`
    presets: tuple[str, ...] = ()  # the plain names of optional abilities that go off by themselves
    reaction_spent: bool = False  # on an ability, since its last turn started
    harmed_by: tuple[str, ...] = ()  # the types of damage taken since then
    lingers: bool = False  # at 0 hit points it is down, and may yet get up by itself
    max_hp_shift: int = 0  # what abilities have added to its maximum, until a long rest
    parries: int = 0  # attacks that it owes for them
    blows: dict[str, int] = {}  # the damage that it has dealt in melee this round, to each at whom it swung
    charged: bool = False  # this round

    def __str__(self) -> str:
        return mention(self.id)

    @property
    def hidden(self) -> bool:
        return self.veiled or "hidden" in self.flags

    @property
    def standing(self) -> bool:
        return self.status == "up"

    @property
    def gone(self) -> bool:
        return self.status in ("dead", "fled")

    @property
    def damage(self) -> int:
        return self.taken if self.hp is None else (self.max_hp or 0) - self.hp

    @property
    def in_party(self) -> bool:
        return self.side == PARTY

    @property
    def takes_turns(self) -> bool:
        """A fallen hero keeps a place in the order, for death saves. A fallen foe would only slow the table."""
        return self.status == "up" or ((self.side == PARTY or self.lingers) and self.status in ("down", "stable"))

    @property
    def apart(self) -> bool:
        """Has a place of its own under every system, and rolls nothing."""
        return "first" in self.flags or "last" in self.flags or "at" in self.stats

    @property
    def scenery(self) -> bool:
        """A lair or a hazard, which takes a turn but is not one of its side's fighters."""
        return "lair" in self.flags or ("at" in self.stats and self.hp is None and not self.in_party)

    @property
    def kind_key(self) -> str:
        return f"kind {self.side} {self.stock}"

    @property
    def player(self) -> str:
        """The sender who speaks for it."""
        return self.id if "pc" in self.flags else self.words.get("owner", GM)

    def played_by(self, sender: str) -> bool:
        return sender in (GM, self.id) or self.words.get("owner") == sender


def seen_or_all(members: list[Combatant]) -> list[Combatant]:
    """Those whom players can see, if there are any. What is decided by these gives no hidden foe away."""
    return [who for who in members if not who.hidden] or members
