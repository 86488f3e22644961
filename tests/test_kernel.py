"""The kernel against the real rules, trace for trace."""

from collections import defaultdict
from functools import cache
from itertools import zip_longest
from random import Random
from unittest.mock import ANY

import pytest
from kernel_cases import SEEDS, SOURCES, arena_under, cases, full_cases
from kernel_gifts import RULES, clash, from_the_books
from msgspec.structs import replace
from numba import njit

from fracas.lab import tally
from fracas.lab.arena import fight_seed
from fracas.lab.bots import choices
from fracas.lab.bots.tactics import Tactics
from fracas.lab.bots.tracing import trace_at_the_table
from fracas.lab.compiler.templates import templates_of
from fracas.lab.kernel import bits
from fracas.lab.kernel.codes import Cost, Do, Kind, Per, Preset, Trigger, Way, Whom
from fracas.lab.kernel.run import play_many, trace_in_the_kernel
from fracas.lab.trace import Operation
from fracas.lab.uncovered import Uncovered
from fracas.rules.abilities import modifiers, paying
from fracas.rules.combat import (
    dying,
    harm,
    morale,
    percentile,
    resistance,
    soaking,
    status,
    strike,
    upper_hand,
    wounding,
)
from fracas.rules.space import reach
from fracas.rules.turns import effects, holding, lineup

FIGHTS = 8  # of each case


def check(arena, tactic, seed, words="", fights=FIGHTS):
    """Returns the operations that were reached."""
    templates, reached = templates_of([arena], tactic), set()
    for number in range(fights):
        rows, outcome = trace_in_the_kernel(templates, seed, number)
        real_rows, real_outcome = trace_at_the_table(arena, tactic, fight_seed(seed, number))
        for at, (row, real) in enumerate(zip_longest(rows, real_rows)):
            assert row == real, f"The traces differ in fight {number}, after {rows[:at][-3:]}, of\n{words}"
        assert outcome == real_outcome, words
        reached |= {row.operation for row in rows}
    return reached


def check_all(name):
    return set().union(*(check(*case) for case in cases(name)))


def check_in_full(name, rules="", count=5):
    return set().union(*(check(*case, fights=3) for case in full_cases(name, rules, count)))


@pytest.mark.parametrize("name", SOURCES)
def test_both_engines_write_the_same_trace(name):
    assert check_all(name) >= {Operation.TURN, Operation.ATTACK, Operation.DAMAGE, Operation.DEAD}


@pytest.mark.parametrize("name", SOURCES)
def test_and_with_abilities_maps_and_waves(name):
    assert check_in_full(name) >= {Operation.TURN, Operation.DAMAGE}


def test_and_under_every_rule_set_which_between_them_reach_every_operation():
    reached = set().union(*(check_in_full("individual", rules, 30) for rules in RULES))
    reached = reached.union(*(check(*case, fights=4) for case in cases("individual", (clash,), 8)))
    assert reached | check_all("torch") == set(Operation)


def test_and_with_characters_and_creatures_from_the_books():
    reached = set().union(*(check(*case, fights=2) for case in cases("individual", (from_the_books,), 25 * SEEDS)))
    assert reached >= {Operation.SPEND, Operation.RECHARGE, Operation.HEAL}


@pytest.mark.parametrize("codes", [Kind, Do, Trigger, Whom, Cost, Per, Preset, Way])
def test_the_cases_have_every_word_that_the_kernel_knows(codes):
    assert set(codes) - words_in_the_cases()[codes] == set()


@cache
def words_in_the_cases():
    found = defaultdict(set)
    for rules in RULES:
        for arena, *_ in full_cases("individual", rules, 30):
            [t] = templates_of([arena], "random")
            for codes, table, field in COLUMNS:
                found[codes] |= set(t[table][field].tolist())
            found[Way] |= {t["hitting"], t["wounding"], t["dying"]}
    return found


COLUMNS = (
    (Kind, "modifiers", "kind"),
    (Do, "steps", "does"),
    (Trigger, "abilities", "trigger"),
    (Whom, "abilities", "whom"),
    (Cost, "abilities", "cost"),
    (Cost, "abilities", "repeats"),
    (Per, "counters", "per"),
    (Preset, "people", "reaction"),
    (Way, "saves", "way"),
)


def test_the_cases_have_effects():
    effects = [each for arena, *_ in cases("individual") for each in arena.effects.values()]
    assert all(any(getattr(each, part) for each in effects) for part in ("until", "concentration", "save"))


