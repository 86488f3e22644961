"""Tell a Foundry actor from other JSON, and an NPC from a character."""

from fracas.library.document import Document
from fracas.library.readers.fifth.block import add_block
from fracas.library.readers.fifth.character.building import add_character
from fracas.library.readers.fifth.foundry.actor import Actor
from fracas.library.readers.fifth.foundry.characters import sheet_of
from fracas.library.readers.fifth.foundry.items import system_of
from fracas.library.readers.fifth.foundry.npcs import npc_block
from fracas.library.readers.fifth.nested import Record, at, text_at
from fracas.library.report import Report
from fracas.model.errors import Malformed


def claims_record(record: Record) -> bool:
    return (
        bool(system_of(record))
        and isinstance(record.get("type"), str)
        and bool(record.keys() & {"items", "img", "_id"} or "abilities" in system_of(record))
    )


def read_record(record: Record, document: Document, line: int, report: Report) -> None:
    game = text_at(record, "_stats.systemId") or text_at(record, "flags.exportSource.system") or "dnd5e"
    if record["type"] not in ("npc", "character"):
        raise Malformed(f"It is a Foundry {record['type'][:40]}, and only an NPC or a character can be read.")
    if game != "dnd5e" or at(system_of(record), "abilities.str.value") is None:
        raise Malformed("It is a Foundry actor, but not one of the dnd5e system.")
    actor = Actor(record)
    if actor.is_npc:
        add_block(npc_block(actor), document, line, report, actor.doubts)
    else:
        add_character(sheet_of(actor), document, line, report, actor.doubts)
