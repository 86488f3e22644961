"""What modifies a roll, and why. These are pure functions, so a preview says just what the roll will."""

from msgspec import Struct

from fracas.dice.formula import d20, signed_term
from fracas.dice.rolling import fixed
from fracas.model.combatant import Combatant
from fracas.model.state import State
from fracas.model.stats import stat
from fracas.rules.abilities.meanings import Held
from fracas.rules.abilities.situation import Situation, figures_for, in_force

EDGES = {1: "advantage", -1: "disadvantage"}
EDGE_OF = {
    "advantage": 1, "attackers advantage": 1, "save advantage": 1,
    "disadvantage": -1, "attackers disadvantage": -1, "save disadvantage": -1,
}  # fmt: skip


class Given(Struct, frozen=True):
    """What a roll has before any condition: what was typed, and what the ground or an aim adds."""

    edges: tuple[int, ...] = ()
    bonus: int = 0
    dice: str = ""


class Spare(Struct, frozen=True):
    """Dice that are added only if the roll has failed."""

    dice: str
    why: str
    effect: str  # the key of the effect that gives them, if one does


class Modifiers(Struct, frozen=True):
    edge: int = 0
    bonus: int = 0
    dice: str = ""  # added ones, each with its sign
    reasons: tuple[str, ...] = ()
    spare: tuple[Spare, ...] = ()
    used: tuple[str, ...] = ()  # the keys of the effects that have a part in it
    fails: str = ""  # why it fails with no roll
    armour: int = 0  # added to the target's
    critical_on: int = 20
    any_hit_is_critical: bool = False
    sure: bool = False  # it hits with no roll

    @property
    def why(self) -> str:
        """To follow the name of the roll."""
        return f" ({'; '.join(self.reasons)})" if self.reasons else ""


def typed(edge: int, flat: bool = False, bonus: int = 0, dice: str = "") -> Given:
    if flat:
        return Given((1, -1), bonus, dice)
    return Given((edge,) if edge else (), bonus, dice)


def edge_of(edges: tuple[int, ...] | list[int]) -> int:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    return sum(set(edges))


def roll_with(edge: int, bonus: int, dice: str) -> str:
    """The d20s first and then the added dice, which is the order in which their faces are given."""
    if not dice:
        return d20(edge, bonus)
    return f"{d20(edge, 0)} {dice}{signed_term(bonus)}"


def for_attack(state: State, who: Combatant, target: Combatant, facts: frozenset[str], given: Given) -> Modifiers:
    mine, theirs = Situation(facts, target.id), Situation(facts, who.id)
    own = in_force(state, who, mine, "attacks", "advantage", "disadvantage", "critical on")
    against = in_force(
        state, target, theirs,
        "attackers", "attackers advantage", "attackers disadvantage", "elusive", "exposed", "ac", "least ac",
        "always hit",
    )  # fmt: skip
    tally = _Tally(state, given)
    if any(each.modifier.kind == "elusive" for each in against):
        tally.never_advantage()
    for bearer, held in (*((who, each) for each in own), *((target, each) for each in against)):
        tally.add(bearer, held)
    return tally.total()


def for_save(state: State, who: Combatant, stats: tuple[str, ...], situation: Situation, given: Given) -> Modifiers:
    """`stats` are the words that it goes by, such as con and concentration."""
    tally = _Tally(state, given)
    for held in in_force(state, who, situation, "saves", "save advantage", "save disadvantage", "fails saves"):
        if held.modifier.word in ("", *stats):
            tally.add(who, held)
    return tally.total()


def armour_added(state: State, who: Combatant, held: list[Held]) -> int:
    """By those of the modifiers that are about armour class."""
    amounts = [
        (each.modifier.kind, _number(state, who, each)) for each in held if each.modifier.kind in ("ac", "least ac")
    ]
    short = [amount - int(stat(who, "ac")) for kind, amount in amounts if kind == "least ac"]
    return max([0, *short]) + sum(amount for kind, amount in amounts if kind == "ac")


def _number(state: State, who: Combatant, held: Held) -> int:
    return figures_for(state, who, held.effect).number(held.modifier.amount)


def signed(dice: str) -> str:
    """As it follows other dice in a sum."""
    if dice.startswith("0 - ") and " " not in dice[4:]:
        return f"- {dice[4:]}"
    return f"+ ({dice})" if dice.startswith(("0 - ", "-")) else f"+ {dice}"


class _Tally:
    def __init__(self, state: State, given: Given) -> None:
        self.state, self.edges, self.bonus = state, list(given.edges), given.bonus
        self.dice = [given.dice] if given.dice else []
        self.whys: dict[str, list[str]] = {}
        self.spare: list[Spare] = []
        self.used: list[str] = []
        self.guards: list[tuple[Combatant, Held]] = []
        self.fails, self.critical_on, self.exposed, self.elusive = "", 20, False, False
        self.sure = False

    def never_advantage(self) -> None:
        self.edges, self.elusive = [each for each in self.edges if each < 0], True

    def add(self, who: Combatant, held: Held) -> None:
        kind = held.modifier.kind
        if kind == "elusive" or (self.elusive and EDGE_OF.get(kind) == 1):
            return
        if kind in EDGE_OF:
            self.edges.append(EDGE_OF[kind])
            self._because(EDGES[EDGE_OF[kind]], held)
        elif kind in ("ac", "least ac"):
            self.guards.append((who, held))
        elif kind == "fails saves":
            self.fails = held.why
        elif kind == "exposed":
            self.exposed = True
            self._because("any hit is critical", held)
        elif kind == "always hit":
            self.sure = True
            self._because("no roll", held)
        elif kind == "critical on":
            self.critical_on = min(self.critical_on, _number(self.state, who, held))
        else:
            self._add_amount(who, held)

    def _add_amount(self, who: Combatant, held: Held) -> None:
        dice = figures_for(self.state, who, held.effect).dice(held.modifier.amount)
        if held.modifier.when_needed:
            self.spare.append(Spare(dice, held.why, held.effect.key if held.effect else ""))
        elif (number := fixed(dice)) is not None:
            self.bonus += int(number)
            self._because(f"{int(number):+}", held)
        else:
            self.dice.append(signed(dice))
            self._because(_as_read(signed(dice)), held)

    def _because(self, what: str, held: Held) -> None:
        self.whys.setdefault(what, []).append(held.why)
        self.used += [held.effect.key] if held.effect else []

    def total(self) -> Modifiers:
        armour = armour_added(self.state, self.guards[0][0], [each for _, each in self.guards]) if self.guards else 0
        if armour:
            self.whys[f"{armour:+} AC"] = [each.why for _, each in self.guards]
        reasons = tuple(f"{what}: {', '.join(dict.fromkeys(whys))}" for what, whys in self.whys.items())
        return Modifiers(
            edge_of(self.edges), self.bonus, " ".join(self.dice), reasons, tuple(self.spare), tuple(self.used),
            self.fails, armour, self.critical_on, self.exposed, self.sure,
        )  # fmt: skip


def _as_read(dice: str) -> str:
    """`+1d4`, as players say it."""
    sign, amount = dice[0], dice[2:].replace(" ", "")
    return f"{sign}1{amount}" if amount.startswith("d") else sign + amount
