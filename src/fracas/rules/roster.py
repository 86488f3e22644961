"""Adding, editing and removing combatants."""

import itertools

from msgspec.structs import replace

from fracas.dice.rolling import fixed
from fracas.initiative.questions import match_veil
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import FOES, PARTY, Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Changed, EffectEnded, Joined, Noted, Placed, Removed
from fracas.model.rule import Rule, ask_all, find, find_all, roll_of
from fracas.model.state import State
from fracas.model.text import listed, name_key, number, private
from fracas.rules import holding, labels, status, turns


def add(state: State, job: do.Add) -> Rule[None]:
    count = job.count or 1
    if len(state.combatants) + count > limits.COMBATANTS:
        raise Illegal(f"A fight may have at most {limits.COMBATANTS:,} combatants.")
    key = name_key(job.name)
    kind = next((who.kind for who in state.combatants.values() if name_key(who.kind) == key), job.name)
    model = _with_traits(Combatant("", "", kind, 0), job.traits)
    alias = name_key(model.words.get("alias", ""))
    model = replace(model, stock=f"as {alias}" if alias else key, veiled=state.veils_foes and not model.in_party)
    lettered = "hidden" in model.flags
    joined = []
    for name in (yield from labels.new_labels(state, kind, count, lettered)):
        who_id = _alias_id(state, alias) if alias else name_key(name)
        joined.append(replace(model, id=who_id, name=name, entry=state.entered + 1, lettered=lettered))
        yield Joined(joined[-1])
    ids = tuple(who.id for who in joined)
    early = state.stage == "ready" and not model.in_party  # the GM may yet hide them, or choose a system that does
    hidden = private(", hidden") if lettered else ""
    yield Noted(f"{listed(map(str, joined))} join{'s' if count == 1 else ''} the fight{hidden}.", ids, secret=early)
    yield from _follow_up(state, ids, job.traits)


def _alias_id(state: State, alias: str) -> str:
    """Dice are keyed by id, so a secret name must have no part in it."""
    used = set(state.labels.values())
    return next(who_id for each in itertools.count(1) if (who_id := f"as {alias} {each}") not in used)


def set_traits(state: State, job: do.Set) -> Rule[None]:
    edits = [(who, _with_traits(who, job.traits)) for who in find_all(state, job.who)]
    for before, after in edits:
        if after.hidden and not before.hidden:
            yield Noted(f"{before} is out of sight.", secret=state.stage == "ready")
            yield from holding.let_go(state, before.id)
        yield Changed(after)
        if "hidden" in before.flags and "hidden" not in after.flags:
            yield from _appear(state, after)
        if before.in_party and (after.hp, after.max_hp) != (before.hp, before.max_hp) and after.hp is not None:
            yield Noted(f"{after} now has {after.hp} of {after.max_hp} hit points.", (after.id,))
        yield from _review_place(state, before, after)
    yield from match_veil(state)
    ids = tuple(who.id for who, _ in edits)
    if changes := _changes(job.traits, told_hp=all(who.in_party for who, _ in edits)):
        yield Noted(f"{listed(str(who) for who, _ in edits)}: {changes}.", secret=True)
    yield from _follow_up(state, ids, job.traits)


def reveal(state: State, job: do.Reveal) -> Rule[None]:
    for who in find_all(state, job.who):
        if "hidden" in who.flags:
            yield Changed(replace(who, flags=tuple(flag for flag in who.flags if flag != "hidden")))
            yield from _appear(state, state.combatants[who.id])
        elif "alias" in who.words:
            yield Changed(replace(who, words={key: word for key, word in who.words.items() if key != "alias"}))
            yield Noted(f"{who.words['alias']} turns out to be {who}.", (who.id,))
        else:
            yield Noted(f"{who} is already in plain sight.", secret=True)


def rename(state: State, job: do.Rename) -> Rule[None]:
    who = find(state, job.who)
    if state.labels.get(name_key(job.name), who.id) != who.id:
        raise Illegal(f"The name {job.name} has been used in this fight. Choose another.")
    yield Changed(replace(who, name=job.name, kind=job.name if who.kind == who.name else who.kind, lettered=False))
    yield Noted(f"{who.name} is now called {job.name}.", (who.id,), secret="alias" in who.words)


def remove(state: State, job: do.Remove) -> Rule[None]:
    for who in find_all(state, job.who):
        yield Noted(f"{who} is removed.", (who.id,))
        yield from status.leave(state, who)
        for effect in [effect for effect in state.effects.values() if effect.on == who.id]:
            yield EffectEnded(effect.key, quiet=True)
        yield Removed(who.id)


