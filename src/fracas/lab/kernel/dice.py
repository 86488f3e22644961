"""Keyed dice. A roll is used up once, however many dice it has."""

from numpy import int64, uint64

from fracas.dice import keyed
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import rarely
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template
from fracas.model.limits import EXPLOSIONS

GOLDEN = uint64(keyed.GOLDEN)


@inlined
def mix(value: uint64) -> uint64:
    value = (value ^ (value >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> uint64(27))) * uint64(0x94D049BB133111EB)
    return value ^ (value >> uint64(31))


@inlined
def use_up(f: Fray, key: int, rolls: int) -> None:
    f.next_roll[key] += uint64(rolls) * GOLDEN


@inlined
def _face(bits: uint64, sides: int) -> int:
    return 1 + int(int64((bits >> uint64(32)) * uint64(sides) >> uint64(32)))


@inlined
def peek(f: Fray, key: int, count: int, sides: int) -> int:
    """The sum of one or more dice, which are not used up."""
    bits = mix(f.next_roll[key] + GOLDEN)
    total = _face(bits, sides)
    while rarely(count > 1):
        bits = mix(bits + GOLDEN)
        total += _face(bits, sides)
        count -= 1
    return total


@inlined
def die(f: Fray, key: int, sides: int) -> int:
    face = peek(f, key, 1, sides)
    use_up(f, key, 1)
    return face


@inlined
def begin(f: Fray, key: int) -> None:
    """A roll of several parts, which is one question at the table."""
    f.bits, f.rolled = f.next_roll[key], False


@inlined
def end(f: Fray, key: int) -> None:
    use_up(f, key, int(f.rolled))


@inlined
def next_die(f: Fray, sides: int) -> int:
    f.bits, f.rolled = mix(f.bits + GOLDEN), True
    return _face(f.bits, sides)


@inlined
def next_dice(f: Fray, count: int, sides: int, mode: int) -> int:
    if mode in (k.DOUBLED, k.MAXIMUM_DOUBLED):
        count *= 2
    if mode >= k.MAXIMUM:
        return count * sides
    total = 0
    for _ in range(count):
        total += next_die(f, sides)
    return total


@inlined
def key_of(t: Template, who: int, purpose: int) -> int:
    return t.own_key[who, purpose]


@inlined
def damage_mode(t: Template, critical: bool) -> int:
    if t.max_damage:
        return k.MAXIMUM_DOUBLED if critical else k.MAXIMUM
    return k.DOUBLED if critical else k.AS_WRITTEN


@inlined
def kept(one: int, other: int, high: bool) -> int:
    """Of two rolls."""
    return max(one, other) if high else min(one, other)


@jitted
def term(f: Fray, count: int, sides: int, keep: int, explodes: int, mode: int) -> int:
    """Such as `4d6kh3`. To keep the lowest, `keep` is below 0."""
    f.rolled = True
    if mode >= k.MAXIMUM:
        most = (abs(keep) if keep else count) * sides
        return 2 * most if mode == k.MAXIMUM_DOUBLED else most
    one = _throw(f, count, sides, keep, explodes)
    if mode == k.AS_WRITTEN:
        return one
    other = _throw(f, count, sides, keep, explodes)
    if mode == k.DOUBLED:
        return one + other
    return kept(one, other, mode == k.KEEP_HIGH)


@jitted
def _throw(f: Fray, count: int, sides: int, keep: int, explodes: int) -> int:
    """`f.shown` has the dice, with those that are kept first."""
    total = 0
    for index in range(count):
        shown = 0
        for _ in range(1 + EXPLOSIONS if explodes else 1):
            face = next_die(f, sides)
            shown += face
            if face != sides:
                break
        total += shown
        while keep and index and (f.shown[index - 1] - shown) * keep < 0:
            f.shown[index] = f.shown[index - 1]
            index -= 1
        f.shown[index] = shown
    for index in range(abs(keep) if keep else count, count):
        total -= f.shown[index]
    return total
