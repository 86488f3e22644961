"""Damage that armour soaks: read from a weapon's row, or rolled against toughness."""

from fracas.lab.kernel import dice, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.codes import Purpose
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Hit
from fracas.lab.kernel.rules import figures
from fracas.lab.kernel.tables import Weapon
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.model import limits


@jitted
def on_the_row(t: Template, f: Fray, hit: Hit) -> int:
    weapon = t.weapons[hit.weapon]
    if weapon.damage == k.NONE:  # the GM would be asked
        return 0
    armour = max(0, t.sheets[hit.target].soak - weapon.ignores)
    roll = figures.roll_damage(t, f, weapon.damage, dice.key_of(t, hit.who, Purpose.DAMAGE))
    amount = max(1, roll + hit.added + weapon.damage_bonus - armour)
    if weapon.row < weapon.row_end:
        amount = t.listed[min(weapon.row + amount, weapon.row_end) - 1]
    return 2 * amount if hit.critical else amount


@jitted
def against_toughness(t: Template, f: Fray, hit: Hit) -> int:
    weapon = t.weapons[hit.weapon]
    total = figures.roll_damage(t, f, weapon.damage, dice.key_of(t, hit.who, Purpose.DAMAGE))
    if total == t.damage_die and not (weapon.own_dice or t.max_damage) and _confirmed(t, f, hit):
        for _ in range(limits.EXPLOSIONS):
            face = figures.damage_die(t, f, hit.who, t.damage_die)
            total += face
            if face != t.damage_die:
                break
    strength = (weapon.strength or t.sheets[hit.who].strength) + weapon.damage_bonus
    through = (total + strength) * (2 if hit.critical else 1) - t.sheets[hit.target].toughness
    armour = t.armour[hit.target, hit.place]
    if armour == k.LEATHER:
        armour = 0 if 0 < t.leather_up_to < through else 1
    return max(0, through - max(0, armour - weapon.ignores))


@inlined
def _confirmed(t: Template, f: Fray, hit: Hit) -> bool:
    face = dice.die(f, dice.key_of(t, hit.who, Purpose.ATTACK), 100)
    tracing.note_deed(f, hit.who, Operation.ATTACK, k.NONE, face)
    return face <= skill_with(t, hit.who, t.weapons[hit.weapon])


@inlined
def skill_with(t: Template, who: int, weapon: Weapon) -> int:
    return t.sheets[who].missile_skill if weapon.ranged else t.sheets[who].melee_skill
