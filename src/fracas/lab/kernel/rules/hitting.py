"""The mechanisms that say who hits whom by one roll. `opposed` has the other."""

from fracas.lab.kernel import dice, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has
from fracas.lab.kernel.codes import Purpose
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import NO_HIT, Exchange, Hit, Swing
from fracas.lab.kernel.rules import modifiers, soaking
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.model.zones import COVER

MISS = Exchange(NO_HIT, NO_HIT, k.ENDLESS, False)


@inlined
def one_hit(swing: Swing, critical: bool, place: int, margin: int) -> Exchange:
    return Exchange(Hit(swing.who, swing.target, swing.weapon, critical, 0, place), NO_HIT, margin, False)


@inlined
def by_d20(t: Template, f: Fray, swing: Swing) -> Exchange:
    roll = f.rolls[0]
    roll.bonus += t.weapons[swing.weapon].to_hit + (t.joker_bonus if has(f.jokers, swing.who) else 0)
    total = modifiers.roll_d20(t, f, roll, Purpose.ATTACK)
    tracing.note_deed(f, swing.who, Operation.ATTACK, swing.target, total)
    margin = total - t.sheets[swing.target].ac - roll.armour - (COVER if swing.cover else 0)
    if roll.face == 20 or (t.criticals and roll.face >= max(2, roll.critical_on)):
        return one_hit(swing, t.criticals, 0, k.ENDLESS)
    if roll.face != 1 and roll.spares:
        margin += modifiers.make_up(t, f, roll, -margin)
    return MISS if roll.face == 1 or margin < 0 else one_hit(swing, t.criticals and roll.exposed, 0, margin)


@jitted
def by_percentile(t: Template, f: Fray, swing: Swing) -> Exchange:
    roll, weapon = f.rolls[0], t.weapons[swing.weapon]
    guard = roll.armour + (COVER * t.point if swing.cover else 0)
    most = soaking.skill_with(t, swing.who, weapon) + weapon.to_hit + roll.bonus - guard
    face, edge = _d100(t, f, swing), modifiers.edge_of(roll)
    if edge:
        face = dice.kept(face, _d100(t, f, swing), edge < 0)
    most += modifiers.rolled_apart(t, f, roll)
    most += modifiers.make_up(t, f, roll, face - most)
    return MISS if face > most else one_hit(swing, roll.exposed, t.body_place[face], most - face)


@inlined
def _d100(t: Template, f: Fray, swing: Swing) -> int:
    face = dice.die(f, dice.key_of(t, swing.who, Purpose.ATTACK), 100)
    tracing.note_deed(f, swing.who, Operation.ATTACK, swing.target, face)
    return face
