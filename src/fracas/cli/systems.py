"""What `fracas systems` prints."""

import textwrap

from fracas.home.catalog import OPTIONS
from fracas.home.systems.stats import stats_read
from fracas.model.combatant import FLAGS
from fracas.model.system import Option, System

WIDTH = 100


def listing(systems: list[System]) -> list[str]:
    width, lines = max(len(each.id) for each in systems), []
    for family in dict.fromkeys(each.family for each in systems):
        lines += [family, *(f"  {each.id:<{width}}  {each.summary}" for each in systems if each.family == family), ""]
    return [*lines, "`fracas systems ID` explains one."]


def explanation(system: System) -> list[str]:
    lines = [f"{system.name} ({system.id})", *_wrapped(system.rule or system.summary)]
    sections = {
        "Options (the default first)": [_option(*each) for each in system.options.items()],
        "Stats (and what a missing one is)": [", ".join(notes)] if (notes := stat_notes(system)) else [],
        "Options under every system": [_option(*each) for each in OPTIONS.items()],
        "Our rulings": list(system.rulings),
        "What it gives away": [system.gives_away] if system.gives_away else [],
        "Credit": [system.credit] if system.credit else [],
    }
    for title, items in sections.items():
        lines += ["", title, *(line for item in items for line in _wrapped(item, "  "))] if items else []
    return lines


def stat_notes(system: System) -> list[str]:
    return [f"{each.name} ({'a flag' if each.name in FLAGS else each.if_missing})" for each in stats_read(system)]


def _option(name: str, option: Option) -> str:
    return f"{name}={'|'.join(option.values) or option.default}  {option.help}"


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent * 2, break_on_hyphens=False)
