"""A bot's turn on a map: get within reach, attack, and set a reaction."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, members
from fracas.lab.kernel.bots import tactics
from fracas.lab.kernel.codes import Border, Kind, Preset
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import attack, book, linking, melee, reactions
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.template import Template
from fracas.lab.policy import ACTIONS

CHARGED = ACTIONS + 1  # in place of a number of actions


@jitted
def take_turn(t: Template, f: Fray, who: int, attacks: int) -> None:
    moved = f.people[who].moved if t.phases else close_in(t, f, who)
    if moved == CHARGED:  # its blow was the first of the swings
        _swing(t, f, who, 1)
    for _ in range(attacks if moved < ACTIONS else attacks - 1):
        _swing(t, f, who, 0)
    best = tactics.best_routine(t, f, who)
    if f.people[who].reaction == Preset.NONE and best != k.NONE and _is_free(t, f, who, Kind.NO_ACTIONS):
        reactions.react(f, who, Preset.EVADE if tactics.shoots(t, best) else Preset.INTERRUPT)


@inlined
def _is_free(t: Template, f: Fray, who: int, hindered_by: int) -> bool:
    return not f.over and has(f.up & f.standing, who) and not hindrance(t, f, who, hindered_by)


@inlined
def can_strike(t: Template, f: Fray, who: int) -> bool:
    return tactics.swings(t, f, who, _routine(t, f, who)) > 0


@jitted
def close_in(t: Template, f: Fray, who: int) -> int:
    """Returns the actions that it took, or CHARGED."""
    spent = 0
    while spent < ACTIONS and not f.over and has(f.standing, who):
        best = tactics.best_routine(t, f, who)
        if best == k.NONE:
            break
        if can_strike(t, f, who) and (f.people[who].engaged or _in_reach(t, f, who, tactics.weapon_of(t, best, 0))):
            break
        step = _step_closer(t, f, who, best, spent)
        book.finish(t, f)
        if step == CHARGED:
            return step
        if not step:
            break
        spent += step
    return min(spent, ACTIONS)


@inlined
def _step_closer(t: Template, f: Fray, who: int, best: int, spent: int) -> int:
    enemies, blade, person = tactics.enemies(t, f, who), _blade(t, f, who), f.people[who]
    free = _is_free(t, f, who, Kind.NO_ACTIONS | Kind.NO_MOVEMENT)
    if enemies & person.engaged:
        foe = first(enemies & person.engaged)
        return int(free and (melee.engage(t, f, who, foe, False) or melee.disengage(t, f, who)))
    here = linking.in_zone(f, person.zone, enemies) if blade != k.NONE else 0
    if here:
        target = tactics.target(t, f, who, here)
        return int(free and melee.engage(t, f, who, target, t.weapons[blade].reach))
    if not (spent or t.phases) and blade == tactics.weapon_of(t, best, 0):
        open_to_it = melee.open_to_a_charge(t, f, who, enemies)
        target = tactics.target(t, f, who, open_to_it) if open_to_it else k.NONE
        if open_to_it and free:
            melee.charge(t, f, who, target, blade)
            return CHARGED
    if not free or (not spent and can_strike(t, f, who)):  # a shot now beats a blow later
        return 0
    return _move_toward(t, f, who, enemies)


@inlined
def _blade(t: Template, f: Fray, who: int) -> int:
    for each in range(t.sheets[who].routines, t.sheets[who].routines_end):
        if tactics.is_whole(t, f, who, t.routines[each]) and not tactics.shoots(t, each):
            return tactics.weapon_of(t, each, 0)
    return k.NONE


@jitted
def _move_toward(t: Template, f: Fray, who: int, enemies: int) -> int:
    here, goal = f.people[who].zone, k.NONE
    if here == k.NONE:
        return 0
    for enemy in members(enemies):
        there = f.people[enemy].zone
        if t.on_foot[here, there] > 0 and (goal == k.NONE or t.on_foot[here, there] < t.on_foot[here, goal]):
            goal = there
    if goal == k.NONE:
        return 0
    for away in range(t.on_foot[goal, here]):
        for at in range(t.zones):
            zone = t.nearest[here, at]
            if zone != k.NONE and t.on_foot[goal, zone] == away and melee.move(t, f, who, zone):
                return 2 if t.border[here, zone] == Border.DIFFICULT else 1
    return int(melee.disengage(t, f, who))


@jitted
def _routine(t: Template, f: Fray, who: int) -> int:
    """The best that reaches anyone. In a melee a shot would provoke, so that comes last."""
    shot = k.NONE
    for each in range(t.sheets[who].routines, t.sheets[who].routines_end):
        if tactics.is_whole(t, f, who, t.routines[each]) and _in_reach(t, f, who, tactics.weapon_of(t, each, 0)):
            if not (f.people[who].engaged and tactics.shoots(t, each)):
                return each
            shot = each if shot == k.NONE else shot
    return shot


@jitted
def _swing(t: Template, f: Fray, who: int, start: int) -> None:
    routine = _routine(t, f, who)
    for swing in range(start, tactics.swings(t, f, who, routine)):
        weapon = tactics.weapon_of(t, routine, swing)
        targets = 0 if f.people[who].broken & t.weapons[weapon].bit else _in_reach(t, f, who, weapon)
        if targets:
            target = tactics.target(t, f, who, targets)
            if _is_free(t, f, who, Kind.NO_ACTIONS):
                attack.attack(t, f, who, target, weapon)
                book.finish(t, f)


@inlined
def _in_reach(t: Template, f: Fray, who: int, weapon: int) -> int:
    return tactics.enemies(t, f, who) & linking.within_reach(t, f, who, t.weapons[weapon])
