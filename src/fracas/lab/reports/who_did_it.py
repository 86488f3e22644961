"""The part that each combatant and ability plays in a fight, on average."""

from collections import Counter, defaultdict

from msgspec import Struct

from fracas.lab.deeds import Deed, Sample
from fracas.lab.reports.measures import chance

OTHER = "other"  # the name of a means that has none, such as the round's die


class Part(Struct, frozen=True):
    name: str
    in_party: bool
    dealt: float
    taken: float
    healing: float  # given
    slots_spent: float
    falls: float
    falls_first: float  # of their side
    dealt_with: dict[str, float]
    taken_from: dict[str, float]


class Means(Struct, frozen=True):
    """A weapon or an ability, in the hands of all of one kind."""

    who: str
    in_party: bool
    name: str
    dealt: float

    @property
    def label(self) -> str:
        return f"{self.who}: {self.name}" if self.who else self.name


class WhoDidIt(Struct, frozen=True):
    fights: int
    combatants: list[Part]
    abilities: list[Means]  # the most harmful first

    @property
    def slots_spent(self) -> float:
        return sum(each.slots_spent for each in self.combatants if each.in_party)

    @property
    def sentences(self) -> list[str]:
        said = []
        for in_party, side in ((False, "the foes'"), (True, "the party's")):
            if own := [each for each in self.abilities if each.who and each.in_party == in_party]:
                share = own[0].dealt / sum(each.dealt for each in own)
                said.append(f"{own[0].who}'s {own[0].name} does {share:.0%} of {side} damage.")
        first = max((each for each in self.combatants if each.in_party), key=lambda each: each.falls_first)
        if count := round(first.falls_first * self.fights):
            often = chance(count, self.fights)
            said.append(f"Of the party, {first.name} most often falls first, in {often} of fights.")
        return said

    @property
    def table(self) -> tuple[list[str], list[list[str]]]:
        """The columns' titles, and the rows, each of which begins with its label."""
        people = self.combatants
        columns = {
            "Dealt": [f"{each.dealt:.1f}" for each in people],
            "Taken": [f"{each.taken:.1f}" for each in people],
            "Falls": [f"{each.falls:.0%}" for each in people],
            "Falls first": [f"{each.falls_first:.0%}" for each in people],
        }
        if any(each.healing for each in people):
            columns["Heals"] = [f"{each.healing:.1f}" for each in people]
        if any(each.slots_spent for each in people):
            columns["Slots"] = [f"{each.slots_spent:.1f}" for each in people]
        return list(columns), [list(row) for row in zip((each.name for each in people), *columns.values(), strict=True)]


def who_did_it(sample: Sample) -> WhoDidIt:
    counts, people = sample.counts, sample.everyone.combatants
    fights, healing, means = counts[Deed("fights")], Counter[str](), Counter[tuple[str, bool, str]]()
    dealt, taken = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    for deed, amount in sorted((+counts).items()):  # so that ties don't depend on which thread was first
        if deed.what == "healing":
            healing[deed.actor] += amount
        elif deed.what == "damage":
            name, actor = deed.means or OTHER, people.get(deed.actor)
            dealt[deed.actor][name] += amount
            taken[deed.target][name] += amount
            means[(actor.kind, actor.in_party, name) if actor else ("", False, name)] += amount

    def a_fight(amounts: Counter[str]) -> dict[str, float]:
        return {name: amount / fights for name, amount in amounts.most_common()}

    parts = [
        Part(
            who.name, who.in_party, dealt[key].total() / fights, taken[key].total() / fights, healing[key] / fights,
            slots_spent=counts[Deed("slots", key)] / fights,
            falls=counts[Deed("falls", key)] / fights,
            falls_first=counts[Deed("falls first", key)] / fights,
            dealt_with=a_fight(dealt[key]), taken_from=a_fight(taken[key]),
        )
        for key, who in sorted(people.items(), key=lambda pair: not pair[1].in_party)
        if dealt[key] or not (who.gone or who.scenery)
    ]  # fmt: skip
    return WhoDidIt(fights, parts, [Means(*whose, amount / fights) for whose, amount in means.most_common()])
