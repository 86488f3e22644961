"""An actor's own figures, with its active effects applied."""

import re
from contextlib import suppress
from functools import cached_property

from fracas.library.arithmetic import BASE_DC, HIGHEST_CLASS_LEVEL, modifier_of, proficiency_at, within
from fracas.library.formulas import worked_out
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.foundry.effects import changes_to
from fracas.library.readers.fifth.foundry.items import system_of
from fracas.library.readers.fifth.nested import Record, at, number_at, records_at, text_at
from fracas.library.readers.fifth.values import list_of, number_of, number_within, text_of
from fracas.model import limits
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES
from fracas.model.text import listed

ITEM_TYPES = (
    "weapon", "feat", "spell", "class", "subclass", "race", "background", "equipment", "consumable", "tool", "loot",
    "backpack", "container", "facility",
)  # fmt: skip
MOST_ITEMS = 2_000
REFERENCE = re.compile(r"@([a-z][\w.]*(?:-[a-z][\w.]*)*)", re.I)


class Actor:
    def __init__(self, record: Record) -> None:
        self.name, self.is_npc = text_at(record, "name"), record.get("type") == "npc"
        self.system, self.items, self.doubts = system_of(record), records_at(record, "items"), Doubts()
        if len(self.items) > MOST_ITEMS:
            raise Malformed(f"An actor may have at most {MOST_ITEMS:,} items.")
        if odd := [text_at(item, "name")[:60] for item in self.items if text_at(item, "type") not in ITEM_TYPES]:
            self.doubts.left_out.append(f"{listed(odd)}, of a type of item that dnd5e itself doesn't have")
        self.by_id = {text_at(item, "_id"): item for item in self.items}
        self.classes = {_identifier(item): item for item in self.of_type("class")}
        self.levels = {key: _level(system_of(item)) for key, item in self.classes.items()}
        self.level = sum(self.levels.values()) or number_at(self.system, "details.level.value") or 1
        self.changes = changes_to(record)
        self.scores: dict[str, int | None] = {}
        for key in ABILITIES:
            score = number_within(self.doubts, key, at(self.system, f"abilities.{key}.value"), 0)
            self.scores[key] = score and self.number(f"abilities.{key}.value")

    def of_type(self, *types: str) -> list[Record]:
        return [item for item in self.items if item.get("type") in types]

    def modifier(self, ability: str) -> int:
        return modifier_of(self.scores.get(ability))

    @cached_property
    def proficiency(self) -> int:
        if not self.is_npc and not self.classes and (stated := number_at(self.system, "attributes.prof")):
            return stated
        level = max(number_at(self.system, "details.cr"), self.level) if self.is_npc else self.level
        return proficiency_at(level)

    @cached_property
    def spell_ability(self) -> str:
        """That of its highest class that casts. A character's own field stays at Intelligence unless it is changed."""
        casters = sorted(self.classes, key=lambda key: -self.levels[key])
        named = [text_at(self.casting_of(key), "ability") for key in casters if self.casting_of(key)]
        return next(filter(None, named), "") or text_at(self.system, "attributes.spellcasting") or "int"

    @cached_property
    def spell_dc(self) -> int:
        return self.dc_by(self.spell_ability) + self.number("bonuses.spell.dc")

    def dc_by(self, ability: str) -> int:
        return BASE_DC + self.proficiency + self.modifier(ability)

    @cached_property
    def subclasses(self) -> dict[str, Record]:
        return {text_at(system_of(item), "classIdentifier"): item for item in self.of_type("subclass")}

    def casting_of(self, identifier: str) -> Record:
        """How a class casts, by its subclass or by itself. Empty if it doesn't."""
        for item in (self.subclasses.get(identifier, {}), self.classes[identifier]):
            given = system_of(item).get("spellcasting")
            casting = given if isinstance(given, dict) else {"progression": given}
            if text_at(casting, "progression") not in ("", "none"):
                return casting
        return {}

    def text(self, path: str) -> str:
        """A formula, with what effects add to it."""
        text = text_at(self.system, path)
        for mode, value in self.changes.get(path, []):
            if mode == "override" or not text:
                text = value
            elif mode in ("upgrade", "downgrade"):
                text = f"{'max' if mode == 'upgrade' else 'min'}({text},{value})"
            else:
                text = f"({text})*({value})" if mode == "multiply" else f"{text}+{value}"
        return text

    def words(self, path: str) -> list[str]:
        return [*map(text_of, list_of(at(self.system, path))), *(value for _, value in self.changes.get(path, []))]

    def number(self, path: str) -> int:
        return self.whole(self.text(path), path)

    def whole(self, formula: str, what: str, mod: int = 0) -> int:
        """0, and noted as left out, if it can't be worked out or has dice."""
        amount = self.amount(formula, what, mod)
        if re.fullmatch(r"-?[0-9]{1,6}|", amount):
            return int(amount or 0)
        self.doubts.left_out.append(f"'{formula[:40]}' in {what}, which is no plain number")
        return 0

    def amount(self, formula: str, what: str, mod: int = 0) -> str:
        """Empty, and noted as left out, if it can't be worked out."""
        if not formula.strip():
            return ""
        with suppress(Malformed):
            if len(formula) <= limits.FORMULA:
                text = REFERENCE.sub(lambda found: self.value_of(found[1], mod), re.sub(r"\[[^\[\]]*\]", "", formula))
                return worked_out(re.sub(r"\(([^()]*(?:\([^()]*\))?[^()]*)\)d([0-9]+)", r"dice(\1,\2)", text), {})
        self.doubts.left_out.append(f"'{formula[:40]}' in {what}, which can't be worked out")
        return ""

    def value_of(self, reference: str, mod: int = 0) -> str:
        """What follows an @. Raises Malformed."""
        match reference.rstrip(".").split("."):
            case ["mod"]:
                return str(mod)
            case ["prof"] | ["attributes", "prof"]:
                return str(self.proficiency)
            case ["details", "level"]:
                return str(self.level)
            case ["abilities", ability, "mod"]:
                return str(self.modifier(ability))
            case ["abilities", ability, "dc"]:
                return str(self.dc_by(ability))
            case ["classes", identifier, "levels"] if identifier in self.levels:
                return str(self.levels[identifier])
            case ["scale", identifier, name, *part] if value := self._scales.get((identifier, name)):
                count, die, faces = value.partition("d")
                return {"die": die + faces, "faces": faces, "number": count}.get("".join(part), value)
            case ["attributes", "spelldc"] | ["attributes", "spell", "dc"] if len(self.scores) == len(ABILITIES):
                return str(self.dc_by(self.spell_ability))
            case ["attributes", "spellmod"] | ["attributes", "spell", "mod"]:
                return str(self.modifier(self.spell_ability))
            case ["attributes", "spell", "attack"]:
                return str(self.modifier(self.spell_ability) + self.proficiency)
        if (number := number_of(at(self.system, reference))) is None:
            raise Malformed(f"@{reference} has no value.")
        return str(number)

    @cached_property
    def _scales(self) -> dict[tuple[str, str], str]:
        """The columns of each class's table, at its level."""
        found = {}
        for key, item in (*self.classes.items(), *self.subclasses.items()):
            for column in records_at(system_of(item), "advancement"):
                rows = at(column, "configuration.scale")
                levels = [each for each in rows if each.isdigit()] if isinstance(rows, dict) else []
                reached = [each for each in levels if (number_of(each) or 0) <= self.levels.get(key, 0)]
                if reached:
                    row = rows[max(reached, key=lambda each: number_of(each) or 0)]
                    faces = number_at(row, "faces") or number_at(row, "die")
                    dice = f"{number_at(row, 'number') or number_at(row, 'n') or 1}d{faces}"
                    name = text_at(column, "configuration.identifier") or _slug(text_at(column, "title"))
                    found[_identifier(item), name] = dice if faces else text_at(row, "value")
        return found


def _level(system: Record) -> int:
    return within(number_at(system, "levels"), 1, HIGHEST_CLASS_LEVEL)


def _identifier(item: Record) -> str:
    return text_at(system_of(item), "identifier") or _slug(text_at(item, "name"))


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")
