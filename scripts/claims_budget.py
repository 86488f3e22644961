"""How well the XP budget predicts danger. Run it to play the encounters again, and then run claims.py."""

import csv
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from check_creatures import kind_of

from fracas.books.catalog import rule_set_of
from fracas.lab.api import state_of
from fracas.lab.reports.comparison import run
from fracas.lab.reports.plan import Plan
from fracas.library import srd
from fracas.library.characters import SOURCES

FIGURES = Path(__file__).with_suffix(".csv")  # kept, since playing them all takes minutes
EDITION = "2024"  # the budget is that edition's
RULES = f"rules 5e\noption edition={EDITION}"
PARTY = {"Ada": "paladin", "Bram": "rogue", "Cyra": "wizard", "Dov": "cleric"}
LEVELS, RATINGS = (1, 5, 10, 15), ("low", "moderate", "high")
SEED, DRAWS, FIGHTS = 1, 40, 500  # encounters for each level and rating, and fights of each
MOST_FOES, FULL = 8, 0.8  # an encounter spends at least that share of its budget


class Encounter(NamedTuple):
    level: int
    rating: str
    foes: int
    creature: str

    @property
    def commands(self) -> str:
        party = [f'add {name} pc like="{kind} {self.level}"' for name, kind in PARTY.items()]
        return "\n".join([RULES, *party, f'add {self.foes} Foe like="{self.creature}" source=srd'])


class Played(NamedTuple):
    encounter: Encounter
    any_pc_drops: float
    all_pcs_drop: float
    not_played: str  # of the creature's abilities

    @property
    def whole(self) -> bool:
        """A verdict does not name what a stat block leaves to the GM in a note, such as a hydra's heads."""
        creature = srd.named(self.encounter.creature, EDITION)[0]
        return not self.not_played and kind_of(creature, EDITION).startswith("whole")


def encounters() -> Iterator[Encounter]:
    """Each has as many of one creature as the budget buys."""
    table = rule_set_of(state_of(RULES, SEED)).xp
    assert table
    creatures = (srd.named(name, EDITION)[0] for name, source in srd.names() if source == SOURCES[EDITION])
    worth = {each.name: dict(table.worth)[each.stats["cr"]] for each in creatures if "cr" in each.stats}
    for level in LEVELS:
        for rating, each_pc in zip(RATINGS, table.budgets[level - 1], strict=True):
            budget = each_pc * len(PARTY)
            fitting = [
                Encounter(level, rating, budget // xp, name)
                for name, xp in sorted(worth.items())
                if budget // xp <= MOST_FOES and budget // xp * xp >= FULL * budget
            ]
            # By `random` alone, whose numbers Python keeps the same from one version to the next.
            lots = random.Random(f"{SEED} {level} {rating}")
            yield from (each for _, each in sorted((lots.random(), each) for each in fitting)[:DRAWS])


def play(encounter: Encounter) -> Played:
    [result] = run(state_of(encounter.commands, SEED), Plan(("individual",), FIGHTS, SEED)).results
    drops, wipes, stakes = result["any_pc_drops"], result["all_pcs_drop"], result.stakes
    assert drops and wipes and stakes.xp and stakes.xp.difficulty == encounter.rating, encounter
    left_out = (name for each in stakes.caveats.not_played if not each.in_party for name in each.abilities)
    return Played(encounter, drops.value, wipes.value, "; ".join(left_out))


def write_figures() -> None:
    rows = [(*each.encounter, *each[1:]) for each in map(play, encounters())]
    with FIGURES.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([(*Encounter._fields, *Played._fields[1:]), *rows])


def figures() -> list[Played]:
    _, *rows = csv.reader(FIGURES.read_text(encoding="utf-8").splitlines())
    return [
        Played(Encounter(int(level), rating, int(foes), creature), float(drops), float(wipes), not_played)
        for level, rating, foes, creature, drops, wipes, not_played in rows
    ]


def tables() -> Iterator[str]:
    everything = figures()
    whole, apart = ([each for each in everything if each.whole == wanted] for wanted in (True, False))
    yield _by_rating("Rating", [(title, whole, cell) for title, cell in SUMMARY.items()])
    by_size = {
        f"{least} to {most} foes": [each for each in whole if least <= each.encounter.foes <= most]
        for least, most in ((1, 2), (3, 4), (5, MOST_FOES))
    }
    by_level = {f"Level {level}": [each for each in whole if each.encounter.level == level] for level in LEVELS}
    groups = by_size | by_level | {"Counted apart": apart}
    yield _by_rating("All drop, mean (encounters)", [(title, group, _mean) for title, group in groups.items()])


Cell = Callable[[Sequence[Played]], str]


def _wipes(group: Sequence[Played]) -> list[float]:
    return [each.all_pcs_drop for each in group]


def _mean(group: Sequence[Played]) -> str:
    return f"{fmean(_wipes(group)):.0%} ({len(group)})" if group else "none"


SUMMARY: dict[str, Cell] = {
    "Encounters": lambda group: str(len(group)),
    "A PC drops, median": lambda group: f"{median(each.any_pc_drops for each in group):.0%}",
    "All drop, median": lambda group: f"{median(_wipes(group)):.0%}",
    "All drop, least and most": lambda group: f"{min(_wipes(group)):.0%} to {max(_wipes(group)):.0%}",
    "Encounters where all drop in under 5%": lambda group: str(sum(each < 0.05 for each in _wipes(group))),
    "Encounters where all drop in over 50%": lambda group: str(sum(each > 0.5 for each in _wipes(group))),
}


def _by_rating(corner: str, rows: list[tuple[str, list[Played], Cell]]) -> str:
    body = [
        [title, *(cell([each for each in group if each.encounter.rating == rating]) for rating in RATINGS)]
        for title, group, cell in rows
    ]
    return table([corner, *RATINGS], body)


def table(head: list[str], body: list[list[str]]) -> str:
    lines = (f"| {' | '.join(line)} |" for line in (head, ["---"] * len(head), *body))
    return "\n".join(lines)


if __name__ == "__main__":
    write_figures()
