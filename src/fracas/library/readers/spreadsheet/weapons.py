"""A row's weapons, from whichever of the columns for attacks, bonuses and damage its sheet has."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from fracas.library.arithmetic import bonus_to_hit
from fracas.library.cleaning import add_weapon
from fracas.library.readers.damage_rows import table_weapons
from fracas.library.readers.old_school.attacks import DICE
from fracas.library.readers.old_school.harms import RIDERS
from fracas.library.readers.spreadsheet.attacks import exported_weapon, numbered_attack, read_attacks
from fracas.library.readers.spreadsheet.cells import Cells
from fracas.library.readers.spreadsheet.numbers import read_number
from fracas.model.combatant import Weapon
from fracas.model.errors import Malformed

MORE_THAN_DAMAGE = re.compile(r"[+(] ?[A-Za-z]{3}| or | plus ")
SPECIAL = re.compile(rf"(?:\+|plus|and) (?:{'|'.join(RIDERS)})", re.I)


def weapons_of(row: Cells) -> tuple[Weapon, ...]:
    """From columns such as Attack, To Hit and Damage. Its THAC0 must have been read."""
    if row.exported:
        return tuple(exported_weapon(part) for part in row.cell("attacks").split(";") if part.strip())
    if row.style == "rows":
        return _with_rows_of_damage(row)
    bonus = _take_bonus(row)
    key = "attack" if "attack" in row.cells else "attacks"
    count = row.number("attacks") if key == "attack" else None
    try:
        routine = read_attacks(row.cell(key), row.cell("damage"), bonus, several=(count or 0) > 1)
    except Malformed:
        row.leave_out(key)
        return ()
    weapons = routine.weapons
    if not weapons and "to_hit" in row.cells:
        weapons = (Weapon("attack", bonus or 0),)
    if routine.multiattack:
        row.stats["multiattack"] = routine.multiattack
    if count and count > 1:
        row.stats["multiattack"] = count
    for each, part in ((key, "attack"), ("damage", "damage")):
        if each == "damage" and each in row.cells and not any(weapon.damage for weapon in weapons):
            row.leave_out(each)
        elif each in row.cells:
            _account_for(row, row.titles[each], row.cells[each], routine.unread.get(part, []), weapons)
    return tuple(replace(each, damage_type=each.damage_type or row.cell("damage_type")) for each in weapons)


def with_numbered(row: Cells, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """With those of columns such as Attack 2 and Melee Damage, and each under a name of its own."""
    if row.numbered:
        weapons = tuple(each for each in weapons if each.damage or each.name != "attack")
    every: dict[str, Weapon] = {}
    for weapon in (*weapons, *_numbered(row)):
        add_weapon(every, weapon)
    return tuple(every.values())


def _numbered(row: Cells) -> Iterator[Weapon]:
    for which in sorted({column.attack for column, _ in row.numbered}):
        cells = [(column, cell) for column, cell in row.numbered if column.attack == which]
        found = numbered_attack(which, {column.part: cell for column, cell in reversed(cells)}, general_bonus(row))
        for column, cell in cells:
            _account_for(row, column.title, cell, found.unread.get(column.part, []), found.weapons)
        yield from found.weapons


def _account_for(row: Cells, title: str, cell: str, unread: list[str], weapons: tuple[Weapon, ...]) -> None:
    """Name the words of a cell that are not played, and keep it as text if it says more than dice."""
    if unread or MORE_THAN_DAMAGE.search(cell):
        row.text.append(f"{title}: {cell}")
    # Where no two attacks have the same dice, `with_specials` finds whose these are in the text.
    told_apart = len({each.damage for each in weapons if not each.rider}) == len(weapons)
    has_specials = row.style == "old-school" and told_apart
    for words in unread:
        if not (has_specials and DICE.search(cell) and SPECIAL.match(words)):
            whole = f"{title} '{cell[:40]}'"
            row.doubts.left_out.append(whole if words == cell else f"'{words[:40]}' in {whole}")


def general_bonus(row: Cells) -> int | None:
    """For attacks that give none of their own."""
    if to_hit := read_number(row.cell("to_hit")):
        return int(to_hit[0])
    return bonus_to_hit(row.stats["thac0"]) if "thac0" in row.stats else None


def _with_rows_of_damage(row: Cells) -> tuple[Weapon, ...]:
    """In a game whose weapons name a row of its tables, one column says all. The others are kept as text."""
    weapons: tuple[Weapon, ...] = ()
    for key in ("damage", "attack", "attacks"):
        if not weapons and (weapons := table_weapons(row.cell(key), row.doubts)):
            continue
        if key in row.cells:
            row.keep_as_text(key)
    if "to_hit" in row.cells:
        row.keep_as_text("to_hit")
    return weapons


def _take_bonus(row: Cells) -> int | None:
    """A lone number under Attack may be the bonus to hit, and is then no longer among the cells."""
    if row.number("to_hit") is None:
        lone = read_number(row.cell("attack"))
        if lone and not lone[1] and not _counts_attacks(row):
            del row.cells["attack"]
            return int(lone[0])
    return general_bonus(row)


def _counts_attacks(row: Cells) -> bool:
    """In an old-school book, "Att 2" is two attacks. But a spreadsheet keeps a typed +2 as 2."""
    if row.style != "old-school" or row.cell("attack")[0] in "+-" or "attacks" in row.cells:
        return False
    title = row.titles["attack"]
    is_short = title.casefold().strip(" .#") != "attack"
    meaning, other = ("how many attacks", "To Hit") if is_short else ("the bonus to hit", "Attacks")
    row.doubts.conventions.append(f"A number under {title[:40]} is {meaning}. If not, head it {other}.")
    return is_short
