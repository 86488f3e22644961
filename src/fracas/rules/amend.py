"""Correct an earlier damage or healing by the difference, keeping all that came after."""

from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.events import Amended
from fracas.model.rule import Rule, find
from fracas.model.state import State
from fracas.rules import status
from fracas.rules.harm import after_resistance


def amend(state: State, job: do.Amend) -> Rule[None]:
    who = find(state, job.who)
    assert job.entry is not None
    was = state.amended.get(job.entry, job.was)

    def change(amount: int) -> tuple[int, int]:
        """What that amount would have done at the time, to hit points and to temporary ones."""
        if job.healing:
            return amount if job.hp_before is None else min(amount, max(0, (who.max_hp or 0) - job.hp_before)), 0
        suffered = after_resistance(who, amount, job.damage_type)
        through = max(0, suffered - job.temp_before)
        return -(through if job.hp_before is None else min(through, job.hp_before)), through - suffered

    (new_hp, new_temp), (old_hp, old_temp) = change(job.amount), change(was)
    temp_hp = who.temp_hp + new_temp - old_temp
    gain = new_hp - old_hp + min(0, temp_hp)  # temporary hit points spent since then can't soak it again
    hp = None if who.hp is None else max(0, min(who.max_hp or 0, who.hp + gain))
    taken = max(0, who.taken - gain) if hp is None else 0
    yield Amended(job.entry, job.amount, was, who.id, hp, max(0, temp_hp), taken, job.healing)
    now, (kills, killed) = state.combatants[who.id], (_is_massive(who, job, each) for each in (job.amount, was))
    if hp == 0 and kills != killed and state.death_saves and who.in_party and who.status != "fled":
        if now.standing:
            yield from status.drop(state, now, kills)
        else:
            yield from status.change(state, now, "dead" if kills else "down")
    elif hp != who.hp:
        yield from status.follow_hit_points(state, who.id)


def _is_massive(who: Combatant, job: do.Amend, amount: int) -> bool:
    """Whether that amount would have killed outright."""
    if job.healing or job.hp_before is None:
        return False
    return after_resistance(who, amount, job.damage_type) - job.temp_before - job.hp_before >= (who.max_hp or 0)
