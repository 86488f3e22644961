import pytest
from helpers import Game
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import Ambiguous, Fight, Illegal, Malformed, Refused
from fracas.fight.api import ledger_of
from fracas.language.completion import complete
from fracas.language.grammar import VERBS
from fracas.language.parser import parse
from fracas.views.fight import roster_of

CAST = (
    'system passive; add Ada pc hp=20 init=5 attack="sword +5 1d8"; add Grik hp=20; add 3 Zib hp=20; add Old man hp=20'
)


def hurt(game):
    return {who.name: who.damage for who in game.view().combatants if who.damage}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("  DAMAGE   gRiK  3  # ouch", {"Grik": 3}),
        ("damage zib2 3", {"Zib 2": 3}),
        ("damage Zib 2 3", {"Zib 2": 3}),
        ("damage z 2 3 fire", {"Zib 2": 3}),
        ("damage Zib 2", {"Zib 1": 2, "Zib 2": 2, "Zib 3": 2}),
        ("damage Zib 2 fire", {"Zib 1": 2, "Zib 2": 2, "Zib 3": 2}),
        ("damage Zib 2–3 1", {"Zib 2": 1, "Zib 3": 1}),
        ("damage g, Ada and zib1 2 + 2", {"Ada": 4, "Grik": 4, "Zib 1": 4}),
        ("damage Grik, Grik 1", {"Grik": 1}),
        ("damage “Old man” 5 − 1", {"Old man": 4}),
        ("damage old man 4", {"Old man": 4}),
        ("damage Zib 1, 3 and 2 5", {"Zib 1": 5, "Zib 2": 5, "Zib 3": 5}),
        ("damage party 1", {"Ada": 1}),
    ],
)
def test_ways_to_name_someone(command, expected):
    assert hurt(Game(CAST).do(command)) == expected


