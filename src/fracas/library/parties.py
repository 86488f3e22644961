"""Parties, whose hit points, slots and uses carry from fight to fight until they rest.

A party lists the fights that it has joined since its last rest, and the numbers are read from those when they are
wanted. So undoing a blow in an old fight corrects the next one too. It keeps only those that the GM has set by hand.
"""

from msgspec.structs import replace

from fracas.library import starter
from fracas.model import limits, pictures
from fracas.model.ability import Ability
from fracas.model.combatant import PARTY, Combatant, Counter
from fracas.model.creature import DEFAULT_RULES, FROM_A_SHEET, Creature, Party, Rules, Standing
from fracas.model.errors import Illegal, suggest
from fracas.model.meaning import plain_name
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.model.uses import most_slots, name_in, used_by
from fracas.store import shelves
from fracas.store.database import Database
from fracas.store.log import FightLog

OF_THE_MOMENT = ("hidden", "lurking", "surprised")
Sightings = dict[str, tuple[int, Combatant]]  # by the key of a name: the last fight that had them, and how they stood


class Parties:
    """Call its methods inside a transaction of the database. With none, there is only the starter party."""

    def __init__(self, database: Database | None) -> None:
        self.database = database

    def all(self) -> list[Party]:
        stored = shelves.parties(self.database) if self.database else {}
        return list(({name_key(starter.PARTY): Party(starter.PARTY)} | stored).values())

    def find(self, name: str) -> Party:
        parties = self.all()
        if found := next((each for each in parties if name_key(each.name) == name_key(name)), None):
            return found
        raise Illegal(f"There is no party called '{name}'. {suggest(name, (each.name for each in parties))}")

    def members(self, party: Party, rules: Rules) -> list[tuple[Creature, Combatant | None]]:
        """Each member, with how it stood in the last fight that it was in."""
        return _standing(party, rules, self._latest(party))

    def _latest(self, party: Party, started: bool = False) -> dict[str, Combatant]:
        prepared, played = self._in_fights(party)
        latest = _as_last_seen(played if started else prepared | played)
        for member in party.members:
            standing = party.by_hand.get(key := name_key(member.name))
            if standing and standing.over == _fingerprint(played.get(key)):
                latest[key] = _as_left(member, standing)
        return latest

    def _in_fights(self, party: Party) -> tuple[Sightings, Sightings]:
        """In those that are only prepared, which say nothing new, and in those that have started."""
        prepared: Sightings = {}
        played: Sightings = {}
        if not self.database:
            return prepared, played
        for fight in party.fights:
            log = FightLog.of_id(self.database, fight)
            state = log.state_at(log.head().cursor)
            sightings = prepared if state.stage == "ready" else played
            for who in (each for each in state.combatants.values() if each.in_party):
                for name in (who.name, *(who.member or ())[1:]):
                    sightings[name_key(name)] = fight, who
        return prepared, played

    def keep(self, party: Party, standings: dict[str, Standing]) -> Party:
        """With what each member has left, by name. Where their fights say the same, an undo there still counts."""
        assert self.database is not None
        prepared, played = self._in_fights(party)
        by_hand = {}
        for member, last in _standing(party, DEFAULT_RULES, _as_last_seen(prepared | played)):
            wanted, key = standings.get(member.name), name_key(member.name)
            hp = hp_left(member.hp, last)
            if wanted and (wanted != Standing(hp, used_by(last) if last else {}) or (last and last.status == "dead")):
                by_hand[key] = replace(wanted, over=_fingerprint(played.get(key)))
        shelves.put_party(self.database, party := replace(party, by_hand=by_hand))
        return party

    def save(self, name: str, state: State, fight: int | None) -> Party:
        """The party of a fight as it stands, under a name."""
        assert self.database is not None
        members = [who for who in state.combatants.values() if who.in_party and who.status != "dead"]
        if not members:
            raise Illegal("There is nobody in the party there. Give them the flag `pc` or `henchman`.")
        members.sort(key=lambda who: "owner" in who.words)  # a henchman's player has to be added first
        old = shelves.parties(self.database).get(name_key(name), Party(name))
        sheets = [_as_creature(state, who) for who in members]
        if fight:
            sources = {name_key(each.name): each.source for each in old.members}
            sheets = [replace(each, source=sources.get(name_key(each.name), "")) for each in sheets]
            faces = {name_key(who.name): key for who in members if (key := _picture(state, who))}
            party = Party(name, tuple(sheets), (fight,), pictures=faces, rules=state.rules)
        else:  # a new sheet heals nobody
            faces = {name_key(who.name): key for who in members if (key := old.pictures.get(name_key(who.name)))}
            party = Party(name, tuple(sheets), old.fights, pictures=faces, rules=state.rules, by_hand=old.by_hand)
        shelves.put_party(self.database, party)
        return party

    def take_in(self, name: str, sheets: list[Creature]) -> Party:
        """Imported characters join a party, new or old, or take the place of its members of the same names."""
        assert self.database is not None
        party = shelves.parties(self.database).get(name_key(name), Party(name))
        members = {name_key(each.name): each for each in party.members}
        for sheet in sheets:
            old = members.get(name_key(sheet.name))
            members[name_key(sheet.name)] = with_new_sheet(old, sheet) if old else sheet
        if len(members) > limits.COMBATANTS:
            raise Illegal(f"A party may have at most {limits.COMBATANTS:,} members.")
        party = replace(party, members=tuple(members.values()))
        shelves.put_party(self.database, party)
        return party

    def standing_elsewhere(self, party: Party, fight: int) -> dict[str, Combatant | None]:
        """By the key of each member's name: how other fights have left them, or None if they have rested since.

        It leaves out those of whom that fight still has the latest word.
        """
        others = replace(party, fights=tuple(each for each in party.fights if each != fight))
        latest = self._latest(others, started=fight in party.fights)
        if fight in party.fights:
            return dict(latest)
        return {
            name_key(each.name): latest.get(name_key(each.name))
            for each in party.members or starter.party(DEFAULT_RULES)
        }

    def most_like(self, names: set[str]) -> Party | None:
        """The saved party that has more than half of those with these keys. Of several, the latest to play."""

        def shared(party: Party) -> int:
            return len(names & {name_key(each.name) for each in party.members})

        fitting = [party for party in self.all() if 2 * shared(party) > len(names)]
        return max(fitting, key=lambda party: (shared(party), max(party.fights, default=0)), default=None)

    def note_fight(self, name: str, fight: int, rested: bool = False) -> None:
        """The fight that is noted last is the one that counts, whenever it was prepared."""
        assert self.database is not None
        party = self.rest(self.find(name)) if rested else self.find(name)
        earlier = (each for each in party.fights if each != fight)
        shelves.put_party(self.database, replace(party, fights=(*earlier, fight)))

    def forget_fight(self, fight: int) -> None:
        """Raises Illegal if that would change how any member stands."""
        assert self.database is not None
        for party in (each for each in self.all() if fight in each.fights):
            without = replace(party, fights=tuple(each for each in party.fights if each != fight))
            if self._harm(without) != self._harm(party):
                raise Illegal(
                    f"The party {party.name} carries its wounds from that fight. "
                    "It can go once they have started another fight or had a long rest."
                )
            shelves.put_party(self.database, without)

    def _harm(self, party: Party) -> dict[str, tuple[int | None, str, dict[str, int]]]:
        members = self.members(party, DEFAULT_RULES)
        return {
            member.name: (last.hp, last.status, used_by(last))
            for member, last in members
            if last and (last.hp != last.max_hp or last.status == "dead" or used_by(last))
        }

    def rest(self, party: Party) -> Party:
        """Everyone has all their hit points, slots and uses again, but the dead stay dead."""
        assert self.database is not None
        dead = (member.name for member, last in self.members(party, DEFAULT_RULES) if last and last.status == "dead")
        rested = replace(party, fights=(), by_hand={}, dead=(*party.dead, *dead))
        shelves.put_party(self.database, rested)
        return rested

    def remove(self, party: Party) -> None:
        assert self.database is not None
        shelves.take_party(self.database, party.name)


