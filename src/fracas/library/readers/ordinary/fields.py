"""Find the usual fields in a record of JSON or YAML, however it spells and nests them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fracas.library.readers.fifth.values import entries_of, text_of
from fracas.library.readers.spreadsheet.columns import INITIALS, key_of
from fracas.model.stats import ABILITIES

# Beside a spreadsheet's titles, those of Fantasy Statblocks' layouts. Its OSE one is French.
SPELLINGS = {
    "lv": "level", "modifier": "init", "ini": "init", "moral": "morale", "jds": "saves", "desc": "text",
    "hp_formula": "hit_dice", "hit_points_roll": "hit_dice", "will": "wil", "willpower": "wil",
}  # fmt: skip
GROUPS = ("stats", "abilities", "ability_scores", "attributes", "combat", "defenses", "defences", "pf1e_stats")
MODIFIERS = ("ability_mods", "abilitymods", "ability_modifiers", "modifiers", "mods")
FIGURES = ("max", "maximum", "average", "avg", "value", "total", "base", "ac", "score", "current")
FOR_SHOW = re.compile(  # or for other programs
    r"layout|statblock|(?:force_?)?columns|image|img|portrait|token|css_?class(?:es)?|obsidian_?ui_?mode|id|slug|schema"
    r"|roll_.*|dice|render|bestiary|export"
)
MOST_FIELDS = 300


class Field(NamedTuple):
    title: str
    key: str  # as a spreadsheet's column has it, or else its title in snake case
    value: Any


def snake_case(title: Any) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text_of(title)[:100]).casefold()))


def fields_of(record: dict[Any, Any]) -> list[Field]:
    fields = list(_flattened(record, 2))[:MOST_FIELDS]
    if set(INITIALS) <= {each.key for each in fields}:
        abilities = dict(zip(INITIALS, ABILITIES, strict=True))
        fields = [each._replace(key=abilities.get(each.key, each.key)) for each in fields]
    return fields


def _flattened(record: dict[Any, Any], depth: int) -> Iterator[Field]:
    for title, value in record.items():
        name = snake_case(title)
        suffix = "_mod" if name in MODIFIERS else ""
        grouped = depth and name in (*GROUPS, *MODIFIERS)
        if grouped and isinstance(value, dict):
            yield from (
                each._replace(key=each.key + suffix) if each.key in ABILITIES else each
                for each in _flattened(value, depth - 1)
            )
        elif grouped and isinstance(value, list) and len(value) == len(ABILITIES) and _are_plain(value):
            yield from (Field(key.title(), key + suffix, each) for key, each in zip(ABILITIES, value, strict=True))
        elif value not in (None, "", [], {}):
            yield Field(text_of(title), SPELLINGS.get(name) or key_of(name) or name, value)


def _are_plain(values: list[Any]) -> bool:
    return not any(isinstance(each, dict | list) or len(text_of(each)) > 30 for each in values)


def figure_of(value: Any) -> str:
    """The 15 of `15`, `{value: 15, type: natural}` or `[{name: AC, desc: "15; Fort +6"}]`, with any dice."""
    if isinstance(value, dict):
        inner = {snake_case(key): each for key, each in value.items()}
        figure = next((text_of(inner[key]) for key in FIGURES if key in inner), "")
        dice = next((text_of(inner[key]) for key in ("formula", "dice", "roll", "hit_dice") if key in inner), "")
        if figure and dice:
            return f"{figure} ({dice})"
        described = re.match(r"\W{0,3}?([0-9]+)", text_of(inner.get("desc")))
        return figure or dice or (described[1] if described else "")
    if isinstance(value, list):
        return next(filter(None, map(figure_of, value[:20])), "")
    return text_of(value)


def as_text(field: Field) -> str:
    """A list of traits has a line for each."""
    title = field.title.replace("_", " ")
    title = title[:1].upper() + title[1:]
    if isinstance(field.value, list) and any(isinstance(each, dict) for each in field.value):
        return "\n".join(filter(None, (title, *map(_line, field.value))))
    text = _pairs(field.value)
    return text if field.key == "text" or not text else f"{title}: {text}"


def _line(item: Any) -> str:
    if not isinstance(item, dict):
        return text_of(item)
    said = {key: each for key, each in item.items() if snake_case(key) in ("name", "desc", "description")}
    rest = _pairs({key: each for key, each in item.items() if key not in said})
    return ". ".join(filter(None, (*(part for entry in entries_of([said]) for part in entry), rest)))


def _pairs(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{text_of(key)} {text}" for key, each in value.items() if (text := _pairs(each)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_pairs, value)))
    return "yes" if value is True else text_of(value)
