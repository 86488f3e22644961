"""A combatant's sheet, with the flags and stats of an `add` or a `set` written on it."""

from msgspec.structs import replace

from fracas.books.armour import ascending
from fracas.books.catalog import rule_set_of
from fracas.dice.rolling import fixed
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import FOES, LAIR_COUNT, PARTY, Combatant, Counter
from fracas.model.creature import FROM_A_SHEET, Creature
from fracas.model.errors import Illegal
from fracas.model.state import State
from fracas.model.stats import stat
from fracas.model.text import name_key, number

OF_THE_MOMENT = ("hidden", "lurking", "surprised", "first", "last")  # which say nothing of the rest of a kind
OWN_HIT_DICE = "roll"  # as in hp=roll


def like(kin: Combatant) -> Combatant:
    """A fresh one of the same kind."""
    return Combatant(
        "", "", kin.kind, 0, kin.side,
        flags=tuple(flag for flag in kin.flags if flag not in OF_THE_MOMENT),
        stats={key: value for key, value in kin.stats.items() if key not in ("at", "seat")},
        words=kin.words, weapons=kin.weapons, hp=kin.max_hp, max_hp=kin.max_hp, hp_dice=kin.hp_dice,
        hit_dice=kin.hit_dice, counters={label: each.full() for label, each in kin.counters.items()},
        abilities=kin.abilities, uses={name: each.full() for name, each in kin.uses.items()}, presets=kin.presets,
    )  # fmt: skip


def from_library(state: State, name: str, creature: Creature) -> Combatant:
    words = dict(creature.words)
    if (owner := state.labels.get(name_key(words.pop("owner", "")))) is not None:
        words["owner"] = owner
    return Combatant(
        "", "", name, 0, PARTY if {"pc", "henchman"} & set(creature.flags) else FOES,
        flags=creature.flags, stats=creature.stats, words=words, weapons=creature.weapons,
        hp=creature.hp, max_hp=creature.hp, hit_dice=creature.hp_dice, hp_dice="" if creature.hp else creature.hp_dice,
        counters={name: Counter(it, it, creature.refills.get(name, "turn")) for name, it in creature.counters.items()},
    )  # fmt: skip


def renewed(state: State, who: Combatant, creature: Creature, max_hp: int | None) -> Combatant:
    """With another sheet, and as many hit points down as before. Its abilities have yet to be learnt."""
    new, most = from_library(state, who.kind, creature), max_hp or creature.hp
    if most:
        most += who.max_hp_shift
        who = replace(who, hp=0 if who.hp == 0 else max(1, most - who.damage), max_hp=most)
    return replace(
        who,
        stats={key: value for key, value in who.stats.items() if not FROM_A_SHEET.search(key)} | new.stats,
        words={key: word for key, word in who.words.items() if not FROM_A_SHEET.search(key)} | new.words,
        weapons=new.weapons, hit_dice=new.hit_dice, counters=new.counters | who.counters, abilities=(),
    )  # fmt: skip


def read_armour(state: State, traits: do.Traits) -> tuple[do.Traits, str]:
    """With armour class made ascending, and what to tell the GM if it had to be inferred."""
    rules = rule_set_of(state)
    if "ac" in traits.shifts and not (rules.armour.descending_from and (traits.stats["ac"] or 0) < 0):
        return traits, ""
    traits = replace(traits, shifts=tuple(name for name in traits.shifts if name != "ac"))
    stats, inferred = ascending(traits.stats, rules)
    if not inferred:
        return replace(traits, stats=stats), ""
    told = (
        f"AC {traits.stats['ac']:g} is taken as descending, so {stats['ac']:g} ascending. `aac=` is always ascending."
    )
    return replace(traits, stats=stats), told


def _with_hit_dice(who: Combatant, traits: do.Traits) -> do.Traits:
    if traits.hp != OWN_HIT_DICE:
        return traits
    if not who.hit_dice:
        name = who.name or who.kind
        raise Illegal(f"hp=roll needs hit dice from the library, and {name} has none. Give the dice, as in hp=2d8.")
    return replace(traits, hp=who.hit_dice)


