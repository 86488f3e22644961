"""A creature written with the flags and stats of `add`: how the starter library is kept, and how one is edited."""

from msgspec.structs import replace

from fracas.books.armour import ascending
from fracas.books.catalog import rule_set_of_creature
from fracas.books.lookup import split_known
from fracas.dice.rolling import average, fixed
from fracas.language.names import Names
from fracas.language.phrase import Phrase
from fracas.language.source import read_lines
from fracas.language.traits import read_traits
from fracas.model.commands import Traits
from fracas.model.creature import Creature
from fracas.model.errors import Malformed
from fracas.model.meaning import plain_name
from fracas.model.roster import Roster


def written_on(creature: Creature, text: str) -> Creature:
    """Raises Malformed."""
    words_of_add = " ".join(line for _, line in read_lines(text))
    traits = read_traits(Phrase(words_of_add, Names(Roster("", rules=creature.rules))))
    if traits.side or traits.status or traits.source or traits.wave or traits.like or traits.hp == "roll":
        raise Malformed("side, status, source, wave, like and hp=roll are for `add` in a fight, not for the library.")
    typed, _ = ascending(traits.stats, rule_set_of_creature(creature.rules))
    stats, words = creature.stats | typed, creature.words | traits.words
    counters = dict(creature.counters)
    if "legendary" in stats:
        counters["legendary"] = int(stats.pop("legendary") or 0)
    hp, hp_dice = traits.max_hp or creature.hp, creature.hp_dice
    if traits.hp is not None:
        hp = traits.max_hp or (max(1, int(average(traits.hp))) if traits.hp else None)
        if not traits.hp or fixed(traits.hp) is None:  # a plain number leaves the hit dice as they were
            hp_dice = traits.hp
    return replace(
        creature,
        hp=hp,
        hp_dice=hp_dice,
        stats={key: value for key, value in stats.items() if value is not None},
        words={key: value for key, value in words.items() if value is not None},
        flags=tuple(sorted(flag for flag in {*creature.flags, *traits.flags} if traits.flags.get(flag, True))),
        weapons=traits.weapons_over(creature.weapons),
        counters={label: count for label, count in counters.items() if count > 0},
        abilities=(*(each for each in creature.abilities if _kept(each.name, traits)), *traits.abilities),
        knows=(*(each for each in creature.knows if _kept(split_known(each)[0], traits)), *traits.knows),
        spell_slots=creature.spell_slots if traits.spell_slots is None else traits.spell_slots,
    )


def _kept(name: str, traits: Traits) -> bool:
    """A new ability takes the place of an old one of its name."""
    new = (*(each.name for each in traits.abilities), *(split_known(each)[0] for each in traits.knows))
    return not {plain_name(name), "all"} & set(map(plain_name, (*new, *traits.forgets)))
