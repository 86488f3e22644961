import pytest
from helpers import Game

DUEL = 'system passive; add Grik init=1 attack="axe +4 1d6+2 slashing"; add Ada pc hp=20 ac=15'


@pytest.mark.parametrize(
    ("options", "commands", "hp"),
    [
        ("rules 5e", "attack Ada; roll Grik 15; roll Grik 5", 15),
        ("rules 5e", "attack Ada; roll Grik 14", 20),
        ("rules 5e", "attack Ada +1; roll Grik nat 10; roll Grik nat 1", 17),
        ("rules 5e", "attack Ada adv; roll Grik nat 2 11; roll Grik nat 1", 17),
        ("rules 5e", "attack Ada dis; roll Grik nat 20 10", 20),
        ("rules 5e", "attack Ada adv dis; roll Grik nat 10", 20),
        ("rules 5e", "attack Ada; roll Grik 24; roll Grik nat 6 6", 6),
        ("rules osr", "attack Ada -9; roll Grik nat 20; roll Grik nat 6", 12),
        ("option auto_hit=true", "attack Ada; roll Grik 3", 17),
        ("option max_damage=true", "attack Ada; roll Grik nat 20", 6),
        ("option auto_hit=true max_damage=true", "attack Ada x2", 4),
        ("rules freeform", "attack Ada; choose hit; roll 11", 9),
        ("rules freeform", "attack Ada; choose miss", 20),
        ("set Ada resist=slashing", "attack Ada; roll Grik 15; roll Grik 7", 17),
    ],
)
def test_attacks(options, commands, hp):
    game = Game(f"{DUEL}; {options}; start; {commands}")
    assert (game["Ada"].hp, game.asked) == (hp, "")


def test_descending_armour_and_thac0():
    game = Game('rules osr; system passive; add Ada pc thac0=17 attack="sword 1d8"; add Grik dac=5 hp=9; start')
    assert game.do("attack Grik; roll Ada nat 11").asked == ""
    assert game.do("attack Grik; roll Ada nat 12; roll Ada 4")["Grik"].hp == 5


def test_under_osr_an_armour_class_below_10_is_descending():
    game = Game("rules osr; add Ada ac=-2; add Bo ac=9; add Cy ac=10; add Di aac=8")
    assert [who.ac for who in game.view().combatants] == [21, 10, 10, 8]
    assert "AC -2 is taken as descending" in game.log


def test_a_kind_attacks_together_and_stops_when_the_target_dies():
    game = Game('rules osr; system passive; option auto_hit=true; add 3 Zib init=1 attack="bite 3"; add Ada pc hp=5')
    game.do("start; Zib 1-3: attack Ada")
    assert game["Ada"].status == "dead"
    assert "Zib 3's attack is dropped. Ada is dead." in game.log


@pytest.mark.parametrize(
    ("stats", "hp"),
    [("", 13), ("resist=fire", 17), ("vulnerable=fire", 6), ("resist=fire vulnerable=fire", 14), ("immune=fire", 20)],
)
def test_resistance_halves_and_then_vulnerability_doubles(stats, hp):
    assert Game(f"add Grik hp=20 {stats}; damage Grik 7 fire")["Grik"].hp == hp


def test_a_save_halves_or_negates_for_each_target():
    game = Game("add Ada pc hp=30 dex=14; add Bo pc hp=30 dex_save=7; damage party 2d6 save dex 15; roll gm 11")
    game.do("roll Ada nat 12; roll Bo nat 8; damage Bo 9 save dex 10 negates; roll Bo 10")
    assert (game["Ada"].hp, game["Bo"].hp) == (19, 25)


def test_old_school_saves():
    game = Game(
        "rules osr; add Ada pc hp=20 breath=12; add Bo pc hp=8; damage party 7 save breath; roll Ada 12; roll Bo 14"
    )
    assert (game["Ada"].hp, game["Bo"].hp) == (17, 1)


