import os
from random import Random

import pytest
from msgspec.structs import replace

from fracas.conformance import check_system, option_settings
from fracas.conformance.secrets import EVERY_COMMAND
from fracas.conformance.trial import Trial
from fracas.dice import keyed
from fracas.home.catalog import systems
from fracas.language.grammar import VERBS
from fracas.language.sentences import verb_of
from fracas.store.log import FightLog
from fracas.views.wording import Eyes

SEEDS = int(os.environ.get("FRACAS_SEEDS", "1"))
SETTINGS = [
    pytest.param(system.id, setting, marks=[pytest.mark.sweep] if setting else [])
    for system in systems()
    for setting in option_settings(system)
]


@pytest.mark.parametrize(("system", "setting"), SETTINGS)
def test_every_system_with_each_value_of_each_option(system, setting):
    assert list(check_system(system, setting, range(SEEDS))) == []


def test_the_suite_notices_a_leak(monkeypatch):
    monkeypatch.setattr(Eyes, "sees_numbers", lambda self, who: True)
    assert any("secret shows" in failure.problem for failure in check_system("individual"))


def test_the_suite_notices_dice_that_are_not_keyed(monkeypatch):
    faces, calls = keyed.faces, iter(range(10**9))
    monkeypatch.setattr(keyed, "faces", lambda seed, key, occurrence: faces(seed, key, next(calls)))
    assert any("typing the dice" in failure.problem for failure in check_system("individual"))


def test_the_suite_notices_an_inexact_reload(monkeypatch):
    state_at = FightLog.state_at
    monkeypatch.setattr(
        FightLog, "state_at", lambda log, number: replace(state_at(log, number), amended={number: 1} if number else {})
    )
    assert any("reloaded" in failure.problem for failure in check_system("individual"))


def test_the_checks_for_secrets_use_every_command():
    assert {verb_of(command) for command in EVERY_COMMAND} == set(VERBS)


def test_the_suite_notices_a_hidden_side_s_name(monkeypatch):
    monkeypatch.setattr("fracas.views.order._label", lambda eyes, step, members: eyes.say(step.label))
    assert any("read of a hidden foe" in failure.problem for failure in check_system("side", seeds=range(4)))


def test_the_random_player_of_a_twin_fight_never_moves_a_hidden_foe_who_is_up():
    tried = []
    for seed in range(40):
        trial = Trial(seed, Random(seed))
        trial.do("system passive\nadd Ada pc hp=9\nadd Zib hp=9\nadd Lurk hidden hp=9 init=9\nstart")
        assert trial.view().up == ["Lurk"]
        trial.move(hiding=False)
        tried.append(trial.tried[-1])
    assert any("attack" in each for each in tried) and not any("Lurk" in each for each in tried)
