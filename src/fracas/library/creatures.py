"""The GM's creatures together with the starter ones and the SRDs': finding, keeping, editing and removing them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from fracas.library import old_characters, srd, starter
from fracas.library.characters import SOURCES
from fracas.library.outdated import lacks_specials, predates_abilities, predates_rows
from fracas.model.creature import Creature, Rules
from fracas.model.errors import Ambiguous, Illegal, suggest
from fracas.model.text import listed, name_key
from fracas.store import shelves
from fracas.store.database import Database
from fracas.store.shelves import Card, Shelved

BOOKS = (*SOURCES.values(), old_characters.SOURCE)
OWN = "my own"  # the source of those that the GM has made
LIKE_ENOUGH = 72  # of 100
LONGEST_SEARCH = 200  # characters
OWN_FIRST = 10  # what a name that is no SRD's gains in a search


class Keeping(NamedTuple):
    counts: Counter[str]  # of the new, the changed and those already there
    edited: list[Card]
    differing: list[Card]  # from one that the library had under the same card


class Creatures:
    """Call its methods inside a transaction of the database. With none, there is only the starter library."""

    def __init__(self, database: Database | None) -> None:
        self.database = database

    def cards(self, books: bool = False) -> list[Card]:
        """With `books`, those of the SRDs too, which would swamp a list of the GM's own."""
        stored = shelves.cards(self.database) if self.database else []
        covered = {card.key for card, _ in stored}
        shipped = [Card(each.name, each.rules, starter.SOURCE) for each in starter.entries()]
        if books:
            shipped += [Card(name, srd.RULES, source) for name, source in srd.names()]
            shipped += [Card(name, old_characters.RULES, old_characters.SOURCE) for name in old_characters.names()]
        return [card for card, there in stored if there] + [card for card in shipped if card.key not in covered]

    def named(self, name: str, books: bool = False, edition: str = srd.DEFAULT_EDITION) -> list[Creature]:
        """Every creature of that name: the latest to be imported first, then the starter ones, then the SRDs'."""
        stored = self._stored(name)
        covered = {each.card.key for each in stored}
        shipped = starter.named(name) + (srd.named(name, edition) if books else [])
        uncovered = [each for each in shipped if Card.of(each).key not in covered]
        return [each.creature for each in stored if each.creature] + uncovered

    def load(self, cards: list[Card]) -> Iterator[Creature]:
        for card in cards:
            named = self.named(card.name, books=card.source in BOOKS)
            yield from (each for each in named if Card.of(each).key == card.key)

    def for_a_fight(
        self, name: str, rules: Rules, source: str = "", books: bool = False, edition: str = srd.DEFAULT_EDITION
    ) -> list[Creature]:
        """Those of that name, the most fitting first: the GM's own for these rules, then the starter one, then the
        SRD's of that edition, then any. With `books` the SRDs are read, but only if they might come first."""
        found = self._under_either_name(name, edition, books=False)
        if source or (books and not any(each.rules in (rules, "any") for each in found)):
            found = self._under_either_name(name, edition, books=True)
        if not source:  # in another game, Thief 2 is the second thief
            fitting = [each for each in found if each.source != old_characters.SOURCE or each.rules == rules]
        elif not (fitting := _from_source(found, source, either_book=True)):
            sources = suggest(source, (each.source for each in found)) or "`source=none` leaves the library out."
            raise Illegal(f"The library has no {name} from '{source}'. {sources}")
        return _best_first(fitting, rules, edition)

    def choices(self, cards: list[Card], rules: Rules, edition: str = srd.DEFAULT_EDITION) -> Iterator[Creature]:
        """All of those names that `add` can bring, by `source=` if need be. What it takes by itself comes first."""
        in_books = {name_key(card.name) for card in cards if card.source in BOOKS and rules == srd.RULES}
        for key, name in {name_key(card.name): card.name for card in cards}.items():
            found = _best_first(self._under_either_name(name, edition, books=key in in_books), rules, edition)
            for each in found:
                if name_key(each.name) == key and _from_source(found, each.source, either_book=True)[0] is each:
                    yield each

    def _under_either_name(self, name: str, edition: str, books: bool) -> list[Creature]:
        first, _, last = name.rpartition(" ")
        found = self.named(name, books, edition)
        return found + (self.named(f"{last}, {first}") if first else [])  # books list "Rat, Giant"

    def search(self, words: str, most: int = 20) -> list[Card]:
        """The nearest names first, however they were spelt."""
        from rapidfuzz import fuzz, process, utils

        cards = self.cards(books=True)
        names = [card.name for card in cards]
        near = process.extract(
            words[:LONGEST_SEARCH],
            names,
            scorer=fuzz.WRatio,
            processor=utils.default_process,
            score_cutoff=LIKE_ENOUGH,
            limit=None,
        )

        def rank(match: tuple[str, float, int]) -> tuple[float, str]:
            name, likeness, index = match
            likeness += fuzz.ratio(words.casefold(), name.casefold()) / 2  # the whole name counts for more than a part
            if cards[index].source not in BOOKS:
                likeness += OWN_FIRST
            return -likeness, name

        return [cards[index] for _, _, index in sorted(near, key=rank)[:most]]

    def matching(self, name: str, rules: str = "", source: str = "") -> list[Creature]:
        """Those of the SRDs count if a source is named or nothing else fits. Raises Illegal if there is none."""
        for books in (bool(source), True):
            found = self.named(name, books)
            from_source = _from_source(found, source) if source else found
            if fitting := [each for each in from_source if rules in ("", each.rules)]:
                return fitting
        if found:
            raise Illegal(f"None fits that. There is: {listed(str(Card.of(each)) for each in found)}.")
        near = self.search(name, 1)
        hint = f" Did you mean {near[0].name}?" if near else ""
        raise Illegal(f"The library has nothing called '{name}'.{hint}")

    def the_one(self, name: str, rules: str = "", source: str = "") -> Creature:
        if len(found := self.matching(name, rules, source)) > 1:
            which = listed((str(Card.of(each)) for each in found), "or")
            raise Ambiguous(f"That could be {which}. Say which with --rules or --source.")
        return found[0]

    def keep(self, creatures: list[Creature], replacing: bool = True) -> Keeping:
        """Store an import. One that has been edited is never replaced."""
        assert self.database is not None
        kept = Keeping(Counter(), [], [])
        for creature in _told_apart(creatures):
            card = Card.of(creature)
            old = self.shelved(card)
            if old and old.creature and creature in (old.creature, old.imported):
                kept.counts["already there"] += 1
            elif old and old.creature and old.imported:
                kept.edited.append(card)
            elif old and old.creature:
                kept.differing.append(card)
                if replacing:
                    shelves.put(self.database, Shelved(card, creature, None))
                    kept.counts["changed"] += 1
            else:
                shelves.put(self.database, Shelved(card, creature, None))
                kept.counts["new"] += 1
        return kept

    def edit(self, old: Creature, new: Creature) -> None:
        """An edit, which a later import of the same file leaves alone."""
        assert self.database is not None
        shelved = self.shelved(Card.of(old))
        imported = shelved.imported if shelved and shelved.imported else old
        shelves.put(self.database, Shelved(Card.of(old), new, imported))

    def remove(self, card: Card) -> None:
        assert self.database is not None
        if _shipped(card):
            shelves.put(self.database, Shelved(card, None, None))
        else:
            shelves.take(self.database, card)

    def put(self, creature: Creature, original: Creature | None = None) -> None:
        """In the place of whatever has its card. One that is just as it ships needs no row."""
        assert self.database is not None
        card = Card.of(creature)
        if creature in _shipped(card):
            shelves.take(self.database, card)
        else:
            shelves.put(self.database, Shelved(card, creature, None if original == creature else original))

    def bring_back_shipped(self) -> None:
        """All of those that have been removed."""
        assert self.database is not None
        for card, there in shelves.cards(self.database):
            if not there:
                shelves.take(self.database, card)

    def shelved(self, card: Card) -> Shelved | None:
        stored = next((each for each in self._stored(card.name) if each.card.key == card.key), None)
        return stored or next((Shelved(card, each, None) for each in _shipped(card)), None)

    def _stored(self, name: str) -> list[Shelved]:
        stored = shelves.named(self.database, name) if self.database else []
        return [
            Shelved(each.card, _up_to_date(each.creature, each), _up_to_date(each.imported, each)) for each in stored
        ]