@pytest.mark.parametrize(
    ("command", "kind", "words"),
    [
        ("damge Grik 3", Malformed, "Did you mean `damage`?"),
        ("damage Grick 3", Illegal, "Did you mean Grik?"),
        ("damage Zib 7 3", Illegal, "nobody called 'Zib 7'"),
        ("effect Zib 7 prone", Illegal, "nobody called 'Zib 7'"),
        ("damage Zi 3", Ambiguous, "Zib 1, Zib 2 or Zib 3"),
        ("damage Zib 1, 2", Ambiguous, "or the amount"),
        ("damage Grik 8 half", Malformed, "not a damage type"),
        ("damage Grik 8 poisn", Malformed, "Did you mean poison?"),
        ("save Ada dxe 15", Malformed, "Did you mean dex?"),
        ("effect Grik held 2 weeks", Malformed, "`rounds`"),
        ("damage Grik", Malformed, "needs an amount"),
        ("damage Grik -3", Malformed, "whole number"),
        ("damage Grik 2.5", Malformed, "whole number"),
        ("damage Grik 5000d6", Malformed, "1,000 dice"),
        ('add "Mog', Malformed, "quote"),
        ("add Mog hiden", Malformed, "Did you mean hidden?"),
        ("add Mog hp 7", Malformed, "hp=7"),
        ("add Mog ac=high", Malformed, "takes a number"),
        ("add Mog pace=quick", Malformed, "ambush, fast"),
        ("add Mog attack=axe", Malformed, "sword +5 1d8+3"),
        ("add 1001 Mog", Malformed, "1,000"),
        ("add 999 Mog", Illegal, "1,000 combatants"),
        ("add foes", Malformed, "something else"),
        ("add \x1b[31mMog", Malformed, "control character"),
        ("add " + "x" * 61, Malformed, "60 characters"),
        ("rename Grik ada", Illegal, "has been used"),
        ("Ada attack Grik", Malformed, "Ada: attack Grik"),
        ("system sied", Illegal, "Did you mean side?"),
        ("option rerol=round", Illegal, "Did you mean reroll?"),
        ("option ties=coin", Illegal, "modifier, party, foes or rolloff"),
        ("next", Illegal, "`start`"),
        ("redo", Illegal, "nothing to redo"),
        ("heal Ada 1\nundo", Malformed, "by itself"),
        ("x" * 1_000_001, Malformed, "1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_cause_and_what_would_work(command, kind, words):
    message = Game(CAST).refused(command, kind=kind)
    assert words in message
    assert message.isprintable()


def test_a_kind_s_total_before_a_comma_is_not_a_label():
    assert Game("add 2 Zib; add Ada pc; start; roll Zib 2, Ada 1").order == "Zib 1, Zib 2 | Ada"


def test_a_kind_s_roll_when_its_first_member_has_the_bare_name():
    assert Game("add Zib first; add 2 Zib; add Ada pc; start; roll Zib 9, Ada 1").order == "Zib | Zib 2, Zib 3 | Ada"


def test_a_refusal_names_its_line_counting_blank_ones():
    assert Game(CAST).refused("# a note\n\ndamage Grik 1\nheal Nobody 2").startswith("line 4 (heal Nobody 2): ")


def test_names_that_look_like_other_things():
    game = Game('add Next pc hp=9; add D\'Arcy hp=9; add "Sir #1, the: Bold" hp=9; add [red]Æsa hp=9; add Force hp=9')
    game.do('system passive; start; damage d’arcy, "sir #1, the: bold", [RED]æSA 2; Next: done; force Force: ready x')
    assert hurt(game) == {"D'Arcy": 2, "Sir #1, the: Bold": 2, "[red]Æsa": 2}
    assert (game.up, game["Force"].readied) == ("D'Arcy", "x")


def test_stats_in_all_their_spellings():
    game = Game("add Mog hp = 5/12, dac=6, resist=Fire, cold slow attack='great axe +1 +6 1d12 + 4 slashing reach x2'")
    mog = game["Mog"]
    assert (mog.hp, mog.max_hp, mog.ac, mog.stats["resist"], mog.flags) == (5, 12, 13, "fire,cold", ["slow"])
    assert mog.attacks[0].text == "great axe +1 +6 d12+4 slashing reach x2"
    mog = game.do("set Mog not slow resist=none ac=5 [14] attack=none")["Mog"]
    assert (mog.stats, mog.flags, mog.attacks) == ({"ac": 14}, [], [])


def test_long_names_for_stats_and_a_word_about_unknown_ones():
    game = Game("add Mog x2 dexterity=18 hit_points=4 side=PCs dxe=3")
    assert (game["Mog 2"].stats, game["Mog 2"].hp, game["Mog 2"].side) == ({"dex": 18, "dxe": 3}, 4, "party")
    assert "no rule here reads: dxe" in game.log


def test_more_of_a_kind_are_like_the_first():
    game = Game('add 2 Zib hidden hp=2d6 ac=15 attack="knife +4 d6"; roll; damage Zib A 1; add zib ac=9; roll Zib 12')
    assert (game["Zib"].hp, game["Zib"].ac, game["Zib"].flags, len(game["Zib"].attacks)) == (12, 9, [], 1)


def test_labels_have_no_gaps_and_are_never_reused():
    game = Game("add Zib; add 2 zib hidden; add 2 Zib; remove Zib 3; reveal Zib B; add Zib; reveal Zib A")
    assert game.names == ["Zib", "Zib 6", "Zib 4", "Zib 2", "Zib 5"]


@pytest.mark.parametrize("verb", VERBS.values(), ids=lambda verb: verb.name)
def test_help_explains_every_command_with_an_example_that_parses(verb):
    game = Game(f"{CAST}; zone Hall; zone Yard; fixture Pillar in Hall; start")
    assert any(line.split()[0] == verb.name for line in game.do("help").told)
    assert game.do(f"help {verb.name}").told[:2] == [verb.usage, verb.help]
    assert len(verb.help) > 15
    assert parse(verb.example, roster_of(ledger_of(game.fight).state, "gm"))


def test_looking_is_not_a_step_of_undo():
    game = Game(f"{CAST}; damage Grik 3; help; why; log; look Grik; # nothing; undo")
    assert hurt(game) == {}


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("dam", [(3, "damage")]),
        ("damage gr", [(2, "Grik")]),
        ("damage Grik, old m", [(5, "Old man")]),
        ("damage zib2", [(4, "Zib 2")]),
        ("Ada: att", [(3, "attack")]),
        ("attack Grik with s", [(1, "sword")]),
        ("effect Grik pro", [(3, "prone")]),
        ("add Mog hid", [(3, "hidden")]),
    ],
)
def test_completion(line, offers):
    assert complete(line, Game(f"{CAST}; start").view(), True, {}) == offers


@pytest.mark.parametrize(
    ("rules", "line", "offers"),
    [
        ("troika", "add Mog sk", [(2, "skill=")]),
        ("troika", "add Mog stam", [(4, "stamina=")]),
        ("wfrp1", "add Mog arm", [(3, "armour=")]),
        ("troika", 'add Mog attack="pol', [(11, 'attack="polearm')]),
        ("troika", 'add Mog attack="jaws as mod', [(3, "modest beast")]),
        ("troika", "add Mog attack=lo", [(9, "attack=longsword")]),
        ("troika", "save Ada l", [(1, "luck")]),
        ("5e", "add Mog sk", []),
    ],
)
def test_completion_of_a_game_s_own_words(rules, line, offers):
    assert complete(line, Game(f"rules {rules}; add Ada pc").view(), True, {}) == offers


WORDS = [
    *VERBS,
    "Ada",
    "Zib",
    "zib2",
    "1-3",
    "foes",
    ",",
    ":",
    '"',
    "'",
    "=",
    "3",
    "-1",
    "d6",
    "nat",
    "force",
    "hp=",
    "of",
]
WORDS += ["Hall", "Yard", "Door", "in", "goblin", "Heroes", "wave=2", "hp=roll", "zone=Hall", "defend", "none", "1"]
WORDS += ["until", "start", "save", "dex", "with", "before", "rounds", "attack=x", "9" * 30, "²", "٣", "all", "''", "+"]


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.sampled_from(list(VERBS)), st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6), st.booleans())
def test_any_line_is_done_or_refused_cleanly(verb, words, as_player):
    fight = Fight(seed=1)
    fight.do(CAST.replace(";", "\n") + "\nzone Hall\nzone Yard\nfixture Door in Hall\nplace all Hall\nstart")
    before = fight.view()
    try:
        fight.do(" ".join([verb, *words]), by="Ada" if as_player else "gm")
    except Refused:
        assert fight.view() == before


