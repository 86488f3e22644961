"""Obsidian notes: the blocks and front matter of Fantasy Statblocks, and the encounters of Initiative Tracker."""

import re
from pathlib import PurePath
from typing import Any

from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.block import add_block
from fracas.library.readers.fifth.encounter import add_encounter
from fracas.library.readers.fifth.fences import Fence, fences
from fracas.library.readers.fifth.plain_yaml import read_yaml
from fracas.library.readers.fifth.statblock import block_of, has_written_attack
from fracas.library.readers.fifth.values import mapping_of, number_of, text_of
from fracas.library.readers.ordinary.fields import Field, fields_of
from fracas.library.readers.ordinary.records import Ordinary
from fracas.library.readers.spreadsheet.sheets import read_rows
from fracas.library.report import MOST_CREATURES, Reference, Report
from fracas.model.errors import Malformed

FIFTH = re.compile(r"5e|5th|fifth|d&d|dnd|202[45]|^$", re.I)  # in a layout's name
OWN_KEYS = {"cr", "skillsaves", "legendary_actions", "damage_resistances", "damage_immunities"}
OTHER_KEYS = {"thac0", "thaco", "atk", "attack", "attacks", "melee", "ranged", "lv", "mv", "hd", "abilitymods", "wil"}
BASES = ("monster", "creature", "extends")
LINK = re.compile(r"\[([^\[\]]{1,200})\]\((?:[^() ]|\([^() ]{0,100}\)){1,400}\)")
ROLLER = re.compile(r"`dice: ?([^`|]{1,60})(?:\|[^`]{0,80}?(?:\btext\(([^`()]{1,30})\)[^`]{0,40})?)?`( ?\(`)?")


def read_text(document: Document, report: Report) -> None:
    others: list[Ordinary] = []
    for fence in fences(document.text.split("\n")):
        try:
            for fields in map(mapping_of, read_yaml(fence.body) or [None]):
                if max(len(report.encounters), len(report.references)) >= MOST_CREATURES:
                    raise Malformed(f"One import may have at most {MOST_CREATURES:,} creatures and as many encounters.")
                if fence.kind != "encounter":
                    others += _add_creature(fields, fence, document, report)
                elif fields:
                    add_encounter(fields, document, fence.first, report)
        except Malformed as error:
            name = re.search(r"(?m)^\"?(?:name|monster|creature)\"?: *(.*)", fence.body)
            report.skipped(
                document, fence.first + (error.line or 0), name[1].strip("\"' ") if name else "", error.cause
            )
    read_rows(others, document, report)


def is_fifth(fields: dict[str, Any]) -> bool:
    """Layouts are named by their users, so the fields count for more than the name."""
    if has_written_attack(fields.get("actions")):
        return not fields.keys() & {"thac0", "thaco"}
    named_so = FIFTH.search(text_of(fields.get("layout")))
    return not fields.keys() & OTHER_KEYS and bool(named_so or fields.keys() & OWN_KEYS)


def _add_creature(fields: dict[str, Any], fence: Fence, document: Document, report: Report) -> list[Ordinary]:
    """One of another game is given back, to be read with its fellows."""
    fields = _as_shown(fields)
    name = text_of(fields.get("name"))
    name = name or (PurePath(document.name).stem if fence.kind == "front matter" else "")
    if base := next(filter(None, (text_of(fields.get(key)) for key in BASES)), ""):
        about = document.without_data(document.name)
        report.references.append(Reference(about, fence.first, base, fields))
        return []
    if not name and not any(number_of(fields.get(key)) for key in ("ac", "hp")):
        raise Malformed("It is a blank template.")
    if not is_fifth(fields):
        return [Ordinary(fence.first, [Field("Name", "name", name), *fields_of(_unnamed(fields))])]
    block = block_of(fields | {"name": name}, doubts := Doubts())
    add_block(block, document, fence.first, report, doubts)
    return []


def _unnamed(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: each for key, each in fields.items() if key not in ("name", "tags", "aliases")}


def _as_shown(value: Any) -> Any:
    """Without the addresses of links, or the code that the Dice Roller plugin turns into numbers."""
    if isinstance(value, dict):
        return {key: _as_shown(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_shown(each) for each in value]
    if not isinstance(value, str):
        return value
    return re.sub(r"`pf2:\w`|`", "", LINK.sub(r"\1", ROLLER.sub(_roll_as_shown, value)))


def _roll_as_shown(found: re.Match[str]) -> str:
    """The text that it is given, or else its dice, unless they follow in brackets."""
    dice, text, bracket = found.groups("")
    return (text or ("" if bracket else dice)) + bracket
