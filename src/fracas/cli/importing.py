"""`fracas import`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from fracas.cli.output import complain, say, say_json
from fracas.library import importing
from fracas.library.document import MOST_BYTES, Armour, Document, Remark, Report
from fracas.model.creature import Creature
from fracas.model.errors import Illegal, Malformed, Refused
from fracas.model.text import counted, listed, name_key
from fracas.table.library import open_library


def import_all(places: list[str], source: str, armour: Armour, dry_run: bool, json: bool) -> None:
    """What could be read is kept even if a later file or page can't be had, which is then the refusal."""
    report, failures = Report(), []
    for place in places:
        try:
            for document in _documents(place, source, armour):
                importing.read(document, report)
        except Refused as refusal:
            failures.append(refusal)
    _tell_remarks(report.remarks)
    summary = [_found(report) + " Nothing was stored."] if dry_run else _store(report)
    if json:
        say_json([as_dict(each) for each in report.creatures])
    elif report.creatures or report.encounters:
        say([listed((each.name for each in report.creatures), most=20), *summary] if report.creatures else summary)
    for failure in failures[:-1]:
        complain(str(failure))
    if failures or not (report.creatures or report.encounters):
        raise failures[-1] if failures else Illegal("Nothing was imported.")


def _found(report: Report) -> str:
    encounters = f" and {counted(len(report.encounters), 'encounter')}" if report.encounters else ""
    skipped = sum(remark.kind == "skipped" for remark in report.remarks)
    return (
        f"Read {counted(len(report.creatures), 'creature')}{encounters}{f', and skipped {skipped}' if skipped else ''}."
    )


def _store(report: Report) -> list[str]:
    with open_library(write=True) as library:
        counts, spared = library.creatures.keep(report.creatures)
        kept = library.encounters()
        for encounter in report.encounters:
            try:
                if (old := kept.setdefault(name_key(encounter.name), encounter)).commands != encounter.commands:
                    raise Illegal("Another prepared encounter has that name. Remove or rename one of them.")
                library.keep_encounter(old)
            except (Illegal, Malformed) as refusal:
                complain(f"Skipped: {encounter.name}: {refusal}")
    for card in spared:
        complain(f"Skipped: {card}: it has changed, but you have edited it. Remove it to take the new one.")
    return [_found(report) + (f" {listed(f'{count} {what}' for what, count in counts.items())}." if counts else "")]


def _tell_remarks(remarks: list[Remark]) -> None:
    """Those that say the same of many creatures share a line, so that the rare ones are seen."""
    alike: dict[tuple[str, str, int], list[Remark]] = {}
    for index, remark in enumerate(remarks):
        alike.setdefault((remark.kind, remark.text, index if remark.kind == "skipped" else 0), []).append(remark)
    for first, *more in alike.values():
        others = listed((each.name or each.file for each in more), most=100)
        complain(f"{first}{f' (Likewise: {others}.)' if more else ''}")


def _documents(place: str, source: str, armour: Armour) -> Iterator[Document]:
    if place == "-":
        yield Document("standard input", sys.stdin.buffer.read(MOST_BYTES + 1), source or "pasted", armour)
    elif place.casefold().startswith(("http://", "https://")):
        yield from _fetched(place, source, armour)
    else:
        yield from importing.documents_in(Path(place), source, armour)


def _fetched(address: str, source: str, armour: Armour) -> Iterator[Document]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from fracas.library.fetching import documents_at

    console = Console(stderr=True)
    with Progress(
        "Fetching", BarColumn(), MofNCompleteColumn(), console=console, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)
        yield from documents_at(address, source, armour, lambda done, of: bar.update(task, completed=done, total=of))


def as_dict(creature: Creature) -> dict[str, object]:
    stats = {key: int(value) if value == int(value) else value for key, value in creature.stats.items()}
    return {
        "name": creature.name,
        "rules": creature.rules,
        "source": creature.source,
        "ac": stats.get("ac"),
        "hp": creature.hp,
        "hp_dice": _compact(creature.hp_dice),
        "dex": stats.get("dex"),
        "attacks": [
            {
                "name": weapon.name,
                "bonus": weapon.bonus,
                "damage": _first_term(_compact(weapon.damage)),
                "all_damage": _compact(weapon.damage),
                "damage_type": weapon.damage_type or None,
                "reach": weapon.reach,
                "range": weapon.range or None,
                "swings": weapon.swings,
            }
            for weapon in creature.weapons
        ],
        "stats": stats | creature.words,
        "flags": creature.flags,
        "counters": creature.counters,
        "text": creature.text,
    }


def _compact(dice: str) -> str | None:
    """As stat blocks write it: 1d6+2."""
    return re.sub(r"(?<![0-9])d", "1d", dice.replace(" ", "")) or None


def _first_term(dice: str | None) -> str | None:
    """With its modifier: the 2d10+8 of 2d10+8+2d6."""
    first = re.match(r"[0-9]+(d[0-9]+)?([-+][0-9]+(?![0-9d]))?", dice or "")
    return first[0] if first else dice
