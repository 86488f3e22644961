"""The columns Abilities, Knows and Spell Slots of Fracas's own export."""

import re

from msgspec.structs import replace

from fracas.books.notation.abilities import read_ability, read_rider
from fracas.library.cleaning import one_line
from fracas.model import limits
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.errors import Malformed
from fracas.model.notation import ability_line, weapon_text

ABILITY_COLUMNS = ("abilities", "knows", "spell_slots")
RIDER = "on a hit with "


def ability_lines(creature: Creature) -> list[str]:
    """One for each ability, and one for each weapon's rider."""
    riders = (
        f"{RIDER}{each.name}:{weapon_text(Weapon('', rider=each.rider)).removeprefix(',')}"
        for each in creature.weapons
        if each.rider
    )
    return [*riders, *map(ability_line, creature.abilities)]


def with_ability_cells(creature: Creature, cells: dict[str, str], left_out: list[str]) -> Creature:
    weapons, abilities = {each.name: each for each in creature.weapons}, []
    lines = [one_line(line) for line in cells.get("abilities", "").splitlines() if line.strip()]
    for line in lines[: limits.ABILITIES]:
        try:
            if not line.startswith(RIDER):
                abilities.append(read_ability(line))
            elif name := next((each for each in weapons if line.startswith(f"{RIDER}{each}:")), ""):
                weapons[name] = replace(weapons[name], rider=read_rider(name, line.removeprefix(f"{RIDER}{name}:")))
            else:
                raise Malformed("It has no such attack.")
        except Malformed as refusal:
            left_out.append(f"the ability '{line[:40]}'. {refusal.cause}")
    if len(lines) > limits.ABILITIES:
        left_out.append(f"its abilities past {limits.ABILITIES}")
    slots = re.split("[ ,/]+", cells.get("spell_slots", "").strip())
    is_read = len(slots) < 10 and all(re.fullmatch("[0-9]{1,2}", each) for each in slots)
    if any(slots) and not is_read:
        left_out.append(f"the spell slots '{cells['spell_slots'][:40]}'")
    knows = (one_line(each)[: 2 * limits.NAME] for each in cells.get("knows", "").split(",") if each.strip())
    return replace(
        creature,
        weapons=tuple(weapons.values()),
        abilities=tuple(abilities),
        knows=tuple(knows)[: limits.ABILITIES],
        spell_slots=tuple(map(int, slots)) if is_read else (),
    )