# The system that shows it, what is changed, and the new function, which is given the real one first.
PLANTED = {
    "+1 to hit": ("individual", strike, "Swing", lambda real, *given: replace(real(*given), bonus=1)),
    "a critical is not doubled": ("individual", wounding, "_doubled", lambda real, dice: dice),
    "resistance rounds up": (
        "individual", resistance, "Share", lambda real, amount, *how: real(amount + real(amount, *how).resists, *how),
    ),
    "a death save needs 11": (
        "individual", dying, "death_save", lambda real, state, who, roll: real(state, who, 9 if roll == 10 else roll),
    ),
    "nobody is killed outright": ("individual", dying, "at_zero", lambda real, state, who, *more: real(state, who)),
    "one kind checks morale": ("torch", morale, "_check", lambda real, state, kinds: real(state, kinds[:1])),
    "the falling drop at once": ("twice", status, "drop", lambda real, *given: status.change(*given)),
    "the order is reversed": ("individual", lineup, "line_up", lambda real, *given: list(real(*given))[::-1]),
    "a wound does not risk the object": ("torch", holding, "when_hurt", lambda real, *given: ()),
    "bots aim from the other end": (
        "individual", Tactics, "target", lambda real, tactics, who, among: real(tactics, who, among[::-1]),
    ),
    "an extra action goes unused": ("torch", choices.State, "has_effect", lambda real, *given: False),
}  # fmt: skip


@pytest.mark.parametrize(("name", "owner", "part", "changed"), PLANTED.values(), ids=PLANTED)
def test_a_change_to_a_rule_is_caught(monkeypatch, name, owner, part, changed):
    real = getattr(owner, part)
    monkeypatch.setattr(owner, part, lambda *given: changed(real, *given))
    with pytest.raises(AssertionError, match="The traces differ"):
        check_all(name)


# The rules that show it, and the rest as above.
PLANTED_IN_FULL = {
    "advantage is not cancelled": ("5e", modifiers, "edge_of", lambda real, edges: max(edges, default=0)),
    "a save spares a point more": ("5e", harm, "after_save", lambda real, *given: max(0, real(*given) - 1)),
    "nobody has to concentrate": ("5e", effects, "break_concentration", lambda real, *given: ()),
    "a reaction is never spent": (
        "5e",
        paying,
        "lack",
        lambda real, state, who, *more: real(state, replace(who, reaction_spent=False), *more),
    ),
    "no ground gives cover": ("osr", reach, "ground", lambda real, *given: replace(real(*given), cover=False)),
    "armour does not soak": ("troika", soaking, "figure", lambda real, *given: 0),
    "a d100 needs one less": ("wfrp1", percentile, "needed", lambda real, *given: real(*given) + 1),
    "nobody is ever winning": ("wfrp2", upper_hand, "_winners", lambda real, melee: []),
}


@pytest.mark.parametrize(("rules", "owner", "part", "changed"), PLANTED_IN_FULL.values(), ids=PLANTED_IN_FULL)
def test_so_is_a_change_to_abilities_maps_or_another_game(monkeypatch, rules, owner, part, changed):
    real = getattr(owner, part)
    monkeypatch.setattr(owner, part, lambda *given: changed(real, *given))
    with pytest.raises(AssertionError, match="The traces differ"):
        check_in_full("individual", rules, 30)


