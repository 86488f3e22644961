"""The books' own lines with slips in them: each is refused, or else can be played, undone, saved and opened."""

import re
from contextlib import suppress
from random import Random

import pytest
from effort import TIMES
from mutating import mutated

from fracas import Fight, Refused
from fracas.books import shelf
from fracas.books.notation.abilities import read_ability
from fracas.conformance.players import random_answer
from fracas.home import books

ENTRIES = [
    each for path in sorted(shelf.FOLDER.rglob("*.txt")) for each in shelf.entries_in(path.read_text(encoding="utf-8"))
]
PLAYED = [re.split(r",? *(?:note|by hand):", each.text.partition(":")[2])[0] for each in ENTRIES if not each.is_meaning]
CLAUSES = sorted({clause.strip() for each in PLAYED for clause in each.split(",")} - {""})
MEANINGS = [each.text for each in ENTRIES if each.is_meaning]
AMOUNTS = ["0", "1", "999999999", "1000d6", "1/0", "1/(level-5)", "0-9", "dice(0-1,6)", "dice(9999,0)", "slot", "0.5"]
ODD = [*AMOUNTS, "(", ")", ":", ",", "=", "#", "if", "and", "İ", "🐉", "\x1b", "\x00", "\u2028", "x" * 61]
CAST = 'add Ada pc like="wizard 5"\nadd Bo pc hp=30 source=none\nadd 2 goblin hp=40\nadd Imp hidden hp=9 source=none'
MAP = "zone Lane\nplace all Lane"


def slipped(text, dice):
    text = ", ".join(mutated(text.split(", "), CLAUSES, dice))
    if numbers := list(re.finditer(r"\b[0-9]+(d[0-9]+)?\b", text)) * (dice.random() < 0.6):
        at = dice.choice(numbers)
        text = text[: at.start()] + dice.choice(AMOUNTS) + text[at.end() :]
    return " ".join(mutated(text.split(), ODD, dice)) if dice.random() < 0.2 else text


def play(fight, dice, *commands):
    """Gives how many were done."""
    done = 0
    for command in commands:
        before = fight.view(log=0)
        try:
            fight.do(command)
        except Refused:
            assert fight.view(log=0) == before
            continue
        done += 1
        for _ in range(10):
            if not (view := fight.view(log=0)).asks:
                break
            with suppress(Refused):
                fight.do(random_answer(dice, view, view.asks[0]))
    return done


@pytest.mark.parametrize("seed", range(2 * TIMES))
def test_ability_lines(seed):
    dice, used = Random(seed), 0
    for number in range(40):
        line = f"trick: {slipped(dice.choice(PLAYED), dice)}"
        fight = Fight(seed=seed)
        try:
            read_ability(line)
            fight.do(f'{CAST}\n{dice.choice(("", MAP))}\nsystem players-first\nset Ada ability="{line}"\nstart')
        except Refused:
            continue
        aims = ("", " on Goblin 1", " on Goblin", " on Bo")
        used += any(play(fight, dice, f"force Ada: use trick{aim}") for aim in dice.sample(aims, 4))
        play(fight, dice, "options Ada", "force Ada: attack Goblin 1", "next", "Goblin 1: attack Ada", "next", "undo")
        assert fight.view("Bo").combatants
        assert Fight.restore(fight.export(), f"copy {number}").view() == fight.view(), line
    assert used > 10


@pytest.mark.parametrize("seed", range(2 * TIMES))
def test_books(seed):
    dice, added = Random(seed), 0
    for _ in range(70):
        lines = [
            f"trick: {slipped(dice.choice(PLAYED), dice)}",
            f"meaning glad = {slipped(dice.choice(MEANINGS), dice)}",
        ]
        text = "\n".join(mutated(dice.sample(lines, dice.randint(1, 2)), ["# Mine", "", "\ufeff", *lines], dice))
        before = [path.read_bytes() for path in shelf.own_folder().glob("*")]
        try:
            _, found, _ = books.add(text, "mine.txt")
        except Refused as refusal:
            assert str(refusal).startswith("mine.txt")
            assert [path.read_bytes() for path in shelf.own_folder().glob("*")] == before
            continue
        added += 1
        assert books.read((shelf.own_folder() / "mine.txt").read_text(encoding="utf-8"), "mine.txt") == found
        fight = Fight(seed=seed)
        fight.do(f"{CAST}\nsystem players-first\nstart")
        blows = ("force Ada: attack Goblin 1", "force Goblin 1: attack Ada", "save Ada dex 10", "next", "next")
        assert play(fight, dice, "set Ada knows=trick", "effect all glad", "Ada: use trick on Goblin 1", *blows)
    assert added > 5


@pytest.mark.parametrize("seed", range(TIMES))
def test_a_book_that_is_spoiled_where_it_is_kept_stops_no_other_fight(seed):
    dice, whole = Random(seed), b"trick: 1 ally, heal 1d8+3, 2/day\nmeaning glad = +1d4 attacks, resist cold\n"
    for number in range(20):
        shelf.own_folder().mkdir(parents=True, exist_ok=True)
        spoiled = bytes(mutated(whole, b"\x00\xff\n:=(", dice))[: dice.randrange(20, 120)]
        (shelf.own_folder() / f"mine{number}.txt").write_bytes(spoiled)
        fight = Fight(seed=seed)
        fight.do("add Ada pc hp=9\nadd Grik hp=9\nstart")
        play(fight, dice, "set Ada knows=trick", "effect Ada glad", "force Ada: attack Grik")
        (shelf.own_folder() / f"mine{number}.txt").unlink()


@pytest.mark.parametrize(
    ("line", "limit"), [(f"trick: {'a' * 2_001}", "2,000"), (f"trick: self, heal 1, note: {'a' * 4_001}", "4,000")]
)
def test_the_longest_line_of_a_book(line, limit):
    with pytest.raises(Refused, match=f"mine.txt, line 2: .*{limit}"):
        books.add(f"# Mine\n{line}", "mine.txt")
    assert books.names() == []
