"""An ability as one user's sheet would print it, with their own figures in place of its formulas."""

from msgspec.structs import replace

from fracas.dice.notation import Name, parse_formula, walk
from fracas.model.ability import Ability, Act, AnyStep, PutOn, Saving
from fracas.model.combatant import Combatant
from fracas.model.meaning import When
from fracas.model.stats import ABILITIES
from fracas.model.text import number
from fracas.rules.abilities.figures import Figures

OF_THE_MOMENT = frozenset(map(Name, ("slot", "amount", "damage", "hp", "max_hp", "rank")))


def worked_out(who: Combatant, ability: Ability) -> Ability:
    """It is only to be shown. A formula that depends on how it is used stays as it is."""
    figures, limit = Figures(who), ability.limit
    return replace(
        ability,
        count=_amount(figures, ability.count),
        times=_amount(figures, ability.times),
        bonus=_amount(figures, ability.bonus),
        limit=limit and replace(limit, amount=_amount(figures, limit.amount)),
        steps=tuple(_saving(figures, it) if isinstance(it, Saving) else _step(figures, it) for it in ability.steps),
        modifiers=tuple(replace(each, amount=_amount(figures, each.amount)) for each in ability.modifiers),
        when=_when(figures, ability),
    )


def _is_settled(formula: str) -> bool:
    names = [part for part in walk(parse_formula(formula)) if isinstance(part, Name)] if formula else []
    return bool(names) and OF_THE_MOMENT.isdisjoint(names)


def _amount(figures: Figures, formula: str) -> str:
    if not _is_settled(formula):
        return formula
    return figures.dice(formula).replace(" ", "")


def _saving(figures: Figures, save: Saving) -> Saving:
    return replace(
        save,
        dc=_amount(figures, save.dc or ("dc" if save.stat in ABILITIES else "")),
        fails=tuple(_step(figures, each) for each in save.fails),
        when=_when(figures, save),
    )


def _step(figures: Figures, step: Act | PutOn) -> Act | PutOn:
    if isinstance(step, Act):
        return replace(step, amount=_amount(figures, step.amount), when=_when(figures, step))
    return replace(step, escape=_amount(figures, step.escape), when=_when(figures, step))


def _when(figures: Figures, owner: Ability | AnyStep) -> tuple[When, ...]:
    return tuple(replace(each, facts=tuple(_fact(figures, fact) for fact in each.facts)) for each in owner.when)


def _fact(figures: Figures, fact: str) -> str:
    what, at_most, most = fact.partition(" at most ")
    is_counted = at_most and what != "target" and _is_settled(most)  # with nothing between, it is a size
    return f"{what}{at_most}{number(float(figures.exactly(most)))}" if is_counted else fact
