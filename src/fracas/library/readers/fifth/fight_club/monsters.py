"""A compendium's <monster>, or a campaign's <npc> or <pc>, which have the same fields."""

import re
from xml.etree.ElementTree import Element

from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.attacks import read_attacks
from fracas.library.readers.fifth.block import DEFENCES, Block, add_block, kind_of, saves_in
from fracas.library.readers.fifth.fight_club.elements import list_in, text_in
from fracas.library.readers.fifth.spell_list import level_heading, not_named_in, spell_lines
from fracas.library.readers.fifth.values import MOST_ENTRIES, Entry, bracketed, number_of, size_of
from fracas.library.report import Report
from fracas.model.stats import ABILITIES

SECTIONS = {
    "trait": "Traits", "action": "Actions", "bonus": "Bonus Actions", "reaction": "Reactions",
    "legendary": "Legendary Actions", "mythic": "Mythic Actions", "lair": "Lair Actions",
}  # fmt: skip
# The apps have no place for these, so files list them among the legendary actions, after an entry of this name.
HEADINGS = ("Lair Actions", "Regional Effects", "Mythic Actions")
RESTS = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}


def read_record(record: Element, document: Document, line: int, report: Report) -> None:
    def get(tag: str) -> str:
        return text_in(record, tag.lower())

    doubts = Doubts()
    scores = dict(zip(ABILITIES, list_in(record, "abilities"), strict=False))
    passive = f"passive Perception {get('passive')}" if get("passive") else ""
    block = Block(
        name=get("label") or get("name"),
        kind=kind_of(size_of(get("size")), get("type"), "", get("alignment")),
        ac=get("ac"),
        armour=bracketed(get("ac")) or get("armor"),
        hp=get("hp") or get("hpMax"),
        hit_dice=get("hd"),
        speed=get("speed"),
        init=get("init"),
        abilities=scores or {key: get(key) for key in ABILITIES},
        saves=saves_in(get("save")),
        skills=get("skill").replace("\n", ", "),
        defences={key: get(key) for key in DEFENCES},
        details={
            "Condition immunities": get("conditionImmune"),
            "Senses": ", ".join(filter(None, (get("senses"), passive))),
            "Languages": get("languages"),
            "Challenge": get("cr"),
        },
        sections=_sections(record),
        pc=record.tag in ("pc", "character"),
    )
    _add_spells(record, block, doubts)
    block.sections["Description"] = [Entry("", get("description"))] if get("description") else []
    add_block(block, document, line, report, doubts)


def _sections(record: Element) -> dict[str, list[Entry]]:
    sections: dict[str, list[Entry]] = {title: [] for title in (*SECTIONS.values(), *HEADINGS, "Source")}
    for tag, title in SECTIONS.items():
        for element in record.findall(tag)[:MOST_ENTRIES]:
            name = text_in(element, "name").rstrip(".:")
            if name.title() in HEADINGS and tag == "legendary":
                title, name = name.title(), ""
            elsewhere = SECTIONS.get(element.get("category", "").lower()) if title not in HEADINGS else None
            if name == "Source":
                sections["Source"].append(Entry("", text_in(element, "text")))
            elif title == "Lair Actions" and not name:
                sections[title] += (Entry("", each.lstrip("•- ")) for each in text_in(element, "text").split("\n"))
            else:
                sections[elsewhere or title].append(_entry(element, name))
    return sections


def _entry(element: Element, name: str) -> Entry:
    if name and "(" not in name and (recharge := text_in(element, "recharge").upper()):
        name += f" ({RESTS.get(recharge) or re.sub('^D', 'Recharge ', recharge).title()})"
    if found := re.fullmatch(r"Legendary Actions? \(([1-9])/Turn\)", name, re.I):
        return Entry("", f"It can take {found[1]} legendary actions a round. {text_in(element, 'text')}")
    entry = Entry(name, text_in(element, "text"))
    # "Bite|+4|1d6+2" is for the app's dice. The text says more, where it has the attack.
    roll = re.fullmatch(r"[^|]*\| ?\+?(-?[0-9]{1,3}) ?\|(.{1,40})", text_in(element, "attack").partition("\n")[0])
    if roll and element.tag == "action" and not read_attacks(entry, []):
        return Entry(name, f"Melee Attack: {int(roll[1]):+} to hit. Hit: {roll[2]} damage. {entry.prose}".strip())
    return entry


def _add_spells(record: Element, block: Block, doubts: Doubts) -> None:
    """<spells> is for the app's links, and mostly repeats a trait. It gives no spell's level or uses."""
    spells = not_named_in(block, list_in(record, "spells")[:MOST_ENTRIES])
    counts = [number_of(each) or 0 for each in list_in(record, "slots")[:10]]
    if counts and counts[0] == 0:  # some files begin with a 0 for the cantrips
        del counts[0]
    slots = dict(enumerate(counts, 1))
    groups: dict[str, list[str]] = {level_heading(level, count): [] for level, count in slots.items() if count > 0}
    if spells and groups:
        groups[next(iter(groups))] = spells
        block.sections["Traits"].append(Entry("Spellcasting", spell_lines(groups)))
    elif spells:
        doubts.left_out.append(f"its spells {', '.join(spells)[:200]}, for which it gives no slots or uses")