def with_traits(who: Combatant, traits: do.Traits) -> Combatant:
    traits = _with_hit_dice(who, traits)
    flags = _flags(who, traits)
    hp, max_hp = _hit_points(who, traits)
    stats = who.stats | traits.stats | _shifted(who, traits)
    if "lair" in flags and stats.get("at") is None:
        stats["at"] = LAIR_COUNT
    edited = replace(
        who,
        flags=tuple(sorted(flags)),
        side=_side(who, traits, flags),
        stats={key: value for key, value in stats.items() if value is not None},
        words={key: value for key, value in (who.words | traits.words).items() if value is not None},
        weapons=traits.weapons_over(who.weapons),
        hp=hp,
        max_hp=max_hp,
        hp_dice=_hp_dice(who, traits),
        seen_as="" if "alias" in traits.words else who.seen_as,
    )
    if max(len(edited.stats), len(edited.weapons)) > limits.EXTRAS:
        raise Illegal(f"One combatant may have at most {limits.EXTRAS} stats and {limits.EXTRAS} attacks.")
    return edited


def _flags(who: Combatant, traits: do.Traits) -> set[str]:
    flags = {flag for flag in (*who.flags, *traits.flags) if traits.flags.get(flag, True)}
    for flag, opposite in (("first", "last"), ("last", "first"), ("pc", "henchman"), ("henchman", "pc")):
        if traits.flags.get(flag):
            if traits.flags.get(opposite):
                raise Illegal(f"Nobody can be both `{flag}` and `{opposite}`. Keep one.")
            flags.discard(opposite)
    if "pc" in who.flags and "pc" not in traits.flags and not who.id and traits.side not in ("", PARTY):
        flags.discard("pc")  # one of the library's heroes, put on another side
    if traits.flags.get("lurking"):
        flags.add("hidden")
    if "hidden" not in flags:
        flags.discard("lurking")
    if {"pc", "hidden"} <= flags:
        raise Illegal("A PC can't be hidden from their own player. Use `effect NAME invisible`.")
    return flags


def _side(who: Combatant, traits: do.Traits, flags: set[str]) -> str:
    if traits.side:
        return traits.side
    said = (traits.flags.get("pc"), traits.flags.get("henchman"))
    if True in said:
        return PARTY
    return FOES if False in said and not {"pc", "henchman"} & flags else who.side


def _hp_dice(who: Combatant, traits: do.Traits) -> str:
    if traits.hp is None:
        return who.hp_dice
    return traits.hp if traits.hp and fixed(traits.hp) is None else ""


def _shifted(who: Combatant, traits: do.Traits) -> dict[str, float]:
    """A newcomer who lacks the stat has nothing to add to, and takes the number as it is."""
    known = [name for name in traits.shifts if who.id or name in who.stats]
    return {name: stat(who, name) + (traits.stats[name] or 0) for name in known}


def _hit_points(who: Combatant, traits: do.Traits) -> tuple[int | None, int | None]:
    if traits.hp == "":
        return None, None
    hp = fixed(traits.hp) if traits.hp else None
    if hp is None:
        most = traits.max_hp or who.max_hp
        return most if who.hp is None or most is None else min(who.hp, most), most
    if traits.within_maximum and who.max_hp:
        return min(int(hp), who.max_hp), who.max_hp
    most = traits.max_hp or max(who.max_hp or 0, int(hp))
    if hp < 0 or most < 1 or hp > most:
        raise Illegal("Hit points run from 0 to a maximum of at least 1. Write hp=12, or hp=5/12 for someone hurt.")
    return int(hp), most


def changes_in(traits: do.Traits, told_hp: bool) -> str:
    changes = [f"like {traits.like}"] if traits.like else []
    changes += [flag if on else f"not {flag}" for flag, on in traits.flags.items() if flag != "hidden"]
    for key, value in traits.stats.items():
        if value is None:
            changes.append(f"no {key}")
        else:
            changes.append(f"{key} changed by {value:+g}" if key in traits.shifts else f"{key} {number(value)}")
    changes += [f"no {key}" if value is None else f"{key} {value}" for key, value in traits.words.items()]
    if traits.disarm:
        changes.append("no attacks")
    changes += [f"attack {weapon.name}" for weapon in traits.weapons]
    changes += [f"forgets {name}" for name in traits.forgets]
    changes += [f"has {name}" for name in (*traits.knows, *(each.name for each in traits.abilities))]
    if traits.spell_slots is not None:
        changes.append(f"spell_slots {'/'.join(map(str, traits.spell_slots)) or 'none'}")
    if traits.side:
        changes.append(f"side {traits.side}")
    if traits.hp == "" or not told_hp:
        if traits.hp is not None:
            changes.append(f"hp {traits.hp or 'not tracked'}")
        if traits.max_hp:
            changes.append(f"max_hp {traits.max_hp}")
    return ", ".join(changes)
