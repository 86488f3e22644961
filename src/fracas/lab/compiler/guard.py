"""The allow-list of what the kernel plays. Anything else, such as a field that is added tomorrow, goes to the table.

Each field that is listed is either compiled, or can make no difference to a fight between bots. A field that is not
listed has to be at its default. This needs no Numba, so that a report can say what was left out without it.
"""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any

from msgspec import NODEFAULT, Struct, structs
from msgspec.structs import replace

from fracas.books import rule_set as book
from fracas.books.catalog import rule_set_of
from fracas.dice.notation import Dice
from fracas.lab.uncovered import MOST, Uncovered
from fracas.lab.waves import with_arrivals
from fracas.language import traits
from fracas.model import commands as do
from fracas.model import system as s
from fracas.model.ability import Ability, Act, Lasts, Limit, PutOn, Saving
from fracas.model.combatant import Combatant, Counter, Reaction, Weapon
from fracas.model.effect import CATEGORIES, Effect, Save, Until
from fracas.model.meaning import Meaning, Modifier, When
from fracas.model.order import Memory
from fracas.model.state import State
from fracas.model.stats import ABILITIES
from fracas.model.zones import Border, Fixture, Zone
from fracas.rules.combat.resistance import Resistance
from fracas.rules.rounds.setup import OPTIONS


class Allowed:
    """The fields of one type that may be set: those that are compiled, and the idle, which change no bot's fight.

    One that is given by keyword is compiled, but only for the values given.
    """

    def __init__(self, compiled: str = "", idle: str = "", **values: Collection[str]) -> None:
        self.names = {*compiled.split(), *idle.split(), *values}
        self.values = values


FIELDS: dict[type[Struct], Allowed] = {
    State: Allowed(
        "system rules options combatants effects abilities meanings morale memory zones borders fixtures links",
        idle="seed began_in labels numbered entered stat_blocks pictures",
    ),
    Memory: Allowed("holders"),
    Combatant: Allowed(
        "id entry side stock flags stats words weapons hp max_hp temp_hp taken successes failures zone reaction "
        "counters abilities uses presets reaction_spent harmed_by lingers parries",
        idle="name kind hp_dice hit_dice seen_as lettered max_hp_shift",
        status=("up", "down", "stable", "dead", "fled"),
    ),
    Weapon: Allowed(
        "name bonus damage damage_type range swings reach qualities rider row ignores strength damage_bonus "
        "parry_bonus",
        idle="initiative_bonus",  # which is a stat by now
    ),
    Reaction: Allowed("name ally always used carried"),
    Dice: Allowed("count sides keep explodes"),
    Resistance: Allowed("immune resists vulnerable"),
    Counter: Allowed("left most per recharge"),
    Effect: Allowed(
        "on label until concentration damage damage_type save each_round source slot magic ends_on_damage "
        "save_on_damage escape"
    ),
    Until: Allowed("moment who round armed"),
    Save: Allowed("stat dc edge bonus flat", idle="half"),
    # The compiler refuses a trigger, a step or a modifier that the kernel's `codes` lack, if it may come into play.
    Ability: Allowed(
        "name level magic trigger in_melee optional preset even_at_zero whom count more_targets only never hit_points "
        "at_least_one or_one_of roll against range times test test_bonus attack bonus half_on_miss steps modifiers "
        "when lasts concentration repeats cost legendary takes limit at_will slot own_slot cast_at hp_cost forgoes "
        "spends pool note by_hand of_the_rules",
        idle="from_book",
    ),
    Act: Allowed("when kind amount word on_self more levels grows row past_armour"),
    PutOn: Allowed(
        "when label lasts on_self save_ends stat dc ends_on_damage save_on_damage damage damage_type escape"
    ),
    Saving: Allowed("when stat dc spares fails fails_badly then_immune bonus"),
    Lasts: Allowed("span amount"),
    Limit: Allowed("per amount"),
    When: Allowed("facts unless"),
    Modifier: Allowed("kind amount word when when_needed"),
    Meaning: Allowed("label modifiers", idle="note from_book"),
    Zone: Allowed("id", idle="name box"),
    Border: Allowed(move=("open", "difficult", "blocked"), sight=("clear", "cover", "blocked")),
    Fixture: Allowed("id cover effect", idle="name zone difficult"),
    s.System: Allowed(
        "group_alike score score_name foes bearer ties rolloff close later_if turns turn_score in_passes clockwise "
        "surprise_test test bag cards picks questions tables declare die object phases swings weapon_damage actions",
        idle="id name family summary rule credit rulings gives_away own_rules options source "
        "count_hidden delay_moves question_perks",  # nobody hides, delays or has perks
        mechanism=("score", "test", "bag", "cards", "picks", "questions"),
        reroll=("never", "round"),
        surprise=("skip", "disadvantage", "test"),
        who=("each", "side"),
        order=("highest", "lowest"),
    ),
    s.Option: Allowed(idle="help values number sets"),  # what it sets is in the system's other fields by now
    s.Foes: Allowed("score", who=("each", "side", "all", "")),
    s.SurpriseTest: Allowed("roll at_most passed failed", idle="reminder"),
    s.Test: Allowed("roll passes target each_kind low_wins great early_foes"),
    s.Bag: Allowed("pc henchman foe cap mercy"),
    s.Cards: Allowed("ranks suits jokers joker_bonus draws"),
    s.Picks: Allowed(by=("last", "sides")),
    s.Questions: Allowed("number", strike=("after", "between")),
    s.Declare: Allowed("choices optional carry_out spells", idle="prompt secret"),
    s.Die: Allowed("faces only_if"),
    s.Face: Allowed(
        "later_if damage effect morale choices",
        idle="text",
        first=("party", "foes", ""),
        to=("melee", "party", "foes", "all"),
        effects=("end", "choose", ""),
        ask=("gm", "party", ""),
    ),
    s.Object: Allowed("risk risk_at_most", idle="name reminder", when_hurt=("lost", "broken", "")),
    book.RuleSet: Allowed(
        "attacks damage zero morale options checks rounds_in stats tests weapons",
        idle="id name credit armour conditions hit_points library lab xp synonyms knacks",
    ),
    book.Attacks: Allowed("mechanism criticals point swings places winning charging"),
    book.Damage: Allowed("mechanism least die tens leather_up_to"),
    book.Zero: Allowed("mechanism party foes death_saves label fights_on deadly_from"),
    book.Tests: Allowed("dice chase always_fails"),
    book.Stat: Allowed("usual tested wears", idle="label missed yes_or_no"),
    book.Weapons: Allowed("table unarmed natural need_a_row", idle="example"),
    book.Knack: Allowed(idle="line given lacking"),  # they are abilities by now
    book.Morale: Allowed("dice at_losses"),
    book.Checks: Allowed(idle="example", mechanism=("d20",)),
    book.Armour: Allowed(idle="descending_from"),
    book.Library: Allowed(idle="creatures by_initiative stat_blocks"),
    book.Experience: Allowed(idle="difficulties budgets worth"),
    book.Lab: Allowed(idle="played_as options note"),
}

