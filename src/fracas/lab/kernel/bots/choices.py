"""Steps, and the choices that bots make in them, where a fight is played in full."""

from fracas.lab import tally
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing, turns
from fracas.lab.kernel.bits import first, has, members
from fracas.lab.kernel.bots import map_bots, tactics
from fracas.lab.kernel.bots import using as bots_using
from fracas.lab.kernel.codes import Chore, Cost, Kind, Phase
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import attack, book, costs, effects, flow, jobs, round_die, status, taking
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.template import Template


@jitted
def get_ready(t: Template, f: Fray) -> None:
    for who in members(f.standing & t.gifted):
        bots_using.set_reactions(t, f, who)


@jitted
def open_round(t: Template, f: Fray) -> None:
    flow.begin_step(f)
    for who in members(flow.bring_waves(t, f)):
        bots_using.set_reactions(t, f, who)
    f.passed = f.declared = f.holding_back = f.casting = 0
    if t.declares:
        for who in members(f.standing & turns.able(f) & t.fighters):
            _declare(t, f, who)
    f.about_to_cast = f.casting
    if t.faces:
        round_die.roll(t, f)
        book.finish(t, f)


@inlined
def _declare(t: Template, f: Fray, who: int) -> None:
    use = bots_using.best(t, f, who, Cost.ACTION, True) if t.declares_spells else bots_using.NO_USE
    if use.ability != k.NONE and t.abilities[use.ability].is_spell and not use.again:
        f.casting |= 1 << who
    elif t.orders_are_optional:
        return
    elif t.has_map and t.has_choices and not map_bots.can_strike(t, f, who):
        f.holding_back |= 1 << who
    f.declared |= 1 << who
    enemies = tactics.enemies(t, f, who)
    aims = t.aims and not t.has_map and enemies != 0 and tactics.best_routine(t, f, who) != k.NONE
    f.aimed[who] = tactics.target(t, f, who, enemies) if aims else k.NONE


@jitted
def take_steps(t: Template, f: Fray, start: int) -> None:
    for at in range(start, f.steps):
        if not f.over:
            take_step(t, f, f.step[at], f.together[at], turns.ALL_ACT)


@jitted
def take_step(t: Template, f: Fray, step: int, together: bool, pick: int) -> int:
    """Returns those who took it."""
    if not pick:
        f.passed |= step
    f.up = up = step & turns.able(f)
    if not up:
        return 0
    f.at_once = step if together else 0
    f.acting = k.NONE
    flow.begin_step(f)
    if not pick:
        taking.start_turns(t, f, up)
    if t.phases:
        _begin_phases(t, f)
    book.finish(t, f)
    if pick and f.up and not f.over:
        f.acting = turns.any_of(t, f, f.up, t.pick_key) if pick == turns.ONE_AT_RANDOM else first(f.up)
        f.up = up = 1 << f.acting
        f.passed |= up
        taking.start_turns(t, f, up)
        book.finish(t, f)
    if not f.over:
        _take_turns(t, f)
    if together and not f.over:
        taking.lapse_carried_reactions(f)
        status.drop_the_falling(t, f)
        book.finish(t, f)
    return up


@inlined
def _begin_phases(t: Template, f: Fray) -> None:
    f.phase, foes = 0, f.up & ~t.party
    if t.morale_in_phase:
        f.phase = min(1, t.phases - 1)
        while foes:
            jobs.later(f, Chore.MORALE_DUE, t.side_members[t.side[first(foes)]])
            foes &= t.others[first(foes)]


@inlined
def _take_turns(t: Template, f: Fray) -> None:
    count = 0
    for phase in range(t.phases + 1):
        for who in members(f.up):
            if not t.phases or _phase_of(t, f, who) == phase:
                f.line[count], count = who, count + 1
    if t.has_map and t.phases:
        for at in range(count):
            f.people[f.line[at]].moved = map_bots.close_in(t, f, f.line[at])
    for at in range(count):
        who = f.line[at]
        if has(f.standing, who) and not f.over:
            _take_turn(t, f, who)
        bots_using.take_legendary_actions(t, f, who)
        if f.over:
            return
        taking.end_turn(t, f, who)
        book.finish(t, f)


@inlined
def _phase_of(t: Template, f: Fray, who: int) -> int:
    routine = tactics.best_routine(t, f, who)
    phase = Phase.MISSILES if routine != k.NONE and tactics.shoots(t, routine) else Phase.MELEE
    at = t.phase_at[Phase.SPELLS if has(f.casting, who) else phase]
    return t.phases if at == k.NONE else at


@jitted
def _take_turn(t: Template, f: Fray, who: int) -> None:
    if has(t.fighters, who):
        if not f.acted:
            f.outcome[tally.FIRST] = tally.NEITHER if taking.simultaneous(t, f) else turns.side_first(t, who)
        turns.note_turn(t, f, who)
        if not _gets_going(t, f, who):
            return
        if t.has_object and f.holder == k.NONE and not f.mishap:
            turns.pick_up(f, who)
    if t.sheets[who].presettable < t.sheets[who].presettable_end:
        bots_using.set_reactions(t, f, who)
    for cost in (Cost.LAIR, Cost.FREE, Cost.BONUS_ACTION):
        bots_using.act(t, f, who, cost)
    actions = 2 if costs.has_extra_action(t, f, who) else 1
    actions -= int(bots_using.act(t, f, who, Cost.ACTION))
    f.spent_a_slot = False
    routine = tactics.best_routine(t, f, who)
    if not actions or not has(f.standing, who) or f.over or routine == k.NONE:
        return
    if t.has_map:
        map_bots.take_turn(t, f, who, actions)
    else:
        _use_weapons(t, f, who, routine, actions)


@inlined
def _gets_going(t: Template, f: Fray, who: int) -> bool:
    if hindrance(t, f, who, Kind.ENDS_BY_STANDING) and not hindrance(t, f, who, Kind.NO_ACTIONS | Kind.NO_MOVEMENT):
        f.acting = who
        effects.end_those(t, f, who, Kind.ENDS_BY_STANDING)
    return not hindrance(t, f, who, Kind.NO_ACTIONS)


@inlined
def _use_weapons(t: Template, f: Fray, who: int, routine: int, actions: int) -> None:
    swings, aimed = tactics.swings(t, f, who, routine), f.aimed[who] if has(f.declared, who) else k.NONE
    for swing in range(swings * actions):
        weapon, enemies = tactics.weapon_of(t, routine, swing % swings), tactics.enemies(t, f, who)
        if aimed == k.NONE and not enemies:
            return
        target = tactics.target(t, f, who, enemies) if aimed == k.NONE else aimed
        if (
            f.over
            or not (has(f.standing, target) and has(f.standing, who))
            or f.people[who].broken & t.weapons[weapon].bit
        ):
            return
        tracing.begin(f, who, t.weapons[weapon].name)
        attack.swing(t, f, who, target, weapon, 0, False)
        book.finish(t, f)
