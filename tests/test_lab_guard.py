"""The fast engine plays only what its guard lists."""

import subprocess
import sys

import pytest
from msgspec import defstruct, structs
from msgspec.structs import replace

from fracas import Refused, compare
from fracas.books import catalog as books
from fracas.books.rule_set import RuleSet
from fracas.dice.notation import Dice
from fracas.home import catalog
from fracas.lab.api import state_of
from fracas.lab.arena import arena_of, under
from fracas.lab.compiler import guard
from fracas.lab.compiler.guard import check_covered, check_fields
from fracas.lab.compiler.templates import templates_of
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import Combatant, Weapon
from fracas.model.effect import Effect
from fracas.model.state import State
from fracas.model.system import Option, System
from fracas.rules.rounds.setup import OPTIONS

DUEL = 'add Ada pc hp=9 attack="axe +5 1d8"\nadd Grik hp=9 attack="club +3 1d6"\neffect Grik muddy\n'
TOO_LARGE = "a formula with very large numbers or very fine fractions"


def arena(more=""):
    return arena_of(state_of(DUEL + more, 1))[0]


def with_a_new_field(monkeypatch, thing, value):
    """As if its class had gained `novelty: int = 0`, and nobody had told the guard."""
    kind = type(thing)
    grown = defstruct(kind.__name__, [("novelty", int, 0)], bases=(kind,))
    monkeypatch.setitem(guard.FIELDS, grown, guard.FIELDS[kind])
    return grown(**structs.asdict(thing), novelty=value)


def grown_arena(monkeypatch, kind, value):
    state = arena()
    ada, (key, effect) = state.combatants["ada"], *state.effects.items()
    if kind is State:
        return with_a_new_field(monkeypatch, state, value)
    if kind is System:
        state.system = with_a_new_field(monkeypatch, state.system, value)
    elif kind is Combatant:
        state.combatants["ada"] = with_a_new_field(monkeypatch, ada, value)
    elif kind is Weapon:
        state.combatants["ada"] = replace(ada, weapons=(with_a_new_field(monkeypatch, ada.weapons[0], value),))
    elif kind is Effect:
        state.effects[key] = with_a_new_field(monkeypatch, effect, value)
    else:
        rules = with_a_new_field(monkeypatch, books.rule_set_of(state), value)
        monkeypatch.setattr(guard, "rule_set_of", lambda state: rules)
    return state


@pytest.mark.parametrize("kind", [State, System, Combatant, Weapon, Effect, RuleSet])
def test_a_new_field_passes_only_at_its_default(monkeypatch, kind):
    check_covered(grown_arena(monkeypatch, kind, 0))
    with pytest.raises(Uncovered, match="novelty"):
        check_covered(grown_arena(monkeypatch, kind, 1))


def test_so_does_a_new_field_of_dice(monkeypatch):
    check_fields(with_a_new_field(monkeypatch, Dice(1, 6), 0))
    with pytest.raises(Uncovered, match="novelty"):
        check_fields(with_a_new_field(monkeypatch, Dice(1, 6), 1))


def test_so_does_a_new_option(monkeypatch):
    monkeypatch.setitem(OPTIONS, "fumbles", Option("Whether a 1 hurts.", ("false", "true")))
    check_covered(arena("option fumbles=false"))
    with pytest.raises(Uncovered, match="the option fumbles=true"):
        check_covered(arena("option fumbles=true"))


@pytest.mark.parametrize(
    "change", [{"flags": ("novelty",)}, {"words": {"novelty": "yes"}}, {"status": "novelty"}, {"stats": {"novelty": 1}}]
)
def test_a_new_trait_does_not_pass(monkeypatch, change):
    monkeypatch.setattr(guard.traits, "KEYS", (*guard.traits.KEYS, "novelty"))
    state = arena()
    state.combatants["ada"] = replace(state.combatants["ada"], **change)
    with pytest.raises(Uncovered, match="novelty"):
        check_covered(state)


@pytest.mark.parametrize(
    ("section", "change"),
    [
        ("attacks", {"mechanism": "opposed"}),
        ("damage", {"mechanism": "chart"}),
        ("zero", {"foes": "down"}),
        ("zero", {"fights_on": True}),
    ],
)
def test_rules_that_fight_in_another_way_do_not_pass(monkeypatch, section, change):
    state = arena()
    usual = books.rule_set_of(state)
    troika = replace(usual, id="troika", **{section: replace(getattr(usual, section), **change)})
    monkeypatch.setattr(guard, "rule_set_of", lambda state: troika)
    with pytest.raises(Uncovered, match="the rules troika"):
        check_covered(state)


def test_the_list_names_only_real_fields_and_options():
    for kind, allowed in guard.FIELDS.items():
        assert allowed.names <= set(kind.__struct_fields__), kind
    assert {*guard.COMPILED_OPTIONS, *guard.IDLE_OPTIONS} <= set(OPTIONS)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("wave 2: damage Ada 3", "a wave that does more than add a set number of combatants"),
        ('set Grik attack="touch +5 1d4, drain 1 level"', "`drain levels`"),
        ("meaning muddy = +hp attacks", "`hp` there"),
        ("add 61 Zib hp=1", "more than 62 combatants"),
        ('add Zib hp=3 attack="maul +5 2d6ro<3"', "dice that are rolled again or have a least face"),
        ('wave 1: add Zib attack="club +3 1d6"', "a wave with no hit points"),
        ('set Ada level=17 ability="x: cantrip, 1 enemy, 900d6kh3 fire, grows"', "more than 1,000 dice in one roll"),
        ("meaning muddy = +1000000000*5 attacks", TOO_LARGE),
        ('set Ada ability="x: 1 enemy, 999999999 fire, 999999999 cold, save dex 10 half"', TOO_LARGE),
    ],
)
def test_the_table_plays_the_rest_and_the_report_says_why(more, cause):
    found = compare(DUEL + more, ["individual"], fights=2)
    assert found["results"][0]["engine"] == "table"
    assert f"The fast engine does not play {cause}: individual." in found["notes"]
    with pytest.raises(Refused, match=cause):
        compare(DUEL + more, ["individual"], fights=2, engine="fast")


def test_a_fight_that_turns_out_to_need_the_gm_goes_to_the_table():
    swat = 'set Grik ability="swat: when hit, attack with tail"\noption auto_hit=true'
    check_covered(arena(swat))
    assert compare(DUEL + swat, ["individual"], fights=2)["results"][0]["engine"] == "table"


@pytest.mark.parametrize("rules", ["5e", "osr", "freeform"])
def test_every_system_passes_with_creatures_from_the_library(rules):
    state = arena(f"rules {rules}\nadd 2 goblin\nadd ogre\nadd skeleton")
    for system in catalog.systems():
        check_covered(under(state, system.id))
    templates_of([arena(f"rules {rules}\nadd troll")], "random")


def test_the_guard_needs_neither_numba_nor_numpy():
    code = f"import sys, {guard.__name__}; print(sorted({{'numba', 'numpy'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
