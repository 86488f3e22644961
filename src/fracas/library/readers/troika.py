"""Troika! enemies, as JSON or text. Damage names a row of the game's tables, so their weapons have no dice."""

import re
from typing import Any

from fracas.library.document import Document
from fracas.library.readers.damage_rows import enemy_weapons
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.labelled_page import CROWDED, NEVER, Labels, find_blocks
from fracas.library.report import Report
from fracas.model.creature import Creature
from fracas.model.errors import Malformed

STATS = {"skill": "skill", "initiative": "tokens", "armour": "armour_points"}
SPELLINGS = {"armor": "armour", "init": "initiative"}
LABELS = Labels(
    {
        "skill": ("Skill", "[0-9]"),
        "stamina": ("Stamina", "[0-9]"),
        "initiative": ("Initiative|Init", "[0-9]"),
        "armour": ("Armou?r", "[0-9]"),
        "damage": ("Damage", "as |[0-9]"),
        "other": ("Mien|Special", NEVER),
    },
    enough=lambda fields: {"skill", "stamina"} <= fields.keys(),
)


def claims_record(record: dict[str, Any]) -> bool:
    fields = _fields(record)
    return "stamina" in fields and ("skill" in fields or "initiative" in fields)


def read_record(record: dict[str, Any], document: Document, line: int, report: Report) -> None:
    fields = _fields(record)
    name = fields.get("name")
    if not isinstance(name, str):
        raise Malformed("It has no name.")
    rest = {
        key: _prose(value) for key, value in fields.items() if key not in (*STATS, "name", "stamina", "id", "$schema")
    }
    text = "\n".join(f"{key.capitalize()}: {value}" for key, value in rest.items() if value)
    _add(name, fields, text, document, line, report)


def read_text(document: Document, report: Report) -> None:
    if "stamina" not in document.text.casefold():
        return
    for block in find_blocks(document.text, LABELS, _is_enemy):
        try:
            _add(block.name, block.fields, block.text, document, block.line, report)
        except Malformed as error:
            report.skipped(document, block.line, block.name, error.cause)
        if block.crowded:
            report.left_out(document, block.line, block.name, CROWDED)


def _is_enemy(fields: dict[str, str]) -> bool:
    return len({*STATS, "stamina", "damage"} & fields.keys()) >= 3 and bool({"skill", "stamina"} & fields.keys())


def _add(name: str, fields: dict[str, Any], text: str, document: Document, line: int, report: Report) -> None:
    hp = _whole(fields.get("stamina"))
    if not hp:
        raise Malformed("Its Stamina is not a whole number above 0.")
    stats: dict[str, float] = {}
    for key, stat in STATS.items():
        if (number := _whole(fields.get(key))) is not None:
            stats[stat] = number
        elif key != "armour" or fields.get(key):
            report.left_out(document, line, name, f"its {key.capitalize()}, which is missing or not a whole number")
    damage, doubts = fields.get("damage"), Doubts()
    weapons = enemy_weapons(_prose(list(damage.values()) if isinstance(damage, dict) else damage), text, doubts)
    if report.add(document, line, Creature(name, "troika", hp=hp, stats=stats, weapons=weapons, text=text)):
        doubts.tell(report, document, line, name)


def _fields(record: dict[str, Any]) -> dict[str, Any]:
    """With the numbers beside the name, whether or not the file keeps them apart."""
    fields = {key.strip().casefold(): value for key, value in record.items()}
    if isinstance(fields.get("stats"), dict):
        fields |= {key.strip().casefold(): value for key, value in fields.pop("stats").items()}
    return {SPELLINGS.get(key, key): value for key, value in fields.items()}


def _whole(value: Any) -> int | None:
    found = isinstance(value, str | int | float) and re.match(r"([0-9]{1,6})(?:\.0)?(?!\w|\.[0-9])", str(value).strip())
    return int(found[1]) if found else None


def _prose(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {_prose(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_prose, value))
    return "" if value is None else str(value)
