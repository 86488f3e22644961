"""The full-screen tracker, driven by keys."""

import re
import time

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from fracas import Fight
from fracas.cli.screen import Screen

CAST = 'system passive\ndice typed\nadd Ada pc init=1 hp=9 attack="sword +5 1d8"\nadd Grik hp=9 ac=10\n'


def press(fight, keys, size=(24, 80)):
    """The lines on the screen after those keys."""
    output = DummyOutput()
    output.get_size = lambda: Size(*size)
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        screen = Screen(fight)
        keyboard.send_text(keys + "\x04")
        screen.run()
        return re.sub(r"\x1b\[[0-9;]*m", "", screen.picture().value).split("\n")


def test_enter_tab_bare_numbers_undo_and_one_key_to_accept():
    fight = Fight.create("night", CAST)
    press(fight, "\ratt\tg\t\r15\r4\r\r\r\x1a")
    assert (fight.view().up, fight.view().combatants[1].hp) == (["Grik"], 5)
    fight.do("damage Grik 1", by="Ada")
    assert any("> 10   Grik" in line and "4/9" in line for line in press(fight, "y"))


def test_odds_stay_on_the_screen_until_they_are_switched_off():
    fight = Fight.create("night", CAST + 'set Grik attack="club +0 0"\nstart')
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        screen = Screen(fight)
        screen.buffer.text = "odds"
        screen.buffer.validate_and_handle()
        while not screen.watch.latest().settled:
            time.sleep(0.05)
        assert "Party wins 100%" in screen.picture().value
        screen.switch_odds()
        assert "Party wins" not in screen.picture().value


def test_enter_closes_help_without_moving_the_turn():
    fight = Fight.create("night", CAST + "start")
    assert "Setting up" in press(fight, "help\r")[0]
    press(fight, "help\r\r")
    assert fight.view().up == ["Ada"]


@pytest.mark.parametrize("size", [(24, 80), (40, 160), (10, 40)])
def test_whoever_is_up_and_the_refusal_fit_any_screen(size):
    fight = Fight.create("night", CAST + "add 60 Zib init=5\nstart\nnext")
    lines = press(fight, "oops\r", size)
    assert len(lines) <= size[0] - 2
    assert max(map(len, lines)) <= size[1]
    assert any(line.startswith(">") and "Ada" in line for line in lines)
    assert any("'oops' is not a command" in line for line in lines)
