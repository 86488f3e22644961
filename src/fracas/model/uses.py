"""How many uses and spell slots someone has left."""

from collections.abc import Iterator
from itertools import count

from fracas.model.ability import LEGENDARY, Ability, Refill
from fracas.model.combatant import Combatant, Counter
from fracas.model.effect import Effect, effect_key
from fracas.model.meaning import plain_name
from fracas.model.state import State

SLOT_LEVELS = range(1, 10)
LAIR_ACTIONS = "lair actions"
RETURNS: dict[Refill, str] = {
    "turn": "It returns as their turn starts.",
    "any turn": "It returns with the next turn.",
    "round": "It returns next round.",
    "short rest": "It returns after a short rest.",
    "day": "It returns after a long rest.",
    "never": "It does not return.",
}
CARRIED: tuple[Refill, ...] = ("short rest", "day", "never")  # from one fight to the next


def name_in(key: str) -> str:
    """The plain name in a key of `State.abilities`, which has a number after it if two differ under one name."""
    return key.partition("\n")[0]


def slot_name(level: int) -> str:
    return f"level {level} slots"


def slots_of(who: Combatant) -> dict[int, Counter]:
    return {level: who.uses[slot_name(level)] for level in SLOT_LEVELS if slot_name(level) in who.uses}


def most_slots(who: Combatant) -> tuple[int, ...]:
    """As `spell_slots=` gives them."""
    slots = slots_of(who)
    return tuple(slots[level].most if level in slots else 0 for level in range(1, max(slots, default=0) + 1))


def pool_of(ability: Ability) -> str:
    """The name of the uses that it spends, if any."""
    if ability.pool:
        return plain_name(ability.pool)
    return plain_name(ability.name) if ability.limit else ""


def left_in(state: State, counter: Counter) -> int:
    """One that any turn or round refills is known by when it was spent, so that no turn has to visit everybody."""
    if counter.spent_in is None:
        return counter.left
    in_round, in_step = counter.spent_in
    still_spent = in_round == state.round and (counter.per == "round" or in_step == state.at)
    return counter.left if still_spent else counter.most


def lowest_slot(who: Combatant, ability: Ability) -> int:
    """0 if none will do."""
    return next((level for level, each in slots_for(who, ability).items() if each.left), 0)


def slots_for(who: Combatant, ability: Ability) -> dict[int, Counter]:
    """Those that can pay for it."""
    own = ability.level or 1
    return {level: it for level, it in slots_of(who).items() if level == own or (level > own and not ability.own_slot)}


def uses_left(state: State, who: Combatant, ability: Ability) -> int | None:
    """None if it has no limit."""
    if counter := who.uses.get(pool_of(ability)):
        return left_in(state, counter)
    if ability.needs_slot:
        return sum(each.left for each in slots_for(who, ability).values())
    if ability.cost == "legendary" and LEGENDARY in who.counters:
        return who.counters[LEGENDARY].left // ability.legendary
    return None


def returns(counter: Counter) -> str:
    if counter.per == "recharge":
        return f"It returns on a {counter.recharge} or more, on a d6 as their turn starts."
    return RETURNS[counter.per]


def used_by(who: Combatant) -> dict[str, int]:
    """What has been spent of all that only a rest gives back."""
    counted = who.counters | who.uses
    return {
        name: each.most - each.left for name, each in counted.items() if each.per in CARRIED and each.left < each.most
    }


def keys_for(name: str) -> Iterator[str]:
    """Those under which a fight may keep different abilities of one name."""
    yield name
    for number in count(2):
        yield f"{name}\n{number}"


def is_preset(who: Combatant, ability: Ability) -> bool:
    name = plain_name(ability.name)
    return name in who.presets or bool(who.reaction and who.reaction.name == name)


def still_lasting(state: State, who: Combatant, ability: Ability) -> Effect | None:
    """The effect by which an ability that repeats stays on its user, who can then use it again unpaid."""
    return state.effects.get(effect_key(who.id, ability.name)) if ability.repeats else None
