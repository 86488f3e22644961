"""An exchange in which both roll 2d6 and their skill, and the higher deals the damage."""

from fracas.lab.kernel import dice, tracing
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import has, members
from fracas.lab.kernel.codes import Fact, Kind, Purpose, Trigger
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.moments import NO_HIT, Exchange, Hit, Roll, Situation, Swing
from fracas.lab.kernel.rules import figures, harm, modifiers, saves, triggers
from fracas.lab.kernel.rules.hitting import MISS
from fracas.lab.kernel.rules.situation import hindrance
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation
from fracas.model.zones import COVER
from fracas.rules.combat.opposed import FUMBLE, MIGHTY, UNAWARE


@jitted
def exchange(t: Template, f: Fray, swing: Swing) -> Exchange:
    who, target, mine, theirs = swing.who, swing.target, f.rolls[0], f.rolls[1]
    skill = t.sheets[who].skill + t.weapons[swing.weapon].to_hit + mine.bonus
    guard = mine.armour + (COVER if swing.cover else 0)
    unready = has(~f.standing | f.surprised, target) or target == who
    if unready or hindrance(t, f, target, Kind.NO_REACTIONS | Kind.NO_ACTIONS):
        return _unawares(t, f, swing, skill - guard)
    defending = saves.in_hand(t, f, target)
    modifiers.begin(theirs, target, guard)
    modifiers.for_attack(t, f, theirs, who, Fact.MELEE | Fact.WEAPON)
    attack = _throw(t, f, mine, target, skill)
    defence = _throw(t, f, theirs, who, t.sheets[target].skill + t.weapons[defending].to_hit + theirs.bonus)
    if mine.face not in (MIGHTY, FUMBLE) and theirs.face not in (MIGHTY, FUMBLE):
        attack += modifiers.make_up(t, f, mine, defence - attack + 1)
    return _settle(t, f, swing, defending, _rank(mine, attack) - _rank(theirs, defence))


@jitted
def _throw(t: Template, f: Fray, roll: Roll, other: int, bonus: int) -> int:
    """The total. It leaves the 2d6 that counted in `roll.face`."""
    key, edge = dice.key_of(t, roll.who, Purpose.ATTACK), modifiers.edge_of(roll)
    for attempt in range(2 if edge else 1):
        natural = dice.peek(f, key, 2, 6)
        dice.use_up(f, key, 1)
        tracing.note_deed(f, roll.who, Operation.ATTACK, other, natural + bonus)
        roll.face = dice.kept(roll.face, natural, edge > 0) if attempt else natural
    return roll.face + bonus + modifiers.rolled_apart(t, f, roll)


@inlined
def _rank(roll: Roll, total: int) -> int:
    if roll.face == MIGHTY:
        return k.ENDLESS
    return -k.ENDLESS if roll.face == FUMBLE else total


@inlined
def _settle(t: Template, f: Fray, swing: Swing, defending: int, lead: int) -> Exchange:
    mine, theirs, ranged = f.rolls[0].face, f.rolls[1].face, t.weapons[swing.weapon].ranged
    blow = Hit(swing.who, swing.target, swing.weapon, mine == MIGHTY, int(theirs == FUMBLE), 0)
    answer = NO_HIT if ranged else Hit(swing.target, swing.who, defending, theirs == MIGHTY, int(mine == FUMBLE), 0)
    if mine == theirs == MIGHTY:
        return MISS if ranged else Exchange(blow, answer, k.ENDLESS, True)
    if mine == theirs == FUMBLE:
        return Exchange(blow, answer, k.ENDLESS, False)
    if lead:
        won = blow if lead > 0 else answer
        return _only(won, _tipped(t, f, won)[1], lead > 0)
    if _tipped(t, f, blow)[0]:
        return _only(blow, 0, True)
    return _only(answer, 0, False) if _tipped(t, f, answer)[0] else MISS


@inlined
def _only(hit: Hit, more: int, by_attacker: bool) -> Exchange:
    won = Hit(hit.who, hit.target, hit.weapon, hit.critical, hit.added + more, 0)
    return Exchange(won, NO_HIT, k.ENDLESS, False) if by_attacker else Exchange(NO_HIT, won, k.ENDLESS, False)


@inlined
def _unawares(t: Template, f: Fray, swing: Swing, skill: int) -> Exchange:
    """The attacker alone rolls, under their skill."""
    total, natural = _throw(t, f, f.rolls[0], swing.target, 0), f.rolls[0].face
    added = total - natural
    if natural == MIGHTY or natural > skill + added:
        return MISS
    hit = Hit(swing.who, swing.target, swing.weapon, False, UNAWARE, 0)
    return _only(hit, _tipped(t, f, hit)[1], True)


@jitted
def _tipped(t: Template, f: Fray, hit: Hit) -> tuple[bool, int]:
    """Whether luck or the like holds, and what it adds."""
    if hit.who == k.NONE:
        return False, 0
    for at in members(triggers.with_trigger(t, f, hit.who, Trigger.IN_AN_EXCHANGE)):
        found = triggers.due(t, f, hit.who, Trigger.IN_AN_EXCHANGE, at, Situation(0, hit.target, 0))
        if found.ability == k.NONE:
            continue
        ability, added = t.abilities[found.ability], 0
        triggers.fire(t, f, ability)
        if saves.passes(t, f, ability):
            for each in members(ability.steps):
                added += figures.number(t, f, t.steps[ability.first_step + each].amount, 0)
            return True, added
    return False, 0


@jitted
def shatter(t: Template, f: Fray, blow: Hit) -> None:
    weapon, person = t.weapons[blow.weapon], f.people[blow.who]
    if weapon.brittle and not person.broken & weapon.bit:
        person.broken |= weapon.bit
        tracing.note_name(f, blow.who, Operation.SHATTER, weapon.name)
    else:
        amount = figures.damage_die(t, f, blow.who, 6)
        harm.take(t, f, blow.who, k.NONE, amount, amount, False, 0)
