"""The mechanisms that say how much a hit deals, after any armour that soaks. A rule set names one in `damage`."""

from collections.abc import Callable
from functools import lru_cache

from fracas.books.catalog import find_rule_set
from fracas.dice.formula import doubled
from fracas.dice.notation import reparse, write
from fracas.initiative.scope import Reader
from fracas.model.marks import mention
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask, roll_by
from fracas.model.state import State
from fracas.rules.combat import harm, soaking
from fracas.rules.combat.exchange import Hit


def by_dice(state: State, hit: Hit, reacting: bool) -> Rule[int]:
    """The weapon's, and twice as many for a critical. The GM is asked about a weapon that has none."""
    dice = dice_of(state, hit)
    amount = yield from _rolled(state, hit, dice, reacting) if dice else _asked(hit, dice)
    return max(find_rule_set(state.rules).damage.least, amount)


def by_ruling(state: State, hit: Hit, reacting: bool) -> Rule[int]:
    dice = dice_of(state, hit)
    if dice and state.options.get("max_damage") == "true":
        return _rolled(state, hit, dice, reacting)
    return _asked(hit, dice)


def by_row(state: State, hit: Hit, reacting: bool) -> Rule[int]:
    return soaking.on_the_row(state, hit, reacting) if hit.weapon.row or hit.weapon.damage else _asked(hit, "")


def dice_of(state: State, hit: Hit) -> str:
    dice = hit.weapon.damage
    if state.system.weapon_damage:
        dice = write(Reader(state).bound(state.system.weapon_damage, hit.who))
    return _doubled(dice) if hit.critical and dice else dice


@lru_cache(maxsize=256)
def _doubled(dice: str) -> str:
    return write(doubled(reparse(dice)))


def _rolled(state: State, hit: Hit, dice: str, reacting: bool) -> Rule[int]:
    return harm.roll_damage(state, _damage_roll(hit.who.id, hit.target.id, dice, hit.critical, reacting))


@lru_cache(maxsize=4096)
def _damage_roll(who: str, target: str, dice: str, critical: bool, reacting: bool) -> Question:
    return roll_by(who, "damage", dice, _damage_to(target, critical), reacting)


def _asked(hit: Hit, dice: str) -> Rule[int]:
    both = (hit.who.id, hit.target.id)
    question = Question("amount", hit.who.id, "damage", "gm", f"how much {what_for(hit)}?", both, dice, for_gm=True)
    return max(0, int((yield from ask(question)).total))


def what_for(hit: Hit) -> str:
    return _damage_to(hit.target.id, hit.critical)


def _damage_to(target: str, critical: bool) -> str:
    return f"{'critical damage' if critical else 'damage'} to {mention(target)}"


MECHANISMS: dict[str, Callable[[State, Hit, bool], Rule[int]]] = {
    "dice": by_dice,
    "ruling": by_ruling,
    "row": by_row,
    "soaked": soaking.against_toughness,
}
