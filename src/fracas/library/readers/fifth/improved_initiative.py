"""Improved Initiative's creatures, characters and full backups."""

import re
from typing import Any

from fracas.library.arithmetic import modifier_of
from fracas.library.document import Document, read_json
from fracas.library.readers.fifth.block import Block, add_block
from fracas.library.readers.fifth.values import (
    clauses_of,
    entries_of,
    list_of,
    mapping_of,
    number_of,
    text_of,
)
from fracas.library.report import Report
from fracas.model.errors import Malformed

BACKUP_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(Creatures|PlayerCharacters|PersistentCharacters|SavedEncounters)\.(.+)"
)
SECTIONS = ("Traits", "Actions", "Bonus Actions", "Reactions", "Legendary Actions", "Mythic Actions", "Description")
DEFENCES = {"vulnerable": "DamageVulnerabilities", "resist": "DamageResistances", "immune": "DamageImmunities"}


def claims_record(record: dict[str, Any]) -> bool:
    """Hand-made JSON may have a Name and HP too."""
    marked = any(isinstance(each := record.get(key), dict) and "Value" in each for key in ("HP", "AC"))
    marked = marked or bool(record.keys() & {"InitiativeModifier", "Abilities"})
    return "StatBlock" in record or ("Name" in record and marked and not record.keys() & {"Attack", "Attacks"})


def read_record(record: dict[str, Any], document: Document, line: int, report: Report) -> None:
    character = isinstance(record.get("StatBlock"), dict)
    get = (record["StatBlock"] if character else record).get
    hp, ac = (mapping_of(get(key)) or {"value": get(key)} for key in ("HP", "AC"))
    abilities = mapping_of(get("Abilities"))
    init = get("InitiativeModifier")
    if (extra := number_of(init)) is not None:
        init = extra + modifier_of(number_of(abilities.get("dex")))
    block = Block(
        name=text_of(record.get("Name") or get("Name")),
        source=text_of(get("Source")),
        kind=text_of(get("Type")),
        ac=ac.get("value"),
        armour=text_of(ac.get("notes")).strip("()"),
        hp=hp.get("value"),
        hit_dice=text_of(hp.get("notes")),
        speed=text_of(get("Speed")),
        init=init,
        abilities=abilities,
        saves=_modifiers(get("Saves")),
        skills=text_of(_modifiers(get("Skills"))),
        defences={key: clauses_of(get(name)) for key, name in DEFENCES.items()},
        details={
            "Condition immunities": text_of(get("ConditionImmunities")),
            **{label: text_of(get(label)) for label in ("Senses", "Languages", "Challenge")},
        },
        sections={title: entries_of(get(title.replace(" ", ""))) for title in SECTIONS},
        pc=character or get("Player") == "player",
    )
    if block.pc:
        block.details["Level"] = block.details.pop("Challenge")
    add_block(block, document, line, report)


def _modifiers(value: Any) -> dict[str, Any]:
    return {text_of(each.get("name")): each.get("modifier") for each in map(mapping_of, list_of(value))}


def unpack_backup(whole: Any, document: Document, report: Report) -> list[Any]:
    """The creatures and characters in a full backup, or [] if it isn't one."""
    if not isinstance(whole, dict):
        return []
    records, encounters = [], 0
    for key, value in whole.items():
        if not (found := BACKUP_KEY.fullmatch(key)):
            continue
        if found[1] == "SavedEncounters":
            encounters += 1
            continue
        try:
            record = read_json(value) if isinstance(value, str) else value
        except Malformed as error:
            report.skipped(document, document.line_of_name(key), key, error.cause)
            continue
        if found[1] != "Creatures" and isinstance(record, dict):
            record = record | {"Player": "player"}
        records.append(record)
    if encounters:
        report.left_out(document, 0, "", f"its saved encounters ({encounters})")
    return records
