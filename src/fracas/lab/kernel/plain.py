"""Short ways through an order and through its steps, for when nothing unusual can happen. That is most of the time."""

from fracas.lab import tally
from fracas.lab.kernel import dice, harm, turns
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import count_below, either, first, members, rarely, size
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.template import Template


@jitted
def line_up(t: Template, f: Fray) -> bool:
    """The steps at once, where scores are plain dice. False, with no die used up, at a tie that needs a roll."""
    count = leads = rolled = 0
    scale = k.TIE_RANKS if t.lowest else -k.TIE_RANKS
    for roller in range(t.plain_rollers):
        sharing = t.plain_members[roller] & f.taking
        if sharing:
            lead = first(sharing)
            program, leads = t.score[lead], leads | 1 << lead
            score = t.bonus[program]
            if t.count[program]:
                score += dice.peek(f, t.score_key[0, lead], t.count[program], t.sides_of[program])
                rolled |= 1 << lead
            f.plain_rank[count] = score * scale + t.tie_rank[lead]
            f.sharing[count], f.step[count] = sharing, 0
            count += 1
    for lane in range(k.LANES):
        f.plain_rank[count + lane] = k.LAST_RANK
    for index in range(count):
        position, start = count_below(f.plain_rank, 0, f.plain_rank[index]), k.LANES
        while rarely(start < count):
            position, start = position + count_below(f.plain_rank, start, f.plain_rank[index]), start + k.LANES
        tied = f.step[position] != 0  # and then a later step is left empty
        if tied and not t.ties_stand:
            return False
        f.step[position], f.together[position] = f.step[position] | f.sharing[index], tied
    for lead in members(rolled):
        dice.use_up(f, t.score_key[0, lead], 1)
    f.outcome[tally.ROLLS] += size(rolled)
    f.outcome[tally.NUMBERS] += size(t.alone & (leads if t.writes_constants and f.round == 1 else rolled))
    f.steps, f.placed, f.changed = count, f.taking, False
    return True


@inlined
def take_steps(t: Template, f: Fray, start: int) -> None:
    while start < f.steps and not f.over:
        # As a mask, since a branch around each of the fallen could not be foreseen.
        due, count = 0, min(k.MOST, f.steps - start)
        for index in range(count):
            due |= either(f.step[start + index] & turns.able(f) != 0, 1 << index, 0)
        while due and not f.over:
            if t.plain:
                due = _take_plain_steps(t, f, start, due)
            if due and not f.over:
                at = start + first(due)
                turns.take_step(t, f, f.step[at], f.together[at], turns.ALL_ACT)
                due &= due - 1
        start += count


@jitted
def _take_plain_steps(t: Template, f: Fray, start: int, due: int) -> int:
    """Up to the first that is not plain. Returns those that are still due."""
    f.at_once, f.unusual = 0, ~t.plain | f.down | f.jokers | f.skipping
    while due:
        at = start + first(due)
        left = f.step[at]
        if rarely(left & f.unusual != 0) or rarely(f.together[at] != 0):
            break
        due &= due - 1
        left &= f.standing
        if left and rarely(f.acted == 0):
            f.outcome[tally.FIRST] = turns.side_first(t, first(left))
        while left:
            who = first(left)
            left &= left - 1
            turns.note_turn(t, f, who)
            blow = t.first_swing[who]
            while blow != k.NONE:
                if _strike(t, f, who, blow):
                    if f.over:
                        return 0
                    left &= f.standing
                    f.unusual |= f.down
                blow = t.next_swing[blow]
    return due


@inlined
def _strike(t: Template, f: Fray, who: int, blow: int) -> bool:
    """True if someone dropped."""
    target = turns.aim(t, f, who, f.standing & t.enemies[who])
    hit, critical = harm.roll_to_hit(t, f, who, target, blow, 0)
    amount = harm.plain_damage(t, f, who, blow, hit, critical)
    hp = f.hp[target] - amount
    f.hp[target] = max(0, hp)
    harm.note_damage(f, who, target, amount, hit)
    if hp > 0:
        return False
    harm.drop(t, f, 1 << target, harm.killed(t, target, hp))
    return True
