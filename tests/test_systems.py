"""Each system, worked out by hand from its rule."""

from helpers import Game


def test_individual():
    game = Game("add Ada pc init=2; add Bo pc init=-1; add 2 Zib init=1; start; roll Ada nat 9, Bo nat 13, Zib nat 10")
    assert game.order == "Bo | Ada | Zib 1, Zib 2"  # 12, then 11 and 11 with Ada's the higher modifier
    assert (game.do("next; next; next").round, game.asked, game.up) == (2, "", "Bo")


def test_passive():
    game = Game("system passive; add Grik init=2; add Ada pc dex=14; add Bo pc init=3; add Mog; start")
    assert game.order == "Bo | Ada | Grik | Mog"


def test_side():
    game = Game("system side; add Ada pc; add Bo pc slow; add Grik slow; add Mog; add Wolf side=beasts; start")
    assert game.do("roll party 3, foes 3, beasts 1").asked == "party, foes"
    assert game.do("roll party 1, foes 2").order == "Mog | Ada | Wolf | Grik | Bo"
    game = Game("system side; option ties=simultaneous die=d20 reroll=never; add Ada pc; add Grik; start")
    assert (game.do("roll party 17, foes 17; next").up, game.view().steps[0].mode) == ("Ada, Grik", "simultaneous")


def test_split_side():
    game = Game("system split-side; add Ada pc init=1; add Bo pc; add Grik init=3; add Wolf side=beasts; start")
    assert game.do("roll foes nat 9, Ada nat 11, Bo nat 11").order == "Ada | Grik, Wolf | Bo"
    assert game.do("add Cy pc; roll Cy 11").order == "Ada | Grik, Wolf | Bo, Cy"


def test_troika():
    game = Game("system troika; add Ada pc; add 2 Pip henchman; add 2 Zib tokens=3 hp=1; start")
    assert game.view().notices == ["In the bag: Ada 2, henchmen 2, foes 6, end 1"]
    assert game.do("draw henchmen").up == "Pip 1, Pip 2"
    game.do("done Pip 2; draw Ada; delay; draw Ada; damage Zib 1 1; add Grik; next")
    assert game.view().notices == ["In the bag: Ada 1, henchmen 1, foes 6, end 1"]
    assert game.do("draw end").view().notices == ["In the bag: Ada 2, henchmen 2, foes 5, end 1"]
    assert game.do("option cap=true; draw end").view().notices == ["In the bag: Ada 2, henchmen 2, foes 4, end 1"]


def test_troika_aim_mercy_and_a_token_that_nobody_can_use():
    game = Game('system troika; option mercy=true; add Ada pc attack="bow +0 3"; add Bo pc; add Grik hp=3 ac=15; start')
    game.do("draw Ada; aim; next; draw Ada; attack Grik; roll Ada nat 2 15; next; draw foes")
    assert (game["Grik"].status, game.asked) == ("dead", "bag")
    assert (game.do("draw end").up, game.round, game.do("next").round) == ("Bo", 1, 2)


def test_wfrp_effective():
    game = Game("system wfrp-effective; add Eluin pc i=50 a=3; add Gor i=25 a=3; start; effect Gor charging")
    assert game.order == "Eluin | Eluin | Gor | Eluin, Gor | Gor"  # 50, 33 1/3, 25, both at 16 2/3, 8 1/3
    assert game.do("next;" * 5).order == "Eluin | Gor | Eluin | Gor | Eluin | Gor"  # Gor at 35, 23 1/3, 11 2/3


def test_wfrp_effective_surprise():
    game = Game(
        "system wfrp-effective; add Ada pc i=45 alert=5 surprised; add Bo pc i=30 surprised; add Gor i=40; start"
    )
    assert game.do("roll Ada 50, Bo 31; roll Bo nat 3").order == "Gor | Ada"
    assert "draw weapons" in game.log
    assert game.do("next; next").order == "Ada | Gor | Bo"


def test_we_go():
    game = Game('system we-go; rules osr; option auto_hit=true; add Ada pc hp=3 attack="axe 3"; add Bo pc')
    game.do('add Grik hp=3 attack="axe 3"; start; Grik: declare attack Ada; Ada: declare attack Grik')
    assert (game.asked, game.up) == ("Bo", "")
    assert (game.do("next").up, game["Ada"].hp, game["Grik"].hp) == ("Ada, Bo, Grik", 0, 0)
    assert (game.do("next")["Ada"].status, game["Grik"].status, game.asked) == ("dead", "dead", "Bo")
