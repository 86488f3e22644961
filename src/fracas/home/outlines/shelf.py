"""The prepared encounters, as the Encounters page lists, opens and saves them."""

from functools import partial

from msgspec import Struct

from fracas.fight.opening import fight_name
from fracas.fight.remote import Stale
from fracas.home import catalog
from fracas.home.encounters import numbered
from fracas.home.forms import Form, Mistakes, check_unchanged, version_of
from fracas.home.library import open_library
from fracas.home.outlines.parts import Company, Outline
from fracas.home.outlines.reading import outline_of
from fracas.home.outlines.writing import write
from fracas.language.decoding import decode
from fracas.language.source import TOO_MUCH
from fracas.model import limits
from fracas.model.creature import Encounter
from fracas.model.errors import Illegal, Malformed, suggest
from fracas.model.text import counted, name_key

OTHER_ENCODING = "choose its encoding and open it again."


class Foe(Struct):
    name: str
    count: str
    side: str


class EncounterCard(Struct):
    name: str
    about: str
    foes: list[Foe]
    facts: list[str]
    version: str


class EncounterShelf(Struct):
    prepared: list[EncounterCard]
    examples: list[EncounterCard]
    fights: list[str]


class OpenEncounter(Struct):
    name: str
    outline: Outline
    version: str = ""  # of one that is stored under this name
    remark: str = ""


def shelf() -> EncounterShelf:
    with open_library() as library:
        prepared = sorted(library.encounters().values(), key=lambda each: each.name.casefold())
    examples = (Encounter(*each) for each in catalog.examples().items())
    card = partial(_card, {each.id: each.name for each in catalog.systems()})
    return EncounterShelf([*map(card, prepared)], [*map(card, examples)], [it.name for it in catalog.stored_fights()])


def _card(systems: dict[str, str], encounter: Encounter) -> EncounterCard:
    outline = outline_of(encounter.commands)
    foes = [
        Foe(each.name, each.count, each.side or "foes") for each in outline.troops if not (each.pc or each.henchman)
    ]
    pcs, waves = sum(each.pc for each in outline.troops), {each.wave for each in outline.troops if each.wave}
    counts = ((pcs, "PC"), (len(outline.zones), "zone"), (len(waves), "wave"))
    rules = next((each.name for each in catalog.rule_sets() if each.id == outline.rules), outline.rules)
    facts = [rules, systems.get(outline.system, outline.system), *(each.name for each in outline.parties)]
    facts += [counted(count, noun) for count, noun in counts if count]
    return EncounterCard(
        encounter.name, outline.about, foes, [*filter(None, dict.fromkeys(facts))], version_of(encounter)
    )


def stored(name: str) -> OpenEncounter:
    with open_library() as library:
        known = library.encounters()
    if not (found := known.get(name_key(name))):
        raise Illegal(f"There is no encounter called '{name}'. {suggest(name, (it.name for it in known.values()))}")
    return OpenEncounter(found.name, outline_of(found.commands), version_of(found))


def copy_of(name: str) -> OpenEncounter:
    found = stored(name)
    return _unsaved(found.name, found.outline.read_from)


def from_example(name: str) -> OpenEncounter:
    if name not in (examples := catalog.examples()):
        raise Illegal(f"There is no example called '{name}'. {suggest(name, examples)}")
    return _unsaved(f"My {name}", examples[name])


def from_fight(name: str) -> OpenEncounter:
    with open_library() as library:
        commands = library.set_up_of(name)
    return _unsaved(name, commands)


def from_file(name: str, data: bytes, encoding: str) -> OpenEncounter:
    """Mistakes in its commands are left for the builder to show, where they can be mended."""
    if len(data) > limits.TEXT_BYTES:
        raise Malformed(TOO_MUCH)
    decoded = decode(data, encoding, OTHER_ENCODING)
    if not decoded.text.strip():
        raise Malformed(f"{name} is empty. An encounter file is a list of commands.")
    opened = _unsaved(name.rpartition(".")[0] or name, decoded.text)
    opened.remark = decoded.remark
    return opened


def blank() -> OpenEncounter:
    """With the party that played last, so that the first foe gets a verdict."""
    with open_library() as library:
        party = max(library.parties.all(), key=lambda each: (bool(each.members), max(each.fights, default=0)))
    outline = outline_of("")
    outline.parties.append(Company("party", party.name, False, ""))
    return OpenEncounter("", outline)


def _unsaved(wanted: str, commands: str) -> OpenEncounter:
    """Under a name that none has."""
    with open_library() as library:
        taken = library.encounters()
    name = next(each for each in numbered(wanted[: limits.NAME]) if name_key(each) not in taken)
    return OpenEncounter(name, outline_of(commands))


def save(name: str, was: str, seen: str | None, outline: Outline) -> OpenEncounter:
    """`was` is the name that it was opened under, if it is stored. Raises Mistakes or Stale."""
    form, commands = Form(), ""
    try:
        name = fight_name(name)
    except Malformed:
        form.mistakes["name"] = f"Give it a name of 1 to {limits.NAME} characters."
    try:
        commands = write(outline).checked()
    except Mistakes as mistakes:
        form.mistakes |= mistakes.fields
    form.check()
    if not commands.strip():
        raise Illegal("There is nothing in this encounter yet.")
    with open_library(write=True) as library:
        known, renamed = library.encounters(), name_key(name) != name_key(was)
        objections = []
        try:
            check_unchanged(known.get(name_key(was)), seen, was)
        except Stale as stale:
            objections.append(stale.cause)
        if renamed and seen is not None and name_key(name) in known:
            objections.append(f"There is another encounter called {known[name_key(name)].name}.")
        if objections:
            raise Stale(" ".join(objections))
        if name_key(was) in known:
            library.remove_encounter(was)
        library.keep_encounter(kept := Encounter(name, commands))
    return OpenEncounter(name, outline_of(commands), version_of(kept))


def remove(name: str, seen: str) -> None:
    with open_library(write=True) as library:
        check_unchanged(library.encounters().get(name_key(name)), seen, name)
        library.remove_encounter(name)
