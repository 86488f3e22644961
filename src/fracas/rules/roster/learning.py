"""Give someone abilities and slots. The fight keeps one copy of each definition, and sheets refer to it by key."""

from typing import NamedTuple

from msgspec.structs import replace

from fracas.books import lookup
from fracas.books.catalog import rule_set_of
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import LEGENDARY, Ability, PutOn, Saving, every_step
from fracas.model.combatant import Combatant, Counter
from fracas.model.creature import Creature
from fracas.model.errors import Illegal, nearest, suggest
from fracas.model.events import Changed, Defined, Noted
from fracas.model.meaning import plain_name
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.stats import ABILITIES
from fracas.model.text import listed
from fracas.model.uses import LAIR_ACTIONS, keys_for, most_slots, name_in, slot_name, slots_of
from fracas.rules.abilities import figures
from fracas.rules.abilities.meanings import copies_of, copy_meanings
from fracas.rules.roster import fitting

LEGENDARY_ACTIONS = 3  # for one who has some and does not say how many


class Learnt(NamedTuple):
    who: Combatant
    new: Defined  # for the fight to keep
    remarks: list[str]

    def events(self) -> Rule[None]:
        """To come before the sheet is recorded."""
        if self.new.abilities or self.new.meanings:
            yield self.new


def learn(state: State, who: Combatant, traits: do.Traits, creature: Creature | None = None) -> Learnt:
    """A library creature's first, and then what was typed. Raises Illegal."""
    from_library = bool(creature and (creature.abilities or creature.knows or creature.spell_slots))
    typed = traits.abilities or traits.knows or traits.forgets or traits.spell_slots is not None
    knacks = _knacks(state, who)
    if not (from_library or typed or knacks or who.abilities or traits.used or LEGENDARY in traits.stats):
        return Learnt(who, Defined({}), [])
    known, remarks = {name_in(key): state.abilities[key] for key in who.abilities}, list[str]()
    before, slots = set(known), most_slots(who)
    if creature:
        unknown = [each for each in creature.knows if not _from_books(state, each, known)]
        for name, _ in map(lookup.split_known, unknown):
            known[plain_name(name)] = Ability(name, by_hand=True)
        known |= {plain_name(each.name): each for each in creature.abilities}
        remarks += [f"No book has {listed(unknown)}, so using that is only recorded."] if unknown else []
        slots = creature.spell_slots or slots
    known = {name: each for name, each in known.items() if not each.of_the_rules}
    if kept := [each for each in traits.forgets if plain_name(each) in knacks.keys() - known.keys()]:
        raise Illegal(f"These rules give everyone {kept[0]}. It is used only if preset or called out.")
    _forget(known, traits.forgets, who)
    for name in traits.knows:
        if not _from_books(state, name, known):
            raise Illegal(_no_such(state, name))
    known |= {plain_name(each.name): each for each in traits.abilities}
    known = knacks | known
    _add_pools(state, known)
    if len(known) > limits.ABILITIES or len(state.abilities) + len(known) > limits.DEFINITIONS:
        raise Illegal(f"One combatant may have {limits.ABILITIES} abilities, and a fight {limits.DEFINITIONS:,}.")
    keys = {_key_for(state, name, ability): ability for name, ability in known.items()}
    presets = (
        *(each for each in who.presets if each in known),
        *(k for k, it in known.items() if it.preset and k not in before),
    )
    who = replace(who, abilities=tuple(keys), presets=presets)
    who = _with_uses(who, known, slots if traits.spell_slots is None else traits.spell_slots)
    who = after_using(_with_legendary(who, known, traits), traits.used)
    if traits.knows or traits.abilities:
        remarks += _missing_figures(who, [known[name] for name in known if name not in before])
    return Learnt(who, _to_keep(state, {key: it for key, it in keys.items() if key not in state.abilities}), remarks)


def _knacks(state: State, who: Combatant) -> dict[str, Ability]:
    """What the rules give them."""
    due = [
        lookup.knack(each.line)
        for each in rule_set_of(state).knacks
        if (not each.given or each.given in who.stats) and each.lacking not in who.stats
    ]
    return {plain_name(each.name): each for each in due}


def _to_keep(state: State, new: dict[str, Ability]) -> Defined:
    """With what their labels mean in the GM's own books, which may be gone by the time that one is put on."""
    labels = [step.label for each in new.values() for step in every_step(each.steps) if isinstance(step, PutOn)]
    copies = copies_of(state, filter(lookup.has_own_meaning, (*labels, *(it.name for it in new.values() if it.lasts))))
    return Defined(new | copies.abilities, copies.meanings)


def _from_books(state: State, wanted: str, known: dict[str, Ability]) -> bool:
    """With its variants, which share its price and its uses."""
    if not (ability := lookup.find_ability(state.rules, state.edition, wanted)):
        return False
    known[plain_name(ability.name)] = ability
    for variant in lookup.find_variants(state.rules, state.edition, ability.name):
        shared = replace(variant, at_will=ability.at_will, cast_at=ability.cast_at)
        known[plain_name(variant.name)] = (
            replace(shared, limit=None, spends="1", pool=ability.name) if ability.limit else shared
        )
    return True


