"""Random fights with abilities, conditions, maps, waves and every rule set, all of which the kernel has to play."""

from fracas.books.catalog import rule_sets
from fracas.books.notation.abilities import read_ability
from fracas.conformance import gifts
from fracas.library import srd
from fracas.model.errors import Malformed
from fracas.model.state import EDITIONS

WHOM = (
    *gifts.WHOM,
    "1 enemy, touch",
    "2 allies, range 30",
    "area, not undead",
    "1 creature, only undead, range 60",
    "1 enemy, x3, range 120",
    "all enemies, range 30",
    "1 enemy, if target hp at most 12",
    "1 enemy, unless target prone",
)
ROLLS = (*gifts.ROLLS, "", "", "up to 2d4 hit dice, at least one", "up to 1d3 creatures", "melee spell attack")
STEPS = (
    *gifts.STEPS,
    "2d6 fire, save breath half",
    "save spells or dies",
    "save con 11 or drops to 0",
    "1d6 fire, save luck negates",
    "1d6 cold, max hp -2",
    "3d4 necrotic, self heal damage/2",
    "1d6 fire, plus 1d6 cold if target bloodied",
    "heal 1d4, max hp +3",
    "1d6 acid, save str 11 or restrained 2 rounds, escape 11",
    "heal 2d4, end poisoned or prone",
    "temp 6, stabilise",
    "save wis 13 or hexed 3 rounds, save ends, concentration",
    "hasted 2 rounds, concentration",
    "death warded 1 hour",
    "2d4 psychic, save wis 12 or flees",
    "save wis 12 or asleep 1 minute",
    "blessed 1 minute, concentration",
    "1d8 force, hexed until end of my next turn",
    "attack with fang, heartened this turn",
    "1d6 fire, regain 1 first gift",
    "save wis 13 or stunned 3 rounds, save again on damage",
    "2d6 force, lasts 3 rounds, repeats as bonus action",
)
PRICES = (
    *gifts.PRICES,
    "level 1",
    "level 2",
    "cantrip",
    "level 1, bonus action",
    "1/round, free",
    "1/turn",
    "1/short rest",
    "1/never",
    "level 1, costs 2 stamina",
)
TRIGGERS = (*gifts.TRIGGERS, "when hit in melee, attacker", "at turn end, all enemies, range 30", "on death, attacker")
WHEN_SET_OFF = ("", "", "optional", "optional, level 1", "1/round", "if hurt", "reaction")
TRAITS = (
    *gifts.TRAITS,
    "+1d6 damage if target hurt, +2 healing",
    "resist nonmagical, vulnerable cold",
    "immune charmed, immune restrained if magic, immune poisoned unless magic",
    "immune frightened if bloodied, immune paralyzed unless hurt",
    "attackers have no advantage, magical attacks",
    "deals double damage if target prone, slots return on a short rest",
    "disadvantage on attacks if bloodied, +1 ac if ranged",
    "when dropping, save con 5+damage, stay at 1 hp, unless radiant",
    "advantage on saves if magic, -1 saves if against fire",
    "when failing a save, +1d6 saves, 2/day",
)
REACTIONS = (*gifts.REACTIONS, "when an enemy casts, counter it", "when an enemy casts, save con 12 or counter it")
MEANINGS = (
    *gifts.MEANINGS,
    "counts as prone, +1d4 fire damage",
    "advantage on attacks, ends on attacking",
    "no healing, no spells",
    "extra action, no reactions",
    "attackers deal +1d6 necrotic damage if source, ends on damage",
    "ac at least 16, deals half damage",
)
RIDERS = (*gifts.RIDERS, "plus 1d4 necrotic, drain necrotic damage", "grappled, escape 12", "plus 1d6 cold if charging")
WEAPONS = (
    "fang +4 1d4",
    "fang +5 1d6+1 slashing x2",
    "fang +3 1d8 piercing reach",
    "fang +4 1d6 piercing range 60",
    "fang +4 2d4 bludgeoning magical",
    "fang +4 1d6 silvered",
)
OTHER_WEAPONS = ("bow +4 1d6+1 piercing range 80", "pike +3 1d10 reach", "maul +4 2d6 x2", "dart +2 1d4 range 20")
TYPES = ("undead", "humanoid", "beast")
RESISTANCES = ("resist=fire", "immune=poison,poisoned", "resist=nonsilvered", "vulnerable=radiant", "immune=nonmagical")
EFFECTS = (
    "prone",
    "poisoned 2 rounds",
    "aflame damage 1d4 fire save dex 12",
    "hexed concentration Ada",
    "paralyzed save con 10",
    "heartened until end of Bo",
    "extra action 1 round",
)
OPTIONS = (
    "auto_hit=true",
    "max_damage=true",
    "death_saves=false",
    "area_targets=all",
    "area_targets=2",
    "bots_spend=half",
    "bots_spend=none",
    "conditions=labels",
    "count_actions=false",
    "sticky_links=true",
    "into_melee=random",
    "into_melee=-4",
    "closing_provokes=true",
    "interrupts=2",
    "defends=2",
    "edition=2024",
)
ZONES = ("Lane", "Yard", "Hall", "Loft")
BORDERS = ("", "", "", "move=difficult", "sight=cover", "sight=blocked", "move=blocked sight=cover")
CLASSES = (
    "barbarian",
    "bard",
    "cleric",
    "druid",
    "fighter",
    "monk",
    "paladin",
    "ranger",
    "rogue",
    "sorcerer",
    "warlock",
    "wizard",
)
RULES = {each.id: each for each in rule_sets()}


