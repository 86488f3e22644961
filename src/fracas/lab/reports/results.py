"""What a comparison found."""

from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from fracas.lab import tally
from fracas.lab.reports.measures import MEASURES, Estimate, by_hit_points, by_rounds, ended, with_intervals
from fracas.lab.reports.plan import Plan
from fracas.lab.reports.summary import deadliest, findings
from fracas.lab.reports.verdict import Stakes, first_figures
from fracas.lab.reports.who_did_it import WhoDidIt

NOTABLE = {
    "worst_wipe": tally.WORST_WIPE,
    "narrowest_win": tally.NARROWEST_WIN,
    "easiest_win": tally.EASIEST_WIN,
    "longest": tally.LONGEST,
}


class Result(Struct, frozen=True):
    system: str
    engine: str
    totals: list[int]
    stakes: Stakes
    variant: str  # the commands that were added to the encounter
    label: str  # what tells it from the others of its run
    who_did_it: WhoDidIt | None = None  # if the run took a sample

    @property
    def slots_spent(self) -> float | None:
        return self.who_did_it.slots_spent if self.who_did_it and self.stakes.slots_at_first else None

    @property
    def danger(self) -> str:
        opening = f"With `{self.variant}` under" if self.variant else "Under"
        return self.stakes.danger(self.totals, self.slots_spent, f"{opening} {self.system}")

    @property
    def verdict(self) -> str:
        return " ".join([self.danger, *self.stakes.caveats.sentences])

    @property
    def fights(self) -> int:
        return self.totals[tally.FIGHTS]

    def __getitem__(self, measure: str) -> Estimate | None:
        return MEASURES[measure].of(self.totals)

    def too_close(self, other: "Result", measure: str) -> bool:
        mine, theirs = self[measure], other[measure]
        return bool(self is not other and mine and theirs and mine.less(theirs).could_be_nothing)

    @property
    def notable(self) -> dict[str, int | None]:
        return {name: tally.number_of(self.totals[at]) for name, at in NOTABLE.items()}


class Comparison(Struct, frozen=True):
    """The first result is the one that the others are set against."""

    plan: Plan
    results: list[Result]
    notes: list[str]
    compiler: Path | None = None  # its lock, if these are first figures

    @property
    def varied(self) -> bool:
        return any(each.variant for each in self.results)

    @property
    def firsts(self) -> list[Result]:
        """The encounter as it is and each variant, under the first system."""
        return [next(alike) for _, alike in groupby(self.results, lambda each: each.variant)]

    @property
    def headline(self) -> list[str]:
        """The verdict on the first result, and then on each variant. What was not played is said once."""
        said = (line for each in self.firsts for line in (each.danger, *each.stakes.caveats.sentences))
        lines = list(dict.fromkeys(said))
        if self.compiler:
            lines.append(first_figures(self.results[0].fights))
        return lines

    @property
    def summary(self) -> list[str]:
        """Of the systems, on the encounter as it is, and then of the variants."""
        variants = {f"`{it.variant}`" if it.variant else "the encounter as it is": it.totals for it in self.firsts}
        systems = {each.system: each.totals for each in self.results if not each.variant}
        return findings(systems) + deadliest(variants, "variant")

    def as_dict(self) -> dict[str, Any]:
        results = [self._result(each) for each in self.results]
        return {
            "verdict": self.results[0].verdict,
            "results": results,
            "seed": self.plan.seed,
            "tactic": self.plan.tactic,
            "summary": self.summary,
            "first_figures": bool(self.compiler),
            "notes": self.notes,
        }

    def _result(self, result: Result) -> dict[str, Any]:
        return {
            "system": result.system,
            "variant": result.variant,
            "fights": result.fights,
            "engine": result.engine,
            **with_intervals({name: result[name] for name in MEASURES}),
            "too_close_to_tell": [name for name in MEASURES if result.too_close(self.results[0], name)],
            "unfinished": ended(result.totals, tally.UNFINISHED),
            "fights_by_rounds": list(by_rounds(result.totals)),
            "fights_by_hp_left": list(by_hit_points(result.totals)),
            "notable": result.notable,
            "verdict": result.verdict,
            "hp_spent": result.stakes.hp_spent(result.totals),
            "slots_spent": result.slots_spent,
            "who_did_it": msgspec.to_builtins(result.who_did_it),
            "xp": msgspec.to_builtins(result.stakes.xp),
            "not_played": msgspec.to_builtins(result.stakes.caveats.not_played),
            "errs": result.stakes.caveats.errs,
        }
