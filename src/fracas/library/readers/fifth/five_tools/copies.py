"""A creature that is written as another with changes: 5etools' `_copy`."""

import re
from typing import Any

from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.nested import MOST_MARKUP, Record, at, code_at, text_at
from fracas.library.readers.fifth.values import MOST_ENTRIES, list_of, number_of, text_of
from fracas.model.errors import Malformed

Index = dict[tuple[str, str], Record]
PROSE = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting", "legendaryHeader")
MOST_COPIES = 10  # each of the one before
MOST_CHANGES = 50  # in one copy


def key_of(record: Any) -> tuple[str, str]:
    return code_at(record, "name"), code_at(record, "source")


def with_original(record: Record, others: Index, doubts: Doubts, depth: int = 0) -> Record:
    if not isinstance(copy := record.get("_copy"), dict):
        return record
    if key_of(copy) not in others:
        original = f"{text_at(copy, 'name')[:60]} ({text_at(copy, 'source')[:60]})"
        raise Malformed(f"It is a copy of {original}, which is not in this file.")
    if depth == MOST_COPIES:
        raise Malformed(f"It is a copy of a copy, more than {MOST_COPIES} times over.")
    merged = with_original(others[key_of(copy)], others, doubts, depth + 1) | record
    mods = copy["_mod"] if isinstance(copy.get("_mod"), dict) else {}
    changes = [(field, change) for field, each in mods.items() for change in list_of(each)]
    if len(changes) > MOST_CHANGES:
        raise Malformed(f"A copy may have at most {MOST_CHANGES} changes.")
    for field, change in changes:
        for each in PROSE if field == "*" else (field,):
            if (changed := _changed(list_of(merged.get(each)), change)) is None or each == "_":
                doubts.left_out.append(f"the change '{text_at(change, 'mode')[:40]}' to what it is a copy of")
                break
            merged[each] = changed[:MOST_ENTRIES]
    if copy.keys() & {"_templates", "_trait"}:
        doubts.left_out.append("the template that it puts on what it is a copy of")
    return merged


def _changed(items: list[Any], change: Any) -> list[Any] | None:
    """None for a kind of change that is not followed."""
    new, index = list_of(at(change, "items")), number_of(at(change, "index")) or 0
    match text_at(change, "mode") or change:
        case "remove":
            return []
        case "appendArr" | "appendIfNotExistsArr":
            return items + new
        case "prependArr":
            return new + items
        case "insertArr":
            return items[:index] + new + items[index:]
        case "removeArr":
            going = set(map(text_of, list_of(at(change, "names")) + new))
            return [each for each in items if text_of(each) not in going]
        case "replaceArr" | "replaceOrAppendArr" if old := text_at(change, "replace"):
            index = next((index for index, each in enumerate(items) if text_of(each) == old), len(items))
            return items[:index] + new + items[index + 1 :]
        case "replaceTxt" if re.fullmatch(r"[\w ,'-]{1,100}", old := text_at(change, "replace")):  # never a pattern
            pattern = re.compile(re.escape(old), re.I if "i" in text_at(change, "flags") else 0)
            return [_reworded(each, pattern, text_at(change, "with")[:100]) for each in items]
    return None


def _reworded(entry: Any, old: re.Pattern[str], new: str) -> Any:
    if isinstance(entry, str):
        return old.sub(lambda _: new, entry[:MOST_MARKUP], count=20)
    if isinstance(entry, dict):
        return {key: each if key == "name" else _reworded(each, old, new) for key, each in entry.items()}
    return [_reworded(each, old, new) for each in entry] if isinstance(entry, list) else entry
