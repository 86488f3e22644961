"""All that modifies someone now. It is kept, and worked out afresh whenever it may have changed."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import earliest, has, members
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import jobs
from fracas.lab.kernel.tables import Modifier
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@jitted
def bearing(t: Template, f: Fray, who: int) -> None:
    person, sheet = f.people[who], t.sheets[who]
    person.held = person.kinds = person.labels = person.borne = person.immunities = f.queued = 0
    for effect in members(person.effects):
        person.borne |= t.meanings[f.effects[effect].meaning].label
        _queue(f, f.effects[effect].meaning, effect)
    if person.links & t.lending:
        _borrow(t, f, who, person.links & t.lending & t.fixtures)
        _borrow(t, f, who, person.links & t.lending & f.standing)
    if sheet.fallen != k.NONE and has(f.down | f.stable, who):
        _queue(f, sheet.fallen, k.NONE)
    if sheet.traits != k.NONE:
        _hold(t, f, who, sheet.traits, k.NONE)
    at = 0
    while at < f.queued and not f.crowded:  # it grows as it is read
        label = t.meanings[f.queue[at]].label
        if not person.labels & label:
            person.labels |= label
            _hold(t, f, who, f.queue[at], f.queue_by[at])
        at += 1


@inlined
def _queue(f: Fray, meaning: int, effect: int) -> None:
    at = jobs.room(f, f.queued, k.MOST)
    f.queue[at], f.queue_by[at], f.queued = meaning, effect, at + 1


@jitted
def _borrow(t: Template, f: Fray, who: int, lenders: int) -> None:
    while lenders:
        lender = earliest(lenders, f.linked_at[who])
        lenders &= ~(1 << lender)
        _queue(f, t.by_who[t.lends[lender], who], k.NONE)


@jitted
def _hold(t: Template, f: Fray, who: int, meaning: int, effect: int) -> None:
    person = f.people[who]
    for each in range(t.meanings[meaning].modifiers, t.meanings[meaning].modifiers_end):
        modifier, at = t.modifiers[each], jobs.room(f, person.held, k.MOST)
        f.held[who, at], f.held_by[who, at], person.held = each, effect, at + 1
        person.kinds |= modifier.kind
        person.immunities |= modifier.labels
        if modifier.counts_as != k.NONE:
            _queue(f, modifier.counts_as, effect)


@inlined
def held(t: Template, f: Fray, who: int, at: int) -> Modifier:
    return t.modifiers[f.held[who, at]]


@inlined
def giver(f: Fray, who: int, at: int) -> int:
    """The effect that gives one of their modifiers, as a set, which is empty for a trait's."""
    effect = f.held_by[who, at]
    return 0 if effect == k.NONE else 1 << effect


@inlined
def label_of(t: Template, pattern: int) -> int:
    return t.meanings[t.patterns[pattern].meaning].label


@jitted
def effect_on(t: Template, f: Fray, who: int, label: int) -> int:
    for effect in members(f.people[who].effects):
        if t.meanings[f.effects[effect].meaning].label == label:
            return effect
    return k.NONE


@inlined
def end_effects(t: Template, f: Fray, ending: int) -> None:
    if ending & f.lasting:
        _end_effects(t, f, ending & f.lasting)


@jitted
def _end_effects(t: Template, f: Fray, ending: int) -> None:
    f.lasting &= ~ending
    for each in members(ending):
        effect = f.effects[each]
        f.people[effect.on].effects &= ~(1 << each)
        tracing.note_name(f, effect.on, Operation.EFFECT_ENDS, t.meanings[effect.meaning].name)
        bearing(t, f, effect.on)
