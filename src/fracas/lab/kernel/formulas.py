"""The machine that works out a postfix formula in exact fractions."""

from math import gcd

from fracas.lab.kernel import dice
from fracas.lab.kernel import instructions as op
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template
from fracas.model.limits import DICE, SIDES

Fraction = tuple[int, int]


@inlined
def give(f: Fray, place: int, number: Fraction) -> None:
    """What the next formula's GIVEN is to fetch."""
    f.given[2 * place], f.given[2 * place + 1] = number


@inlined
def roll(t: Template, f: Fray, program: int, key: int, mode: int) -> Fraction:
    """Sets `f.rolled`. With a key of NONE, the dice show nothing in particular and are not used up."""
    if t.start[program] != k.NONE or mode != k.AS_WRITTEN:
        return _roll_slowly(t, f, program, key, mode)
    total = t.bonus[program]
    f.rolled = t.count[program] != 0
    if t.count[program] and key != k.NONE:
        total += dice.peek(f, key, t.count[program], t.sides_of[program])
        dice.use_up(f, key, 1)
    return total, 1


@inlined
def value(t: Template, f: Fray, program: int) -> Fraction:
    """Of a formula that should have no dice in it, and counts as 0 if it has."""
    if t.start[program] == k.NONE and not t.count[program]:
        return t.bonus[program], 1
    top, bottom = _roll_slowly(t, f, program, k.NONE, k.AS_WRITTEN)
    return (0, 1) if f.rolled else (top, bottom)


@jitted
def next_part(t: Template, f: Fray, program: int, mode: int) -> int:
    """Rounded toward 0."""
    if t.start[program] != k.NONE:
        top, bottom = _run(t, f, t.start[program], mode)
        return top // bottom if top >= 0 else -(-top // bottom)
    return t.bonus[program] + dice.next_dice(f, t.count[program], t.sides_of[program], mode)


@jitted
def whole_roll(t: Template, f: Fray, program: int, key: int, mode: int) -> int:
    """Of a roll of one part."""
    dice.begin(f, key)
    rolled = next_part(t, f, program, mode)
    if mode < k.MAXIMUM:
        dice.end(f, key)
    return rolled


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
        f.bits = f.next_roll[key]
    if t.start[program] != k.NONE:
        result = _run(t, f, t.start[program], mode)
    elif t.count[program]:
        result = dice.term(f, t.count[program], t.sides_of[program], 0, 0, mode) + t.bonus[program], 1
    else:
        result = t.bonus[program], 1
    if f.rolled and key != k.NONE:
        dice.use_up(f, key, 1)
    return result


@jitted
def _run(t: Template, f: Fray, at: int, mode: int) -> Fraction:
    depth = 0
    while True:
        code, a, b = t.code[at, 0], t.code[at, 1], t.code[at, 2]
        at += 1
        top, bottom = 0, 1
        if code == op.NUMBER:
            top, bottom = a, b
        elif code == op.STOP:
            return f.tops[0], f.bottoms[0]
        elif code == op.DICE:
            top = dice.term(f, a, b, t.code[at - 1, 3], t.code[at - 1, 4], mode)
        elif code >= op.GIVEN:
            top, bottom = _fact(f, code, a, b)
        elif code == op.JUMP_IF_ZERO:
            depth -= 1
            if not f.tops[depth]:
                at = a
            continue
        elif code in (op.JUMP, op.JUMP_IF_OUT):
            if code == op.JUMP or not has(f.standing, b):
                at = a
            continue
        elif code == op.GATHER:  # under the member's value are the count so far, and under that the result so far
            depth -= 1
            f.tops[depth - 2], f.bottoms[depth - 2] = _gather(f, a, depth)
            f.tops[depth - 1] += 1
            continue
        elif code == op.CHOOSE:
            depth -= 3
            chosen = depth + (1 if f.tops[depth] else 2)
            top, bottom = f.tops[chosen], f.bottoms[chosen]
        elif op.ABS <= code <= op.CEIL:
            depth -= 1
            top, bottom = _of_one(code, f.tops[depth], f.bottoms[depth])
        else:
            depth -= 2
            left, right = (f.tops[depth], f.bottoms[depth]), (f.tops[depth + 1], f.bottoms[depth + 1])
            if code == op.GATHERED:
                top, bottom = operate(f, op.DIVIDE, left, right) if a == op.MEAN else left
            elif code != op.POOL:
                top, bottom = operate(f, code, left, right)
            elif whole(left) and whole(right):
                top = dice.term(f, min(whole(left), DICE), min(whole(right), SIDES), 0, 0, mode)
        if abs(top) > k.LARGEST:
            f.gave_up, top = True, 0
        f.tops[depth], f.bottoms[depth] = top, bottom
        depth += 1


@inlined
def _of_one(code: int, top: int, bottom: int) -> Fraction:
    if code == op.ABS:
        return abs(top), bottom
    if code == op.FLOOR:
        return top // bottom, 1
    return -(-top // bottom), 1


@inlined
def _fact(f: Fray, code: int, a: int, b: int) -> Fraction:
    if code == op.GIVEN:
        return f.given[2 * a], f.given[2 * a + 1]
    if code == op.ROUND:
        return f.round, 1
    if code == op.HP:
        return f.hp[a], 1
    if code == op.MAX_HP:
        return f.people[a].max_hp, 1
    if code == op.BEARS:
        return int(has(f.people[a].borne, b)), 1
    if code == op.HOLDS:
        return int(f.holder == a), 1
    if code == op.SURPRISED:
        return int(has(f.surprised, a)), 1
    orders = (f.declared & ~f.holding_back & ~f.casting, f.holding_back, f.casting)  # from USUAL_ORDER on
    return int(has(orders[b], a)), 1


@inlined
def _gather(f: Fray, how: int, depth: int) -> Fraction:
    so_far, new = (f.tops[depth - 2], f.bottoms[depth - 2]), (f.tops[depth], f.bottoms[depth])
    if how == op.COUNT:
        return so_far[0] + (new[0] != 0), 1
    if not f.tops[depth - 1]:
        return new
    if how in (op.SUM, op.MEAN):
        return operate(f, op.ADD, so_far, new)
    return operate(f, op.GREATEST if how == op.BEST else op.LEAST, so_far, new)


@jitted
def operate(f: Fray, code: int, left: Fraction, right: Fraction) -> Fraction:
    a, b, bottom = left[0] * right[1], right[0] * left[1], left[1] * right[1]  # over one denominator
    if code >= op.LEAST:
        return left if (a <= b) == (code == op.LEAST) else right
    if code >= op.LESS:
        holds = (a < b, a <= b, a > b, a >= b, a == b, a != b)[code - op.LESS]
        return int(holds), 1
    if code == op.DIVIDE:
        if not b:
            return 0, 1
        top, bottom = (a, b) if b > 0 else (-a, -b)
    elif code == op.MULTIPLY:
        top = left[0] * right[0]
    else:
        top = a + b if code == op.ADD else a - b
    if bottom != 1:
        common = gcd(top, bottom)
        top, bottom = top // common, bottom // common
    if max(abs(top), bottom) > k.LARGEST:
        f.gave_up = True
        return 0, 1
    return top, bottom
