"""An open roll as the dice that someone has to pick up."""

from msgspec.structs import replace

from fracas.dice.notation import Dice, reparse, terms
from fracas.dice.words import in_words
from fracas.model.details import Ask, RealDie, RealRoll

MOST_DICE, MOST_SIDES, PERCENTILE = 40, 30, 100  # past these, adding up is quicker than giving each face


def with_dice(ask: Ask) -> Ask:
    if ask.kind != "roll" or not ask.dice:
        return ask
    groups, words = terms(reparse(ask.dice)), in_words(ask.dice)
    few = sum(each.count for each in groups) <= MOST_DICE
    usual = all(each.sides <= MOST_SIDES or each.sides == PERCENTILE for each in groups)
    dice = [_die(each) for each in groups for _ in range(each.count)] if few and usual else []
    title = ask.question.removesuffix(f" ({ask.dice})")
    return replace(ask, question=f"{title} ({words})", roll=RealRoll(title, words, dice))


def _die(term: Dice) -> RealDie:
    if term.reroll:
        return RealDie(term.sides, list(range(term.reroll[0], term.reroll[1] + 1)), term.rerolls_once)
    return RealDie(term.sides, [term.sides] if term.explodes else [], False)
