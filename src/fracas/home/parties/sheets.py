"""A saved party as its page shows it: each member's sheet, with what they have left."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.fight.api import Fight, present_state
from fracas.fight.supplies import rules_of
from fracas.home import callings, catalog
from fracas.home.callings import Calling
from fracas.home.forms import version_of
from fracas.home.library import Library
from fracas.language.sentences import read_sentences
from fracas.library import characters, old_characters, starter
from fracas.library.parties import hp_left
from fracas.model import commands as do
from fracas.model.combatant import GM, PARTY, Combatant, Counter
from fracas.model.creature import DEFAULT_RULES, Creature, Party
from fracas.model.errors import Refused
from fracas.model.notation import weapon_text
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.model.uses import CARRIED, slot_name, slots_of, used_by
from fracas.rules.play import Play


class Supply(Struct):
    """Slots or uses that only a rest gives back."""

    name: str
    left: int
    most: int


class Member(Struct, kw_only=True):
    name: str
    calling: str
    level: int | None
    ready_made: bool  # so a new level can bring a new sheet
    figures: dict[str, int]
    hp: int | None
    supplies: list[Supply]
    dead: bool
    owner: str  # of a henchman
    picture: str
    attacks: list[str]
    abilities: list[str]


class PartySheet(Struct, kw_only=True):
    name: str
    version: str
    rules: str
    members: list[Member]
    shipped: bool
    encounters: list[str]  # that bring it in by its name


class PartyRules(Struct):
    id: str
    name: str
    classes: list[Calling]
    figures: dict[str, str]


@cache
def empty_fight(rules: str) -> State:
    """Raises Refused if there are no such rules."""
    fight = Fight(seed=0)
    fight.do(f"rules {catalog.find_rule_set(rules).id}")
    return present_state(fight)


def party_rules() -> list[PartyRules]:
    found = []
    for rules in catalog.rule_sets():
        state = empty_fight(rules.id)
        figures = callings.figures(state)
        if rules.armour.descending_from:
            figures["ac"] += ", ascending"
        found.append(PartyRules(rules.id, rules.name, callings.callings_of(state), figures))
    return found


def fresh(state: State, member: Creature, learning: tuple[str, ...] = ()) -> tuple[Combatant, State]:
    """As they would join a fight, fully rested. Raises Refused if those rules can't play their sheet.

    A stored sheet may name what no book has, but what they are `learning` may not.
    """
    play = Play(state)
    play.send(
        [do.Add(member.name, None, do.Traits(side=PARTY, knows=learning), creature=replace(member, source=""))], GM, ""
    )
    return next(iter(play.state.combatants.values())), play.state


def supplies_of(who: Combatant) -> dict[str, Counter]:
    """Spell slots first."""
    slots = {slot_name(level): each for level, each in slots_of(who).items()}
    return {name: each for name, each in (slots | who.counters | who.uses).items() if each.per in CARRIED}


def rules_for(party: Party) -> State:
    """One that was saved with no word of its rules takes the first that can play it."""
    if party.rules:
        return empty_fight(party.rules)
    hinted = {each.rules for each in party.members} - {"any"} or {DEFAULT_RULES}
    for rules in sorted(catalog.rule_sets(), key=lambda each: each.library.creatures not in hinted):
        try:
            for member in party.members:
                fresh(empty_fight(rules.id), member)
        except Refused:
            continue
        return empty_fight(rules.id)
    return empty_fight(DEFAULT_RULES)


def sheets_of(party: Party, state: State) -> tuple[Creature, ...]:
    """The dead too."""
    return party.members or starter.party(rules_of(state))


def sheet(library: Library, party: Party) -> PartySheet:
    state = rules_for(party)
    living = {member.name: last for member, last in library.parties.members(party, rules_of(state))}
    members = [
        _member(state, party, each, living.get(each.name), long_dead=each.name not in living)
        for each in sheets_of(party, state)
    ]
    return PartySheet(
        name=party.name,
        version=version_of((replace(party, fights=()), members)),
        rules=state.rules,
        members=members,
        shipped=not party.members,
        encounters=[each.name for each in library.encounters().values() if _brings(each.commands, party.name)],
    )


def _brings(commands: str, party: str) -> bool:
    for line in (each for each in read_sentences(commands) if each.verb == "party"):
        words = [token.text for token in line.tokens[1:]]
        if name_key(party) in (name_key(" ".join(words[:count])) for count in range(1, len(words) + 1)):
            return True
    return False


def _member(state: State, party: Party, member: Creature, last: Combatant | None, long_dead: bool) -> Member:
    who, joined = fresh(state, member)
    used, has = used_by(last) if last else {}, {**who.stats, "hp": member.hp}
    return Member(
        name=member.name,
        calling=member.words.get("class", ""),
        level=int(member.stats["level"]) if "level" in member.stats else None,
        ready_made=_is_ready_made(state, member),
        figures={name: int(value) for name in callings.figures(state) if (value := has.get(name)) is not None},
        hp=hp_left(member.hp, last),
        supplies=[Supply(name, max(0, it.most - used.get(name, 0)), it.most) for name, it in supplies_of(who).items()],
        dead=long_dead or bool(last and last.status == "dead"),
        owner=member.words.get("owner", ""),
        picture=party.pictures.get(name_key(member.name), ""),
        attacks=[weapon_text(each) if not rule_set_of(state).weapons else each.name for each in who.weapons],
        abilities=[each.name for each in joined.abilities_of(who) if not each.of_the_rules],
    )


def ready_made_sheets(state: State, name: str) -> list[Creature]:
    return [each for each in (*characters.named(name), *old_characters.named(name)) if each.rules == rules_of(state)]


def _is_ready_made(state: State, member: Creature) -> bool:
    name = f"{member.words.get('class')} {member.stats.get('level', 0):g}"
    return any(each.weapons == member.weapons for each in ready_made_sheets(state, name))
