"""What an ability costs besides an action: slots, uses, legendary actions and the reaction."""

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.model.ability import LEGENDARY, Ability
from fracas.model.combatant import Combatant, Counter
from fracas.model.commands import Doing
from fracas.model.events import Changed
from fracas.model.marks import private
from fracas.model.meaning import plain_name
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import counted
from fracas.model.uses import LAIR_ACTIONS, left_in, lowest_slot, pool_of, returns, slot_name, slots_of
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.game_stats import figure
from fracas.rules.abilities.situation import hindrance


def doing_of(who: Combatant, ability: Ability, level: int = 0, amount: int = 0) -> Doing:
    """At that level, or with the lowest slot that will do."""
    own = ability.level or int(ability.slot)
    slot = level or (lowest_slot(who, ability) if ability.needs_slot else ability.cast_at) or own
    facts = [f"with {plain_name(ability.name)}"]
    if ability.level is not None:
        facts.append("spell")
    if ability.level is not None or ability.magic:
        facts += ["magic", "magical"]
    return Doing(who.id, ability.name, slot, max(0, slot - own), tuple(facts), ability.concentration, amount)


def lack(state: State, who: Combatant, ability: Ability, doing: Doing, as_of_now: bool = True) -> str:
    """Why it can't be paid for, and when it could be; or nothing. A reaction may undo what now hinders its owner."""
    if ability.needs_slot and not (doing.slot in slots_of(who) and slots_of(who)[doing.slot].left):
        return _no_slot(who, ability, doing.slot)
    for name, counter, price in prices_of(who, ability, doing):
        if (left := left_in(state, counter)) >= price:
            continue
        if left:
            return f"{who} has only {left} {name} left, and {ability.name} takes {price}. {returns(counter)}"
        return f"{who} has no {'use of ' if name == plain_name(ability.name) else ''}{name} left. {returns(counter)}"
    if ability.hp_cost and who.in_party and who.hp is not None and who.hp < ability.hp_cost:
        return f"{ability.name} costs {ability.hp_cost}, and {who} has only {who.hp} left."
    if ability.forgoes and who.parries >= attacks_to_give(state, who):
        return f"{who} has no attack left to give for {ability.name}."
    if ability.cost == "reaction":
        if who.reaction_spent or (who.reaction and who.reaction.used):
            return f"{who} has used their reaction. It returns as their turn starts."
        if as_of_now and (why := hindrance(state, who, "no reactions")):
            return f"{who} can't react: {why}."
    return ""


def attacks_to_give(state: State, who: Combatant) -> int:
    stat = rule_set_of(state).attacks.swings
    return max(1, figure(state, who, stat)) if stat else 1


def _no_slot(who: Combatant, ability: Ability, level: int) -> str:
    slots = slots_of(who)
    if not slots:
        return f"{who} has no spell slots." + private(f" `set {who} spell_slots=4/3/2` gives some.")
    if other := lowest_slot(who, ability):
        return f"{who} has no level {level} slot left. The lowest that will do is level {other}."
    if max(slots) < level:
        return f"{who} has no slot as high as level {level}."
    or_more = "" if ability.own_slot else " or more"
    return f"{who} has no slot left of level {ability.level or 1}{or_more}. {returns(slots[max(slots)])}"


def prices_of(who: Combatant, ability: Ability, doing: Doing) -> list[tuple[str, Counter, int]]:
    prices = []
    if (pool := pool_of(ability)) in who.uses:
        prices.append((pool, who.uses[pool], max(0, Figures(who, doing).number(ability.spends or "1"))))
    if ability.cost == "legendary" and LEGENDARY in who.counters:
        prices.append((LEGENDARY, who.counters[LEGENDARY], ability.legendary))
    if ability.cost == "lair" and LAIR_ACTIONS in who.uses:
        prices.append((LAIR_ACTIONS, who.uses[LAIR_ACTIONS], 1))
    if ability.needs_slot and (slot := slot_name(doing.slot)) in who.uses:
        prices.append((slot, who.uses[slot], 1))
    return prices


def pay(state: State, ability: Ability, doing: Doing) -> Rule[str]:
    """As much as there is, since the GM may have forced it. Returns what is left, for the log."""
    who = state.combatants[doing.source]
    uses, counters, told = dict(who.uses), dict(who.counters), []
    for name, counter, price in prices_of(who, ability, doing):
        after = spent(state, counter, price)
        (uses if uses.get(name) is counter else counters)[name] = after
        if name == slot_name(doing.slot):
            told.append(f"{counted(after.left, f'level {doing.slot} slot')} left")
        elif counter.most > 1:
            told.append(f"{after.left} {'' if name == plain_name(ability.name) else f'{name} '}left")
    paid = replace(who, uses=uses, counters=counters, reaction_spent=who.reaction_spent or ability.cost == "reaction")
    if ability.forgoes:
        paid = replace(
            paid, parries=attacks_to_give(state, who) if ability.forgoes == "all attacks" else who.parries + 1
        )
    if paid != who:
        yield Changed(paid)
    if not told:
        return ""
    return private(f" ({', '.join(told)})", who.id if who.in_party else "")


def spent(state: State, counter: Counter, count: int) -> Counter:
    when = (state.round, state.at) if counter.per in ("any turn", "round") else None
    return replace(counter, left=max(0, left_in(state, counter) - count), spent_in=when)


def announced(who: Combatant, ability: Ability, doing: Doing) -> str:
    """The start of its line in the log."""
    if ability.level is None:
        return f"{who} uses {ability.name}"
    return f"{who} casts {ability.name}{f' at level {doing.slot}' if doing.above else ''}"
