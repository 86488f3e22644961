"""One row of a sheet, as a creature."""

import re

from fracas.books.catalog import style_of
from fracas.language.traits import ALSO_NUMBERS, CHOICES, LISTS, OTHERS, TEXTS
from fracas.library.document import Document
from fracas.library.readers.armour import ArmourScale, WrittenArmour, read_armour
from fracas.library.readers.fifth.prose.wording import CREATURE_TYPES
from fracas.library.readers.old_school.attacks import DICE
from fracas.library.readers.old_school.numbers import (
    HitDice,
    read_hit_dice,
    read_movement,
    read_saves,
    stated_hit_points,
)
from fracas.library.readers.scores import AS_MODIFIERS, score_of
from fracas.library.readers.spreadsheet.abilities import with_ability_cells
from fracas.library.readers.spreadsheet.cells import RULES, Cells
from fracas.library.readers.spreadsheet.columns import TOO_MANY_CELLS, Column, is_total
from fracas.library.readers.spreadsheet.numbers import read_number
from fracas.library.readers.spreadsheet.weapons import weapons_of, with_numbered
from fracas.library.readers.typos import opens_with_typo, typos_in
from fracas.model.armour import BY_PLACE, LEATHER
from fracas.model.combatant import FLAGS, Weapon
from fracas.model.creature import Creature, Rules
from fracas.model.effect import CATEGORIES
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

WORDS = (*TEXTS, *LISTS, *CHOICES, "hd", "class", "perks", "type")
YES, NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
DIE_SIZES = ("4", "6", "8", "10", "12", "20")
SUM_OR_LIST = re.compile(r"[0-9]+(?: ?[-+] ?| )[0-9]")
SLOWEST_EXPLORING = 90  # feet a turn


def creature_types(text: str) -> str:
    """Those that abilities ask for, as in `Medium undead (shapechanger)`. A Boss or a Giant insect has none."""
    parts = re.split("[,;/()]", text.casefold().replace("monstrosities", "monstrosity"))
    nouns = dict.fromkeys(part.split()[-1].removesuffix("s") for part in parts if part.strip())
    return ", ".join(noun for noun in nouns if noun in CREATURE_TYPES)


