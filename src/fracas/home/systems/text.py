"""Between the text of a system file and the tables that its form shows. What the form leaves alone stays as typed."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable

from fracas.initiative.catalog import OWN, system_in
from fracas.initiative.definition import merged
from fracas.initiative.toml_file import AS_TYPED, read_tables
from fracas.model.errors import Malformed

Tables = dict[str, Any]
Path = tuple[str | int, ...]
COMMENT = re.compile(r'''"""[\s\S]*?"""|"(?:\\.|[^"\n])*"|'[^'\n]*'|(#.*)''')  # and the strings that a # may be in
LONG_LIST = 80  # characters, beyond which a list has a line for each item


def inherited(own: Tables, stem: str) -> Tables:
    """What a file with these tables takes from the one that it extends. Raises Malformed."""
    if "extends" not in own:
        return {}
    bare = tomlkit.dumps({key: own[key] for key in ("id", "extends") if key in own})
    return {key: value for key, value in system_in(bare, stem).source.items() if key not in OWN}


def tables_of(text: str, stem: str) -> Tables:
    """The file's keys on top of those that it inherits. Raises Malformed."""
    own = read_tables(text) if text.strip() else {}
    return merged(inherited(own, stem), own)


def rewritten(text: str, stem: str, wanted: Tables) -> str:
    """The text, changed as little as will make `tables_of` give what is `wanted`. Raises Malformed.

    >>> rewritten('score = "d6"  # for now\\n', "mine", {"score": "d8"})
    'score = "d8"  # for now\\n'
    """
    wanted = _tidied(wanted)
    if _same(wanted, tables_of(text, stem)):
        return text
    own, base = read_tables(text) if text.strip() else {}, inherited(wanted, stem)
    if not _same(merged(base, wanted), wanted):  # no key takes away what is inherited, so the file has to stand alone
        base, wanted = {}, {key: value for key, value in wanted.items() if key != "extends"}
    try:
        tomlkit.parse(text)
    except TOMLKitError:
        text = text.translate(AS_TYPED)
    new = _beyond(base, wanted, own)
    for path, value in _changes(own, new, ()):
        text = _changed(text, path, value)
    return text


def _tidied(tables: Tables) -> Tables:
    """As reading them from a file would leave them."""
    try:
        return read_tables(tomlkit.dumps(tables)) if tables else {}
    except (TOMLKitError, TypeError, RecursionError):
        raise Malformed("A system takes plain text, whole numbers, true and false.") from None


def _same(one: object, other: object) -> bool:
    """To Python, but not to a file, 1 is true."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return type(one) is type(other) and one == other


def _beyond(base: Tables, wanted: Tables, own: Tables) -> Tables:
    """What the file has to say itself. What it says already, it goes on saying."""
    needed: Tables = {}
    for key, value in wanted.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            if inner := _beyond(base[key], value, own[key] if isinstance(own.get(key), dict) else {}):
                needed[key] = inner
        elif not _same(value, base.get(key)) or _same(value, own.get(key)):
            needed[key] = value
    return needed


def _changes(old: object, new: object, path: Path) -> Iterator[tuple[Path, object]]:
    """The smallest, so that what stays keeps its comments. None takes a key or an item away."""
    if isinstance(old, dict) and isinstance(new, dict) and (not path or old.keys() & new.keys()):
        yield from (((*path, key), None) for key in old if key not in new)
        for key, value in new.items():
            yield from _changes(old.get(key), value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and old and new:
        left = list(old)
        while len(left) > len(new):
            gone = next((at for at, each in enumerate(new) if not _same(each, left[at])), len(new))
            del left[gone]
            yield (*path, gone), None
        for at, value in enumerate(new):
            yield from _changes(left[at] if at < len(left) else None, value, (*path, at))
    elif not _same(old, new):
        yield path, new


def _changed(text: str, path: Path, value: object) -> str:
    """Among dotted keys tomlkit may fail, or put a key in the wrong table. The table around it is then written anew."""
    expected = tomllib.loads(text)
    _put(expected, path, value)
    for depth in range(len(path), 0, -1):
        for inline in (False, True):
            with suppress(TOMLKitError, LookupError, ValueError):
                document, whole = tomlkit.parse(text), value if depth == len(path) else _at(expected, path[:depth])
                inline = inline or isinstance(_at(document, path[: depth - 1]), InlineTable | Array)
                _put(document, path[:depth], _item(whole, inline))
                if _same(tomllib.loads(result := tomlkit.dumps(document)), expected):
                    return result if depth == len(path) else _with_comments(text, result)
    return _with_comments(text, tomlkit.dumps(expected))


def _at(tables: Any, path: Path) -> Any:
    return reduce(getitem, path, tables)


def _put(tables: Any, path: Path, value: object) -> None:
    holder, key = _at(tables, path[:-1]), path[-1]
    if value is None:
        del holder[key]
    elif key == len(holder):
        holder.append(value)
    else:
        holder[key] = value


def _with_comments(old: str, new: str) -> str:
    """Any that were lost go at the end."""
    lost = [each for each in COMMENT.findall(old) if each and each not in new]
    return "\n".join([new.rstrip("\n"), *lost, ""])


def _item(value: object, inline: bool) -> Any:
    if isinstance(value, dict):
        nests = bool(value) and all(isinstance(each, dict) for each in value.values())
        table = tomlkit.inline_table() if inline else tomlkit.table(is_super_table=nests)
        table.update({key: _item(each, inline) for key, each in value.items()})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(_item(each, inline=True) for each in value)
        return items.multiline(not inline and (len(str(value)) > LONG_LIST or dict in map(type, value)))
    return value
