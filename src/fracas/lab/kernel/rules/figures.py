"""An ability's amounts, which may name the damage that it has dealt or that set it off."""

from fracas.lab.kernel import dice, formulas
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.codes import Purpose
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined
from fracas.lab.kernel.template import Template
from fracas.model import limits


@inlined
def give(f: Fray, damage: int) -> None:
    formulas.give(f, 0, (damage, 1))


@inlined
def number(t: Template, f: Fray, program: int, damage: int) -> int:
    """For what is never rolled, such as a DC."""
    if program == k.NONE:
        return 0
    give(f, damage)
    return formulas.next_part(t, f, program, k.AS_WRITTEN)


@inlined
def rolled(t: Template, f: Fray, who: int, program: int, purpose: int, damage: int) -> int:
    give(f, damage)
    return formulas.whole_roll(t, f, program, dice.key_of(t, who, purpose), k.AS_WRITTEN)


@inlined
def amount(total: int) -> int:
    return max(0, min(total, limits.NUMBER))


@inlined
def roll_damage(t: Template, f: Fray, program: int, key: int) -> int:
    return amount(formulas.whole_roll(t, f, program, key, dice.damage_mode(t, False)))


@inlined
def damage_die(t: Template, f: Fray, who: int, sides: int) -> int:
    return sides if t.max_damage else dice.die(f, dice.key_of(t, who, Purpose.DAMAGE), sides)
