"""Old-school stat blocks and one-line stats: OSE, B/X, Basic Fantasy and their kin."""

import re
from functools import partial

from fracas.library.arithmetic import bonus_to_hit
from fracas.library.document import Document
from fracas.library.readers.armour import ARMOUR_CLASS, ArmourScale, WrittenArmour, read_armour
from fracas.library.readers.doubts import Doubts, Pending, add_records
from fracas.library.readers.labelled_page import CROWDED, NEVER, NUMBER, Block, Labels, find_blocks
from fracas.library.readers.old_school.attacks import DICE, FOR_ALL, read_routine
from fracas.library.readers.old_school.main_entry import inherit
from fracas.library.readers.old_school.numbers import (
    HitDice,
    read_hit_dice,
    read_movement,
    read_saves,
    stated_hit_points,
)
from fracas.library.readers.typos import opens_with_typo, typos_in, typos_in_attacks
from fracas.library.report import Report
from fracas.model.creature import Creature
from fracas.model.errors import Malformed

ARMOUR = {"ac", "aac", "dac"}
LABELS = Labels(
    {
        "aac": ("AAC|Ascending AC", NUMBER),
        "dac": ("DAC|Descending AC", NUMBER),
        "ac": ("Armou?r Class|AC", NUMBER),
        "hd": ("Hit Di[cs]?e|HD", "[0-9½¼<]"),
        "hp": ("Hit Points|(?<![0-9] )hp|(?-i:HP)|hp(?= [0-9])", "[0-9]"),
        "bonus": ("Attack Bonus|AB", "[-+][0-9]"),
        "attacks": (r"(?:No\.? of |Number of |# ?)?Attacks?", r"[0-9\[]|None"),
        "att": ("# ?Att?|Att|Atks?|(?-i:AT)", r"(?<= )\S|[0-9]"),
        "damage": (r"Damage(?:/Attack)?|Dmg|Dam|(?<=[,;] )D(?= ?[0-9]{1,2}[-d])", "[0-9]|d[0-9]|by weapon"),
        "thac0": ("THAC[0O]", "[0-9]|By "),
        "move": ("Movement|Move|MV", "[0-9]|(?:Fly|Swim) [0-9]"),
        "saves": ("Saving Throws?|Save As|Saves?|SV", "[0-9]|(?-i:[A-Z])"),
        "morale": ("Morale|ML", "[0-9]|Varies"),
        "fifth": ("Challenge(?: Rating)?|CR|Proficiency Bonus", NUMBER),
        "other": (r"Alignment|(?-i:AL)|XP|(?:Number|No\.) Appearing|(?-i:NA|TT)|Treasure Type", r"(?<= )\w"),
        "aside": ("Special(?: Attacks| Defen[cs]es)?|Frequency|Size|Intelligence", NEVER),
    },
    enough=lambda fields: bool(ARMOUR & fields.keys()) and bool({"hd", "hp"} & fields.keys()),
)
SEVERAL = re.compile(r"[-+0-9]{1,6}(?: ?\[[0-9]{1,2}\])?(?: to | or | / |, |(?<!^1)/)-?[0-9]{1,2}(?![0-9d])")


def read_text(document: Document, report: Report) -> None:
    if not re.search(r"(?i)(?<![a-z])(?:HD|Hit\sDi|THAC|ML|Morale)", document.text):
        return
    blocks = find_blocks(document.text, LABELS, _is_old_school)
    document.taken_lines.update(line for block in blocks for line in block.lines)
    inherit(blocks, document.text)
    thac0 = any("thac0" in block.fields for block in blocks)
    scale = ArmourScale((_armour(block.fields) for block in blocks), document, report, thac0)
    readings = ((block, Reading(block.fields, scale)) for block in blocks)
    add_records(
        (Pending(block.line, block.name, partial(each.creature, block), each.doubts) for block, each in readings),
        report,
        document,
    )


def _is_old_school(fields: dict[str, str]) -> bool:
    """A 5e block has armour and hit points too, and now and then hit dice or morale. Others borrow its CR."""
    if "fifth" in fields and ("hp" in fields or not re.match("[0-9½¼]+(?![0-9]*d)", fields.get("hd", ""))):
        return False
    if not any(re.match("[-0-9½¼]", fields.get(key, "")) for key in (*ARMOUR, "hd")):
        return False
    if "thac0" not in fields and DICE.search(fields.get("hp", "")):
        return False
    armoured, marks = bool(ARMOUR & fields.keys()), len({"hd", "thac0", "morale", "att"} & fields.keys())
    return marks >= 3 or (armoured and ("hd" in fields or "thac0" in fields or marks == 2 or _is_terse(fields)))


def _is_terse(fields: dict[str, str]) -> bool:
    return {"hp", "morale", "move"} <= fields.keys()


