"""A creature as the text in a form's boxes, and back. Whatever was left alone stays exactly as it was stored."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from fracas.books import lookup
from fracas.books.notation.abilities import read_ability
from fracas.dice.rolling import average, fixed
from fracas.home.bestiary.attack_form import AttackRow, attack_row, read_attack, whole_number
from fracas.home.bestiary.index import challenge_text
from fracas.home.bestiary.layouts import book_of, boxes_of
from fracas.home.forms import Form
from fracas.language.knowing import read_knowing
from fracas.language.phrase import checked_amount
from fracas.language.source import printable
from fracas.language.traits import new_name
from fracas.library.cleaning import MOST_TEXT, one_line
from fracas.library.creatures import OWN
from fracas.library.writing import written_on
from fracas.model import limits
from fracas.model.ability import LEGENDARY, Ability
from fracas.model.armour import ARMOUR, BY_PLACE
from fracas.model.combatant import FLAGS
from fracas.model.creature import Creature, Rules
from fracas.model.errors import Malformed, suggest
from fracas.model.meaning import plain_name
from fracas.model.notation import ability_text
from fracas.model.state import EDITIONS

Row = TypeVar("Row")
Part = TypeVar("Part")


@dataclass
class NamedRow:
    name: str
    text: str


@dataclass
class CreatureForm:
    """A mistake is named as its box is: `name`, `figures.ac`, `attacks.0.damage`, `abilities.2.text`."""

    name: str
    rules: Rules
    source: str
    figures: dict[str, str]  # hit points, stats and words, by the names that `add` gives them
    more: list[NamedRow]  # stats that have no box under these rules
    flags: list[str]
    attacks: list[AttackRow]
    abilities: list[NamedRow]
    knows: list[str]
    spell_slots: str
    counters: list[NamedRow]
    text: str


def form_of(creature: Creature) -> CreatureForm:
    figures, boxes = _figures(creature), boxes_of(creature.rules)
    return CreatureForm(
        name=creature.name,
        rules=creature.rules,
        source=creature.source,
        figures={key: text for key, text in figures.items() if key in boxes},
        more=[NamedRow(key, text) for key, text in figures.items() if key not in boxes],
        flags=list(creature.flags),
        attacks=[attack_row(each) for each in creature.weapons],
        abilities=[NamedRow(each.name, ability_text(each)) for each in creature.abilities],
        knows=list(creature.knows),
        spell_slots="/".join(map(str, creature.spell_slots)),
        counters=[NamedRow(label, str(count)) for label, count in creature.counters.items()],
        text=creature.text,
    )


def creature_from(typed: CreatureForm, old: Creature | None, form: Form) -> Creature:
    """As much of it as can be read, with the mistakes left in `form`. `old` is what the boxes were filled from."""
    old = old or Creature("", typed.rules)
    was, new = form_of(old), replace(old, rules=typed.rules)
    with form.field("name"):
        if not typed.name or typed.name != was.name:
            new = replace(new, name=new_name(_short(typed.name, "name")))
    with form.field("source"):
        if not typed.source or typed.source != was.source:
            new = replace(new, source=_short(typed.source.strip() or OWN, "source"))
    with form.field("flags"):
        if unknown := set(typed.flags) - set(FLAGS):
            raise Malformed(f"'{min(unknown)}' is not a flag.")
        new = new if set(typed.flags) == set(old.flags) else replace(new, flags=tuple(sorted(set(typed.flags))))
    with form.field("spell_slots"):
        if typed.spell_slots != was.spell_slots:
            new = replace(new, spell_slots=_slots(typed.spell_slots))
    with form.field("text"):
        new = new if typed.text == was.text else replace(new, text=_text(typed.text))
    armed = zip(was.attacks, old.weapons, strict=True) if typed.rules == old.rules else ()  # other rules may refuse one
    weapons = _rows(
        form, "attacks", typed.attacks, armed, limits.EXTRAS,
        lambda row, at: read_attack(row, typed.rules, form, at),
    )  # fmt: skip
    abilities = _rows(
        form, "abilities", typed.abilities, zip(was.abilities, old.abilities, strict=True), limits.ABILITIES,
        lambda row, at: _ability(row, form, at),
    )  # fmt: skip
    counters = _rows(
        form, "counters", typed.counters, zip(was.counters, old.counters.items(), strict=True), limits.EXTRAS,
        lambda row, at: _counter(row, form, at),
    )  # fmt: skip
    new = replace(new, weapons=weapons, abilities=abilities, counters=dict(counters))
    new = replace(new, refills={label: per for label, per in old.refills.items() if label in new.counters})
    new = new if typed.knows == was.knows else replace(new, knows=_known(typed, old, form))
    return _with_figures(new, typed, form)


def read_line(name: str, text: str) -> Ability:
    """An ability from its two boxes."""
    if len(text) > limits.LINE + limits.NOTE:
        raise Malformed(f"An ability may have at most {limits.LINE + limits.NOTE:,} characters.")
    if not text.strip():
        raise Malformed("Say what it does, as in `1 ally, heal 1d8+3`, or write `by hand: ` and your own words.")
    try:
        return read_ability(f"{name}: {one_line(text)}")
    except Malformed as refusal:
        raise Malformed(refusal.cause.removeprefix(f"In {name}: ")) from None


def ability_name(text: str) -> str:
    name = _short(text, "name")
    if re.search("[,:=]|^#", name) or not any(map(str.isalpha, name)):
        raise Malformed("A name needs a letter, and can't have a comma, a colon or = in it, or begin with #.")
    return name


def _rows(
    form: Form,
    part: str,
    rows: list[Row],
    before: Iterable[tuple[Row, Part]],
    most: int,
    read: Callable[[Row, str], Part | None],
) -> tuple[Part, ...]:
    """An empty row is passed over."""
    stored, found, names = list(before), [], dict[str, bool]()
    if len(rows) > max(most, len(stored)):
        form.mistakes[f"{part}.{most}.name"] = f"A creature may have at most {most} {part}."
    for number, row in enumerate(rows[: max(most, len(stored))]):
        same = next((index for index, (was, _) in enumerate(stored) if was == row), None)
        if same is None and not any(str(each or "").strip() for each in vars(row).values()):
            continue
        name = plain_name(vars(row)["name"])
        if name in names and not (names[name] and same is not None):  # twins that were stored may stay
            form.mistakes[f"{part}.{number}.name"] = "Another has that name."
        names[name] = same is not None
        if (each := read(row, f"{part}.{number}") if same is None else stored.pop(same)[1]) is not None:
            found.append(each)
    return tuple(found)


def _ability(row: NamedRow, form: Form, at: str) -> Ability | None:
    name = "it"
    with form.field(f"{at}.name"):
        name = ability_name(row.name)
    with form.field(f"{at}.text"):
        return read_line(name, row.text)
    return None


def _counter(row: NamedRow, form: Form, at: str) -> tuple[str, int] | None:
    label = ""
    with form.field(f"{at}.name"):
        label = _short(row.name, "name").casefold()
    with form.field(f"{at}.text"):
        return label, whole_number(row.text, 1, 999)
    return None


def _known(typed: CreatureForm, old: Creature, form: Form) -> tuple[str, ...]:
    book = book_of(typed.rules)
    for number, known in enumerate(map(one_line, typed.knows)):
        with form.field(f"knows.{number}"):
            if number >= limits.ABILITIES:
                raise Malformed(f"A creature may know at most {limits.ABILITIES}.")
            if known and known not in old.knows and not any(lookup.find_ability(book, it, known) for it in EDITIONS):
                raise Malformed(f"No book has that. {suggest(known, lookup.ability_names(book, ''))}".strip())
    return tuple(dict.fromkeys(filter(None, map(one_line, typed.knows))))


def _slots(text: str) -> tuple[int, ...]:
    found: dict[str, tuple[int, ...]] = {}
    try:
        read_knowing("spell_slots", text.strip(), found)
    except Malformed:
        raise Malformed("Give a count for each level from 1 up, as in 4/3/2.") from None
    return found["spell_slots"]


def _text(text: str) -> str:
    if len(text) > MOST_TEXT:
        raise Malformed(f"It may have at most {MOST_TEXT:,} characters.")
    return "\n".join(printable(line.replace("\t", " ")).rstrip() for line in text.strip().splitlines())


def _short(text: str, noun: str) -> str:
    if not (text := one_line(text)):
        raise Malformed(f"Give it a {noun}.")
    if len(text) > limits.NAME or '"' in text:
        raise Malformed(f"A {noun} has at most {limits.NAME} characters, and no double quotes.")
    return text


def _figures(creature: Creature) -> dict[str, str]:
    figures = {"hp": str(creature.hp or ""), "hp_dice": creature.hp_dice.replace(" ", "")}
    figures |= {key: f"{value:.12g}" for key, value in creature.stats.items()} | creature.words
    if "cr" in creature.stats:
        figures["cr"] = challenge_text(creature.stats["cr"])
    if BY_PLACE in figures:
        figures[ARMOUR] = figures.pop(BY_PLACE)
    return {key: text for key, text in figures.items() if text}


def _with_figures(creature: Creature, typed: CreatureForm, form: Form) -> Creature:
    given = {key: (f"figures.{key}", text) for key, text in typed.figures.items() if text.strip()}
    was = _figures(creature)
    for number, row in enumerate(typed.more):
        key = row.name if row.name in was else "_".join(row.name.casefold().split())
        with form.field(f"more.{number}.name"):
            if key in given:
                raise Malformed("That stat is given twice.")
            if key not in was and (key or row.text.strip()) and not re.fullmatch(r"[a-z]\w{0,59}", key, re.ASCII):
                raise Malformed("A stat's name is a plain word, such as morale.")
            if len(given) >= limits.EXTRAS and key not in was:
                raise Malformed(f"A creature may have at most {limits.EXTRAS} stats.")
            if key:
                given[key] = (f"more.{number}.text", row.text)
    for key in was.keys() - given.keys():
        creature = _without(creature, key)
    for key, (box, text) in given.items():
        with form.field(box):
            if text != was.get(key):
                creature = _with_figure(_without(creature, key), key, one_line(text))
    if creature.hp is None and creature.hp_dice and _figures(creature) != was:
        return replace(creature, hp=max(1, int(average(creature.hp_dice))))
    return creature


def _without(creature: Creature, key: str) -> Creature:
    if key in ("hp", "hp_dice"):
        return replace(creature, hp=None) if key == "hp" else replace(creature, hp_dice="")
    gone = (key, BY_PLACE) if key == ARMOUR else (key,)
    return replace(
        creature,
        stats={name: value for name, value in creature.stats.items() if name not in gone},
        words={name: value for name, value in creature.words.items() if name not in gone},
    )


def _with_figure(creature: Creature, key: str, text: str) -> Creature:
    """Read as `add` reads it."""
    if not text:
        raise Malformed("Give it a value, or remove the row.")
    if key == "hp":
        return replace(creature, hp=whole_number(text, 1, limits.NUMBER - 1))
    if key == "hp_dice":
        if fixed(dice := checked_amount(text)) is not None:
            raise Malformed("Give dice, such as 2d8+2.")
        return replace(creature, hp_dice=dice)
    if '"' in text or len(text) > limits.FORMULA:
        raise Malformed(f"It may have at most {limits.FORMULA} characters, and no double quotes.")
    if re.fullmatch(r"[0-9]{1,2}/[1-9][0-9]?", text) and key in ("cr", "level"):
        text = f"{float(Fraction(text)):.4f}"
    alone = written_on(Creature(creature.name, creature.rules), f'{key}="{text}"')
    if key != LEGENDARY and replace(alone, stats={}, words={}) != Creature(creature.name, creature.rules):
        raise Malformed(f"{key} has a place of its own in this form.")
    return replace(
        creature,
        stats=creature.stats | alone.stats,
        words=creature.words | alone.words,
        counters=creature.counters | alone.counters,
    )
