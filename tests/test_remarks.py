"""What can be read in two ways is read as it was meant, or the sender is told how it was read."""

import pytest
from helpers import Game, fracas

from fracas import Fight


@pytest.mark.parametrize(
    ("commands", "names"),
    [
        ("add Guard #2 hp=30 # on the wall", ["Guard #2"]),
        ("add Guard#2; damage guard #2 1", ["Guard#2"]),
        ("add The First", ["The First"]),
        ("add Edric the Slow boss", ["Edric the Slow"]),
        ("add 007 pc; damage 007 1", ["007"]),
        ("add Orc 1; add Orc 1; add Orc 1", ["Orc 1", "Orc 2", "Orc 3"]),
        ("add Troll; add Troll lair; add Dragon's lair at=20", ["Troll", "Troll lair", "Dragon's lair"]),
        ("add Sir flair", ["Sir flair"]),
        ("add D4 pc", ["D4"]),
        ("add 1d4+1 wolves; roll 2", ["Wolf 1", "Wolf 2"]),
    ],
)
def test_a_name_is_read_as_it_was_meant(commands, names):
    assert Game(commands).names == names


@pytest.mark.parametrize(
    ("command", "remark"),
    [
        ("add Big Boss", 'write: add "Big Boss"'),
        ("add big boss", 'write: add "big boss"'),
        ("add 47 pc", "Read as 47 foes called pc"),
        ("add grik", "already been a Grik in this fight, so this one is Grik 2"),
        ("set Grik resist=firee", "Did you mean fire?"),
        ("set Grik immune=mundane", "'mundane' is no usual damage type"),
        ("damage Grik 10 fier", "Did you mean fire?"),
        ("effect Grik burning damage 1 fier", "Did you mean fire?"),
        ("wave 2: damage Grik 1 fier", "Did you mean fire?"),
        ("force Ada: cast a hex: damage Grik 1 fier", "Did you mean fire?"),
        ('set Ada attack="pike +4 1d8 raech"', "Did you mean reach?"),
        ("effect Grik regen heal 10", "All of 'regen heal 10' is taken for the effect's name"),
        ("effect Grik held concentraton Ada", "Did you mean `concentration`?"),
        ("effect Grik stuned", "Did you mean stunned?"),
        ("effect Grik Poisened 2 rounds", "Did you mean poisoned?"),
        ("set Grik tokens=101", "no different from 100"),
        ("set Ada max_hp=0", "max_hp=0 is taken as 1"),
        ("set Ada str=+3", "write str=16"),
        ('set Grik thac0=14 attack="sword +1 1d8"', "replaces THAC0 14, which is +5. To have both, give it +6."),
    ],
)
def test_the_gm_is_told_how_a_doubtful_line_was_read(command, remark):
    game = Game("add Ada pc hp=9; add Grik hp=50")
    assert remark in " ".join(game.do(command).told)
    assert remark not in game.text()


@pytest.mark.parametrize(
    "command",
    [
        "add Mog boss", "add 2 Zib", "damage Grik 3 holy", "effect Grik exhaustion 2", "effect Grik on fire",
        "set Grik resist=fire, cold and acid", 'set Grik thac0=14 attack="sword 1d8"', "set Grik init=+2",
        "effect Grik Stunned", "effect Grik paralysed", "effect Grik marked", "effect Grik hasted",
    ],
)  # fmt: skip
def test_a_plain_line_gets_no_remark(command):
    assert len(Game("add Grik hp=50").do(command).told) == 1


def test_a_list_of_types_may_be_a_sentence():
    game = Game('add Grik hp=50 resist="bludgeoning, piercing, and slashing" immune=fire, cold and acid hidden')
    assert [game["Grik"].stats[key] for key in ("resist", "immune")] == [
        "bludgeoning,piercing,slashing",
        "fire,cold,acid",
    ]


@pytest.mark.parametrize(
    ("order", "command"),
    [
        ("attack the cleric", "attack Cleric"),
        ("atack Grik", "attack Grik"),
        ("I attack the tall one", "attack Grik"),
    ],
)
def test_an_order_that_will_not_be_carried_out_says_so_to_its_player_alone(order, command):
    game = Game("system we-go; add Ada pc; add Grik; add Cleric source=none; add Tall hidden; start")
    assert f"To have it carried out: declare {command}" in game.do(f"declare {order}", by="Ada").told[-1]
    assert "carried out" not in game.text("gm") + game.text("table")
    assert game.do(f"declare {command}", by="Ada").told == ["Ada has declared a command."]
    assert game.do("declare climb the wall", by="Ada").told == ["Ada has declared in words."]


def test_a_sign_changes_armour_and_speed_by_that_much():
    game = Game("add Ada pc ac=15; add Bo pc; set Ada, Bo ac=+5 speed=-10; set Ada ac=-2; add Grik ac=+13")
    assert [game[name].ac for name in game.names] == [18, 15, 13]
    assert game["Bo"].stats["speed"] == 20
    assert game.do("rules osr; set Ada ac=-2; set Bo ac=+1")["Ada"].ac_text == "-2 [21]"
    assert "ac 3 [16]" in game.do("look Bo").told[1]


def test_a_row_of_numbers_is_no_amount():
    assert "row of numbers" in Game("add Ada").refused('set Ada attack="sword +7 4/6/6/6/6/8/10"')


def test_a_player_s_hit_points_stop_at_the_maximum():
    game = Game("add Ada pc hp=5/12").do("set Ada hp=99", by="Ada")
    assert (game["Ada"].hp, game["Ada"].max_hp) == (12, 12)
    assert "Only the GM" in game.refused("set Ada hp=99d9", by="Ada")


def test_an_imported_zombie_is_slow():
    fracas("import", "-", stdin=b"name,hp\nZombie,22\nOgre Zombie,85\nClerk,4")
    fight = Fight(seed=1)
    fight.do("system query\nadd 3 Zombie\nadd Ogre Zombie\nadd Clerk")
    assert [(who.hp, who.stats.get("pace")) for who in fight.view().combatants[2:]] == [
        (22, "slow"), (85, "slow"), (4, None)
    ]  # fmt: skip
