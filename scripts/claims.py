"""Print the tables of docs/games/claims.md. Run it with the Python in .venv."""

from collections.abc import Iterator
from functools import cache

import claims_budget

from fracas.home.catalog import examples
from fracas.lab.api import state_of
from fracas.lab.reports.comparison import run
from fracas.lab.reports.measures import MEASURES
from fracas.lab.reports.plan import Plan
from fracas.lab.reports.results import Result

# Under Troika!'s and Warhammer's own rules a fight takes several times as long to play, and a test plays them all.
FIGHTS = {"ambush": 100_000, "crypt": 100_000, "bridge": 100_000, "barge": 20_000, "tollhouse": 20_000, "duel": 20_000}
ENCOUNTERS = ("ambush", "crypt", "bridge", "barge", "tollhouse")
QUICK, SLOW = "set party init=8", "set party init=-4"
HARD = ":auto_hit=true:max_damage=true"
RUN = ("Foes' longest run", "longest_foe_run")

# Each row has its heading, the measure, the system, the tactic, and a change to the encounter.
TABLES = (
    [
        (f"{title}, `{system}`", measure, system, "random", "")
        for title, measure in (("Swing", "swing"), RUN)
        for system in ("individual", "side", "side:reroll=never")
    ],
    [
        (f"{title}, `{system}`", measure, system, "focus", "")
        for title, measure in (("Drops before acting", "dropped_before_acting"), RUN)
        for system in ("side", "split-side", "individual")
    ],
    [
        (f"First move edge, {title}", "first_move_edge", f"side{options}", "random", "")
        for title, options in (
            ("as written", ""), ("auto-hit", ":auto_hit=true"), ("maximum damage", ":max_damage=true"), ("both", HARD)
        )
    ],
    [
        (f"Wins of a {title} party, {how}", "party_wins", f"individual:reroll={reroll}", "random", change)
        for title, change in (("quick", QUICK), ("slow", SLOW))
        for how, reroll in (("rolled once", "never"), ("rerolled", "round"))
    ],
)  # fmt: skip

# An encounter under its own game's rules, the systems that are set side by side, and the measures.
OWN_RULES = (
    ("barge", ("troika", "troika:mercy=true", "individual"), ("left_out", "dropped_before_acting", "party_wins")),
    ("duel", ("wfrp-effective", "wfrp1", "side"), ("dropped_before_acting", "longest_foe_run", "party_wins")),
    ("tollhouse", ("wfrp2", "individual", "side"), ("dropped_before_acting", "longest_foe_run", "party_wins")),
)


@cache
def _result(name: str, system: str, tactic: str, change: str) -> Result:
    return run(state_of(f"{examples()[name]}\n{change}", 1), Plan((system,), FIGHTS[name], tactic=tactic)).results[0]


def _figure(name: str, measure: str, system: str, tactic: str = "random", change: str = "") -> str:
    found = _result(name, system, tactic, change)[measure]
    return MEASURES[measure].with_margin(found) if found else "none"


def tables() -> Iterator[str]:
    for rows in TABLES:
        body = [[title, *(_figure(name, *row) for name in ENCOUNTERS)] for title, *row in rows]
        yield claims_budget.table(["Measure", *ENCOUNTERS], body)
    for name, systems, measures in OWN_RULES:
        body = [[MEASURES[it].title, *(_figure(name, it, system) for system in systems)] for it in measures]
        yield claims_budget.table([name, *(f"`{system}`" for system in systems)], body)
    yield from claims_budget.tables()


if __name__ == "__main__":
    for each in tables():
        print(each, end="\n\n")