def _readable(dice, name, *parts):
    while True:
        line = f"{name}: {', '.join(filter(None, map(dice.choice, parts)))}"
        try:
            ability = read_ability(line)
        except Malformed:
            continue
        if not (ability.times and "attack with" in line and ability.steps[1:]):  # which only the table plays
            return f'ability="{line}"'


def _gifts(dice):
    return [
        *(_readable(dice, f"{which} gift", WHOM, ROLLS, STEPS, PRICES) for which in ("first", "second")),
        _readable(dice, "knack", TRIGGERS, STEPS, WHEN_SET_OFF),
        f'ability="trait: {dice.choice(TRAITS)}"',
        f'ability="guard: {dice.choice(REACTIONS)}, reaction"',
    ]


def _sheet(dice, rules, gifted, zones):
    words = [f"source=none hp={dice.choice((7, 14, 25))} level={dice.randint(1, 6)} ac={dice.randint(9, 16)}"]
    words += [f"{stat}={dice.randint(6, 17)}" for stat in ("dex", "con", "wis") if dice.random() < 0.5]
    words += [f"type={dice.choice(TYPES)}"] * (dice.random() < 0.5) + [dice.choice(RESISTANCES)] * (dice.random() < 0.2)
    words += [each for each in ("surprised", "multiattack=2", "speed=60", "a=2") if dice.random() < 0.15]
    if rules.weapons:
        words += [f"{key}={gifts.random_stat(dice, rules, key)}" for key in rules.stats if key not in gifts.TURN_ORDER]
        words += [f'attack="{each.name}"' for each in dice.sample(rules.weapons.table, dice.choice((0, 1, 1, 2)))]
    if gifted or not rules.weapons:
        rider = f", {dice.choice(RIDERS)}" if gifted and dice.random() < 0.5 else ""
        words.append(f'attack="{dice.choice(WEAPONS)}{rider}"')
        words += [f'attack="{dice.choice(OTHER_WEAPONS)}"'] * (dice.random() < 0.4)
    if gifted:
        words += ["spell_slots=2/1 spell_dc=12", *(each for each in _gifts(dice) if dice.random() < 0.6)]
    if zones:
        words += [f"zone={dice.choice(zones)}", *[f"aura={dice.choice(('blessed', 'baned'))}"] * (dice.random() < 0.1)]
    return " ".join(words)


