"""A ready-made character of each 5e class at each level, so that `add Ada pc like="fighter 5"` needs no sheet."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from fracas.library.arithmetic import modifier_of, proficiency_at
from fracas.library.formulas import worked_out
from fracas.library.writing import written_on
from fracas.model.creature import Creature, Rules
from fracas.model.stats import ABILITIES

RULES: Rules = "5e"
SOURCES = {"2014": "srd", "2024": "srd 2024"}
LEVELS = range(1, 21)
NAME = re.compile(r"\s*([a-z]+)\s*([1-9][0-9]?)\s*")
SCORE = re.compile(rf"\b({'|'.join(ABILITIES)})=([0-9]+)")


@cache
def _tables() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name("characters.toml").read_text(encoding="utf-8"))


def names() -> list[str]:
    return [_name(kind, level) for kind in _tables()["classes"] for level in LEVELS]


def named(name: str) -> list[Creature]:
    """One for each edition, the older first."""
    found = NAME.fullmatch(name.casefold())
    if not found or int(found[2]) not in LEVELS or found[1] not in _tables()["classes"]:
        return []
    return [_character(found[1], int(found[2]), edition) for edition in SOURCES]


def slots_at(table: str, level: int) -> list[int]:
    """By the table for a `full` caster or for `pact` magic, from level 1 up."""
    if level < 1:
        return []
    row = _tables()["slots"][table][min(level, LEVELS[-1]) - 1]
    return [int(each) for each in row.split("/")]


def _name(kind: str, level: int) -> str:
    return f"{kind.capitalize()} {level}"


def _character(kind: str, level: int, edition: str) -> Creature:
    table = _tables()["classes"][kind]
    lines = [table.get(part, {}).get(str(each)) for each in range(1, level + 1) for part in ("both", edition)]
    lines = [" ".join(line.split()) for line in lines if line]
    figures = {ability: modifier_of(int(score)) for ability, score in SCORE.findall(" ".join(lines))}
    figures |= {"level": level, "prof": proficiency_at(level)}
    character = Creature(_name(kind, level), RULES, SOURCES[edition], text=table["text"])
    for line in (f"level={level} class={kind} type=humanoid", *lines):
        character = written_on(character, re.sub(r"\{(.*?)\}", lambda braces: _value(braces[1], figures), line))
    return character


def _value(formula: str, figures: dict[str, int]) -> str:
    if slots := _tables()["slots"].get(formula):
        return str(slots[figures["level"] - 1])
    return worked_out(formula, figures)