def _up_to_date(creature: Creature | None, shelved: Shelved) -> Creature | None:
    """The readers are slow to load, so each waits until it is needed."""
    if not creature:
        return None
    # One that came in with its specials, and has had them edited away, is left without.
    if lacks_specials(creature) and lacks_specials(shelved.imported or creature):
        from fracas.library.readers.old_school.specials import with_specials

        return with_specials(creature, stored=True)
    if predates_rows(creature):
        from fracas.library.readers.damage_rows import with_rows_from_text

        return with_rows_from_text(creature)
    if predates_abilities(creature):
        from fracas.library.readers.fifth.stored import with_abilities_from_text

        return with_abilities_from_text(creature)
    return creature


def _shipped(card: Card) -> list[Creature]:
    named = srd.named(card.name) if card.source.casefold() in BOOKS else starter.named(card.name)
    return [each for each in named if Card.of(each).key == card.key]


def _best_first(creatures: list[Creature], rules: Rules, edition: str) -> list[Creature]:
    def rank(each: Creature) -> tuple[bool, ...]:
        in_books = each.source in BOOKS
        other_edition = in_books and each.source != SOURCES.get(edition)
        return (
            each.rules not in (rules, "any"),
            other_edition,
            in_books,
            each.source == starter.SOURCE,
            each.rules != rules,
        )

    return sorted(creatures, key=rank)


def _from_source(creatures: list[Creature], source: str, either_book: bool = False) -> list[Creature]:
    """With `either_book`, `srd` is that of any edition, and the older one alone is `srd 2014`."""
    key, plain_book = name_key(source), name_key(SOURCES[srd.DEFAULT_EDITION])
    if either_book and key == plain_book and (either := [each for each in creatures if each.source in BOOKS]):
        return either
    key = plain_book if key == plain_book + srd.DEFAULT_EDITION else key
    exact = [each for each in creatures if name_key(each.source) in (key, name_key(source))]
    return exact or [each for each in creatures if name_key(source) in name_key(each.source)]


def _told_apart(creatures: list[Creature]) -> Iterator[Creature]:
    """Different creatures of one name in one source must not overwrite each other, so the source gets a number."""
    seen: dict[tuple[str, str, str], set[bytes]] = {}
    for creature in creatures:
        alike = seen.setdefault(Card.of(creature).key, set())
        if (data := msgspec.json.encode(creature)) not in alike:
            alike.add(data)
            yield creature if len(alike) == 1 else replace(creature, source=f"{creature.source} {len(alike)}")
