"""Abilities, traits and meanings made up at random from the clauses of the notation."""

from random import Random

from fracas.books.notation.abilities import read_ability
from fracas.books.rule_set import RuleSet
from fracas.dice.rolling import maximum
from fracas.model.errors import Malformed

WHOM = ("", "self", "1 ally", "2 enemies", "1 creature, x2", "area", "area, range 60", "all enemies", "all allies")
ROLLS = ("", "", "", "ranged spell attack", "melee attack +4, half on a miss", "up to 3d8 hit points")
STEPS = (
    "1d6 fire", "1d4 cold, plus 2 acid", "2d4 fire, save dex 12 half", "save con 12 or 1d6 poison half", "heal 1d6",
    "temp 1d4", "save wis 12 or paralyzed 1 minute, save ends", "save str 12 or prone and charmed 1d4 rounds",
    "save wis 12 or frightened 2 rounds, fail by 5 stunned until end of their next turn, then immune",
    "heartened until start of my turn", "heartened 2 rounds, concentration", "self heal 2", "end prone",
    "hexed 2 rounds, 1d4 necrotic each turn, damage ends it", "attack with any weapon", "1d4 necrotic, drain damage",
    "grappled, escape 12", "invisible this turn", "1d4 radiant, lasts 2 rounds, concentration, repeats as free",
)  # fmt: skip
PRICES = ("", "", "bonus action", "2/day", "recharge 5", "1/any turn", "level 1", "legendary 1", "lair action", "free")
TRIGGERS = (
    "at turn start", "at turn end", "at enemy turn start", "when hit, attacker", "when missed, attacker", "when I hit",
    "when damaged, attacker", "when I kill", "on death, area",
)  # fmt: skip
TRAITS = (
    "advantage on attacks if ally beside target", "advantage on saves, resist fire", "evades dex saves, absorb cold",
    "at turn start, heal 2, unless fire, even at 0 hp", "when dropping, save con 10, stay at 1 hp, 1/day",
    "when failing a save, succeed instead, preset, 1/day", "critical on 18, +1 critical dice, +1d4 damage",
)  # fmt: skip
REACTIONS = (
    "when hit, +3 ac", "when hit, heartened until start of my turn", "when hit, take half damage",
    "when damaged, take 1d4 less damage", "when damaged, attacker, 1d6 fire", "when failing a save, roll again",
    "when an enemy casts, counter it by level",
)  # fmt: skip
MEANINGS = (
    "+1d4 attacks, +2 saves, +1 ac", "-1d4 saves, attackers have advantage, ends once used", "no actions, no movement",
    "+1d6 attacks when needed, +1d6 saves when needed, ends once used", "attackers deal +1d4 damage, resist all",
)  # fmt: skip
RIDERS = ("plus 1d4 fire", "save str 12 or prone", "save con 12 or 1d4 poison and poisoned 1 round, half on a success")

TURN_ORDER = ("i", "ag", "a", "tokens")  # which the rosters set for themselves

# Everybody's have the same names, so that a command can name one without looking.
USING = {
    "{up}: use first gift on {b}": 5,
    "{up}: use first gift": 1,
    "{up}: cast second gift on {a}, {b}": 3,
    "{a}: use second gift on {b}": 1,
    "{a}: react guard always": 2,
    "{up}: attack {b} with fang": 4,
    "{up}: stand": 1,
    "effect {a} prone": 1,
    "rest {a} short": 0.5,
    "roll 2d6 for luck": 0.3,
    "{up}: attack {b}\n{b}: use parry": 1,
    "{up}: attack {b}\n{up}: use luck": 1,
}


def random_gifts(dice: Random, names: list[str]) -> str:
    """Commands that give each of them two abilities, a trait, a reaction and an attack with a rider."""
    lines = [f"meaning {label} = {dice.choice(MEANINGS)}" for label in ("heartened", "hexed")]
    for name in names:
        triggered = _readable(dice, "knack", (TRIGGERS, STEPS))
        abilities = [
            *(_readable(dice, f"{which} gift", (WHOM, ROLLS, STEPS, PRICES)) for which in ("first", "second")),
            dice.choice((triggered, f"knack: {dice.choice(TRAITS)}")),
            f"guard: {dice.choice(REACTIONS)}, reaction",
        ]
        given = " ".join(f'ability="{line}"' for line in abilities)
        lines.append(f'set "{name}" spell_slots=2 {given} attack="fang +4 1d4, {dice.choice(RIDERS)}"')
    return "\n".join(lines)


def _readable(dice: Random, name: str, parts: tuple[tuple[str, ...], ...]) -> str:
    """Not every mixture makes sense, and the notation refuses those that don't."""
    while True:
        line = f"{name}: {', '.join(filter(None, map(dice.choice, parts)))}"
        try:
            read_ability(line)
        except Malformed:
            continue
        return line


def random_outfits(dice: Random, rules: RuleSet, names: list[str]) -> str:
    """Commands that give each of them the stats and a weapon of those rules, and preset some of the rules' knacks."""
    if not rules.weapons:
        return ""
    lines = []
    for name in names:
        stats = [f"{key}={random_stat(dice, rules, key)}" for key in rules.stats if key not in TURN_ORDER]
        weapons = [f'attack="{each.name}"' for each in dice.sample(rules.weapons.table, 2)]
        lines.append(f'set "{name}" attack=none {" ".join((*weapons, *stats))}')
        knacks = dict.fromkeys(each.line.partition(":")[0] for each in rules.knacks)
        lines += [f'"{name}": react {each}' for each in knacks if dice.random() < 0.4]
    return "\n".join(lines)


def random_stat(dice: Random, rules: RuleSet, key: str) -> int:
    stat = rules.stats[key]
    if rules.tests and stat.tested:
        return dice.randint(1, int(maximum(rules.tests.dice)) // stat.tested)
    return dice.randint(0, 1 if stat.yes_or_no else 3)