# The mechanisms of a rule set and what comes of 0 hit points, in the combinations for which the engines are held equal.
# Each has: attacks, damage, zero; what becomes of the party and of foes; death saves; and whether they fight on.
WAYS_TO_FIGHT = (
    ("d20", "dice", "drop", "down", "dead", True, False),
    ("d20", "dice", "drop", "dead", "dead", False, False),
    ("opposed", "row", "brink", "down", "dead", False, False),
    ("percentile", "soaked", "criticals", "dead", "dead", False, True),
)

COMPILED_OPTIONS = {
    "death_saves", "auto_hit", "max_damage", "count_actions", "sticky_links", "into_melee", "closing_provokes",
    "interrupts", "defends", "flank", "conditions", "edition", "criticals", "area_targets", "bots_spend",
}  # fmt: skip
IDLE_OPTIONS = {"foe_numbers"}
FLAGS = {"pc", "henchman", "surprised", "first", "last", "lair", "boss", "slow", "darkvision", "open"}
WORDS = {
    "resist", "vulnerable", "immune", "pace", "size", "class", "hd", "alias", "note", "owner", "perks", "aura", "type",
    "armour", "init_roll",
}  # fmt: skip
STATS = {
    "ac", "thac0", "multiattack", "morale", "at", "seat",
    # The rest count only in a formula, a save or on a map.
    "init", "str", "dex", "con", "int", "wis", "cha", "reflex", "speed", "move", "level", "score", "light", "slots",
    "load", "ready", "perks", "rating", "tokens", "i", "a", "ag", "weapon_initiative", "alert", "perception",
    "init_dice", "cards", "dac", "aac", "spell_dc", "spell_attack", "spell_mod", "caster_level", "prof",
    "legendary", "cr", "save", *CATEGORIES, *(f"{each}_save" for each in ABILITIES),
}  # fmt: skip

# What a report calls the things that GMs meet. Any other is called by its field's name.
CAUSES = {
    "hates_violence": "an object that hates violence",
    **dict.fromkeys(("bearers", "when_hurt"), "an object that runs loose or takes two"),
    **dict.fromkeys(("reroll", "least"), "dice that are rolled again or have a least face"),
}