class Row(Cells):
    def __init__(
        self, line: int, columns: list[Column], cells: list[str], rules: Rules, exported: bool, decimal_commas: bool
    ) -> None:
        super().__init__(line, columns, cells, rules, exported, decimal_commas)
        self.gives_modifiers = False  # in place of ability scores, as the whole of its sheet shows
        self.ascending = "rules" in self.cells or exported or style_of(rules) == "modern"
        self.words: dict[str, str] = {}
        self.flags = self.cell("flags").casefold().replace(",", " ").split()

    def repeats(self, document: Document) -> bool:
        """Whether it only sums up a creature that its file gives elsewhere."""
        hp = read_number(self.cell("hp"))
        return hp is not None and (self.name.casefold(), hp[0]) in document.names_and_hp

    @property
    def armour_key(self) -> str:
        keys = ("aac", "dac", "ac") if self.style == "rows" else ("aac", "dac", "ac", "armour")
        return next((key for key in keys if key in self.cells), "")

    @property
    def armour(self) -> WrittenArmour | None:
        key = self.armour_key
        ascending = key == "aac" or self.ascending
        if opens_with_typo(self.cell(key)):
            return None
        if key == "dac":
            return read_armour(self.cell(key), "descending")
        return read_armour(self.cell(key), "ascending" if ascending else "")

    def creature(self, scale: ArmourScale) -> Creature:
        if self.overflows:
            raise Malformed(TOO_MANY_CELLS)
        if not self.name:
            raise Malformed("It has no name.")
        if not (self.cells or self.others or self.numbered) or is_total(self.name):
            raise Malformed("It looks like a heading or a total, not a creature.")
        self._read_armour(scale)
        self._read_numbers()
        hp, hp_dice = self._hit_points()
        self._read_movement(scale)
        weapons = with_numbered(self, self._weapons())
        if "damage_type" in self.cells and all(each.damage_type != self.cells["damage_type"] for each in weapons):
            self.keep_as_text("damage_type")
        self._read_words()
        for column, cell in self.others:
            self._read_other(column, cell)
        if types := creature_types(self.type_text):
            self.words["type"] = types
        counters = self._counters()
        self._note_unknown_flags_and_rules()
        creature = Creature(
            self.name,
            self.rules,
            self.cell("source"),
            hp=hp,
            hp_dice=hp_dice,
            stats=self.stats,
            words=self.words,
            counters=counters,
            flags=tuple(self.flags),
            weapons=weapons,
            text="\n".join([*self.text, self.notes]),
        )
        return with_ability_cells(creature, self.ability_cells, self.doubts.left_out)

    def _read_armour(self, scale: ArmourScale) -> None:
        key = self.armour_key
        if written := self.armour:
            self.stats["ac"] = scale.ascending(written)
            if SUM_OR_LIST.match(self.cells[key]) or typos_in(self.cells[key]):
                self.leave_out_the_rest(key)
            elif any(map(str.isalpha, self.cells[key])):
                self.keep_as_text(key)
        elif key == "armour" and not opens_with_typo(self.cells[key]):  # what it wears
            self.keep_as_text(key)
        elif key:
            self.leave_out(key)
        if key != "armour" and self.style != "rows" and "armour" in self.cells:
            self.keep_as_text("armour")

    def _read_numbers(self) -> None:
        names = {key: key for key in (*ABILITIES, *CATEGORIES, "init", "thac0", "morale", "level", "cr", "skill")}
        if self.style == "rows":
            names |= {"init": "tokens", "armour": "armour_points"}
        for key, stat in names.items():
            if (number := self.number(key)) is None:
                continue
            self.stats[stat] = self._score(key, number) if key in ABILITIES else number
        for key in ABILITIES:
            if (number := self.number(f"{key}_mod")) is not None:
                self.stats.setdefault(key, score_of(number))
        if "saves" in self.cells:
            saves = {} if self.style == "modern" else read_saves(self.cells["saves"])
            if saves and re.search(r"[0-9][A-Za-z]\b", self.cells["saves"]):
                self.leave_out("saves")
            elif saves:
                self.stats |= saves
            else:
                self.keep_as_text("saves")

    def _score(self, key: str, number: float) -> float:
        title = self.titles[key].casefold()
        if "mod" in title or "bonus" in title:
            return score_of(number)
        if self.cells[key][0] in "+-" or not number or (self.gives_modifiers and "score" not in title):
            self.doubts.conventions.append(f"{AS_MODIFIERS} For low scores, head a column Dex Score.")
            return score_of(number)
        return number

    def _hit_points(self) -> tuple[int | None, str]:
        key = next((key for key in ("max_hp", "hp", "stamina") if key in self.cells), "")
        if key != "stamina" and "stamina" in self.cells:
            self.keep_as_text("stamina")
        text = re.sub(r"^[0-9]{1,6} ?/ ?(?=[0-9])", "", self.cell(key))  # of 5/12, the maximum
        number, rolled = read_number(text), DICE.search(text)
        hp = number[0] if number and not DICE.match(text) else None
        is_unread = not rolled and (hp is None or hp < 1 or hp != int(hp))
        if key and (is_unread or opens_with_typo(text)):
            raise Malformed(f"Can't read the hit points '{self.cell(key)[:40]}'. Write them like 7, 2d6 or 7 (2d6).")
        if typos_in(text):
            rolled = None
            if hp is None:
                self.leave_out(key)
            else:
                self.leave_out_the_rest(key)
        elif number and not rolled and not re.fullmatch(r"(?i) ?(?:hp|hit points)?\.?", number[1]):
            self.keep_as_text(key)
        if self.exported:
            return int(hp) if hp else None, self.cell("hit_dice")
        dice = self._hit_dice(hp)
        hp_dice = dice.dice if dice else ""
        if rolled:
            hp_dice = rolled[0].lower()
            dice = read_hit_dice(re.sub("^d", "1d", hp_dice))
        hp = hp or stated_hit_points(self.cell("hit_dice"), dice) or (dice.average if dice else None)
        if not hp and not hp_dice and not self.stats:
            raise Malformed("It has no hit points, armour class or other numbers.")
        if not hp and not hp_dice:
            self.doubts.left_out.append("hit points, since it gives none")
        return int(hp) if hp else None, hp_dice

    def _hit_dice(self, hp: float | None) -> HitDice | None:
        text = self.cell("hit_dice").lower()
        if self.style == "modern" and hp and "level" in self.stats and text in DIE_SIZES:
            self.doubts.conventions.append("Beside a level, a hit die such as 8 is the size of the die.")
            text = f"d{text}"
        if re.fullmatch("d[0-9]{1,2}", text):
            self.words["hd"] = text
            return None
        dice = None if opens_with_typo(text) else read_hit_dice(text)
        if dice and typos_in(text):
            self.doubts.left_out.append(f"'{typos_in(text)[0][:40]}' in {self.titles['hit_dice']} '{text[:40]}'")
        if dice and (self.style == "old-school" or "d" not in text):
            self.stats.setdefault("level", dice.number)
        if dice and self.style == "modern" and hp and "d" not in text:
            return None  # a count of dice whose size isn't given
        if dice:
            self.words["hd"] = f"d{dice.sides}" if DICE.match(text) else "d8"
        elif text and not stated_hit_points(text, None):
            self.leave_out("hit_dice")
        return dice

    def _read_movement(self, scale: ArmourScale) -> None:
        text = self.cell("move")
        if typos_in(text):
            self.leave_out("move")
        elif text and (self.style == "old-school" or "(" in text):
            movement, convention = read_movement(text, scale.way == "ascending")
            self.stats |= movement
            self.doubts.conventions.append(convention)
            if not movement or re.search("[A-Za-z/]", text):
                self.keep_as_text("move")
        elif (move := self.number("move")) is not None:
            self.stats["move" if "speed" in self.cells or move >= SLOWEST_EXPLORING else "speed"] = move
            if "speed" not in self.cells:
                self.doubts.conventions.append(
                    f"A movement below {SLOWEST_EXPLORING} is the speed in a round, and any other the exploration rate."
                )
        if (speed := self.number("speed")) is not None:
            self.stats["speed"] = speed

    def _weapons(self) -> tuple[Weapon, ...]:
        return weapons_of(self)

    def _read_words(self) -> None:
        """Its defences and its size."""
        for key in (*LISTS, "size"):
            value = self.cell(key).casefold()
            parts = [part.strip() for part in re.split("[,;]", value)]
            is_read = value in CHOICES["size"] if key == "size" else all(map(str.isalpha, parts))
            if is_read:
                self.words[key] = ",".join(parts)
            elif value:
                self.keep_as_text(key)

    def _read_other(self, column: Column, cell: str) -> None:
        """A column of the GM's own is a flag, a word, a stat or else text."""
        stat, number = column.stat, read_number(cell)
        is_flag = stat in FLAGS and stat not in ALSO_NUMBERS  # a column called Lair says that it has one
        is_word = stat in WORDS if self.exported else stat in ("alias", "class", "pace")
        is_free = bool(stat) and stat not in (*OTHERS, *WORDS, "aac", "dac", *self.stats)
        if is_flag and cell.casefold() in (*YES, *NO):
            if cell.casefold() in YES:
                self.flags.append(stat)
        elif stat == BY_PLACE and self.exported and re.search(f"/|{LEATHER}", cell):
            self.words[stat] = cell
        elif number and not number[1] and (is_free or stat == "perks"):
            self.stats[stat] = number[0]
        elif is_word and not (stat == "type" and number):
            self.words[stat] = cell if stat in TEXTS else cell.casefold()
        else:
            self.text.append(f"{column.title}: {cell}" if column.title else cell)

    def _counters(self) -> dict[str, int]:
        parts = [part.strip().rpartition(" ") for part in self.cell("counters").split(";") if part.strip()]
        counters = {label: int(count) for label, _, count in parts if label and re.fullmatch("[0-9]{1,6}", count)}
        if len(counters) < len(parts):
            self.leave_out("counters")
        return counters

    def _note_unknown_flags_and_rules(self) -> None:
        self.doubts.left_out += [f"the flag '{flag[:40]}'" for flag in self.flags[:20] if flag not in FLAGS]
        if "rules" in self.cells and self.cells["rules"].casefold() not in RULES:
            self.leave_out("rules")
