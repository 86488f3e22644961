"""A GM's own systems: reading, adding and removing their files."""

from pathlib import Path

from fracas.initiative.catalog import ID, house_folder, house_ids, on_trial, read_system, shipped_ids
from fracas.initiative.toml_file import MOST_BYTES
from fracas.model.errors import Illegal, StorageError, suggest
from fracas.model.system import System

__all__ = ["MOST_BYTES", "add", "on_trial", "read", "remove", "would_replace"]

SUBCOMMANDS = ("add", "check", "remove", "all")


def read(text: str, file: str) -> System:
    """Raises Malformed, naming the file, the key and the cause."""
    return read_system(text, file, Path(file).stem)


def add(text: str, file: str) -> tuple[System, bool]:
    """Install a copy of the file. Returns the system, and whether it took the place of an earlier one of the GM's."""
    system = read(text, file)
    replaces = system.id in house_ids()
    if system.id in (*shipped_ids(), *SUBCOMMANDS) and not replaces:
        raise Illegal(f"{file}: `id`: {system.id} is taken by Fracas. Rename the file, or give it another id.")
    write_whole(house_folder() / f"{system.id}.toml", text.encode())
    return system, replaces


def would_replace(text: str, file: str) -> str:
    """The id of the GM's system that adding this would change, if any."""
    system = read(text, file)
    path = house_folder() / f"{system.id}.toml"
    try:
        return system.id if system.id in house_ids() and path.read_bytes() != text.encode() else ""
    except OSError as error:
        raise StorageError(f"Can't read {path}: {error.strerror}.") from None


def put_back_missing(files: dict[str, bytes]) -> None:
    """From a backup, by id. A system that is there now stays as it is."""
    for name, file in files.items():
        if ID.fullmatch(name) and not (path := house_folder() / f"{name}.toml").exists():
            write_whole(path, file)


def write_whole(path: Path, file: bytes) -> None:
    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(file)
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"Can't write {path}: {error.strerror}.") from None


def remove(system_id: str) -> None:
    if system_id not in (known := house_ids()):
        raise Illegal(f"You have added no system called '{system_id}'. {suggest(system_id, known)}")
    try:
        (house_folder() / f"{system_id}.toml").unlink()
    except OSError as error:
        raise StorageError(f"Can't remove {system_id}: {error.strerror}.") from None
