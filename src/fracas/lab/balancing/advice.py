"""A search for a risk, from its request to its words."""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fracas.lab.balancing.search import Search, Suggestion
from fracas.lab.balancing.trials import COUNTS, Risk, Trials
from fracas.lab.engines import Engines, afresh_once_compiled, cores
from fracas.lab.reports.measures import percent
from fracas.lab.reports.plan import Plan, Progress, arenas_for, unwatched
from fracas.lab.reports.summary import HAPPENS
from fracas.lab.reports.verdict import Caveats, first_figures, stakes_of
from fracas.lab.setup import Setup
from fracas.model.errors import Malformed, suggest

HOW_TO_USE = "Add a change's lines to the end of the encounter. Intervals are 95%."
WIDE = 0.03  # a margin past which the GM is told


class Goal(Struct, frozen=True):
    risk: float
    measure: str = "all_pcs_drop"


class Advice(Struct, frozen=True):
    goal: Goal
    plan: Plan
    now: Risk
    reached: bool  # by the encounter as it is, or by a suggestion
    suggestions: list[Suggestion]
    nearest: Suggestion | None  # if nothing reaches it
    caveats: Caveats
    notes: list[str]
    compiler: Path | None = None  # its lock, if these are first figures

    @property
    def summary(self) -> list[str]:
        target = f"{100 * self.goal.risk:g}%"
        now = f"Under {self.plan.systems[0]}, {HAPPENS[self.goal.measure]} in {percent(self.now.risk)} of fights."
        if self.suggestions:
            then = f"{'Any one of these' if len(self.suggestions) > 1 else 'This'} brings it to about {target}."
        elif self.reached:
            then = f"That is about {target} already, so it needs no change."
        else:
            then = f"No small change was found that brings it to {target}."
            if self.nearest:
                then += " This comes nearest."
        lines = [f"{now} {then}", *self.caveats.sentences]
        if self.compiler:
            lines.append(first_figures(min((each.found.fights for each in self.shown), default=self.now.fights)))
        return lines

    @property
    def shown(self) -> list[Suggestion]:
        return [self.nearest] if self.nearest else self.suggestions

    def as_dict(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "measure": self.goal.measure,
            "target": self.goal.risk,
            "system": self.plan.systems[0],
            "seed": self.plan.seed,
            "tactic": self.plan.tactic,
            "now": msgspec.to_builtins(self.now),
            "reached": self.reached,
            "suggestions": [_as_dict(each) for each in self.suggestions],
            "nearest": self.nearest and _as_dict(self.nearest),
            "not_played": msgspec.to_builtins(self.caveats.not_played),
            "errs": self.caveats.errs,
            "first_figures": bool(self.compiler),
            "notes": self.notes,
        }


def in_words(suggestion: Suggestion) -> str:
    words = "; ".join(suggestion.change.words)
    return words[:1].upper() + words[1:]


def in_figures(found: Risk) -> str:
    low, high = found.interval
    return f"{found.risk:.1%} ({low:.1%} to {high:.1%}, in {found.fights:,} fresh fights)"


def _as_dict(suggestion: Suggestion) -> dict[str, Any]:
    figures: dict[str, Any] = msgspec.to_builtins(suggestion.found)
    return {"change": in_words(suggestion), "commands": suggestion.change.commands, **figures}


def check(setup: Setup, goal: Goal, plan: Plan) -> None:
    """Raises Refused, so that a search seldom has to."""
    if goal.measure not in COUNTS:
        raise Malformed(f"There is no measure called '{goal.measure}'. {suggest(goal.measure, COUNTS)}")
    if not 0 < goal.risk < 1:
        raise Malformed("The risk is a share above 0 and below 1, such as 0.1 for one fight in ten.")
    if any("," in each for each in plan.systems) or len(arenas_for(setup.state(), plan, ())[0]) > 1:
        raise Malformed("A fight is balanced under one system at a time.")


def advise(setup: Setup, goal: Goal, plan: Plan, progress: Progress = unwatched) -> Advice:
    check(setup, goal, plan)
    return afresh_once_compiled(partial(_advise, setup, goal, plan, progress))


def _advise(setup: Setup, goal: Goal, plan: Plan, progress: Progress) -> Advice:
    state = setup.state()
    arenas, notes = arenas_for(state, plan, ())
    [(system, arena)] = arenas.items()
    plan = replace(plan, systems=(system,))
    progress(system, 0)
    with Engines(plan.threads or cores(), plan.tactic, 0, pairs=False, patient=plan.engine == "fast") as engines:
        search = Search(Trials(setup, plan, goal.measure, goal.risk, engines, lambda done: progress(system, done)))
        already = search.reaches(search.now)
        if not already:
            search.run()
        nearest = None if already or search.suggestions else search.nearest()
    suggestions = sorted(search.suggestions, key=lambda each: len(each.change.lines))
    if nearest and search.reaches(nearest.found):
        suggestions, nearest = [nearest], None
    caveats, compiler = stakes_of(state, arena).caveats, None if plan.fights else engines.compiler
    shown = [nearest] if nearest else suggestions
    notes += caveats.notes + _notes(search, [each.found for each in shown], standing_in=bool(compiler))
    return Advice(goal, plan, search.now, already or bool(suggestions), suggestions, nearest, caveats, notes, compiler)


def _notes(search: Search, figures: list[Risk], standing_in: bool) -> list[str]:
    notes: list[str] = []
    if any(each.engine == "table" for each in [search.now, *figures]):
        notes += search.trials.causes
    if standing_in:  # the summary says that these are first figures
        return notes
    if search.cut_short:
        notes.append("The search ran out of time. If you name a number of fights, it takes as long as they need.")
    if any(each.interval[1] - each.interval[0] > 2 * WIDE for each in figures or [search.now]):
        notes.append("With so few fights, the risks are rough. Ask for more to narrow them.")
    return notes
