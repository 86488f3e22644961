"""Keyed dice, and the machine that works out a postfix formula in exact fractions."""

from math import gcd

from numpy import int64, uint64

from fracas.dice import keyed
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, likely
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.records import Fray, Template
from fracas.model.limits import DICE, EXPLOSIONS, SIDES

GOLDEN = uint64(keyed.GOLDEN)
Fraction = tuple[int, int]


@inlined
def mix(value: uint64) -> uint64:
    value = (value ^ (value >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> uint64(27))) * uint64(0x94D049BB133111EB)
    return value ^ (value >> uint64(31))


@inlined
def _begin(f: Fray, key: int) -> uint64:
    return f.next_roll[key]


@inlined
def use_up(f: Fray, key: int, rolls: int) -> None:
    f.next_roll[key] += uint64(rolls) * GOLDEN


@inlined
def _face(bits: uint64, sides: int) -> int:
    return 1 + int(int64((bits >> uint64(32)) * uint64(sides) >> uint64(32)))


@inlined
def peek(f: Fray, key: int, count: int, sides: int) -> int:
    """The sum of one or more dice, which are not used up."""
    bits = mix(_begin(f, key) + GOLDEN)
    total = _face(bits, sides)
    while not likely(count <= 1):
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
def roll(t: Template, f: Fray, program: int, key: int, mode: int) -> Fraction:
    """Sets `f.rolled`. With a key of NONE, the dice show nothing in particular and are not used up."""
    if t.start[program] != k.NONE or mode != k.AS_WRITTEN:
        return _roll_slowly(t, f, program, key, mode)
    total = t.bonus[program]
    f.rolled = t.count[program] != 0
    if t.count[program] and key != k.NONE:
        total += peek(f, key, t.count[program], t.sides_of[program])
        use_up(f, key, 1)
    return total, 1


@inlined
def value(t: Template, f: Fray, program: int) -> Fraction:
    """Of a formula that should have no dice in it, and counts as 0 if it has."""
    if t.start[program] == k.NONE and not t.count[program]:
        return t.bonus[program], 1
    top, bottom = _roll_slowly(t, f, program, k.NONE, k.AS_WRITTEN)
    return (0, 1) if f.rolled else (top, bottom)


@inlined
def begin(f: Fray, key: int) -> None:
    """A roll of several parts, which is one question at the table."""
    f.bits, f.rolled = _begin(f, key), False


@inlined
def end(f: Fray, key: int) -> None:
    use_up(f, key, int(f.rolled))


@inlined
def next_die(f: Fray, sides: int) -> int:
    f.bits, f.rolled = mix(f.bits + GOLDEN), True
    return _face(f.bits, sides)


@jitted
def next_part(t: Template, f: Fray, program: int, mode: int) -> int:
    """Rounded toward 0."""
    if t.start[program] != k.NONE:
        top, bottom = _run(t, f, t.start[program], mode)
        return top // bottom if top >= 0 else -(-top // bottom)
    return t.bonus[program] + next_dice(f, t.count[program], t.sides_of[program], mode)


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


@jitted
def whole_roll(t: Template, f: Fray, program: int, key: int, mode: int) -> int:
    """Of a roll of one part."""
    begin(f, key)
    rolled = next_part(t, f, program, mode)
    if mode < k.MAXIMUM:
        end(f, key)
    return rolled


@inlined
def key_of(t: Template, who: int, purpose: int) -> int:
    return t.own_key[who, purpose]