def _fingerprint(sighting: tuple[int, Combatant] | None) -> str:
    """Numbers that were set by hand hold only until this changes."""
    if sighting is None:
        return ""
    fight, who = sighting
    return f"{fight} {who.hp} {who.status} {sorted(used_by(who).items())}"


def _as_left(member: Creature, standing: Standing) -> Combatant:
    """With no more than is carried from one fight to the next."""
    return Combatant(
        "", member.name, member.name, 0, PARTY,
        hp=standing.hp, max_hp=member.hp, status="stable" if standing.hp == 0 else "up",
        uses={name: Counter(0, spent, "day") for name, spent in standing.used.items()},
    )  # fmt: skip


def _as_last_seen(sightings: Sightings) -> dict[str, Combatant]:
    return {key: who for key, (_, who) in sightings.items()}


def _standing(party: Party, rules: Rules, latest: dict[str, Combatant]) -> list[tuple[Creature, Combatant | None]]:
    living = (each for each in party.members or starter.party(rules) if each.name not in party.dead)
    return [(each, with_wounds_kept(each, latest.get(name_key(each.name)), each.hp)) for each in living]


def hp_left(most: int | None, last: Combatant | None) -> int | None:
    """Of a member with that maximum, who last stood so."""
    return most if most is None or last is None or last.hp is None else min(last.hp, most)


