"""Correct an earlier damage or healing, and work out all later hit points again from the amounts that were dealt."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.apply import apply
from fracas.model.combatant import STATUSES, Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Amended, Changed, EffectChanged, Event, Linked, Noted
from fracas.model.rule import Rule, find
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.combat import criticals, dying, harm, status
from fracas.rules.combat.defences import scaled
from fracas.rules.combat.resistance import after_resistance


class Record(NamedTuple):
    """What the log's entries stand for, where that is not what they say."""

    amounts: dict[int, int]
    owners: dict[int, str]


class Replayed(NamedTuple):
    who: Combatant
    unsettled: dict[int, do.Critical]  # by their entry
    done: set[int]  # the entries that found them there to be hurt or healed


def amend(state: State, job: do.Amend) -> Rule[None]:
    who = find(state, job.who)
    assert job.entry is not None
    was, owners = state.amended.get(job.entry, job.was), state.moved | {job.entry: who.id}
    played = Record(state.amended, owners)
    if job.onto is None:
        yield from _correct(state, job, played, Record(state.amended | {job.entry: job.amount}, owners), was, "")
        return
    other, meant = find(state, job.to), Record(state.amended | {job.entry: was}, owners | {job.entry: job.to})
    if other.id == who.id:
        raise Illegal(f"Entry {job.entry} is already {who}'s.")
    if job.onto.before is None or job.entry not in _play_again(state, job.onto, meant).done:
        raise Illegal(f"{other} was dead or not in the fight at entry {job.entry}, so it can't be moved to them.")
    yield from _correct(state, job, played, meant, was, "from")
    yield from _correct(state, job.onto, played, meant, was, "to")


def _correct(
    state: State, job: do.Amend, played: Record, meant: Record, was: int, moved: Literal["", "from", "to"]
) -> Rule[None]:
    who = state.combatants[job.who]
    assert job.entry is not None
    as_played, left_open, _ = _play_again(state, job, played)
    right, unsettled, _ = _play_again(state, job, meant)
    amount = meant.amounts[job.entry]
    yield Amended(job.entry, amount, was, who.id, right.hp, right.temp_hp, right.taken, job.healing, moved)
    # Where the amount makes no difference to it, their status is left alone: an old log may not say how it came about.
    if _standing(right) != _standing(as_played) or (right.hp == 0) != (who.hp == 0):
        yield from _put_in(state, state.combatants[who.id], right)
    if job.footing and not who.standing and state.combatants[who.id].standing:
        yield from _regain(state, state.combatants[who.id], job.footing)
    yield from (each for entry, each in unsettled.items() if entry not in left_open)


def _standing(who: Combatant) -> tuple[str, int, int]:
    return who.status, who.successes, who.failures


def _put_in(state: State, who: Combatant, right: Combatant) -> Rule[None]:
    if who.standing and right.hp == 0 and not right.standing and state.simultaneous:
        yield from status.drop(state, who, right.status)
        return
    yield from status.change(state, who, right.status)
    if _standing(now := state.combatants[who.id]) != _standing(right):
        yield Changed(replace(now, successes=right.successes, failures=right.failures))


def _play_again(state: State, job: do.Amend, record: Record) -> Replayed:
    """The real rules, on a fight that has nobody else in it."""
    assert job.before is not None
    alone = State(0, state.system, rules=state.rules, options=state.options, combatants={job.who: job.before})
    fell_in, latest = None, 0
    unsettled: dict[int, do.Critical] = {}
    done: set[int] = set()
    for deed in job.deeds:
        if deed.what in ("damage", "heal") and record.owners.get(deed.entry, job.who) != job.who:
            latest = deed.entry if deed.what == "damage" else latest
            continue
        who = alone.combatants[job.who]
        if deed.together and deed.together == fell_in:  # nobody drops until that step ends
            who = alone.combatants[job.who] = replace(who, status="up")
        if deed.what == "critical":
            critical = unsettled.pop(latest, None)
            rule = criticals.suffer(alone, who, deed, critical.size) if critical and not who.gone else None
        else:
            rule = _do(alone, who, replace(deed, amount=record.amounts.get(deed.entry, deed.amount)))
            done |= set() if who.gone else {deed.entry}
            latest = deed.entry if deed.what == "damage" else latest
        for event in rule or ():
            if isinstance(event, Event):
                apply(alone, event)
            elif isinstance(event, do.Critical):
                unsettled[latest] = event
        if who.standing:
            fell_in = deed.together if alone.combatants[job.who].hp == 0 else None
    return Replayed(alone.combatants[job.who], unsettled, done)


def _do(state: State, who: Combatant, deed: do.Deed) -> Rule[None]:
    """What could not have been done to them as they then were is left out."""
    match deed.what:
        case "damage" if not who.gone:
            blow = harm.Blow(deed.amount, _suffered(who, deed), deed.word, critical=deed.critical, floor=deed.floor)
            yield from harm.take(state, who, blow)
        case "heal" if who.status != "dead" or deed.forced:
            yield from harm.mend(state, who, deed.amount)
        case "temp":
            yield Changed(replace(who, temp_hp=max(who.temp_hp, deed.amount) if deed.amount else 0))
        case "death save" if who.status == "down" and deed.word:
            yield from status.change(state, who, "stable")
        case "death save" if who.status == "down":
            yield from dying.death_save(state, who, deed.amount)
        case "round's end" if who.status == "down":
            yield from status.change(state, who, "dead")
        case "flee" if who.standing:
            yield from status.change(state, who, "fled")
        case "status":
            yield from status.put_in(state, who, next(each for each in STATUSES if each == deed.word))
        case "hp":
            yield Changed(replace(who, hp=deed.amount))
            yield from dying.follow_hit_points(state, who.id)
        case "sheet" if new := deed.sheet:
            hp = new.hp if who.hp is None or new.max_hp is None else min(who.hp, new.max_hp)
            yield Changed(replace(who, hp=hp, max_hp=new.max_hp, words=new.words, side=new.side))


def _suffered(who: Combatant, deed: do.Deed) -> int:
    """A hit of several types keeps their proportions, and meets the resistance that each met then."""
    if not deed.shares:
        return after_resistance(who, deed.amount, deed.word)
    amounts = scaled({each.damage_type: each.amount for each in deed.shares}, deed.amount)
    return sum(replace(each, amount=amounts[each.damage_type]).suffered for each in deed.shares)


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
