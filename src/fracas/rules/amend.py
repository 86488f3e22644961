"""Correct an earlier damage or healing by the difference, keeping all that came after."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.events import Amended, Changed, EffectChanged, Linked, Noted
from fracas.model.rule import Rule, find
from fracas.model.state import State
from fracas.model.text import listed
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
    if job.footing and not who.standing and state.combatants[who.id].standing:
        yield from _regain(state, state.combatants[who.id], job.footing)


def _regain(state: State, who: Combatant, footing: do.Footing) -> Rule[None]:
    """Give one who should never have dropped what they lost by it, as far as it is still there to have."""
    near = {each.id: each.name for each in state.fixtures.values() if each.zone == who.zone}
    near |= {each.id: str(each) for each in state.those(footing.links) if each.zone == who.zone and each.standing}
    linked = [other for other in footing.links if other in near]
    for other in linked:
        yield Linked(who.id, other, footing.links[other])
    regained = [f"the link to {near[other]}" for other in linked]
    reaction = footing.reaction
    if reaction and not who.reaction and (not reaction.ally or reaction.ally in linked):
        yield Changed(replace(who, reaction=reaction))
        regained.append(f"the reaction {reaction.name}")
    for effect in footing.timed:
        now = state.effects.get(effect.key)
        if now and now.until and not now.until.who and replace(now, until=effect.until) == effect:
            yield EffectChanged(effect)
            regained.append(f"how long {effect.label} lasts")
    if regained:
        yield Noted(f"Put back for {who}: {listed(regained)}.", secret=True)


def _is_massive(who: Combatant, job: do.Amend, amount: int) -> bool:
    """Whether that amount would have killed outright."""
    if job.healing or job.hp_before is None:
        return False
    return after_resistance(who, amount, job.damage_type) - job.temp_before - job.hp_before >= (who.max_hp or 0)
