"""One row of a sheet, as a creature."""

import re
from typing import get_args

from msgspec.structs import replace

from fracas.books.catalog import style_of
from fracas.language.traits import ALSO_NUMBERS, CHOICES, LISTS, OTHERS, TEXTS
from fracas.library.cleaning import one_line
from fracas.library.document import Document
from fracas.library.readers.armour import ArmourScale, WrittenArmour, read_armour
from fracas.library.readers.damage_rows import table_weapons
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.prose.wording import CREATURE_TYPES
from fracas.library.readers.old_school.attacks import DICE, read_damage
from fracas.library.readers.old_school.numbers import (
    HitDice,
    read_hit_dice,
    read_movement,
    read_saves,
    stated_hit_points,
)
from fracas.library.readers.scores import AS_MODIFIERS, score_of
from fracas.library.readers.spreadsheet.abilities import ABILITY_COLUMNS, with_ability_cells
from fracas.library.readers.spreadsheet.attacks import exported_weapon, numbered_attacks, read_attacks
from fracas.library.readers.spreadsheet.columns import LONGEST, TOTALS, Column
from fracas.library.readers.spreadsheet.numbers import POINTED, read_number, respelled
from fracas.library.readers.strikes import add_weapon
from fracas.library.signs import single_signs
from fracas.model.armour import BY_PLACE, LEATHER
from fracas.model.combatant import FLAGS, Weapon
from fracas.model.creature import Creature, Rules
from fracas.model.effect import CATEGORIES
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

RULES: dict[str, Rules] = {each: each for each in get_args(Rules)} | {"troika!": "troika"}
WORDS = (*TEXTS, *LISTS, *CHOICES, "hd", "class", "perks", "type")
BLANK = ("", "-", "--", "—", "n/a", "na", "#n/a", "none", "null", "nan", "?")
YES, NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
TYPE_COLUMNS = ("type", "creature_type", "monster_type")
MORE_THAN_DAMAGE = re.compile(r"[+(] ?[A-Za-z]{3}| or | plus ")


def creature_types(text: str) -> str:
    """Those that abilities ask for, as in `Medium undead (shapechanger)`. A Boss or a Giant insect has none."""
    parts = re.split("[,;/()]", text.casefold().replace("monstrosities", "monstrosity"))
    nouns = dict.fromkeys(part.split()[-1].removesuffix("s") for part in parts if part.strip())
    return ", ".join(noun for noun in nouns if noun in CREATURE_TYPES)


