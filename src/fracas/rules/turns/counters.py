"""Counters, and the uses of abilities as the GM spends them by hand."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import Combatant, Counter
from fracas.model.errors import Illegal
from fracas.model.events import Changed, Noted
from fracas.model.meaning import plain_name
from fracas.model.rule import Rule, find_all, forbid
from fracas.model.state import State
from fracas.model.uses import left_in
from fracas.rules.abilities.paying import spent
from fracas.rules.turns.effects import find_label


def set_counter(state: State, job: do.SetCounter) -> Rule[None]:
    """With the name of an ability or of spell slots, it says how many uses are left."""
    targets = find_all(state, job.who)
    if not all(_has_room_for(who, job.label) for who in targets):
        raise Illegal(f"One combatant may have at most {limits.EXTRAS} counters.")
    for who in targets:
        if uses := who.uses.get(plain_name(job.label)):
            counter = replace(uses.full(), left=job.most, most=max(uses.most, job.most))
            yield from _count(who, plain_name(job.label), counter)
        else:
            yield from _count(who, job.label.casefold(), Counter(job.most, job.most, job.per))


def _has_room_for(who: Combatant, label: str) -> bool:
    has_it = plain_name(label) in who.uses or label.casefold() in who.counters
    return has_it or len(who.counters) < limits.EXTRAS


def spend(state: State, job: do.Spend) -> Rule[None]:
    spending = []
    for who in find_all(state, job.who):
        every = who.uses | who.counters
        typed = plain_name(job.label) if plain_name(job.label) in every else job.label
        label = find_label(typed, list(every), [who], "counter")
        spending.append((who, label, every[label]))
        if (left := left_in(state, every[label])) < job.count:
            forbid(job, f"{who} has only {left} {label} left.")
    for who, label, counter in spending:
        yield from _count(who, label, spent(state, counter, job.count))


def _count(who: Combatant, label: str, counter: Counter) -> Rule[None]:
    if label in who.uses and label not in who.counters:
        yield Changed(replace(who, uses=who.uses | {label: counter}))
    else:
        yield Changed(replace(who, counters=who.counters | {label: counter}))
    yield Noted(f"{who} has {counter.left} of {counter.most} {label}.", (who.id,), secret=not who.in_party)
