"""Damage and healing."""

from fracas.lab.kernel import dice, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, first, has, members, size
from fracas.lab.kernel.codes import Chore, Fact, Kind, Purpose, Trigger, Unless
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Job, Situation
from fracas.lab.kernel.rules import by_type, defences, dying, effects, figures, jobs, triggers, upper_hand
from fracas.lab.kernel.rules.meanings import end_effects, held
from fracas.lab.kernel.rules.situation import in_force
from fracas.lab.kernel.tables import Step
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation

RESISTANCES = Kind.IMMUNE | Kind.RESIST | Kind.VULNERABLE | Kind.ABSORB


@jitted
def damage(t: Template, f: Fray, job: Job) -> None:
    """From an effect, or from the round's die."""
    key = dice.key_of(t, first(job.members), Purpose.ONGOING_DAMAGE) if size(job.members) == 1 else t.gm_key
    amount, shaken, amounts = figures.roll_damage(t, f, job.damage, key), 0, jobs.new_amounts(f)
    for who in members(job.members & ~f.gone):
        f.amounts[amounts, who] = hurt(t, f, who, amount, job.number, job.facts)
        shaken |= bit_if(f.amounts[amounts, who] != 0, who)
    shake(f, shaken, amounts)


@inlined
def shake(f: Fray, shaken: int, amounts: int) -> None:
    if shaken:
        jobs.later(f, Chore.KEEP_CONCENTRATION, shaken).amounts = amounts


@inlined
def shake_one(f: Fray, who: int, damage: int) -> None:
    if damage:
        amounts = jobs.new_amounts(f)
        f.amounts[amounts, who] = damage
        shake(f, 1 << who, amounts)


@inlined
def hurt(t: Template, f: Fray, who: int, amount: int, damage_type: int, facts: int) -> int:
    """Of one type, and from nobody."""
    f.dealt.count, f.dealt.types[0], f.dealt.amounts[0] = 1, damage_type, amount
    return hurt_by(t, f, who, k.NONE, False, facts)


@jitted
def hurt_by(t: Template, f: Fray, who: int, source: int, critical: bool, facts: int) -> int:
    """By `f.dealt`, leaving in `f.taken` what got through. Returns the damage if it calls for a concentration save."""
    dealt, every_type = f.dealt, 0
    facts |= Fact.CRITICAL if critical else 0
    for at in range(dealt.count):
        facts |= bit_if(dealt.amounts[at] != 0, dealt.types[at])
        every_type |= 1 << dealt.types[at]
    situation = Situation(facts, source, by_type.total_of(dealt))
    answers = triggers.with_trigger(t, f, who, Trigger.WHEN_DAMAGED) != 0
    if answers and situation.damage:
        defences.as_damaged(t, f, who, situation)
    taken_types, absorbed = _as_taken(t, f, who, situation)
    suffered, hp = by_type.total_of(f.taken), f.hp[who]
    situation = Situation(facts & ~(every_type & ~taken_types), source, suffered)
    beyond, floor = suffered - f.temp_hp[who] - hp, 0
    drops = beyond >= 0 and hp > 0 and has(f.standing, who) and not t.fights_on
    if drops and (beyond < f.people[who].max_hp or not has(t.party, who)):
        floor = defences.as_dropping(t, f, who, situation)
    if facts & Fact.MELEE:
        upper_hand.note_blow(t, f, source, who, suffered)
    shaken = take(t, f, who, source, by_type.total_of(dealt), suffered, critical, floor)
    if absorbed and not has(f.gone, who):
        mend(t, f, who, absorbed)
    if suffered:
        _after_damage(t, f, who, taken_types, situation)
    if drops and not floor and source != k.NONE and source != who:
        triggers.set_off(t, f, source, Trigger.WHEN_I_KILL, Situation(situation.facts, who, suffered))
    return shaken


