"""An NPC's items as the traits and actions of a stat block, for the reader of prose."""

import re

from fracas.library.readers.fifth.attacks import AMOUNT, HIT
from fracas.library.readers.fifth.block import Block
from fracas.library.readers.fifth.character.slots import slots_for
from fracas.library.readers.fifth.foundry.activities import Activity, activities_of, limit_of
from fracas.library.readers.fifth.foundry.actor import Actor
from fracas.library.readers.fifth.foundry.descriptions import (
    NAMES,
    amount_words,
    attack_opening,
    damage_words,
    description_of,
)
from fracas.library.readers.fifth.foundry.figures import block_of
from fracas.library.readers.fifth.foundry.items import properties_of, system_of
from fracas.library.readers.fifth.foundry.spells import spells_of, stated_slots
from fracas.library.readers.fifth.nested import Record, at, number_at, text_at, without_html
from fracas.library.readers.fifth.spell_list import level_heading, not_named_in, spell_lines
from fracas.library.readers.fifth.values import Entry
from fracas.model.ability import Limit

SECTIONS = {
    "": "Traits", "action": "Actions", "bonus": "Bonus Actions", "reaction": "Reactions",
    "legendary": "Legendary Actions", "mythic": "Mythic Actions", "lair": "Lair Actions",
}  # fmt: skip
LONGEST_BIOGRAPHY = 4_000
USUAL_RESISTANCES = 3  # legendary ones, a day
SHAPES = ("cone", "line", "cube", "sphere", "cylinder", "radius", "square", "circle")
RIDER = re.compile(r"\b(?:the target|saving throw|DC [0-9])", re.I)


def npc_block(actor: Actor) -> Block:
    block = block_of(actor)
    block.sections = {title: [] for title in SECTIONS.values()}
    for item in actor.of_type("weapon", "feat"):
        activities = activities_of(actor, item)
        activation = next(
            (each.activation for each in activities if each.activation in SECTIONS and each.activation), ""
        )
        if item["type"] == "weapon" or text_at(item, "name") == "Multiattack":
            activation = activation or "action"
        elif "trait" in properties_of(item):
            activation = ""
        entry = Entry(_heading(actor, item, activities), _prose(actor, item, activities))
        block.sections[SECTIONS[activation]].append(entry)
    if (legendary := block.sections["Legendary Actions"]) and (most := number_at(actor.system, "resources.legact.max")):
        legendary.insert(0, Entry("", f"It can take {most} legendary actions a round."))
    block.sections["Traits"] += _spellcasting(actor, block)
    biography = without_html(text_at(actor.system, "details.biography.value"))
    block.sections["Description"] = [Entry("", biography[:LONGEST_BIOGRAPHY])] if biography else []
    return block


def _heading(actor: Actor, item: Record, activities: list[Activity]) -> str:
    name, limit = text_at(item, "name"), limit_of(actor, item)
    spends = system_of(item).get("consume") or [at(each.fields, "consumption") for each in activities]
    if not limit and "legres" in str(spends):
        limit = Limit("day", str(number_at(actor.system, "resources.legres.max") or USUAL_RESISTANCES))
    prices = [
        f"Costs {each.cost} Actions" for each in activities[:1] if each.activation == "legendary" and each.cost > 1
    ]
    if limit:
        per = limit.per.removeprefix("any ").title()
        prices.append(f"Recharge {limit.amount}" if limit.per == "recharge" else f"{limit.amount}/{per}")
    has_its_price = re.search(r"\(.*(?:[0-9]|rest)", name[:200], re.I)
    return f"{name} ({'; '.join(prices)})" if prices and not has_its_price else name


def _prose(actor: Actor, item: Record, activities: list[Activity]) -> str:
    text = description_of(actor, item, activities)
    save = next((each for each in activities if each.save in NAMES and each.dc), None)
    if save and not re.search(r"\bDC\b", text):  # the sheet shows it beside the text
        text = re.sub(rf"\b(?={NAMES[save.save]} sav)", f"DC {save.dc} ", text, flags=re.I)
    if attack := next((each for each in activities if each.attack), None):
        text = f"{attack_opening(attack)}. Hit: {_hit(actor, text_at(item, 'name'), attack, text)}"
    if save and not re.search(r"\bDC\b", text):
        return f"{text} {_save(save)}" if attack else f"{_save(save)}\n{text}".strip()
    return text


def _hit(actor: Actor, name: str, attack: Activity, text: str) -> str:
    """The dice are those that Foundry rolls. The description adds what else comes of a hit."""
    opening, *after = HIT.split(text, maxsplit=1)
    if not after:
        rest = re.sub(r"^.{0,200}\bto hit\b.*", "", text) if RIDER.search(text) else ""
        parts = [each for index, each in enumerate(attack.damage) if not index or not _names(rest, each[0])]
        return f"{damage_words(parts)} damage. {rest}".strip() if parts else rest
    hit, stated = after[0].strip(), re.search(r"([-+][0-9]{1,3}) to hit", opening)
    first = re.match(AMOUNT, hit)
    differs = first and attack.damage and not _names(first[0], attack.damage[0][0])
    if differs or (stated and int(stated[1]) != attack.to_hit):
        actor.doubts.guessed.append(f"{name} has the figures that Foundry rolls, which are not those of its text.")
    return amount_words(attack.damage[0][0]) + hit[first.end() :] if first and differs else hit


def _names(text: str, amount: str) -> bool:
    return bool(re.search(rf"(?<![0-9]){re.escape(amount)}(?![-+0-9])", text.replace(" ", "")))


def _save(save: Activity) -> str:
    shape, size = (text_at(save.fields, f"target.template.{key}") for key in ("type", "size"))
    whom = f"Each creature in a {size}-foot {shape}" if shape in SHAPES and size else "The target"
    text = f"{whom} must make a DC {save.dc} {NAMES[save.save]} saving throw"
    if not save.damage or save.attack:
        return f"{text}."
    half = "" if text_at(save.fields, "damage.onSave") == "none" else ", or half as much damage on a successful one"
    return f"{text}, taking {damage_words(save.damage)} damage on a failed save{half}."


def _spellcasting(actor: Actor, block: Block) -> list[Entry]:
    """The spells that no trait or action names."""
    spells = {spell.name: spell for spell in spells_of(actor)}
    level = number_at(actor.system, "details.spellLevel") or number_at(actor.system, "attributes.spell.level")
    slots = stated_slots(actor, slots_for([("full", level)]))
    groups: dict[str, list[str]] = {}
    for spell in (spells[name] for name in not_named_in(block, list(spells))):
        if spell.limit:
            heading = f"{min(9, int(spell.limit.amount))}/{'rest' if spell.limit.per == 'short rest' else 'day'} each"
        else:
            heading = "At will" if spell.at_will else level_heading(spell.level, slots[spell.level - 1])
        groups.setdefault(heading, []).append(spell.name)
    if not groups:
        return []
    for level, count in enumerate(slots, 1):
        if count:
            groups.setdefault(level_heading(level, count), [])
    attack = actor.proficiency + actor.modifier(actor.spell_ability)
    figures = f"spell save DC {actor.spell_dc}, {attack:+} to hit with spell attacks"
    opening = f"Its spellcasting ability is {NAMES.get(actor.spell_ability)} ({figures})."
    return [Entry("Spellcasting", f"{opening}\n{spell_lines(groups)}")]
