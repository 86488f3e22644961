"""Fill in what an `add` or a `party` needs from the library, so that the rules never look there themselves."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.library import srd, starter
from fracas.library.characters import SOURCES
from fracas.library.creatures import Creatures
from fracas.library.parties import Parties, hp_left, with_wounds_kept
from fracas.model import commands as do
from fracas.model.combatant import PARTY, Combatant
from fracas.model.creature import Creature, Rules
from fracas.model.errors import Illegal
from fracas.model.events import Changed, Joined
from fracas.model.folder import home
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.model.uses import used_by
from fracas.store.database import Database
from fracas.store.log import FightLog


class Supplies:
    """It only reads. What has to be written with the step waits in `chores`, so that a refusal leaves no trace."""

    def __init__(self, log: FightLog, cursor: int, chores: list[Callable[[], None]]) -> None:
        self.log, self.cursor, self.chores = log, cursor, chores

    def fill_in(self, state: State, job: do.AnyJob) -> do.AnyJob:
        if isinstance(job, do.Wave):
            return replace(job, jobs=tuple(self.fill_in(state, each) for each in job.jobs))
        if isinstance(job, do.Add) and job.traits.source != "none":
            with _library(self.log) as database:
                return _with_creature(Creatures(database), state, job)
        if isinstance(job, do.Set) and job.traits.like:
            with _library(self.log) as database:
                return replace(
                    job, creature=_model_for(Creatures(database), job.traits, rules_of(state), state.edition)
                )
        if isinstance(job, do.AddParty):
            with _library(self.log) as database:
                return self._with_members(Parties(database), state, job)
        if isinstance(job, do.Start) and self.log.database.path:
            return self._with_news(Parties(self.log.database), state, job)
        return job

    def _with_members(self, parties: Parties, state: State, job: do.AddParty) -> do.AddParty:
        party = parties.find(job.name)
        if self.log.database.path:
            self.chores.append(partial(parties.note_fight, party.name, self.log.id, job.rested))
        members = parties.members(party, rules_of(state))
        dead = tuple(member.name for member, last in members if last and last.status == "dead")
        adds = tuple(
            replace(
                _joining(member, None if job.rested else last, job.zone),
                party=party.name,
                picture=party.pictures.get(name_key(member.name), ""),
            )
            for member, last in members
            if member.name not in dead
        )
        return replace(job, name=party.name, members=adds, dead=(*party.dead, *dead))

    def _with_news(self, parties: Parties, state: State, job: do.Start) -> do.Start:
        """What has become of a party's members since they were put in this fight, which may be long ago."""
        members = [who for who in state.combatants.values() if who.member]
        if not members:
            return replace(job, wounds={}, dead=(), used={})
        names = {name_key(who.member[0]) for who in members if who.member}
        joined = self._as_they_joined() if state.stage == "ready" else {}
        wounds, dead, used = {}, [], {}
        for party in parties.all():
            if name_key(party.name) not in names:
                continue
            self.chores.append(partial(parties.note_fight, party.name, self.log.id))
            elsewhere = parties.standing_elsewhere(party, self.log.id)
            for who in members:
                then = joined.get(who.id)
                if not (then and then.member and name_key(then.member[0]) == name_key(party.name)):
                    continue
                last = elsewhere.get(name_key(then.member[1]), then)
                if then.member[1] in party.dead or (last and last.status == "dead"):
                    dead.append(who.id)
                    continue
                if sheet := next((each for each in party.members if each.name == then.member[1]), None):
                    last = with_wounds_kept(sheet, last, then.max_hp)
                was, spent = used_by(then), used_by(last) if last else {}
                if was != spent:
                    used[who.id] = {name: spent.get(name, 0) - was.get(name, 0) for name in was | spent}
                now = hp_left(then.max_hp, last)
                if then.hp is not None and now is not None and now != then.hp:
                    wounds[who.id] = then.hp - now
        return replace(job, wounds=wounds, dead=tuple(dead), used=used)

    def _as_they_joined(self) -> dict[str, Combatant]:
        found: dict[str, Combatant] = {}
        for step in self.log.steps(1, self.cursor):
            for event in step.events:
                if isinstance(event, Joined | Changed) and event.who.member:
                    found.setdefault(event.who.id, event.who)
        return found


