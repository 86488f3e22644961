"""Small things that anyone may do: stand up, rest, and roll dice that answer nothing."""

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.model import commands as do
from fracas.model.ability import Refill
from fracas.model.combatant import GM, Combatant, Counter
from fracas.model.errors import Illegal
from fracas.model.events import Changed, EffectEnded, Meant, Noted
from fracas.model.marks import private
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask, find, find_all
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.abilities.situation import hindrance
from fracas.rules.actions import costs
from fracas.rules.combat import harm
from fracas.rules.turns import effects, taking

HOURS = {False: 1, True: 8}  # of a short and a long rest


def stand(state: State, job: do.Stand) -> Rule[None]:
    """It takes half a move, which a zone is too coarse to count."""
    who = taking.check_able(state, job)
    if not hindrance(state, who, "ends by standing"):
        raise Illegal(f"{who} is already on their feet.")
    if (yield from costs.take(state, job, who, "nothing")):
        yield from effects.end_those(state, who, "ends by standing", "they stand up")


def rest(state: State, job: do.Rest) -> Rule[None]:
    resting = [who for who in find_all(state, job.who) if not who.gone]
    if not resting:
        raise Illegal("Nobody there is alive to rest.")
    seen = listed((str(who) for who in resting if not who.hidden), most=8)
    unseen = listed((str(who) for who in resting if who.hidden), most=8)
    names = seen + private(f" and {unseen}" if seen and unseen else unseen)
    yield Noted(f"A {'long' if job.long else 'short'} rest for {names}.", tuple(who.id for who in resting))
    passes = HOURS[job.long] * rule_set_of(state).rounds_in.get("hour", 1)
    for effect in list(state.effects.values()):
        if effect.on in job.who and effect.until and effect.until.round - state.round <= passes:
            yield EffectEnded(effect.key)
    for each in resting:
        who = state.combatants[each.id]
        kept: tuple[Refill, ...] = ("never",) if job.long else ("never", "day")
        rested = replace(
            who, uses=_refilled(who.uses, kept), counters=_refilled(who.counters, kept), reaction_spent=False
        )
        if rested != who:
            yield Changed(rested)
        if job.long:
            yield from _recover(state, rested)
    if not job.long:
        yield Noted("Hit dice are rolled by hand, as in `heal NAME 2d8+4`.", secret=True)


def _refilled(counters: dict[str, Counter], kept: tuple[Refill, ...]) -> dict[str, Counter]:
    return {name: each if each.per in kept else each.full() for name, each in counters.items()}


def _recover(state: State, who: Combatant) -> Rule[None]:
    if who.temp_hp:
        yield from harm.give_temp(who, 0)
    who = state.combatants[who.id]
    if who.max_hp_shift and who.max_hp is not None and who.hp is not None:
        most = max(1, who.max_hp - who.max_hp_shift)
        yield Meant(who.id, do.Deed("maximum"))
        yield Changed(who := replace(who, max_hp=most, hp=min(who.hp, most), max_hp_shift=0))
    if who.damage:
        yield from harm.mend(state, who, who.damage)


def free_roll(state: State, job: do.FreeRoll) -> Rule[None]:
    """Fracas rolls it, whoever's dice are real. A secret one has dice of its own, so that it shifts no open roll."""
    who = find(state, job.who) if job.who else None
    roller, members = (who.id, (who.id,)) if who else (GM, ())
    purpose = "secret roll" if job.secret else "free roll"
    asked = Question(
        "roll", roller, purpose, str(who or GM), "", members, job.dice, secret=job.secret, retold=True, seeded=True
    )
    result = yield from ask(asked)
    rolls = f"{who or 'The GM'} rolls {job.dice}{f' for {job.text}' if job.text else ''}"
    if job.secret and who and who.in_party:
        yield Noted(f"{rolls}, for the GM's eyes{private(f': {result.working}')}.", members)
    else:
        yield Noted(f"{rolls}{', in secret' if job.secret else ''}: {result.working}.", members, job.secret)
