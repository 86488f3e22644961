"""A sheet's spells and features, as entries of the books or else as abilities to play by hand."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from fracas.books import shelf
from fracas.books.lookup import find_ability, split_known
from fracas.books.notation.abilities import read_ability
from fracas.books.notation.words import NOTE
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.character.features import (
    bare,
    figure,
    is_on_the_sheet,
    names_for_feature,
    names_for_spell,
    rule_for,
)
from fracas.library.readers.fifth.character.sheet import Feature, Sheet, Spell
from fracas.library.readers.fifth.nested import without_html
from fracas.library.readers.fifth.prose.heading import name_in
from fracas.model import limits
from fracas.model.ability import Ability, Limit
from fracas.model.meaning import plain_name
from fracas.model.notation import ability_line, limit_text
from fracas.model.text import listed

MOST_NOTE = 600  # characters of a description
OWN_LEVEL = re.compile(r"(?<!per )(?<!by )(?<!target )\blevel\b(?! [0-9])")  # the name in a formula


class Knowing:
    def __init__(self, sheet: Sheet, doubts: Doubts) -> None:
        self.sheet, self.doubts = sheet, doubts
        self.own_books = shelf.own().abilities
        self.knows: dict[str, str] = {}  # by the plain name, as are the rest
        self.written: dict[str, Ability] = {}
        self.unplayed: dict[str, Ability] = {}
        self.unprepared: list[str] = []
        self.slots = [sum(each) for each in zip_longest(sheet.slots, sheet.pact_slots, fillvalue=0)]
        while self.slots and not self.slots[-1]:
            self.slots.pop()
        for feature in sorted(sheet.features, key=lambda each: bool(each.limit)):  # so that the sheet's own uses win
            self._feature(feature)
        prepares = any(each.prepared for each in sheet.spells if each.level and not each.always)
        for spell in sorted(sheet.spells, key=lambda each: not each.limit):  # and of one spell, slots over uses
            if spell.prepared or spell.always or not spell.level or not prepares:
                self._spell(spell)
            else:
                self.unprepared.append(spell.name)
        self._keep_slots_apart()

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (*self.written.values(), *(each for key, each in self.unplayed.items() if key not in self.knows))

    def _feature(self, feature: Feature) -> None:
        rule = rule_for(feature, self.sheet.edition)
        own = [name for name in names_for_feature(feature.name) if name in self.own_books][:1]
        wanted = [
            re.sub(r"\{(.*?)\}", lambda it: str(figure(it[1], feature, self.sheet)), each)
            for each in own or rule.get("knows", [])
        ]
        for index, known in enumerate(wanted):
            self._from_books(known, feature, None if index else feature.limit)
        in_its_figures = "swings" in rule or ("bonuses" in rule and feature.in_totals) or is_on_the_sheet(feature.name)
        if not (wanted or in_its_figures):
            name = re.sub(r"^(?:level )?[0-9]+: ", "", feature.name, flags=re.I)
            self._by_hand(Ability(name, cost=feature.cost, limit=feature.limit), feature.text)

    def _from_books(self, known: str, feature: Feature, limit: Limit | None) -> None:
        if not (ability := find_ability("5e", self.sheet.edition, known)):
            return
        key = plain_name(ability.name)
        if limit and ability.limit and {limit.per, ability.limit.per} <= {"day", "short rest"}:
            known, ability = f"{ability.name} {limit_text(limit)}", replace(ability, limit=limit)
        elif key in self.knows and not split_known(known)[1]:
            return
        self.knows[key] = " ".join((ability.name, *split_known(known)[1]))
        if feature.of_class and feature.of_class.level != self.sheet.level:
            self._at_class_level(ability, feature.of_class.level)

    def _at_class_level(self, ability: Ability, level: int) -> None:
        """The books grow with the whole of `level=`, which is too much for one class of several."""
        line, key = ability_line(ability), plain_name(ability.name)
        end = found.start() if (found := NOTE.search(line)) else len(line)
        self.written.pop(key, None)
        if OWN_LEVEL.search(line[:end]):
            self.written[key] = read_ability(OWN_LEVEL.sub(str(level), line[:end]) + line[end:])
        for label, meaning in shelf.built_in("5e", self.sheet.edition).meanings.items():
            if f" {label} " in line[:end] and OWN_LEVEL.search(meaning.text.partition("note:")[0]):
                self.doubts.guessed.append(
                    f"'{label}' grows with all {self.sheet.level} levels, not the class's {level}."
                )

    def _spell(self, spell: Spell) -> None:
        found = (find_ability("5e", self.sheet.edition, name) for name in names_for_spell(spell.name))
        ability = next((each for each in found if each and each.level is not None), None)
        at_will = spell.at_will and bool(spell.level)
        if not ability:
            self._by_hand(
                Ability(spell.name, spell.level, limit=spell.limit, at_will=at_will), without_html(spell.text)
            )
            return
        price = "at will" if at_will else ""
        if spell.limit:
            price = limit_text(spell.limit)
        self.knows[plain_name(ability.name)] = f"{ability.name} {price}".strip()

    def _by_hand(self, ability: Ability, text: str) -> None:
        name, text = name_in(ability.name), " ".join(text[: 2 * MOST_NOTE].split())
        if not any(map(str.isalpha, name)):
            return
        note = text if len(text) <= MOST_NOTE else f"{text[:MOST_NOTE].rpartition(' ')[0]} ..."
        earlier = self.unplayed.get(bare(name), ability)  # a sheet may list it both as a feature and as an action
        cost = earlier.cost if ability.cost == "free" else ability.cost
        if len(self.unplayed) + len(self.knows) < limits.ABILITIES // 2:
            self.unplayed[bare(name)] = replace(ability, name=name, cost=cost, note=earlier.note or note, by_hand=True)
        else:
            self.doubts.left_out.append(f"its spells and features past {limits.ABILITIES // 2}")

    def _keep_slots_apart(self) -> None:
        """Slots are of one kind, so those that a short rest gives back can't be mixed with others."""
        if not (any(self.sheet.slots) and any(self.sheet.pact_slots)):
            return
        for key, known in list(self.knows.items()):
            ability = find_ability("5e", self.sheet.edition, known)
            if ability and any(each.kind == "short rest slots" for each in ability.modifiers):
                del self.knows[key]
        self.doubts.guessed.append("Its pact slots are added to its others, and so return only on a long rest.")

    def tell(self) -> None:
        if by_hand := [each.name for key, each in self.unplayed.items() if key not in self.knows]:
            self.doubts.left_out.append(
                f"the rules of {listed(by_hand, most=100)}. Each is kept for you to play by hand"
            )
        if self.sheet.edition != "2014":
            self.doubts.guessed.append(
                f"It is of the {self.sheet.edition} rules. In a fight, say `option edition={self.sheet.edition}`."
            )
