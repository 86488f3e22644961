"""Damage that armour soaks: read from a weapon's row, or rolled against toughness."""

from fracas.books.catalog import rule_set_of
from fracas.dice.formula import signed_term
from fracas.model.ability import Act
from fracas.model.armour import ARMOUR, LEATHER, SHIELD, worn_on
from fracas.model.combatant import Combatant
from fracas.model.events import Noted
from fracas.model.limits import EXPLOSIONS
from fracas.model.marks import private
from fracas.model.rule import Rule, ask, roll_of
from fracas.model.state import State
from fracas.rules.abilities.game_stats import figure
from fracas.rules.combat import harm, percentile
from fracas.rules.combat.exchange import Hit


def on_the_row(state: State, hit: Hit, reacting: bool) -> Rule[int]:
    """Armour lowers the roll. A weapon of another game has dice in place of a row, and then it lowers those."""
    who, target, weapon = hit.who, hit.target, hit.weapon
    armour = max(0, figure(state, target, ARMOUR) + figure(state, target, SHIELD) - weapon.ignores)
    roll = yield from _die(state, hit, "d6" if weapon.row else weapon.damage, reacting)
    read = max(1, roll + hit.added + weapon.damage_bonus - armour)
    amount = weapon.row[min(read, len(weapon.row)) - 1] if weapon.row else read
    working = f"{roll}{signed_term(hit.added + weapon.damage_bonus)}{private(_term(-armour, 'armour'), target.id)}"
    reads = f" is {amount} for {weapon.name}" if weapon.row else ""
    yield _told(hit, f"{working}{private(reads, who.id)}{', doubled' if hit.critical else ''}")
    return 2 * amount if hit.critical else amount


def for_a_step(state: State, target: Combatant, step: Act, roll: int) -> int:
    """What an ability's roll comes to on its own row."""
    armour = 0 if step.past_armour else figure(state, target, ARMOUR) + figure(state, target, SHIELD)
    return step.row[max(1, min(roll - armour, len(step.row))) - 1]


def against_toughness(state: State, hit: Hit, reacting: bool) -> Rule[int]:
    """A weapon's own dice take the place of the die, and never explode."""
    who, target, weapon, rule = hit.who, hit.target, hit.weapon, rule_set_of(state).damage
    rolls = [(yield from _die(state, hit, weapon.damage or f"d{rule.die}", reacting))]
    explodes = rolls[0] == rule.die and not weapon.damage and state.options.get("max_damage") != "true"
    if explodes and (yield from _confirmed(state, hit, reacting)):
        while rolls[-1] == rule.die and len(rolls) <= EXPLOSIONS:
            rolls.append((yield from _die(state, hit, f"d{rule.die}", reacting)))
    strength = (weapon.strength or _bonus(state, who, "s")) + weapon.damage_bonus
    toughness = _bonus(state, target, "t")
    through = (sum(rolls) + strength) * (2 if hit.critical else 1) - toughness
    armour = max(0, _armour(state, target, hit.place, through) - weapon.ignores)
    dealt = " + ".join(map(str, rolls)) + private(_term(strength, "strength"), who.id)
    soaked = private(_term(-toughness, "toughness") + _term(-armour, "armour"), target.id)
    yield _told(hit, f"({dealt}) x 2{soaked}" if hit.critical else dealt + soaked)
    return max(0, through - armour)


def _die(state: State, hit: Hit, dice: str, reacting: bool) -> Rule[int]:
    return harm.roll_damage(state, roll_of(hit.who, "damage", dice, f"damage to {hit.target}", True, reacting))


def _confirmed(state: State, hit: Hit, reacting: bool) -> Rule[bool]:
    who = hit.who
    most = figure(state, who, percentile.MISSILE if hit.weapon.range else percentile.MELEE)
    roll = yield from ask(roll_of(who, "attack", "d100", "second test, for more damage", True, reacting))
    verdict = "and deals more" if roll.total <= most else "and deals no more"
    yield Noted(
        f"{who} tests again: {roll.working}{private(f', needing {most} or less', who.id)}, {verdict}.", (who.id,)
    )
    return roll.total <= most


def _bonus(state: State, who: Combatant, name: str) -> int:
    value = figure(state, who, name)
    return value // 10 if rule_set_of(state).damage.tens else value


def _armour(state: State, who: Combatant, place: str, through: int) -> int:
    worn = worn_on(who, place)
    if worn == LEATHER:
        return int(through <= (rule_set_of(state).damage.leather_up_to or through))
    return int(worn) if worn else figure(state, who, ARMOUR)


def _term(amount: int, what: str) -> str:
    return f"{signed_term(amount)} {what}" if amount else ""


def _told(hit: Hit, working: str) -> Noted:
    return Noted(f"{hit.who}, damage: {working}.", (hit.who.id,), secret=hit.who.hidden or hit.target.hidden)