def with_wounds_kept(member: Creature, last: Combatant | None, most: int | None) -> Combatant | None:
    """An imported character who gains a level is as many hit points down as before. One at 0 stays there."""
    if not (member.source not in ("", starter.SOURCE) and most and last and last.hp and last.max_hp):
        return last
    gained = most - (last.max_hp - last.max_hp_shift)
    return replace(last, hp=max(1, last.hp + gained), max_hp=last.max_hp + gained)


def with_new_sheet(old: Creature, sheet: Creature) -> Creature:
    """It keeps what no sheet gives, such as its owner, or a stat for an initiative system."""
    return replace(
        sheet,
        name=old.name,
        stats={key: value for key, value in old.stats.items() if not FROM_A_SHEET.search(key)} | sheet.stats,
        words={key: word for key, word in old.words.items() if not FROM_A_SHEET.search(key)} | sheet.words,
        flags=tuple(sorted({*old.flags, *sheet.flags} - ({"pc"} if "henchman" in old.flags else set()))),
        counters=old.counters | sheet.counters,
        refills=old.refills,
    )


def _picture(state: State, who: Combatant) -> str | None:
    return state.pictures.get(pictures.own(who.id)) or state.pictures.get(pictures.of_kind(who.kind))


def _as_creature(state: State, who: Combatant) -> Creature:
    owner = state.combatants.get(who.words.get("owner", ""))
    words = {key: word for key, word in who.words.items() if key != "owner"} | ({"owner": owner.name} if owner else {})
    return Creature(
        who.name,
        hp=who.max_hp and who.max_hp - who.max_hp_shift,
        stats=who.stats,
        words=words,
        flags=tuple(flag for flag in who.flags if flag not in OF_THE_MOMENT),
        weapons=who.weapons,
        counters={label: counter.most for label, counter in who.counters.items()},
        text=state.stat_blocks.get(who.stock, ""),
        abilities=tuple(each for each in state.abilities_of(who) if not (each.from_book or each.of_the_rules)),
        knows=tuple(
            each.from_book for each in state.abilities_of(who) if each.from_book and not _is_variant(who, each)
        ),
        spell_slots=most_slots(who),
        refills={label: counter.per for label, counter in who.counters.items() if counter.per != "turn"},
    )


def _is_variant(who: Combatant, ability: Ability) -> bool:
    """Such a one comes with the plain ability."""
    plain, bracket, _ = plain_name(ability.name).partition(" (")
    return bool(bracket) and plain in map(name_in, who.abilities)
