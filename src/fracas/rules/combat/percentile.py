"""An attack that hits on a d100 at or under a skill, and whose digits, reversed, say where."""

from fracas.books.catalog import rule_set_of
from fracas.model.marks import private
from fracas.model.rule import Rule, ask_all, roll_of
from fracas.model.state import State
from fracas.model.zones import COVER
from fracas.rules.abilities.game_stats import figure
from fracas.rules.abilities.natural import make_up, rolled_apart
from fracas.rules.combat.exchange import Exchange, Hit, Swing, which_of_two

MELEE, MISSILE = "ws", "bs"


def needed(state: State, swing: Swing) -> int:
    skill = figure(state, swing.who, MISSILE if swing.weapon.range else MELEE)
    guard = swing.modifiers.armour + (COVER * rule_set_of(state).attacks.point if swing.cover else 0)
    return skill + (swing.weapon.bonus or 0) + swing.bonus - guard


def swing_at(state: State, swing: Swing) -> Rule[Exchange]:
    who, modifiers, most = swing.who, swing.modifiers, needed(state, swing)
    text = f"attack on {swing.target}{modifiers.why}"
    tries = yield from ask_all([roll_of(who, "attack", "d100", text, True, swing.reacting)] * (2 if swing.edge else 1))
    roll = sorted(tries, key=lambda each: each.total)[-1 if swing.edge < 0 else 0]
    if dice := modifiers.dice:
        most += (yield from rolled_apart(who, dice))[0]
    if modifiers.spare:
        most += yield from make_up(state, who, modifiers, int(roll.total) - most)
    working = f"{roll.working}{which_of_two(swing.edge)}{private(f', needing {most} or less', who.id)}, "
    working = private(working) if who.hidden else working
    if roll.total > most:
        return Exchange((), working)
    place = place_of(int(roll.total), rule_set_of(state).attacks.places)
    hit = Hit(who, swing.target, swing.weapon, modifiers.any_hit_is_critical, place=place)
    outcome = f"a hit on the {place}" + (", for double damage" if hit.critical else "")
    return Exchange((hit,), working, most - int(roll.total), outcome)


def place_of(roll: int, places: dict[str, int]) -> str:
    reversed_roll = int(f"{roll % 100:02}"[::-1]) or 100
    return next((place for place, most in places.items() if reversed_roll <= most), "body")
