"""Obsidian notes: the blocks and front matter of Fantasy Statblocks, and the encounters of Initiative Tracker."""

import re
from pathlib import PurePath
from typing import Any

from fracas.library.document import Document
from fracas.library.readers.fifth.block import add_block, saves_in
from fracas.library.readers.fifth.encounter import add_encounter
from fracas.library.readers.fifth.fences import Fence, fences
from fracas.library.readers.fifth.plain_yaml import read_yaml
from fracas.library.readers.fifth.record import common_block
from fracas.library.readers.fifth.values import bracketed, entries_of, list_of, mapping_of, number_of, text_of
from fracas.library.report import MOST_CREATURES, Report
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

OTHER_GAMES = re.compile(r"pathfinder|\bpf[12]|13th age|\bfate\b|daggerheart|bunkers|\bose\b|\bosr\b", re.I)


def read_text(document: Document, report: Report) -> None:
    for fence in fences(document.text.split("\n")):
        try:
            for fields in map(mapping_of, read_yaml(fence.body) or [None]):
                if len(report.encounters) >= MOST_CREATURES:
                    raise Malformed(f"One import may have at most {MOST_CREATURES:,} encounters.")
                if fence.kind != "encounter":
                    _add_creature(fields, fence, document, report)
                elif fields:
                    add_encounter(fields, document, fence.first, report)
        except Malformed as error:
            name = re.search(r"(?m)^(?:name|monster|creature): *(.*)", fence.body)
            report.skipped(
                document, fence.first + (error.line or 0), name[1].strip("\"' ") if name else "", error.cause
            )


def _add_creature(fields: dict[str, Any], fence: Fence, document: Document, report: Report) -> None:
    block = common_block(fields)
    block.ac, block.hp = fields.get("ac"), fields.get("hp")
    base = text_of(fields.get("monster") or fields.get("creature") or fields.get("extends"))
    if number_of(block.ac) is None and number_of(block.hp) is None:
        if base:
            raise Malformed(f"It only refers to '{base[:60]}' in the plugin's bestiary. Import that creature itself.")
        if not block.name:
            raise Malformed("It is a blank template.")
    if OTHER_GAMES.search(text_of(fields.get("layout"))) or "thac0" in fields:
        raise Malformed("It is laid out for another game. Only fifth-edition statblocks can be read.")
    block.name = block.name or base or (PurePath(document.name).stem if fence.kind == "front matter" else "")
    block.source = text_of(list_of(fields.get("source"))[:1])
    block.armour = text_of(fields.get("ac_class")) or bracketed(text_of(block.ac))
    block.init = fields.get("modifier", fields.get("initiative"))
    scores = fields.get("stats")
    scores = scores.split(",") if isinstance(scores, str) else scores
    if isinstance(scores, dict):
        block.abilities = mapping_of(scores)
    elif len(list_of(scores)) == len(ABILITIES):
        block.abilities = dict(zip(ABILITIES, list_of(scores), strict=True))
    elif scores:
        report.left_out(document, fence.first, block.name, "its ability scores, as there are not six")
    block.saves = saves_in(_bonuses(fields.get("saves")))
    block.skills = _bonuses(fields.get("skillsaves"))
    if legendary := block.sections["Legendary Actions"]:
        legendary[:0] = entries_of(fields.get("legendary_description"))
    for key in ("spells", "mythic_actions", "lair_actions", "regional_effects", "description"):
        block.sections[key.replace("_", " ").title()] = entries_of(fields.get(key))
    if base:
        report.left_out(document, fence.first, block.name, f"what it takes from '{base[:60]}' in the plugin's bestiary")
    add_block(block, document, fence.first, report)


def _bonuses(value: Any) -> str:
    """WrittenArmour as `dexterity: 5`, or as a name and a desc."""
    return text_of(value if isinstance(value, dict) else [" ".join(entry) for entry in entries_of(value)])
