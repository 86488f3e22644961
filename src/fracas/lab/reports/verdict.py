"""How dangerous a fight is, in a sentence, and what that leaves out."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from fracas.books.catalog import rule_set_of
from fracas.lab import tally
from fracas.lab.arena import MOST_ROUNDS, fighters, heroes
from fracas.lab.bots.repertoire import unplayed
from fracas.lab.reports.budget import Budget, budget_of
from fracas.lab.reports.measures import Totals, by_hit_points, by_rounds, chance, ended, mean, widest_margin
from fracas.lab.routines import usable
from fracas.lab.waves import with_arrivals
from fracas.model.state import State
from fracas.model.text import counted, listed
from fracas.model.uses import slots_of

Errs = Literal["too safe", "too deadly", "either way"]
WHAT_FOLLOWS: dict[Errs | None, str] = {
    "too safe": "So the fight is more dangerous than this.",
    "too deadly": "So the fight is safer than this.",
    "either way": "With the foes' abilities it would be more dangerous, and with the party's safer.",
}
CHANCES = {"A PC drops": tally.ANY_DROPS, "A PC dies": tally.ANY_DEATHS, "All drop": tally.ALL_DROPS}
NO_ATTACK = "attacks (none is given)"
MOST_NAMED = 5  # kinds on a side, and abilities of a kind


class Unplayed(Struct, frozen=True):
    who: str
    in_party: bool
    abilities: list[str]


class Caveats(Struct, frozen=True):
    """What the bots leave out of an encounter."""

    not_played: list[Unplayed]

    @classmethod
    def of_all(cls, several: Iterable["Caveats"]) -> "Caveats":
        kinds: dict[tuple[str, bool], dict[str, None]] = {}
        for caveats in several:
            for each in caveats.not_played:
                kinds.setdefault((each.who, each.in_party), {}).update(dict.fromkeys(each.abilities))
        return cls([Unplayed(kind, in_party, list(names)) for (kind, in_party), names in kinds.items()])

    @property
    def errs(self) -> Errs | None:
        sides = {each.in_party for each in self.not_played}
        if len(sides) == 1:
            return "too deadly" if True in sides else "too safe"
        return "either way" if sides else None

    @property
    def sentences(self) -> list[str]:
        parts = []
        for in_party, side in ((False, "foes"), (True, "of the party")):
            kinds = [each for each in self.not_played if each.in_party == in_party]
            parts += [f"{each.who}'s {listed(each.abilities, most=MOST_NAMED)}" for each in kinds[:MOST_NAMED]]
            if len(kinds) > MOST_NAMED:
                parts.append(f"those of {len(kinds) - MOST_NAMED} more {side}")
        return [f"Not played: {'; '.join(parts)}. {WHAT_FOLLOWS[self.errs]}"] if parts else []

    @property
    def notes(self) -> list[str]:
        """In full, where the sentence had to be short."""
        many = len(self.not_played) > MOST_NAMED
        return [
            f"Not played for {each.who}: {', '.join(each.abilities)}."
            for each in self.not_played
            if many or len(each.abilities) > MOST_NAMED
        ]


class Stakes(Struct, frozen=True):
    """All that a verdict needs besides the fights."""

    hp_at_first: float  # the party's, as a share of its maximum
    slots_at_first: int
    xp: Budget | None
    caveats: Caveats
    notes: list[str]

    def hp_spent(self, totals: Totals) -> float:
        return max(0.0, self.hp_at_first - mean(by_hit_points(totals), 0.01).value)

    def costs(self, totals: Totals) -> list[tuple[str, str]]:
        rounds = mean(by_rounds(totals)).value
        return [("Rounds", f"{rounds:.1f}"), ("Hit points spent", f"{self.hp_spent(totals):.0%}")]

    def in_figures(self, totals: Totals, slots: float | None) -> list[tuple[str, str]]:
        figures = [(title, chance(totals[at], totals[tally.FIGHTS])) for title, at in CHANCES.items()]
        figures += self.costs(totals)
        if slots is not None:
            figures.append((f"Slots spent, of {self.slots_at_first}", f"{slots:.1f}"))
        return figures

    def danger(self, totals: Totals, slots: float | None, opening: str) -> str:
        """`opening` is such as "Under side"."""
        fights, rounds = totals[tally.FIGHTS], mean(by_rounds(totals)).value
        drops, dies, wipes = (chance(totals[at], fights) for at in CHANCES.values())
        said = (
            f"{opening}, a PC drops in {drops} of fights, a PC dies before the end in {dies}, "
            f"and all drop in {wipes}. "
            f"It lasts {rounds:.1f} rounds and costs the party {self.hp_spent(totals):.0%} of its hit points"
        )
        said += "." if slots is None else f" and {slots:.1f} of its {counted(self.slots_at_first, 'spell slot')}."
        if stuck := ended(totals, tally.UNFINISHED):
            said += f" After {MOST_ROUNDS} rounds, {chance(stuck, fights)} of fights were still undecided."
        return f"{said} {self.xp}" if self.xp else said


def first_figures(fights: int) -> str:
    return (
        f"These are first figures, from {fights:,} fights, and may be {widest_margin(fights)} out. "
        "The fast engine was still compiling, so ask again in a few minutes for closer ones."
    )


def stakes_of(state: State, arena: State) -> Stakes:
    """The XP table is that of the GM's own rules, for which the arena may have a stand-in."""
    party, everyone = [who for who in fighters(arena) if who.in_party], with_arrivals(arena)[0]
    left, most = sum(who.hp or 0 for who in party if who.standing), sum(who.max_hp or 0 for who in party)
    foes, table = [who for who in fighters(everyone) if who.standing and not who.in_party], rule_set_of(state).xp
    xp = table and budget_of(table, [who for who in heroes(everyone) if not who.gone], foes)
    caveats = _caveats(everyone)
    notes = caveats.notes + ([xp] if isinstance(xp, str) else [])
    slots = sum(it.left for who in fighters(everyone) if who.in_party and not who.gone for it in slots_of(who).values())
    return Stakes(min(1, round(left / most, 2)), slots, xp if isinstance(xp, Budget) else None, caveats, notes)


def _caveats(state: State) -> Caveats:
    left_out = [(who, ability.name) for who, ability in unplayed(state)]
    for who in fighters(state):
        if not who.standing:
            continue
        swung = usable(state, who)
        left_out += [(who, weapon.name) for weapon in who.weapons if weapon not in swung]
        if not (swung or who.weapons or any(not each.of_the_rules for each in state.abilities_of(who))):
            left_out.append((who, NO_ATTACK))
    return Caveats.of_all([Caveats([Unplayed(who.kind, who.in_party, [name]) for who, name in left_out])])