@inlined
def _as_taken(t: Template, f: Fray, who: int, situation: Situation) -> tuple[int, int]:
    """Fills in `f.taken`. Returns its types, and how much heals them instead."""
    dealt, taken, sheet, facts = f.dealt, f.taken, t.sheets[who], situation.facts
    modifying, types, absorbed = in_force(t, f, who, situation, RESISTANCES), 0, 0
    taken.count = dealt.count
    for at in range(dealt.count):
        damage_type, amount, kinds = dealt.types[at], dealt.amounts[at], 0
        for each in members(modifying):
            modifier = held(t, f, who, each)
            if _covers(t, modifier.covers, modifier.unless_made, damage_type, facts):
                kinds |= modifier.kind
        absorbed += amount if kinds & Kind.ABSORB else 0
        if kinds & (Kind.IMMUNE | Kind.ABSORB) or _covers(t, sheet.immune, sheet.immune_unless, damage_type, facts):
            amount = 0
        if kinds & Kind.RESIST or _covers(t, sheet.resists, sheet.resists_unless, damage_type, facts):
            amount //= 2
        if kinds & Kind.VULNERABLE or _covers(t, sheet.vulnerable, sheet.vulnerable_unless, damage_type, facts):
            amount *= 2
        taken.types[at], taken.amounts[at] = damage_type, amount
        types |= bit_if(amount != 0, damage_type)
    return types, absorbed


@inlined
def _covers(t: Template, types: int, unless_made: int, damage_type: int, facts: int) -> bool:
    return has(types, damage_type) or (unless_made != 0 and _is_unmade(t, unless_made, damage_type, facts))


@jitted
def _is_unmade(t: Template, unless_made: int, damage_type: int, facts: int) -> bool:
    """Whether it is physical damage from a weapon that lacks what would get it through."""
    physical = has(t.physical, damage_type) or (damage_type == t.typeless and facts & Fact.WEAPON != 0)
    if facts & Fact.SILVERED:
        unless_made &= ~Unless.NONSILVERED
    if facts & Fact.ADAMANTINE:
        unless_made &= ~Unless.NONADAMANTINE
    return physical and unless_made != 0 and not facts & Fact.MAGICAL


@inlined
def _after_damage(t: Template, f: Fray, who: int, types: int, situation: Situation) -> None:
    person = f.people[who]
    if t.sheets[who].minds_harm:
        person.harmed_by |= types
    if person.effects:
        effects.end_those(t, f, who, Kind.ENDS_ON_DAMAGE)
        ending = saving = 0
        for each in members(person.effects):
            ending |= bit_if(f.effects[each].ends_on_damage, each)
            saving |= bit_if(f.effects[each].save_on_damage != k.NONE, each)
        end_effects(t, f, ending)
        effects.save_later(f, saving, True)
    for at in members(triggers.with_trigger(t, f, who, Trigger.WHEN_DAMAGED)):
        found = triggers.due(t, f, who, Trigger.WHEN_DAMAGED, at, situation)
        if found.ability != k.NONE and not defences.comes_first(t.abilities[found.ability]):
            triggers.fire(t, f, t.abilities[found.ability])
            triggers.rest_of(t, f, found, 0)


@jitted
def take(t: Template, f: Fray, who: int, source: int, amount: int, suffered: int, critical: bool, floor: int) -> int:
    through, before = max(0, suffered - f.temp_hp[who]), f.hp[who]
    f.temp_hp[who] -= suffered - through
    f.hp[who] = floor if before <= through else before - through
    tracing.note_deed(f, source, Operation.DAMAGE, who, amount)
    if not suffered:
        return 0
    f.about_to_cast &= ~(1 << who)
    if f.holder == who and t.risk != k.NONE:
        jobs.later(f, Chore.RISK_OBJECT, 1 << who)
    if (has(f.standing, who) and not f.hp[who]) or has(f.down | f.stable, who):
        dying.at_zero(t, f, who, 0 if f.hp[who] else through - before, critical)
    return suffered if has(f.standing & ~f.falling, who) and effects.kept_by(f, who) else 0


@inlined
def after_save(t: Template, f: Fray, who: int, amount: int, passed: bool, step: Step, situation: Situation) -> int:
    if not step.half:
        return 0 if passed else amount
    evades = False
    for at in members(in_force(t, f, who, situation, Kind.EVADES)):
        evades |= held(t, f, who, at).stat in (0, t.saves[step.save].stat)
    if passed:
        return 0 if evades else amount // 2
    return amount // 2 if evades else amount


@jitted
def mend(t: Template, f: Fray, who: int, amount: int) -> None:
    f.hp[who] = min(f.people[who].max_hp, f.hp[who] + amount)
    tracing.note_deed(f, f.actor, Operation.HEAL, who, amount)
    if amount:
        dying.follow_hit_points(t, f, who)
