"""Play an ability that has been paid for, whether someone used it or a trigger set it off."""

from fracas.lab.kernel import dice
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, members, size
from fracas.lab.kernel.codes import Do, Fact, Purpose, Trigger, Whom
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import Doing, Situation
from fracas.lab.kernel.rules import effects, landing, lasting, linking, saves, sifting, strike, triggers
from fracas.lab.kernel.rules.situation import holds
from fracas.lab.kernel.tables import Ability, Step
from fracas.lab.kernel.template import Template
from fracas.rules.actions.using import COUNTER_DC

AT_THE_OTHER = (Trigger.WHEN_I_HIT, Trigger.AT_ENEMY_TURN_START, Trigger.WHEN_AN_ENEMY_CASTS)


@inlined
def is_area(ability: Ability) -> bool:
    return ability.whom >= Whom.AREA


@jitted
def play(t: Template, f: Fray, doing: Doing, aimed: int, blind: bool, again: bool) -> None:
    ability = t.abilities[doing.ability]
    if ability.concentration and not again and ability.trigger != Trigger.WHEN_I_HIT:
        effects.break_concentration(t, f, ability.user)
    if ability.marker != k.NONE and not again:
        lasting.put_on(t, f, doing, t.steps[ability.marker], 1 << ability.user)
    if size(aimed) == 1:
        doing = Doing(doing.ability, doing.steps, doing.facts | Fact.ALONE, doing.damage, doing.other, doing.drained)
    targets = sifting.taken(t, f, doing, aimed, blind)
    if ability.swinging:
        _attack_with(t, f, doing, targets)
    elif ability.times or ability.attack != k.NONE:
        _one_by_one(t, f, doing, targets)
    elif targets or blind:
        landing.land_alone(t, f, doing, targets, False)


@inlined
def _share(ability: Ability, at: int, targets: int) -> int:
    """Of its rays or darts, for the target with that place. They are shared out evenly."""
    return (ability.times - at + size(targets) - 1) // size(targets) if ability.times else 1


@inlined
def _one_by_one(t: Template, f: Fray, doing: Doing, targets: int) -> None:
    ability = t.abilities[doing.ability]
    for at, target in enumerate(members(targets)):
        for _ in range(_share(ability, at, targets)):
            if has(f.gone, target):
                break
            if ability.attack == k.NONE:
                landing.land_alone(t, f, doing, 1 << target, False)
                continue
            hit = strike.strike(t, f, ability.user, target, ability.attack, 0, False, doing)
            if not hit and ability.half_on_miss:
                landing.land_alone(t, f, triggers.only(doing, ability.damaging), 1 << target, True)


@inlined
def _attack_with(t: Template, f: Fray, doing: Doing, targets: int) -> None:
    ability = t.abilities[doing.ability]
    landing.land_alone(t, f, triggers.only(doing, ~ability.swinging), targets, False)
    for at, target in enumerate(members(targets)):
        for _ in range(_share(ability, at, targets)):
            for each in members(ability.swinging):
                step, situation = t.steps[ability.first_step + each], Situation(doing.facts, target, 0)
                if not has(f.gone, target) and holds(t, f, ability.user, step.when, situation, k.NONE):
                    strike.plainly(t, f, ability.user, target, _weapon(t, f, ability.user, target, step.weapon))


@inlined
def _weapon(t: Template, f: Fray, who: int, target: int, named: int) -> int:
    sheet, broken = t.sheets[who], f.people[who].broken
    if named != k.NONE:
        return sheet.bare_hands if broken & t.weapons[named].bit else named
    reaching = linking.first_reaching(t, f, who, target, True)
    return sheet.weapons + first(~broken) if reaching == k.NONE else reaching


@jitted
def set_off(t: Template, f: Fray, doing: Doing, were_near: int) -> None:
    ability = t.abilities[doing.ability]
    at_the_other = ability.trigger in AT_THE_OTHER or ability.attack != k.NONE or ability.swinging != 0
    if is_area(ability) and ability.trigger != Trigger.AT_ENEMY_TURN_START:
        if t.has_map:
            play(t, f, doing, _around(t, f, ability, were_near), True, False)
    elif Whom.ENEMY <= ability.whom <= Whom.ATTACKER or (at_the_other and ability.whom != Whom.SELF):
        if doing.other != k.NONE:
            play(t, f, doing, 1 << doing.other, False, False)
    else:
        play(t, f, doing, 1 << ability.user, False, False)


@inlined
def _around(t: Template, f: Fray, ability: Ability, were_near: int) -> int:
    who = ability.user
    near = (f.people[who].links & ~t.fixtures) | were_near
    if ability.wide:
        near |= linking.in_zone(f, f.people[who].zone, f.present)
    return of_its_side(t, ability, near & ~f.gone & ~(1 << who))


@inlined
def of_its_side(t: Template, ability: Ability, near: int) -> int:
    if ability.whom == Whom.AREA:
        return near
    return near & ~t.others[ability.user] if ability.whom == Whom.ALL_ALLIES else near & t.others[ability.user]


@jitted
def countered(t: Template, f: Fray, spell: Ability) -> bool:
    if not spell.slot:
        return False
    situation = Situation(spell.facts, spell.user, 0)
    for enemy in members(t.can_counter & t.others[spell.user] & f.present):
        for at in members(triggers.with_trigger(t, f, enemy, Trigger.WHEN_AN_ENEMY_CASTS)):
            found = triggers.due(t, f, enemy, Trigger.WHEN_AN_ENEMY_CASTS, at, situation)
            if found.ability == k.NONE:
                continue
            ability = t.abilities[found.ability]
            triggers.fire(t, f, ability)
            triggers.rest_of(t, f, found, ability.countering)
            for each in members(ability.countering):
                if _stops(t, f, found, t.steps[ability.first_step + each], spell):
                    return True
    return False


@inlined
def _stops(t: Template, f: Fray, answer: Doing, step: Step, spell: Ability) -> bool:
    who = t.abilities[answer.ability].user
    if step.does == Do.SAVE:
        return not saves.against(t, f, answer, step, 1 << spell.user, 0)[0]
    if step.does != Do.COUNTER_BY_LEVEL or t.abilities[answer.ability].slot >= spell.slot:
        return True
    return dice.die(f, dice.key_of(t, who, Purpose.CHECK), 20) + t.sheets[who].spell_mod >= COUNTER_DC + spell.slot
