"""Find a system by its id, among those that ship and those that the GM has added."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fracas.initiative.definition import merged, resolve
from fracas.initiative.toml_file import MOST_BYTES, MOST_DEPTH, read_tables
from fracas.initiative.validation import Mistake
from fracas.model.errors import Illegal, Malformed, StorageError, suggest
from fracas.model.folder import SYSTEMS, home
from fracas.model.system import System

SHIPPED = Path(__file__).with_name("systems")
DEFAULT = "individual"
ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
OWN = ("id", "name", "summary", "rule")  # which a system that extends another does not take from it

_shipped: dict[str, System] = {}
_on_trial: dict[str, System] = {}


def house_folder() -> Path:
    return home() / SYSTEMS


def shipped_ids() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def house_ids() -> list[str]:
    return sorted(path.stem for path in house_folder().glob("*.toml") if ID.fullmatch(path.stem))


def find_system(name: str) -> System:
    """A system with its default options. Raises Refused if there is none of that id, or its file has a mistake."""
    wanted = "-".join(name.casefold().split())
    if wanted in _on_trial:
        return _on_trial[wanted]
    path = _file_of(wanted)
    if path.parent != SHIPPED:
        return read_system(_text_of(path), str(path), wanted)
    if wanted not in _shipped:
        _shipped[wanted] = resolve(_source(_text_of(path), wanted, (), shipped=True), {})
    return _shipped[wanted]


def read_system(text: str, file: str, stem: str) -> System:
    """A house system. Raises Malformed with the file, key and cause."""
    try:
        return system_in(text, stem)
    except Mistake as mistake:
        raise Malformed(f"{file}: {mistake.cause}") from None


def system_in(text: str, stem: str) -> System:
    """It is tried with each value of each option. Raises Mistake."""
    source = _source(text, stem, ())
    system = resolve(source, {})
    for name, option in system.options.items():
        for value in option.values[1:]:
            resolve(source, {name: value})
    return system


@contextmanager
def on_trial(system: System) -> Iterator[None]:
    """Let `system ID` find a system that has not been added."""
    _on_trial[system.id] = system
    try:
        yield
    finally:
        del _on_trial[system.id]


def _file_of(wanted: str, shipped: bool = False) -> Path:
    # The GM's own come first, so that a system shipped later never takes the place of one.
    folders = (SHIPPED,) if shipped else (house_folder(), SHIPPED)
    for folder in folders:
        if ID.fullmatch(wanted) and (path := folder / f"{wanted}.toml").is_file():
            return path
    hint = suggest(wanted, shipped_ids() + house_ids())
    raise Illegal(f"There is no system called '{wanted}'. {hint} `fracas systems` lists them.")


def _text_of(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise StorageError(f"Can't read {path}: {error.strerror}.") from None


def _source(text: str, stem: str, within: tuple[str, ...], shipped: bool = False) -> dict[str, Any]:
    """The tables of a file, on top of those of the system that it extends."""
    own = read_tables(text)
    own.setdefault("id", re.sub(r"[^a-z0-9]+", "-", stem.casefold()).strip("-"))
    if not isinstance(own["id"], str) or not ID.fullmatch(own["id"]):
        raise Mistake(
            "id", "it takes 1 to 40 small letters, digits and hyphens. Without this key, it is the file's name."
        )
    own["name"] = own.get("name") or own["id"]
    if (parent := own.pop("extends", None)) is None:
        return own
    if not isinstance(parent, str):
        raise Mistake("extends", "it takes the id of a system, in quotes.")
    if parent in within or len(within) > MOST_DEPTH:
        raise Mistake("extends", f"{parent} comes back round to this system.")
    try:
        path = _file_of(parent.casefold(), shipped or parent == own["id"])
    except Illegal as error:
        raise Mistake("extends", error.cause) from None
    base = _source(_text_of(path), parent, (*within, own["id"]), path.parent == SHIPPED)
    dropped = OWN if shipped else (*OWN, "family")
    return merged({key: value for key, value in base.items() if key not in dropped}, own)
