import json
import re
from pathlib import Path

import pytest
from helpers import Game, fracas

from fracas import Fight, Malformed
from fracas.conformance import check_system
from fracas.home import house

HOW_TO = (Path(__file__).parent.parent / "docs" / "house-systems.md").read_text(encoding="utf-8")
WORKED = dict(re.findall(r"```toml\n# (\S+)\.toml\n(.*?)```", HOW_TO, re.S))


def install(name):
    house.add(WORKED[name], f"{name}.toml")
    assert list(check_system(name)) == []


def test_the_quietest_side_goes_first():
    install("quietest")
    game = Game("system quietest; add Ada pc noise=3; add Bo pc noise=2; add 2 Zib noise=2; start")
    assert game.order == "Zib 1, Zib 2 | Ada, Bo"
    assert game.do("set Ada noise=2; next; next; roll party 6, foes 1").order == "Ada, Bo | Zib 1, Zib 2"


def test_the_wounded_are_slower():
    install("wounded")
    game = Game("system wounded; add Ada pc hp=20; add Grik hp=20; damage Ada 12; start; roll Ada nat 15, Grik nat 10")
    assert game.order == "Grik | Ada"
    assert game.do("option penalty=5; next; next; roll Ada nat 15, Grik nat 10").order == "Ada | Grik"


def test_a_boss_with_its_own_round_die():
    install("dragon")
    game = Game(
        "system dragon; add Ada pc hp=20; add Wyrm boss hp=9; add Imp; start; roll round 1; roll Ada 20, Wyrm 9, Imp 5"
    )
    assert game.order == "Ada | Wyrm | Imp"
    assert game.do("next; next; next; roll round 3").order == "Wyrm | Imp | Ada"
    assert (game.do("next; next; next; roll round 4; roll 7")["Ada"].hp, game.order) == (13, "Ada | Wyrm | Imp")
    assert game.do("damage Wyrm 9; next; next").asked == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('scor = "d20"', "`scor`: there is no such key. Did you mean score?"),
        ('who = "team"', "`who`: 'team' is not one of each, side."),
        ('score = "d20 +"', "`score`: Can't read 'd20 +': it ends too soon."),
        ('score = "bset(init)"', "`score`: there is no function 'bset'. Did you mean best?"),
        ('score = "best(d20)"', "`score`: best() can't have dice"),
        ('score = "floor(1, 2)"', "`score`: floor() takes 1, not 2"),
        ('score = "d20 + $bonus"', "`score`: there is no option for $bonus."),
        ('score = "pace"', "needs a [tables.pace]"),
        ("score = \"__import__('os').system('x')\"", "`score`: Can't read"),
        ('score = "\\u001b[2J"', "`score`: it takes plain text"),
        ("score = 2026-01-01", "`score`: it takes plain text"),
        ("score = d20", "this is not TOML"),
        ('ties = ["d6"]', "`ties`: nothing is rolled"),
        ('clockwise = "very"', "`clockwise`: it takes true or false."),
        ('extends = "sied"', "`extends`: There is no system called 'sied'. Did you mean side?"),
        ('extends = "troika"\nscore = "d20"', '`score`: it belongs to mechanism = "score"'),
        ('mechanism = "test"', "needs a [test] table"),
        ('mechanism = "test"\ntest.roll = "d20"', "`test.passes`: this key is needed."),
        ('[[die.faces]]\ntext = "x"\ndamge = "1"', "`die.faces[0].damge`: there is no such key. Did you mean damage?"),
        ("die.faces = []", "`die.faces`: it takes 1 to"),
        ('[options.x]\nvalues = ["a", "b"]\nsets.b.score = "("', "`score`: Can't read"),
        ('[options.x]\nhelp = "y"', "`options.x`: it needs either"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_reported_by_file_key_and_cause(text, words):
    with pytest.raises(Malformed) as caught:
        house.add(text, "mine.toml")
    assert str(caught.value).startswith("mine.toml: ")
    assert words in str(caught.value)


def test_a_file_that_extends_another_keeps_its_options_and_overrides_its_keys():
    house.add('extends = "individual"\nscore = "d12 + wis"\nties = "foes"', "Wise One.toml")
    game = Game("system wise one; add Ada pc wis=3; add Grik wis=1; start; roll Ada nat 3, Grik nat 5")
    assert game.order == "Grik | Ada"
    assert game.do("option ties=party reroll=round; next; next; roll Ada 9, Grik 9").order == "Ada | Grik"


def test_add_check_and_remove_and_a_fight_keeps_its_own_copy(tmp_path, home):
    file = tmp_path / "brave.toml"
    file.write_text("score = “courage + initt”\r\nreroll = “round”\r\n", encoding="utf-16")
    assert "passes the conformance suite" in fracas("systems", "check", file)
    assert "Did you mean init?" in fracas("systems", "add", file)
    assert json.loads(fracas("systems", "--json"))[-1]["id"] == "brave"
    Fight.create("night", "system brave\nadd Ada pc courage=1\nadd Grik courage=2\nstart").close()
    (home / "systems" / "brave.toml").write_text("spoiled")
    assert "troika" in fracas("systems")
    fracas("systems", "remove", "brave")
    fight = Fight.open("night")
    fight.do("set Ada courage=3\noption group_alike=true\nnext\nnext")
    assert fight.view().order == [["Ada"], ["Grik"]]
    assert "taken by Fracas" in fracas("systems", "add", file.rename(tmp_path / "side.toml"), status=1)


@pytest.mark.parametrize(("before", "line"), [("", 1), ("Try ours:\n", 2), ("Sam\n\nTry ours: ", 3)])
def test_a_file_that_still_has_a_chat_s_fence_is_refused_for_that(before, line):
    with pytest.raises(Malformed, match=f"line {line} has ```"):
        house.read(f'{before}```toml\nscore = "d12"\n```\n', "ours.toml")