@pytest.mark.parametrize(
    ("rolls", "status", "hp"),
    [
        ([10, 10, 10], "stable", 0),
        ([9, 10, 9, 9], "dead", 0),
        ([1, 9], "dead", 0),
        ([9, 9, 20], "up", 1),
        ([1, 19], "down", 0),
    ],
)
def test_death_saves(rolls, status, hp):
    game = Game("system passive; add Ada pc hp=8; start; damage Ada 15")
    for roll in rolls:
        game.do(f"next; roll Ada {roll}")
    assert (game["Ada"].status, game["Ada"].hp) == (status, hp)


def test_damage_while_down_and_massive_damage():
    game = Game(f"{DUEL}; start; damage Ada 39; damage Ada 1")
    assert game["Ada"].death_saves == [0, 1]
    assert game.do("stabilise Ada; attack Ada; roll Grik nat 20; roll Grik 4")["Ada"].death_saves == [0, 2]
    assert (game.do("heal Ada 3")["Ada"].status, game["Ada"].hp) == ("up", 3)
    assert game.do("damage Ada 23")["Ada"].status == "dead"
    assert "dead" in game.refused("heal Ada 5")


@pytest.mark.parametrize(
    ("setting", "hero", "foe"),
    [
        ("rules 5e", "down", "dead"),
        ("option death_saves=false", "dead", "dead"),
        ("rules osr", "dead", "dead"),
        ("rules freeform", "down", "down"),
    ],
)
def test_what_happens_at_0(setting, hero, foe):
    game = Game(f"{setting}; add Ada pc hp=5; add Grik hp=5; damage all 6")
    assert (game["Ada"].status, game["Grik"].status, game["Grik"].hp) == (hero, foe, 0)


def test_morale_at_the_first_death_and_at_half_until_two_passes():
    game = Game("rules osr; add 6 Zib hp=1 morale=7; damage zib1 1")
    assert game.asked == "Zib"
    assert game.do("roll foes 7; damage zib2 1").asked == ""
    game.do("damage zib3 1; roll Zib 8")
    assert [who.status for who in game.view().combatants] == ["dead"] * 3 + ["fled"] * 3
    game = Game("rules osr; add 4 Zib hp=1 morale=7; morale foes; roll Zib 2; damage zib1 1; roll Zib 2; damage zib2 1")
    assert game.asked == ""


def test_nobody_drops_until_a_simultaneous_step_ends():
    game = Game("system wfrp-effective; add Ada pc hp=4; add Grik hp=4; add Mog hp=4; start; damage all 4; heal Mog 1")
    assert game.up == "Ada, Grik, Mog"
    assert game.do("done Ada; done Grik")["Grik"].status == "up"
    game.do("done Mog")
    assert [who.status for who in game.view().combatants] == ["down", "dead", "up"]


def test_without_hit_points_damage_is_only_counted():
    grik = Game("add Grik; damage Grik 500; heal Grik 20")["Grik"]
    assert (grik.hp, grik.damage, grik.status) == (None, 480, "up")


def test_hit_points_are_rolled_for_each():
    game = Game("add 20 Zib hp=1d8", dice="auto")
    rolled = {who.hp for who in game.view().combatants}
    assert len(rolled) > 3
    assert rolled <= set(range(1, 9))


def entry(game, words):
    return next(number for number, line in enumerate(game.view().log, 1) if words in line)


def test_amend_corrects_by_the_difference_and_keeps_what_came_after():
    game = Game("add Ada pc hp=30 resist=fire; damage Ada 20 fire; damage Ada 3; heal Ada 1")
    assert game.do(f"amend {entry(game, 'takes 10')} 8")["Ada"].hp == 24
    assert game.do(f"amend {entry(game, 'takes 10')} 10")["Ada"].hp == 23
    assert game.do("amend last 4")["Ada"].hp == 26
    assert "from 8 to 10" in game.log
    assert "not damage or healing" in game.refused("amend 1 5")
    assert "only" in game.refused("amend 999 5")


@pytest.mark.parametrize(
    ("blows", "amount", "status"),
    [
        ("21", 12, "down"),
        ("21", 20, "dead"),
        ("10, 12", 2, "down"),
        ("2", 20, "dead"),
        ("12", 20, "dead"),
        ("2", 19, "down"),
    ],
)
def test_amend_follows_the_rule_of_massive_damage(blows, amount, status):
    game = Game("; ".join(["add Ada pc hp=10", *(f"damage Ada {each}" for each in blows.split(", "))]))
    assert game.do(f"amend last {amount}")["Ada"].status == status


