"""The legendary actions of a foe that has only a counter of them: each is one attack, out of its turn."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.ability import LEGENDARY
from fracas.model.combatant import Combatant
from fracas.model.events import Changed, Noted
from fracas.model.marks import private
from fracas.model.rule import Rule, find, forbid
from fracas.model.state import State
from fracas.model.uses import left_in
from fracas.rules.abilities import paying
from fracas.rules.actions import costs


def is_one(state: State, job: do.Attack) -> bool:
    """Never for the party, since players set their own counters."""
    if job.free or job.forced or job.every_swing:
        return False
    who = find(state, job.actor)
    if LEGENDARY not in who.counters or who.in_party:
        return False
    off_turn = state.running and who.standing and who.id not in state.turns.up
    return off_turn and not any(each.cost == "legendary" for each in state.abilities_of(who))


def check(state: State, job: do.Attack) -> Combatant:
    who = find(state, job.actor)
    if not left_in(state, who.counters[LEGENDARY]):
        forbid(job, f"It is not {who}'s turn, and it has no legendary action left.")
    if why := costs.hindering(state, job):
        forbid(job, f"{who} is {why}, and can take no legendary action.")
    return who


def spend(state: State, who: Combatant) -> Rule[None]:
    after = paying.spent(state, who.counters[LEGENDARY], 1)
    yield Changed(replace(who, counters=who.counters | {LEGENDARY: after}))
    yield Noted(f"{who} takes a legendary action{private(f' ({after.left} left)')}.", (who.id,))
