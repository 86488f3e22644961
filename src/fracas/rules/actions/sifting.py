"""Which of its targets an ability affects: by their type, by its user's roll, and by how much it can take."""

from fracas.dice.notation import Node
from fracas.dice.rolling import maximum
from fracas.model import commands as do
from fracas.model.ability import Ability, Act
from fracas.model.combatant import Combatant
from fracas.model.events import Noted
from fracas.model.marks import private
from fracas.model.rule import Rule, roll_of
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.hit_dice import has_bonus, hit_dice_of, rank_of
from fracas.rules.abilities.situation import Situation, holds, types_of
from fracas.rules.actions.aiming import Aim
from fracas.rules.combat import harm
from fracas.rules.combat.portions import all_ones


class _Facing(Figures):
    """The user's figures, and one target's rank."""

    def __init__(self, who: Combatant, doing: do.Doing, rank: int) -> None:
        super().__init__(who, doing)
        self.rank = rank

    def value(self, name: str) -> Node:
        return self.rank if name == "rank" else super().value(name)


def taken(state: State, ability: Ability, doing: do.Doing, aim: Aim) -> Rule[list[str]]:
    targets = yield from _fitting(state, ability, doing, aim)
    big = [who for who in targets if hit_dice_of(who) == ability.or_one_of and has_bonus(who)]
    if big and "alone" in doing.facts and not big[0].hidden:
        return [big[0].id]
    yield from _unaffected(big, doing)
    targets = [who for who in targets if who not in big]
    if ability.roll:
        targets = yield from _reached(state, ability, doing, targets)
    if ability.hit_points and (targets or (aim.blind and not ability.roll)):
        targets = yield from _weakest(state, ability, doing, ability.hit_points, targets)
    return [who.id for who in targets]


def _unaffected(targets: list[Combatant], doing: do.Doing) -> Rule[None]:
    for target in targets:
        yield Noted(f"{target} is not affected by {doing.name}.", (target.id,))


def is_wrong_type(ability: Ability, target: Combatant) -> bool:
    types = set(types_of(target))
    return bool(types and (types & set(ability.never) or (ability.only and not types & set(ability.only))))


def _fitting(state: State, ability: Ability, doing: do.Doing, aim: Aim) -> Rule[list[Combatant]]:
    """One who has no type is taken on trust, unless a roll sweeps up all who are there."""
    who, fitting, untyped = state.combatants[doing.source], [], []
    for target in state.those(aim.targets):
        situation = Situation(frozenset(doing.facts), target.id, doing.damage)
        if is_wrong_type(ability, target) or not (ability.trigger or holds(state, who, ability.when, situation)):
            yield from _unaffected([target], doing)
        elif ability.only and not types_of(target) and ability.roll and aim.blind:
            yield from _unaffected([target], doing)
            untyped.append(str(target))
        else:
            fitting.append(target)
    if untyped and not fitting:
        how = f"name them, or `set NAME type={ability.only[0]}`"
        yield Noted(
            f"No type was given for {listed(untyped, most=4)}. To have {doing.name} take them, {how}.", secret=True
        )
    return fitting


def needed_for(state: State, ability: Ability, doing: do.Doing, target: Combatant) -> int:
    """What its user's roll has to reach."""
    return _Facing(state.combatants[doing.source], doing, rank_of(state, target)).number(ability.against)


def _reached(state: State, ability: Ability, doing: do.Doing, targets: list[Combatant]) -> Rule[list[Combatant]]:
    """One roll for all. Nobody is asked for it if it could change nothing."""
    who = state.combatants[doing.source]
    dice = Figures(who, doing).dice(ability.roll)
    needs = {each.id: needed_for(state, ability, doing, each) for each in targets}
    total = int(maximum(dice))
    if any(all_ones(dice) < need <= total for need in needs.values()):
        total = yield from harm.rolled_amount(roll_of(who, doing.name, dice))
    for target in targets:
        if total < needs[target.id]:
            why = "is too strong" if needs[target.id] > maximum(dice) else f"needed {needs[target.id]}"
            yield Noted(f"{target} is not affected by {doing.name}{private(f' ({why})')}.", (target.id,))
    return [each for each in targets if total >= needs[each.id]]


def _weakest(
    state: State, ability: Ability, doing: do.Doing, pool: Act, targets: list[Combatant]
) -> Rule[list[Combatant]]:
    """Those in sight come first, so that what is left for them gives nobody hidden away."""
    who, measure = state.combatants[doing.source], pool.word or "hit points"
    dice, standing = Figures(who, doing).amount(pool), [each for each in targets if each.standing]
    if len(standing) == 1 and "alone" in doing.facts and (ability.at_least_one or measure == "creatures"):
        return standing
    left = yield from harm.rolled_amount(roll_of(who, measure, dice, f"{measure} of {doing.name}"))
    costs = {it.id: {"hit points": it.hp, "hit dice": hit_dice_of(it), "creatures": 1}[measure] for it in standing}
    within: list[Combatant] = []
    for target in sorted(standing, key=lambda each: (each.hidden, costs[each.id] or 0)):
        if (cost := costs[target.id]) is None:
            yield Noted(f"{target} has no hit points to count, so {doing.name} is yours to rule on.", secret=True)
        elif cost <= left or (ability.at_least_one and not within):
            left -= cost
            within.append(target)
        else:
            yield from _unaffected([target], doing)
    return [each for each in standing if each in within]
