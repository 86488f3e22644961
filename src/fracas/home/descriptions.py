"""Creatures and systems as the JSON that the command line and the server both give."""

import re
from typing import TypedDict

from fracas.initiative.validation import stats_of
from fracas.library.lines import lines_of, saves_named, weapons_in_full
from fracas.model.ability import Ability, Saving, damage_in, every_step
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.meaning import When
from fracas.model.notation import weapon_text
from fracas.model.system import Option, System

ADDED = re.compile(r'add ((?:\d+ )?(?:"[^"]+"|[^=]+?(?= \S+=| pc\b|$)))')
IN_A_WAVE, CALLED_OFF = re.compile(r" wave=(\d+)"), re.compile(r"wave (\d+):? *none$")
MOST_ADDED = 6


class OptionDescription(TypedDict):
    default: str | int
    values: list[str]
    help: str


class SystemDescription(TypedDict):
    id: str
    name: str
    family: str
    summary: str
    rule: str
    credit: str
    rulings: list[str]
    options: dict[str, OptionDescription]
    stats: list[str]


class AttackDescription(TypedDict):
    name: str
    bonus: int | None
    damage: str | None
    all_damage: str | None
    damage_type: str | None
    reach: bool
    range: int | None
    swings: int
    text: str


class SaveDescription(TypedDict):
    stat: str
    dc: int | None


class AbilityDescription(TypedDict):
    name: str
    text: str
    played: bool
    save: SaveDescription | None
    damage: list[str]
    recharge: int | None
    uses: int | None


class CreatureDescription(TypedDict):
    name: str
    rules: str
    source: str
    ac: float | None
    hp: int | None
    hp_dice: str | None
    dex: float | None
    attacks: list[AttackDescription]
    stats: dict[str, float | str]
    flags: tuple[str, ...]
    counters: dict[str, int]
    text: str
    abilities: list[AbilityDescription]
    knows: tuple[str, ...]
    spell_slots: tuple[int, ...]


def system(system: System) -> SystemDescription:
    return {
        "id": system.id,
        "name": system.name,
        "family": system.family,
        "summary": system.summary,
        "rule": system.rule,
        "credit": system.credit,
        "rulings": list(system.rulings),
        "options": options(system.options),
        "stats": list(stats_of(system)),
    }


def encounter(commands: str) -> str:
    """Its opening comment, or else the first that it adds."""
    lines = commands.split("\n")
    if lines[0].startswith("#"):
        return lines[0][1:].strip()
    adding: list[tuple[str, str]] = []  # each with the round of its wave, if it has one
    for line in lines:
        if called_off := CALLED_OFF.match(line):
            adding = [each for each in adding if each[1] != called_off[1]]
        elif found := ADDED.match(line):
            adding.append((found[1].replace('"', ""), wave[1] if (wave := IN_A_WAVE.search(line)) else ""))
    added = [name for name, _ in adding]
    return ", ".join(added[:MOST_ADDED]) + ("…" if len(added) > MOST_ADDED else "")


def options(known: dict[str, Option]) -> dict[str, OptionDescription]:
    return {
        name: {"default": each.default, "values": list(each.values), "help": each.help} for name, each in known.items()
    }


def creature(creature: Creature) -> CreatureDescription:
    stats = {key: int(value) if value == int(value) else value for key, value in creature.stats.items()}
    return {
        "name": creature.name,
        "rules": creature.rules,
        "source": creature.source,
        "ac": stats.get("ac"),
        "hp": creature.hp,
        "hp_dice": _compact(creature.hp_dice),
        "dex": stats.get("dex"),
        "attacks": [
            {
                "name": weapon.name,
                "bonus": weapon.bonus,
                "damage": _first_term(_compact(_usual_damage(weapon))),
                "all_damage": _compact(_usual_damage(weapon)),
                "damage_type": weapon.damage_type or None,
                "reach": weapon.reach,
                "range": weapon.range or None,
                "swings": weapon.swings,
                "text": weapon_text(weapon),
            }
            for weapon in weapons_in_full(creature)
        ],
        "stats": {**stats, **creature.words},
        "flags": creature.flags,
        "counters": creature.counters,
        "text": creature.text,
        "abilities": [_ability(creature, each, line) for each, line in lines_of(creature)],
        "knows": creature.knows,
        "spell_slots": creature.spell_slots,
    }


def _ability(creature: Creature, ability: Ability, line: str) -> AbilityDescription:
    """A rider's damage begins with its weapon's own. What is played by hand has the save that its text names."""
    steps, pools = every_step(ability.steps), {each.name.casefold(): each.limit for each in creature.abilities}
    own = [weapon.damage for weapon in creature.weapons if weapon.rider is ability and weapon.damage]
    saves = [(step.stat, step.dc) for step in steps if isinstance(step, Saving)] or saves_named(ability.note)
    limit = ability.limit or pools.get(ability.pool)
    count = int(limit.amount) if limit and limit.amount.isdigit() else None
    recharges = bool(limit and limit.per == "recharge")
    return {
        "name": ability.name,
        "text": line,
        "played": ability.played,
        "save": _save(*saves[0]) if saves else None,
        "damage": [_compact(each) or "" for each in (*own, *(step.amount for step in damage_in(tuple(steps))))],
        "recharge": count if recharges else None,
        "uses": None if recharges else count,
    }


def _save(stat: str, dc: str) -> SaveDescription:
    return {"stat": stat, "dc": int(dc) if dc.isdigit() else None}


def _usual_damage(weapon: Weapon) -> str:
    """All that a hit by an unhurt creature is sure to deal, as one sum."""
    dice = _compact(weapon.damage) or ""
    if not weapon.rider:
        return dice
    for step in damage_in(weapon.rider.steps):
        own, more = re.match(r"([0-9]+)(d.*)", dice), re.match(r"([0-9]+)d", step.amount)
        if own and more and step.when == (When(("bloodied",), unless=True),):
            dice = f"{int(own[1]) + int(more[1])}{own[2]}"
        elif not step.when:
            dice = "+".join(filter(None, (dice, step.amount)))
    return dice


def _compact(dice: str) -> str | None:
    """As stat blocks write it: 1d6+2."""
    return re.sub(r"(?<![0-9])d", "1d", dice.replace(" ", "")) or None


def _first_term(dice: str | None) -> str | None:
    """With its modifier: the 2d10+8 of 2d10+8+2d6."""
    first = re.match(r"[0-9]+(d[0-9]+)?([-+][0-9]+(?![0-9d]))?", dice or "")
    return first[0] if first else dice