@contextmanager
def _library(log: FightLog) -> Iterator[Database | None]:
    """A stored fight shares its transaction with the library. One in memory only reads, and makes no file."""
    if log.database.path or not Database.exists(home()):
        yield log.database if log.database.path else None
        return
    with closing(Database(home())) as database, database.transaction():
        yield database


def rules_of(state: State) -> Rules:
    """The game whose creatures this fight prefers."""
    library = rule_set_of(state).library
    return library.by_initiative.get(state.system.mechanism, library.creatures)


def _with_creature(creatures: Creatures, state: State, job: do.Add) -> do.Add:
    """More of a kind that is in the fight are like those, unless a source is named."""
    rules, edition = rules_of(state), str(state.options.get("edition", srd.DEFAULT_EDITION))
    if job.traits.like:
        return replace(job, creature=_model_for(creatures, job.traits, rules, edition))
    kinds = {name_key(who.kind): who.kind for who in state.combatants.values()}
    stem, _, mark = job.name.rpartition(" ")
    # The SRDs stay out of other games, and a hero called Raven is no bird. Beside a Fighter, Fighter 2 is another.
    books = rules == srd.RULES and (mark.isdigit() or not job.traits.flags.get("pc"))
    as_level = books and not (mark.isdigit() and name_key(stem) in kinds)
    find = partial(creatures.for_a_fight, rules=rules, books=as_level, edition=edition)
    if job.traits.flags.get("lair") and job.longer_name.casefold().endswith(" lair"):
        known = name_key(job.name) in kinds or find(job.name)
        return replace(job, name=job.longer_name) if known else job  # a troll's lair is no troll
    plural = ((job.count or 1) > 1 or job.count_dice) and job.name.casefold().endswith("s")
    singulars = [job.name[:-1], job.name[:-2], job.name[:-3] + "f", job.name[:-3] + "y"] if plural else []
    names = [*filter(None, [job.longer_name, job.name, *singulars])]
    for name in names:
        if name_key(name) in kinds and not job.traits.source:
            return replace(job, name=name)
        found = find(name, books=as_level or bool(job.traits.source))
        if job.traits.source and (found or name == names[-1]):
            found = find(name, source=job.traits.source)
        if found:
            others = len({each.source for each in found} - {found[0].source, *SOURCES.values()})
            own_name = found[0].name if name_key(found[0].name) == name_key(name) else name
            return replace(
                job, name=own_name, creature=_with_pace(found[0]), other_sources=0 if job.traits.source else others
            )
    is_marked = stem and (mark.isdigit() or len(mark) == 1)  # "Goblin 2" is a goblin
    found = find(stem, books=books and not job.traits.flags.get("pc")) if is_marked else []
    return replace(job, creature=found[0]) if found else job


def _model_for(creatures: Creatures, traits: do.Traits, rules: Rules, edition: str) -> Creature:
    found = creatures.for_a_fight(traits.like, rules, books=True, edition=edition)
    if not found:
        near = creatures.search(traits.like, 1)
        hint = f'Did you mean like="{near[0].name}"?' if near else "`fracas library search` finds names."
        raise Illegal(f"The library has nothing called '{traits.like}'. {hint}")
    if traits.source:
        found = creatures.for_a_fight(traits.like, rules, traits.source, edition=edition)
    return _with_pace(found[0])


def _with_pace(creature: Creature) -> Creature:
    """No book gives a pace, so an imported zombie, or an ogre zombie, takes that of the starter one."""
    alike = starter.named(creature.name) or starter.named(creature.name.split()[-1])
    if "pace" in creature.words or not alike or "pace" not in alike[0].words:
        return creature
    return replace(creature, words=creature.words | {"pace": alike[0].words["pace"]})


def _joining(member: Creature, last: Combatant | None, zone: str) -> do.Add:
    traits = do.Traits(side=PARTY, zone=zone, used=used_by(last) if last else {})
    if last and last.hp is not None and member.hp and last.hp < member.hp:
        traits = replace(
            traits, hp=str(last.hp), max_hp=member.hp, status=None if last.hp or last.standing else "stable"
        )
    return do.Add(member.name, None, traits, creature=replace(member, source=""))
