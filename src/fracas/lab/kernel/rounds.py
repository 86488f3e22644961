"""One fight, round by round."""

from numpy import uint64

from fracas.lab import tally
from fracas.lab.arena import MOST_ROUNDS
from fracas.lab.kernel import dice, drawn, order, placing, plain, turns
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import members, size
from fracas.lab.kernel.bots import choices
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import flow
from fracas.lab.kernel.template import Template


@jitted
def play(t: Template, f: Fray, seed: uint64) -> None:
    """Leaves what happened in `f.outcome`."""
    _set_up(t, f, seed)
    while not f.over:
        f.round += 1
        standing = f.standing & t.heroes
        f.outcome[tally.PC_ROUNDS] += size(standing & f.stood)
        f.outcome[tally.IDLE_ROUNDS] += size(standing & f.stood & ~f.acted_this_round)
        f.stood, f.acted_this_round = standing, 0
        if f.round > MOST_ROUNDS:
            break
        _play_round(t, f)
        f.surprised = f.skipping = 0
        if t.in_full and not f.over:
            flow.end_round(t, f)
    f.outcome[tally.ROUNDS] = min(f.round, MOST_ROUNDS)
    f.outcome[tally.ALL_DROPPED] = not f.standing & t.heroes
    f.outcome[tally.ANY_DIED] = (f.dead & ~t.dead & t.heroes) != 0
    party_hp, foes_hp = flow.most_hit_points(t, f) if t.in_full else (t.party_hp, t.foes_hp)
    f.outcome[tally.HP_LEFT] = _percent_left(f, f.standing & t.fighters & t.party, party_hp)
    f.outcome[tally.FOES_LEFT] = _percent_left(f, f.standing & t.fighters & ~t.party, foes_hp)


@inlined
def _set_up(t: Template, f: Fray, seed: uint64) -> None:
    mixed = dice.mix(seed + dice.GOLDEN)
    for key in range(t.keys):
        f.next_roll[key] = mixed ^ uint64(t.key[key])
    for column in range(tally.OUTCOME):
        f.outcome[column] = 0
    for who in range(t.size):
        f.hp[who], f.temp_hp[who] = t.hp[who], t.temp_hp[who]
    if t.death_saves:
        for who in range(t.size):
            f.successes[who], f.failures[who] = t.successes[who], t.failures[who]
    if t.has_morale:
        for each in range(t.size + 2):  # the party and the foes are sides even if nobody is on them
            f.side_checks[each], f.kind_passes[each] = t.side_checks[each], t.kind_passes[each]
    f.standing, f.down, f.dead = t.standing, t.down & t.party, t.dead
    f.taking = t.standing | (t.party & (t.down | t.stable))
    f.surprised = t.surprised
    f.skipping = t.surprised if t.surprise == k.SKIP else 0
    f.round = f.falling = f.doomed = f.declared = f.jokers = f.at_once = 0
    f.acted = f.stood = f.foe_run = f.discards = f.questions = 0
    f.over = f.mishap = f.questions_over = False
    f.holder, f.namer = t.holder, k.NONE
    if t.has_object and t.holder == k.NONE:
        turns.pick_up(f, turns.any_of(t, f, t.standing & t.fighters, t.object_key))
    if t.in_full:
        flow.set_up(t, f)
        choices.get_ready(t, f)


@inlined
def _percent_left(f: Fray, among: int, most: int) -> int:
    """To the nearest, and a half goes up."""
    left = 0
    for who in members(among):
        left += f.hp[who]
    return min(100, int((200 * left + most) / (2 * most))) if left else 0


@inlined
def _play_round(t: Template, f: Fray) -> None:
    if t.reroll or f.round == 1:
        order.forget_all(f)
    elif f.passing or ((f.round == 2 or t.to_come) and t.surprise == k.TESTED):
        order.forget_what_passes(f)
    f.face = k.NONE
    if t.in_full:
        choices.open_round(t, f)
        if f.over:
            return
    elif t.declares:
        _declare(t, f)
    if t.mechanism == k.BAG:
        drawn.fill_bag(t, f)
    elif t.mechanism == k.CARDS:
        placing.shuffle_if_due(t, f)
    if f.changed or f.taking & ~f.placed:
        lined_up = t.plain_rollers != 0 and plain.line_up(t, f)
        if not lined_up:
            placing.place_missing(t, f)
    drawing = t.mechanism in (k.BAG, k.PICKS) or (t.mechanism == k.QUESTIONS and not f.questions_over)
    start = _draw_steps(t, f) if drawing else 0
    if t.in_full:
        choices.take_steps(t, f, start)
    else:
        plain.take_steps(t, f, start)


@jitted
def _draw_steps(t: Template, f: Fray) -> int:
    """Play the fixed steps that come early, and the drawn ones. Returns the fixed step to go on from."""
    at = early = 0
    while at < f.steps and not f.late[at] and not f.over:
        early |= f.step[at]
        drawn.take_drawn_step(t, f, f.step[at], turns.ALL_ACT)
        at += 1
    if f.over:
        return at
    if t.mechanism == k.BAG:
        drawn.draw_tokens(t, f)
    elif t.mechanism == k.PICKS:
        drawn.pick_turns(t, f)
    else:
        f.skipping |= drawn.ask_questions(t, f) | early
        placing.place_missing(t, f)
        return 0
    return at


@jitted
def _declare(t: Template, f: Fray) -> None:
    f.declared = f.standing & turns.able(f) & t.fighters
    if t.aims:
        for who in members(f.declared):
            if t.swings[who]:
                f.aimed[who] = turns.aim(t, f, who, f.standing & t.enemies[who])