def _armour(fields: dict[str, str]) -> WrittenArmour | None:
    return (
        read_armour(fields.get("aac", ""), "ascending")
        or read_armour(fields.get("dac", ""), "descending")
        or read_armour(fields.get("ac", ""))
    )


def _integer(text: str) -> int | None:
    found = re.match(r"[-+]?[0-9]{1,6}(?![0-9d])", text)
    return int(found[0]) if found else None


class Reading:
    """The fields of one block, on their way to being a creature."""

    def __init__(self, fields: dict[str, str], scale: ArmourScale) -> None:
        self.fields, self.scale = fields, scale
        self.stats: dict[str, float] = {}
        self.doubts = Doubts()
        self.ascending = False  # as in Basic Fantasy, which differs in movement and attack bonus too

    def field(self, key: str) -> str:
        return self.fields.get(key, "")

    def creature(self, block: Block) -> Creature:
        if not block.name:
            raise Malformed("It has no name. Put one on the line above, or before a colon.")
        self._read_armour()
        dice = read_hit_dice(self.field("hd"))
        hp = _integer(self.field("hp")) or stated_hit_points(self.field("hd"), dice) or (dice and dice.average)
        if not hp:
            raise Malformed(f"Can't read the hit dice '{self.field('hd')[:40]}'. Write them like HD 2+1.")
        self.stats["level"] = dice.number if dice else 1
        movement, convention = read_movement(self.field("move"), self.ascending)
        self.doubts.conventions.append(convention)
        self.stats |= movement | read_saves(self.field("saves"))
        if (morale := _integer(self.field("morale"))) is not None:
            self.stats["morale"] = morale
        attacks = self.field("att") or self.field("attacks") or self._unlabelled_attacks()
        stated = self._stated_bonus()
        bonus = dice.bonus(self.ascending) if dice and stated is None else stated
        routine = read_routine(attacks, self.field("damage"), bonus or 0)
        if stated is None and routine.weapons and not FOR_ALL.match(attacks):
            self.doubts.conventions.append("Where no THAC0 is given, the bonus to hit comes from the hit dice.")
        if routine.multiattack:
            self.stats["multiattack"] = routine.multiattack
        if any(SEVERAL.match(self.field(key)) for key in ("ac", "hd")):
            self.doubts.guessed.append("It has several armour classes or sizes; took the first.")
        self._note_typos(attacks)
        if block.crowded:
            self.doubts.left_out.append(CROWDED)
        return Creature(
            block.name,
            "osr",
            hp=hp,
            hp_dice=self._hp_dice(dice),
            stats=self.stats,
            words={"hd": f"d{dice.sides}" if dice and DICE.match(self.field("hd")) else "d8"},
            weapons=routine.weapons,
            text=block.text,
        )

    def _note_typos(self, attacks: str) -> None:
        figures = (self.field(key) for key in ("ac", "aac", "dac", "hd", "hp", "morale", "thac0", "move", "bonus"))
        typos = [typos_in(each)[0] for each in figures if opens_with_typo(each)]
        typos += typos_in_attacks(f"{attacks}; {self.field('damage')}")
        self.doubts.left_out += [f"the end of '{each[:40]}', which can't be read" for each in typos]

    def _read_armour(self) -> None:
        if written := _armour(self.fields):
            self.stats["ac"] = self.scale.ascending(written)
            self.ascending = self.stats["ac"] == written.value and not written.paired and "thac0" not in self.fields
        else:
            self.doubts.left_out.append(
                f"armour class '{self.field('ac')[:40]}'" if self.field("ac") else "armour class"
            )

    def _hp_dice(self, dice: HitDice | None) -> str:
        """Empty for a creature with so many points a die, which aren't rolled."""
        return dice.dice if dice and "hp per" not in self.field("hd") else ""

    def _stated_bonus(self) -> int | None:
        if thac0 := re.search(r"(?<![0-9])[0-9]{1,2}(?![0-9])", self.field("thac0")):
            self.stats["thac0"] = int(thac0[0])
            return bonus_to_hit(int(thac0[0]))
        bracketed = re.search(r"\((\+[0-9]{1,2})\)", self.field("hd"))
        return _integer(self.field("bonus") or (bracketed[1] if bracketed else ""))

    def _unlabelled_attacks(self) -> str:
        """The tersest lines put damage straight after the armour class, and then the class that it saves as."""
        armour = ARMOUR_CLASS.match(self.field("ac"))
        rest = self.field("ac")[armour.end() :].lstrip("/0123456789").strip(" ,;") if armour else ""
        return re.sub(r" [A-Z]{1,2}[0-9]{1,2}$", "", rest) if DICE.search(rest) else ""
