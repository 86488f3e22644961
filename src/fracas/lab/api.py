"""The lab's public functions."""

from collections.abc import Callable, Iterable
from typing import Any

from fracas.fight.api import Fight
from fracas.model.state import State


def compare(
    encounter: str | Fight,
    systems: Iterable[str] = (),
    *,
    vary: Iterable[str] = (),
    fights: int | None = None,
    seed: int = 1,
    tactic: str = "random",
    spend: str = "",
    engine: str | None = None,
    progress: Callable[[str, float], None] | None = None,
) -> dict[str, Any]:
    """Have bots play an encounter many times under each system, and return what `fracas compare --json` prints.

    `encounter` is its commands, or a fight as it now stands. Each of `vary` is the commands of a variant to set beside
    it. `progress` is told the system in hand and the share that is done, and may raise to stop the run. Raises Refused.

    >>> duel = 'add Ada pc hp=1 attack="axe +5 1d8"\\nadd Grik hp=1 attack="club +5 1d6"\\noption auto_hit=true'
    >>> compare(duel, ["players-first"], fights=10, engine="table")["results"][0]["party_wins"]
    1.0
    """
    from fracas.lab.reports.comparison import SAMPLE, run  # `import fracas` has to stay quick
    from fracas.lab.reports.plan import Plan, unwatched
    from fracas.lab.setup import setup_of

    names = systems.split(",") if isinstance(systems, str) else systems
    plan, setup = Plan(tuple(names), fights, seed, tactic, engine, spend=spend), setup_of(encounter, seed)
    variants = setup.variants([vary] if isinstance(vary, str) else list(vary))
    return run(setup.state(), plan, progress or unwatched, variants, SAMPLE).as_dict()


def balance(
    encounter: str | Fight,
    risk: float = 0.1,
    *,
    measure: str = "all_pcs_drop",
    system: str = "",
    fights: int | None = None,
    seed: int = 1,
    tactic: str = "random",
    spend: str = "",
    engine: str | None = None,
    progress: Callable[[str, float], None] | None = None,
) -> dict[str, Any]:
    """Find small changes that bring a measure to that risk, and return what `fracas balance --json` prints.

    Each of its `suggestions` has `commands` to append to the encounter. `fights` is how many confirm each one, and
    `system` is the encounter's own unless given. The rest is as for `compare`. Raises Refused.

    >>> duel = 'add Ada pc hp=99 immune=all attack="axe +5 9"\\nadd Grik hp=1 attack="club +5 1"'
    >>> balance(duel, 0.5, fights=10, engine="table")["summary"]
    ['Under individual, all the PCs drop in 0% of fights. No small change was found that brings it to 50%.']
    """
    from fracas.lab.balancing.advice import Goal, advise
    from fracas.lab.reports.plan import Plan, unwatched
    from fracas.lab.setup import setup_of

    plan = Plan((system,), fights, seed, tactic, engine, spend=spend)
    return advise(setup_of(encounter, seed), Goal(risk, measure), plan, progress or unwatched).as_dict()


def day(
    parts: Iterable[str | Fight],
    *,
    system: str = "",
    days: int | None = None,
    seed: int = 1,
    tactic: str = "random",
    spend: str = "",
    progress: Callable[[str, float], None] | None = None,
) -> dict[str, Any]:
    """Have one party face several encounters in a row, and return what `fracas day --json` prints.

    Each of `parts` is an encounter, as for `compare`, or a rest between two: "short" or "long". The party is that of
    the first. `progress` is told "day" and the share that is done. Raises Refused.
    """
    from fracas.lab.days import outlook, route
    from fracas.lab.reports.plan import Plan, unwatched
    from fracas.lab.setup import setup_of

    if isinstance(parts, str | Fight):
        raise TypeError("parts must be a list of encounters and rests, not one encounter")
    plan = Plan((system,), days, seed, tactic, spend=spend)
    legs = route.legs_of(parts, lambda part, number: (f"encounter {number}", setup_of(part, seed)))
    return outlook.run(route.route_of(legs, plan), plan, progress or unwatched).as_dict()


def odds(
    fight: str | Fight,
    *,
    fights: int | None = None,
    seed: int = 1,
    tactic: str = "random",
    spend: str = "",
    progress: Callable[[str, float], None] | None = None,
) -> dict[str, Any]:
    """Have bots play on from the turn that is up, and return what `fracas odds --json` prints.

    It counts hidden foes, so it is for the GM alone. The arguments are as for `compare`. Raises Refused.
    """
    from fracas.lab.odds.chances import run
    from fracas.lab.reports.plan import Plan, unwatched

    plan = Plan((), fights, seed, tactic, spend=spend)
    return run(state_of(fight, seed), plan, progress or unwatched).as_dict()


def state_of(encounter: str | Fight, seed: int) -> State:
    from fracas.lab.setup import setup_of

    return setup_of(encounter, seed).state()
