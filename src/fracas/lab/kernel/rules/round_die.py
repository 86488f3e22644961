"""The die that is rolled for a round, and what its faces do."""

from fracas.lab import tally
from fracas.lab.kernel import dice, formulas, order, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, members
from fracas.lab.kernel.codes import Chore
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import effects, jobs
from fracas.lab.kernel.rules.meanings import end_effects
from fracas.lab.kernel.tables import Face
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@jitted
def roll(t: Template, f: Fray) -> None:
    if t.only_if != k.NONE and not formulas.value(t, f, t.only_if)[0]:
        return
    face = f.face = dice.die(f, t.die_key, t.faces) - 1
    f.outcome[tally.ROLLS] += 1
    tracing.note(f, k.NONE, Operation.ROUND_DIE, k.NONE, face + 1)
    for at in range(t.first_part[face], t.first_part[face + 1]):
        _do(t, f, t.face_parts[at])
    f.in_melee = 0
    if t.face_moves[face]:
        order.unplace_all(f)


@inlined
def _do(t: Template, f: Fray, face: Face) -> None:
    reached = _reached(t, f, face.to)
    if face.damage != k.NONE and reached:
        jobs.damage_later(f, reached, face.damage, t.typeless, 0, t.die_name)
    if face.meaning != k.NONE:
        for who in members(reached):
            effects.put_on_until(t, f, who, face.meaning, f.round)
    if face.ends_effects:
        for each in members(f.lasting):
            if not (face.spares_saves and f.effects[each].save != k.NONE):
                end_effects(t, f, 1 << each)
        effects.save_later(f, f.lasting, False)
    if face.morale:
        jobs.later(f, Chore.MORALE, f.standing & t.fighters & ~t.party & ~t.pcs)


@inlined
def _reached(t: Template, f: Fray, to: int) -> int:
    standing = f.standing & t.fighters
    if to == k.TO_PARTY:
        return standing & t.party
    if to == k.TO_FOES:
        return standing & ~t.party
    if to == k.TO_MELEE and t.has_map:
        for who in members(standing):
            standing &= ~bit_if(not f.people[who].engaged, who)
    elif to == k.TO_MELEE:
        standing &= f.in_melee
    return standing
