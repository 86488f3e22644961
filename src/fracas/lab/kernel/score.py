"""The `score` mechanism, with its surprise test and its circle."""

from fracas.initiative.score import UNSCORED
from fracas.initiative.ties import BEHIND
from fracas.lab import tally
from fracas.lab.kernel import formulas, order, ties
from fracas.lab.kernel import instructions as op
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, members
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.order import ABSENT, STAGE
from fracas.lab.kernel.template import Template
from fracas.model.limits import TURNS

WHOLE_PARTY = 0  # as the first seat, which comes before any real one
AFTER_THE_OTHER_SIDE, LATER = 1, 2  # bands of a round, which add up


@inlined
def place(t: Template, f: Fray, newcomers: int) -> None:
    placed, start, count = f.live_slots + (f.opener != k.NONE), f.places, 0
    for who in members(newcomers):
        variant = int(has(f.surprised, who))
        slot, fresh = order.slot_for(f, t.roller[variant, who], _tag(t, f, who))
        if fresh:
            f.fresh[count], f.lead[slot], f.subject[slot], f.variant[slot] = slot, who, who, variant
            count += 1
        f.members[slot] |= 1 << who
        f.slot_of[who] = slot
    if t.has_bearer:
        count = _find_bearers(t, f, count)
    for index in range(count):
        slot = f.fresh[index]
        who, f.mode[slot] = f.subject[slot], order.mode_for(t, f, f.members[slot], t.lowest)
        order.settle(t, f, slot, t.score[who], t.score_key[f.variant[slot], who], f.mode[slot])
        _count_number(t, f, who)
    if t.surprise == k.TESTED and f.surprised:
        _test_surprise(t, f, count)
    ties.settle(t, f, count, placed)
    for who in members(newcomers):
        _add_places(t, f, who)
    if t.clockwise and f.places > start:
        _seat(t, f, start)


@inlined
def _count_number(t: Template, f: Fray, who: int) -> None:
    if has(t.alone, who) and not t.clockwise and (f.rolled or (t.writes_constants and f.round == 1)):
        f.outcome[tally.NUMBERS] += 1


@inlined
def _tag(t: Template, f: Fray, who: int) -> formulas.Fraction:
    """Those of one kind whose scores are not rolled share one only if it is the same."""
    if t.rolls[t.score[who]] != k.ALWAYS and has(t.alone, who):
        score = formulas.roll(t, f, t.score[who], k.NONE, k.AS_WRITTEN)
        if not f.rolled:
            return score
    return order.NO_TAG


@jitted
def _find_bearers(t: Template, f: Fray, count: int) -> int:
    """Leaves those who have one, or need none, as the fresh."""
    kept = 0
    for index in range(count):
        slot = f.fresh[index]
        if not has(t.alone, f.lead[slot]):
            best = 0.0
            for who in members(t.side_group[f.lead[slot]] & f.standing):
                worth = formulas.real(formulas.value(t, f, t.bearer[who]))
                if worth > best:
                    best, f.subject[slot] = worth, who
            if not best:
                f.value[slot] = UNSCORED
                continue
        f.fresh[kept] = slot
        kept += 1
    return kept


@jitted
def _test_surprise(t: Template, f: Fray, count: int) -> None:
    for index in range(count):
        slot = f.fresh[index]
        if has(f.surprised, f.lead[slot]):
            who, lead = f.subject[slot], f.lead[slot]
            rolled = formulas.real(formulas.roll(t, f, t.test_roll[who], t.surprise_key[lead], k.AS_WRITTEN))
            passed = rolled <= formulas.real(formulas.value(t, f, t.at_most[who]))
            penalty = formulas.roll(t, f, t.passed[who] if passed else t.failed[who], t.penalty_key[lead], k.AS_WRITTEN)
            f.outcome[tally.ROLLS] += 2 if f.rolled else 1
            left = formulas.operate(f, op.SUBTRACT, (f.top[slot], f.bottom[slot]), penalty)
            order.keep_score(f, slot, left if left[0] > 0 else (0, 1))
            f.life[slot] = k.BRIEF


@inlined
def _add_places(t: Template, f: Fray, who: int) -> None:
    slot = f.slot_of[who]
    if f.value[slot] == UNSCORED:
        order.add_place(f, who, (order.staged(False, BEHIND), ABSENT, ABSENT), slot, False)
        return
    band, passing = 0, f.life[slot] == k.BRIEF
    if passing and not f.value[slot]:
        return
    if t.has_later and t.later[f.face + 1, who] != k.NONE and formulas.value(t, f, t.later[f.face + 1, who])[0]:
        band = LATER
    if f.face != k.NONE:
        other_side = k.TO_FOES if has(t.party, who) else k.TO_PARTY
        if t.face_first[f.face] == other_side:
            band += AFTER_THE_OTHER_SIDE
        passing |= t.face_moves[f.face]
    caught = order.at_disadvantage(t, f, who) and not f.was_rolled[slot]
    second = order.staged(caught and not has(t.names_disadvantage, who), band * TURNS)
    sign = 1.0 if t.lowest else -1.0
    added = order.add_place(f, who, (second, sign * f.stands_at[slot], 0.0), slot, passing or caught)
    f.slot[added] = slot
    if t.has_turns:
        _add_later_turns(t, f, who, second, sign)


@jitted
def _add_later_turns(t: Template, f: Fray, who: int, second: float, sign: float) -> None:
    slot, start = f.slot_of[who], f.places - 1
    formulas.give(f, 0, (f.top[slot], f.bottom[slot]))
    for turn in range(1, min(formulas.whole(formulas.value(t, f, t.turns[who])), TURNS)):
        formulas.give(f, 1, (turn, 1))
        count = f.value[slot] if t.turn_score[who] == k.NONE else formulas.real(formulas.value(t, f, t.turn_score[who]))
        added = order.add_place(f, who, (second + turn if t.in_passes else second, sign * count, 0.0), slot, False)
        f.slot[added] = slot
        for earlier in range(start, added):
            if f.rank_0[earlier] == f.rank_0[added] and f.rank_1[earlier] == f.rank_1[added]:
                f.again[added] = who * TURNS + turn


@jitted
def _seat(t: Template, f: Fray, start: int) -> None:
    if f.opener == k.NONE:
        best = start
        for each in range(start + 1, f.places):
            if (order.compare(t, f, each, best) or t.seat[f.who[each]] - t.seat[f.who[best]]) < 0:
                best = each
        f.opener = WHOLE_PARTY if t.by_sides and has(t.party, f.who[best]) else t.seat[f.who[best]]
    for each in range(start, f.places):
        who, stage = f.who[each], round(f.rank_0[each] / STAGE)
        lap = 1 if t.seat[who] < f.opener else 0
        f.rank_0[each], f.slot[each] = stage * STAGE + lap, k.NONE
        if has(t.party, who):
            f.rank_1[each], f.rank_2[each], f.team[each] = 0, t.seat[who], 1
        else:
            f.rank_1[each], f.rank_2[each], f.team[each] = 1, ABSENT, 0