def _map(dice):
    zones = ZONES[: dice.randint(1, 4)]
    lines = [f"zone {each}" for each in zones]
    lines += [f"border {dice.choice(zones[:at])} {zones[at]} {dice.choice(BORDERS)}" for at in range(1, len(zones))]
    return zones, lines + [f"border Lane {zones[-1]} {dice.choice(BORDERS)}"] * (len(zones) > 2 and dice.random() < 0.5)


def _positions(dice, zones):
    here = dice.choice(zones)
    return dice.choice(
        (
            [],
            [f"place Ada, Bo {here}", "Ada: approach Bo", "Ada: react defend Bo always"],
            [f"fixture Altar in {here} cover effect=blessed", f"place Ada, Grik {here}", "Grik: approach Altar"],
            [
                f"place Ada, Bo, Grik {here}",
                "Ada: engage Grik",
                "Bo: engage Grik",
                "option flank=true",
                "Bo: react flank always",
            ],
            ["Grik: react interrupt always", "Bo: react evade always"],
        )
    )


def full_encounter(dice, system, rules=""):
    rules = RULES[rules or dice.choice(("5e", "5e", *sorted(RULES)))]
    early = system.questions and system.questions.strike == "between"  # the table plays the foes that are hidden so
    gifted = not early and dice.random() < 0.75
    if early and rules.weapons:
        rules = RULES["osr"]
    zones, lines = _map(dice) if dice.random() < 0.5 and not early else ((), [])
    lines = [
        f"rules {rules.id}",
        *lines,
        *(f"meaning {each} = {dice.choice(MEANINGS)}" for each in ("heartened", "hexed") if not early),
    ]
    lines += [f"add {who} {_sheet(dice, rules, gifted, zones)}" for who in ("Ada pc", "Bo pc", "Cy pc", "Grik")]
    lines.append(f"add {dice.choice((1, 2, 3))} Zib morale={dice.randint(5, 10)} {_sheet(dice, rules, gifted, zones)}")
    if dice.random() < 0.15 and not system.questions:
        lines.append(f'add Lair lair at=20 attack="rock +3 1d6" {" ".join(_gifts(dice)[:2]) * gifted}')
    if dice.random() < 0.3 and not (system.cards and system.reroll == "never"):
        lines.append(f"wave {dice.choice((2, 3))}: add {dice.choice((1, 2))} Hob {_sheet(dice, rules, gifted, zones)}")
    knacks = dict.fromkeys(each.line.partition(":")[0] for each in rules.knacks)
    lines += [f"{who}: react {each}" for who in ("Ada", "Grik") for each in knacks if dice.random() < 0.6]
    lines += ["Cy: react guard"] * any(each.startswith("add Cy") and "guard:" in each for each in lines)
    lines += _positions(dice, zones) if zones else []
    lines += [f"effect {who} {dice.choice(EFFECTS)}" for who in ("Bo", "Grik") if dice.random() < 0.25 and not early]
    return "\n".join(lines + [f"option {each}" for each in OPTIONS if dice.random() < 0.08])


def clash(dice, system):
    """Few other fights have enough exchanges for two mighty blows to meet."""
    mapped = dice.random() < 0.5
    arms = ('attack="sword"', 'attack="knife" attack="axe"', 'attack="sword" attack="bow"', 'attack="large beast"')
    return "\n".join(
        ["rules troika", *["zone Yard"] * mapped]
        + [f"add 3 {who} hp=400 skill=6 {dice.choice(arms)} {'zone=Yard' * mapped}" for who in ("Ada pc", "Grik")]
    )


def from_the_books(dice, system):
    """Ready-made characters against creatures of the SRD."""
    level, foes = dice.randint(1, 20), dice.sample(sorted({name for name, _ in srd.names()}), 3)
    lines = [f"option edition={dice.choice(EDITIONS)}"]
    lines += [f'add P{at} pc like="{role} {level}"' for at, role in enumerate(dice.sample(CLASSES, 4))]
    lines += [f'add F{at} like="{name}"' for at, name in enumerate(foes)]
    mapped = ["zone Lane", "zone Yard", "border Lane Yard", "place party Lane", "place foes Yard"]
    return "\n".join(lines + mapped * (dice.random() < 0.4))
