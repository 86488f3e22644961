"""One swing or shot, and the hits that come of it."""

from msgspec import Struct

from fracas.model.combatant import Combatant, Weapon
from fracas.model.marks import private
from fracas.rules.abilities.modifiers import Modifiers


class Swing(Struct, frozen=True):
    who: Combatant
    target: Combatant
    weapon: Weapon
    edge: int  # 1 for advantage, -1 for disadvantage
    bonus: int
    cover: bool
    note: str  # for the log, such as which of several it is
    reacting: bool
    modifiers: Modifiers = Modifiers()  # which `edge` and `bonus` already take in

    def __str__(self) -> str:
        using = f" with {self.weapon.name}" if self.weapon.name else ""
        why = self.modifiers.why
        if self.who.hidden:
            using, why = private(using), private(why)
        return f"{self.who} attacks {self.target}{using}{self.note}{why}"


class Hit(Struct, frozen=True):
    """It need not be the attacker's: in some games the defender can win the exchange."""

    who: Combatant
    target: Combatant
    weapon: Weapon
    critical: bool = False
    added: int = 0  # to the damage roll
    place: str = ""  # on the body


class Exchange(Struct, frozen=True):
    hits: tuple[Hit, ...]
    working: str = ""  # for the log, before the outcome
    margin: int | None = None  # by which the roll beat armour, if more armour could have stopped it
    outcome: str = ""  # in the game's own words, where "a hit" or "a miss" would not do
    broken: tuple[Hit, ...] = ()  # blows whose weapons break instead


def which_of_two(edge: int) -> str:
    """For the log, after a roll that an edge had made twice."""
    if not edge:
        return ""
    return " (the better of two)" if edge > 0 else " (the worse of two)"


def sure_hit(swing: Swing, critical: bool = False) -> tuple[Hit, ...]:
    return (Hit(swing.who, swing.target, swing.weapon, critical),)
