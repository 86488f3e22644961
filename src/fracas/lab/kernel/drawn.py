"""The mechanisms that find each step when it is due. Each function plays all of those of one round."""

from fracas.lab import tally
from fracas.lab.kernel import dice, formulas, order, turns
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, members, size
from fracas.lab.kernel.bots import choices
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template
from fracas.lab.kernel.turns import ALL_ACT, ONE_AT_RANDOM, THE_FIRST, able
from fracas.lab.routines import QUESTIONS
from fracas.model.limits import TOKENS


@inlined
def take_drawn_step(t: Template, f: Fray, step: int, pick: int) -> int:
    if t.in_full:
        return choices.take_step(t, f, step, False, pick)
    return turns.take_step(t, f, step, False, pick)


@inlined
def _in_the_draw(t: Template, f: Fray) -> int:
    return (f.standing | (f.down & t.pcs if t.death_saves else 0)) & ~t.apart & able(f)


@jitted
def fill_bag(t: Template, f: Fray) -> None:
    """A token with no users ends the round."""
    of_pcs, f.in_the_bag = 0, 0
    for token in range(t.tokens):
        f.bag[token] = 0 if t.token_users[token] else 1
        for who in members(t.token_users[token] & _in_the_draw(t, f)):
            count = min(formulas.whole(formulas.value(t, f, t.score[who])), TOKENS)
            if count:
                f.bag[token] += max(1, count // 2) if order.at_disadvantage(t, f, who) else count
                f.in_the_bag |= t.token_users[token]
        if t.token_users[token] & t.pcs:
            of_pcs += f.bag[token]
    if t.cap:
        for token in range(t.tokens):
            if t.token_users[token] & ~t.party & ~t.pcs:
                f.bag[token] = min(f.bag[token], 2 * of_pcs)


@jitted
def draw_tokens(t: Template, f: Fray) -> None:
    left, owed = 0, f.in_the_bag
    for token in range(t.tokens):
        left += f.bag[token]
    while not f.over:
        ticket, token, passed = dice.die(f, t.bag_key, left), 0, 0
        for each in range(t.tokens):
            passed += f.bag[each]
            token += passed < ticket
        f.bag[token], left = f.bag[token] - 1, left - 1
        f.outcome[tally.ROLLS] += 1
        if not t.token_users[token]:
            break
        users = t.token_users[token] & _in_the_draw(t, f)
        if users:
            take_drawn_step(t, f, users, ALL_ACT if users & t.pcs else ONE_AT_RANDOM)
            owed &= ~t.token_users[token]
    owed &= _in_the_draw(t, f) if t.mercy else 0
    for who in members(owed & t.pcs):
        if not f.over:
            take_drawn_step(t, f, 1 << who, ALL_ACT)
    if owed & ~t.party & ~t.pcs & able(f) and not f.over:
        take_drawn_step(t, f, owed & ~t.party & ~t.pcs, ONE_AT_RANDOM)


@jitted
def pick_turns(t: Template, f: Fray) -> None:
    taken, side = f.placed, t.sides - 1
    while able(f) & ~taken and not f.over:
        waiting = able(f) & ~taken
        if t.sides_pick:
            side = (side + 1) % t.sides
            if waiting & t.side_members[side]:
                taken |= take_drawn_step(t, f, waiting & t.side_members[side], THE_FIRST)
            continue
        if size(waiting) == 1:
            f.namer = first(waiting)
        elif f.namer != k.NONE and has(f.standing, f.namer):
            f.namer = first(waiting & ~t.others[f.namer] or waiting)
        else:
            f.namer = turns.any_of(t, f, waiting, t.pick_key)
        taken |= 1 << f.namer
        take_drawn_step(t, f, 1 << f.namer, ALL_ACT)


@jitted
def ask_questions(t: Template, f: Fray) -> int:
    """Returns those who struck meanwhile, and so have had their turn."""
    struck = 0
    while not f.over:
        waiting, reached, exceeded = able(f) & ~t.apart & ~struck, 0, False
        for who in members(waiting & ~t.party):
            if f.value[f.slot_of[who]] <= f.questions:
                reached |= 1 << who
            exceeded |= f.value[f.slot_of[who]] < f.questions
        if t.between and reached:
            struck |= reached
            take_drawn_step(t, f, reached, ALL_ACT)
        elif not waiting & t.party & f.standing or (exceeded and not t.between) or f.questions == QUESTIONS:
            break
        else:
            f.questions += 1
    f.questions_over = True
    return struck
