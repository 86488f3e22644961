"""Random fights, all of which the kernel has to play."""

import os
from functools import partial
from random import Random

from kernel_gifts import full_encounter

from fracas.home import catalog
from fracas.initiative.definition import resolve
from fracas.lab.api import state_of
from fracas.lab.arena import arena_of

SEEDS = int(os.environ.get("FRACAS_SEEDS", 1))
ENCOUNTERS = 17 * SEEDS
DAMAGE = ("1d8+3", "1d6", "2d6+1", "3", "1d4-2", "d6!", "3d6kh2", "d6*2", "1d8+1d4", "2d6/2")
STATS = {
    "init": range(-2, 5), "dex": range(6, 19), "wis": range(6, 19), "ac": range(8, 19), "i": (30, 33, 50, 60),
    "a": (1, 2, 3), "light": (0, 10, 30), "tokens": (0, 1, 2, 3), "morale": range(4, 11), "seat": (1, 2, 3),
    "multiattack": (2, 3), "init_dice": (1, 2, 3), "cards": (1, 2), "load": (2, 9, 12), "alert": (10, 30),
    "pace": ("ambush", "fast", "big", "slow"), "size": ("tiny", "large"), "class": ("thief", "fighter"),
    "hd": ("d6", "2d8"), "resist": ("fire", "all"), "vulnerable": ("fire",), "immune": ("cold",),
    "init_roll": ("advantage", "disadvantage"),
}  # fmt: skip
FLAGS = {"surprised": 0.2, "slow": 0.2, "boss": 0.2, "darkvision": 0.2}
FACES = [
    {"text": "a", "damage": "1d4", "to": "all"}, {"text": "b", "first": "foes", "later_if": "hp < 5"},
    {"text": "c", "morale": True, "damage": "2", "to": "foes"}, {"text": "d", "effect": "extra action", "to": "foes"},
]  # fmt: skip
HOUSE = {
    "wounds": {"score": "d10 + hp / 3 - damage + round", "reroll": "round", "ties": ["-hp", "rolloff"]},
    "alike": {"score": "hp", "group_alike": True, "order": "lowest", "ties": ["simultaneous"], "die": {"faces": FACES}},
    "crowd": {
        "who": "side",
        "score": "2d6kh1 + mean(hp) + worst(dex) / 4 - count(hp < 4) + sum(boss)",
        "reroll": "round",
    },
    "pool": {
        "score": "dice(ceil(hp / 5), 6) + if(hp > 6, d4!, 1) + if(d2 > 1, d6, d8)",
        "ties": ["reroll"],
        "reroll": "round",
    },
    "twice": {
        "score": "max(d4, init, abs(-2))",
        "turns": "2 + surprised",
        "swings": "1 + (hp < 5)",
        "ties": ["simultaneous"],
    },
    "near": {
        "score": "d6 + init",
        "close": 1,
        "order": "lowest",
        "ties": ["simultaneous"],
        "weapon_damage": "hd + round",
    },
    "circle": {"score": "d4", "clockwise": True, "later_if": "slow", "die": {"faces": FACES, "only_if": "count() > 1"}},
    "nerve": {
        "mechanism": "test",
        "test": {"roll": "3d6", "passes": "roll + hp > target", "target": "d6 + count()"},
        "die": {"faces": FACES[::2]},
    },
    "sack": {
        "mechanism": "bag",
        "bag": {"pc": "1 + (hp > 8)", "foe": "best(hp) / 4", "mercy": True},
        "phases": ["morale", "melee", "missiles"],
    },
    "few cards": {
        "mechanism": "cards",
        "reroll": "round",
        "cards": {"ranks": ["1", "2", "3", "4"], "jokers": ["fool"], "joker_bonus": 3, "draws": "1 + boss"},
    },
    "torch": {
        "score": "d6 + holds",
        "reroll": "round",
        "object": {"name": "torch", "when_hurt": "lost", "risk": "d6", "risk_at_most": 2},
        "die": {"faces": [*FACES, {"text": "e", "effect": "muddy", "to": "all"}, {"text": "f", "effects": "end"}]},
    },
    "orders": {"score": "d6 + 3 * declared(fight)", "reroll": "round", "declare": {"carry_out": True}},
}
SOURCES = {each.id: each.source for each in catalog.systems()} | {
    name: {"id": "house"} | source for name, source in HOUSE.items()
}
LEFT_TO_THE_TABLE = ("turkey", "ark")  # as values of an option
SOMETIMES = (
    "option death_saves=false", "damage Bo 6", "temp Ada 3", "damage Zib 5", "effect Ada muddy 2 rounds",
    "effect Grik watched concentration Ada", "effect Zib soaked save dex 12", "effect Bo shouting until end of Ada",
)  # fmt: skip


