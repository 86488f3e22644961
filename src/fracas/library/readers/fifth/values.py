"""Take values from JSON or YAML in which any field may be missing or of the wrong type."""

import re
from typing import Any, NamedTuple

from fracas.language.source import PLAIN
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.typos import opens_with_typo
from fracas.library.signs import single_signs
from fracas.model.stats import SIZES

NUMBER = re.compile(r"\s*([-+]?) ?([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?:\.0+)?(?![0-9]|\.[0-9]|[de][-+]?[0-9])")
MOST_ENTRIES = 200


class Entry(NamedTuple):
    """A trait or an action."""

    name: str
    prose: str


def text_of(value: Any) -> str:
    """A list reads as its items, and a mapping as its name or else as its pairs."""
    if isinstance(value, str):
        return single_signs(value.translate(PLAIN).strip())
    if isinstance(value, list):
        return ", ".join(filter(None, map(text_of, value)))
    if isinstance(value, dict):
        if "name" in value:
            return text_of(value["name"])
        pairs = ((text_of(key), text_of(each)) for key, each in value.items())
        return ", ".join(f"{key} {each}".replace("_", " ") for key, each in pairs if each)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    return str(value).removesuffix(".0") if abs(value) < 1e15 else "a huge number"


def number_of(value: Any) -> int | None:
    """The whole number that it starts with, as in "15 (chain shirt)"."""
    found = None if isinstance(value, list | dict) else NUMBER.match(text_of(value))
    return int(found[1] + found[2].replace(",", "")) if found else None


def number_within(doubts: Doubts, what: str, value: Any, least: int = -99, most: int = 99) -> int | None:
    """One that is given, but can't be read or is out of range, is noted as left out."""
    number = number_of(value)
    if number is not None and least <= number <= most and not opens_with_typo(text_of(value)):
        return number
    if not is_blank(value):
        doubts.left_out.append(f"{what} '{text_of(value)[:40]}', which can't be read")
    return None


def is_blank(value: Any) -> bool:
    return value in (None, "", [], {})


def size_of(code: str) -> str:
    """Its first letter is enough."""
    return next((size.title() for size in SIZES if code.lower() in (size, size[0])), code)


def bracketed(text: str) -> str:
    """The "chain shirt" of "15 (chain shirt)"."""
    return text.partition("(")[2].rstrip(")")


def mapping_of(value: Any) -> dict[str, Any]:
    """With its keys in lower case."""
    return {text_of(key).lower(): each for key, each in value.items()} if isinstance(value, dict) else {}


def list_of(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value in (None, "") else [value]


def clauses_of(value: Any) -> str:
    """Keeps the items of a list apart, so that the condition on one doesn't spread to the others."""
    items = [text for item in list_of(value) if (text := text_of(item))]
    split_at_commas = any(item.lower().startswith("and ") for item in items)
    return (", " if split_at_commas else "; ").join(items)


def entries_of(value: Any) -> list[Entry]:
    return [entry for item in list_of(value)[:MOST_ENTRIES] if any(entry := _entry(item))]


def _entry(item: Any) -> Entry:
    if isinstance(item, list) and item:
        return Entry(text_of(item[0]), text_of(item[1:]))
    fields = mapping_of(item)
    if not fields.keys() & {"name", "desc", "content"}:
        if len(fields) == 1 and len(item) == 1:  # `Bite: Melee Weapon Attack ...`
            ((name, prose),) = item.items()
            return Entry(text_of(name), text_of(prose))
        return Entry("", text_of(item))
    name, usage = text_of(fields.get("name")).rstrip(".,"), _usage(fields.get("usage") or fields.get("usage_limits"))
    prose = text_of(fields.get("desc") or fields.get("description") or fields.get("content"))
    return Entry(f"{name} ({usage})" if usage and "(" not in name else name, prose)


def _usage(value: Any) -> str:
    if not isinstance(value, dict):
        return text_of(value).strip("()")
    kind = text_of(value.get("type")).lower().replace("_", " ")
    number = number_of(value.get("times") or value.get("min_value") or value.get("param"))
    if number and kind == "per day":
        return f"{number}/Day"
    if number and kind.startswith("recharge") and "rest" not in kind:
        return f"Recharge {number}-6" if number < 6 else "Recharge 6"
    return kind
