"""Open, save, take back, remove and export the library's creatures."""

from msgspec import Struct

from fracas.home.bestiary.block import CreatureBlock, block_of
from fracas.home.bestiary.form import CreatureForm, creature_from, form_of, read_line
from fracas.home.bestiary.index import CreatureCard
from fracas.home.bestiary.plain_words import Explained, explained
from fracas.home.forms import Form, check_unchanged, version_of
from fracas.home.library import open_library
from fracas.library.characters import SOURCES
from fracas.library.creatures import OWN, Creatures
from fracas.library.csv_export import as_csv
from fracas.library.srd import DEFAULT_EDITION
from fracas.model.creature import Creature
from fracas.model.errors import Illegal, Malformed
from fracas.store.shelves import Card


class OpenCreature(Struct, frozen=True):
    which: CreatureCard
    version: str
    block: CreatureBlock
    form: CreatureForm
    edited: bool  # so there is an original to go back to
    preferred: str  # the source of a twin that a fight takes by this name, if it would not take this one


class CreatureReading(Struct, frozen=True):
    block: CreatureBlock
    mistakes: dict[str, str]
    abilities: list[list[Explained]]  # for each row


def opened(card: Card) -> OpenCreature:
    with open_library() as library:
        return _opened(library.creatures, card)


def reading(typed: CreatureForm, origin: Card | None) -> CreatureReading:
    with open_library() as library:
        old, _ = _stored(library.creatures, origin)
    creature = creature_from(typed, old, form := Form())
    return CreatureReading(block_of(creature), form.mistakes, [_explained(each.text) for each in typed.abilities])


def save(typed: CreatureForm, origin: Card | None, copy: bool, version: str | None) -> OpenCreature:
    """Raises Mistakes or Stale. Under a new name, rules or source it leaves the old card, unless it is a copy."""
    with open_library(write=True) as library:
        creatures = library.creatures
        old, original = _stored(creatures, origin)
        edited = None if copy else origin
        if edited:
            check_unchanged(old, version, edited.name)
        new = creature_from(typed, old, form := Form())
        card = Card.of(new)
        moves = edited is None or edited.key != card.key
        if moves and _stored(creatures, card)[0]:
            form.mistakes.setdefault("name", f"The library already has {card}. Give this one another name or source.")
        form.check()
        if edited and old and moves:
            creatures.remove(edited)
        if moves or new != old:
            has_an_original = edited and old and old.source != OWN
            creatures.put(new, (original or old) if has_an_original else None)
        return _opened(creatures, card)


def revert(card: Card, version: str) -> OpenCreature:
    with open_library(write=True) as library:
        creatures = library.creatures
        edited, original = _stored(creatures, card)
        check_unchanged(edited, version, card.name)
        if not original:
            raise Illegal(f"{card.name} has not been edited.")
        if (first := Card.of(original)).key != card.key:
            if _stored(creatures, first)[0] not in (None, original):
                raise Illegal(f"It was {first}, and the library now has another such. Rename that one first.")
            creatures.remove(card)
        creatures.put(original)
        return _opened(creatures, first)


def remove(card: Card, version: str) -> None:
    with open_library(write=True) as library:
        check_unchanged(_stored(library.creatures, card)[0], version, card.name)
        library.creatures.remove(card)


def remove_source(source: str, rules: str) -> int:
    with open_library(write=True) as library:
        cards = library.creatures.cards(books=True)
        cards = [each for each in cards if each.source.casefold() == source.casefold() and rules in ("", each.rules)]
        if not cards:
            raise Illegal(f"Nothing in the library is from '{source}'.")
        for card in cards:
            library.creatures.remove(card)
    return len(cards)


def exported(cards: list[Card]) -> bytes:
    with open_library() as library:
        return as_csv(list(library.creatures.load(cards))).encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _stored(creatures: Creatures, card: Card | None) -> tuple[Creature | None, Creature | None]:
    """As it is, and as it was before it was edited."""
    shelved = creatures.shelved(card) if card else None
    return (shelved.creature, shelved.imported) if shelved else (None, None)


def _opened(creatures: Creatures, card: Card) -> OpenCreature:
    creature, original = _stored(creatures, card)
    if not creature:
        raise Illegal(f"The library has no {card}. It may have been renamed or removed.")
    which = CreatureCard(creature.name, creature.rules, creature.source)
    edition = next((each for each, source in SOURCES.items() if source == creature.source), DEFAULT_EDITION)
    usual = next(iter(creatures.for_a_fight(creature.name, creature.rules, books=True, edition=edition)), creature)
    preferred = "" if usual.source == creature.source else usual.source
    return OpenCreature(which, version_of(creature), block_of(creature), form_of(creature), bool(original), preferred)


def _explained(text: str) -> list[Explained]:
    try:
        return explained(read_line("it", text))
    except Malformed:
        return []  # it is among the mistakes
