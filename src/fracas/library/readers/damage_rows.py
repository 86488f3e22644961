"""What a Troika! enemy hits with: a weapon's row by name, a spell's, or seven numbers of its own."""

import re

from msgspec.structs import replace

from fracas.books.catalog import find_rule_set
from fracas.books.lookup import find_ability
from fracas.books.weapons import lacks_a_row
from fracas.library.readers.doubts import Doubts
from fracas.model.ability import damage_in
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature

RULES = "troika"
GAP = r"[\s,;:/|-]{1,9}"
SEVEN = GAP.join([r"([0-9]{1,3})"] * 7)
NUMBERS = re.compile(rf"(?<![0-9]){SEVEN}(?![0-9+]|{GAP}[0-9])")
TABLE = re.compile(rf"{GAP.join('1234567')}\+[\s|]*([^\W\d][^\n0-9]{{0,60}})?{SEVEN}(?![0-9])")
DAMAGE_LINE = re.compile(r"(?i)\bdamage(?::| (?=as |[0-9]))(.*)")
ANY_WEAPON = re.compile(r"(?:an? |by |per |their )*weapons?")
USUAL = "sword"
ALL_ARMOUR = 9  # points to ignore, which is more than anyone wears
MOST_TABLES = 5  # in one enemy's text
SPELL_RANGE = 60  # in feet, where the spell gives none


def enemy_weapons(damage: str, text: str, doubts: Doubts) -> tuple[Weapon, ...]:
    """A table in its text is one more attack, or its only one."""
    opens_a_table = re.match(GAP.join("1234567") + r"\+", damage)
    weapons = [] if opens_a_table else list(table_weapons(damage, doubts))
    for found in list(TABLE.finditer(text))[:MOST_TABLES]:
        name = (found[1] or "").strip(" :/|-").casefold()
        if name in ("", "damage"):
            name = "special" if weapons else "attack"
        if weapons:
            doubts.guessed.append(f"The table in its text is taken for a melee attack, called {name}.")
        weapons.append(Weapon(name.strip(" #*"), row=tuple(map(int, found.groups()[1:])), ignores=int("#" in name)))
    return tuple(weapons)


def table_weapons(damage: str, doubts: Doubts) -> tuple[Weapon, ...]:
    """`as Spear or large_beast`, `as Jolt` or `tusks 2, 4, 4, 6, 8, 10, 12`."""
    damage = " ".join(damage[:200].replace("_", " ").split()).casefold()
    if own := NUMBERS.search(damage):
        name = re.sub("^(?:damage )?as ", "", damage[: own.start()]).strip(" :(#*[") or "attack"
        return (Weapon(name, row=tuple(map(int, own.groups())), ignores=int("#" in damage)),)
    names = (
        re.sub("^(?:damage )?as ", "", name.strip()) for name in re.split(",? or |,", re.split("[.;(]", damage)[0])
    )
    return tuple(_named(name, doubts) for name in names if name not in ("", "-", "none") and not name.isdigit())


def with_rows_from_text(creature: Creature) -> Creature:
    """One that was stored before rows were played. Its weapons that work stay as they are."""
    rules, stated = find_rule_set(RULES), DAMAGE_LINE.search(creature.text)
    if stated and NUMBERS.search(stated[1][:200]):
        kept = (each for each in creature.weapons if not lacks_a_row(each, rules))
        return replace(creature, weapons=(*table_weapons(stated[1], Doubts()), *kept))
    weapons = (_named(each.name, Doubts()) if each == Weapon(each.name) else each for each in creature.weapons)
    return replace(creature, weapons=tuple(weapons))


def _named(name: str, doubts: Doubts) -> Weapon:
    if ANY_WEAPON.fullmatch(name):
        doubts.guessed.append(f'Its weapon is left to you, and is taken for a {USUAL}. attack="axe" gives it another.')
        return Weapon(f"weapon as {USUAL}")
    if shifted := re.fullmatch(r"(.+?) ?([-+][0-9])", name):
        return replace(_named(shifted[1], doubts), damage_bonus=int(shifted[2]))
    if not lacks_a_row(Weapon(name), find_rule_set(RULES)):
        return Weapon(name)
    spell = find_ability(RULES, "", name.removesuffix(" spell"))
    if spell and (step := next((each for each in damage_in(spell.steps) if each.row), None)):
        ignores = ALL_ARMOUR if step.past_armour else 0
        return Weapon(name, row=step.row, range=spell.range or SPELL_RANGE, ignores=ignores)
    doubts.left_out.append(f"the damage of '{name[:40]}', which is no row of the game's. You will be asked it.")
    return Weapon(name)
