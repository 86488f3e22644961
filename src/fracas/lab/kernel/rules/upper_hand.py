"""Who is winning each melee, and who has charged."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, members
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import effects
from fracas.lab.kernel.template import Template


@inlined
def note_blow(t: Template, f: Fray, who: int, target: int, damage: int) -> None:
    if t.winning != k.NONE and who != k.NONE:
        f.people[who].blows |= 1 << target
        f.people[target].blows |= 1 << who
        f.people[who].dealt += damage


@jitted
def as_round_ends(t: Template, f: Fray) -> None:
    winners = seen = 0
    if t.winning != k.NONE:
        for who in members(f.present):
            if f.people[who].blows and not has(seen, who):
                melee = _melee_of(f, who)
                winners, seen = winners | _winners(t, f, melee), seen | melee
    for who in members(seen):
        f.people[who].blows = f.people[who].dealt = 0
    for who in members(winners & f.standing):
        effects.put_on_until(t, f, who, t.winning, f.round + 1)
    if t.charging != k.NONE:
        for who in members(f.charged & f.standing):
            effects.put_on_until(t, f, who, t.charging, f.round + 1)
    f.charged = 0


@inlined
def _melee_of(f: Fray, who: int) -> int:
    melee, read = 1 << who, 0
    while melee & ~read:
        each = first(melee & ~read)
        melee, read = melee | f.people[each].blows, read | 1 << each
    return melee


@inlined
def _winners(t: Template, f: Fray, melee: int) -> int:
    winners, most = 0, k.NONE
    for side in range(t.sides):
        own, dealt = melee & t.side_members[side], 0
        for who in members(own):
            dealt += f.people[who].dealt
        if own and dealt >= most:
            winners = own if dealt > most else 0  # at a tie, nobody
            most = dealt
    return winners if melee & ~winners & f.standing else 0
