"""The start of a fight, and the start and the end of a round."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import bit_if, has, members
from fracas.lab.kernel.codes import Preset, Status
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import book, dying, effects, status, upper_hand
from fracas.lab.kernel.rules.meanings import bearing
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@jitted
def set_up(t: Template, f: Fray) -> None:
    f.present, f.down, f.stable = ((1 << t.size) - 1) & ~t.to_come, t.down, t.stable
    f.gone = f.present & ~(f.standing | f.down | f.stable)
    f.taking = f.standing | ((t.party | t.lingering) & (f.down | f.stable))
    f.surprised, f.skipping = f.surprised & f.present, f.skipping & f.present
    f.in_melee = f.charged = f.reacting = f.up = f.begun = f.job_count = f.amounts_count = f.depth = 0
    f.holding_back = f.casting = f.about_to_cast = 0
    f.acting = f.first_job = f.actor = k.NONE
    f.spent_a_slot = False
    f.stirred, f.clock = False, k.MOST  # later than any link that there is
    for at in range(t.counter_count):
        f.counters[at] = t.counters[at]
    for at in range(t.effect_count):
        f.effects[at] = t.effects[at]
    f.effect_count, f.lasting = t.effect_count, (1 << t.effect_count) - 1
    for each in range(t.linkable):
        f.people[each] = t.people[each]
        for other in members(t.people[each].links):
            f.linked_at[each, other] = t.linked_at[each, other]
    for zone in range(t.zones + 1):
        f.occupants[zone] = 0
    for who in range(t.size):
        f.occupants[f.people[who].zone + 1] |= 1 << who
        f.reacting |= bit_if(Preset.NONE < f.people[who].reaction < Preset.ABILITY, who)
        if t.sheets[who].traits != k.NONE or f.people[who].effects | f.people[who].links or not has(f.standing, who):
            bearing(t, f, who)


@inlined
def begin_step(f: Fray) -> None:
    """Or a round. What returns with any turn is known by this."""
    f.clock += 1
    f.step_began = f.clock


@inlined
def bring_waves(t: Template, f: Fray) -> int:
    """Returns those who have come."""
    before = f.present
    for who in members(t.to_come & ~f.present):
        if t.comes_in[who] <= f.round:
            f.present |= 1 << who
            f.surprised |= bit_if(has(t.surprised, who), who)
            f.skipping |= bit_if(has(f.surprised, who) and t.surprise == k.SKIP, who)
            status.mark(t, f, who, Status.UP)
            tracing.note(f, who, Operation.ARRIVE, k.NONE, 0)
    return f.present & ~before


@jitted
def end_round(t: Template, f: Fray) -> None:
    effects.as_round_ends(t, f)
    dying.as_round_ends(t, f)
    upper_hand.as_round_ends(t, f)
    f.stirred = True
    book.finish(t, f)


@jitted
def most_hit_points(t: Template, f: Fray) -> tuple[int, int]:
    """Of the party, and of the foes."""
    party = foes = 0
    for who in members(f.present & t.fighters):
        if has(t.party, who):
            party += t.max_hp[who]
        else:
            foes += t.max_hp[who]
    return party, foes