PARTY_FIRST = {"id": "house", "score": "party"}
WORKED_OUT = {
    "resistance halves downward, and temporary hit points go first": (
        """add Ada pc hp=9 immune=cold attack="brand +0 7 fire"
        add Grik hp=4 resist=fire attack="frost +0 5 cold"
        temp Grik 2""",
        PARTY_FIRST,
        [
            (1, "ada", "TURN", "", 0, 9), (1, "ada", "DAMAGE", "grik", 7, 3),
            (1, "grik", "TURN", "", 0, 3), (1, "grik", "DAMAGE", "ada", 5, 9),
            (2, "ada", "TURN", "", 0, 9), (2, "ada", "DAMAGE", "grik", 7, 0), (2, "grik", "DEAD", "", 0, 0),
        ],
        tally.WON,
    ),
    "damage past 0 of the maximum kills, and a point less does not": (
        """add Ada pc hp=4 vulnerable=fire attack="axe +0 1"
        add Bo pc hp=5 vulnerable=fire
        add Grik hp=9 attack="brand +0 4 fire x2" """,
        PARTY_FIRST,
        [
            (1, "ada", "TURN", "", 0, 4), (1, "ada", "DAMAGE", "grik", 1, 8), (1, "bo", "TURN", "", 0, 5),
            (1, "grik", "TURN", "", 0, 8), (1, "grik", "DAMAGE", "ada", 4, 0), (1, "ada", "DEAD", "", 0, 0),
            (1, "grik", "DAMAGE", "bo", 4, 0), (1, "bo", "DOWN", "", 0, 0),
        ],
        tally.LOST,
    ),
    "in a simultaneous step the falling strike back": (
        """add Ada pc hp=3 attack="axe +0 5"
        add Grik hp=3 attack="club +0 5" """,
        {"id": "house", "score": "1", "ties": ["simultaneous"]},
        [
            (1, "ada", "TURN", "", 0, 3), (1, "ada", "DAMAGE", "grik", 5, 0),
            (1, "grik", "TURN", "", 0, 0), (1, "grik", "DAMAGE", "ada", 5, 0),
            (1, "ada", "DOWN", "", 0, 0), (1, "grik", "DEAD", "", 0, 0),
        ],
        tally.DRAWN,
    ),
    "the first death breaks a morale that 2d6 can't make": (
        """rules osr
        add Ada pc hp=9 attack="axe +0 5"
        add Grik hp=2 attack="club +0 1"
        add Zib hp=8 morale=1 attack="club +0 1" """,
        PARTY_FIRST,
        [
            (1, "ada", "TURN", "", 0, 9), (1, "ada", "DAMAGE", "grik", 5, 0), (1, "grik", "DEAD", "", 0, 0),
            (1, "zib", "MORALE", "", ANY, 8), (1, "zib", "FLED", "", 0, 8),
        ],
        tally.WON,
    ),
    "a face hurts one side and gives it an extra action": (
        """add Ada pc hp=9 attack="axe +0 3"
        add Grik hp=6 attack="club +0 1" """,
        PARTY_FIRST | {"die": {"faces": [{"text": "a", "damage": "2", "effect": "extra action", "to": "party"}] * 2}},
        [
            (1, "", "ROUND_DIE", "", ANY, 0), (1, "ada", "EFFECT_BEGINS", "", 0, 9), (1, "", "DAMAGE", "ada", 2, 7),
            (1, "ada", "TURN", "", 0, 7), (1, "ada", "DAMAGE", "grik", 3, 3), (1, "ada", "DAMAGE", "grik", 3, 0),
            (1, "grik", "DEAD", "", 0, 0),
        ],
        tally.WON,
    ),
    "a breath is halved by a save, a heal raises the fallen, and a slot is spent": (
        """add Ada pc hp=3 dex_save=30 attack="axe +0 9"
        add Bo pc hp=20 dex_save=-30 spell_slots=1 ability="mend: level 1, 1 ally, heal 4"
        add Grik hp=9 ability="breath: area, 9 fire, save dex 15 half, 1/day"
        option area_targets=all""",
        {"id": "house", "score": "2 * foes + hp / 20"},
        [
            (1, "grik", "TURN", "", 0, 9), (1, "grik", "USE", "", 0, 9),
            (1, "ada", "SAVE", "", ANY, 3), (1, "bo", "SAVE", "", ANY, 20),
            (1, "grik", "DAMAGE", "ada", 4, 0), (1, "ada", "DOWN", "", 0, 0), (1, "grik", "DAMAGE", "bo", 9, 11),
            (1, "bo", "TURN", "", 0, 11), (1, "bo", "USE", "", 0, 11), (1, "bo", "SPEND", "", 1, 11),
            (1, "bo", "HEAL", "ada", 4, 3), (1, "ada", "UP", "", 0, 3),
            (1, "ada", "TURN", "", 0, 3), (1, "ada", "DAMAGE", "grik", 9, 0), (1, "grik", "DEAD", "", 0, 0),
        ],
        tally.WON,
    ),
    "the paralysed lose their turn, until the caster's concentration breaks": (
        """add Ada pc hp=9 con_save=-30 ability="grip: 1 enemy, paralyzed 1 minute, concentration, 1/day"
        add Grik hp=9 attack="club +0 8"
        add Zib hp=20 attack="pin +0 1"
        set Ada attack="pin +0 1" """,
        PARTY_FIRST,
        [
            (1, "ada", "TURN", "", 0, 9), (1, "ada", "USE", "", 0, 9), (1, "grik", "EFFECT_BEGINS", "", 0, 9),
            (1, "grik", "TURN", "", 0, 9),
            (1, "zib", "TURN", "", 0, 20), (1, "zib", "DAMAGE", "ada", 1, 8), (1, "ada", "SAVE", "", ANY, 8),
            (1, "grik", "EFFECT_ENDS", "", 0, 9),
            (2, "ada", "TURN", "", 0, 8), (2, "ada", "DAMAGE", "grik", 1, 8),
            (2, "grik", "TURN", "", 0, 8), (2, "grik", "DAMAGE", "ada", 8, 0), (2, "ada", "DOWN", "", 0, 0),
        ],
        tally.LOST,
    ),
    "a difficult border takes a whole turn, and a wave keeps the fight going": (
        """zone Lane
        zone Yard
        border Lane Yard move=difficult
        add Ada pc zone=Lane hp=9 attack="axe +0 5"
        add Grik zone=Yard hp=5 attack="club +0 2"
        wave 3: add Zib zone=Yard hp=5 attack="club +0 2" """,
        PARTY_FIRST,
        [
            (1, "ada", "TURN", "", 0, 9), (1, "ada", "MOVE", "", 1, 9),
            (1, "grik", "TURN", "", 0, 5), (1, "grik", "ENGAGE", "ada", 0, 9), (1, "grik", "DAMAGE", "ada", 2, 7),
            (2, "ada", "TURN", "", 0, 7), (2, "ada", "DAMAGE", "grik", 5, 0), (2, "grik", "DEAD", "", 0, 0),
            (3, "zib", "ARRIVE", "", 0, 5), (3, "ada", "TURN", "", 0, 7), (3, "ada", "ENGAGE", "zib", 0, 5),
            (3, "ada", "DAMAGE", "zib", 5, 0), (3, "zib", "DEAD", "", 0, 0),
        ],
        tally.WON,
    ),
    "armour lowers the roll on a row, and damage past 0 kills": (
        """rules troika
        add Ada pc hp=5 skill=6 armour=2 attack="stick 1/2/3/4/5/6/7"
        add Grik hp=20 skill=6 attack="stick 1/2/3/4/5/6/7"
        option max_damage=true""",
        PARTY_FIRST,
        [
            (1, "ada", "TURN", "", 0, 5), (1, "ada", "DAMAGE", "grik", 6, 14),
            (1, "grik", "TURN", "", 0, 14), (1, "grik", "DAMAGE", "ada", 4, 1),
            (2, "ada", "TURN", "", 0, 1), (2, "ada", "DAMAGE", "grik", 6, 8),
            (2, "grik", "TURN", "", 0, 8), (2, "grik", "DAMAGE", "ada", 4, 0), (2, "ada", "DEAD", "", 0, 0),
        ],
        tally.LOST,
    ),
    "toughness and armour soak, the one who did more is winning, and six past 0 is always deadly": (
        """rules wfrp1
        add Ada pc w=9 ws=40 s=5 t=4 armour=2 attack="hand weapon"
        add Grik w=8 ws=40 s=3 t=3 armour=0 attack="hand weapon"
        option max_damage=true""",
        PARTY_FIRST,
        [
            (1, "ada", "TURN", "", 0, 9), (1, "ada", "DAMAGE", "grik", 8, 0),
            (1, "grik", "TURN", "", 0, 0), (1, "grik", "DAMAGE", "ada", 3, 6), (1, "ada", "EFFECT_BEGINS", "", 0, 6),
            (2, "ada", "TURN", "", 0, 6), (2, "ada", "DAMAGE", "grik", 8, 0), (2, "grik", "CRITICAL", "", ANY, 0),
            (2, "grik", "DEAD", "", 0, 0),
        ],
        tally.WON,
    ),
}  # fmt: skip


