"""`fracas library`."""

from collections.abc import Callable

from msgspec import Struct

from fracas.cli.do import requoted
from fracas.cli.files import write_new
from fracas.cli.importing import import_all
from fracas.cli.output import say, say_bytes, say_json
from fracas.home import descriptions
from fracas.home.library import Card, open_library
from fracas.language.phrase import tokenize
from fracas.language.traits import is_trait
from fracas.library.cleaning import cleaned
from fracas.library.creatures import OWN
from fracas.library.csv_export import as_csv
from fracas.library.lines import how_played, lines_of, weapons_in_full
from fracas.library.writing import written_on
from fracas.model.creature import Creature, Rules
from fracas.model.errors import Illegal, Malformed
from fracas.model.notation import weapon_text
from fracas.model.text import counted, number


class Request(Struct, frozen=True):
    words: list[str]
    rules: Rules | None
    source: str
    json: bool

    @property
    def name(self) -> str:
        if not self.words:
            raise Malformed("Name a creature, as in: fracas library show goblin")
        return " ".join(self.words)

    def wants(self, card: Card) -> bool:
        return self.rules in (None, card.rules) and self.source.casefold() in card.source.casefold()


def search(request: Request) -> None:
    with open_library() as library:
        if request.words:
            cards = [card for card in library.creatures.search(request.name, 1000) if request.wants(card)][:20]
        else:
            cards = sorted(
                filter(request.wants, library.creatures.cards(bool(request.source))), key=lambda card: card.key
            )
        found = list(library.creatures.load(cards))
    if request.json:
        say_json([descriptions.creature(each) for each in found])
        return
    width = max((len(each.name) for each in found), default=0)
    say(f"{each.name:<{width}}  {each.rules:<6}  {_vitals(each):<14}  {each.source}" for each in found)
    say([] if found else ["Nothing in the library is like that. `fracas import` brings more in."])


def _vitals(creature: Creature) -> str:
    armour = f"AC {number(creature.stats['ac'])}" if "ac" in creature.stats else ""
    return ", ".join(filter(None, (f"{creature.hp} hp" if creature.hp else "", armour)))


def show(request: Request) -> None:
    with open_library() as library:
        found = library.creatures.matching(request.name, request.rules or "", request.source)
    if request.json:
        say_json([descriptions.creature(each) for each in found])
    else:
        say([line for each in found for line in ("", *_sheet(each))][1:])


def _sheet(creature: Creature) -> list[str]:
    stats = {key: number(value) for key, value in creature.stats.items() if key != "ac"} | creature.words
    parts = {
        "": ", ".join(
            filter(None, (_vitals(creature), creature.hp_dice and f"hit dice {creature.hp_dice}", *creature.flags))
        ),
        "stats: ": ", ".join(f"{key} {value}" for key, value in stats.items()),
        "attacks: ": "; ".join(weapon_text(each) for each in weapons_in_full(creature) if not each.rider),
        "counters: ": ", ".join(f"{label} {count}" for label, count in creature.counters.items()),
        "knows: ": ", ".join(creature.knows),
        "spell slots: ": "/".join(map(str, creature.spell_slots)),
    }
    lines = [f"{label}{text}" for label, text in parts.items() if text]
    lines += [f"[{how_played(ability)}] {line}" for ability, line in lines_of(creature)] + creature.text.splitlines()
    return [str(Card.of(creature)), *(f"  {line}".rstrip() for line in lines)]


def _name_and_traits(request: Request) -> tuple[str, str]:
    words = request.words
    at = next(
        (at for at in range(1, len(words)) if is_trait(next(iter(tokenize(requoted(words[at]))), None))), len(words)
    )
    if at >= len(words):
        raise Malformed(
            'Give a name and then flags and stats, as in: fracas library edit goblin hp=9 attack="axe +4 1d6"'
        )
    return " ".join(words[:at]), " ".join(map(requoted, words[at:]))


def add(request: Request) -> None:
    name, traits = _name_and_traits(request)
    creature, _ = cleaned(written_on(Creature(name, request.rules or "any"), traits), request.source or OWN)
    with open_library(write=True) as library:
        if any(Card.of(each).key == Card.of(creature).key for each in library.creatures.named(name)):
            raise Illegal(f"The library already has {Card.of(creature)}. Use `fracas library edit`.")
        library.creatures.keep([creature])
    say(_sheet(creature))


def edit(request: Request) -> None:
    name, traits = _name_and_traits(request)
    with open_library(write=True) as library:
        old = library.creatures.the_one(name, request.rules or "", request.source)
        new = written_on(old, traits)
        library.creatures.edit(old, new)
    say(_sheet(new))


def remove(request: Request) -> None:
    """One creature, or with only --source, all from that source."""
    with open_library(write=True) as library:
        if request.source and not request.words:
            cards = [card for card in library.creatures.cards(bool(request.source)) if request.wants(card)]
            cards = [card for card in cards if card.source.casefold() == request.source.casefold()]
            if not cards:
                raise Illegal(f"Nothing in the library is from '{request.source}'. Give the source's name in full.")
        else:
            cards = [Card.of(library.creatures.the_one(request.name, request.rules or "", request.source))]
        for card in cards:
            library.creatures.remove(card)
    say([f"Removed {cards[0] if len(cards) == 1 else counted(len(cards), 'creature')}."])


def export(request: Request) -> None:
    if request.words and request.name.casefold().endswith((".xlsx", ".xls", ".ods", ".json")):
        raise Malformed("The export is CSV, which any spreadsheet opens. Give a name that ends in .csv.")
    with open_library() as library:
        cards = sorted(filter(request.wants, library.creatures.cards(bool(request.source))), key=lambda card: card.key)
        text = as_csv(list(library.creatures.load(cards)))
    data = text.encode("utf-8-sig")  # the mark tells Excel that it is UTF-8
    if request.words:
        write_new(request.name, data)
        say([f"Saved {counted(len(cards), 'creature')} in {request.name}."])
    else:
        say_bytes(data, end=b"")


def fetch(request: Request) -> None:
    from fracas.library.fetching import OPEN5E_SRD

    import_all(request.words or [OPEN5E_SRD], request.source, "", dry_run=False, json=request.json)


ACTIONS: dict[str, Callable[[Request], None]] = {
    each.__name__: each for each in (search, show, add, edit, remove, export, fetch)
}
