"""One swing or shot, by the mechanisms that the fight's rule set names."""

from msgspec import Struct
from msgspec.structs import replace

from fracas.books.catalog import find_rule_set, rule_set_of
from fracas.books.weapons import bare_hands
from fracas.model import commands as do
from fracas.model.combatant import UNARMED, Combatant, Weapon
from fracas.model.events import Noted, Verdict
from fracas.model.meaning import plain_name
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.abilities import triggers
from fracas.rules.abilities.modifiers import EDGES, Given, Modifiers, edge_of, for_attack
from fracas.rules.abilities.situation import Situation, in_force
from fracas.rules.combat import harm, hits, hitting, opposed, round_die, upper_hand, wounding
from fracas.rules.combat.exchange import Exchange, Swing, sure_hit
from fracas.rules.space import reach
from fracas.rules.turns import effects, holding

CHARGING = 2  # to hit
CHARGING_LABEL = "charging"  # which makes every attack a charge
A_WEAPON = frozenset(("weapon",))


class Manner(Struct, frozen=True):
    """How an attack is made."""

    given: Given = Given()
    note: str = ""  # for the log
    reacting: bool = False
    charging: bool = False
    doing: do.Doing | None = None  # if it is an ability's own attack, whose steps are the weapon's rider


PLAINLY = Manner()


def swing_of(state: State, who: Combatant, target: Combatant, weapon: Weapon, manner: Manner) -> Swing:
    """All that is known before the roll. A preview shows this."""
    given, cover = manner.given, False
    if manner.charging and (label := rule_set_of(state).attacks.charging) and not state.has_effect(who.id, label):
        given = replace(given, bonus=given.bonus + CHARGING * rule_set_of(state).attacks.point)
    if state.zones:
        ground = reach.ground(state, who, target, weapon)
        edges = (*given.edges, ground.edge) if ground.edge else given.edges
        given, cover = Given(edges, given.bonus + ground.bonus, given.dice), ground.cover
    if state.meanings or state.abilities or state.links or target.status != "up":
        modifiers = for_attack(state, who, target, _facts(state, who, weapon, manner), given)
    elif given.edges or given.bonus or given.dice:
        modifiers = Modifiers(edge_of(given.edges), given.bonus, given.dice)
    else:
        return Swing(who, target, weapon, 0, 0, cover, manner.note, manner.reacting)
    return Swing(who, target, weapon, modifiers.edge, modifiers.bonus, cover, manner.note, manner.reacting, modifiers)


def _facts(state: State, who: Combatant, weapon: Weapon, manner: Manner) -> frozenset[str]:
    facts = {"ranged" if weapon.range else "melee", f"with {plain_name(weapon.name)}", *weapon.qualities}
    facts.update(manner.doing.facts if manner.doing else A_WEAPON)
    if manner.charging or state.has_effect(who.id, CHARGING_LABEL):
        facts.add("charging")
    if in_force(state, who, Situation(frozenset(facts)), "magical"):
        facts.add("magical")
    return frozenset(facts)


def strike(state: State, who: Combatant, target: Combatant, weapon: Weapon, manner: Manner = PLAINLY) -> Rule[bool]:
    """Returns whether the target was hit. The GM rules on anyone who has no attack on their sheet."""
    rules, improvised = find_rule_set(state.rules), False
    if not weapon.name and weapon == UNARMED:
        weapon = bare_hands(rules)
        improvised = weapon == UNARMED
    if state.system.die and not weapon.range:
        yield from round_die.note_swing(state, who.id, target.id)
    if state.memory.holders:
        yield from holding.when_violent(state, who.id)

    swing = swing_of(state, who, target, weapon, manner)
    if state.options.get("auto_hit") == "true" or swing.modifiers.sure:
        exchange = Exchange(sure_hit(swing))
    else:
        contest = hitting.by_ruling if improvised else hitting.MECHANISMS[rules.attacks.mechanism]
        exchange = yield from contest(state, swing)
    if not state.unwatched:
        told = f"{swing}: {exchange.working}{_outcome(swing, exchange)}."
        yield Noted(told, (who.id, target.id), verdict=_verdict(swing, exchange))
    for blow in exchange.broken:
        yield from opposed.shatter(state, blow, manner.reacting)
    if rules.attacks.winning and not weapon.range:
        yield from upper_hand.note_blow(state, who.id, target.id, 0)
    if manner.charging:
        yield from upper_hand.note_charge(state, who.id)

    wound = wounding.by_ruling if improvised else wounding.MECHANISMS[rules.damage.mechanism]
    if state.meanings or state.abilities or state.links or weapon.rider or weapon.qualities or rules.weapons:
        return (yield from _in_full(state, swing, exchange, manner, wound))
    landed = False
    for hit in exchange.hits:
        amount, on, kind = (yield from wound(state, hit, manner.reacting)), hit.target.id, hit.weapon.damage_type
        if shaken := (yield from harm.hurt(state, on, amount, kind, hit.who.id, "", hit.critical, A_WEAPON)):
            yield do.KeepConcentration(shaken)
        landed |= on == target.id
    return landed


def _in_full(state: State, swing: Swing, exchange: Exchange, manner: Manner, wound: hits.Wound) -> Rule[bool]:
    """With all that conditions, riders and traits add."""
    who, target, landed = swing.who, swing.target, False
    facts = _facts(state, who, swing.weapon, manner) | ({EDGES[swing.edge]} if swing.edge else set())
    yield from triggers.use_up(state, swing.modifiers.used)
    for hit in exchange.hits:
        own = hit.who.id == who.id
        of_hit = facts if own else _facts(state, hit.who, hit.weapon, PLAINLY)
        doing = manner.doing if own else None
        stuck = yield from hits.land(state, hit, of_hit, exchange.margin, wound, doing, manner.reacting)
        landed |= stuck and hit.target.id == target.id
    if not landed:
        yield from triggers.set_off(state, target.id, "when missed", Situation(facts, who.id))
    yield from effects.end_those(state, state.combatants[who.id], "ends on attacking", "they attack")
    return landed


def _verdict(swing: Swing, exchange: Exchange) -> Verdict:
    own = [hit for hit in exchange.hits if hit.who.id == swing.who.id]
    if any(hit.critical for hit in own):
        return "critical"
    return "hit" if own else "miss"


def _outcome(swing: Swing, exchange: Exchange) -> str:
    if exchange.outcome:
        return exchange.outcome
    told = []
    for hit in exchange.hits:
        how = "a critical hit" if hit.critical else "a hit"
        told.append(how if hit.who.id == swing.who.id else f"{how} by {hit.who}")
    return " and ".join(told) or "a miss"