@inlined
def whole(number: Fraction) -> int:
    """Rounded down, and never below 0."""
    return max(0, number[0] if number[1] == 1 else number[0] // number[1])


@inlined
def real(number: Fraction) -> float:
    return float(number[0]) if number[1] == 1 else number[0] / number[1]


@jitted
def _roll_slowly(t: Template, f: Fray, program: int, key: int, mode: int) -> Fraction:
    f.rolled = False
    if key != k.NONE:
        f.bits = _begin(f, key)
    if t.start[program] != k.NONE:
        result = _run(t, f, t.start[program], mode)
    elif t.count[program]:
        result = _term(f, t.count[program], t.sides_of[program], 0, 0, mode) + t.bonus[program], 1
    else:
        result = t.bonus[program], 1
    if f.rolled and key != k.NONE:
        use_up(f, key, 1)
    return result


@jitted
def _term(f: Fray, count: int, sides: int, keep: int, explodes: int, mode: int) -> int:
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
    return max(one, other) if mode == k.KEEP_HIGH else min(one, other)


@jitted
def _throw(f: Fray, count: int, sides: int, keep: int, explodes: int) -> int:
    total = 0
    for index in range(count):
        shown = 0
        for _ in range(1 + EXPLOSIONS if explodes else 1):
            f.bits = mix(f.bits + GOLDEN)
            face = _face(f.bits, sides)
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


@jitted
def _run(t: Template, f: Fray, at: int, mode: int) -> Fraction:
    depth = 0
    while True:
        code, a, b = t.code[at, 0], t.code[at, 1], t.code[at, 2]
        at += 1
        top, bottom = 0, 1
        if code == k.NUMBER:
            top, bottom = a, b
        elif code == k.STOP:
            return f.tops[0], f.bottoms[0]
        elif code == k.DICE:
            top = _term(f, a, b, t.code[at - 1, 3], t.code[at - 1, 4], mode)
        elif code >= k.GIVEN:
            top, bottom = _fact(f, code, a, b)
        elif code == k.JUMP_IF_ZERO:
            depth -= 1
            if not f.tops[depth]:
                at = a
            continue
        elif code in (k.JUMP, k.JUMP_IF_OUT):
            if code == k.JUMP or not has(f.standing, b):
                at = a
            continue
        elif code == k.GATHER:  # under the member's value are the count so far, and under that the result so far
            depth -= 1
            f.tops[depth - 2], f.bottoms[depth - 2] = _gather(f, a, depth)
            f.tops[depth - 1] += 1
            continue
        elif code == k.CHOOSE:
            depth -= 3
            chosen = depth + (1 if f.tops[depth] else 2)
            top, bottom = f.tops[chosen], f.bottoms[chosen]
        elif k.ABS <= code <= k.CEIL:
            depth -= 1
            top, bottom = _of_one(code, f.tops[depth], f.bottoms[depth])
        else:
            depth -= 2
            left, right = (f.tops[depth], f.bottoms[depth]), (f.tops[depth + 1], f.bottoms[depth + 1])
            if code == k.GATHERED:
                top, bottom = operate(f, k.DIVIDE, left, right) if a == k.MEAN else left
            elif code != k.POOL:
                top, bottom = operate(f, code, left, right)
            elif whole(left) and whole(right):
                top = _term(f, min(whole(left), DICE), min(whole(right), SIDES), 0, 0, mode)
        if abs(top) > k.LARGEST:
            f.gave_up, top = True, 0
        f.tops[depth], f.bottoms[depth] = top, bottom
        depth += 1


@inlined
def _of_one(code: int, top: int, bottom: int) -> Fraction:
    if code == k.ABS:
        return abs(top), bottom
    if code == k.FLOOR:
        return top // bottom, 1
    return -(-top // bottom), 1


@inlined
def _fact(f: Fray, code: int, a: int, b: int) -> Fraction:
    if code == k.GIVEN:
        return f.given[2 * a], f.given[2 * a + 1]
    if code == k.ROUND:
        return f.round, 1
    if code == k.HP:
        return f.hp[a], 1
    if code == k.MAX_HP:
        return f.people[a].max_hp, 1
    if code == k.BEARS:
        return int(has(f.people[a].borne, b)), 1
    if code == k.HOLDS:
        return (1 if f.holder == a else 0), 1
    if code == k.SURPRISED:
        return int(has(f.surprised, a)), 1
    orders = (f.declared & ~f.holding_back & ~f.casting, f.holding_back, f.casting)
    return int(has(orders[b], a)), 1


@inlined
def _gather(f: Fray, how: int, depth: int) -> Fraction:
    so_far, new = (f.tops[depth - 2], f.bottoms[depth - 2]), (f.tops[depth], f.bottoms[depth])
    if how == k.COUNT:
        return so_far[0] + (new[0] != 0), 1
    if not f.tops[depth - 1]:
        return new
    if how in (k.SUM, k.MEAN):
        return operate(f, k.ADD, so_far, new)
    return operate(f, k.GREATEST if how == k.BEST else k.LEAST, so_far, new)


@jitted
def operate(f: Fray, code: int, left: Fraction, right: Fraction) -> Fraction:
    a, b, bottom = left[0] * right[1], right[0] * left[1], left[1] * right[1]
    if code >= k.LEAST:
        return left if (a <= b) == (code == k.LEAST) else right
    if code >= k.LESS:
        holds = (a < b, a <= b, a > b, a >= b, a == b, a != b)[code - k.LESS]
        return (1 if holds else 0), 1
    if code == k.DIVIDE:
        if not b:
            return 0, 1
        top, bottom = (a, b) if b > 0 else (-a, -b)
    elif code == k.MULTIPLY:
        top = left[0] * right[0]
    else:
        top = a + b if code == k.ADD else a - b
    if bottom != 1:
        common = gcd(top, bottom)
        top, bottom = top // common, bottom // common
    if max(abs(top), bottom) > k.LARGEST:
        f.gave_up = True
        return 0, 1
    return top, bottom