class Row:
    def __init__(
        self, line: int, columns: list[Column], cells: list[str], rules: Rules, exported: bool, commas: bool
    ) -> None:
        self.line, self.exported, self.overflows = line, exported, len(cells) > len(columns)
        cells = [cell[1:] if re.match(r"'[-=+@]", cell) else cell for cell in cells]
        pairs = [(column, cell) for column, cell in zip(columns, cells, strict=False) if cell]
        # Before abilities were played, a GM could have had a stat of one of these names.
        own = {column.stat for column in columns}.issuperset(ABILITY_COLUMNS) and exported
        self.ability_cells = {column.stat: cell for column, cell in pairs if own and column.stat in ABILITY_COLUMNS}
        pairs = [(column, cell) for column, cell in pairs if column.stat not in self.ability_cells]
        self.titles = {column.key: column.title for column, _ in pairs}
        self.notes = next((cell for column, cell in pairs if column.key == "text"), "")
        plain = [(column, single_signs(one_line(cell[:LONGEST]))) for column, cell in pairs if column.key != "text"]
        self.name = next((cell for column, cell in plain if column.key == "name"), "")
        plain = [
            (column, respelled(cell, commas)) for column, cell in plain if exported or cell.casefold() not in BLANK
        ]
        self.cells = {column.key: cell for column, cell in plain if column.key not in ("", "name")}
        self.others = [(column, cell) for column, cell in plain if not column.key and not column.attack]
        self.numbered = [(column, cell) for column, cell in plain if column.attack]
        self.type_text = "" if exported else ", ".join(cell for column, cell in plain if column.stat in TYPE_COLUMNS)
        self.modifiers = False  # whether its sheet gives abilities as modifiers
        self.ascending = "rules" in self.cells or exported or style_of(rules) == "modern"
        self.rules = RULES.get(self.cell("rules").casefold(), rules)
        self.style = style_of(self.rules)
        self.stats: dict[str, float] = {}
        self.words: dict[str, str] = {}
        self.flags = self.cell("flags").casefold().replace(",", " ").split()
        self.text: list[str] = []
        self.doubts = Doubts()
        if not (commas or exported) and any(POINTED.fullmatch(cell) for _, cell in plain):
            self.doubts.conventions.append(
                "The point in a number such as 1.200 is a decimal point. For thousands, write 1200."
            )

    def cell(self, key: str) -> str:
        return self.cells.get(key, "")

    def repeats(self, document: Document) -> bool:
        """Whether it only sums up a creature that its file gives elsewhere."""
        hp = read_number(self.cell("hp"))
        return bool(hp) and (self.name.casefold(), hp and hp[0]) in document.creatures

    @property
    def armour_key(self) -> str:
        keys = ("aac", "dac", "ac") if style_of(self.rules) == "rows" else ("aac", "dac", "ac", "armour")
        return next((key for key in keys if key in self.cells), "")

    @property
    def armour(self) -> WrittenArmour | None:
        key = self.armour_key
        ascending = key == "aac" or self.ascending
        if key == "dac":
            return read_armour(self.cell(key), "descending")
        return read_armour(self.cell(key), "ascending" if ascending else "")

    def creature(self, scale: ArmourScale) -> Creature:
        if self.overflows:
            raise Malformed("It has more cells than the header has. Put quotes round a cell that holds the separator.")
        if not self.name:
            raise Malformed("It has no name.")
        if not (self.cells or self.others or self.numbered) or self.name.casefold().rstrip(":") in TOTALS:
            raise Malformed("It looks like a heading or a total, not a creature.")
        self._read_armour(scale)
        self._read_numbers()
        hp, hp_dice = self._hit_points()
        self._read_movement(scale)
        weapons = self._with_numbered(self._weapons())
        self._read_others()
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

    def _keep_as_text(self, key: str) -> None:
        self.text.append(f"{self.titles[key]}: {self.cells[key]}")

    def _leave_out(self, key: str) -> None:
        self._keep_as_text(key)
        dated = " (a spreadsheet may have made a date of it)" if re.match(r"[0-9]+[-/]\w+", self.cells[key]) else ""
        self.doubts.left_out.append(f"{self.titles[key]} '{self.cells[key][:40]}'{dated}")

    def _number(self, key: str) -> float | None:
        """Any words after it are kept as text."""
        found = read_number(self.cell(key))
        if not found and key in self.cells:
            self._leave_out(key)
        elif found and not re.fullmatch(r" ?(?:ft\.?|feet|'|\([-+][0-9]+\))?", found[1]):
            self._keep_as_text(key)
        return found[0] if found else None

    def _read_armour(self, scale: ArmourScale) -> None:
        key = self.armour_key
        if written := self.armour:
            self.stats["ac"] = scale.ascending(written)
            if any(map(str.isalpha, self.cells[key])):
                self._keep_as_text(key)
        elif key == "armour":  # what it wears
            self._keep_as_text(key)
        elif key:
            self._leave_out(key)
        if key != "armour" and style_of(self.rules) != "rows" and "armour" in self.cells:
            self._keep_as_text("armour")

    def _read_numbers(self) -> None:
        names = {key: key for key in (*ABILITIES, *CATEGORIES, "init", "thac0", "morale", "level", "cr", "skill")}
        if style_of(self.rules) == "rows":
            names |= {"init": "tokens", "armour": "armour_points"}
        for key, stat in names.items():
            if (number := self._number(key)) is None:
                continue
            self.stats[stat] = self._score(key, number) if key in ABILITIES else number
        for key in ABILITIES:
            if (number := self._number(f"{key}_mod")) is not None:
                self.stats.setdefault(key, score_of(number))
        if "saves" in self.cells:
            self.stats |= (saves := read_saves(self.cells["saves"]) if self.style != "modern" else {})
            if not saves:
                self._keep_as_text("saves")

    def _score(self, key: str, number: float) -> float:
        title = self.titles[key].casefold()
        if "mod" in title or "bonus" in title:
            return score_of(number)
        if self.cells[key][0] in "+-" or not number or (self.modifiers and "score" not in title):
            self.doubts.conventions.append(f"{AS_MODIFIERS} For low scores, head a column Dex Score.")
            return score_of(number)
        return number

    def _hit_points(self) -> tuple[int | None, str]:
        key = next((key for key in ("max_hp", "hp", "stamina") if key in self.cells), "")
        text = re.sub(r"^[0-9]{1,6} ?/ ?(?=[0-9])", "", self.cell(key))  # of 5/12, the maximum
        number, rolled = read_number(text), DICE.search(text)
        hp = number[0] if number and not DICE.match(text) else None
        if key and not rolled and (hp is None or hp < 1 or hp != int(hp)):
            raise Malformed(f"Can't read the hit points '{self.cell(key)[:40]}'. Write them like 7, 2d6 or 7 (2d6).")
        if self.exported:
            return int(hp) if hp else None, self.cell("hit_dice")
        dice = self._hit_dice(hp)
        hp_dice = dice.dice if dice else ""
        if rolled:
            hp_dice = rolled[0].lower()
        dice = read_hit_dice(re.sub("^d", "1d", hp_dice)) if rolled else dice
        hp = hp or stated_hit_points(self.cell("hit_dice"), dice) or (dice.average if dice else None)
        if not hp and not hp_dice and not self.stats:
            raise Malformed("It has no hit points, armour class or other numbers.")
        if not hp and not hp_dice:
            self.doubts.left_out.append("hit points, since it gives none")
        return int(hp) if hp else None, hp_dice

    def _hit_dice(self, hp: float | None) -> HitDice | None:
        text = self.cell("hit_dice").lower()
        if self.style == "modern" and hp and "level" in self.stats and text in ("4", "6", "8", "10", "12", "20"):
            self.doubts.conventions.append("Beside a level, a hit die such as 8 is the size of the die.")
            text = f"d{text}"
        if re.fullmatch("d[0-9]{1,2}", text):
            self.words["hd"] = text
            return None
        dice = read_hit_dice(text)
        if dice and (self.style == "old-school" or "d" not in text):
            self.stats.setdefault("level", dice.number)
        if dice and self.style == "modern" and hp and "d" not in text:
            return None  # a count of dice whose size isn't given
        if dice:
            self.words["hd"] = f"d{dice.sides}" if DICE.match(text) else "d8"
        elif text and not stated_hit_points(text, None):
            self._leave_out("hit_dice")
        return dice

    def _read_movement(self, scale: ArmourScale) -> None:
        text = self.cell("move")
        if text and (self.style == "old-school" or "(" in text):
            movement, convention = read_movement(text, scale.way == "ascending")
            self.stats |= movement
            self.doubts.conventions.append(convention)
            if not movement or re.search("[A-Za-z/]", text):
                self._keep_as_text("move")
        elif (move := self._number("move")) is not None:
            self.stats["move" if "speed" in self.cells or move >= 90 else "speed"] = move
            if "speed" not in self.cells:
                self.doubts.conventions.append(
                    "A movement below 90 is the speed in a round, and any other the exploration rate."
                )
        if (speed := self._number("speed")) is not None:
            self.stats["speed"] = speed

    def _weapons(self) -> tuple[Weapon, ...]:
        if self.exported:
            return tuple(exported_weapon(part) for part in self.cell("attacks").split(";") if part.strip())
        bonus = self._number("to_hit")
        if bonus is None and (lone := read_number(self.cell("attack"))) and not lone[1]:
            # "Att 2" is two attacks in an old-school book. But a spreadsheet keeps a typed +2 as 2.
            short = self.titles["attack"].casefold().strip(" .#") != "attack"
            doubtful = self.style == "old-school" and self.cell("attack")[0] not in "+-" and "attacks" not in self.cells
            if doubtful:
                meaning, other = ("how many attacks", "To Hit") if short else ("the bonus to hit", "Attacks")
                title = self.titles["attack"][:40]
                self.doubts.conventions.append(f"A number under {title} is {meaning}. If not, head it {other}.")
            if not (doubtful and short):
                bonus = lone[0]
                del self.cells["attack"]
        if bonus is None and "thac0" in self.stats:
            bonus = 19 - self.stats["thac0"]
        if style_of(self.rules) == "rows":
            return table_weapons(self.cell("damage") or self.cell("attack"), self.doubts)
        key = "attack" if "attack" in self.cells else "attacks"
        try:
            routine = read_attacks(self.cell(key), self.cell("damage"), None if bonus is None else int(bonus))
        except Malformed:
            self._leave_out(key)
            return ()
        weapons = routine.weapons or ((Weapon("attack", int(bonus or 0)),) if "to_hit" in self.cells else ())
        if routine.multiattack:
            self.stats["multiattack"] = routine.multiattack
        if key == "attack" and (count := self._number("attacks")) and count > 1:
            self.stats["multiattack"] = count
        for each in (key, "damage"):
            if MORE_THAN_DAMAGE.search(self.cell(each)):
                self._keep_as_text(each)
        if "damage" in self.cells and not any(weapon.damage for weapon in weapons):
            self._leave_out("damage")
        return tuple(replace(each, damage_type=each.damage_type or self.cell("damage_type")) for each in weapons)

    def general_bonus(self) -> int | None:
        """For attacks that give none of their own."""
        if to_hit := read_number(self.cell("to_hit")):
            return int(to_hit[0])
        return 19 - int(self.stats["thac0"]) if "thac0" in self.stats else None

    def _with_numbered(self, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        if not self.numbered:
            return weapons
        every = {each.name: each for each in weapons if each.damage or each.name != "attack"}
        for weapon in numbered_attacks(self.numbered, self.general_bonus()):
            add_weapon(every, weapon)
        for column, cell in self.numbered:
            unread = column.part in ("to_hit", "damage") and not (read_number(cell) or read_damage(cell))
            if unread:
                self.doubts.left_out.append(f"{column.title} '{cell[:40]}'")
            if unread or MORE_THAN_DAMAGE.search(cell):
                self.text.append(f"{column.title}: {cell}")
        return tuple(every.values())

    def _read_others(self) -> None:
        for key in (*LISTS, "size"):
            value = self.cell(key).casefold()
            parts = [part.strip() for part in re.split("[,;]", value)]
            if value in CHOICES["size"] if key == "size" else all(map(str.isalpha, parts)):
                self.words[key] = ",".join(parts)
            elif value:
                self._keep_as_text(key)
        for column, cell in self.others:
            stat, number = column.stat, read_number(cell)
            is_flag = stat in FLAGS and stat not in ALSO_NUMBERS  # a column called Lair says that it has one
            if is_flag and cell.casefold() in (*YES, *NO):
                if cell.casefold() in YES:
                    self.flags.append(stat)
            elif stat == BY_PLACE and self.exported and re.search(f"/|{LEATHER}", cell):
                self.words[stat] = cell
            elif stat == "perks" and number and not number[1]:
                self.stats[stat] = number[0]
            elif (
                stat in WORDS
                and not (stat == "type" and number)
                and (self.exported or stat in ("alias", "class", "pace"))
            ):
                self.words[stat] = cell if stat in TEXTS else cell.casefold()
            elif stat and number and not number[1] and stat not in (*OTHERS, *WORDS, "aac", "dac", *self.stats):
                self.stats[stat] = number[0]
            else:
                self.text.append(f"{column.title}: {cell}" if column.title else cell)

    def _counters(self) -> dict[str, int]:
        parts = [part.strip().rpartition(" ") for part in self.cell("counters").split(";") if part.strip()]
        counters = {label: int(count) for label, _, count in parts if label and re.fullmatch("[0-9]{1,6}", count)}
        if len(counters) < len(parts):
            self._leave_out("counters")
        return counters

    def _note_unknown_flags_and_rules(self) -> None:
        self.doubts.left_out += [f"the flag '{flag[:40]}'" for flag in self.flags[:20] if flag not in FLAGS]
        if "rules" in self.cells and self.cells["rules"].casefold() not in RULES:
            self._leave_out("rules")
