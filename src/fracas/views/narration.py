"""What the log says of each event, and to whom. An event that is not listed here can't be logged at all."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.model import events as ev
from fracas.model.apply import apply
from fracas.model.combatant import FOES, PARTY, Combatant
from fracas.model.log import Entry
from fracas.model.marks import mention
from fracas.model.state import State
from fracas.model.text import in_runs, listed
from fracas.views.combatants import effect_detail
from fracas.views.wording import Eyes, health

E = TypeVar("E", bound=ev.Event)
Teller = Callable[[Eyes, Any], str]

# Bookkeeping, which nobody is told of.
SILENT = (
    ev.SystemSet, ev.RulesAndDiceSet, ev.Joined, ev.Changed, ev.Numbered, ev.Removed, ev.FallingSet, ev.MoraleSet,
    ev.EffectChanged, ev.StageSet, ev.Placed, ev.OrderSet, ev.TurnsSet, ev.Remembered, ev.Declared, ev.Locked,
    ev.WaitingSet, ev.ZoneSet, ev.BorderSet, ev.FixtureSet, ev.Linked, ev.Described, ev.WavesSet,
    ev.Planned, ev.DeadlineSet, ev.Meant, ev.Defined, ev.CalledSet, ev.Pictured,
)  # fmt: skip
TELLERS: dict[type[ev.Event], Teller | None] = dict.fromkeys(SILENT)


def narrate(before: State, events: Sequence[ev.Event]) -> tuple[Entry, ...]:
    """Each event is told as things stood just before it, so revealing a foe never uncovers what it did while hidden."""
    state, entries = before.copy(), []
    for index, event in enumerate(events):
        if teller := TELLERS[type(event)]:
            gm, players = (eyes.say(teller(eyes, event)) for eyes in (Eyes(state, "gm"), Eyes(state, "table")))
            if gm or players:
                entries.append(Entry(gm, players, index))
        apply(state, event)
    asked = any(state.shows(each) for task in state.waiting if task.jobs[0].forced for each in task.asks)
    return tuple(entries if asked else _without_empty_force(entries, events))


def _without_empty_force(entries: list[Entry], events: Sequence[ev.Event]) -> list[Entry]:
    """Telling players that something was forced, and then nothing, would tell them of a secret."""
    for at, entry in enumerate(entries):
        if isinstance(events[entry.event], ev.Forced) and not any(each.players for each in entries[at + 1 :]):
            entries[at] = replace(entry, players="")
    return entries


def tells(kind: type[E]) -> Callable[[Callable[[Eyes, E], str]], None]:
    return lambda teller: TELLERS.update({kind: teller})


def _hears(eyes: Eyes, about: tuple[str, ...], secret: bool = False) -> bool:
    return eyes.gm or not (secret or eyes.state.unseen(about))


@tells(ev.Noted)
def _noted(eyes: Eyes, event: ev.Noted) -> str:
    return event.text if _hears(eyes, event.about, event.secret) else ""


@tells(ev.Forced)
def _forced(eyes: Eyes, event: ev.Forced) -> str:
    if eyes.gm:
        return f"Forced by the GM: {event.text}"
    return "What follows is forced by the GM." if event.public else ""


@tells(ev.Rolled)
def _rolled(eyes: Eyes, event: ev.Rolled) -> str:
    if event.retold or not _hears(eyes, event.members, event.secret):
        return ""
    if event.option:
        return (
            f"Drawn{' by hand' if event.typed else ''}{f' for {event.who}' if event.members else ''}: {event.working}."
        )
    if not event.dice or (event.who == "gm" and not event.key.startswith("gm")):
        return ""  # the GM's ruling on an amount, which the next line shows
    roller = {"gm": "The GM", PARTY: "The party", FOES: "The foes"}.get(event.who, event.who)
    return f"{roller}, {event.purpose}: {event.working}{' (real dice)' if event.typed else ''}."


@tells(ev.Rewound)
def _rewound(eyes: Eyes, event: ev.Rewound) -> str:
    if event.reaction and _hears(eyes, event.members):
        return f"{event.who} calls out {event.reaction}, and the last step is played again on the same dice."
    if _hears(eyes, event.members):
        return f"The GM rerolls for {event.who}, and the last step is played again."
    return "The GM plays the last step again." if event.seen else ""


@tells(ev.Damaged)
def _damaged(eyes: Eyes, event: ev.Damaged) -> str:
    who = eyes.state.combatants[event.who]
    if not eyes.sees(who):
        return ""
    after = replace(who, hp=event.hp, temp_hp=event.temp_hp, taken=event.taken)
    damage = f"{event.damage_type} damage".lstrip()
    source = event.cause or (mention(event.source) if event.source not in ("", who.id) else "")
    damage += f" from {source}" if source else ""
    if not eyes.sees_numbers(who):
        return (
            f"{who} takes {damage}: {health(after, rule_set_of(eyes.state).zero.fights_on)}."
            if event.suffered
            else f"{who} takes no {damage}."
        )
    dealt = f" ({event.amount} dealt)" if event.suffered != event.amount else ""
    return f"{who} takes {event.suffered} {damage}{dealt}: {_hit_points(eyes, after)}."


@tells(ev.Healed)
def _healed(eyes: Eyes, event: ev.Healed) -> str:
    who = replace(eyes.state.combatants[event.who], hp=event.hp, taken=event.taken, status="up")
    if eyes.sees_numbers(who):
        return f"{who} is healed for {event.amount}: {_hit_points(eyes, who)}."
    return f"{who} is healed: {health(who)}." if eyes.sees(who) else ""


@tells(ev.Amended)
def _amended(eyes: Eyes, event: ev.Amended) -> str:
    who = replace(eyes.state.combatants[event.who], hp=event.hp, temp_hp=event.temp_hp, taken=event.taken)
    if event.moved and eyes.gm:
        what = f"{event.amount} {'healing' if event.healing else 'damage'}"
        return f"The GM moves entry {event.entry}, {what}, {event.moved} {who}: {_hit_points(eyes, who)}."
    # Players are told of a move as of two amendments, since its other end may be hidden.
    was, amount = {"from": (event.was, 0), "to": (0, event.amount)}.get(event.moved, (event.was, event.amount))
    # Players' entries are numbered apart from the GM's, so the number is the GM's alone.
    text = f"The GM amends {f'entry {event.entry}, the' if eyes.gm else 'an earlier'} "
    text += f"{'healing of' if event.healing else 'damage to'} {who}"
    if eyes.sees_numbers(who):
        return f"{text}, from {was} to {amount}: {_hit_points(eyes, who)}."
    return f"{text}." if eyes.sees(who) else ""


def _hit_points(eyes: Eyes, who: Combatant) -> str:
    rules = rule_set_of(eyes.state)
    unit = rules.hit_points if rules.stats else "hp"
    temp = f" and {who.temp_hp} temporary" if who.temp_hp else ""
    return f"{who.taken} damage in all" if who.hp is None else f"{who.hp}/{who.max_hp} {unit}{temp}"


@tells(ev.StatusChanged)
def _status(eyes: Eyes, event: ev.StatusChanged) -> str:
    who = eyes.state.combatants[event.who]
    words = {"up": "is back in the fight", "down": "is down", "stable": "is stable", "dead": "dies", "fled": "flees"}
    return f"{who} {words[event.status]}." if eyes.sees(who) else ""


@tells(ev.EffectBegan)
def _effect_began(eyes: Eyes, event: ev.EffectBegan) -> str:
    who = eyes.state.combatants[event.effect.on]
    if not eyes.sees(who):
        return ""
    detail = effect_detail(eyes, event.effect)
    return f"{who}: {event.effect.label}{f' ({detail})' if detail else ''}."


@tells(ev.EffectEnded)
def _effect_ended(eyes: Eyes, event: ev.EffectEnded) -> str:
    effect = eyes.state.effects[event.key]
    who = eyes.state.combatants[effect.on]
    if event.quiet or who.gone or not eyes.sees(who):
        return ""
    return f"{who}: {effect.label} ends{f', as {event.cause}' if event.cause else ''}."


@tells(ev.RoundBegan)
def _round(eyes: Eyes, event: ev.RoundBegan) -> str:
    return f"Round {event.round}." if eyes.gm else ""


@tells(ev.MarkerMoved)
def _round_for_players(eyes: Eyes, event: ev.MarkerMoved) -> str:
    return f"Round {event.marker.round}." if not eyes.gm and event.marker.round != eyes.state.marker.round else ""


@tells(ev.StepBegan)
def _step(eyes: Eyes, event: ev.StepBegan) -> str:
    step, up = eyes.state.order[event.at], eyes.seen(event.turns.up)
    if not up:
        return ""
    names = in_runs(map(eyes.name, up))
    if len(up) == 1 or step.pick:
        who = f"One of {names[0]}" if len(names) == 1 and len(up) > 1 else listed(names, "or")
        return f"{who} is up{' again' if step.carries_on and not step.aside else ''}."
    at_once = step.together and len({who.side for who in up}) > 1
    return f"{listed(names)} are up{', all at once' if at_once else ''}."
