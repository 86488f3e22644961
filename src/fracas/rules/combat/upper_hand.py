"""Who is winning each melee, and who has charged, under rules that count those in the next round."""

from collections import Counter

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.model.combatant import Combatant
from fracas.model.effect import Effect, Until
from fracas.model.events import Changed
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.rules.turns import effects


def note_blow(state: State, who_id: str, target: str, damage: int) -> Rule[None]:
    """A miss is noted too, since it shows who is in a melee with whom."""
    who = state.combatants.get(who_id)
    if who and rule_set_of(state).attacks.winning and (damage or target not in who.blows):
        yield Changed(replace(who, blows=who.blows | {target: who.blows.get(target, 0) + damage}))


def note_charge(state: State, who_id: str) -> Rule[None]:
    if rule_set_of(state).attacks.charging:
        yield Changed(replace(state.combatants[who_id], charged=True))


def as_round_ends(state: State) -> Rule[None]:
    attacks = rule_set_of(state).attacks
    if not (attacks.winning or attacks.charging):
        return
    fought = [who for who in state.combatants.values() if who.blows or who.charged]
    earned = [(who, attacks.winning) for melee in _melees(state) for who in _winners(melee)]
    earned += [(who, attacks.charging) for who in fought if who.charged]
    for who in fought:
        yield Changed(replace(who, blows={}, charged=False))
    for who, label in earned:
        if label and who.standing:
            yield from effects.put_on(state, Effect(who.id, label, Until("rounds", round=state.round + 1)))


def _melees(state: State) -> list[list[Combatant]]:
    """Those who are joined by this round's blows."""
    near: dict[str, list[str]] = {}
    for who in state.combatants.values():
        for other in state.those(who.blows):
            near.setdefault(who.id, []).append(other.id)
            near.setdefault(other.id, []).append(who.id)
    melees, seen = [], set()
    for first in near:
        if first in seen:
            continue
        melee = [first]
        seen.add(first)
        for each in melee:  # it grows as it is read
            new = [other for other in dict.fromkeys(near[each]) if other not in seen]
            melee += new
            seen.update(new)
        melees.append(state.those(melee))
    return melees


def _winners(melee: list[Combatant]) -> list[Combatant]:
    """The side that did the most damage, so long as an enemy still stands against it."""
    dealt: Counter[str] = Counter()
    for who in melee:
        dealt[who.side] += sum(who.blows.values())
    (side, most), *others = dealt.most_common()
    ahead = all(most > amount for _, amount in others) and any(who.standing and who.side != side for who in melee)
    return [who for who in melee if ahead and who.side == side]
