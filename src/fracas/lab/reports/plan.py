"""What the lab is asked to play, and how."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from fracas.home import catalog
from fracas.lab.arena import arena_of, under
from fracas.model.errors import Malformed, suggest
from fracas.model.state import State
from fracas.model.text import listed

USUAL = ("individual", "side", "split-side", "players-first", "popcorn", "troika")
TACTICS, ENGINES = ("random", "focus"), ("fast", "table")
MOST_FIGHTS, MOST_SYSTEMS = 1_000_000_000, 200

# The system in hand, and the share of the whole run that is done.
Progress = Callable[[str, float], None]


def unwatched(system: str, done: float) -> None:
    """The progress of a run that nobody follows."""


class Plan(Struct, frozen=True):
    systems: tuple[str, ...] = ()
    fights: int | None = None
    seed: int = 1
    tactic: str = "random"
    engine: str | None = None
    threads: int | None = None
    spend: str = ""  # else as the encounter says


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
    names = dict.fromkeys(name for each in wanted for name in _meant_by(each))
    if len(names) > MOST_SYSTEMS:
        raise Malformed(f"At most {MOST_SYSTEMS} systems can be compared at once.")
    arenas = {name: under(arena, name) for name in names}
    return arenas, notes + _inherited_notes(arenas)


def _meant_by(name: str) -> list[str]:
    return [system.id for system in catalog.systems()] if name == "all" else [name]


def _inherited_notes(arenas: dict[str, State]) -> list[str]:
    """A row's label doesn't show that the encounter has set one of its system's options."""
    users: dict[str, list[str]] = {}
    for name, arena in arenas.items():
        for key, option in arena.system.options.items():
            if arena.options.get(key, option.default) != option.default and f":{key}=" not in name:
                users.setdefault(f"{key}={arena.options[key]}", []).append(name)
    return [f"The encounter's {option} applies to {listed(names, most=6)}." for option, names in users.items()]
