"""A spell's card offers the slots that the rule would take."""

import pytest

from fracas.fight.cards import card_of
from fracas.lab.api import state_of


@pytest.mark.parametrize(("clause", "offered"), [("", [1, 2, 3]), (", no higher slot", [1])])
def test_a_higher_slot_is_offered_only_if_it_would_do(clause, offered):
    state = state_of(f'add Bram pc hp=9 spell_slots=2/2/1 ability="mend: level 1, 1 ally, heal 1d6{clause}"', 1)
    bram = state.combatants["bram"]
    [mend] = state.abilities_of(bram)
    assert [each.level for each in card_of(state, bram, mend, "gm").levels] == offered
