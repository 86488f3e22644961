"""Damage that is kept apart by its type."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Dealt
from fracas.lab.kernel.rules import jobs


@inlined
def add(f: Fray, dealt: Dealt, damage_type: int, amount: int) -> None:
    for at in range(dealt.count):
        if dealt.types[at] == damage_type:
            dealt.amounts[at] += amount
            return
    last = jobs.room(f, dealt.count, k.AT_ONCE)
    dealt.types[last], dealt.amounts[last], dealt.count = damage_type, amount, last + 1


@inlined
def total_of(dealt: Dealt) -> int:
    """Any type that has come to less than nothing is made nothing."""
    total = 0
    for at in range(dealt.count):
        dealt.amounts[at] = max(0, dealt.amounts[at])
        total += dealt.amounts[at]
    return total


@jitted
def scale(dealt: Dealt, total: int) -> None:
    """Each type keeps its share, and the first takes what rounding leaves over."""
    whole, left = total_of(dealt), total
    for at in range(1, dealt.count):
        dealt.amounts[at] = dealt.amounts[at] * total // whole if whole else 0
        left -= dealt.amounts[at]
    dealt.amounts[0] = left
