"""Reach into the deep JSON of virtual tabletops, where any step of the way may be missing or of the wrong type."""

import re
import unicodedata
from typing import Any

from fracas.library.readers.fifth.markup import unescaped
from fracas.library.readers.fifth.values import number_of, text_of

Record = dict[str, Any]

MOST_MARKUP = 20_000  # characters of one description
_BREAK = re.compile(r"</?(?:br|p|div|tr|li|hr|section|h[1-6])\b[^<>]{0,300}>", re.I)
_TAG = re.compile(r"</?([a-z][a-z0-9]{0,12})(?:[ /][^<>]{0,600})?>", re.I)


def at(value: Any, path: str) -> Any:
    """`at(actor, "attributes.hp.max")`, or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, path: str) -> str:
    found = at(value, path)
    return "" if isinstance(found, dict | list) else text_of(found)


def code_at(value: Any, path: str) -> str:
    """A word that is compared and never shown."""
    return unicodedata.normalize("NFKC", text_at(value, path)).casefold().rstrip(".")


def number_at(value: Any, path: str) -> int:
    return number_of(at(value, path)) or 0


def records_at(value: Any, path: str) -> list[Record]:
    """The mappings in a list, or among the values of a mapping."""
    found = at(value, path)
    if isinstance(found, dict):
        found = list(found.values())
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def without_html(markup: str) -> str:
    """A line for each paragraph."""
    text = _BREAK.sub("\n", " ".join(markup[:MOST_MARKUP].split()) if "</" in markup else markup[:MOST_MARKUP])
    text = text_of(unescaped(_TAG.sub(lambda tag: " " if tag[1].lower() in ("td", "th") else "", text)))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
