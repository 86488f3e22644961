import random
import re
from pathlib import Path

import pytest

from fracas.books import shelf
from fracas.books.notation import abilities, meanings
from fracas.books.notation.abilities import read_ability
from fracas.books.notation.meanings import read_meaning
from fracas.language.weapons import read_weapon
from fracas.model.errors import Malformed
from fracas.model.notation import ability_line, meaning_text, weapon_text

AS_PRINTED = [
    "fire breath: area, 16d6 fire, save dex 17 half, recharge 5",
    "mend: 1 ally, heal 1d8+3, bonus action, 2/day",
    "war cry: 3 allies, heartened 1 minute, concentration",
    "tail swipe: attack with tail, legendary 1",
    "regrowth: at turn start, heal 10, unless fire or acid",
    "acid blood: when hit in melee, attacker, 1d6 acid",
    "sting: 1 enemy, save con 11 or 3d6 poison and poisoned 1 hour, half on a success, fail by 5 unconscious",
    "gaze: 1 enemy, save wis 13 or frightened 1 minute, save ends, and prone, then immune",
    "trip: 1 enemy, save str 13 if target at most large or target hurt or prone",
    "doze: level 1, area, range 90, up to 5d8 hit points, +2d8 per level, asleep 1 minute",
    "nap: level 1, area, up to 2d8 hit dice, or one of 4+1 hit dice, asleep 4d4 turns, no higher slot",
    "shoo: all enemies, roll 2d6 against 5+rank-level, up to 2d6 hit dice, at least one, flees",
    "grip: area, up to 1d4 creatures, save spells at -2 if alone or held 1 turn",
    "fumes: area, save death if target hd at most 4 unless target immune poison or dies",
    "wither: 1 enemy, melee attack +19-thac0, drain 1 level",
    "brute: deals double damage if target rank at most 3, attackers always hit if melee",
    "wish: level 9, by hand: Anything, with commas: and colons",
]
ATTACKS = [
    "bite +4 2d4+2 piercing, plus 1d6 fire, save str 11 or prone",
    "claws +4 2d4+2 slashing, save con 10 or paralyzed 1 minute, save ends",
    "sword +6 2d8+4 slashing magical",
    "coil +6 2d8 bludgeoning reach x2, grappled until cleared, escape 16, note: One at a time, no more",
]
BOOKS = sorted(shelf.FOLDER.glob("**/*.txt"))


@pytest.mark.parametrize("line", AS_PRINTED)
def test_an_ability_prints_as_it_was_typed(line):
    assert ability_line(read_ability(line)) == line


@pytest.mark.parametrize("line", ATTACKS)
def test_an_attack_prints_as_it_was_typed(line):
    assert weapon_text(read_weapon(line)) == line


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("x: Area , 2d6 + 3 Fire damage, save Dexterity DC 12.", "x: area, 2d6+3 fire, save dex 12 half"),
        ("x: heal 3, Recharge 5-6", "x: heal 3, recharge 5"),
        ("x: 1 target, save con 11 or 3d6 poison half", "x: 1 creature, save con 11 or 3d6 poison, half on a success"),
        ("x: 1 enemy, prone, 2 per day", "x: 1 enemy, prone until cleared, 2/day"),
        ("x: +1 to hit, adv saves", "x: +1 attacks, advantage on saves"),
        ("x: resistance to cold and fire", "x: resist cold, resist fire"),
    ],
)
def test_other_ways_to_type_it_give_the_same(typed, clean):
    assert ability_line(read_ability(typed)) == clean


def test_commas_between_a_weapon_s_own_words_are_not_a_rider():
    assert read_weapon("sword, +5, 1d8+3, slashing, reach") == read_weapon("sword +5 1d8+3 slashing reach")
    assert weapon_text(read_weapon("bite +4 2d6, prone, x2")) == "bite +4 2d6 x2, prone until cleared"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("x: 1 ally, heal 1d8, bonus acton", "Can't read 'bonus acton'. The nearest that would work is 'bonus action'"),
        ("x: 3 alies, heal 2", "'3 allies'"),
        ("x: area, 2d6 fire, rechage 5", "'recharge 5'"),
        ("x: 1 enemy, 2d6 thundr", "For 'thundr', did you mean thunder?"),
        ("x: 1 enemy, save con 11 or 3d6+1 posion half", "did you mean poison?"),
        ("x: 1 enemy, 2d6 fire eech turn", "'1d6 fire each turn'"),
        ("x: 1 enemy, stunned 2 runds", "Can't read 'stunned 2 runds'"),
        ("x: 1 enemy, heal 1d8+wiz", "'wiz' is not a figure"),
        ("x: 1 ally, +2 attacks", "would always be on"),
        ("x: attacker, 1d6 acid", "needs a trigger"),
        ("x: 1 enemy, save dex 12 half", "no damage to spare"),
        ("x: 1 enemy, 2 allies, heal 3", "goes against an earlier clause"),
        ("x: at turn start, heal 3, unless fyre", "Did you mean fire"),
        ("x: area, at least one, flees", "needs `up to 2d8 hit dice`"),
        ("x: heal 3, no higher slot", "needs `level N`"),
        ("x: 1 ally, heal 1+rank", "'rank' is not a figure"),
        ("just words", "Begin with a name"),
    ],
)
def test_a_line_that_can_t_be_played_is_refused_with_its_cause(line, says):
    with pytest.raises(Malformed, match=re.escape(says)):
        read_ability(line)


@pytest.mark.parametrize("book", BOOKS, ids=lambda path: str(path.relative_to(shelf.FOLDER)))
def test_every_entry_of_a_book_prints_and_reads_back(book):
    entries = list(shelf.entries_in(book.read_text(encoding="utf-8")))
    assert len({(each.name, each.is_meaning) for each in entries}) == len(entries) > 0
    for entry in entries:
        if entry.is_meaning:
            meaning = read_meaning(entry.name, entry.text)
            assert read_meaning(entry.name, meaning_text(meaning)) == meaning
        else:
            ability = read_ability(entry.text)
            assert read_ability(ability_line(ability)) == ability


def test_every_example_in_the_manual_can_be_read():
    manual = (Path(__file__).parent.parent / "docs/reference/notation.md").read_text(encoding="utf-8")
    lines = [line for block in re.findall(r"```book\n(.*?)```", manual, re.DOTALL) for line in shelf.entries_in(block)]
    assert len(lines) > 20
    for entry in lines:
        assert read_meaning(entry.name, entry.text) if entry.is_meaning else read_ability(entry.text)


def test_any_line_is_refused_or_reads_back_the_same():
    dice, read = random.Random(5), 0
    clauses = [*abilities.EXAMPLES, *meanings.EXAMPLES, "and prone", "if melee", "note: a, b"]
    words = [
        *" ".join(clauses).split(),
        *["(", ")", ",", ":", "-", "+", "/", "é", "0", "99999999999", "d0", "or", "and", "if", "self"],
    ]
    for _ in range(3000):
        parts = dice.sample(clauses, dice.randint(1, 4))
        if dice.random() < 0.6:
            mangled = parts[0].split()
            at = dice.randint(0, len(mangled))
            mangled[at : at + dice.randint(0, 1)] = dice.sample(words, dice.randint(0, 3))
            parts[0] = dice.choice((" ", " ", "")).join(mangled)
            dice.shuffle(parts)
        line = "x: " + dice.choice((", ", ", ", ", ", " ")).join(parts)
        try:
            ability = read_ability(line)
        except Malformed:
            continue
        read += 1
        assert read_ability(ability_line(ability)) == ability, line
    assert read > 200
