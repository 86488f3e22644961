"""Typical hit points for an encounter that gives them as dice.

One roll, kept for every fight, would move the results by far more than their intervals.
"""

from functools import lru_cache

from msgspec.structs import replace

from fracas.dice import keyed
from fracas.dice.rolling import throw
from fracas.model import limits
from fracas.model.combatant import Combatant
from fracas.model.state import State

SAMPLE_DICE = 10_000  # for the whole encounter


def with_typical_hit_points(state: State) -> State:
    """One alone gets the median of its dice, and those of a kind are spread evenly over the dice's odds."""
    kinds: dict[tuple[str, str], list[Combatant]] = {}
    for who in state.combatants.values():
        if who.hp_dice and who.standing and who.hp == who.max_hp:
            kinds.setdefault((who.kind_key, who.hp_dice), []).append(who)
    typical, different = state.copy(), {dice for _, dice in kinds}
    samples = {dice: _sample(dice, SAMPLE_DICE // len(different)) for dice in different}
    for (_, dice), members in kinds.items():
        totals = samples[dice]
        for index, who in enumerate(members):
            hp = totals[len(totals) * (2 * index + 1) // (2 * len(members))]  # the middle of its equal share
            typical.combatants[who.id] = replace(who, hp=hp, max_hp=hp)
    return typical


@lru_cache(maxsize=64)
def _sample(dice: str, most_dice: int) -> list[int]:
    totals: list[int] = []
    while most_dice > 0:
        total, faces, _ = throw(dice, keyed.faces(0, "typical", len(totals)))
        totals.append(min(max(1, int(total)), limits.NUMBER))
        most_dice -= max(2, len(faces))
    return sorted(totals)
