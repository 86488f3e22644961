"""Those who come in together: a saved party, and the waves of a prepared encounter."""

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Changed, Noted, WavesSet
from fracas.model.roster import TO_COME
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import listed, name_key
from fracas.rules.combat import status
from fracas.rules.roster import edits, fitting, learning, picturing, sheet

Aimed = do.Set | do.Reveal | do.Remove | do.PlaceIn | do.Damage


def add_party(state: State, job: do.AddParty) -> Rule[None]:
    """Those of its names who are here already, and of no saved party, are its members."""
    if not job.members:
        raise Illegal(f"Nobody of the party {job.name} is alive.")
    typed = {name_key(who.name): who for who in state.combatants.values() if who.in_party and not who.member}
    coming = [each for each in job.members if name_key(each.name) not in typed]
    if here := [each.name for each in coming if name_key(each.name) in state.labels]:
        raise Illegal(f"This fight has already had {listed(here)} in it.")
    if len(state.combatants) + len(coming) > limits.COMBATANTS:
        raise Illegal(f"A fight may have at most {limits.COMBATANTS:,} combatants.")
    known = [(typed[name_key(each.name)], each) for each in job.members if name_key(each.name) in typed]
    for who, member in known:
        yield from _take_sheet(state, who, member)
    if known:
        names = listed(str(who) for who, _ in known)
        yield Noted(f"From the party {job.name}, with its sheets and wounds: {names}.", secret=True)
    if job.dead:
        yield from _leave_out(state, job.dead, [typed[key] for key in map(name_key, job.dead) if key in typed])
    yield from coming


def _take_sheet(state: State, who: Combatant, member: do.Add) -> Rule[None]:
    assert member.creature is not None
    saved = sheet.with_traits(sheet.from_library(state, who.kind, member.creature), member.traits)
    learnt = learning.learn(state, fitting.armed(state, saved), member.traits, member.creature)
    saved = learnt.who
    yield from learnt.events()
    for_now = tuple(flag for flag in who.flags if flag in sheet.OF_THE_MOMENT)
    yield Changed(
        replace(
            who, flags=tuple(sorted({*saved.flags, *for_now})), stats=saved.stats, words=saved.words,
            weapons=saved.weapons, hp=saved.hp, max_hp=saved.max_hp, counters=saved.counters,
            abilities=saved.abilities, uses=saved.uses, presets=saved.presets, lingers=saved.lingers,
            member=(member.party, member.name),
        )
    )  # fmt: skip
    yield from picturing.bring(state, who.id, member.picture)
    yield from status.put_in(state, state.combatants[who.id], member.traits.status or "up")
    if member.traits.zone:
        yield do.PlaceIn((who.id,), member.traits.zone)


def catch_up(state: State, job: do.Start) -> Rule[None]:
    """Give a party's members what other fights, or a rest, have done to them since this one was prepared."""
    if dead := state.those(job.dead):
        yield from _leave_out(state, tuple(who.name for who in dead), dead)
    for who in state.those(job.used):
        yield Changed(learning.after_using(who, job.used[who.id]))
    for who in state.those(job.wounds):
        if who.hp is None or who.max_hp is None or who.gone:
            continue
        hp = max(0, min(who.max_hp, who.hp - job.wounds[who.id]))
        yield Changed(replace(who, hp=hp))
        yield Noted(f"{who} comes to this fight with {hp} of {who.max_hp} hit points.", (who.id,))
        if bool(hp) != bool(who.hp) and (hp or not rule_set_of(state).zero.fights_on):
            yield from status.change(state, state.combatants[who.id], "up" if hp else "stable")


def _leave_out(state: State, names: tuple[str, ...], here: list[Combatant]) -> Rule[None]:
    yield Noted(f"Left out, having died in an earlier fight: {listed(names)}.", secret=True)
    if here:
        yield from edits.remove(state, do.Remove(tuple(who.id for who in here)))


def set_wave(state: State, job: do.Wave) -> Rule[None]:
    if not job.jobs:
        if not any(each.round == job.round for each in state.waves):
            raise Illegal(f"Nothing is planned for round {job.round}.")
        yield WavesSet(tuple(each for each in state.waves if each.round != job.round))
        yield Noted(f"Nothing is now planned for round {job.round}.", secret=True)
        return
    if job.round <= state.round:
        raise Illegal(f"Round {job.round} has already begun. Name a later one, or just give the command.")
    if len(state.waves) >= limits.WAVES:
        raise Illegal(f"A fight may have at most {limits.WAVES} waves planned.")
    jobs = (do.OnArrivals(each, state.entered) if _names_arrivals(each) else each for each in job.jobs)
    yield WavesSet((*state.waves, replace(job, jobs=tuple(jobs))))
    yield Noted(f"Planned for round {job.round}: {job.text}", secret=True)


def bring_waves(state: State) -> Rule[None]:
    """As the round begins, so that they take part in its order."""
    if due := [each for each in state.waves if each.round <= state.round]:
        yield WavesSet(tuple(each for each in state.waves if each.round > state.round))
        yield from (job for each in due for job in each.jobs)


def act_on_arrivals(state: State, planned: do.OnArrivals) -> Rule[None]:
    job = planned.job
    arrived = [who for who in state.combatants.values() if who.entry > planned.entered and not who.gone]

    def meant(name: str) -> list[str]:
        if not name.startswith(TO_COME):
            return [name]
        return [who.id for who in arrived if TO_COME + name_key(who.kind) == name]

    if isinstance(job, do.AddEffects):
        job = replace(job, effects=tuple(replace(each, on=who) for each in job.effects for who in meant(each.on)))
    elif isinstance(job, Aimed):
        job = replace(job, who=tuple(who for name in job.who for who in meant(name)))
    if not _targets(job):
        raise Illegal("Those whom its wave named never came, or are gone.")
    yield job


def _names_arrivals(job: do.AnyJob) -> bool:
    return any(each.startswith(TO_COME) for each in _targets(job))


def _targets(job: do.AnyJob) -> do.Ids:
    if isinstance(job, do.AddEffects):
        return tuple(each.on for each in job.effects)
    return job.who if isinstance(job, Aimed) else ()
