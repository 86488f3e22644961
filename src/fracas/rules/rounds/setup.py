"""Choosing the system, the rules, the options and whose dice are real."""

from msgspec.structs import replace

from fracas.books.catalog import find_rule_set
from fracas.initiative.catalog import find_system
from fracas.initiative.definition import allows, resolve
from fracas.initiative.questions import match_veil
from fracas.model import commands as do
from fracas.model.errors import Illegal, suggest
from fracas.model.events import Changed, Noted, OrderSet, RulesAndDiceSet, SystemSet
from fracas.model.rule import Rule, find_all
from fracas.model.state import EDITIONS, State
from fracas.model.system import Option
from fracas.model.text import listed
from fracas.rules.combat import dying
from fracas.rules.roster import learning
from fracas.rules.rounds import flow

DICE = {
    "auto": "Fracas rolls every die.",
    "players": "The party rolls real dice, and Fracas rolls for the rest.",
    "typed": "Everybody rolls real dice.",
}

# The options that hold under every system.
OPTIONS = {
    "death_saves": Option("Under 5e, whether a PC at 0 hit points makes death saves or dies.", ("true", "false")),
    "conditions": Option(
        "Whether conditions and other labels do what they mean, or are mere words.", ("rules", "labels")
    ),
    "edition": Option("Under 5e, whose figures the books give where the two differ.", EDITIONS),
    "auto_hit": Option("Whether every attack hits without a roll, and so never critically.", ("false", "true")),
    "max_damage": Option("Whether damage dice always give their maximum.", ("false", "true")),
    "count_actions": Option("On a map, whether a turn is held to its two actions.", ("true", "false")),
    "sticky_links": Option("Whether leaving a fixture or an ally takes a `disengage`.", ("false", "true")),
    "into_melee": Option(
        "The cost of shooting into a melee. The default is -4 under osr, -20 under wfrp2, random under troika.",
        ("disadvantage", "-4", "-20", "random"),
    ),
    "criticals": Option(
        "Under wfrp1 and wfrp2, whether you rule on the party's criticals, or a d100 does.", ("ruled", "sudden")
    ),
    "closing_provokes": Option("Whether closing in on a reach weapon can be interrupted.", ("false", "true")),
    "interrupts": Option("How many times a round one combatant can interrupt.", number=1),
    "defends": Option("How many attacks one `defend` takes.", number=1),
    "flank": Option("Whether the reaction `flank` is in use.", ("false", "true")),
    "area_targets": Option(
        "In the lab, with no map, how many of the enemies an area takes.", ("half", "all", *map(str, range(1, 11)))
    ),
    "bots_spend": Option("In the lab, how much bots use of what only a rest gives back.", ("all", "half", "none")),
    "foe_numbers": Option("Whether players see the foes' hit points and rolls.", ("secret", "open")),
}
SPELLINGS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def use_system(state: State, job: do.UseSystem) -> Rule[None]:
    found = find_system(job.id)
    known = OPTIONS | found.options
    options = {key: value for key, value in state.options.items() if key in known and allows(known[key], value)}
    system = resolve(found.source, options)
    if system.own_rules not in ("", state.rules):
        yield Noted(f"This is only the turn order. `rules {system.own_rules}` plays the game's blows too.", secret=True)
    if state.running and (state.at >= 0 or state.declared):
        yield SystemSet(state.system, system, options)
        yield Noted(f"From the next round, the system is {_sentence(system.name)}")
        return
    yield SystemSet(system, None, options)
    yield Noted(f"The system is {_sentence(system.name)}")
    if state.running:  # between rounds: nobody has acted in this one
        yield OrderSet(0, ())
        yield from flow.open_round(state, fresh=True)
    yield from match_veil(state)


def use_rules(state: State, job: do.UseRules) -> Rule[None]:
    yield RulesAndDiceSet(find_rule_set(job.id).id, state.dice)
    yield Noted(f"The rules are {job.id}.")
    yield from learning.reread(state)
    yield from learning.refit(state)
    for who in [each for each in state.combatants.values() if each.hp == 0 and each.id not in state.falling]:
        yield from dying.follow_hit_points(state, who.id)


def set_options(state: State, job: do.SetOptions) -> Rule[None]:
    system = state.next_system or state.system
    known = OPTIONS | system.options
    chosen = {}
    for key, value in job.options.items():
        if key not in known:
            raise Illegal(f"There is no option '{key}' under {system.id}. {suggest(key, known)}")
        chosen[key] = value if allows(known[key], value) else SPELLINGS.get(value, f"d{value}")
        if not allows(known[key], chosen[key]):
            takes = listed(known[key].values, "or") or "a whole number"
            raise Illegal(f"Under {system.id}, {key} takes {takes}, not '{value}'.")
    options = state.options | chosen
    system = resolve(system.source, options)
    yield SystemSet(state.system, system, options) if state.next_system else SystemSet(system, None, options)
    yield Noted(f"Options: {', '.join(f'{key}={value}' for key, value in chosen.items())}.")
    if chosen.keys() & {"conditions", "edition"}:
        yield from learning.reread(state)


def set_dice(state: State, job: do.SetDice) -> Rule[None]:
    if not job.who:
        yield RulesAndDiceSet(state.rules, job.mode)
        yield Noted(DICE[job.mode])
        return
    for who in find_all(state, job.who):
        changed = replace(who, dice=job.mode)
        yield Changed(changed)
        real = state.rolls_real_dice(changed)
        yield Noted(f"{who} rolls real dice." if real else f"Fracas rolls for {who}.", (who.id,))


def _sentence(end: str) -> str:
    return end if end.endswith(("!", "?", ".")) else f"{end}."
