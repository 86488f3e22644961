"""Awkward rosters, and a careless table that plays them at random."""

from itertools import combinations
from random import Random

from fracas.conformance.gifts import USING
from fracas.model.view import AskView, View

ARMED = 'ac=12 attack="club +4 1d8+2" attack="pike +3 1d6 reach x2" attack="sling +3 1d4 range 60"'
ROSTERS = {
    "names only": "add Ada pc\nadd Bo pc\nadd Grik\nadd 2 Zib",
    "alone": f"add Ada pc hp=9 {ARMED}",
    "no party": f"add 3 Zib hp=6 {ARMED}\nadd Grik boss hp=9 {ARMED}",
    "all tied": f"add 3 Hiro pc hp=9 init=1 dex=12 {ARMED}\nadd Grik hp=9 init=1 dex=12\nadd Mog init=1 dex=12",
    "a crowd": "\n".join(
        (
            f"add Ada pc hp=12 init=3 light=30 a=3 class=thief perks=1 seat=2 {ARMED}",
            f"add Bo pc slow surprised hp=7 dex=7 load=12 seat=1 {ARMED}",
            f"add Pip henchman owner=Ada hp=4 darkvision {ARMED}",
            f"add 3 Zib hp=1d6 morale=7 pace=fast light=10 {ARMED}",
            f"add Grik boss slow hp=15 init=2 tokens=3 a=2 init_dice=3 pace=big size=large {ARMED}",
            f"add Wuff side=beasts surprised hp=6 {ARMED}",
            "add Zip first hp=2\nadd Zom last hp=9\nadd Lair at=20",
        )
    ),
    "hidden foes": f"add Ada pc hp=9 {ARMED}\nadd 2 Zib hidden hp=5 {ARMED}\nadd Skulk hidden init=4 hp=8 {ARMED}",
}

EFFECTS = (
    "shaken",
    "blind 1 round",
    "held until start of {b}",
    "marked until end of {b}",
    "blessed 2 rounds concentration {b}",
    "burning damage 1d4 save dex 12",
    "bleeding damage 1 each round",
    "winning",
)
NEWCOMERS = ("Zib hp=4", "2 Yip hp=3 init=2", "Cy pc hp=8 init=5", "Oxo henchman hp=5", "Nib side=beasts", "Snap at=12")

# With how often each is tried. Many are refused, which is part of the test.
COMMANDS = {
    "next": 22,
    "done {up}": 8,
    "turn {up}": 2,
    "{up}: attack {b}": 10,
    "damage {a} 3": 4,
    "damage {a}, {b} 2d6 fire save dex 12": 2,
    "heal {a} 1d6": 2,
    "effect {a} {effect}": 5,
    "add {newcomer}": 3,
    "remove {a}": 1,
    "flee {a}": 0.5,
    "set {a} status=up": 1,
    "set {a} init=4 light=50": 1,
    "set {a} at=11": 0.5,
    "delay {up}": 2,
    "resume {a}": 3,
    "{up}: ready a shove": 1,
    "trigger {a}": 2,
    "swap {a} {b}": 1.5,
    "put {a} before {b}": 1.5,
    "put {a} after {b}": 1,
    "{up}: aim": 1,
    "force {a}: attack {b}": 0.5,
    "{up}: cast a hex: damage {b} 2": 1,
    "holder {a}": 1.5,
    "holder {a}, {b}": 1,
    "holder loose": 0.3,
    "{a}: face a roar": 0.5,
    "pass {a}": 2,
    "phase": 1,
    "ask Why?": 0.5,
    "{a}: act alone": 1,
    "morale foes": 0.3,
    "roll {a} 99": 0.5,
    "damage {a} 1\ndamage Nobody 1": 0.5,
}
ON_A_MAP = {
    "place {a} {z}": 4,
    "border {y} {z} move=open": 1,
    "border {y} {z} none": 0.3,
    "area {z} 1d6 save dex 12": 1,
    "area {a} 2": 1,
    "{a}: react interrupt": 2,
    "{up}: engage {b}": 5,
    "{up}: provoke sneeze": 1,
    "set {a} aura=chilled": 1,
    "set {a} side=beasts": 0.3,
    "remove Pillar": 0.2,
    "remove {z}": 0.3,
}
# The rest, for checks that don't follow each state: these change the log, the names, the dice or who is waited for.
THE_REST = (
    "system side", "system individual", "rules osr", "option auto_hit=true", "dice {a} players", "dice auto",
    "party Nobody", "wave 3: add Yip hp=3", "rename {a} Renamed", "start", "end", "undo", "redo", "reroll {a}",
    "roll", "draw", "choose pass", "accept", "decline", "cancel", "{up}: use a flask: heal {a} 1", "temp {a} 3",
    "save {a} dex 12", "stabilise {a}", "amend last 1", "clear {a} all", "counter {a} luck 2", "spend {a} luck",
    "{a}: declare attack {b}", "act", "zone Annex", "fixture Crate in {z}", "{up}: move {z}", "{up}: approach {b}",
    "{up}: disengage", "{up}: charge {b}", "{up}: interact {b}", "options", "range {a} {b}", "map",
    "{a}: queue attack {b}", "{a}: standing attack foes", "away {a}", "back {a}", "deadline 2 days", "timeout {a}",
    "why", "look {a}", "log", "help", "{a}: use guard", "{up}: attack {b}\n{b}: use guard", "rest long", "stand",
    "meaning shaken = -1 attacks", "roll d20 secret", "option edition=2024", "arrange {z} 5 5 30 30",
    "picture {a} none", "{up}: multiattack {b}", "amend last to {b}",
)  # fmt: skip
HIDING = {"hide {a}": 0.7, "reveal {a}": 1.5, "add Yip hidden hp=3": 0.7}


