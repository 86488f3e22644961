"""A verdict on an encounter that is still being built: rough at once, and then ever closer."""

from collections.abc import Generator, Iterator
from functools import cache
from time import monotonic
from typing import Literal

from msgspec import Struct

from fracas.home.encounters import with_its_party
from fracas.lab import compiling, tally
from fracas.lab.arena import fight_seed, fighters
from fracas.lab.deeds import Deed, Sample
from fracas.lab.engines import Engines, NotReady, at_the_table, usual_count, why_not_fast
from fracas.lab.reports.comparison import Row, rows_for
from fracas.lab.reports.measures import chance, ended, widest_margin
from fracas.lab.reports.plan import Plan
from fracas.lab.reports.verdict import CHANCES
from fracas.lab.setup import setup_of
from fracas.lab.uncovered import Uncovered
from fracas.lab.waves import with_arrivals
from fracas.model.errors import Illegal, Refused
from fracas.model.state import State
from fracas.model.text import in_runs, listed

STEP = 0.15  # seconds of play, after which a newer encounter can take over
FEWEST = 20  # fights, below which a figure would only mislead
FAST_FIGHTS, BLOCK = 20_000, 200  # a block has dice of its own, so the last figures don't depend on the clock
TRACED, MOST_TRACED = 20, 400  # fights of a block and in all, for the slots that are spent
COMPILING = (
    "The fast engine is being compiled, which happens once and takes a few minutes. "
    "Until then the figures come slowly, and are rougher."
)
NO_FAST = "Without the fast engine, the figures come slowly, and are rougher."
# Enough to load the kernel, the library and the books.
WARM_UP = 'add Hero pc like="wizard 3"\nadd 2 Foe hp=9 ac=12 attack="club +3 1d6" source=none'


class Danger(Struct, frozen=True):
    title: str
    share: float
    text: str


class RunningVerdict(Struct, frozen=True):
    # `rough` has more to come, and `standing in` will begin again once the kernel is compiled.
    stage: Literal["working", "rough", "standing in", "settled", "none"] = "working"
    remark: str = "Working out the verdict…"  # how sure it is, or why there is none
    engine: str = ""  # why it is not the fast one
    fights: int = 0
    chances: list[Danger] = []
    costs: list[tuple[str, str]] = []
    rulebook: str = ""
    caveats: list[str] = []
    notes: list[str] = []


_trouble = cache(why_not_fast)
_under_way: dict[str, tuple[str, Iterator[RunningVerdict]]] = {}  # in the worker's process, by who asks


def next_verdict(asker: str, commands: str, askers: list[str]) -> RunningVerdict:
    """One short step more. What was begun for other commands, or for anyone not among `askers`, is dropped."""
    for gone in _under_way.keys() - {asker, *askers}:
        del _under_way[gone]
    if asker not in _under_way or _under_way[asker][0] != commands:
        _under_way[asker] = commands, ever_closer(commands)
    return next(_under_way[asker][1])


def warm_up() -> None:
    next(ever_closer(WARM_UP))


def ever_closer(commands: str) -> Iterator[RunningVerdict]:
    """For ever, since the last is repeated."""
    try:
        state = setup_of(with_its_party(commands), Plan().seed).state()
        _check(state)
        [row], notes = rows_for(state, Plan(((state.next_system or state.system).id,)), {})
        last = None
        while last is None:
            last = yield from _played(row, notes)
    except Refused as refusal:
        last = RunningVerdict("none", refusal.cause)
    while True:
        yield last


def _check(state: State) -> None:
    """The lab says these too, but as the commands that would mend them."""
    standing = [who for who in fighters(state) if who.standing]
    if not any(who.in_party for who in standing):
        raise Illegal("Add a party, and the lab will say how it fares.")
    if all(who.in_party for who in standing):
        raise Illegal("Add a foe who is there from the start, and the lab will say how the party fares.")
    for what, lacking in (
        ("hit points", [who.name for who in standing if who.hp is None]),
        ("a zone to start in", [who.name for who in standing if state.zones and not who.zone]),
    ):
        if lacking:
            raise Illegal(f"The verdict needs {what} for {listed(in_runs(lacking), most=6)}.")


def _played(row: Row, notes: list[str]) -> Generator[RunningVerdict, None, RunningVerdict | None]:
    """Gives the last verdict, or None once it can be done again with the kernel."""
    plan, arena, totals = Plan(), row.arena, [0] * tally.TOTALS
    sample = Sample(with_arrivals(arena)[0], 0)
    why_slow = f"{NO_FAST} {_trouble()}" if _trouble() else ""
    began = monotonic()
    # One thread, which leaves a core for the tables.
    with Engines(1, plan.tactic, plan.seed, pairs=False) as engines:
        engines.patient = False  # whatever the environment says, since a page is waiting
        while (done := totals[tally.FIGHTS]) < (usual_count(arena) if why_slow else FAST_FIGHTS):
            if monotonic() - began > STEP:
                yield _shown(row, totals, sample, "rough", why_slow, notes)
                if engines.compiler and not compiling.under_way(engines.compiler):
                    return None
                began = monotonic()
            sample.size = 0
            if row.stakes.slots_at_first and sample.counts[Deed("fights")] < MOST_TRACED:
                sample.size = MOST_TRACED if why_slow else TRACED
            if why_slow:
                more, deeds = at_the_table(arena, plan.tactic, plan.seed, 0, sample, done, done + 1)
                sample.counts.update(deeds)
            else:
                try:
                    engines.seed = fight_seed(plan.seed, done)
                    more = engines.fast(arena, BLOCK, lambda _: None, sample)
                except (Uncovered, NotReady) as cause:
                    why_slow = COMPILING if engines.compiler else _in_words(cause)
                    yield RunningVerdict(engine=why_slow)
                    continue
            totals = tally.merged(totals, more)
        while engines.compiler and compiling.under_way(engines.compiler):
            yield _shown(row, totals, sample, "standing in", why_slow, notes)
        return None if engines.compiler else _shown(row, totals, sample, "settled", why_slow, notes)


def _in_words(cause: Uncovered | NotReady) -> str:
    if isinstance(cause, NotReady):
        return str(cause)
    return f"The fast engine does not play {cause}, so the figures come slowly, and are rougher."


def _shown(
    row: Row,
    totals: list[int],
    sample: Sample,
    stage: Literal["rough", "standing in", "settled"],
    engine: str,
    notes: list[str],
) -> RunningVerdict:
    if (fights := totals[tally.FIGHTS]) < FEWEST:
        return RunningVerdict(engine=engine)
    stakes, costs = row.stakes, row.stakes.costs(totals)
    sureness = f"from {fights:,} fights, give or take {widest_margin(fights)}."
    if traced := sample.counts[Deed("fights")]:
        party = (key for key, who in sample.everyone.combatants.items() if who.in_party)
        slots = sum(sample.counts[Deed("slots", key)] for key in party) / traced
        costs.append(("Slots spent", f"{slots:.1f} of {stakes.slots_at_first}"))
    if stuck := ended(totals, tally.UNFINISHED):
        costs.append(("Never decided", chance(stuck, fights)))
    return RunningVerdict(
        stage,
        f"First figures, {sureness} Closer ones are coming." if stage == "rough" else sureness.capitalize(),
        engine,
        fights,
        [Danger(title, totals[at] / fights, chance(totals[at], fights)) for title, at in CHANCES.items()],
        costs,
        str(stakes.xp or ""),
        stakes.caveats.sentences,
        notes,
    )
