"""`fracas import`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from fracas.cli.output import complain, say, say_json
from fracas.home import descriptions
from fracas.home.library import Stored, keep_import
from fracas.library import importing
from fracas.library.document import MOST_BYTES, Armour, Document
from fracas.library.report import Report, in_brief
from fracas.model.errors import Illegal, Refused
from fracas.model.text import listed


def import_all(
    places: list[str], source: str, armour: Armour, dry_run: bool, json: bool, encoding: str = "", party: str = ""
) -> None:
    """What could be read is kept even if a later file or page can't be had, which is then the refusal."""
    report, failures = Report(), []
    for place in places:
        try:
            for document in _documents(place, source, armour, encoding):
                importing.read_one_of_many(document, report)
        except Refused as refusal:
            failures.append(refusal)
    importing.finish(report)
    for line in in_brief(report.remarks):
        complain(line)
    if party and report.creatures and not any("pc" in each.flags for each in report.creatures):
        raise Illegal("There is no player's character in that. `fracas import` brings monsters into the library.")
    stored = Stored(f"{report} Nothing was stored.", [], []) if dry_run else keep_import(report, party=party)
    for problem in stored.problems:
        complain(problem)
    if stored.differing:
        complain(f"Replaced the earlier {listed(map(str, stored.differing), most=100)}.")
    if json:
        for line in stored.parties:
            complain(line)
        say_json([descriptions.creature(each) for each in report.creatures])
    elif report.creatures or report.encounters:
        names = listed((each.name for each in report.creatures), most=20)
        say([*filter(None, [names]), stored.summary, *stored.parties])
        if not (stored.parties or dry_run) and any("pc" in each.flags for each in report.creatures):
            complain("To put characters in a party: fracas party import NAME FILE")
    for failure in failures[:-1]:
        complain(str(failure))
    if failures or not (report.creatures or report.encounters):
        raise failures[-1] if failures else Illegal("Nothing was imported.")


def _documents(place: str, source: str, armour: Armour, encoding: str) -> Iterator[Document]:
    if place == "-":
        yield Document("standard input", sys.stdin.buffer.read(MOST_BYTES + 1), source or "pasted", armour, encoding)
    elif place.casefold().startswith(("http://", "https://")):
        yield from _fetched(place, source, armour, encoding)
    else:
        yield from importing.documents_in(Path(place), source, armour, encoding)


def _fetched(address: str, source: str, armour: Armour, encoding: str) -> Iterator[Document]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from fracas.library.fetching import documents_at

    console = Console(stderr=True)
    with Progress(
        "Fetching", BarColumn(), MofNCompleteColumn(), console=console, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)
        yield from documents_at(
            address, source, armour, lambda done, of: bar.update(task, completed=done, total=of), encoding
        )
