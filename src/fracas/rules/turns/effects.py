"""Effects: making them, and ending them when their time comes."""

from collections.abc import Collection

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.books.lookup import find_ability
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import Combatant
from fracas.model.effect import Effect, Until
from fracas.model.errors import Ambiguous, Illegal, suggest
from fracas.model.events import Changed, Defined, EffectBegan, EffectChanged, EffectEnded, Noted
from fracas.model.meaning import ModifierKind, plain_name
from fracas.model.notation import meaning_text
from fracas.model.rule import Rule, ask, find, find_all, forbid
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.abilities.meanings import copy_meanings, same_as, spelt
from fracas.rules.abilities.situation import CALM, hindrance, in_force, is_immune
from fracas.rules.engine.gm_dice import gm_roll


def add_effects(state: State, job: do.AddEffects) -> Rule[None]:
    if len(state.effects) + len(job.effects) > limits.EFFECTS:
        raise Illegal(f"A fight may have at most {limits.EFFECTS:,} effects at once.")
    targets = find_all(state, tuple(effect.on for effect in job.effects))
    first = job.effects[0]
    if first.concentration:
        caster = find(state, first.concentration)
        if not caster.standing:
            forbid(job, f"{caster} is {caster.status}, and can't concentrate.")
    until, each_unit = first.until, rule_set_of(state).rounds_in.get(job.unit, 1)
    if job.rounds:
        asked = gm_roll(targets, "duration", job.rounds, f"{job.unit or 'round'}s of {first.label}")
        rolled = int((yield from ask(asked)).total)
        until = Until("rounds", round=max(1, min(limits.ROUNDS, rolled * each_unit)))
    elif until and job.unit:
        until = replace(until, round=until.round * each_unit)
        if until.round > limits.ROUNDS:
            raise Illegal(f"An effect lasts 1 to {limits.ROUNDS:,} rounds.")
    if first.concentration:
        # The same label is the same spell, reaching one more target.
        yield from break_concentration(state, first.concentration, sparing=first.label)
    for effect in job.effects:
        if effect.on in state.combatants:
            who = state.combatants[effect.on]
            yield from put_on(state, replace(effect, until=timed(state, until)))
            if state.labels_mean and is_immune(state, who, same_as(state, effect.label)):
                yield Noted(f"{who} is immune to being {effect.label}, but has it by your word.", secret=True)


def put_on(state: State, effect: Effect) -> Rule[None]:
    if state.labels_mean:
        yield from copy_meanings(state, (effect.label,))
    yield EffectBegan(effect)
    yield from follow_meanings(state, effect.on)


def follow_meanings(state: State, who: str) -> Rule[None]:
    """One who can take no actions can't concentrate."""
    if state.meanings and hindrance(state, state.combatants[who], "no actions"):
        yield from break_concentration(state, who)


def end_those(state: State, who: Combatant, kind: ModifierKind, cause: str) -> Rule[None]:
    """End the effects whose meaning has that modifier."""
    for key in dict.fromkeys(each.effect.key for each in in_force(state, who, CALM, kind) if each.effect):
        yield EffectEnded(key, cause)


def set_meaning(state: State, job: do.SetMeaning) -> Rule[None]:
    meaning, label = job.meaning, plain_name(job.meaning.label)
    if len(state.meanings) >= limits.DEFINITIONS:
        raise Illegal(f"A fight may have at most {limits.DEFINITIONS:,} meanings.")
    for name in (each.word for each in meaning.modifiers if each.kind == "grants"):
        if not find_ability(state.rules, state.edition, name):
            raise Illegal(f"No book has a trait called '{name}' for {meaning.label} to grant.")
    yield Defined(meanings={label: meaning})
    yield from copy_meanings(state, (label,))
    yield Noted(f"{meaning.label} now means: {meaning_text(meaning)}.", secret=True)
    if not state.labels_mean:
        yield Noted("Labels are mere words in this fight, until you say `option conditions=rules`.", secret=True)
    for who in dict.fromkeys(effect.on for effect in state.effects.values()):
        yield from follow_meanings(state, who)


