"""A 5etools bestiary or homebrew file, or one creature out of it."""

from dataclasses import dataclass, field
from typing import Any

from fracas.library.arithmetic import modifier_of, proficiency_at
from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.block import DEFENCES, USUAL_LEGENDARY, Block, add_block, challenge_of, kind_of
from fracas.library.readers.fifth.five_tools.copies import Index, key_of, with_original
from fracas.library.readers.fifth.five_tools.entries import prose_of, untagged
from fracas.library.readers.fifth.nested import Record, at, code_at, number_at, records_at, text_at
from fracas.library.readers.fifth.spell_list import level_heading, spell_lines
from fracas.library.readers.fifth.values import MOST_ENTRIES, Entry, list_of, mapping_of, number_of, size_of, text_of
from fracas.library.report import Report
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

SECTIONS = {
    "trait": "Traits", "action": "Actions", "bonus": "Bonus Actions", "reaction": "Reactions",
    "legendary": "Legendary Actions", "mythic": "Mythic Actions",
}  # fmt: skip
ALIGNMENTS = {"L": "lawful", "N": "neutral", "C": "chaotic", "G": "good", "E": "evil", "U": "unaligned", "A": "any"}
PERIODS = {"daily": "day", "restLong": "day", "rest": "rest", "weekly": "week"}
OTHER_PERIODS = ("monthly", "yearly", "charges", "recharge", "legendary", "ritual")
FILE = "the rest of its file"  # a key that `unpack` adds


@dataclass
class _File:
    """What a creature may refer to."""

    creatures: Index = field(default_factory=dict)
    lairs: Index = field(default_factory=dict)
    books: dict[str, str] = field(default_factory=dict)  # titles, by their codes


def unpack(whole: Any) -> list[Any]:
    """The creatures of a whole file, or [] if it isn't one."""
    if not isinstance(at(whole, "monster"), list) and not isinstance(at(whole, "_meta.sources"), list):
        return []
    if not (monsters := list_of(whole.get("monster"))):
        raise Malformed("It is a 5etools file with no creatures in it.")
    file = _File(
        creatures={key_of(each): each for each in records_at(whole, "monster")},
        lairs={key_of(each): each for each in records_at(whole, "legendaryGroup")},
        books={code_at(each, "json"): text_at(each, "full") for each in records_at(whole, "_meta.sources")},
    )
    return [each | {FILE: file} if isinstance(each, dict) else each for each in monsters]


def claims_record(record: Record) -> bool:
    has_hp = bool({"average", "special"} & mapping_of(record.get("hp")).keys())
    has_numbers = has_hp and isinstance(record.get("ac"), list)
    return FILE in record or "_copy" in record or has_numbers or "{@" in str(record.get("action"))


def read_record(record: Record, document: Document, line: int, report: Report) -> None:
    file = record[FILE] if isinstance(record.get(FILE), _File) else _File()
    doubts = Doubts()
    record = with_original(record, file.creatures, doubts)
    get, armours = record.get, list_of(record.get("ac"))
    armour = armours[0] if armours else None
    hp = get("hp")
    block = Block(
        name=text_of(get("name")),
        source=file.books.get(code_at(record, "source")) or text_of(get("source")),
        kind=_kind(record),
        ac=armour.get("ac", armour.get("special")) if isinstance(armour, dict) else armour,
        armour=untagged("; ".join(_armour(each) for each in armours if isinstance(each, dict))),
        hp=hp.get("average", hp.get("special")) if isinstance(hp, dict) else hp,
        hit_dice=text_at(hp, "formula"),
        speed=_speed(get("speed")),
        abilities={key: get(key) for key in ABILITIES},
        saves=mapping_of(get("save")),
        skills=text_of(get("skill")),
        defences={key: _defences(get(key), key) for key in DEFENCES},
        details={
            "Condition immunities": _defences(get("conditionImmune"), "conditionImmune"),
            "Senses": untagged(text_of([get("senses"), {"passive Perception": get("passive")}])),
            "Languages": untagged(text_of(get("languages"))),
            "Challenge": text_at(record, "cr.cr") or text_at(record, "cr"),
        },
        sections=_sections(record, file.lairs, doubts),
    )
    block.init = _initiative(record, block)
    if get("_versions"):
        doubts.left_out.append("its other versions")
    add_block(block, document, line, report, doubts)


def _kind(record: Record) -> str:
    kind = at(record, "type.type.choose") or at(record, "type.type") or record.get("type")
    tags = [at(each, "tag") or each for each in list_of(at(record, "type.tags"))]
    alignment = " ".join(ALIGNMENTS.get(text_of(each), "") for each in list_of(record.get("alignment")))
    size = " or ".join(size_of(text_of(each)) for each in list_of(record.get("size")))
    swarm = "swarm: " if at(record, "type.swarmSize") else ""
    return kind_of(size, swarm + text_of(kind), tags, alignment)