def test_a_lone_s_is_not_a_plural():
    assert Game("zone R; zone S; border R S").view().zones[0].exits[0].to == "S"


def test_the_end_of_a_name_will_do_unless_it_is_ambiguous_or_secret():
    game = Game("add Ada pc; add Old Red Wyrm hp=9; add 2 Dire Cur hp=9; add Pale Lady hidden; add Grey Cur hp=9")
    game.do("damage wyrm 1; damage red wyrm 1; damage cur 2 3")
    assert (game["Old Red Wyrm"].hp, game["Dire Cur 2"].hp) == (7, 6)
    assert "could be" in game.refused("damage cur 1d4")
    assert "nobody called 'lady'" in game.refused("look lady", by="Ada")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("next; next", "Give `next` a line of its own"),
        ("damage Zib 1 3; next", "Give `next` a line of its own"),
        ('add Bo like="wizard 3"; start', "Give `start` a line of its own"),
        ("Ada: queue attack Zib 1; attack Nobody", "nobody called 'Nobody'"),
        ("Adda: queue attack Zib 1; done", "Ada"),
        ('damage "Zib;" next', "nobody called"),
    ],
)
def test_a_semicolon_is_blamed_only_where_it_joins_no_commands(line, cause):
    fight = Fight(seed=1)
    fight.do("system players-first\nadd Ada pc\nadd 2 Zib hp=9\nstart")
    with pytest.raises(Refused, match=cause):
        fight.do(line)