def random_map(dice: Random, view: View, hiding: bool = True) -> str:
    """A few zones, not always joined up, with everyone somewhere in them and the map's options as they fall."""
    zones = [f"Z{number}" for number in range(dice.randint(1, 4))]
    lines = [f"zone {zone}" for zone in zones]
    for one, other in combinations(zones, 2):
        move, sight = dice.choice(("open", "open", "difficult", "blocked")), dice.choice(("clear", "cover", "blocked"))
        if dice.random() < 0.8:
            lines.append(f"border {one} {other} move={move} sight={sight}")
    for name, gives in (
        ("Pillar", "cover"),
        ("Mud", "difficult"),
        ("Shrine", "effect=warded"),
        ("Door", "hidden" if hiding else ""),
    ):
        lines.append(f"fixture {name} in {dice.choice(zones)} {gives}")
    lines += [f'place "{who.name}" {dice.choice(zones[:2])}' for who in view.combatants]
    lines += [f'"{who.name}": react {dice.choice(("interrupt", "evade", "flank"))} always' for who in view.combatants]
    switches = (f"{name}={dice.choice(('true', 'false'))}" for name in ("sticky_links", "closing_provokes"))
    return "\n".join([f"option flank=true {' '.join(switches)}", *lines])


def random_command(dice: Random, view: View, hiding: bool = True) -> str:
    """Something that a GM might type now, legal or not."""
    commands = COMMANDS | (HIDING if hiding else {}) | (ON_A_MAP if view.zones else {})
    commands |= {"hide {y}": 0.5, "reveal {y}": 1} if hiding and view.zones else {}
    commands |= USING if any(who.abilities for who in view.combatants) else {}
    [command] = dice.choices(list(commands), list(commands.values()))
    return filled_in(dice, view, command)


def filled_in(dice: Random, view: View, command: str) -> str:
    names = [f'"{who.name}"' for who in view.combatants] or ["Nobody"]
    zones = [zone.name for zone in view.zones] or [""]
    up = f'"{dice.choice(view.up)}"' if view.up else dice.choice(names)
    a, b = dice.choice(names), dice.choice(names)
    return command.format(
        a=a,
        b=b,
        up=up,
        y=dice.choice(zones),
        z=dice.choice(zones),
        effect=dice.choice(EFFECTS).format(b=b),
        newcomer=dice.choice(NEWCOMERS),
    )


def random_answer(dice: Random, view: View, ask: AskView) -> str:
    """An answer that has to be accepted."""
    if ask.kind == "choice":
        return f"choose {dice.choice(ask.options)}"
    if ask.kind == "amount":
        return f"choose {dice.randint(0, 9)}"
    if ask.kind != "wait":
        return "roll"
    if "declare" not in ask.text:
        return dice.choice(("ask What is it?", "ask Is it hungry?", "act", "next"))
    standing = [who.name for who in view.combatants if who.status == "up"]
    if not standing:
        return "next"
    who = ask.who if ask.who in standing else dice.choice(standing)
    orders = ask.options or ("hold fast", "cast a spell 2", f'attack "{dice.choice(standing)}"')
    return dice.choice(("next", *(f'"{who}": declare {order}' for order in orders)))
