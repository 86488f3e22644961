"""A stat block shows its owner's own figures."""

import pytest

from fracas.books import lookup
from fracas.lab.api import state_of
from fracas.model.notation import ability_text
from fracas.model.state import EDITIONS
from fracas.rules.abilities.worked_out import worked_out

STATE = state_of('add Bram pc like="cleric 5"', 1)
BRAM = STATE.combatants["bram"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("channel divinity", "1/short rest"),
        ("cure wounds", "heal d8+4"),
        ("destroy undead", "save wis 15 or"),
        ("destroy undead", "target cr at most 0.5"),
        ("disciple of life", "+2+slot healing"),
    ],
)
def test_a_cleric_s_figures(name, shown):
    [ability] = [each for each in STATE.abilities_of(BRAM) if each.name == name]
    assert shown in ability_text(worked_out(BRAM, ability))


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_ability_in_the_books_is_left_comparing_levels(edition):
    for name in lookup.ability_names("5e", edition):
        assert "level>" not in ability_text(worked_out(BRAM, lookup.find_ability("5e", edition, name))), name
