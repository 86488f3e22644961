"""Find a system's file by its id."""

from pathlib import Path
from typing import Any

from fracas.initiative.definition import resolve
from fracas.model.errors import Illegal, suggest
from fracas.model.system import System

SHIPPED = Path(__file__).with_name("systems")
DEFAULT = "individual"

_loaded: dict[str, System] = {}


def system_ids() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def find_system(name: str) -> System:
    """A system with its default options. Raises Illegal if there is none of that id."""
    wanted = "-".join(name.casefold().split())
    if wanted not in _loaded:
        if wanted not in (known := system_ids()):
            raise Illegal(f"There is no system called '{name}'. {suggest(wanted, known)} `fracas systems` lists them.")
        _loaded[wanted] = resolve(_read(SHIPPED / f"{wanted}.toml"), {})
    return _loaded[wanted]


def _read(path: Path) -> dict[str, Any]:
    import tomllib  # a stored fight has its own copy, so most commands never read a file

    return {"id": path.stem, **tomllib.loads(path.read_text(encoding="utf-8"))}
