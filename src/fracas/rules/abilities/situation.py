"""The facts that `if` and `unless` test, and the modifiers that hold by them."""

from msgspec import Struct

from fracas.model.combatant import Combatant
from fracas.model.commands import Doing
from fracas.model.effect import Effect, effect_key
from fracas.model.links import opponents
from fracas.model.meaning import ModifierKind, When, plain_name
from fracas.model.state import State
from fracas.model.stats import SIZES, word
from fracas.rules.abilities.figures import Figures, level_of
from fracas.rules.abilities.hit_dice import hit_dice_of, rank_of
from fracas.rules.abilities.meanings import Held, bearing, spelt


class Situation(Struct, frozen=True):
    """What is going on, as one party to it sees it."""

    facts: frozenset[str] = frozenset()
    other: str = ""  # whom the notation calls the target
    damage: int = 0

    def towards(self, other: str) -> "Situation":
        return Situation(self.facts, other, self.damage)


CALM = Situation()


def in_force(state: State, who: Combatant, situation: Situation, *kinds: ModifierKind) -> list[Held]:
    """Someone's modifiers of those kinds that hold now."""
    return [
        each
        for each in bearing(state, who).held
        if each.modifier.kind in kinds and holds(state, who, each.modifier.when, situation, each.effect)
    ]


def hindrance(state: State, who: Combatant, *kinds: ModifierKind) -> str:
    """The label that puts one of these on them, if any does."""
    return next((each.why for each in in_force(state, who, CALM, *kinds)), "")


def figures_for(state: State, who: Combatant, effect: Effect | None) -> Figures:
    """A meaning's figures are those of whoever put the effect on."""
    if effect is None:
        return Figures(who)
    return Figures(state.combatants.get(effect.source, who), Doing(effect.source, effect.label, effect.slot))


def holds(
    state: State, who: Combatant, when: tuple[When, ...], situation: Situation, effect: Effect | None = None
) -> bool:
    return all(any(_is_so(state, who, fact, situation, effect) for fact in each.facts) != each.unless for each in when)


def _is_so(state: State, who: Combatant, fact: str, situation: Situation, effect: Effect | None) -> bool:
    other = state.combatants.get(situation.other)
    first, _, rest = fact.partition(" ")
    if fact in ("hurt", "bloodied"):
        return _is_wounded(who, fact)
    if fact == "source":
        return bool(effect and other and effect.source == other.id)
    if fact == "ally beside target":
        return bool(other and _ally_beside(state, who, other))
    if fact.startswith("damage at most "):
        return situation.damage <= Figures(who).number(fact.split()[-1])
    if first == "self":
        return plain_name(rest) in _labels(state, who)
    if first == "target":
        return bool(other and _is_so_of(state, who, other, rest))
    return plain_name(fact) in situation.facts


def _is_so_of(state: State, who: Combatant, other: Combatant, fact: str) -> bool:
    if fact in ("hurt", "bloodied"):
        return _is_wounded(other, fact)
    if fact.startswith("has my "):
        effect = state.effects.get(effect_key(other.id, fact.removeprefix("has my ")))
        return bool(effect and effect.source == who.id)
    if fact.startswith("immune "):
        return is_immune(state, other, {plain_name(fact.removeprefix("immune "))})
    figure, at_most, most = f" {fact}".partition(" at most ")
    if not at_most:
        kinds = (*types_of(other), word(other, "size"), plain_name(word(other, "class")), *{"pc"} & set(other.flags))
        return plain_name(fact) in (*_labels(state, other), *kinds)
    if not figure:
        return most in SIZES and SIZES.index(word(other, "size")) <= SIZES.index(most)
    value = {
        "hp": other.hp, "cr": other.stats.get("cr"), "level": level_of(other), "hd": hit_dice_of(other),
        "rank": rank_of(state, other),
    }.get(figure.strip())  # fmt: skip
    return value is not None and value <= Figures(who).exactly(most)


def _labels(state: State, who: Combatant) -> frozenset[str]:
    return bearing(state, who).labels | {"surprised"}.intersection(who.flags)


def types_of(who: Combatant) -> list[str]:
    """`humanoid (goblinoid)` is both."""
    return who.words.get("type", "").replace("(", " ").replace(")", " ").replace(",", " ").split()


def _is_wounded(who: Combatant, how: str) -> bool:
    if how == "hurt":
        return who.damage > 0
    return who.hp is not None and 2 * who.hp <= (who.max_hp or 0)


def _ally_beside(state: State, who: Combatant, target: Combatant) -> bool:
    """The hidden don't count, since the roll would give them away."""
    near = opponents(state, target.id) if state.zones else state.combatants.values()
    return any(
        each.side == who.side
        and each.id not in (who.id, target.id)
        and each.standing
        and not (each.hidden or each.scenery)
        and not any(held.modifier.kind == "no actions" for held in bearing(state, each).held)
        for each in near
    )


def is_immune(state: State, who: Combatant, names: set[str], situation: Situation = CALM) -> bool:
    """To a condition that goes by any of those names."""
    listed = [each for each in who.words.get("immune", "").split(",") if each]
    listed += [each.modifier.word for each in in_force(state, who, situation, "immune")]
    return any(plain_name(each) in names or spelt(state, each) in names for each in listed)
