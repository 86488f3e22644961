"""A name and a line or two of numbers: Shadowdark, Cairn, and the short blocks of a GM's own notes."""

import re

from fracas.library.document import Document
from fracas.library.readers.labelled_page import CROWDED, NEVER, NUMBER, Block, Labels, find_blocks
from fracas.library.readers.ordinary.attacks import opens_with_attack
from fracas.library.readers.ordinary.fields import Field
from fracas.library.readers.ordinary.records import Ordinary
from fracas.library.readers.spreadsheet.columns import INITIALS
from fracas.library.readers.spreadsheet.sheets import read_rows
from fracas.library.readers.strikes import DICE, ROLLED
from fracas.library.report import Report
from fracas.model.stats import ABILITIES

SIGNED = "[-+][0-9]"
LABELS = Labels(
    {
        "name": ("(?-i:Name)", NEVER),
        "ac": ("Armou?r Class|AC", NUMBER),
        "armour": ("Armou?r", "[0-9]"),
        "hp": ("Hit P(?:oints|rotection)|HP", "[0-9]"),
        "hit_dice": ("Hit Dice|HD", "[0-9½¼]"),
        "to_hit": ("Attack Bonus|To Hit|AB", SIGNED),
        "attack": ("Attacks?|Weapons?", "[-+0-9]"),
        "atk": ("(?-i:ATK|Atk|ATT|Att)", r"(?<= )\S"),
        "damage": ("Damage|Dmg", "[0-9d]"),
        "speed": ("Speed|Move(?:ment)?", "[0-9]"),
        "mv": ("(?-i:MV|AL|ML|XP|CR)", r"(?<= )\S"),
        "init": ("Initiative|Init", SIGNED),
        "level": ("Level|Lvl|(?-i:LV)", "[0-9]"),
        "wil": ("WILL?|CTRL", "[0-9]"),
        **{
            key: (rf"{key}|(?-i:{initial.title()})(?=:? ?[-+])", NUMBER)
            for key, initial in zip(ABILITIES, INITIALS, strict=True)
        },
    },
    enough=lambda fields: "hp" in fields and bool({"ac", "armour", "wil"} & fields.keys()),
)
WORDED = ("name", "hit_dice", "attack", "atk", "damage", "mv")
FIGURE = re.compile(rf"(?:{DICE}|[-+]?[0-9]+(?: ?/ ?[0-9]+)?)(?: ?(?:ft\.?|feet|'))?(?: ?[(\[][^()\[\]]*[)\]])?", re.I)
LABEL_LAST = re.compile(
    r"(?i)(?:^|(?<=[,;:(|] )|(?<=\())([0-9]{1,4}) ?(HP|AC|Armou?r|STR|DEX|WILL?|CTRL)(?= ?[,;.()|]|$)"
)
WRAPPED = re.compile(r"\bAC\b(?=[^A]{0,80}+ATK)(?:[^\n]|\n(?![\n#]|.{0,4}\bAC\b)){10,500}?\bLV\W{0,4}[0-9]")
MODIFIER_TABLE = re.compile(r"(?im)^S(?:TR)?\W+D(?:EX)?\W+C(?:ON)?\W.*\n(.*)")


def read_text(document: Document, report: Report) -> None:
    if not re.search(r"(?i)HP\b|Hit P", document.text):
        return
    rows = []
    for block in find_blocks(WRAPPED.sub(_on_one_line, document.text), LABELS, _has_enough, _label_first):
        if not document.taken_lines.isdisjoint(block.lines):
            continue
        name = block.fields.get("name") or block.name
        name = name.title() if name.isupper() else name
        row = Ordinary(block.line, [Field("Name", "name", name), *_fields(block)], block.text)
        if (row.routine.weapons or "damage" in row.cells or _stands_out(block)) and not row.repeats(document):
            if block.crowded:
                row.doubts.left_out.append(CROWDED)
            rows.append(row)
    read_rows(rows, document, report)


def stats_in(text: str) -> list[Field]:
    """Those of a record that keeps its whole line of stats in one field."""
    found = LABELS.split(_label_first(text))[1]
    return _fields(Block(0, "", 0, found)) if LABELS.enough(found) else []


def _has_enough(fields: dict[str, str]) -> bool:
    return fields.get("hp", "")[:1].isdigit() and bool({"ac", "armour", "wil", "attack", "atk"} & fields.keys())


def _stands_out(block: Block) -> bool:
    """Prose gives doors and webs an armour class too. So one with no attack must follow straight on its name."""
    before, fields, _ = LABELS.split(block.text.partition("\n")[0])
    named = not before.strip() or (block.name[:1].isupper() and re.fullmatch(r"[^.]{1,40}[:-] ?", before))
    return len(block.fields) > 3 or bool(fields and named and (block.name or "name" in fields))


def _fields(block: Block) -> list[Field]:
    """Attacks often have no label, and follow the last number or have lines of their own."""
    fields, attacks = [], []
    for key, text in block.fields.items():
        figure = None if key in WORDED else FIGURE.match(text)
        if figure and ROLLED.search(rest := text[figure.end() :]):
            attacks.append(rest.strip(" ,;.|"))
        if key not in ("name", "mv") and text:
            title = key.upper() if len(key) < 4 else key.replace("_", " ").title()
            fields.append(Field(title, "attack" if key == "atk" else key, figure[0] if figure else text.strip(" |")))
    if not any(each.key == "attack" for each in fields):
        below = (line for line in block.text.split("\n")[:12] if not LABELS.enough(LABELS.split(line)[1]))
        fields.append(Field("Attacks", "attacks", attacks or list(filter(opens_with_attack, below))))
    table = MODIFIER_TABLE.search(block.text)
    if table and len(row := re.findall("[-+][0-9]+", table[1])) == len(ABILITIES):
        fields += [Field(key, key, each) for key, each in zip(ABILITIES, row, strict=True)]
    return fields


def _label_first(line: str) -> str:
    """`5 HP, 12 STR` as `HP 5, STR 12`."""
    return LABEL_LAST.sub(r"\2 \1", line)


def _on_one_line(found: re.Match[str]) -> str:
    """A Shadowdark line that was pasted from a narrow column. The lines after it keep their numbers."""
    return found[0].replace("\n", " ") + "\n" * found[0].count("\n")
