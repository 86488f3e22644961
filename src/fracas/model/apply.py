"""How each event changes the state: by assignment alone, so that an old log replays the same under new rules."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from fracas.model import events as ev
from fracas.model.plan import Plan
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.model.zones import OTHER_END

T = TypeVar("T")
E = TypeVar("E", bound=ev.Event)
ASSIGN: dict[type[ev.Event], Callable[[State, Any], None]] = {}


def apply(state: State, event: ev.Event) -> None:
    ASSIGN[type(event)](state, event)


def assigns(*kinds: type[E]) -> Callable[[Callable[[State, E], None]], None]:
    """Makes the function that it decorates the one that applies those events."""
    return lambda function: ASSIGN.update(dict.fromkeys(kinds, function))


def _edit(state: State, who: str, **fields: object) -> None:
    state.combatants[who] = replace(state.combatants[who], **fields)


def _with(table: dict[str, T], key: str, value: T | None) -> dict[str, T]:
    """A copy with that value, or for None without the key."""
    if value is None:
        return {other: each for other, each in table.items() if other != key}
    return table | {key: value}


@assigns(ev.Noted, ev.Forced, ev.Meant)
def _nothing(state: State, event: ev.Event) -> None:
    pass


@assigns(
    ev.SystemSet, ev.RulesAndDiceSet, ev.FallingSet, ev.MoraleSet, ev.StageSet,
    ev.Remembered, ev.WaitingSet, ev.WavesSet, ev.DeadlineSet, ev.CalledSet,
)  # fmt: skip
def _fields_of_the_same_name(state: State, event: ev.Event) -> None:
    for field in event.__struct_fields__:
        setattr(state, field, getattr(event, field))


@assigns(ev.StepBegan)
def _step(state: State, event: ev.StepBegan) -> None:
    state.at, state.turns = event.at, event.turns


@assigns(ev.TurnsSet)
def _turns(state: State, event: ev.TurnsSet) -> None:
    state.turns = event.turns


@assigns(ev.MarkerMoved)
def _marker(state: State, event: ev.MarkerMoved) -> None:
    state.marker = event.marker


@assigns(ev.Rolled)
def _rolled(state: State, event: ev.Rolled) -> None:
    state.rolls[event.key] = event.occurrence + 1


@assigns(ev.Rewound)
def _rewound(state: State, event: ev.Rewound) -> None:
    earlier = event.state.copy()
    for field in State.__struct_fields__:
        setattr(state, field, getattr(earlier, field))


@assigns(ev.Joined)
def _joined(state: State, event: ev.Joined) -> None:
    state.combatants[event.who.id] = event.who
    state.labels[name_key(event.who.name)] = event.who.id
    state.entered = event.who.entry


@assigns(ev.Changed)
def _changed(state: State, event: ev.Changed) -> None:
    if state.combatants[event.who.id].name != event.who.name:
        state.labels[name_key(event.who.name)] = event.who.id
    state.combatants[event.who.id] = event.who


@assigns(ev.Numbered)
def _numbered(state: State, event: ev.Numbered) -> None:
    state.numbered = state.numbered | {event.kind: event.count}


@assigns(ev.Described)
def _described(state: State, event: ev.Described) -> None:
    state.stat_blocks = state.stat_blocks | {event.stock: event.text}


@assigns(ev.Removed)
def _removed(state: State, event: ev.Removed) -> None:
    del state.combatants[event.who]
    state.places.pop(event.who, None)
    state.declared.pop(event.who, None)
    state.plans = _with(state.plans, event.who, None)


@assigns(ev.Damaged)
def _damaged(state: State, event: ev.Damaged) -> None:
    who = state.combatants[event.who]
    state.combatants[event.who] = replace(who, hp=event.hp, temp_hp=event.temp_hp, taken=event.taken)


@assigns(ev.Healed)
def _healed(state: State, event: ev.Healed) -> None:
    _edit(state, event.who, hp=event.hp, taken=event.taken)


@assigns(ev.Amended)
def _amended(state: State, event: ev.Amended) -> None:
    _edit(state, event.who, hp=event.hp, temp_hp=event.temp_hp, taken=event.taken)
    state.amended = state.amended | {event.entry: event.amount}
    if event.moved == "to":
        state.moved = state.moved | {event.entry: event.who}


@assigns(ev.Pictured)
def _pictured(state: State, event: ev.Pictured) -> None:
    state.pictures = {bearer: key for bearer, key in (state.pictures | event.pictures).items() if key}


@assigns(ev.StatusChanged)
def _status(state: State, event: ev.StatusChanged) -> None:
    _edit(state, event.who, status=event.status, successes=0, failures=0)


@assigns(ev.EffectBegan, ev.EffectChanged)
def _effect(state: State, event: Any) -> None:
    state.effects[event.effect.key] = event.effect


@assigns(ev.EffectEnded)
def _effect_ended(state: State, event: ev.EffectEnded) -> None:
    del state.effects[event.key]


@assigns(ev.Defined)
def _defined(state: State, event: ev.Defined) -> None:
    state.abilities = state.abilities | event.abilities
    state.meanings = {label: each for label, each in (state.meanings | event.meanings).items() if each}


@assigns(ev.RoundBegan)
def _round(state: State, event: ev.RoundBegan) -> None:
    state.round, state.order, state.at = event.round, (), -1
    state.declared, state.locked = {}, False


@assigns(ev.Placed)
def _placed(state: State, event: ev.Placed) -> None:
    for who, places in event.places.items():
        if places is None:
            state.places.pop(who, None)
        else:
            state.places[who] = places


@assigns(ev.OrderSet)
def _order(state: State, event: ev.OrderSet) -> None:
    state.order = state.order[: event.start] + event.steps


@assigns(ev.Declared)
def _declared(state: State, event: ev.Declared) -> None:
    state.declared = _with(state.declared, event.who, event.order)


@assigns(ev.Locked)
def _locked(state: State, event: ev.Locked) -> None:
    state.locked = True


@assigns(ev.Planned)
def _planned(state: State, event: ev.Planned) -> None:
    state.plans = _with(state.plans, event.who, None if event.plan == Plan() else event.plan)


@assigns(ev.ZoneSet)
def _zone(state: State, event: ev.ZoneSet) -> None:
    state.zones = _with(state.zones, event.id, event.zone)


@assigns(ev.FixtureSet)
def _fixture(state: State, event: ev.FixtureSet) -> None:
    state.fixtures = _with(state.fixtures, event.id, event.fixture)


@assigns(ev.BorderSet)
def _border(state: State, event: ev.BorderSet) -> None:
    for one, other in ((event.one, event.other), (event.other, event.one)):
        its_borders = _with(state.borders.get(one, {}), other, event.border)
        state.borders = _with(state.borders, one, its_borders or None)


@assigns(ev.Linked)
def _linked(state: State, event: ev.Linked) -> None:
    back = event.link and OTHER_END.get(event.link, event.link)
    for who, other, link in ((event.who, event.other, event.link), (event.other, event.who, back)):
        state.links[who] = _with(state.links.get(who, {}), other, link)
        if not state.links[who]:
            del state.links[who]
