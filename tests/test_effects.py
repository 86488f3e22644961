import pytest
from helpers import Game

THREE = "system passive; add Ada pc init=3 hp=20; add Grik init=2 hp=20; add Bo pc init=1 hp=20; start"


def test_waiting_for_one_who_left_ends_with_the_next_round():
    game = Game(f"{THREE}; effect Ada held until end of Grik; flee Grik; next; next; next")
    assert (game.round, game.up, game["Ada"].effects) == (2, "Bo", ["held"])
    assert game.do("next")["Ada"].effects == []


def test_rounds_end_with_the_round_when_their_maker_has_no_turn():
    game = Game("system troika; add Ada pc; add Grik; start; draw Ada; effect Grik blind 1 round; next; draw end")
    assert game["Grik"].effects == ["blind"]
    assert game.do("draw end")["Grik"].effects == []


def test_until_waits_however_many_rounds_it_takes():
    game = Game("system troika; add Ada pc; add 2 Zib; start; effect Ada safe until start of zib2; draw end; draw foes")
    assert game["Ada"].effects == ["safe"]
    assert game.do("turn zib2")["Ada"].effects == []


def test_damage_as_the_turn_starts_and_a_save_as_it_ends():
    game = Game(f"{THREE}; effect Grik on fire damage 1d6 fire save dex 12; next; roll Grik 4")
    assert (game["Grik"].hp, game.up) == (16, "Grik")
    assert game.do("next; roll Grik 11")["Grik"].effects == ["on fire"]
    assert game.do("next; next; roll Grik 1; next; roll Grik 12")["Grik"].effects == []
    assert game.up == "Bo"


def test_each_round_ticks_once_as_the_round_ends():
    game = Game(
        "system wfrp-effective; add Ada pc hp=9 a=3; start; effect Ada bleeding damage 2 each round; next; next"
    )
    assert (game["Ada"].hp, game.do("next")["Ada"].hp) == (9, 7)


def test_concentration_ends_on_all_targets():
    for ending in ("damage Ada 4; roll Ada 9", "damage Ada 20", "effect Grik held concentration Ada", "remove Ada"):
        game = Game(f"{THREE}; effect Bo blessed concentration Ada; effect Grik blessed concentration Ada")
        assert game["Bo"].effects == ["blessed"]
        assert "blessed" not in game.do(ending)["Bo"].effects + game["Grik"].effects


def test_counters_refill_as_their_owner_s_turn_starts():
    game = Game(f"{THREE}; counter Grik legendary actions 3; spend Grik leg 2")
    assert "only 1" in game.refused("spend Grik leg 2")
    assert game.do("next")["Grik"].counters == {"legendary actions": [3, 3]}


def test_at_the_limit_of_counters_only_a_new_one_is_refused():
    game = Game('add Ada pc ability="trick: self, heal 1, 2/day"; add Bo pc')
    game.do("\n".join(f"counter Ada c{number} 3" for number in range(100)))
    assert game.do("counter Ada C1 5")["Ada"].counters["c1"] == [5, 5]
    assert game.do("counter Ada trick 1").told == ["Ada has 1 of 2 trick."]
    assert "at most 100 counters" in game.refused("counter Bo, Ada luck 1")


def test_labels_and_clearing():
    game = Game(f"{THREE}; effect Ada exhaustion 2; effect Ada Prone for 2 rounds; effect Ada prone")
    assert game["Ada"].effects == ["exhaustion 2", "prone"]
    assert "Did you mean prone?" in game.refused("clear Ada porne")
    assert game.do("clear Ada exh")["Ada"].effects == ["prone"]


def test_durations_as_people_say_them():
    game = Game(f"{THREE}; effect Bo a 1d4 rounds; roll 3; effect Bo b for a round; effect Bo c 1 minute")
    game.do("effect Bo d until the end of Grik's next turn; effect Bo e until start of my turn")
    game.do("effect Bo f until end of round")
    assert game["Bo"].effects == list("abcdef")
    details = ["3 rounds", "1 round", "10 rounds", "until end of Grik", "until start of Ada", "ends this round"]
    assert game["Bo"].effect_details == details


@pytest.mark.parametrize(
    ("rules", "length", "rounds"),
    [
        ("5e", "1 minute", 10), ("5e", "an hour", 600), ("5e", "3 turns", 3), ("5e", "4d4 turns; roll 7", 7),
        ("osr", "1 minute", 6), ("osr", "4d4 turns; roll 7", 420), ("osr", "1d4 minutes; roll 2", 12),
    ],
)  # fmt: skip
def test_a_length_of_time_follows_the_rules(rules, length, rounds):
    game = Game(f"rules {rules}; system passive; add Grik; start; effect Grik asleep {length}")
    assert game["Grik"].effect_details == [f"{rounds} rounds"]
