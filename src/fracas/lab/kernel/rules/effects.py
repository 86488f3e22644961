"""Effects: making them, and ending them when their time comes."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tracing
from fracas.lab.kernel.bits import bit_if, has, members
from fracas.lab.kernel.codes import Chore, Fact, Kind, Moment
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import jobs
from fracas.lab.kernel.rules.meanings import bearing, effect_on, end_effects
from fracas.lab.kernel.rules.situation import effects_with, hindrance
from fracas.lab.kernel.tables import Effect
from fracas.lab.kernel.template import Template
from fracas.lab.trace import Operation


@jitted
def begin(t: Template, f: Fray, who: int, meaning: int) -> int:
    """Where the effect goes, which is in place of one of the same label. The caller writes it, and calls `put_on`."""
    label = t.meanings[meaning].label
    if f.people[who].borne & label:
        return effect_on(t, f, who, label)
    at = jobs.room(f, f.effect_count, k.MOST)
    f.effect_count = at + 1
    return at


@jitted
def put_on(t: Template, f: Fray, at: int, who: int) -> None:
    f.effects[at].on = who
    f.lasting |= 1 << at
    f.people[who].effects |= 1 << at
    tracing.note_name(f, who, Operation.EFFECT_BEGINS, t.meanings[f.effects[at].meaning].name)
    bearing(t, f, who)


@inlined
def follow_meanings(t: Template, f: Fray, who: int) -> None:
    if hindrance(t, f, who, Kind.NO_ACTIONS):
        break_concentration(t, f, who)


@jitted
def put_on_until(t: Template, f: Fray, who: int, patterns: int, last_round: int) -> None:
    """One that comes from nobody."""
    pattern = t.patterns[t.by_who[patterns, who]]
    at = begin(t, f, who, pattern.meaning)
    f.effects[at] = pattern
    end_with_round(f.effects[at], last_round)
    put_on(t, f, at, who)
    follow_meanings(t, f, who)


@inlined
def end_with_round(effect: Effect, last_round: int) -> None:
    effect.until, effect.whose, effect.round, effect.armed = Moment.ROUNDS, k.NONE, last_round, False


@inlined
def end_those(t: Template, f: Fray, who: int, kind: int) -> None:
    end_effects(t, f, effects_with(t, f, who, kind))


@inlined
def kept_by(f: Fray, caster: int) -> int:
    """The effects on which they concentrate."""
    found = 0
    for each in members(f.lasting):
        found |= bit_if(f.effects[each].concentration == caster, each)
    return found


@jitted
def break_concentration(t: Template, f: Fray, caster: int) -> None:
    end_effects(t, f, kept_by(f, caster))


@jitted
def stop_waiting_for(t: Template, f: Fray, who: int) -> None:
    """Nor does anything hold those whom they held."""
    for each in members(f.lasting):
        effect = f.effects[each]
        if effect.whose == who and effect.until != Moment.ROUNDS:
            end_with_round(effect, f.round + 1)
        if effect.escape and effect.source == who:
            end_effects(t, f, 1 << each)


@jitted
def as_turns_start(t: Template, f: Fray, starting: int) -> None:
    for each in members(f.lasting):
        effect = f.effects[each]
        if effect.whose != k.NONE and has(starting, effect.whose):
            if effect.until == Moment.END:
                effect.armed = True
            elif effect.until == Moment.START or f.round >= effect.round:
                end_effects(t, f, 1 << each)
                continue
        if effect.damage != k.NONE and has(starting, effect.on) and not effect.each_round:
            _ongoing(t, f, effect)


@jitted
def as_turn_ends(t: Template, f: Fray, who: int) -> None:
    saves = 0
    for each in members(f.lasting):
        effect = f.effects[each]
        if effect.armed and effect.whose == who:
            end_effects(t, f, 1 << each)
        elif effect.save != k.NONE and effect.on == who and not effect.each_round:
            saves |= 1 << each
    save_later(f, saves, False)


@jitted
def as_round_ends(t: Template, f: Fray) -> None:
    saves = 0
    for each in members(f.lasting):
        effect = f.effects[each]
        ticks = effect.each_round and not has(f.gone, effect.on)
        if ticks and effect.damage != k.NONE:
            _ongoing(t, f, effect)
        if effect.until == Moment.ROUNDS and f.round >= effect.round:
            end_effects(t, f, 1 << each)
        elif ticks and effect.save != k.NONE:
            saves |= 1 << each
    save_later(f, saves, False)


@inlined
def save_later(f: Fray, due: int, hurt: bool) -> None:
    if due:
        jobs.later(f, Chore.EFFECT_SAVES, due).flag = hurt


@inlined
def _ongoing(t: Template, f: Fray, effect: Effect) -> None:
    facts = (Fact.MAGIC | Fact.MAGICAL) if effect.magic else 0
    jobs.damage_later(f, 1 << effect.on, effect.damage, effect.damage_type, facts, t.meanings[effect.meaning].name)


@jitted
def close_up(t: Template, f: Fray) -> None:
    """Make room, and keep the order. No job may be waiting, since it knows an effect by its place."""
    for who in range(t.size):
        f.people[who].effects = 0
    f.effect_count = 0
    for each in members(f.lasting):
        f.effects[f.effect_count] = f.effects[each]
        f.people[f.effects[each].on].effects |= 1 << f.effect_count
        f.effect_count += 1
    f.lasting = (1 << f.effect_count) - 1
    for who in range(t.size):
        bearing(t, f, who)