def _armour(armour: Record) -> str:
    return " ".join(filter(None, (text_of(armour.get(key)) for key in ("ac", "special", "from", "condition"))))


def _speed(speed: Any) -> str:
    if not isinstance(speed, dict):
        return text_of(speed)
    modes = {mode: speed.get(mode) for mode in ("walk", "burrow", "climb", "fly", "swim")}
    return text_of({mode: at(feet, "number") or feet for mode, feet in modes.items()})


def _initiative(record: Record, block: Block) -> Any:
    given = record.get("initiative")
    if not isinstance(given, dict):
        return given
    if "initiative" in given:
        return given["initiative"]
    proficiency = proficiency_at(max(1, int(challenge_of(block).get("cr", 0))))
    return modifier_of(number_of(record.get("dex"))) + proficiency * number_at(given, "proficiency")


def _defences(value: Any, key: str) -> str:
    """Those with a proviso are clauses of their own."""
    plain = text_of([each for each in list_of(value) if not isinstance(each, dict)])
    provisos = (
        f"{text_at(each, 'preNote')} {_defences(each.get(key), key)} {text_at(each, 'note')}{text_at(each, 'special')}"
        for each in list_of(value)
        if isinstance(each, dict)
    )
    return untagged("; ".join(filter(None, (plain, *(each.strip() for each in provisos)))))


def _sections(record: Record, lairs: Index, doubts: Doubts) -> dict[str, list[Entry]]:
    sections = {title: _entries(record.get(key)) for key, title in SECTIONS.items()}
    for casting in records_at(record, "spellcasting")[:MOST_ENTRIES]:
        entry = Entry(untagged(text_at(casting, "name")) or "Spellcasting", _spellcasting(casting, doubts))
        sections[SECTIONS.get(text_at(casting, "displayAs"), "Traits")].append(entry)
    if legendary := sections["Legendary Actions"]:
        usual = f"It can take {number_at(record, 'legendaryActions') or USUAL_LEGENDARY} legendary actions a round."
        legendary.insert(0, Entry("", prose_of(record.get("legendaryHeader")) or usual))
    if group := record.get("legendaryGroup"):
        if not (lair := lairs.get(key_of(group))):
            doubts.left_out.append("its lair, which is not in this file")
        parts = list_of(at(lair, "lairActions"))
        sections["Lair Actions"] = _entries([each for part in parts for each in list_of(at(part, "items") or part)])
        sections["Regional Effects"] = _entries(at(lair, "regionalEffects"))
    return sections | {
        "Variants": _entries(record.get("variant")),
        "Description": _entries(at(record, "fluff.entries")),
    }


def _entries(value: Any) -> list[Entry]:
    return [
        Entry(untagged(text_at(each, "name")).rstrip(".:"), prose_of(_body(each)))
        for each in list_of(value)[:MOST_ENTRIES]
    ]


def _body(entry: Any) -> Any:
    """Old files have `text` in place of `entries`."""
    if not isinstance(entry, dict):
        return entry
    return entry.get("text") or entry | {"name": ""}


def _spellcasting(casting: Record, doubts: Doubts) -> str:
    groups = {"At will": list_of(casting.get("will")) + list_of(casting.get("constant"))}
    for key, period in PERIODS.items():
        for uses, spells in mapping_of(casting.get(key)).items():
            of_each = " each" if "e" in uses else ""
            groups[f"{uses.rstrip('e')}/{period}{of_each}"] = list_of(spells)
    for level, group in sorted(mapping_of(casting.get("spells")).items()):
        groups[level_heading(number_of(level) or 0, number_at(group, "slots"))] = list_of(at(group, "spells"))
    opening = prose_of(casting.get("headerEntries"))
    if casting.get("hidden"):  # those are named in the opening
        hidden = {"will": "At will", "daily": "/day", "rest": "/rest", "restLong": "/day"}
        marks = [hidden[each] for each in map(text_of, list_of(casting["hidden"])) if each in hidden]
        groups = {heading: spells for heading, spells in groups.items() if not any(mark in heading for mark in marks)}
    for key in OTHER_PERIODS:
        if casting.get(key) and key not in list_of(casting.get("hidden")):
            doubts.left_out.append(f"the spells that it lists under '{key}': {untagged(text_of(casting[key]))[:200]}")
    named = {heading: [prose_of(each) for each in spells] for heading, spells in groups.items() if spells}
    return "\n".join(filter(None, (opening, spell_lines(named), prose_of(casting.get("footerEntries")))))