def encounter(dice, system):
    veiled = system.mechanism == "questions"  # then a third side, or a fixed place in the party, needs the table
    later = [each for each in SOMETIMES if dice.random() < 0.25]

    def line(name, *more, armed=False):
        fearless = "pc" in more or (armed and "damage Zib 5" in later)  # so that some foe stays for the fight
        stats = [f"{key}={dice.choice(values)}" for key, values in STATS.items() if dice.random() < 0.3]
        stats = [each for each in stats if not (each.startswith("morale") and fearless)]
        flags = [flag for flag, chance in FLAGS.items() if dice.random() < chance]
        if dice.random() < 0.1 and not (veiled and more):
            flags.append(dice.choice(("first", "last")))
        if dice.random() < 0.05 and not more:
            flags.append("hidden")
        extras = ("", "", " x2", " fire", " cold", " range 60")
        attacks = [
            f'attack="{weapon} +{dice.randint(0, 8)} {dice.choice(DAMAGE)}{dice.choice(extras)}"'
            for weapon in ("axe", "heavy bow")[: max(armed, dice.choice((0, 1, 1, 1, 1, 2, 2)))]
        ]
        hp, count = dice.choice(("4", "9", "15", "2d6")), 1 if name == "Ada" else dice.choice((1, 1, 2, 3))
        return " ".join((f"add {count} {name}", *more, f"source=none hp={hp}", *flags, *stats, *attacks))

    lines = [f"rules {dice.choice(('5e', 'osr'))}", line("Ada", "pc", armed=True), line("Bo", "pc")]
    lines += [line("Grik", armed=True), line("Zib")]
    if dice.random() < 0.3:
        lines.append(line("Hob", "henchman"))
    if dice.random() < 0.2 and not veiled:
        lines.append(line("Wuff", "side=beasts"))
    if dice.random() < 0.2:
        lines.append(f'add Lair at={dice.choice((0, 5, 12, 20))} attack="rock +3 1d6"')
    lines += [f"option {name}=true" for name in ("auto_hit", "max_damage") if dice.random() < 0.15]
    return "\n".join(lines + later)


def plain_encounter(dice, system):
    """Most of its turns take the kernel's short way, and it may have more steps than are compared at once."""
    lines = [f"rules {dice.choice(('5e', 'osr'))}", f"option death_saves={dice.choice(('true', 'false'))}"]
    grik, zib = dice.choice(("Grik", "Grik morale=7")), dice.choice(("Zib", "Zib a=3"))
    for who in ("Ada pc", dice.choice(("Bo pc", "Bo pc surprised")), grik, zib, "Wuff side=beasts"):
        damage = dice.choice(("1d8+3", "2d6", "1d4-2", "3d10")) + dice.choice(("", " x2"))
        stats = f"hp={dice.choice((3, 8, 14))} ac={dice.randint(8, 20)} source=none"
        stats += f" init={dice.choice((-1, 0, 1, 2, 3) * 4 + (480, 520))}"
        lines.append(f'add {dice.choice((1, 2, 8))} {who} {stats} attack="axe +{dice.randint(0, 12)} {damage}"')
    return "\n".join(lines if dice.random() < 0.5 and system.mechanism != "questions" else lines[:-1])


def vigil(dice, system):
    """Few other fights last long enough for death saves to settle anything."""
    return f"""add Ada pc hp=40 attack="axe +5 1d6"
    add 3 Bo pc hp=5 attack="sling +2 1d4 range 30"
    add Grik hp={dice.choice((20, 30))} attack="club +5 1d6"
    damage Bo 1-3 5"""


KINDS = (vigil, *(plain_encounter, encounter, encounter, encounter) * 4)


def arena_under(text, source, options=None):
    arena = arena_of(state_of(text, 1))[0]
    arena.system = resolve(source, options or {})
    return arena


def cases(name, kinds=KINDS, count=ENCOUNTERS):
    """Each is an arena, a tactic, a seed, and the words for them."""
    for seed in range(count):
        dice, options = Random(f"{name} {seed}"), {}
        for key, option in resolve(SOURCES[name], {}).options.items():
            if option.values and dice.random() < 0.6:
                options[key] = dice.choice([each for each in option.values if each not in LEFT_TO_THE_TABLE])
        text = kinds[seed % len(kinds)](dice, resolve(SOURCES[name], options))
        tactic = dice.choice(("random", "focus"))
        yield arena_under(text, SOURCES[name], options), tactic, seed, f"{text}\n{name} {options} {tactic} {seed}"


def full_cases(name, rules="", count=5):
    return cases(name, (partial(full_encounter, rules=rules),), count * SEEDS)
