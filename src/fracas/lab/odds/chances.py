"""The odds in figures and in words."""

from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from fracas.lab import tally
from fracas.lab.engines import Engines, added, batch_for, cores, usual_count
from fracas.lab.odds.position import Position, play_on, position_of
from fracas.lab.reports.measures import MEASURES, by_rounds, chance, ended, mean, with_intervals
from fracas.lab.reports.plan import Plan, Progress, check_plan, unwatched
from fracas.model.state import State


class Chances(Struct, frozen=True):
    position: Position
    totals: list[int]

    @property
    def fights(self) -> int:
        return self.totals[tally.FIGHTS]

    @property
    def counts(self) -> dict[str, int]:
        return {
            "party_wins": ended(self.totals, tally.WON),
            "any_pc_drops": self.totals[tally.ANY_DROPS],
            "any_pc_dies": self.totals[tally.ANY_DEATHS],
            "all_pcs_drop": self.totals[tally.ALL_DROPS],
        }

    @property
    def margin(self) -> str:
        """The widest of the shares', in the whole points that they are rounded to."""
        shares = [MEASURES[name].of(self.totals) for name in self.counts]
        widest = max(each.margin for each in shares if each)
        return f"±{max(1, round(100 * widest))}"

    @property
    def summary(self) -> list[str]:
        wins, drops, dies, wipes = (chance(count, self.fights) for count in self.counts.values())
        said = (
            f"From here the party wins {wins} of {self.fights:,} fights ({self.margin}). A PC drops in {drops}, "
            f"a PC dies before the end in {dies}, and all drop in {wipes}."
        )
        return [said, *self.position.caveats.sentences]

    def as_dict(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "fights": self.fights,
            **with_intervals({name: MEASURES[name].of(self.totals) for name in (*self.counts, "hp_left")}),
            "rounds_left": mean(by_rounds(self.totals)).value,
            "unfinished": ended(self.totals, tally.UNFINISHED),
            "not_played": msgspec.to_builtins(self.position.caveats.not_played),
            "errs": self.position.caveats.errs,
            "notes": self.position.notes,
        }


def run(state: State, plan: Plan, progress: Progress = unwatched) -> Chances:
    check_plan(plan)
    position, system = position_of(state, plan.spend), state.system.id
    fights = plan.fights or usual_count(position.arena)
    progress(system, 0)
    with Engines(plan.threads or cores(), plan.tactic, plan.seed % 2**64) as engines:
        batch = partial(play_on, position, plan.tactic, engines.seed)
        batches = engines.shared_out(batch, fights, batch_for(position.arena))
        return Chances(position, added(batches, lambda done: progress(system, done / fights)))
