"""What a day holds for a party, in figures and in words."""

from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from fracas.lab.arena import MOST_ROUNDS
from fracas.lab.days.playing import MISHAPS, WHOLE_DAY, Counts, play_days
from fracas.lab.days.route import Route
from fracas.lab.engines import Engines, batch_for, cores, usual_count
from fracas.lab.reports.measures import MEASURES, Estimate, chance, share, with_intervals
from fracas.lab.reports.plan import Plan, Progress, unwatched

STORES = {"hp": "Hit points left", "slots": "Slots left", "uses": "Uses left", "hit_dice": "Hit dice left"}
BETWEEN = "Nobody casts a spell or drinks a potion between fights, so a party that does is safer than this."


class Outlook(Struct, frozen=True):
    route: Route
    plan: Plan
    counts: Counts

    @property
    def days(self) -> int:
        return self.counts[WHOLE_DAY, "reached"]

    @property
    def labels(self) -> list[str]:
        rests = {"none": "", "short": ", after a short rest", "long": ", after a long rest"}
        return [f"{at}. {leg.name}{rests[leg.rest]}" for at, leg in enumerate(self.route.legs, 1)]

    def getting_to(self, at: int) -> Estimate | None:
        return share(self.counts[at, "reached"], self.days)

    def risk(self, at: int, name: str) -> Estimate | None:
        """Of the days that get so far."""
        return share(self.counts[at, name], self.counts[at, "reached"])

    def left(self, at: int, name: str) -> float | None:
        """A share of the party's most, after that fight. None if it has no such thing."""
        most = self.counts[at, f"most {name}"]
        return self.counts[at, name] / most if most else None

    def left_before(self, at: int, name: str) -> float | None:
        return self.left(at, f"{name} before")

    @property
    def stores(self) -> dict[str, str]:
        """Those that this party has."""
        legs = range(len(self.route.legs))
        return {name: title for name, title in STORES.items() if any(self.counts[at, f"most {name}"] for at in legs)}

    @property
    def summary(self) -> list[str]:
        counts, legs = self.counts, self.route.legs
        through, drops, dies, wipes = (chance(counts[WHOLE_DAY, name], self.days) for name in ("through", *MISHAPS))
        said = (
            f"The party gets through {through} of such days. A PC drops in {drops}, a PC dies before a fight's end in "
            f"{dies}, and all drop in {wipes}."
        )
        worst = max(range(len(legs)), key=lambda at: counts[at, "all_pcs_drop"])
        if len(legs) > 1 and (wiped := counts[worst, "all_pcs_drop"]):
            said += (
                f" Most wipes come in fight {worst + 1}, {legs[worst].name}, which the party begins with "
                f"{self.left_before(worst, 'hp'):.0%} of its hit points: all drop there in "
                f"{chance(wiped, counts[worst, 'reached'])} of the days that get so far."
            )
        if stuck := counts[WHOLE_DAY, "unfinished"]:
            said += f" In {chance(stuck, self.days)}, a fight was still undecided after {MOST_ROUNDS} rounds."
        lines = [said, *self.route.caveats.sentences]
        if len(legs) > 1:
            lines.append(BETWEEN)
        return lines

    @property
    def notes(self) -> list[str]:
        return self.route.notes

    @property
    def method(self) -> str:
        return (
            f"{self.days:,} days on the table engine, with tactic {self.plan.tactic} and seed {self.plan.seed}. "
            "A fight's risks are of the days that get there, and what is left is of those that get through it. "
            "Intervals are 95%."
        )

    @property
    def table(self) -> tuple[list[str], list[list[str]]]:
        """The columns' titles, and the rows, each of which begins with its label."""
        rows = []
        for at, label in enumerate(self.labels):
            chances = [self.getting_to(at), *(self.risk(at, name) for name in MISHAPS)]
            stores = [self.left(at, name) for name in self.stores]
            risks = [MEASURES["all_pcs_drop"].with_margin(each) if each else "–" for each in chances]
            rows.append([label, *risks, *("–" if each is None else f"{each:.0%}" for each in stores)])
        return ["Get there", *(MEASURES[name].title for name in MISHAPS), *self.stores.values()], rows

    def as_dict(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "days": self.days,
            **with_intervals(self._risks(WHOLE_DAY)),
            "unfinished": self.counts[WHOLE_DAY, "unfinished"],
            "encounters": [self._encounter(at) for at in range(len(self.route.legs))],
            "seed": self.plan.seed,
            "tactic": self.plan.tactic,
            "not_played": msgspec.to_builtins(self.route.caveats.not_played),
            "errs": self.route.caveats.errs,
            "notes": self.notes,
        }

    def _risks(self, at: int) -> dict[str, Estimate | None]:
        return {"gets_through": self.risk(at, "through")} | {name: self.risk(at, name) for name in MISHAPS}

    def _encounter(self, at: int) -> dict[str, Any]:
        leg, fights = self.route.legs[at], self.counts[at, "reached"]
        return {
            "name": leg.name,
            "rest_before": leg.rest,
            "system": leg.state.system.id,
            "fights": fights,
            **with_intervals({"gets_there": self.getting_to(at)} | self._risks(at)),
            "rounds": self.counts[at, "rounds"] / fights if fights else None,
            "before": {name: self.left_before(at, name) for name in STORES},
            "left": {name: self.left(at, name) for name in STORES},
        }


def run(route: Route, plan: Plan, progress: Progress = unwatched) -> Outlook:
    days = plan.fights or usual_count(*(leg.state for leg in route.legs))
    fights_in_a_batch = min(batch_for(leg.state) for leg in route.legs)
    size, counts = max(1, fights_in_a_batch // len(route.legs)), Counts()
    progress("day", 0)
    with Engines(plan.threads or cores(), plan.tactic, plan.seed % 2**64) as engines:
        for each in engines.shared_out(partial(play_days, route, plan.tactic, engines.seed), days, size):
            counts.update(each)
            progress("day", counts[WHOLE_DAY, "reached"] / days)
    return Outlook(route, plan, counts)
