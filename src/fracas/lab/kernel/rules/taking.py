"""The start and the end of a turn, and what conditions and abilities do then."""

from fracas.lab.kernel import dice, formulas, tracing
from fracas.lab.kernel import harm as short_way
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, has, members
from fracas.lab.kernel.codes import Chore, Kind, Per, Preset, Purpose, Trigger
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Situation
from fracas.lab.kernel.rules import effects, jobs, triggers
from fracas.lab.kernel.tables import Counter, Weapon
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@inlined
def simultaneous(t: Template, f: Fray) -> bool:
    return f.up != 0 and short_way.simultaneous(t, f)


@jitted
def start_turns(t: Template, f: Fray, starting: int) -> None:
    f.begun |= starting
    together = f.at_once != 0 and simultaneous(t, f)
    for who in members(starting):
        person = f.people[who]
        if person.always or (together and person.reaction != Preset.NONE):
            person.carried = together
            if person.always:
                person.used = 0
        elif person.reaction != Preset.NONE:
            drop_reaction(f, who)
    if f.lasting:
        effects.as_turns_start(t, f, starting)
    for who in members(starting):
        if has(t.gifted | t.has_counters | t.lingering, who) or f.people[who].kinds & Kind.GRANTS:
            _own_triggers(t, f, who)
    if t.has_aura:
        for who in members(starting & f.standing):
            _auras(t, f, who)
    recharging = 0
    for who in members(starting & f.standing):
        if t.sheets[who].recharges:
            for at in range(t.sheets[who].counters, t.sheets[who].counters_end):
                recharging |= bit_if(_awaits_recharge(f.counters[at]), who)
    if recharging:
        jobs.later(f, Chore.RECHARGE, recharging)
    if starting & f.down & ~t.lingering and t.death_saves:
        jobs.later(f, Chore.DEATH_SAVES, starting & f.down & ~t.lingering)


@inlined
def drop_reaction(f: Fray, who: int) -> None:
    person = f.people[who]
    person.reaction, person.answer, person.ally, person.used = Preset.NONE, 0, k.NONE, 0
    person.always = person.carried = False
    f.reacting &= ~(1 << who)


@jitted
def lapse_carried_reactions(f: Fray) -> None:
    for who in members(f.present):
        if f.people[who].carried and not f.people[who].always:
            drop_reaction(f, who)
        f.people[who].carried = False


@inlined
def _own_triggers(t: Template, f: Fray, who: int) -> None:
    person, sheet = f.people[who], t.sheets[who]
    situation, rises = Situation(person.harmed_by, k.NONE, 0), False
    person.harmed_by, person.reaction_spent = 0, False
    if sheet.refills:
        for at in range(sheet.counters, sheet.counters_end):
            if f.counters[at].per == Per.TURN:
                f.counters[at].left = f.counters[at].most
    if person.parries:
        person.parried = min(person.parries, swings_with(t, f, who, t.weapons[sheet.bare_hands]))
        person.parries -= person.parried
    for at in members(triggers.with_trigger(t, f, who, Trigger.AT_TURN_START)):
        found = triggers.due(t, f, who, Trigger.AT_TURN_START, at, situation)
        if found.ability != k.NONE and (f.hp[who] < person.max_hp or not t.abilities[found.ability].only_heals):
            rises |= t.abilities[found.ability].even_at_zero
            triggers.fire(t, f, t.abilities[found.ability])
            triggers.rest_of(t, f, found, 0)
    if has(t.lingering & ~f.standing, who) and not rises:
        jobs.later(f, Chore.SUCCUMB, 1 << who)


@jitted
def _auras(t: Template, f: Fray, who: int) -> None:
    for owner in members(t.has_aura & f.standing & t.others[who]):
        engaged, in_zone = has(f.people[who].engaged, owner), f.people[owner].zone == f.people[who].zone
        for at in members(triggers.with_trigger(t, f, owner, Trigger.AT_ENEMY_TURN_START)):
            found = triggers.due(t, f, owner, Trigger.AT_ENEMY_TURN_START, at, Situation(0, who, 0))
            if found.ability != k.NONE and (engaged or (in_zone and t.abilities[found.ability].wide)):
                triggers.fire(t, f, t.abilities[found.ability])
                triggers.rest_of(t, f, found, 0)


@inlined
def _awaits_recharge(counter: Counter) -> bool:
    return counter.per == Per.RECHARGE and not counter.left


@jitted
def recharge(t: Template, f: Fray, recharging: int) -> None:
    for who in members(recharging & f.standing):
        for at in range(t.sheets[who].counters, t.sheets[who].counters_end):
            counter = f.counters[at]
            if _awaits_recharge(counter):
                face = dice.die(f, dice.key_of(t, who, Purpose.RECHARGE), 6)
                tracing.note(f, who, Operation.RECHARGE, k.NONE, face)
                counter.left = counter.most if face >= counter.recharge else 0


@inlined
def end_turn(t: Template, f: Fray, who: int) -> None:
    f.up &= ~(1 << who)
    if f.acting == who:
        f.acting = k.NONE
    if not has(f.begun, who):
        return
    f.begun &= ~(1 << who)
    person = f.people[who]
    person.actions = person.standard = person.swung = person.swings_allowed = person.parried = 0
    person.bonus_action = False
    if f.lasting:
        effects.as_turn_ends(t, f, who)
    triggers.set_off(t, f, who, Trigger.AT_TURN_END, Situation(person.harmed_by, k.NONE, 0))


@inlined
def swings_with(t: Template, f: Fray, who: int, weapon: Weapon) -> int:
    return weapon.swings if t.swings_program[who] == k.NONE else _by_the_system(t, f, who)


@jitted
def _by_the_system(t: Template, f: Fray, who: int) -> int:
    return max(1, formulas.whole(formulas.value(t, f, t.swings_program[who])))
