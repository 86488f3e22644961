"""Scores that are remembered, places, and lining the places up as steps."""

from fracas.lab import tally
from fracas.lab.kernel import formulas
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template
from fracas.model.order import LATE, MAIN

STAGE = 4e9  # a rank's first two numbers are kept as one, the first times this
ABSENT = -1e300  # in place of the numbers that a short rank lacks
NO_TAG = (0, 0)  # in place of the fraction that tells apart one roller's scores


@inlined
def slot_for(f: Fray, roller: int, tag: formulas.Fraction) -> tuple[int, bool]:
    """Where that roller's score is, and whether it has yet to be settled."""
    slot = f.last_slot[roller]
    while slot != k.NONE:
        if f.roller[slot] == roller and (f.tag_top[slot], f.tag_bottom[slot]) == tag and f.life[slot] != k.FORGOTTEN:
            return slot, False
        slot = f.earlier[slot]
    slot = min(f.slots, k.SLOTS - 1)
    f.gave_up |= f.slots == k.SLOTS
    f.slots, f.live_slots = slot + 1, f.live_slots + 1
    f.roller[slot], f.tag_top[slot], f.tag_bottom[slot] = roller, tag[0], tag[1]
    f.earlier[slot] = k.NONE if f.gave_up else f.last_slot[roller]  # or a slot that is reused could lead to itself
    f.last_slot[roller] = slot
    f.members[slot], f.life[slot] = 0, k.LIVE
    return slot, True


@inlined
def settle(t: Template, f: Fray, slot: int, program: int, key: int, mode: int) -> None:
    keep_score(f, slot, formulas.roll(t, f, program, key, mode))
    f.was_rolled[slot] = f.rolled
    f.outcome[tally.ROLLS] += f.rolled


@inlined
def keep_score(f: Fray, slot: int, score: formulas.Fraction) -> None:
    f.top[slot], f.bottom[slot] = score
    f.value[slot] = f.stands_at[slot] = formulas.real(score)
    f.gave_up |= score[1] > 10_000  # the table keeps no finer fraction than that


@inlined
def edge_of(t: Template, f: Fray, members: int) -> int:
    """Of those who share a roll."""
    slow = t.slow | (f.surprised if t.surprise == k.DISADVANTAGE else 0)
    all_quick, all_slow = not members & ~t.quick, not members & ~slow
    return int(all_quick) - int(all_slow)


@inlined
def mode_for(t: Template, f: Fray, members: int, low_wins: bool) -> int:
    edge = edge_of(t, f, members)
    if not edge:
        return k.AS_WRITTEN
    return k.KEEP_HIGH if (edge > 0) != low_wins else k.KEEP_LOW


@inlined
def at_disadvantage(t: Template, f: Fray, who: int) -> bool:
    return t.surprise == k.DISADVANTAGE and has(f.surprised, who)


@inlined
def add_place(f: Fray, who: int, rank: tuple[float, float, float], team: int, passing: bool) -> int:
    place = f.places
    f.places += 1
    f.rank_0[place], f.rank_1[place], f.rank_2[place] = rank
    f.who[place], f.team[place], f.slot[place], f.again[place] = who, team, k.NONE, 0
    f.placed |= 1 << who
    if passing:
        f.passing |= 1 << who
    return place


@inlined
def staged(late: bool, second: float) -> float:
    return (LATE if late else MAIN) * STAGE + second


@inlined
def forget_all(f: Fray) -> None:
    for slot in range(f.slots):
        f.last_slot[f.roller[slot]] = k.NONE
    f.slots = f.live_slots = 0
    f.opener = k.NONE
    unplace_all(f)


@inlined
def unplace_all(f: Fray) -> None:
    f.places = f.placed = f.passing = 0
    f.changed = True


@jitted
def forget_what_passes(f: Fray) -> None:
    for slot in range(f.slots):
        if f.life[slot] == k.BRIEF:
            f.life[slot], f.live_slots = k.FORGOTTEN, f.live_slots - 1
    kept = 0
    for place in range(f.places):
        if not has(f.passing, f.who[place]):
            f.rank_0[kept], f.rank_1[kept], f.rank_2[kept] = f.rank_0[place], f.rank_1[place], f.rank_2[place]
            f.who[kept], f.team[kept] = f.who[place], f.team[place]
            f.slot[kept], f.again[kept] = f.slot[place], f.again[place]
            kept += 1
    f.places, f.placed, f.passing, f.changed = kept, f.placed & ~f.passing, 0, True


@inlined
def compare(t: Template, f: Fray, a: int, b: int) -> float:
    """Below 0 if place `a` is earlier, and 0 if they make one step."""
    ahead = f.rank_0[a] - f.rank_0[b] or f.rank_1[a] - f.rank_1[b] or f.rank_2[a] - f.rank_2[b]
    if ahead:
        return ahead
    one, other = f.slot[a], f.slot[b]
    if one != other and min(one, other) != k.NONE:
        for column in range(t.ties):
            if f.ties[one, column] != f.ties[other, column]:
                return f.ties[one, column] - f.ties[other, column]
    return float(f.again[a] - f.again[b])


@inlined
def line_up(t: Template, f: Fray) -> None:
    count = f.places
    # Counting on a rough key has no branch to guess wrong, and leaves the exact sort little to do.
    for place in range(count):
        f.rough[place] = f.rank_0[place] * 64 + max(f.rank_1[place], -1e6) + place / 1024
    for place in range(count):
        f.order[place] = k.NONE
    for place in range(count):
        position, rough = 0, f.rough[place]
        for other in range(count):
            position += f.rough[other] < rough
        while f.order[position] != k.NONE:
            position += 1
        f.order[position] = place
    level = False
    for index in range(1, count):
        place = f.order[index]
        while index:
            ahead = compare(t, f, f.order[index - 1], place)
            level |= ahead == 0
            if ahead <= 0:
                break
            f.order[index] = f.order[index - 1]
            index -= 1
        f.order[index] = place
    steps = 0
    for index in range(count):
        place = f.order[index]
        if level and index and not compare(t, f, f.order[index - 1], place):
            f.step[steps - 1] |= 1 << f.who[place]
            f.together[steps - 1] |= f.team[place] != f.team[f.order[index - 1]]
        else:
            f.step[steps], f.together[steps] = 1 << f.who[place], False
            f.late[steps] = f.rank_0[place] > (MAIN + 0.5) * STAGE
            steps += 1
    f.steps, f.changed = steps, False
