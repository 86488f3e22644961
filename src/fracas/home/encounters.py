"""Finding an encounter, trying it out, and making a fight of it."""

from collections.abc import Iterator
from contextlib import closing
from itertools import count

from fracas.fight.api import Fight, present_state
from fracas.fight.opening import fight_name
from fracas.home import catalog
from fracas.home.library import open_library
from fracas.model import limits
from fracas.model.creature import Encounter
from fracas.model.errors import Illegal, Refused, suggest
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.views.options import quoted


def rehearse(commands: str, seed: int | None = None) -> Fight:
    """Play an encounter in memory, to find its mistakes now and not at the table. Raises Refused."""
    fight = Fight(seed)
    fight.do(commands)
    fight.do("dice auto")  # so that lines behind a real roll are played too
    return fight


def encounters_by_name() -> dict[str, Encounter]:
    """The GM's own come before the examples."""
    with open_library() as library:
        return {name: Encounter(name, text) for name, text in catalog.examples().items()} | library.encounters()


def find_encounter(name: str) -> Encounter:
    known = encounters_by_name()
    if name_key(name) not in known:
        raise Illegal(f"There is no encounter called '{name}'. {suggest(name, (e.name for e in known.values()))}")
    return known[name_key(name)]


def start_encounter(encounter: str, name: str = "") -> Fight:
    """A new fight, under a name that no other has. With no encounter, it is empty."""
    found = find_encounter(encounter) if encounter else Encounter("Fight", "")
    return new_fight(unused_name(name or found.name), found.commands, party_lines(found.commands))


def new_fight(name: str, commands: str, added: list[str], seed: int | None = None) -> Fight:
    """With the `added` lines just before its start. A refusal numbers the lines as they were written."""
    if not added:
        return Fight.create(name, commands, seed)
    commands, first_added = catalog.before_the_start(commands, "\n".join(added))
    try:
        return Fight.create(name, commands, seed)
    except Refused as refusal:
        if refusal.line is not None and refusal.line > first_added:
            refusal.line = max(first_added, refusal.line - len(added))
        raise


def party_lines(commands: str) -> list[str]:
    """If a prepared encounter spells out the PCs of a saved party, that party joins, so that wounds carry over."""
    with closing(rehearse(commands)) as rehearsed:
        party = party_spelt_out(commands, present_state(rehearsed))
    return [f"party {quoted(party)}"] if party else []


def with_its_party(commands: str) -> str:
    """A prepared encounter as it would be started."""
    lines = party_lines(commands)
    return catalog.before_the_start(commands, "\n".join(lines))[0] if lines else commands


def party_spelt_out(commands: str, rehearsed: State) -> str:
    """The name of the saved party that will join, though no line says so."""
    if commands in catalog.examples().values() or any(who.member for who in rehearsed.combatants.values()):
        return ""
    pcs = {name_key(who.name) for who in rehearsed.combatants.values() if "pc" in who.flags}
    with open_library() as library:
        party = library.parties.most_like(pcs)
    return party.name if party else ""


def unused_name(name: str) -> str:
    """With a number after it, if a fight has that name."""
    taken = {each.name.casefold() for each in catalog.stored_fights()}
    return next(each for each in numbered(fight_name(name)) if each.casefold() not in taken)


def numbered(name: str) -> Iterator[str]:
    """As it is, and then with each number from 2."""
    yield name
    for number in count(2):
        yield f"{name[: limits.NAME - 6].rstrip()} {number}"