def roll_hit_points(state: State, job: do.RollHitPoints) -> Rule[None]:
    rolling = state.those(job.who)
    asked = [replace(roll_of(who, "hit points", job.dice), secret=not who.in_party) for who in rolling]
    for who, result in zip(rolling, (yield from ask_all(asked)), strict=True):
        hp = min(max(1, int(result.total)), limits.NUMBER)
        yield Changed(replace(who, hp=hp, max_hp=hp))
        yield from status.follow_hit_points(state, who.id)


def _with_traits(who: Combatant, traits: do.Traits) -> Combatant:
    flags = {flag for flag in (*who.flags, *traits.flags) if traits.flags.get(flag, True)}
    for flag, opposite in (("first", "last"), ("last", "first"), ("pc", "henchman"), ("henchman", "pc")):
        if traits.flags.get(flag):
            if traits.flags.get(opposite):
                raise Illegal(f"Nobody can be both `{flag}` and `{opposite}`. Keep one.")
            flags.discard(opposite)
    if {"pc", "hidden"} <= flags:
        raise Illegal("A PC can't be hidden from their own player. Use `effect NAME invisible`.")
    joins_party = traits.flags.get("pc") or traits.flags.get("henchman")
    leaves_party = False in (traits.flags.get("pc"), traits.flags.get("henchman")) and not {"pc", "henchman"} & flags
    weapons = {} if traits.disarm else {weapon.name.casefold(): weapon for weapon in who.weapons}
    hp, max_hp = _hit_points(who, traits)
    edited = replace(
        who,
        flags=tuple(sorted(flags)),
        side=traits.side or (PARTY if joins_party else FOES if leaves_party else who.side),
        stats={key: value for key, value in (who.stats | traits.stats).items() if value is not None},
        words={key: value for key, value in (who.words | traits.words).items() if value is not None},
        weapons=tuple((weapons | {weapon.name.casefold(): weapon for weapon in traits.weapons}).values()),
        hp=hp,
        max_hp=max_hp,
    )
    if max(len(edited.stats), len(edited.weapons)) > limits.EXTRAS:
        raise Illegal(f"One combatant may have at most {limits.EXTRAS} stats and {limits.EXTRAS} attacks.")
    return edited


def _hit_points(who: Combatant, traits: do.Traits) -> tuple[int | None, int | None]:
    if traits.hp == "":
        return None, None
    hp = fixed(traits.hp) if traits.hp else None
    if hp is None:
        most = traits.max_hp or who.max_hp
        return most if who.hp is None or most is None else min(who.hp, most), most
    most = traits.max_hp or max(who.max_hp or 0, int(hp))
    if hp < 0 or most < 1 or hp > most:
        raise Illegal("Hit points run from 0 to a maximum of at least 1. Write hp=12, or hp=5/12 for someone hurt.")
    return int(hp), most


def _follow_up(state: State, ids: do.Ids, traits: do.Traits) -> Rule[None]:
    if traits.hp and fixed(traits.hp) is None:
        yield do.RollHitPoints(ids, traits.hp)
    for who in ids:
        if traits.status:
            yield from status.put_in(state, state.combatants[who], traits.status)
        elif traits.hp:
            yield from status.follow_hit_points(state, who)


def _appear(state: State, who: Combatant) -> Rule[None]:
    label = who.name
    yield from labels.number_revealed(state, who)
    was = private(f" (was {label})") if state.combatants[who.id].name != label else ""
    yield from turns.show_marker(state, state.turns.up)
    yield Noted(f"{who}{was} appears.", (who.id,))


def _review_place(state: State, before: Combatant, after: Combatant) -> Rule[None]:
    """A new side or fixed count takes effect at once. Any other stat counts from the next round."""
    if not (places := state.places.get(after.id)):
        if after.id in state.places and after.apart:
            yield Placed({after.id: None})
        return
    old, new = ((who.side, who.stats.get("at"), "first" in who.flags, "last" in who.flags) for who in (before, after))
    if old != new:
        yield Placed({after.id: None})
    elif (before.stats, before.flags) != (after.stats, after.flags) and not places[0].pinned:
        yield Placed({after.id: tuple(replace(place, passing=True) for place in places)})


def _changes(traits: do.Traits, told_hp: bool) -> str:
    changes = [flag if on else f"not {flag}" for flag, on in traits.flags.items() if flag != "hidden"]
    changes += [f"no {key}" if value is None else f"{key} {number(value)}" for key, value in traits.stats.items()]
    changes += [f"no {key}" if value is None else f"{key} {value}" for key, value in traits.words.items()]
    changes += ["no attacks"] * traits.disarm + [f"attack {weapon.name}" for weapon in traits.weapons]
    changes += [f"side {traits.side}"] * bool(traits.side)
    if traits.hp == "" or not told_hp:
        changes += [f"hp {traits.hp or 'not tracked'}"] * (traits.hp is not None)
        changes += [f"max_hp {traits.max_hp}"] * bool(traits.max_hp)
    return ", ".join(changes)
