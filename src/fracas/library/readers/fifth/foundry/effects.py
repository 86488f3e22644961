"""The changes that active effects make to an actor's sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fracas.library.readers.fifth.character.features import is_in_books
from fracas.library.readers.fifth.foundry.items import is_active
from fracas.library.readers.fifth.nested import Record, number_at, records_at, text_at
from fracas.model.errors import Malformed

MOST_CHANGES = 500
MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
BOOKS_ADD = re.compile(r"bonuses\.(?:abilities\.save|.wak\.damage)|traits\.dr")  # for a feature that they have


class Change(NamedTuple):
    mode: str
    value: str


def changes_to(actor: Record) -> dict[str, list[Change]]:
    """By the path of the field that they change, in the order in which they apply."""
    is_npc = actor.get("type") == "npc"
    lasting = [
        change
        for item, effect in _effects(actor)
        if is_active(item) and _lasts(effect)
        for change in records_at(effect, "changes") or records_at(effect, "system.changes")
        if is_npc or not (BOOKS_ADD.search(text_at(change, "key")) and is_in_books(text_at(item, "name")))
    ]
    if len(lasting) > MOST_CHANGES:
        raise Malformed(f"An actor's effects may make at most {MOST_CHANGES} changes.")
    changes: dict[str, list[Change]] = {}
    for change in sorted(lasting, key=lambda each: text_at(each, "mode")):
        mode = MODES.get(text_at(change, "mode")) or text_at(change, "type")
        if mode in MODES.values() and (value := text_at(change, "value")):
            path = re.sub(r"^(?:data|system)\.", "", text_at(change, "key"))
            changes.setdefault(path, []).append(Change(mode, value))
    return changes


def _effects(actor: Record) -> Iterator[tuple[Record, Record]]:
    """Each after the item that it comes from, which is empty if there is none."""
    items = records_at(actor, "items")
    by_id = {text_at(item, "_id"): item for item in items}
    copied = set()  # before dnd5e 3, the actor has a copy of its items' effects
    for effect in records_at(actor, "effects"):
        if origin := text_at(effect, "origin").rpartition(".")[2]:
            copied.add(origin)
            yield by_id.get(origin, {}), effect
        else:
            yield {}, effect
    for item in items:
        if text_at(item, "_id") not in copied:
            yield from ((item, effect) for effect in records_at(item, "effects") if effect.get("transfer"))


def _lasts(effect: Record) -> bool:
    """Those that run out, such as a spell's, are no part of the sheet."""
    runs_out = any(number_at(effect, f"duration.{unit}") for unit in ("seconds", "rounds", "turns", "value"))
    return not (runs_out or effect.get("disabled") or effect.get("type") == "enchantment")
