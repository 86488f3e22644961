"""A house system in the editor: opening it, trying each change, and saving it."""

import json
import re
import threading
import unicodedata
from contextlib import suppress
from typing import Any

import tomlkit
from msgspec import Struct

from fracas.fight.remote import Stale
from fracas.home import house
from fracas.home.forms import Mistakes, check_unchanged, version_of
from fracas.home.systems.sample import SampleRounds, sample
from fracas.home.systems.stats import ReadStat, stats_read
from fracas.home.systems.text import Tables, inherited, rewritten, tables_of
from fracas.initiative.catalog import ID, SHIPPED, house_folder, house_ids, shipped_ids, system_in
from fracas.initiative.definition import resolve
from fracas.initiative.validation import Mistake
from fracas.model.errors import Illegal, Malformed, StorageError, suggest

BLANK = 'name = ""\nscore = "d20 + init"\n'
UNNAMED = "house-system"
TEXT = "toml"  # the field of a mistake that has no key
FOR_A_TERMINAL = (" `fracas systems` lists them.", " Without this key, it is the file's name.")

_saving = threading.Lock()


class OpenedSystem(Struct):
    id: str  # none if it is new, and so is named after its name
    text: str
    version: str
    remark: str = ""


class TriedSystem(Struct):
    id: str
    text: str
    tables: str | None = None  # JSON, with what is inherited. None if the text can't be read.
    inherited: str = "{}"
    mistakes: dict[str, str] = {}
    stats: list[ReadStat] = []
    overruled: dict[str, str] = {}  # the option whose default sets each key
    sample: SampleRounds | None = None


def text_of(system_id: str) -> str:
    own, known = house_ids(), shipped_ids()
    if system_id not in (*own, *known):
        raise Illegal(f"There is no system called '{system_id}'. {suggest(system_id, [*own, *known])}")
    path = (house_folder() if system_id in own else SHIPPED) / f"{system_id}.toml"
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise StorageError(f"Can't read {path}: {error.strerror}.") from None


def opened(system_id: str) -> OpenedSystem:
    text = text_of(system_id)
    if system_id not in house_ids():
        raise Illegal(f"{system_id} comes with Fracas, and stays as it is. Start one of your own from it.")
    return OpenedSystem(system_id, text, version_of(text))


def started_from(system_id: str) -> OpenedSystem:
    """A shipped system is extended. One of the GM's is copied, since it may change or go."""
    if not system_id:
        return OpenedSystem("", BLANK, "")
    text = text_of(system_id)
    tables = tables_of(text, system_id)
    name = tables.get("name") or system_id
    if system_id not in house_ids():
        return OpenedSystem("", tomlkit.dumps({"extends": system_id, "name": f"My {name}"}), "")
    wanted = {key: value for key, value in tables.items() if key != "id"} | {"name": f"{name} (copy)"}
    return OpenedSystem("", rewritten(text, system_id, wanted), "")


def id_from(words: str) -> str:
    words = "".join(each for each in unicodedata.normalize("NFKD", words) if not unicodedata.combining(each))
    return re.sub(r"[^a-z0-9]+", "-", words.casefold()).strip("-")[:40].strip("-") or UNNAMED


def tried(system_id: str, text: str, wanted: Tables | None, seed: int) -> TriedSystem:
    """The text with the form's changes in it, if there are any, and all that the editor shows of it."""
    stem = system_id if ID.fullmatch(system_id) else UNNAMED
    try:
        text = text if wanted is None else rewritten(text, stem, wanted)
        tables = tables_of(text, stem)
    except Malformed as refusal:
        return TriedSystem(system_id, text, mistakes=_by_key(refusal))
    found = TriedSystem(_id_of(system_id, tables), text, json.dumps(tables), json.dumps(inherited(tables, stem)))
    found.mistakes = mistake_in(text, stem)
    if not found.mistakes:
        system = house.read(text, f"{stem}.toml")
        found.stats, found.sample = stats_read(system), sample(system, seed)
        found.overruled = {
            key: name for name, each in system.options.items() for key in _keys(each.sets.get(each.default, {}))
        }
    found.mistakes = _mistake_in_id(found.id) | found.mistakes
    return found


def save(system_id: str, text: str, seen: str | None, is_new: bool) -> OpenedSystem:
    """Raises Mistakes or Stale. `seen` is the version that was opened, or None to overwrite."""
    if mistakes := mistake_in(text, system_id if ID.fullmatch(system_id) else UNNAMED):
        raise Mistakes(mistakes)
    wanted = _id_of(system_id, tables_of(text, UNNAMED))
    if not is_new and wanted != system_id:
        raise Mistakes({"id": f"Encounters know it as {system_id}. For another short name, make a copy."})
    if mistakes := _mistake_in_id(wanted):
        raise Mistakes(mistakes)
    with _saving:
        stored = text_of(wanted) if wanted in house_ids() else None
        if is_new and stored is not None and seen is not None:
            raise Stale(f"You already have a system with the short name {wanted}.")
        check_unchanged(stored, seen, wanted)
        if text != stored:
            if mistakes := mistake_in(text, wanted):  # it may go round in a circle only under this id
                raise Mistakes(mistakes)
            house.add(text, f"{wanted}.toml")
        return opened(wanted)


def mistake_in(text: str, stem: str) -> dict[str, str]:
    """The first, by its key. One that only an option's value brings about is put down to that value."""
    try:
        system_in(text, stem)
    except Malformed as refusal:
        with suppress(Malformed):
            tables = {key: value for key, value in tables_of(text, stem).items() if key != "extends"} | {"id": stem}
            for name, option in resolve(tables, {}).options.items():
                for value in option.values:
                    try:
                        resolve(tables, {name: value})
                    except Malformed as under_it:
                        [(key, cause)] = _by_key(under_it).items()
                        if key in _keys(option.sets.get(value, {})):
                            return {f"options.{name}.sets.{value}.{key}": cause}
                        return {f"options.{name}.values": f"With {value}, {key} is wrong. {cause}"}
        return _by_key(refusal)
    return {}


def _by_key(refusal: Malformed) -> dict[str, str]:
    key, cause = (refusal.key, refusal.reason) if isinstance(refusal, Mistake) else ("", refusal.cause)
    for advice in FOR_A_TERMINAL:
        cause = cause.replace(advice, "")
    starts_with_a_name = re.match(r"\w+(\(| is a )", cause)
    return {key or TEXT: cause if starts_with_a_name else cause[:1].upper() + cause[1:]}


def _keys(tables: dict[str, Any]) -> list[str]:
    paths = []
    for key, value in tables.items():
        if isinstance(value, dict):
            paths += [f"{key}.{each}" for each in _keys(value)]
        else:
            paths.append(key)
    return paths


def _id_of(typed: str, tables: Tables) -> str:
    return str(tables.get("id") or typed or id_from(str(tables.get("name", ""))))


def _mistake_in_id(system_id: str) -> dict[str, str]:
    if not ID.fullmatch(system_id):
        return {"id": "It takes 1 to 40 small letters, digits and hyphens."}
    if system_id in (*shipped_ids(), *house.SUBCOMMANDS) and system_id not in house_ids():
        return {"id": f"{system_id} is taken by Fracas. Choose another."}
    return {}
