"""Adding, editing and removing combatants."""

import itertools

from msgspec.structs import replace

from fracas.dice.rolling import fixed
from fracas.initiative.questions import match_veil
from fracas.initiative.validation import stats_of
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import Combatant
from fracas.model.creature import Creature
from fracas.model.errors import Illegal
from fracas.model.events import Changed, Described, EffectEnded, Joined, Meant, Noted, Placed, Removed
from fracas.model.marks import private
from fracas.model.rule import Rule, ask, ask_all, find, find_all, roll_of
from fracas.model.state import State
from fracas.model.text import counted, listed, name_key
from fracas.rules.combat import dying, status
from fracas.rules.engine.gm_dice import gm_roll
from fracas.rules.roster import fitting, labels, learning, newcomers, picturing, sheet, sight
from fracas.rules.roster.drawing import arrive, find_zone
from fracas.rules.space.linking import unlink
from fracas.rules.turns import holding


def add(state: State, job: do.Add) -> Rule[None]:
    if job.count_dice:
        yield from _roll_the_count(job)
        return
    count = job.count or 1
    if len(state.combatants) + count > limits.COMBATANTS:
        raise Illegal(f"A fight may have at most {limits.COMBATANTS:,} combatants.")
    key = name_key(job.name)
    if job.newcomer:
        newcomers.check_name(state, job.name)
        kin, own_id = None, newcomers.id_for(state, job.name)
    else:
        _check_not_a_place(state, job.name)
        kin, own_id = next((who for who in reversed(state.combatants.values()) if name_key(who.kind) == key), None), ""
    traits, remark = sheet.read_armour(state, job.traits)
    model = sheet.like(kin) if kin else Combatant("", "", job.name, 0)
    if job.creature:
        model = sheet.from_library(state, model.kind, job.creature)
        model = replace(model, member=(job.party, job.name) if job.party else None)
    if traits.hp is None and model.hp_dice:
        traits = replace(traits, hp=model.hp_dice)
    if traits.hp is not None:
        model = replace(model, hp=None, max_hp=None)
    model = fitting.armed(state, sheet.with_traits(replace(model, weapons=()) if traits.weapons else model, traits))
    learnt = learning.learn(state, model, traits, job.creature)
    model, alias = learnt.who, name_key(model.words.get("alias", ""))
    zone = find_zone(state, job.traits.zone) if job.traits.zone else None
    model = replace(model, stock=f"as {alias}" if alias else own_id or key, zone=zone.id if zone else "")
    model = replace(model, veiled=state.veils(model))
    lettered = "hidden" in model.flags or (state.in_hidden_zone(model) and not model.in_party)
    if zone and zone.hidden and model.in_party:
        yield do.EditMap(zone.id, hidden=False)
    yield from learnt.events()
    joined, namesake = [], model.kind if key in state.labels and state.numbered.get(key) == 1 else ""
    if job.newcomer:
        yield from newcomers.make_way(state, job.name)
        new_names = [job.name]
    else:
        new_names = yield from labels.new_labels(state, model.kind, count, lettered)
    for name in new_names:
        who_id = own_id or (_alias_id(state, alias) if alias else name_key(name))
        joined.append(replace(model, id=who_id, name=name, entry=state.entered + 1, lettered=lettered))
        yield Joined(joined[-1])
        yield from labels.give_alias(state, who_id)
    ids = tuple(who.id for who in joined)
    yield from picturing.bring(state, ids[0], job.picture)
    early = state.stage == "ready" and not model.in_party  # the GM may yet hide them, or choose a system that does
    hidden = private(", hidden") if lettered else ""
    names = f"{joined[0]} to {joined[-1]}" if count > 3 else listed(map(str, joined))
    yield Noted(f"{names} join{'s' if count == 1 else ''} the fight{hidden}.", ids, secret=early)
    if namesake and count == 1 and not (lettered or job.newcomer):
        same = f"There has already been a {namesake} in this fight, so this one is {joined[0].name}."
        yield Noted(f"{same} `rename` gives it another name.", secret=True)
    if job.creature:
        yield from _credit(state, model, job.creature, job.other_sources)
        yield from fitting.tell_if_foreign(state, job.creature)
    yield from fitting.tell_assumed(state, joined[:1])
    yield from learning.tell(learnt)
    yield from _follow_up(state, ids, traits, remark)


def _roll_the_count(job: do.Add) -> Rule[None]:
    """In secret, since they may be hidden."""
    asked = replace(gm_roll([], "number appearing", job.count_dice, f"how many {job.name}"), secret=True)
    count = int((yield from ask(asked)).total)
    if count < 1:
        yield Noted(f"So no {job.name} comes.", secret=True)
    else:
        yield replace(job, count=count, count_dice="")


def _credit(state: State, model: Combatant, creature: Creature, other_sources: int) -> Rule[None]:
    if creature.text and state.stat_blocks.get(model.stock) != creature.text:
        yield Described(model.stock, creature.text)
    if creature.source:
        more = f" {counted(other_sources, 'other source')} can be had with `source=`." if other_sources else ""
        yield Noted(f"From the library: {creature.name} ({creature.rules}, {creature.source}).{more}", secret=True)


def _check_not_a_place(state: State, name: str) -> None:
    places = [zone.name for zone in state.zones.values()] + [fixture.name for fixture in state.fixtures.values()]
    if name_key(name) in map(name_key, places):
        raise Illegal(f"{name} is the name of something on the map. Choose another.")


def _alias_id(state: State, alias: str) -> str:
    """Dice are keyed by id, so a secret name must have no part in it."""
    used = set(state.labels.values())
    return next(who_id for each in itertools.count(1) if (who_id := f"as {alias} {each}") not in used)


