"""A character exported from Fight Club 5, whose fields are numbered codes."""

import re
from itertools import zip_longest
from xml.etree.ElementTree import Element

from fracas.library.arithmetic import HIGHEST_CLASS_LEVEL, HIGHEST_SPELL_LEVEL, within
from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.block import Block
from fracas.library.readers.fifth.character.building import add_character
from fracas.library.readers.fifth.character.features import bare, figure, is_in_books, rule_for
from fracas.library.readers.fifth.character.gear import ARMOURS, USUAL_SPEED, Armour, Gear, put_on, set_rolls, take_up
from fracas.library.readers.fifth.character.sheet import MOST_CLASSES, Class, Feature, Sheet, Spell
from fracas.library.readers.fifth.character.slots import MOST_SLOTS
from fracas.library.readers.fifth.fight_club.elements import list_in, number_in, text_in
from fracas.library.readers.fifth.values import number_of, number_within
from fracas.library.report import Report
from fracas.model.ability import Limit
from fracas.model.errors import Malformed
from fracas.model.stats import ABILITIES, SIZES
from fracas.model.text import listed

MELEE, RANGED = 5, 6  # types of item. 1 to 4 are ARMOURS.
DAMAGE_TYPES = dict(enumerate(("bludgeoning", "piercing", "slashing"), 1))
PROPERTIES = ("", "finesse", "heavy", "light", "", "reach", "", "thrown", "two-handed", "", "martial")  # by bit
SCORE, SKILL = 1, 4  # categories of <mod>
PERCEPTION = "111"
HIT_DICE = dict(enumerate((4, 6, 8, 10, 12)))  # by code. Any other number is the size itself.
SPELL_ABILITIES = {3: "int", 4: "wis", 5: "cha"}
PLUS = re.compile(r"\+([1-3])\b")


def read_record(record: Element, document: Document, line: int, report: Report) -> None:
    doubts, classes = Doubts(), record.findall("class")[:MOST_CLASSES]
    block = Block(text_in(record, "name"), "Fight Club", hp=text_in(record, "hpmax"))
    size = text_in(record, "race/size")
    block.kind = dict(zip("012345", SIZES, strict=True)).get(size, "").title()
    sheet = Sheet(block, species=text_in(record, "race/name"))
    sheet.take_classes([_class(each) for each in classes])
    sheet.edition = "2024" if any(re.search(r"2024|5\.5", each.name) for each in sheet.classes) else "2014"
    items = record.findall("item") + record.findall("container/item")
    worn = [each for each in record.findall("item") if number_in(each, "slot")]
    owners = [record, *record.findall("race")[:1], *record.findall("background")[:1], *classes]
    feats = [feat for owner in owners for feat in owner.findall("feat")]
    block.abilities = _scores(record, [mod for each in (*owners, *feats, *worn) for mod in each.findall("mod")], doubts)
    for owner in owners:
        _add_features(sheet, owner, record)
    _add_bonuses(sheet, [*feats, *worn, *owners[1:]], worn, doubts)
    armours = [_armour(each) for each in worn if _is_armour(each)]
    packed = [text_in(each, "name") for each in items if _is_armour(each)]
    if packed and not armours:
        doubts.left_out.append(f"{listed(packed)} from its armour class, as the file has it carried and not worn")
    put_on(sheet, armours, number_in(record, "race/speed") or USUAL_SPEED)
    givers = [each for each in (*owners, *feats) if each not in classes[1:]]  # saves come with the first class alone
    codes = {text_in(each, ".") for giver in givers for each in giver.findall("proficiency")}
    saves = [key for index, key in enumerate(ABILITIES) if str(index) in codes]
    set_rolls(sheet, saves, perception=int(PERCEPTION in codes))
    trained = " ".join(text_in(each, "weapons") for each in owners).lower()[:2_000]
    take_up(sheet, [_gear(each, trained) for each in items if number_in(each, "type") in (MELEE, RANGED)], doubts)
    _add_spells(sheet, record, owners)
    if record.find("monster") is not None:
        doubts.left_out.append("its companions")
    add_character(sheet, document, line, report, doubts)


def _class(element: Element) -> Class:
    code = number_in(element, "hd")
    die = 0 if element.find("hd") is None else HIT_DICE.get(code, code)
    return Class(text_in(element, "name"), within(number_in(element, "level"), 1, HIGHEST_CLASS_LEVEL), die)


def _scores(record: Element, mods: list[Element], doubts: Doubts) -> dict[str, int | None]:
    """The file has them as they were rolled."""
    given = list_in(record, "abilities") or [text_in(record, key) for key in ABILITIES]
    if len(given) < len(ABILITIES) or not any(given):
        raise Malformed("It doesn't give the six ability scores.")
    scores = {}
    for index, key in enumerate(ABILITIES):
        gains = (
            number_in(mod, "value")
            for mod in mods
            if (number_in(mod, "category"), number_in(mod, "type")) == (SCORE, index)
        )
        score = number_within(doubts, key, given[index], 0)
        scores[key] = score and score + sum(gains)
    return scores


