"""All that modifies someone now: the meanings of their labels, and the traits that are always on."""

from collections.abc import Iterable
from typing import NamedTuple

from fracas.books.catalog import rule_set_of
from fracas.model.ability import Ability
from fracas.model.combatant import Combatant
from fracas.model.effect import Effect
from fracas.model.events import Defined
from fracas.model.links import borrowed_effects
from fracas.model.meaning import Meaning, Modifier, plain_name
from fracas.model.rule import Rule
from fracas.model.state import State

GRANTED = "\ngranted"  # after a plain name, the key of a trait that a meaning grants


class Held(NamedTuple):
    """A modifier, with where it comes from."""

    modifier: Modifier
    why: str  # a label, or the name of a trait
    effect: Effect | None = None


class Bearing(NamedTuple):
    labels: frozenset[str] = frozenset()  # with all that they count as
    held: tuple[Held, ...] = ()


NOTHING = Bearing()


def bearing(state: State, who: Combatant) -> Bearing:
    """The same label never counts twice, however it was come by."""
    if not (state.effects or who.abilities or who.status != "up" or who.id in state.links):
        return NOTHING
    held = [
        Held(modifier, ability.name)
        for ability in state.abilities_of(who)
        if ability.modifiers and ability.always_on
        for modifier in _with_when(ability)
    ]
    pending = [(each.label, each.label, each) for each in state.effects.values() if each.on == who.id]
    waiting: list[tuple[str, str, Effect | None]] = [*pending, *((label, label, None) for label in _others(state, who))]
    waiting += [(each.modifier.word, each.why, None) for each in held if each.modifier.kind == "counts as"]
    labels: set[str] = set()
    for label, why, effect in waiting:  # it grows as it is read
        if (key := plain_name(label)) in labels:
            continue
        labels.add(key)
        meaning = meaning_of(state, key, in_books=effect is None)
        if not meaning:
            continue
        for modifier in meaning.modifiers:
            held.append(Held(modifier, why, effect))
            if modifier.kind == "counts as":
                waiting.append((modifier.word, why, effect))
    return Bearing(frozenset(labels), tuple(held))


def _with_when(trait: Ability) -> Iterable[Modifier]:
    if not trait.when:
        return trait.modifiers
    return (
        Modifier(each.kind, each.amount, each.word, each.when + trait.when, each.when_needed)
        for each in trait.modifiers
    )


def _others(state: State, who: Combatant) -> list[str]:
    """The labels that are no effects: wards and auras, and the condition of being down."""
    labels = []
    if who.id in state.links:
        labels += [label for label, source in borrowed_effects(state, who.id) if who.in_party or not source.hidden]
    if who.status in ("down", "stable") and state.labels_mean and rule_set_of(state).zero.label:
        labels.append(rule_set_of(state).zero.label)
    return labels


def meaning_of(state: State, label: str, in_books: bool = True) -> Meaning | None:
    """An effect's meaning was copied into the fight as it began, so only other labels need the books."""
    if not state.labels_mean:
        return None
    if (key := plain_name(label)) in state.meanings or not in_books:
        return state.meanings.get(key)
    from fracas.books.lookup import find_meaning  # a fight with no labels never opens the books

    return find_meaning(state.rules, state.edition, label)


def copy_meanings(state: State, labels: Iterable[str]) -> Rule[None]:
    """Give the fight its own copy of what these labels mean."""
    copies = copies_of(state, labels)
    if copies.meanings or copies.abilities:
        yield copies


def copies_of(state: State, labels: Iterable[str]) -> Defined:
    """What the fight lacks of these labels' meanings, and of all that they count as or grant."""
    from fracas.books.lookup import find_ability

    meanings: dict[str, Meaning | None] = {}
    traits: dict[str, Ability] = {}
    waiting, seen = [plain_name(each) for each in labels], set()
    for label in waiting:  # it grows as it is read
        if label in seen or not (meaning := meaning_of(state, label)):
            continue
        seen.add(label)
        if label not in state.meanings:
            meanings[label] = meaning
        for modifier in meaning.modifiers:
            word = plain_name(modifier.word)
            if modifier.kind == "counts as":
                waiting.append(word)
            is_new = modifier.kind == "grants" and word + GRANTED not in state.abilities
            if is_new and (trait := find_ability(state.rules, state.edition, word)):
                traits[word + GRANTED] = trait
    return Defined(traits, meanings)


def same_as(state: State, label: str) -> set[str]:
    """The label, its other spelling, and the condition that it first counts as."""
    names = {plain_name(label)}
    for _ in range(2):
        meaning = meaning_of(state, label)
        if not (meaning and meaning.modifiers and meaning.modifiers[0].kind == "counts as"):
            break
        label = meaning.modifiers[0].word
        names.add(plain_name(label))
        if len(meaning.modifiers) > 1:
            break
    return names


def spelt(state: State, label: str) -> str:
    """As the books have it, if it is only another spelling."""
    meaning = meaning_of(state, label)
    if meaning and len(meaning.modifiers) == 1 and meaning.modifiers[0].kind == "counts as" and not meaning.note:
        return plain_name(meaning.modifiers[0].word)
    return plain_name(label)
