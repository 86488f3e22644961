"""The face of the d20 that counted, and the dice that are held back until a roll has failed."""

from fracas.dice.formula import with_dice
from fracas.dice.notation import reparse, write
from fracas.dice.rolling import fixed, maximum
from fracas.model.combatant import Combatant
from fracas.model.events import Noted
from fracas.model.questions import Result
from fracas.model.rule import Rule, ask, roll_of
from fracas.model.state import State
from fracas.rules.abilities.modifiers import Modifiers
from fracas.rules.abilities.triggers import use_up


def natural(roll: Result, edge: int, bonus: int, dice: str) -> int:
    """A typed total with added dice in it is taken for a 20 or a 1 only if it can be nothing else."""
    if not dice:
        return int(roll.total - bonus)
    if roll.faces is not None:
        d20s = roll.faces[: 2 if edge else 1]
        return max(d20s) if edge > 0 else min(d20s)
    low, high = _span(dice)
    if roll.total - bonus - high >= 20:
        return 20
    return 1 if roll.total - bonus - low <= 1 else min(19, max(2, int(roll.total - bonus - (low + high) // 2)))


def _span(dice: str) -> tuple[int, int]:
    ends = [0, 0]
    parts = [f"0 {dice}"] if "(" in dice else dice.replace("- ", "+ 0 - ").split("+ ")[1:]
    for part in parts:
        least = maximum(write(with_dice(reparse(part), lambda term: abs(term.keep) or term.count)))
        low, high = sorted((int(least), int(maximum(part))))
        ends = [ends[0] + low, ends[1] + high]
    return ends[0], ends[1]


def make_up(state: State, who: Combatant, modifiers: Modifiers, short: int) -> Rule[int]:
    """Add spare dice to a roll that fell `short`, if they could turn it. Returns what they came to."""
    added = 0
    for spare in modifiers.spare:
        if not 0 < short - added <= maximum(spare.dice):
            continue
        more, working = yield from rolled(who, spare.dice, spare.why)
        added += more
        yield Noted(f"{who} adds {working}: {spare.why}.", (who.id,))
        yield from use_up(state, (spare.effect,))
    return added


def rolled(who: Combatant, dice: str, what: str) -> Rule[tuple[int, str]]:
    """An amount of someone's own, with its working."""
    if (known := fixed(dice)) is not None:
        return int(known), str(int(known))
    result = yield from ask(roll_of(who, what, dice, retold=True))
    return int(result.total), result.working


def rolled_apart(who: Combatant, added: str) -> Rule[tuple[int, str]]:
    """A roll's added dice, each with its sign, for a roll that can't take them in its own question."""
    return rolled(who, added[2:] if added[0] == "+" else f"0 {added}", "added dice")
