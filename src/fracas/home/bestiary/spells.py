"""The spells, features and conditions of the books. What the GM writes is a line in a book of their own."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from fracas.books import shelf
from fracas.books.catalog import find_rule_set, rule_sets
from fracas.books.notation.abilities import read_ability
from fracas.books.notation.meanings import read_meaning
from fracas.books.shelf import Entry
from fracas.home import books
from fracas.home.bestiary.form import ability_name, read_line
from fracas.home.bestiary.paging import Paging, paged
from fracas.home.bestiary.plain_words import Explained, explained, explained_meaning
from fracas.home.forms import Form, check_unchanged, version_of
from fracas.home.house import write_whole
from fracas.library.cleaning import one_line
from fracas.model import limits
from fracas.model.ability import Ability
from fracas.model.creature import DEFAULT_RULES
from fracas.model.errors import Illegal, Malformed, StorageError
from fracas.model.meaning import Meaning, plain_name
from fracas.model.state import EDITIONS

OWN_BOOK = "my-own"
CONDITION, FEATURE = "Condition", "Feature or trait"
KINDS = ["Cantrip", *(f"Level {each}" for each in range(1, 10)), FEATURE, CONDITION]

_writing = threading.Lock()


@dataclass
class Books:
    """Which of Fracas's are looked in. The GM's own hold under all rules."""

    rules: str = DEFAULT_RULES
    edition: str = ""

    def index(self) -> shelf.Index:
        if self.edition not in ("", *EDITIONS):
            raise Malformed(f"There is no edition called '{self.edition}'.")
        return shelf.built_in(find_rule_set(self.rules).id, self.edition)


@dataclass
class SpellForm:
    name: str
    condition: bool
    text: str


class SpellRow(Struct, frozen=True):
    name: str
    condition: bool
    kind: str
    own: bool


class SpellList(Struct, frozen=True):
    rows: list[SpellRow]
    paging: Paging
    kinds: list[str]
    rules: list[tuple[str, str]]  # that have books, each with its name
    editions: list[str]  # in which these rules' books differ


class OpenSpell(Struct, frozen=True):
    form: SpellForm
    version: str
    understood: list[Explained]
    book: str  # of the GM's own, if it is in one
    covers: bool  # one of Fracas's that has its name


class SpellReading(Struct, frozen=True):
    understood: list[Explained]
    mistakes: dict[str, str]


class Written(NamedTuple):
    book: Path
    entry: Entry


def page_of(within: Books, words: str, kind: str, mine: bool, page: int) -> SpellList:
    own, wanted = _keyed(shelf.own()), plain_name(words)
    entries = own if mine else _keyed(within.index()) | own
    keys = [key for key in entries if all(word in key[0] for word in wanted.split())]
    keys = [key for key in keys if not kind or _kind(entries[key]) == kind]
    shown, paging = paged(sorted(keys, key=lambda key: (not key[0].startswith(wanted), key)), page)
    rows = [SpellRow(entries[key].name, key[1], _kind(entries[key]), key in own) for key in shown]
    differ = any(Books(within.rules, each).index() != Books(within.rules).index() for each in EDITIONS)
    rules = [(each.id, each.name) for each in rule_sets() if any(Books(each.id).index())]
    return SpellList(rows, paging, KINDS, rules, list(EDITIONS) if differ else [])


def opened(within: Books, name: str, condition: bool) -> OpenSpell:
    written, shipped = _written(name, condition), _keyed(within.index()).get((plain_name(name), condition))
    if not (entry := written[-1].entry if written else shipped):
        raise Illegal(f"No book has {name}. It may have been renamed or removed.")
    typed = SpellForm(entry.name, condition, (entry.text if condition else entry.text.partition(":")[2]).strip())
    book = written[-1].book.stem if written else ""
    return OpenSpell(typed, _version(written), reading(typed).understood, book, bool(written and shipped))


def reading(typed: SpellForm) -> SpellReading:
    found = _read(typed, form := Form())
    if found is None:
        return SpellReading([], form.mistakes)
    understood = explained(found) if isinstance(found, Ability) else explained_meaning(found)
    return SpellReading(understood, form.mistakes)


def save(within: Books, typed: SpellForm, edited: str, version: str | None) -> OpenSpell:
    """`edited` is the name that it had, unless it is new. One of Fracas's is covered by the GM's, and never changed."""
    with _writing:
        old = _written(edited, typed.condition) if edited else []
        if edited:
            check_unchanged(old[-1].entry.text if old else None, version, edited)
        found, key = _read(typed, form := Form()), (plain_name(one_line(typed.name)), typed.condition)
        if key[0] != plain_name(edited) and key in _keyed(within.index()) | _keyed(shelf.own()):
            form.mistakes.setdefault("name", "The books have one of that name. Edit that, or choose another name.")
        form.check()
        assert found is not None
        is_there = key in _keyed(within.index()) | _keyed(shelf.own())
        if not is_there or opened(within, edited, typed.condition).form != typed:
            _rewrite(old, books.line_of(found))
        return opened(within, one_line(typed.name), typed.condition)


def remove(name: str, condition: bool, version: str) -> None:
    with _writing:
        written = _written(name, condition)
        check_unchanged(written[-1].entry.text if written else None, version, name)
        if not written:
            raise Illegal(f"{name} comes with Fracas. You can edit it, but not remove it.")
        _rewrite(written, "")


def _keyed(index: shelf.Index) -> dict[tuple[str, bool], Entry]:
    return {(key, each.is_meaning): each for entries in index for key, each in entries.items()}


def _kind(entry: Entry) -> str:
    if entry.is_meaning:
        return CONDITION
    try:
        level = _level(entry.text)
    except Malformed:
        level = None  # its book was spoiled by hand, and it has to be listed to be mended
    return FEATURE if level is None else KINDS[level]


@lru_cache(maxsize=32_768)
def _level(line: str) -> int | None:
    return read_ability(line).level


def _read(typed: SpellForm, form: Form) -> Ability | Meaning | None:
    name = "it"
    with form.field("name"):
        name = ability_name(typed.name)
    with form.field("text"):
        if not typed.condition:
            return read_line(name, typed.text)
        if not 0 < len(typed.text.strip()) <= limits.LINE + limits.NOTE:
            raise Malformed("Say in a line what it does to whoever has it, as in `+2 ac, resist cold`.")
        return read_meaning(name, one_line(typed.text))
    return None


def _version(written: list[Written]) -> str:
    return version_of(written[-1].entry.text if written else None)


def _written(name: str, condition: bool) -> list[Written]:
    """Each line of the GM's that has this name. The last is the one that counts."""
    return [
        Written(book, entry)
        for book in sorted(shelf.own_folder().glob("*.txt"))
        for entry in shelf.entries_in(_text_of(book))
        if (plain_name(entry.name), entry.is_meaning) == (plain_name(name), condition)
    ]


def _text_of(book: Path) -> str:
    try:
        return book.read_text(encoding="utf-8") if book.exists() else ""
    except (OSError, UnicodeError):
        raise StorageError(f"Can't read your book {book.stem}.") from None


def _rewrite(old: list[Written], line: str) -> None:
    """The line takes the place of the old one that counts. The rest of each book stays as it was written."""
    target = old[-1].book if old else shelf.own_folder() / f"{OWN_BOOK}.txt"
    for book in dict.fromkeys([target, *(each.book for each in old)]):
        lines = _text_of(book).splitlines()
        for each in reversed(old):
            if each.book == book:
                lines[each.entry.number - 1 : each.entry.number] = [line] if line and each is old[-1] else []
        lines += [] if old else [line]
        if lines:
            write_whole(book, "".join(f"{each}\n" for each in lines).encode())
        else:
            books.remove(book.stem)
