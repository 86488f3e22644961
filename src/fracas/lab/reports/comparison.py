"""Compare systems on one encounter, and variants of it."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from fracas.home import catalog
from fracas.lab import tally
from fracas.lab.arena import arena_of, derived_stats, fight_seed, under
from fracas.lab.bots.choices import Bots
from fracas.lab.compiler.guard import check_covered
from fracas.lab.deeds import Sample
from fracas.lab.engines import Engines, NotReady, afresh_once_compiled, cores, why_not_fast
from fracas.lab.reports.measures import MEASURES, Estimate, by_hit_points, by_rounds, ended, with_intervals
from fracas.lab.reports.summary import deadliest, findings
from fracas.lab.reports.verdict import Stakes, first_figures, stakes_of
from fracas.lab.reports.who_did_it import WhoDidIt, who_did_it
from fracas.lab.setup import in_variant
from fracas.lab.uncovered import Uncovered
from fracas.lab.waves import with_arrivals
from fracas.model.errors import Illegal, Malformed, Refused, suggest
from fracas.model.state import State
from fracas.model.text import listed

USUAL = ("individual", "side", "split-side", "players-first", "popcorn", "troika")
TACTICS, ENGINES = ("random", "focus"), ("fast", "table")
FIGHTS = {"fast": 100_000, "table": 1_000}
FIRST_SECONDS, FEWEST = 10, 40  # for all the rows while the kernel compiles, and the fights that each gets anyway
SAMPLE = 400  # fights of each row that are traced, to say who did it
MOST_FIGHTS, MOST_SYSTEMS = 1_000_000_000, 200
NOTABLE = {
    "worst_wipe": tally.WORST_WIPE,
    "narrowest_win": tally.NARROWEST_WIN,
    "easiest_win": tally.EASIEST_WIN,
    "longest": tally.LONGEST,
}

# The system in hand, and the share of the whole run that is done.
Progress = Callable[[str, float], None]


class Plan(Struct, frozen=True):
    systems: tuple[str, ...] = ()
    fights: int | None = None
    seed: int = 1
    tactic: str = "random"
    engine: str | None = None
    threads: int | None = None
    spend: str = ""  # else as the encounter says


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
        return [*dict.fromkeys(said), *[first_figures(self.results[0].fights)] * bool(self.compiler)]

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


def check_plan(plan: Plan, unit: str = "fights") -> None:
    for name, given, known in (("tactic", plan.tactic, TACTICS), ("engine", plan.engine or "fast", ENGINES)):
        if given not in known:
            raise Malformed(f"There is no {name} called '{given}'. {suggest(given, known)}")
    if plan.fights is not None and not 1 <= plan.fights <= MOST_FIGHTS:
        raise Malformed(f"The number of {unit} is from 1 to {MOST_FIGHTS:,}.")
    if plan.threads is not None and not 1 <= plan.threads <= 256:
        raise Malformed("The number of threads is from 1 to 256.")


def arenas_for(state: State, plan: Plan, usual: Iterable[str] = USUAL) -> tuple[dict[str, State], list[str]]:
    """The encounter under each system, and what is not modelled. Raises Refused, so that a run seldom has to."""
    check_plan(plan)
    arena, notes = arena_of(state, plan.spend)
    wanted = ["".join(each.casefold().split()) for each in plan.systems if each.strip()] or [arena.system.id, *usual]
    names = dict.fromkeys(
        name for each in wanted for name in ([s.id for s in catalog.systems()] if each == "all" else [each])
    )
    if len(names) > MOST_SYSTEMS:
        raise Malformed(f"At most {MOST_SYSTEMS} systems can be compared at once.")
    arenas = {name: under(arena, name) for name in names}
    return arenas, notes + _inherited_notes(arenas)


def _inherited_notes(arenas: dict[str, State]) -> list[str]:
    """A row's label doesn't show that the encounter has set one of its system's options."""
    users: dict[str, list[str]] = {}
    for name, arena in arenas.items():
        for key, option in arena.system.options.items():
            if arena.options.get(key, option.default) != option.default and f":{key}=" not in name:
                users.setdefault(f"{key}={arena.options[key]}", []).append(name)
    return [f"The encounter's {option} applies to {listed(names, most=6)}." for option, names in users.items()]


class Row(Struct, frozen=True):
    """A result that is yet to be played."""

    label: str
    system: str
    variant: str
    arena: State
    stakes: Stakes