def _add_features(sheet: Sheet, owner: Element, record: Element) -> None:
    """<autolevel> holds all that a class could ever give. Only a <feat> outside it has been gained."""
    uses, kind = {}, _class(owner) if owner.tag == "class" else None
    for tracker in (*record.findall("tracker"), *owner.findall("tracker")):
        if (most := text_in(tracker, "formula")).isdigit() and number_of(most):
            uses[bare(text_in(tracker, "label"))] = most[:3]
    for feat in owner.findall("feat"):
        name, text = text_in(feat, "name"), text_in(feat, "text")
        limit = None
        if bare(name) in uses and not is_in_books(name):
            limit = Limit(
                "short rest" if re.search(r"short (?:or long )?rest", text, re.I) else "day", uses[bare(name)]
            )
        sheet.features.append(Feature(name, text, kind, limit=limit, in_totals=True))
        if "darkvision" in name.lower():
            sheet.block.details["Senses"] = "darkvision"


def _add_bonuses(sheet: Sheet, with_mods: list[Element], worn: list[Element], doubts: Doubts) -> None:
    """The codes of bonuses other than to a score are not published, so those are known by the name of their cause."""
    causes = {bare(each.name): each for each in (*sheet.features, *(Feature(text_in(it, "name")) for it in worn))}
    known, resists = set(), []
    for name, feature in causes.items():
        rule = rule_for(feature, sheet.edition)
        sheet.bonuses.update({key: figure(formula, feature, sheet) for key, formula in rule.get("bonuses", {}).items()})
        resists += rule.get("resist", [])
        if rule:
            known.add(name)
    sheet.block.defences["resist"] = ", ".join(resists)
    for element in with_mods:
        name = text_in(element, "name")
        mods = [mod for mod in element.findall("mod") if number_in(mod, "category") not in (SCORE, SKILL)]
        is_plus = 0 < number_in(element, "type") <= RANGED and PLUS.search(name)
        has_bonus = any(number_in(mod, "value") for mod in mods) or element.find("modifier") is not None
        if has_bonus and bare(name) not in known and not is_plus:
            doubts.left_out.append(f"the bonus from {name[:60]}, which you will have to add")


def _plus(item: Element) -> int:
    return int(found[1]) if (found := PLUS.search(text_in(item, "name"))) else 0


def _is_armour(item: Element) -> bool:
    return 0 < number_in(item, "type") <= len(ARMOURS)


def _armour(item: Element) -> Armour:
    return Armour(text_in(item, "name"), ARMOURS[number_in(item, "type") - 1], number_in(item, "ac") + _plus(item))


def _gear(item: Element, trained: str) -> Gear:
    name, bits, plus = text_in(item, "name"), number_in(item, "weaponproperty"), _plus(item)
    properties = {word for bit, word in enumerate(PROPERTIES) if bits >> bit & 1}
    if number_in(item, "type") == RANGED:
        properties.add("ranged")
    words = set(re.findall("[a-z]+", name.lower()))
    named = any(
        set(re.findall("[a-z]+", each.strip().removesuffix("s"))) <= words
        for each in trained.split(",")
        if each.strip()
    )
    return Gear(
        name,
        text_in(item, "damage1h") or text_in(item, "damage2h"),
        DAMAGE_TYPES.get(number_in(item, "damagetype"), ""),
        properties,
        range=number_of(text_in(item, "weaponrange")) or 0,
        proficient=not trained.strip() or named or ("martial" if "martial" in properties else "simple") in trained,
        held=bool(number_in(item, "slot")),
        magical=bool(plus or number_in(item, "magic")),
        to_hit=plus,
        damage=plus,
    )


def _add_spells(sheet: Sheet, record: Element, owners: list[Element]) -> None:
    def slots_in(element: Element) -> list[int]:
        after_cantrips = list_in(element, "slots")[1 : HIGHEST_SPELL_LEVEL + 1]
        return [within(number_of(each) or 0, 0, MOST_SLOTS) for each in after_cantrips]

    for owner in owners:
        for spell in owner.findall("spell"):
            level = within(number_in(spell, "level"), 0, HIGHEST_SPELL_LEVEL)
            prepared = bool(number_in(spell, "prepared"))
            sheet.spells.append(Spell(text_in(spell, "name"), level, prepared, text=text_in(spell, "text")))
    casters = [
        each for each in owners if each.tag == "class" and (any(slots_in(each)) or each.find("spell") is not None)
    ]
    sheet.slots = next((slots for each in (record, *casters) if any(slots := slots_in(each))), [])
    if casters:
        main = max(casters, key=lambda each: number_in(each, "level"))
        sheet.spell_ability = SPELL_ABILITIES.get(number_in(main, "spellability"), "")
    if len(casters) > 1 and not any(slots_in(record)):
        sheet.slots = [sum(each) for each in zip_longest(*map(slots_in, casters), fillvalue=0)]