def set_traits(state: State, job: do.Set) -> Rule[None]:
    traits, remark = sheet.read_armour(state, job.traits)
    named = find_all(state, job.who)
    _check_edits(state, named, traits, job.creature)
    for who in named:
        yield from _edit(state, who.id, traits, job.creature)
    yield from match_veil(state)
    if changes := sheet.changes_in(traits, told_hp=all(who.in_party for who in named)):
        yield Noted(f"{listed(map(str, named))}: {changes}.", secret=True)
    yield from _follow_up(state, tuple(who.id for who in named), traits, remark)


def _check_edits(state: State, named: list[Combatant], traits: do.Traits, creature: Creature | None) -> None:
    """The sheets made here are thrown away, as one edit may reveal a zone and so change the next combatant."""
    for who in named:
        _edited(state, who, traits, creature)
    if traits.like and not creature:
        raise Illegal("Send `set` with `like=` as a command of its own.")
    if traits.zone:
        find_zone(state, traits.zone)


def _edited(state: State, who: Combatant, traits: do.Traits, creature: Creature | None) -> learning.Learnt:
    if creature:
        who = sheet.renewed(state, who, creature, traits.max_hp)
        if traits.spell_slots is None:
            traits = replace(traits, spell_slots=creature.spell_slots)
    return learning.learn(state, fitting.armed(state, sheet.with_traits(who, traits)), traits, creature)


def _edit(state: State, who_id: str, traits: do.Traits, creature: Creature | None) -> Rule[None]:
    before = state.combatants[who_id]
    learnt = _edited(state, before, traits, creature)
    after = learnt.who
    yield from learnt.events()
    yield from learning.tell(learnt)
    if after.hidden and not before.hidden:
        yield Noted(f"{before} is out of sight.", secret=state.stage == "ready")
        yield from holding.let_go(state, before.id)
    if after.hp is not None and traits.hp and traits.hp != sheet.OWN_HIT_DICE and fixed(traits.hp) is not None:
        yield Meant(who_id, do.Deed("hp", after.hp))
    elif after.hp is not None and (traits.max_hp or creature):
        yield Meant(who_id, do.Deed("maximum"))
    yield Changed(after)
    yield from labels.give_alias(state, after.id)
    if "hidden" in before.flags and "hidden" not in after.flags:
        yield from sight.appear(state, state.combatants[after.id])
    if before.in_party and (after.hp, after.max_hp) != (before.hp, before.max_hp) and after.hp is not None:
        yield Noted(f"{after} now has {after.hp} of {after.max_hp} hit points.", (after.id,))
    yield from _review_place(state, before, after)
    if after.side != before.side:
        yield from unlink(state, after.id)
    if traits.zone or (after.in_party and state.in_hidden_zone(after)):
        yield from arrive(state, state.combatants[after.id], traits.zone or after.zone, "is now in")


def reveal(state: State, job: do.Reveal) -> Rule[None]:
    """If any of them is hidden, that is all that is revealed: springing an ambush must not lift an alias too."""
    named = find_all(state, job.who)
    hidden = [who for who in named if "hidden" in who.flags]
    for who in hidden:
        yield Changed(replace(who, flags=tuple(flag for flag in who.flags if flag not in ("hidden", "lurking"))))
        yield from sight.appear(state, state.combatants[who.id])
    if hidden:
        return
    for who in named:
        if who.veiled:
            until = "its zone is revealed" if state.in_hidden_zone(who) else "the questions end"
            yield Noted(f"{who} stays unseen until {until}.", secret=True)
        elif "alias" in who.words:
            words = {key: word for key, word in who.words.items() if key != "alias"}
            yield Changed(replace(who, words=words, seen_as=""))
            yield Noted(f"{who.seen_as} turns out to be {who}.", (who.id,))
        else:
            yield Noted(f"{who} is already in plain sight.", secret=True)


def rename(state: State, job: do.Rename) -> Rule[None]:
    who = find(state, job.who)
    _check_not_a_place(state, job.name)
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
    own = job.dice == sheet.OWN_HIT_DICE
    asked = [
        replace(roll_of(who, "hit points", who.hit_dice if own else job.dice), secret=not who.in_party)
        for who in rolling
    ]
    for who, result in zip(rolling, (yield from ask_all(asked)), strict=True):
        hp = min(max(1, int(result.total)), limits.NUMBER)
        yield Changed(replace(who, hp=hp, max_hp=hp))
        yield from dying.follow_hit_points(state, who.id)


def _follow_up(state: State, ids: do.Ids, traits: do.Traits, remark: str) -> Rule[None]:
    if remark:
        yield Noted(remark, secret=True)
    if own := [name for name in traits.unknown if name not in stats_of(state.system)]:
        yield Noted(f"Kept as a stat of your own, which no rule here reads: {listed(own)}.", secret=True)
    if traits.weapons or traits.stats.get("thac0"):
        yield from _check_thac0(state.combatants[ids[0]])
    if traits.hp and (traits.hp == sheet.OWN_HIT_DICE or fixed(traits.hp) is None):
        yield do.RollHitPoints(ids, traits.hp)
    for who in ids:
        if traits.status:
            yield from status.put_in(state, state.combatants[who], traits.status)
        elif traits.hp:
            yield from dying.follow_hit_points(state, who)


def _check_thac0(who: Combatant) -> Rule[None]:
    if "thac0" not in who.stats:
        return
    usual = int(19 - who.stats["thac0"])
    for weapon in who.weapons:
        if weapon.bonus not in (None, usual):
            instead = (
                f"The {weapon.bonus:+} of {weapon.name} replaces THAC0 {who.stats['thac0']:g}, which is {usual:+}."
            )
            yield Noted(f"{instead} To have both, give it {usual + (weapon.bonus or 0):+}.", secret=True)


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