def rows_for(state: State, plan: Plan, variants: dict[str, State]) -> tuple[list[Row], list[str]]:
    """With variants and no systems named, each is played under its own system alone."""
    rows: list[Row] = []
    notes: list[str] = []
    for variant, varied in {"": state, **variants}.items():
        try:
            arenas, more = arenas_for(varied, plan, () if variants else USUAL)
        except Refused as refusal:
            raise in_variant(variant, refusal) if variant else refusal from None
        stakes = stakes_of(varied, next(iter(arenas.values())))
        notes += more + stakes.notes
        if variant and [*arenas.values()] == [row.arena for row in rows if not row.variant]:
            notes.append(f"`{variant}` changes nothing that the bots play.")
        for name, arena in arenas.items():
            parts = [name] * (len(arenas) > 1 or not variants) + [variant or "as it is"] * bool(variants)
            rows.append(Row(", ".join(parts), name, variant, arena, stakes))
        if len(rows) > MOST_SYSTEMS:
            raise Malformed(f"At most {MOST_SYSTEMS} pairs of a system and a variant can be compared at once.")
    return rows, notes


def run(
    state: State,
    plan: Plan,
    progress: Progress = lambda system, done: None,
    variants: dict[str, State] | None = None,
    traced: int = 0,
) -> Comparison:
    """A report for a GM has `SAMPLE` fights `traced`."""
    return afresh_once_compiled(partial(_run, state, plan, progress, variants or {}, traced))


def _run(state: State, plan: Plan, progress: Progress, variants: dict[str, State], traced: int) -> Comparison:
    rows, notes = rows_for(state, plan, variants)
    trouble = cache(why_not_fast)  # asked only when needed, since Numba is slow to load
    if plan.engine == "fast" and trouble():
        raise Illegal(trouble())
    results: list[Result] = []
    left_to_table: dict[str, list[str]] = {}
    derived: dict[tuple[str, str], None] = {}
    with Engines(plan.threads or cores(), plan.tactic, plan.seed % 2**64, patient=plan.engine == "fast") as engines:

        @cache
        def in_a_few_seconds() -> int:
            spare = 2 if engines.threads > 2 else 1  # the compiler has a core, and a row is too short for many
            each = engines.seconds_at_the_table(rows[0].arena) * len(rows) / spare
            return max(FEWEST, min(FIGHTS["table"], int(round(FIRST_SECONDS / each, -1))))

        def play(row: Row, engine: str) -> None:
            fights = plan.fights or (in_a_few_seconds() if engines.compiler else FIGHTS[engine])
            method = engines.fast if engine == "fast" else engines.table
            progress(row.label, len(results) / len(rows))
            sample = Sample(with_arrivals(row.arena)[0], traced) if traced else None
            totals = method(
                row.arena, fights, lambda done: progress(row.label, (len(results) + done / fights) / len(rows)), sample
            )
            deeds = who_did_it(sample) if sample else None
            results.append(Result(row.system, engine, totals, row.stakes, row.variant, row.label, deeds))

        for row in rows:
            name, arena = f"`{row.label}`" if variants else row.label, row.arena
            try:
                if plan.engine != "table":
                    check_covered(arena)
                    if trouble():
                        notes.append(f"{trouble()} The table engine was used instead.")
                play(row, "fast" if plan.engine != "table" and not trouble() else "table")
            except Uncovered as cause:
                if plan.engine == "fast":
                    raise Illegal(f"The fast engine does not play {cause}, so {name} needs the table engine.") from None
                left_to_table.setdefault(str(cause), []).append(name)
                play(row, "table")
            except NotReady as cause:
                notes.append(str(cause))
                play(row, "table")
            bots = Bots(arena, plan.tactic)
            bots.play(fight_seed(plan.seed % 2**64, 0))
            derived |= dict.fromkeys(derived_stats(bots.bout.state))
    notes += _derived_notes(derived)
    notes += [
        f"The fast engine does not play {cause}: {listed(names, most=4)}." for cause, names in left_to_table.items()
    ]
    systems = tuple(row.system for row in rows if not row.variant)
    plan = msgspec.structs.replace(plan, systems=systems)
    return Comparison(plan, results, list(dict.fromkeys(notes)), None if plan.fights else engines.compiler)


def _derived_notes(derived: Iterable[tuple[str, str]]) -> list[str]:
    stats: dict[str, list[str]] = {}
    for stat, kind in derived:
        stats.setdefault(stat, []).append(kind)
    found = "; ".join(f"{stat} for {listed(kinds, most=4)}" for stat, kinds in stats.items())
    return [f"Not given, so derived: {found}."] if found else []
