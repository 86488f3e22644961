"""Lists, counts, numbers and names, as sentences give them."""

from collections.abc import Iterable
from functools import lru_cache

from fracas.model import clock

SHORTEST_RUN = 3


def listed(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    if not items:
        return ""
    but_last, last = ", ".join(items[:-1]), items[-1]
    return f"{but_last} {joiner} {last}" if but_last and last else but_last or last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def duration(seconds: int) -> str:
    """Of whole minutes, in the largest unit that fits."""
    units = (("day", clock.DAY), ("hour", clock.HOUR), ("minute", clock.MINUTE))
    return next(counted(seconds // size, unit) for unit, size in units if seconds % size == 0)


def number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{float(value):.2f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """What two spellings of one name share. A space counts only between digits, so `Zib 1 2` is not `Zib 12`."""
    words = name.casefold().split()
    key = words[0] if words else ""
    for word in words[1:]:
        if key[-1].isdigit() and word[0].isdigit():
            key += " "
        key += word
    return key


def in_runs(names: Iterable[str]) -> list[str]:
    """With consecutive labels as one: `Zib 1-6`, which a command also takes."""
    runs: list[list[str]] = []
    for name in names:
        kind, _, label = name.rpartition(" ")
        if runs and kind and label.isdecimal() and runs[-1][-1] == f"{kind} {int(label) - 1}":
            runs[-1].append(name)
        else:
            runs.append([name])
    return [name for run in runs for name in _shortened(run)]


def _shortened(run: list[str]) -> list[str]:
    if len(run) < SHORTEST_RUN:
        return run
    _, _, last_label = run[-1].rpartition(" ")
    return [f"{run[0]}-{last_label}"]
