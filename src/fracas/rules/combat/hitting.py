"""The mechanisms that say who hits whom in one swing or shot. A rule set names one in `attacks`."""

from collections.abc import Callable
from functools import lru_cache

from fracas.books.armour import armour_text
from fracas.books.catalog import find_rule_set, rule_set_of
from fracas.initiative.cards import joker_bonus
from fracas.model.combatant import Combatant, Weapon
from fracas.model.marks import mention, private
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask, d20_by, ruling
from fracas.model.state import State
from fracas.model.stats import stat
from fracas.model.zones import COVER
from fracas.rules.abilities.modifiers import roll_with
from fracas.rules.abilities.natural import make_up, natural
from fracas.rules.combat import opposed, percentile
from fracas.rules.combat.exchange import Exchange, Swing, sure_hit

KEEPING = {1: ", keeping the better of two rolls", 0: "", -1: ", keeping the worse of two rolls"}


def to_hit(who: Combatant, weapon: Weapon) -> int:
    return int(19 - who.stats.get("thac0", 19)) if weapon.bonus is None else weapon.bonus


def bonus_of(state: State, swing: Swing) -> int:
    bonus = swing.bonus + to_hit(swing.who, swing.weapon)
    return bonus + joker_bonus(state, swing.who) if state.system.cards else bonus


def armour_against(swing: Swing) -> int:
    return int(stat(swing.target, "ac")) + swing.modifiers.armour + (COVER if swing.cover else 0)


def by_d20(state: State, swing: Swing) -> Rule[Exchange]:
    """A d20 and a bonus meet armour class. A natural 1 misses, and a 20 hits."""
    who, target, modifiers = swing.who, swing.target, swing.modifiers
    bonus = bonus_of(state, swing)
    why = modifiers.why if modifiers.reasons else ""
    [roll] = yield [_attack_roll(who.id, target.id, swing.edge, bonus, modifiers.dice, why, swing.reacting)]
    face = natural(roll, swing.edge, bonus, modifiers.dice)
    armour = armour_against(swing)
    working = "" if state.unwatched else _against_armour(state, swing, roll.working, armour)
    criticals, margin = find_rule_set(state.rules).attacks.criticals, int(roll.total) - armour
    if face == 20 or (criticals and face >= modifiers.critical_on and face > 1):
        return Exchange(sure_hit(swing, criticals), working)
    if face != 1 and modifiers.spare and (added := (yield from make_up(state, who, modifiers, -margin))):
        margin, working = margin + added, f"{working}and {added} more, "
    if face == 1 or margin < 0:
        return Exchange((), working)
    return Exchange(sure_hit(swing, criticals and modifiers.any_hit_is_critical), working, margin)


@lru_cache(maxsize=4096)
def _attack_roll(who: str, target: str, edge: int, bonus: int, added: str, why: str, reacting: bool) -> Question:
    return d20_by(who, "attack", roll_with(edge, bonus, added), f"attack on {mention(target)}{why}", True, reacting)


def _against_armour(state: State, swing: Swing, rolled: str, armour: int) -> str:
    against = f" against AC {armour_text(armour, rule_set_of(state))}"
    if "ac" not in swing.target.stats:
        against += " (none was given)"
    if swing.cover:
        against += " with cover"
    text = f"{rolled}{private(against, swing.target.id)}, "
    return private(text) if swing.who.hidden else text


def by_ruling(state: State, swing: Swing) -> Rule[Exchange]:
    how = KEEPING[swing.edge]
    if swing.bonus:
        how += f", at {swing.bonus:+}"
    if swing.modifiers.dice:
        how += f", at {swing.modifiers.dice.replace(' ', '')}"
    if swing.cover:
        how += ", against cover"
    answer = yield from ask(ruling(f"{swing}{how}: hit or miss?", ("hit", "miss"), (swing.who.id, swing.target.id)))
    return Exchange(sure_hit(swing) if answer.option == "hit" else ())


MECHANISMS: dict[str, Callable[[State, Swing], Rule[Exchange]]] = {
    "d20": by_d20,
    "ruling": by_ruling,
    "opposed": opposed.exchange,
    "percentile": percentile.swing_at,
}
