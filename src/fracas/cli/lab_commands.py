"""The lab's subcommands and their options. The lab is slow to load, so each imports it only when it is run."""

from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.arguments import Encoding, Json
from fracas.model.errors import Malformed

Encounter = Annotated[str, typer.Argument(help="An encounter file, a fight, a prepared encounter or an example.")]
Seed = Annotated[int, typer.Option(help="Other dice.")]
Tactic = Annotated[str, typer.Option(metavar="random|focus", help="Whom bots attack.")]
Spend = Annotated[str, typer.Option(metavar="all|half|none", help="How freely slots and uses go.")]
Engine = Annotated[str | None, typer.Option(metavar="fast|table", help="Else the fastest that applies.")]
Threads = Annotated[int | None, typer.Option(help="Else one for each core.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with charts.")]


def compare(
    file: Encounter,
    more: Annotated[list[str] | None, typer.Argument(metavar="", hidden=True)] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="COMMANDS ...", help='Variants to set beside it, such as "remove Orc 3; set Orc hp=9".'),
    ] = None,
    systems: Annotated[str, typer.Option(metavar="A,B|all", help="Each may have options: side:ties=party.")] = "",
    fights: Annotated[int | None, typer.Option(help="For each system.")] = None,
    seed: Seed = 1,
    tactic: Tactic = "random",
    spend: Spend = "",
    engine: Engine = None,
    threads: Threads = None,
    json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    html: Html = None,
    to_open: Annotated[
        str, typer.Option("--open", metavar="worst-wipe|N", help="Store a fight of the first system, to step through.")
    ] = "",
    encoding: Encoding = "",
) -> None:
    """See how dangerous an encounter is. Bots play it under several initiative systems, or with changes."""
    from fracas.cli import comparing
    from fracas.lab.reports.plan import Plan

    if more and not vary:
        raise Malformed(f"`compare` takes one encounter, so '{more[0]}' is one too many. A variant goes after --vary.")
    plan = Plan(tuple(systems.split(",")), fights, seed, tactic, engine, threads, spend)
    comparing.compare(file, plan, [*(vary or ()), *(more or ())], json, csv, html, to_open, encoding)


def balance(
    file: Encounter,
    risk: Annotated[float, typer.Option(metavar="SHARE", help="0.1 is one fight in ten.")] = 0.1,
    measure: Annotated[
        str, typer.Option(metavar="all_pcs_drop|any_pc_drops|any_pc_dies", help="The risk of what.")
    ] = "all_pcs_drop",
    system: Annotated[str, typer.Option(metavar="ID", help="Else the encounter's own.")] = "",
    fights: Annotated[int | None, typer.Option(help="To confirm each change.")] = None,
    seed: Seed = 1,
    tactic: Tactic = "random",
    spend: Spend = "",
    engine: Engine = None,
    threads: Threads = None,
    json: Json = False,
    html: Html = None,
    encoding: Encoding = "",
) -> None:
    """Tune an encounter to a chosen risk. It finds small changes to the foes."""
    from fracas.cli import comparing
    from fracas.lab.balancing.advice import Goal
    from fracas.lab.reports.plan import Plan

    plan = Plan((system,), fights, seed, tactic, engine, threads, spend)
    comparing.balance(file, Goal(risk, measure), plan, json, html, encoding)


def day(
    parts: Annotated[
        list[str],
        typer.Argument(metavar="FILE [short|long] FILE ...", help="Encounters in order, with any rests between."),
    ],
    system: Annotated[str, typer.Option(metavar="ID", help="Else each encounter's own.")] = "",
    days: Annotated[int | None, typer.Option(help="How often to play it.")] = None,
    seed: Seed = 1,
    tactic: Tactic = "random",
    spend: Spend = "",
    threads: Threads = None,
    json: Json = False,
    html: Html = None,
    encoding: Encoding = "",
) -> None:
    """See how a party fares in several encounters in a row. Its hit points, slots and uses carry over."""
    from fracas.cli import comparing
    from fracas.lab.reports.plan import Plan

    comparing.day(parts, Plan((system,), days, seed, tactic, None, threads, spend), json, html, encoding)


def odds(
    name: Annotated[str, typer.Argument(help="A fight as it stands, or an encounter from its start.")],
    fights: Annotated[int | None, typer.Option(help="How often to play it out.")] = None,
    seed: Seed = 1,
    tactic: Tactic = "random",
    spend: Spend = "",
    threads: Threads = None,
    json: Json = False,
    encoding: Encoding = "",
) -> None:
    """See the party's chances from here. In `fracas play`, `odds` keeps them on the screen."""
    from fracas.cli import comparing
    from fracas.lab.reports.plan import Plan

    comparing.odds(name, Plan((), fights, seed, tactic, None, threads, spend), json, encoding)


COMMANDS = (compare, balance, day, odds)
