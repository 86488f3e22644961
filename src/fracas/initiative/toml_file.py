"""From the text of a system file to plain tables."""

import re
from typing import Any

from fracas.initiative.validation import Mistake

MOST_BYTES = 100_000
MOST_DEPTH = 10
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
FENCE = re.compile(r"^\s*+```|```\w*+\s*+$")
AS_TYPED = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\u00a0": " ", "−": "-", "–": "-", "\r": "\n"})


def read_tables(text: str) -> dict[str, Any]:
    import tomllib  # a stored fight has its own copy, so most commands never read a file

    if len(text) > MOST_BYTES:
        raise Mistake("", f"a system file may be at most {MOST_BYTES // 1000} kB.")
    try:
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            tables = tomllib.loads(text.translate(AS_TYPED))  # a word processor has been at it
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        if fenced := [number for number, line in enumerate(text.splitlines(), 1) if FENCE.search(line)]:
            raise Mistake("", f"line {fenced[0]} has ```, as in a chat. Keep only what is between the two.") from None
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Mistake("", f'this is not TOML: {cause}. Each line is like: score = "d20 + init"') from None
    if not tables:
        raise Mistake("", 'the file is empty. The least that it needs is a line like: score = "d20 + init"')
    return {key: _plain(value, key, 0) for key, value in tables.items()}


def _plain(value: object, key: str, depth: int) -> Any:
    """Only what JSON can hold and a terminal can print, since a fight stores the file and shows its words."""
    if depth > MOST_DEPTH or CONTROL.search(key):
        raise Mistake(CONTROL.sub("?", key), "it is nested too deeply, or has a control character in it.")
    if isinstance(value, dict):
        return {name: _plain(each, f"{key}.{name}", depth + 1) for name, each in value.items()}
    if isinstance(value, list):
        return [_plain(each, key, depth + 1) for each in value]
    if isinstance(value, str) and not CONTROL.search(text := " ".join(value.split())):
        return text
    if isinstance(value, int) and abs(value) <= 10**9:
        return value
    raise Mistake(key, "it takes plain text in quotes, a whole number, true or false.")
