"""The backups and the removed fights that Fracas keeps, by names that a page can hold."""

import calendar
import re
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from fracas.fight.api import Fight, fight_of
from fracas.fight.opening import from_export
from fracas.home import safekeeping
from fracas.home.encounters import unused_name
from fracas.model.errors import StorageError
from fracas.model.folder import home
from fracas.store.backups import STAMP
from fracas.store.export import name_in, read_export

STAMPED = re.compile(r"(\d{8}-\d{6})-([a-z-]*)")


class Backup(Struct):
    file: str
    made: float
    reason: str  # auto, by-hand or replaced; or empty for one that was put in the folder
    size: int


class RemovedFight(Struct):
    file: str
    removed: float
    name: str


def backups() -> list[Backup]:
    """The latest first."""
    found = [Backup(path.name, *_when_and_why(path), path.stat().st_size) for path in safekeeping.all_backups()]
    return sorted(found, key=lambda each: -each.made)


def _when_and_why(path: Path) -> tuple[float, str]:
    if stamped := STAMPED.match(path.stem):
        with suppress(ValueError):  # a GM's own name for it, which is no date
            return calendar.timegm(time.strptime(stamped[1], STAMP)), stamped[2]
    return path.stat().st_mtime, ""


def backup_at(file: str) -> Path:
    return _among(safekeeping.all_backups(), file, "That backup is no longer kept.")


def removed_fights() -> list[RemovedFight]:
    """The latest first."""
    return [RemovedFight(path.name, _when_and_why(path)[0], name_in(path) or path.stem) for path in _removed()]


def bring_back(file: str) -> str:
    """Gives its name, which has a number if another fight has taken the old one. Its copy goes once it is stored."""
    path = _among(_removed(), file, "That fight is back already, or has been erased.")
    name = restore(path.read_text(encoding="utf-8", errors="replace"), "")  # its checksum tells of any damage
    path.unlink(missing_ok=True)
    return name


def restore(exported: str, name: str) -> str:
    """With no `name` it keeps its own, numbered if that is taken."""
    whole = read_export(exported)
    with fight_of(from_export(whole, name or unused_name(whole.name)), Fight) as fight:
        return fight.name


def erase(file: str) -> None:
    _among(_removed(), file, "That fight is back already, or has been erased.").unlink(missing_ok=True)


def _removed() -> list[Path]:
    return sorted((home() / safekeeping.REMOVED).glob("*.json"), reverse=True)


def _among(paths: list[Path], file: str, otherwise: str) -> Path:
    """No name from a page is ever made into a path."""
    if found := next((path for path in paths if path.name == file), None):
        return found
    raise StorageError(otherwise)
