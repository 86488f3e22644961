"""Tie-breakers and roll-offs, among the first `count` slots of `f.fresh`."""

from fracas.initiative.ties import MOST_ROLLOFFS
from fracas.lab import tally
from fracas.lab.kernel import formulas
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template


@inlined
def settle(t: Template, f: Fray, count: int, placed: int) -> None:
    if t.close:
        _roll_off_close_scores(t, f, count, placed)
        return
    for column in range(t.ties):
        if t.tie_kind[column] == k.BY_FORMULA:
            for index in range(count):
                slot = f.fresh[index]
                f.ties[slot, column] = -formulas.real(formulas.value(t, f, t.tie[column, f.subject[slot]]))
        elif t.tie_kind[column] == k.BY_ENTRY:
            for index in range(count):
                f.ties[f.fresh[index], column] = f.lead[f.fresh[index]]
        else:
            _roll_off(t, f, count, placed, column)


@inlined
def _tied(f: Fray, a: int, b: int, column: int) -> bool:
    same = f.value[a] == f.value[b]
    for earlier in range(column):
        same &= f.ties[a, earlier] == f.ties[b, earlier]
    return same


@inlined
def _lead(f: Fray, a: int, b: int) -> float:
    """Above 0 if the roll-offs of `a` are the better."""
    for index in range(min(f.rolloffs[a], f.rolloffs[b])):
        if f.rolloff[a, index] != f.rolloff[b, index]:
            return f.rolloff[a, index] - f.rolloff[b, index]
    return float(f.rolloffs[a] - f.rolloffs[b])


@jitted
def _roll_the_level(t: Template, f: Fray, count: int, again: bool) -> bool:
    any_level = False
    for index in range(count):
        slot = f.fresh[index]
        if f.level[slot]:
            program, mode = t.rolloff, k.AS_WRITTEN
            if again and f.was_rolled[slot]:
                program, mode = t.score[f.subject[slot]], f.mode[slot]
            rolled = formulas.roll(t, f, program, t.rolloff_key[f.variant[slot], f.lead[slot]], mode)
            f.rolloff[slot, f.rolloffs[slot]] = formulas.real(rolled)
            f.rolloffs[slot] += 1
            f.outcome[tally.ROLLS] += 1
            f.level[slot], any_level = False, True
    return any_level


@jitted
def _roll_off(t: Template, f: Fray, count: int, placed: int, column: int) -> None:
    for index in range(count):
        f.rolloffs[f.fresh[index]], f.level[f.fresh[index]] = 0, False
    for _ in range(MOST_ROLLOFFS):
        for index in range(count):
            for other in range(index):
                a, b = f.fresh[index], f.fresh[other]
                if _tied(f, a, b, column) and not _lead(f, a, b):
                    f.level[a] = f.level[b] = True
        if not _roll_the_level(t, f, count, t.tie_kind[column] == k.REROLL):
            break
    for index in range(count):
        a, position = f.fresh[index], placed
        for other in range(count):
            if _tied(f, a, f.fresh[other], column):
                ahead = _lead(f, f.fresh[other], a)
                position += ahead > 0 or (ahead == 0 and other < index)
        f.ties[a, column] = position


@inlined
def _gap(t: Template, f: Fray, a: int, b: int) -> float:
    return f.value[b] - f.value[a] if t.lowest else f.value[a] - f.value[b]


@jitted
def _roll_off_close_scores(t: Template, f: Fray, count: int, placed: int) -> None:
    for index in range(count):
        slot = f.fresh[index]
        f.rolloffs[slot], f.level[slot] = 0, False
        while index and _gap(t, f, slot, f.ranked[index - 1]) > 0:
            f.ranked[index] = f.ranked[index - 1]
            index -= 1
        f.ranked[index] = slot
    for _ in range(MOST_ROLLOFFS if t.tie_kind[0] == k.ROLLOFF else 1):
        for index in range(count):
            for other in range(index + 1, count):
                a, b = f.ranked[index], f.ranked[other]
                if not _lead(f, a, b):
                    if _gap(t, f, a, b) <= t.close:
                        f.level[a] = f.level[b] = True
                    break
        if not _roll_the_level(t, f, count, False):
            break
    done = 0  # `level` now marks those who have a position
    while done < count:
        top = best = k.NONE
        for index in range(count):
            slot = f.ranked[index]
            if not f.level[slot]:
                top = slot if top == k.NONE else top
                if _gap(t, f, top, slot) <= t.close and (best == k.NONE or _lead(f, slot, best) > 0):
                    best = slot
        position = done
        for index in range(count):
            slot = f.ranked[index]
            if not f.level[slot] and _gap(t, f, top, slot) <= t.close and not _lead(f, slot, best):
                f.stands_at[slot], f.ties[slot, 0] = f.value[f.ranked[position]], placed + position
                f.level[slot] = True
                done += 1
