"""Records with ordinary keys, such as `name`, `hp` and `ac`. Their numbers are read as a spreadsheet's are."""

import re

from msgspec.structs import replace

from fracas.books.catalog import style_of
from fracas.library.readers.armour import ArmourScale
from fracas.library.readers.fifth.values import text_of
from fracas.library.readers.ordinary.attacks import ATTACKS, attacks_in
from fracas.library.readers.ordinary.fields import FOR_SHOW, Field, as_text, figure_of
from fracas.library.readers.spreadsheet.cells import TYPE_COLUMNS
from fracas.library.readers.spreadsheet.columns import Column, infer_rules
from fracas.library.readers.spreadsheet.row import Row
from fracas.library.readers.spreadsheet.weapons import general_bonus
from fracas.library.readers.typos import typos_in_attacks
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature, Rules
from fracas.model.effect import CATEGORIES
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES

HIT_POINTS = {"hp", "max_hp", "hit_dice"}
ARMOUR = {"ac", "aac", "dac", "armour"}
ABILITY_KEYS = {*ABILITIES, *(f"{key}_mod" for key in ABILITIES)}
NUMBERS = {*HIT_POINTS, *ARMOUR, *ABILITY_KEYS, "init", "level", "to_hit", "thac0", "morale", "cr", *CATEGORIES}
WORDS = {"name", "source", "size", "attack", "attacks", "damage", "damage_type"}


class Ordinary(Row):
    """`text` is the whole of it as it was written, if that is known."""

    def __init__(self, line: int, fields: list[Field], text: str = "") -> None:
        keys = {each.key for each in fields}
        rules = _rules(keys)
        self.blows_always_hit = "wil" in keys and not keys & {"ac", "fort", "fortitude"}  # as in Cairn
        self.old_school = style_of(rules) == "old-school"
        fields = [self._as_meant(each, keys) for each in fields]
        signed = any(each.key in ABILITIES and figure_of(each.value).startswith(("+", "-")) for each in fields)
        cells: dict[Column, str] = {}
        rest, used = [], set[str]()
        for field in fields:
            cell = self._cell(field, rules) if field.key not in used else ""
            if cell:
                key = f"{field.key}_mod" if signed and field.key in ABILITIES and len(cell) < 3 else field.key
                title = f"{field.title} score" if self.blows_always_hit and key in ABILITIES else field.title
                cells[Column(title, key)] = cell
                used.add(field.key)
            is_whole = cell == text_of(field.value) and field.key not in ("attack", "attacks", "damage")
            if not is_whole and not FOR_SHOW.fullmatch(field.key):
                rest.append(as_text(field))
        super().__init__(line, list(cells), list(cells.values()), rules, exported=False, decimal_commas=False)
        self.whole_text = text or re.sub(r"\*\*|__|`pf2:\w`|<br>", "", "\n".join(filter(None, rest)))
        self.type_text = ", ".join(text_of(each.value) for each in fields if each.key in TYPE_COLUMNS)
        self.is_verbatim = bool(text)
        is_routine = self.old_school and self.cells.keys() & {"attack", "attacks"}
        self.routine = attacks_in([] if is_routine else fields)
        self.typos = typos_in_attacks("; ".join(as_text(each) for each in fields if each.key in ATTACKS))
        aimed = any(each.bonus is not None for each in self.routine.weapons) or keys & {"to_hit", "init"}
        self.ascending |= not self.old_school and bool(aimed or keys & ABILITY_KEYS)

    def _as_meant(self, field: Field, keys: set[str]) -> Field:
        if field.key == "thac0" and figure_of(field.value).startswith("+"):
            return field._replace(key="to_hit")
        if field.key == "speed" and self.old_school and "move" not in keys:
            return field._replace(key="move")
        return field

    def _cell(self, field: Field, rules: Rules) -> str:
        """Empty for a field that is only kept as text."""
        key, value = field.key, field.value
        if key == "level":
            found = re.fullmatch(r"(?:[A-Za-z]+ )?([1-9][0-9]?)", figure_of(value))
            return found[1] if found else ""
        if key in NUMBERS:
            return figure_of(value)
        if key in ("speed", "move") and not self.old_school:
            feet = re.match(r"(?:walk )?([0-9]+)(?:$| ?(?:ft|feet|'|,))", text_of(value))
            return feet[1] if feet else ""
        if key in ("move", "saves"):
            return text_of(value) if self.old_school else ""
        if key in ("resist", "immune", "vulnerable"):
            return text_of(value) if rules != "any" else ""
        if key == "source":
            return text_of(value[0] if isinstance(value, list) else value).strip("_*")
        return text_of(value) if key in WORDS and not isinstance(value, dict | list) else ""

    @property
    def armour_key(self) -> str:
        return "" if self.blows_always_hit else super().armour_key

    def creature(self, scale: ArmourScale) -> Creature:
        if not self.cells.keys() & (HIT_POINTS | ARMOUR):
            raise Malformed("It has neither an armour class nor hit points that can be read.")
        creature = super().creature(scale)
        if self.blows_always_hit and (points := self.number("armour")):
            creature = replace(creature, stats=creature.stats | {"armour_points": points})
        dice = re.match("([0-9]+)d", creature.hp_dice)
        if dice and creature.hp and creature.hp < int(dice[1]) and "-" not in creature.hp_dice:
            self.doubts.guessed.append(f"{creature.hp} hit points, as it says: too few for its hit dice.")
        own = [] if self.is_verbatim else [each for each in self.text if each not in self.whole_text]
        return replace(creature, text="\n".join([*own, self.whole_text]))

    def _weapons(self) -> tuple[Weapon, ...]:
        """With those of its numbers that stand apart, as THAC0 does."""
        found = self.routine.weapons
        if not found or ("damage" in self.cells and not any(each.damage for each in found)):
            return super()._weapons()
        self.doubts.left_out += [f"the end of '{each[:40]}', which can't be read" for each in self.typos]
        if self.routine.multiattack:
            self.stats["multiattack"] = self.routine.multiattack
        bonus = general_bonus(self)
        found = tuple(replace(each, bonus=bonus) if each.bonus is None else each for each in found)
        return tuple(map(_best_of_two, found)) if self.blows_always_hit else found


def _rules(keys: set[str]) -> Rules:
    """Six abilities don't make a creature one of 5e here, since Shadowdark and Pathfinder have them too."""
    misleading = {*ABILITIES, "stamina"}
    if keys & {"bab", "cmb", "cmd"}:  # Pathfinder has a challenge rating as well
        misleading.add("cr")
    return infer_rules(keys - misleading)


def _best_of_two(weapon: Weapon) -> Weapon:
    """Where blows always hit, `d8+d8` is two dice of which the higher counts."""
    both = re.fullmatch(r"1?d([0-9]+)\+1?d\1", weapon.damage)
    return replace(weapon, damage=f"2d{both[1]}kh1") if both else weapon
