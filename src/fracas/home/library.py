"""The library, for the layers above: one transaction on the user's database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from msgspec import Struct

from fracas.fight.api import Fight, ledger_of
from fracas.fight.opening import fight_name
from fracas.fight.supplies import rules_of
from fracas.home import catalog
from fracas.home.shelving import shelving
from fracas.language.sentences import verb_of
from fracas.library.creatures import Creatures
from fracas.library.parties import Parties, hp_left
from fracas.library.report import Report
from fracas.library.srd import DEFAULT_EDITION
from fracas.model.creature import DEFAULT_RULES, Creature, Encounter, Party
from fracas.model.errors import Illegal, Malformed, suggest
from fracas.model.events import Rewound, RoundBegan
from fracas.model.folder import home
from fracas.model.text import counted, listed, name_key
from fracas.store import shelves
from fracas.store.database import Database
from fracas.store.log import FightLog
from fracas.store.shelves import Card

__all__ = ["Card", "Library", "keep_import", "open_library"]


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.creatures, self.parties = Creatures(database), Parties(database)

    def encounters(self) -> dict[str, Encounter]:
        return shelves.encounters(self._database)

    def encounter(self, name: str) -> Encounter:
        known = self.encounters()
        if name_key(name) not in known:
            hint = suggest(name, (each.name for each in known.values())) or "`fracas encounter save` keeps one."
            raise Illegal(f"There is no prepared encounter called '{name}'. {hint}")
        return known[name_key(name)]

    def keep_encounter(self, encounter: Encounter) -> None:
        shelves.put_encounter(self._database, Encounter(fight_name(encounter.name), encounter.commands))

    def remove_encounter(self, name: str) -> None:
        shelves.take_encounter(self._database, self.encounter(name).name)

    def set_up_of(self, fight: str) -> str:
        """The commands that a stored fight had before it started."""
        log, lines = FightLog.find(self._database, fight), list[str]()
        for step in log.steps(1, log.head().cursor):
            if step.events and isinstance(step.events[0], Rewound):
                continue
            for line in step.text.split("\n"):
                if verb_of(line) == "start":
                    return "\n".join([*lines, ""])
                lines.append(line)
            if any(isinstance(event, RoundBegan) for event in step.events):
                break
        return "\n".join([*lines, ""])

    def party_members(self, party: Party) -> list[str]:
        """Each with how they stand."""
        members = []
        for member, last in self.parties.members(party, DEFAULT_RULES):
            most = member.hp if party.members or not last else last.max_hp
            hp = f" {hp_left(most, last)}/{most}" if most else ""
            owner = f" ({member.words['owner']}'s)" if "owner" in member.words else ""
            members.append(f"{member.name}{owner}{' dead' if last and last.status == 'dead' else hp}")
        return [*members, *(f"{name} dead" for name in party.dead)]

    def words_for_completion(self) -> dict[str, list[str]]:
        return {
            "system": [each.id for each in catalog.systems()],
            "add": sorted({card.name for card in self.creatures.cards(books=True)}),
            "party": [each.name for each in self.parties.all()],
        }

    def choices_for(self, fight: str, cards: list[Card]) -> list[Creature]:
        log = FightLog.find(self._database, fight)
        state = log.state_at(log.head().cursor)
        return list(self.creatures.choices(cards, rules_of(state), str(state.options.get("edition", DEFAULT_EDITION))))

    def party_under(self, name: str) -> str:
        """In words, the party that saving under this name would replace, if any. The shipped one is never lost."""
        key = name_key(fight_name(name))
        old = next((each for each in self.parties.all() if each.members and name_key(each.name) == key), None)
        return f"the party {old.name} ({listed((each.name for each in old.members), most=8)})" if old else ""

    def encounter_under(self, name: str) -> str:
        """In words, the encounter that saving under this name would replace, if any."""
        old = self.encounters().get(name_key(fight_name(name)))
        return f"the encounter {old.name} ({counted(len(old.commands.splitlines()), 'line')})" if old else ""

    def save_party_of_fight(self, name: str, fight: str) -> Party:
        log = FightLog.find(self._database, fight)
        return self.parties.save(fight_name(name), log.state_at(log.head().cursor), log.id)

    def save_party(self, name: str, rehearsed: Fight) -> Party:
        return self.parties.save(fight_name(name), ledger_of(rehearsed).state, None)


@contextmanager
def open_library(write: bool = False) -> Iterator[Library]:
    with closing(Database(home())) as database, database.transaction(write):
        yield Library(database)


class Stored(Struct, frozen=True):
    summary: str
    problems: list[str]  # a line for each thing that can't be stored
    differing: list[Card]  # the creatures that were replaced, or would have been
    parties: list[str] = []  # a line for each that has new sheets


def keep_import(report: Report, replacing: bool = True, party: str = "") -> Stored:
    """Store what was read. Characters join `party`, and update any party that they were imported into before."""
    party = party and fight_name(party)
    with shelving(report.creatures, replacing) as (database, creatures):
        library = Library(database)
        problems = [f"Skipped: {card}: you have edited it. Remove it to take the new one." for card in creatures.edited]
        kept = library.encounters()
        for encounter in report.encounters:
            try:
                if (old := kept.setdefault(name_key(encounter.name), encounter)).commands != encounter.commands:
                    raise Illegal("Another prepared encounter has that name. Remove or rename one of them.")
                library.keep_encounter(old)
            except (Illegal, Malformed) as refusal:
                problems.append(f"Skipped: {encounter.name}: {refusal}")
        held_back = {card.key for card in creatures.differing if not replacing}
        sheets = [each for each in report.creatures if "pc" in each.flags and Card.of(each).key not in held_back]
        parties = _update_parties(library, sheets, party)
        if party and (others := [each.name for each in report.creatures if "pc" not in each.flags]):
            problems.append(f"Only characters join a party. In the library alone: {listed(others, most=20)}.")
    stored = listed(f"{count} {what}" for what, count in creatures.counts.items())
    return Stored(f"{report} {stored}." if stored else str(report), problems, creatures.differing, parties)


def _update_parties(library: Library, sheets: list[Creature], joining: str) -> list[str]:
    """A member who was typed in is replaced only if their party is named, since the name may be chance."""
    if not sheets:
        return []
    changed = [library.parties.take_in(joining, sheets)] if joining else []
    for party in library.parties.all():
        imported = {name_key(each.name) for each in party.members if each.source}
        theirs = [each for each in sheets if name_key(each.name) in imported]
        if theirs and name_key(party.name) != name_key(joining):
            changed.append(library.parties.take_in(party.name, theirs))
    return [f"The party {each.name} is now {', '.join(library.party_members(each))}." for each in changed]
