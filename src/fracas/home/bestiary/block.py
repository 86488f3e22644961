"""A creature of the library as the parts of a printed stat block."""

from msgspec import Struct
from msgspec.structs import replace

from fracas.books import lookup
from fracas.books.armour import armour_text
from fracas.books.catalog import rule_set_of_creature
from fracas.home.bestiary.index import challenge_text
from fracas.home.bestiary.layouts import book_of, boxes_of, name_of
from fracas.library.characters import SOURCES
from fracas.library.lines import weapons_in_full
from fracas.model.ability import Ability
from fracas.model.armour import ARMOUR, BY_PLACE
from fracas.model.creature import Creature
from fracas.model.errors import Malformed
from fracas.model.notation import ability_text, weapon_text
from fracas.model.state import EDITIONS
from fracas.model.stats import ABILITIES
from fracas.model.text import number

SIGNED = ("init", "spell_attack", "spell_mod", "prof", "perception")


class BlockFact(Struct, frozen=True):
    label: str
    value: str
    modifier: int | None = None


class BlockEntry(Struct, frozen=True):
    part: str  # trait, spell, or what it costs
    name: str
    text: str
    by_hand: bool = False


class CreatureBlock(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    rules: str  # their name
    source: str
    kind: str
    lines: list[BlockFact]
    columns: list[BlockFact]
    more: list[BlockFact]
    entries: list[BlockEntry]
    slots: list[int]
    text: str


def block_of(creature: Creature) -> CreatureBlock:
    rule_set, boxes = rule_set_of_creature(creature.rules), boxes_of(creature.rules)
    labels = {key: box.label for key, box in boxes.items()} | {"speed": "Speed"}
    left = {key: _shown(key, value) for key, value in creature.stats.items()}
    left |= {key: "yes" for key in left if key in boxes and boxes[key].tick}
    left |= {ARMOUR if key == BY_PLACE else key: _spaced(text) for key, text in creature.words.items()}
    if rule_set and "ac" in left:
        left["ac"] = armour_text(int(creature.stats["ac"]), rule_set)
    dice = creature.hp_dice.replace(" ", "")
    left["hp"] = f"{creature.hp} ({dice})" if creature.hp and dice else str(creature.hp or dice)

    def facts(keys: list[str]) -> list[BlockFact]:
        return [BlockFact(labels.get(key, key.replace("_", " ")), text) for key in keys if (text := left.pop(key, ""))]

    kind = " ".join(each.value for each in facts(["size", "type", "class"]))
    lines = facts(["ac", "hp", "speed"])
    columns = facts(list(rule_set.stats)) if rule_set else []
    if not columns:
        for name in ABILITIES:
            if name in creature.stats:
                columns.append(BlockFact(name, left.pop(name), int((creature.stats[name] - 10) // 2)))
    saves = [f"{name.capitalize()} {left.pop(f'{name}_save')}" for name in ABILITIES if f"{name}_save" in left]
    more = [BlockFact("Saves", ", ".join(saves))] if saves else []
    more += facts([key for key in labels if key in left]) + facts(list(left))
    more += [BlockFact(label, str(count)) for label, count in creature.counters.items()]
    more += [BlockFact("Marked", ", ".join(creature.flags))] if creature.flags else []
    attacks = [BlockEntry("action", it.name, weapon_text(replace(it, name=""))) for it in weapons_in_full(creature)]
    return CreatureBlock(
        name=creature.name,
        side="party" if "pc" in creature.flags else "foes",
        rules=name_of(creature.rules),
        source=creature.source,
        kind=kind,
        lines=lines,
        columns=columns,
        more=more,
        entries=[*attacks, *map(_entry, creature.abilities), *(_known(creature, each) for each in creature.knows)],
        slots=list(creature.spell_slots),
        text=creature.text,
    )


def _shown(key: str, value: float) -> str:
    if key == "cr":
        return challenge_text(value)
    return f"+{number(value)}" if value >= 0 and (key in SIGNED or key.endswith("_save")) else number(value)


def _spaced(text: str) -> str:
    return text.replace(", ", ",").replace(",", ", ")


def _entry(ability: Ability) -> BlockEntry:
    return BlockEntry(_part(ability), ability.name, ability_text(ability), not ability.played)


def _part(ability: Ability) -> str:
    if ability.level is not None:
        return "spell"
    return "trait" if ability.is_trait else ability.cost


def _known(creature: Creature, known: str) -> BlockEntry:
    own_first = sorted(EDITIONS, key=lambda each: SOURCES.get(each) != creature.source)
    try:
        found = (lookup.find_ability(book_of(creature.rules), edition, known) for edition in own_first)
        ability = next(filter(None, found), None)
    except Malformed as refusal:
        return BlockEntry("spell", known, refusal.cause, by_hand=True)
    return _entry(ability) if ability else BlockEntry("spell", known, "is in none of the books", by_hand=True)