@pytest.mark.parametrize("engine", ["fast", "table"])
@pytest.mark.parametrize(("text", "source", "expected", "ending"), WORKED_OUT.values(), ids=WORKED_OUT)
def test_a_fight_worked_out_from_the_rules(engine, text, source, expected, ending):
    """Since both engines could be wrong together."""
    arena = arena_under(f"{text}\noption auto_hit=true", source)
    if engine == "fast":
        rows, outcome = trace_in_the_kernel(templates_of([arena], "focus"), 1, 0)
    else:
        rows, outcome = trace_at_the_table(arena, "focus", 1)
    assert [row._replace(operation=row.operation.name)[:-1] for row in rows] == expected
    assert outcome[tally.ENDING] == ending


def test_more_steps_in_a_round_than_a_mask_has_bits():
    people = ("Ada pc i=47", "Bo pc i=53", "Grik i=31", "Zib i=37")
    text = "\n".join(f'add {who} hp=60 a=20 attack="axe +5 1d4"' for who in people)
    assert Operation.DEAD in check(arena_under(text, SOURCES["wfrp-effective"]), "random", 1)


DUEL = 'add Ada pc hp=2000 attack="axe +5 900"\nadd Grik hp=2000 attack="axe +5 900"'


@pytest.mark.parametrize("nth", [bits.nth, bits.nth_by_table], ids=["on this processor", "on any"])
def test_finding_the_nth_member(nth):
    templates, dice = templates_of([arena_under(DUEL, PARTY_FIRST)], "random"), Random(1)
    find = njit(lambda templates, mask, index: nth(templates[0], mask, index))
    for count in range(1, 63):
        members = sorted(dice.sample(range(62), count))
        assert [find(templates, sum(1 << each for each in members), index) for index in range(count)] == members


def test_a_formula_too_large_for_it_is_left_to_the_table():
    arena = arena_under(DUEL, {"id": "cubes", "score": "hp * hp * hp + d6"})
    with pytest.raises(Uncovered, match="very large numbers"):
        play_many(templates_of([arena], "random"), 1, 0, 1, 0)