def check_covered(arena: State) -> None:
    """Raises Uncovered. Sizes, formulas and the words of abilities are checked later, as they are compiled."""
    _check_waves(arena)
    state, rules = replace(with_arrivals(arena)[0], waves=()), rule_set_of(arena)
    _check_combinations(state)
    for who in state.combatants.values():
        _check_names(who.flags, FLAGS)
        _check_names(who.words, WORDS)
        # A stat that the language does not know is the GM's own, which nothing but a formula can read.
        _check_names((name for name in who.stats if name in traits.KEYS and name not in rules.stats), STATS)
    check_fields(state)
    check_fields(rules)
    zero = rules.zero
    mechanisms = (rules.attacks.mechanism, rules.damage.mechanism, zero.mechanism)
    if (*mechanisms, zero.party, zero.foes, zero.death_saves, zero.fights_on) not in WAYS_TO_FIGHT:
        raise Uncovered(f"the rules {rules.id}")
    if zero.fights_on and state.options.get("criticals") != "sudden":
        raise Uncovered("criticals on which the GM rules")
    for name, value in (rules.options | state.options).items():
        if not _allows_option(state, name, value):
            raise Uncovered(f"the option {name}={value}")


def check_fields(thing: object) -> None:
    """Raises Uncovered unless `FIELDS` allows it, and all that it holds."""
    if isinstance(thing, Ability | Meaning):
        _check_definition(thing)
    elif isinstance(thing, Struct):
        _check_struct(thing)
    elif isinstance(thing, dict | tuple | list):
        for each in thing.values() if isinstance(thing, dict) else thing:
            check_fields(each)


def _check_struct(thing: Struct) -> None:
    allowed = FIELDS.get(type(thing), Allowed())
    for name, default in _defaults(type(thing)).items():
        value = getattr(thing, name)
        if name not in allowed.names:
            if value != default:
                raise Uncovered(CAUSES.get(name, f"`{name}`"))
        elif name in allowed.values and value not in allowed.values[name]:
            raise Uncovered(CAUSES.get(name, f"`{name}={value}`"))
        else:
            check_fields(value)


@lru_cache(maxsize=4096)
def _check_definition(thing: Ability | Meaning) -> None:
    _check_struct(thing)


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    """A field with none gets one that nothing equals."""
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in structs.fields(kind)
    }


def _check_names(names: Iterable[str], allowed: Collection[str]) -> None:
    for name in names:
        if name not in allowed:
            raise Uncovered(CAUSES.get(name, f"`{name}`"))


def _allows_option(state: State, name: str, value: str) -> bool:
    if name in COMPILED_OPTIONS | IDLE_OPTIONS:
        return True
    if name in OPTIONS:
        return value == OPTIONS[name].default
    return name in state.system.options


def _check_combinations(state: State) -> None:
    """Of things that the kernel plays one at a time, but not together."""
    system, people = state.system, state.combatants.values()
    if len(people) > MOST:
        raise Uncovered(f"more than {MOST} combatants")
    if len(state.effects) > MOST // 2:
        raise Uncovered(f"more than {MOST // 2} effects at the start")
    if state.zones and not all(who.zone or who.gone or who.scenery for who in people):
        raise Uncovered("someone who is not on the map")
    if state.abilities and any(not (who.takes_turns or who.gone) for who in people):
        raise Uncovered("a foe who is down and may be raised")
    if system.declare and system.declare.spells and system.declare.choices:
        raise Uncovered("orders that are both choices and spells")
    if any("pc" in who.flags and not who.in_party for who in people):
        raise Uncovered("a PC outside the party")
    if any(who.status == "down" and who.in_party and who.hp is None for who in people):
        raise Uncovered("one of the party who is down and has no hit points to get up with")
    if any(who.standing and who.hp is None and not who.scenery for who in people):
        raise Uncovered("a wave with no hit points")  # the lab refuses anyone else who has none
    if system.mechanism == "questions":
        third_side = len({who.side for who in people}) > 2
        fixed_place = any(who.apart and who.in_party for who in people)
        if system.die or system.declare or system.object or system.phases or third_side or fixed_place:
            raise Uncovered("questions with anything else going on before they end")
        # Until they end the foes are hidden, which only weapons with no map can ignore.
        strike_early = (system.questions and system.questions.strike == "between") or any(who.apart for who in people)
        if strike_early and (state.abilities or state.zones or state.meanings or rule_set_of(state).weapons):
            raise Uncovered("questions with anything else going on before they end")


def _check_waves(arena: State) -> None:
    system = arena.system
    for wave in arena.waves:
        if not all(isinstance(job, do.Add) and not (job.count_dice or job.traits.status) for job in wave.jobs):
            raise Uncovered("a wave that does more than add a set number of combatants")
        if (system.mechanism == "cards" and system.reroll == "never") or (system.questions and wave.round <= 1):
            raise Uncovered(f"such a wave under {system.id}")
