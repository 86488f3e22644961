"""The reactions that can be set, each at the moment that sets it off."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, members, size
from fracas.lab.kernel.codes import Kind, Preset
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import linking, saves, strike
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.template import Template
from fracas.rules.combat.presets import FLANKING


@jitted
def holds(t: Template, f: Fray, who: int) -> bool:
    person = f.people[who]
    if not has(f.standing, who) or (has(f.up & f.begun, who) and not person.carried) or person.reaction_spent:
        return False
    return not hindrance(t, f, who, Kind.NO_REACTIONS) and has(~f.surprised | f.passed, who)


@inlined
def _is_set(t: Template, f: Fray, who: int, preset: int) -> bool:
    return f.people[who].reaction == preset and holds(t, f, who)


@inlined
def _fire(f: Fray, who: int) -> None:
    person = f.people[who]
    person.used, person.reacted, person.reacted_in = person.used + 1, _reacted(f, who) + 1, f.round


@inlined
def _reacted(f: Fray, who: int) -> int:
    return f.people[who].reacted if f.people[who].reacted_in == f.round else 0


@jitted
def interrupted(t: Template, f: Fray, who: int, among: int) -> bool:
    """Give those of its enemies their chance. True if the action is lost."""
    spoiled, stood = False, has(f.standing, who)
    for owner in members(f.reacting & among & f.people[who].engaged):
        if has(f.standing, who) and _is_set(t, f, owner, Preset.INTERRUPT) and _reacted(f, owner) < t.interrupts:
            weapon = _melee_weapon(t, f, owner, who)
            if weapon != k.NONE:
                _fire(f, owner)
                spoiled |= strike.plainly(t, f, owner, who, weapon)
    return spoiled or stood != has(f.standing, who)


@inlined
def _melee_weapon(t: Template, f: Fray, who: int, target: int) -> int:
    sheet = t.sheets[who]
    if sheet.weapons + size(f.people[who].broken) < sheet.bare_hands:
        return linking.first_reaching(t, f, who, target, False)
    return k.NONE if linking.at_reach(f, who, target) else sheet.bare_hands


@inlined
def evades(t: Template, f: Fray, who: int, chaser: int) -> bool:
    if not _is_set(t, f, who, Preset.EVADE):
        return False
    _fire(f, who)
    return not saves.chase(t, f, chaser, who)


@jitted
def defend(t: Template, f: Fray, attacker: int, target: int) -> int:
    """Returns the one who is now the target."""
    for owner in members(f.reacting & t.defenders & ~(1 << attacker)):
        person = f.people[owner]
        beside = person.ally == target and person.zone == f.people[target].zone
        if beside and person.used < t.defends and _is_set(t, f, owner, Preset.DEFEND):
            _fire(f, owner)
            target = owner
    return target


@jitted
def flank(t: Template, f: Fray, attacker: int, target: int) -> int:
    """Returns the bonus."""
    bonus = 0
    for owner in members(f.reacting & f.people[target].engaged & ~t.others[attacker] & ~(1 << attacker)):
        if _is_set(t, f, owner, Preset.FLANK):
            _fire(f, owner)
            bonus = FLANKING * t.point
    return bonus


@inlined
def react(f: Fray, who: int, preset: int) -> None:
    """In their turn, with none set."""
    f.acting, f.people[who].reaction = who, preset
    f.reacting |= 1 << who
