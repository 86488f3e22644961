"""Fill in what an `add` or a `party` needs from the library, so that the rules never look there themselves."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from msgspec.structs import replace

from fracas.library.creatures import Creatures
from fracas.library.parties import Parties
from fracas.model import commands as do
from fracas.model.combatant import PARTY, Combatant
from fracas.model.creature import Creature, Rules
from fracas.model.home import home
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.store.database import Database
from fracas.store.log import FightLog


def supplied(log: FightLog, state: State, job: do.AnyJob) -> do.AnyJob:
    if isinstance(job, do.Wave):
        return replace(job, jobs=tuple(supplied(log, state, each) for each in job.jobs))
    if isinstance(job, do.Add) and job.traits.source != "none":
        with _library(log) as database:
            return _with_creature(Creatures(database), state, job)
    if isinstance(job, do.AddParty):
        with _library(log) as database:
            return _with_members(Parties(database), state, job, log.id if log.database.path else None)
    if isinstance(job, do.Start) and log.database.path:
        Parties(log.database).note_start(state, log.id)
    return job


@contextmanager
def _library(log: FightLog) -> Iterator[Database | None]:
    """A stored fight shares its transaction with the library. One in memory only reads, and makes no file."""
    if log.database.path or not Database.exists(home()):
        yield log.database if log.database.path else None
        return
    with closing(Database(home())) as database, database.transaction():
        yield database


def _rules_of(state: State) -> Rules:
    if state.rules == "freeform":
        return "troika" if state.system.mechanism == "bag" else "5e"
    return "osr" if state.rules == "osr" else "5e"


def _with_creature(creatures: Creatures, state: State, job: do.Add) -> do.Add:
    """More of a kind that is in the fight are like those, unless a source is named."""
    kinds = {name_key(who.kind): who.kind for who in state.combatants.values()}
    plural = (job.count or 1) > 1 and job.name.casefold().endswith("s")
    singulars = [job.name[:-1], job.name[:-2], job.name[:-3] + "f", job.name[:-3] + "y"] if plural else []
    names = [*filter(None, [job.longer_name, job.name, *singulars])]
    for name in names:
        if name_key(name) in kinds and not job.traits.source:
            return replace(job, name=name)
        if creatures.for_a_fight(name, "any") or name == names[-1]:
            found = creatures.for_a_fight(name, _rules_of(state), job.traits.source)
            if found:
                others = len({each.source for each in found} - {found[0].source})
                own_name = found[0].name if name_key(found[0].name) == name_key(name) else name
                return replace(job, name=own_name, creature=found[0], other_sources=0 if job.traits.source else others)
    stem, _, mark = job.name.rpartition(" ")  # "Goblin 2" is a goblin
    found = creatures.for_a_fight(stem, _rules_of(state)) if mark.isdigit() or len(mark) == 1 else []
    return replace(job, creature=found[0]) if found and stem else job


def _with_members(parties: Parties, state: State, job: do.AddParty, fight: int | None) -> do.AddParty:
    party = parties.find(job.name)
    if job.rested and fight:
        party = parties.rest(party)
    members = parties.members(party, _rules_of(state))
    if fight:
        parties.note_fight(party, fight)
    dead = tuple(member.name for member, last in members if last and last.status == "dead")
    adds = (
        _joining(member, None if job.rested else last, job.zone) for member, last in members if member.name not in dead
    )
    return replace(job, name=party.name, members=tuple(replace(each, party=party.name) for each in adds), dead=dead)


def _joining(member: Creature, last: Combatant | None, zone: str) -> do.Add:
    traits = do.Traits(side=PARTY, zone=zone)
    if last and last.hp is not None and member.hp and last.hp < member.hp:
        traits = replace(traits, hp=str(last.hp), max_hp=member.hp, status=None if last.hp else "stable")
    return do.Add(member.name, None, traits, creature=replace(member, source=""))
