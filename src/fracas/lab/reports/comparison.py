"""Compare systems on one encounter, and variants of it."""

from collections.abc import Iterable
from functools import cache, cached_property, partial

from msgspec import Struct
from msgspec.structs import replace

from fracas.lab.arena import derived_stats, fight_seed
from fracas.lab.bots.choices import Bots
from fracas.lab.compiler.guard import check_covered
from fracas.lab.deeds import Sample
from fracas.lab.engines import Engines, NotReady, afresh_once_compiled, cores, why_not_fast
from fracas.lab.reports.plan import MOST_SYSTEMS, USUAL, Plan, Progress, arenas_for, unwatched
from fracas.lab.reports.results import Comparison, Result
from fracas.lab.reports.verdict import Stakes, stakes_of
from fracas.lab.reports.who_did_it import who_did_it
from fracas.lab.setup import in_variant
from fracas.lab.uncovered import Uncovered
from fracas.lab.waves import with_arrivals
from fracas.model.errors import Illegal, Malformed, Refused
from fracas.model.state import State
from fracas.model.text import listed

FIGHTS = {"fast": 100_000, "table": 1_000}
FIRST_SECONDS, FEWEST = 10, 40  # for all the rows while the kernel compiles, and the fights that each gets anyway
SAMPLE = 400  # fights of each row that are traced, to say who did it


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
        notes += more
        if variant and [*arenas.values()] == [row.arena for row in rows if not row.variant]:
            notes.append(f"`{variant}` changes nothing that the bots play.")
        for name, arena in arenas.items():
            stakes = stakes_of(varied, arena)  # what bots can play depends on the system
            notes += stakes.notes
            label = _label(name, variant, len(arenas) > 1) if variants else name
            rows.append(Row(label, name, variant, arena, stakes))
        if len(rows) > MOST_SYSTEMS:
            raise Malformed(f"At most {MOST_SYSTEMS} pairs of a system and a variant can be compared at once.")
    return rows, notes


def _label(system: str, variant: str, systems_differ: bool) -> str:
    words = variant or "as it is"
    return f"{system}, {words}" if systems_differ else words


def run(
    state: State,
    plan: Plan,
    progress: Progress = unwatched,
    variants: dict[str, State] | None = None,
    traced: int = 0,
) -> Comparison:
    """A report for a GM has `SAMPLE` fights `traced`."""
    return afresh_once_compiled(partial(_run, state, plan, progress, variants or {}, traced))


def _run(state: State, plan: Plan, progress: Progress, variants: dict[str, State], traced: int) -> Comparison:
    rows, notes = rows_for(state, plan, variants)
    if plan.engine == "fast" and (trouble := why_not_fast()):
        raise Illegal(trouble)
    derived: dict[tuple[str, str], None] = {}
    with Engines(plan.threads or cores(), plan.tactic, plan.seed % 2**64, patient=plan.engine == "fast") as engines:
        played = _Results(rows, plan, engines, progress, traced)
        for row in rows:
            played.add(row, f"`{row.label}`" if variants else row.label)
            derived |= dict.fromkeys(_derived_in_a_fight(row.arena, plan))
    notes += played.notes + _derived_notes(derived)
    for cause, names in played.left_to_table.items():
        notes.append(f"The fast engine does not play {cause}: {listed(names, most=4)}.")
    plan = replace(plan, systems=tuple(row.system for row in rows if not row.variant))
    return Comparison(plan, played.results, list(dict.fromkeys(notes)), None if plan.fights else engines.compiler)


class _Results:
    """Plays each row on the fast engine if it can, and keeps a note of why it could not."""

    def __init__(self, rows: list[Row], plan: Plan, engines: Engines, progress: Progress, traced: int) -> None:
        self.rows, self.plan, self.engines, self.progress, self.traced = rows, plan, engines, progress, traced
        self.trouble = cache(why_not_fast)  # asked only when needed, since Numba is slow to load
        self.results: list[Result] = []
        self.notes: list[str] = []
        self.left_to_table: dict[str, list[str]] = {}  # the rows' names, by cause

    def add(self, row: Row, name: str) -> None:
        fast = None if self.plan.engine == "table" else self._try_fast(row, name)
        self.results.append(fast or self._play(row, "table"))

    def _try_fast(self, row: Row, name: str) -> Result | None:
        try:
            check_covered(row.arena)
            if not self.trouble():
                return self._play(row, "fast")
            self.notes.append(f"{self.trouble()} The table engine was used instead.")
        except Uncovered as cause:
            if self.plan.engine == "fast":
                raise Illegal(f"The fast engine does not play {cause}, so {name} needs the table engine.") from None
            self.left_to_table.setdefault(str(cause), []).append(name)
        except NotReady as cause:
            self.notes.append(str(cause))
        return None

    def _play(self, row: Row, engine: str) -> Result:
        fights = self.plan.fights or (self._fights_in_a_few_seconds if self.engines.compiler else FIGHTS[engine])

        def played(done: int) -> None:
            self.progress(row.label, (len(self.results) + done / fights) / len(self.rows))

        played(0)
        sample = Sample(with_arrivals(row.arena)[0], self.traced) if self.traced else None
        play = self.engines.fast if engine == "fast" else self.engines.table
        totals = play(row.arena, fights, played, sample)
        deeds = who_did_it(sample) if sample else None
        return Result(row.system, engine, totals, row.stakes, row.variant, row.label, deeds)

    @cached_property
    def _fights_in_a_few_seconds(self) -> int:
        spare = 2 if self.engines.threads > 2 else 1  # the compiler has a core, and a row is too short for many
        each = self.engines.seconds_at_the_table(self.rows[0].arena) * len(self.rows) / spare
        return max(FEWEST, min(FIGHTS["table"], int(round(FIRST_SECONDS / each, -1))))


def _derived_in_a_fight(arena: State, plan: Plan) -> list[tuple[str, str]]:
    bots = Bots(arena, plan.tactic)
    bots.play(fight_seed(plan.seed % 2**64, 0))
    return derived_stats(bots.bout.state)


def _derived_notes(derived: Iterable[tuple[str, str]]) -> list[str]:
    stats: dict[str, list[str]] = {}
    for stat, kind in derived:
        stats.setdefault(stat, []).append(kind)
    found = "; ".join(f"{stat} for {listed(kinds, most=4)}" for stat, kinds in stats.items())
    return [f"Not given, so derived: {found}."] if found else []