def test_amend_counts_only_what_the_blow_really_took():
    game = Game("add Grik hp=7; temp Grik 2; damage Grik 50; amend last 5")
    assert (game["Grik"].hp, game["Grik"].status) == (4, "up")
    assert (game.do("amend last 1")["Grik"].hp, game["Grik"].temp_hp) == (7, 1)
    assert game.do("amend last 9")["Grik"].status == "dead"


def test_amend_gives_back_what_was_lost_by_dropping():
    game = Game("system players-first; zone Hall; zone Yard; fixture Altar in Hall cover; add Ada pc; add Bo pc")
    game.do("add Grik hp=40; place all Hall; Grik: approach Altar; Ada: engage Grik; Bo: engage Grik; start")
    game.do("effect Bo charmed until end of Grik; Grik: react interrupt always")
    before = game["Grik"], game["Bo"].effect_details
    game.do("damage Grik 77").do("amend last 0")
    assert (game["Grik"], game["Bo"].effect_details) == before
    game.do("damage Grik 77; place Ada Yard").do("amend last 7")
    assert (game["Grik"].hp, game["Grik"].engaged, game["Grik"].reaction) == (33, ["Bo"], "interrupt")


def test_a_save_with_advantage_or_disadvantage():
    game = Game("system passive; add Ada pc hp=30 dex=14; start; damage Ada 9 save dex 15 adv half; roll Ada nat 3 13")
    assert game["Ada"].hp == 26 and "makes the dex save with advantage" in game.log
    assert game.do("damage Ada 9 save dex 15 negates dis; roll Ada nat 20 12")["Ada"].hp == 17
    assert game.do("effect Ada held save breath adv; next; roll Ada nat 1 19")["Ada"].effects == []
    assert game.do("save Ada dex 15 adv dis").view().asks[0].text.endswith("(d20 + 2)")
    assert "not both" in game.refused("damage Ada 9 save dex 15 half negates")


def test_an_old_school_hit_deals_at_least_one_and_shows_both_armour_classes():
    game = Game('rules osr; system passive; add Ada pc init=3 attack="knife +5 1d6-2"; add Grik hp=5 dac=2; start')
    game.do("attack Grik; roll 19; roll nat 1")
    assert (game["Grik"].hp, "against AC 2 [17]" in game.log) == (4, True)


def test_morale_is_checked_when_half_a_side_has_fled():
    game = Game("rules osr; add Ada pc; add 4 Zib hp=4 morale=7; flee Zib 1")
    assert game.asked == ""
    assert game.do("flee Zib 2").asked == "Zib"


@pytest.mark.parametrize(
    ("save", "face", "outcome"),
    [("paralysis +2", 11, "fails"), ("paralysis +2", 12, "makes"), ("dex 15 -1", 15, "fails")],
)
def test_a_number_with_a_sign_is_added_to_a_save(save, face, outcome):
    assert outcome in Game(f"rules osr; add Al pc paralysis=14; save Al {save}; roll nat {face}").told[-1]


HOW_MUCH = (
    'system passive; add Ada pc init=2 attack="sword +4"; add Grik init=1 ac=5 hp=20; start; attack Grik; roll 15'
)


def test_a_total_that_is_too_long_is_not_taken_for_a_name():
    assert "at most 9 digits" in Game(HOW_MUCH.removesuffix("; roll 15")).refused("roll 12345678901")


def test_an_amount_that_is_chosen_is_read_to_its_last_digit():
    assert Game(f"{HOW_MUCH}; choose 00000000005")["Grik"].hp == 15
    assert "Grik takes 1000000000 damage" in " ".join(Game(f"{HOW_MUCH}; choose 1000000000").told)


@pytest.mark.parametrize("amount", ["1000000001", "10000000000", pytest.param("9" * 1900, id="a line of nines")])
def test_an_amount_past_the_limit_is_refused(amount):
    assert "from 0 to 1,000,000,000" in Game(HOW_MUCH).refused(f"choose {amount}")