def _no_such(state: State, wanted: str) -> str:
    name, names = lookup.split_known(wanted)[0], lookup.ability_names(state.rules, state.edition)
    hint = f" Did you mean {meant}?" if (meant := nearest(name, names, 0.7)) else ""
    return f"The books of these rules have no '{name}'.{hint} Or write it yourself: ability=\"{name}: ...\"."


def _forget(known: dict[str, Ability], names: tuple[str, ...], who: Combatant) -> None:
    for name in map(plain_name, names):
        going = [each for each in known if name in ("all", each) or each.startswith(f"{name} (")]
        if not going and name != "all":
            raise Illegal(f"{who.name or who.kind} has no ability called '{name}'. {suggest(name, known)}")
        for each in going:
            del known[each]


def _add_pools(state: State, known: dict[str, Ability]) -> None:
    for ability in list(known.values()):
        pool = plain_name(ability.pool)
        if pool and not ((pool in known or _from_books(state, pool, known)) and known[pool].limit):
            raise Illegal(f'{ability.name} spends {pool}, which needs uses of its own, as in ability="{pool}: 3/day".')


def _key_for(state: State, name: str, ability: Ability) -> str:
    return next(key for key in keys_for(name) if state.abilities.get(key, ability) == ability)


def _with_uses(who: Combatant, known: dict[str, Ability], slots: tuple[int, ...]) -> Combatant:
    """What has been spent stays spent, when a new level brings more."""
    full: dict[str, Counter] = {}
    for name, ability in known.items():
        if limit := ability.limit:
            number = max(0, figures.Figures(who).number(limit.amount))
            full[name] = (
                Counter(1, 1, "recharge", number) if limit.per == "recharge" else Counter(number, number, limit.per)
            )
        if ability.cost == "lair":
            full[LAIR_ACTIONS] = Counter(1, 1, "round")
    pact = any(modifier.kind == "short rest slots" for each in known.values() for modifier in each.modifiers)
    for level, most in enumerate(slots, 1):
        if most:
            full[slot_name(level)] = Counter(most, most, "short rest" if pact else "day")
    uses = {}
    for name, counter in full.items():
        old = who.uses.get(name, counter)
        uses[name] = replace(counter, left=max(0, counter.most - (old.most - old.left)), spent_in=old.spent_in)
    return replace(who, uses=uses, lingers=any(each.even_at_zero for each in known.values()))


def _with_legendary(who: Combatant, known: dict[str, Ability], traits: do.Traits) -> Combatant:
    if not any(each.cost == "legendary" for each in known.values()):
        return who
    if LEGENDARY in who.counters and LEGENDARY not in traits.stats:
        return who
    most = max(0, int(who.stats.get(LEGENDARY, LEGENDARY_ACTIONS)))
    return replace(who, counters=who.counters | {LEGENDARY: Counter(most, most)})


def after_using(who: Combatant, used: dict[str, int]) -> Combatant:
    """With so many more of each spent, or below 0 regained."""

    def less(counters: dict[str, Counter]) -> dict[str, Counter]:
        return {
            name: replace(each, left=max(0, min(each.most, each.left - used.get(name, 0))))
            for name, each in counters.items()
        }

    return replace(who, uses=less(who.uses), counters=less(who.counters)) if used else who


def _missing_figures(who: Combatant, new: list[Ability]) -> list[str]:
    """What Fracas has had to assume."""
    name, remarks = who.name or who.kind, []
    saves = any(isinstance(it, Saving) and it.stat in ABILITIES and not it.dc for each in new for it in each.steps)
    attacks = any(each.attack and not each.bonus for each in new)
    if (saves or attacks) and who.stats.keys().isdisjoint(figures.SPELL_STATS):
        dc, bonus = figures.spell_dc(who), figures.spell_attack(who)
        remarks.append(f"{name} has no spell_dc, so it is taken as {dc}, and spell_attack as {bonus:+}.")
    if any(each.needs_slot for each in new) and not slots_of(who):
        remarks.append(f"{name} has no slots to cast with. Give some, as in spell_slots=4/3/2.")
    return remarks


def reread(state: State) -> Rule[None]:
    """After a change of rules or edition, all that came from the books is taken from them again."""
    abilities = {}
    for key, old in state.abilities.items():
        new = lookup.find_ability(state.rules, state.edition, old.from_book) if old.from_book else None
        if new and new != old and "(" not in key:
            abilities[key] = new
    meanings = {
        label: lookup.find_meaning(state.rules, state.edition, label)
        for label, old in state.meanings.items()
        if old.from_book
    }
    if abilities or meanings:
        yield Defined(abilities, meanings)
    if state.effects:
        yield from copy_meanings(state, [effect.label for effect in state.effects.values()])
    for who in [each for each in state.combatants.values() if abilities.keys() & each.abilities]:
        learnt = learn(state, who, do.Traits())
        yield from learnt.events()
        yield Changed(learnt.who)


def refit(state: State) -> Rule[None]:
    """Give everyone the weapons' figures and the knacks of new rules, and take away those of the old."""
    for who in list(state.combatants.values()):
        learnt = learn(state, fitting.armed(state, who), do.Traits())
        yield from learnt.events()
        if learnt.who != who:
            yield Changed(learnt.who)
    yield from fitting.tell_assumed(state, list(state.combatants.values()))


def tell(learnt: Learnt) -> Rule[None]:
    yield from (Noted(remark, secret=True) for remark in learnt.remarks)
