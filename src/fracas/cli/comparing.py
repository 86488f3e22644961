"""What the lab's subcommands run and print."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TextColumn
from rich.progress import Progress as ProgressBar
from rich.table import Table
from rich.text import Text

from fracas.cli import prepared
from fracas.cli.output import say, say_bytes, say_json
from fracas.fight.api import Fight
from fracas.home.encounters import unused_name, with_its_party
from fracas.lab.balancing import page as advice_page
from fracas.lab.balancing.advice import HOW_TO_USE, Goal, advise, in_figures, in_words
from fracas.lab.days import outlook, route
from fracas.lab.days import page as day_page
from fracas.lab.odds import chances
from fracas.lab.replay import replay
from fracas.lab.reports import comparison, report
from fracas.lab.reports.comparison import SAMPLE
from fracas.lab.reports.markup import document
from fracas.lab.reports.plan import Plan, Progress, arenas_for
from fracas.lab.reports.results import NOTABLE, Comparison
from fracas.lab.reports.spreadsheet import as_csv
from fracas.lab.setup import Setup, setup_of
from fracas.language.source import printable
from fracas.model.errors import Illegal, Malformed, StorageError, suggest
from fracas.model.state import State

MOST_ABILITIES = 12  # in the terminal


def compare(
    source: str, plan: Plan, vary: list[str], json: bool, csv: bool, html: Path | None, to_open: str, encoding: str
) -> None:
    if json and csv:
        raise Malformed("Choose one of --json and --csv.")
    to_open = to_open.casefold().replace("-", "_")
    if to_open and to_open not in NOTABLE and not (to_open.isdecimal() and len(to_open) <= 10):
        raise Malformed(f"--open takes a fight's number or its name. {suggest(to_open, NOTABLE)}")
    _check_folder(html)
    setup = _read(source, encoding, plan.seed)
    state, variants = setup.state(), setup.variants(vary)
    with _progress(plan) as progress:
        found = comparison.run(state, plan, progress, variants, SAMPLE)
    if json:
        say_json(found.as_dict())
    elif csv:
        say_bytes(as_csv(found).encode(), end=b"")
        if found.compiler:
            print(found.headline[-1], file=sys.stderr)
    else:
        _print(found)
    if html:
        _write(html, report.page(found, Path(source).stem))
    if to_open:
        print(_open(state, found, to_open), file=sys.stderr)


def balance(source: str, goal: Goal, plan: Plan, json: bool, html: Path | None, encoding: str) -> None:
    _check_folder(html)
    setup = _read(source, encoding, plan.seed)
    with _progress(plan) as progress:
        advice = advise(setup, goal, plan, progress)
    if json:
        say_json(advice.as_dict())
    else:
        say(advice.summary)
        for each in advice.shown:
            say(["", f"{in_words(each)}: {in_figures(each.found)}", *(f"    {line}" for line in each.change.lines)])
        say(["", HOW_TO_USE] if advice.shown else [""])
        say(advice.notes)
    if html:
        _write(html, document(advice_page.body(advice), Path(source).stem))


def day(parts: list[str], plan: Plan, json: bool, html: Path | None, encoding: str) -> None:
    _check_folder(html)

    def read(source: str, number: int) -> tuple[str, Setup]:
        return Path(source).name.removesuffix(".fracas"), _read(source, encoding, plan.seed)

    planned = route.route_of(route.legs_of(parts, read), plan)
    with _progress(plan) as progress:
        found = outlook.run(planned, plan, progress)
    if json:
        say_json(found.as_dict())
    else:
        say(found.summary)
        _print_table("Encounter", *found.table)
        say(["", found.method, *found.notes])
    if html:
        _write(html, document(day_page.body(found), "A day"))


def odds(source: str, plan: Plan, json: bool, encoding: str) -> None:
    state = _read(source, encoding, plan.seed).state()
    with _progress(plan) as progress:
        found = chances.run(state, plan, progress)
    if json:
        say_json(found.as_dict())
    else:
        say([*found.summary, "", *found.position.notes])


def _check_folder(html: Path | None) -> None:
    if html and not html.parent.is_dir():
        raise StorageError(f"Can't write {html}: there is no such folder.")


def _write(html: Path, page: str) -> None:
    try:
        html.write_text(page, encoding="utf-8")
    except OSError as error:
        raise StorageError(f"Can't write {html}: {error.strerror}.") from None


def _read(source: str, encoding: str, seed: int) -> Setup:
    with prepared.naming(source):
        if prepared.is_fight(source, encoding):
            return setup_of(Fight.open(source), seed)
        commands = prepared.encounter_text(source, encoding)
        return setup_of(with_its_party(commands) if prepared.is_prepared(source) else commands, seed)


@contextmanager
def _progress(plan: Plan) -> Iterator[Progress]:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with ProgressBar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=1)
        first = "The first time, the fast engine takes minutes to compile." if plan.engine == "fast" else "Starting"
        yield lambda system, done: bar.update(task, description=system if done else first, completed=done)


def _print_table(corner: str, titles: list[str], rows: list[list[str]]) -> None:
    """Each row begins with its label. What is too wide goes on in another table."""
    console = Console(highlight=False)
    widest = min(console.width // 2, max(len(corner), *(len(label) for label, *_ in rows)))
    column = max(len(each) for _, *cells in rows for each in (*cells, *" ".join(titles).split()))
    across = max(1, (console.width - widest - 2) // (column + 3))
    for start in range(0, len(titles), across):
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        table.add_column(corner, max_width=console.width // 2, overflow="fold")
        for title in titles[start : start + across]:
            table.add_column(title, justify="right", max_width=column)
        for label, *cells in rows:
            table.add_row(Text(printable(label)), *cells[start : start + across])
        console.print("", table)


def _print(found: Comparison) -> None:
    say([*found.headline, "", *found.summary])
    _print_table(report.first_heading(found), *report.figures(found))
    if deeds := found.results[0].who_did_it:
        say(["", report.of_the_sample(found.results[0], deeds), *deeds.sentences])
        _print_table("Who did it", *deeds.table)
        _print_table("With what", ["Dealt"], [[it.label, f"{it.dealt:.1f}"] for it in deeds.abilities[:MOST_ABILITIES]])
    first = report.first_row(found)
    say(["", report.method(found), f"{report.CLOSE} is too close to {first} to tell.", *found.notes])


def _open(state: State, found: Comparison, which: str) -> str:
    first = found.results[0]
    number = int(which) if which.isdecimal() else first.notable[which]
    if number is None:
        raise Illegal(f"Under {first.system}, there was no {which.partition('_')[2]} to open.")
    arena = arenas_for(state, found.plan)[0][first.system]
    name = unused_name(f"{arena.system.id[:40]} fight {number}")
    with replay(arena, found.plan.tactic, found.plan.seed, number, name) as fight:
        return f'Stored as "{fight.name}". In `fracas play` or on the GM screen, each redo is its next step.'
