"""Obsidian blocks that name another creature, and give only what differs from it."""

import re
from typing import Any

from msgspec.structs import replace

from fracas.books.catalog import style_of
from fracas.library import srd
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.block import creature_of
from fracas.library.readers.fifth.prose.heading import name_in
from fracas.library.readers.fifth.statblock import block_of
from fracas.library.readers.fifth.values import entries_of, list_of, text_of
from fracas.library.readers.obsidian import BASES, is_fifth
from fracas.library.readers.ordinary.fields import FOR_SHOW, fields_of
from fracas.library.readers.ordinary.records import Ordinary
from fracas.library.readers.spreadsheet.sheets import read_rows
from fracas.library.report import Reference, Report
from fracas.model.creature import Creature
from fracas.model.errors import Malformed
from fracas.model.text import name_key

MOST_STEPS = 10  # from a creature to the one at the end of its chain of bases


def resolve(report: Report) -> None:
    """Once every file is read, since a base may be in any of them. The plugin comes with the 2014 SRD."""
    waiting, report.references = report.references, []
    known = {name_key(each.name): each for each in report.creatures} if waiting else {}
    for _ in range(MOST_STEPS):
        coming = {name_key(_name(each)) for each in waiting if name_key(_name(each)) != name_key(each.base)}
        coming -= known.keys()
        ready = [each for each in waiting if name_key(each.base) not in coming]
        waiting = [each for each in waiting if name_key(each.base) in coming]
        for reference in ready:
            _add(reference, known, report)
    for each in waiting:
        cause = f"The creatures that it is based on go round in a circle, or are more than {MOST_STEPS} deep."
        report.skipped(each.document, each.line, _name(each), cause)


def _name(reference: Reference) -> str:
    return text_of(reference.fields.get("name")) or reference.base


def _add(reference: Reference, known: dict[str, Creature], report: Report) -> None:
    document, line, base_name, fields = reference
    own = {key: each for key, each in fields.items() if key not in BASES and not FOR_SHOW.fullmatch(key)}
    name, base = _name(reference), known.get(name_key(base_name))
    if base and name_key(name) == name_key(base.name) and not own.keys() - {"name"}:
        return  # it only shows one that has come in already
    doubts = Doubts()
    if not base and (base := next(iter(srd.named(base_name)), None)):
        doubts.guessed.append(f"'{base.name}' is the SRD's.")
    try:
        if base:
            creature = _changed(base, reference._replace(fields=own | {"name": name}), doubts)
        elif own.keys() & {"ac", "hp"}:
            doubts.left_out.append(f"what it takes from '{base_name[:60]}', which is not in this import or the SRD")
            creature = _read(reference._replace(fields=fields | {"name": name}), is_fifth(fields), doubts)
        else:
            raise Malformed(f"It only refers to '{base_name[:60]}'. Import it together with that creature's note.")
        if report.add(document, line, creature):
            known.setdefault(name_key(name), report.creatures[-1])
            doubts.tell(report, document, line, name)
    except Malformed as error:
        report.skipped(document, line, name, error.cause)


def _read(reference: Reference, fifth: bool, doubts: Doubts) -> Creature:
    if fifth:
        return creature_of(block_of(reference.fields, doubts), doubts)
    row = Ordinary(reference.line, fields_of(reference.fields))
    read_rows([row], reference.document, alone := Report())
    doubts.left_out += row.doubts.left_out
    if not alone.creatures:
        raise Malformed(alone.remarks[-1].text)
    return alone.creatures[0]


def _changed(base: Creature, reference: Reference, doubts: Doubts) -> Creature:
    """As the plugin has it, an action or trait replaces one of its name, `actions+` adds and `actions-` removes."""
    fields: dict[str, Any] = {"hp": base.hp or 1, "ac": base.stats.get("ac", 10)}
    gone: set[str] = set()
    for key, value in reference.fields.items():
        if key.endswith(("-", "~")) or isinstance(value, list):
            gone |= {_plain(entry.name or entry.prose) for entry in entries_of(value)}
        if key.endswith(("+", "~")) or (key in fields and isinstance(value, list)):
            fields[key.rstrip("+~")] = [*list_of(fields.get(key.rstrip("+~"))), *list_of(value)]
        elif not key.endswith("-"):
            fields[key] = value
    fifth = style_of(base.rules) == "modern"
    if not fifth and "ac" not in reference.fields:
        fields["aac"] = fields.pop("ac")
    new = _read(reference._replace(fields=fields), fifth, doubts)
    stats = {key: each for key, each in new.stats.items() if key != "ac" or "ac" in reference.fields}
    gone |= {_plain(each.name) for each in new.weapons}
    text = [line for line in base.text.splitlines() if _plain(re.split("[.:]", line)[0]) not in gone]
    return replace(
        base,
        name=new.name,
        source=new.source,
        hp=new.hp if base.hp or "hp" in reference.fields else None,
        hp_dice=new.hp_dice or ("" if "hp" in reference.fields else base.hp_dice),
        stats=base.stats | stats,
        words=base.words | new.words,
        flags=(*base.flags, *new.flags),
        counters=base.counters | new.counters,
        weapons=(*(each for each in base.weapons if _plain(each.name) not in gone), *new.weapons),
        abilities=(*(each for each in base.abilities if _plain(each.name) not in gone), *new.abilities),
        knows=tuple(dict.fromkeys((*base.knows, *new.knows))),
        spell_slots=new.spell_slots or base.spell_slots,
        text="\n".join([*text, "", new.text.strip()]),
    )


def _plain(name: str) -> str:
    return name_key(name_in(name))