def timed(state: State, until: Until | None) -> Until | None:
    if until is None:
        return None
    if until.moment == "rounds" and not until.round:  # the end of this one
        return Until("rounds", "", max(1, state.round))
    if until.moment == "rounds":
        up = state.those(state.turns.up)
        seen = next((who.id for who in up if not who.hidden), up[0].id if up else "")
        return Until("rounds", state.turns.acting or seen, state.round + until.round)
    present = until.who in state.combatants and state.combatants[until.who].takes_turns
    return until if present else Until("rounds", "", state.round + 1)


def clear(state: State, job: do.Clear) -> Rule[None]:
    targets = find_all(state, job.who)
    held = [effect for effect in state.effects.values() if effect.on in job.who]
    respelt = [each.label for each in held if state.meanings and spelt(state, each.label) == spelt(state, job.label)]
    job = replace(job, label=respelt[0]) if respelt else job
    labels = [effect.label for effect in held] + [label for who in targets for label in who.counters]
    label = find_label(job.label, labels, targets, "effect or counter") if job.label.casefold() != "all" else None
    for effect in held:
        if label in (None, effect.label.casefold()):
            yield EffectEnded(effect.key)
    for who in targets:
        if label in who.counters:
            yield Changed(replace(who, counters={key: each for key, each in who.counters.items() if key != label}))
            yield Noted(f"{who} no longer counts {label}.", (who.id,), secret=not who.in_party)


def find_label(typed: str, labels: list[str], owners: list[Combatant], noun: str) -> str:
    wanted, known = typed.casefold(), list(dict.fromkeys(label.casefold() for label in labels))
    fitting = [wanted] if wanted in known else [label for label in known if label.startswith(wanted)]
    if len(fitting) > 1:
        raise Ambiguous(f"'{typed}' could be {listed(fitting, 'or')}.")
    if not fitting:
        raise Illegal(f"There is no {noun} called '{typed}' on {listed(map(str, owners))}. {suggest(typed, known)}")
    return fitting[0]


def break_concentration(state: State, caster: str, sparing: str = "") -> Rule[None]:
    for effect in list(state.effects.values()):
        if effect.concentration == caster and effect.label.casefold() != sparing.casefold():
            yield EffectEnded(effect.key, "concentration is broken")


def stop_waiting_for(state: State, who: str) -> Rule[None]:
    for effect in list(state.effects.values()):
        if effect.until and effect.until.who == who and effect.until.moment != "rounds":
            yield EffectChanged(replace(effect, until=Until("rounds", "", state.round + 1)))


def as_turns_start(state: State, starting: Collection[str]) -> Rule[None]:
    for effect in list(state.effects.values()):
        until = effect.until
        if until and until.who in starting:
            if until.moment == "end":
                yield EffectChanged(replace(effect, until=replace(until, armed=True)))
            elif until.moment == "start" or state.round >= until.round:
                yield EffectEnded(effect.key)
                continue
        if effect.damage and effect.on in starting and not effect.each_round:
            yield _ongoing(effect)


def as_turns_end(state: State, ending: Collection[str]) -> Rule[None]:
    for effect in list(state.effects.values()):
        if effect.until and effect.until.armed and effect.until.who in ending:
            yield EffectEnded(effect.key)
    saves = [each.key for each in state.effects.values() if each.save and each.on in ending and not each.each_round]
    if saves:
        yield do.EffectSaves(tuple(saves))


def as_round_ends(state: State) -> Rule[None]:
    saves = []
    for effect in list(state.effects.values()):
        ticks = effect.each_round and not state.combatants[effect.on].gone
        if ticks and effect.damage:
            yield _ongoing(effect)
        if effect.until and effect.until.moment == "rounds" and state.round >= effect.until.round:
            yield EffectEnded(effect.key)
        elif ticks and effect.save:
            saves.append(effect.key)
    if saves:
        yield do.EffectSaves(tuple(saves))


def _ongoing(effect: Effect) -> do.Damage:
    qualities = ("magical",) if effect.magic else ()
    return do.Damage((effect.on,), effect.damage, effect.damage_type, cause=effect.label, qualities=qualities)
