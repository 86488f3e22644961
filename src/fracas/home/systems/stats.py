"""The stats that a system reads, as a GM is told of them."""

from msgspec import Struct

from fracas.initiative.validation import TIES, stats_of
from fracas.language.traits import KEYS
from fracas.model.combatant import FLAGS
from fracas.model.errors import nearest
from fracas.model.stats import DERIVATIONS, PLAIN, WORDS
from fracas.model.system import System

IF_MISSING = {"seat": "order of entry", "cards": 1, "class": "none"} | PLAIN | WORDS | DERIVATIONS


class ReadStat(Struct):
    name: str
    if_missing: str
    meant: str  # any word can be a stat, so a slip of the pen can only be pointed out


def stats_read(system: System) -> list[ReadStat]:
    known = (*KEYS, *FLAGS, *TIES)
    return [
        ReadStat(
            name,
            "no" if name in FLAGS else str(IF_MISSING.get(name, 0)),
            "" if name in known else nearest(name, known, cutoff=0.75) or "",
        )
        for name in stats_of(system)
    ]
