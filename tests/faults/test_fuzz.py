"""Whatever is typed, the answer is a result or a refusal, and the fight can still be seen, saved and opened."""

import re
from contextlib import suppress
from importlib.resources import files
from random import Random

import pytest
from effort import TIMES
from hypothesis import given, settings
from hypothesis import strategies as st
from mutating import mutated

from fracas import Fight, Refused, compare
from fracas.conformance.players import ROSTERS, random_answer
from fracas.dice.keyed import faces
from fracas.dice.notation import parse_dice, parse_formula, reparse, terms, write
from fracas.dice.rolling import check_total, throw
from fracas.home import catalog
from fracas.initiative.catalog import on_trial, read_system
from fracas.language.grammar import VERBS
from fracas.post.posts import status_post

SEEDED = settings(max_examples=400 * TIMES, derandomize=True, deadline=None, database=None)
NUMBERS = ["0", "1", "-1", "2", "20", "1000", "999999999", "1000000001", "9" * 30, "0.5", "1e9", "٣", "²", "nan", "inf"]
DICE = [
    *NUMBERS,
    "d",
    "d6",
    "2d6",
    "1000d1000000",
    "d%",
    "!",
    "kh",
    "kl1",
    "dl",
    "+",
    "-",
    "*",
    "/",
    "x",
    "(",
    ")",
    " ",
]
FORMULA = [*DICE, ",", "<", "==", "init", "hp", "hd", "round", "score", "turn", "roll", "target", "size", "holds"]
FORMULA += [f"{name}(" for name in ("min", "if", "floor", "dice", "best", "mean", "count", "has", "given", "declared")]
ODD = [
    *NUMBERS,
    "1000d1000000",
    "d1",
    "1/0",
    '"',
    "'",
    ":",
    ",",
    ";",
    "=",
    "#",
    "all",
    "party",
    "foes",
    "none",
    "force",
]
ODD += [
    "Ada",
    "Bandit",
    "Bandit 1-3",
    "Mastiff A",
    "Yard",
    "Cart",
    "Cellar",
    "something",
    "gm",
    "İ",
    "ß",
    "🐉",
    "x" * 61,
]
ODD += [
    f"{key}={value}"
    for key in ("hp", "at", "a", "init", "side", "zone", "hd", "speed", "owner")
    for value in ("", "0", "-5", "999999999", "0.1", "Ada")
]
HAS_FORMULA = re.compile(r'(score|roll|passes|target|turns|number|foe|draws|later_if) = "')
SYSTEMS = [each.id for each in catalog.systems()]


def text_of(pieces):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=10).map("".join)


@SEEDED
@given(text_of(DICE) | st.text(max_size=12))
def test_dice(text):
    try:
        written = write(reparse(write(parse_dice(text))))
    except Refused:
        return
    total = throw(written, faces(1, "key", 0))[0]
    assert throw(write(parse_dice(text)), faces(1, "key", 0))[0] == total
    with suppress(Refused):
        assert abs(check_total(written, float(total)) - total) < max(0.02, abs(total) / 1e12)


@SEEDED
@given(text_of(FORMULA) | st.text(max_size=12))
def test_formulas(text):
    try:
        node = parse_formula(text)
    except Refused:
        return
    assert terms(reparse(write(node))) == terms(node)


@pytest.mark.parametrize("seed", range(12 * TIMES))
def test_commands(seed):
    dice, fight = Random(seed), Fight(seed=seed)
    fight.do(f"{catalog.examples()['mill']}\nadd Grik hp=9 zone=Yard\nadd 6 Zib hp=4 zone=Lane")
    fight.do(f"system {dice.choice(SYSTEMS)}\nstart")
    examples, done = [verb.example.split() for verb in VERBS.values()], 0
    for _ in range(5_000):  # most are refused, and more of them once the examples' cast has been removed
        if done == 50:
            break
        lines = [" ".join(mutated(dice.choice(examples), ODD, dice)) for _ in range(dice.choice((1, 1, 1, 2)))]
        if any(re.search(r"\b(end|1000)\b", line) for line in lines) and dice.random() < 0.95:
            continue  # which would leave little to try, or make it slow
        if (view := fight.view(log=0)).asks and dice.random() < 0.5:
            lines = [random_answer(dice, view, view.asks[0])]
        with suppress(Refused):
            fight.do("\n".join(lines), by=dice.choice(("gm", "gm", "gm", "Ada")))
            done += 1
    assert done == 50 and status_post(fight, "discord").messages
    assert Fight.restore(fight.export(), "copy").view() == fight.view()


@pytest.mark.parametrize("seed", range(8 * TIMES))
def test_system_files(seed):
    dice, folder, accepted = Random(seed), files("fracas") / "initiative/systems", 0
    texts = [(folder / f"{name}.toml").read_text(encoding="utf-8") for name in SYSTEMS]
    short = [line for text in texts for line in text.splitlines() if re.fullmatch(r"\w+ = .{1,50}|\[[\w.]+\]", line)]
    for _ in range(40):
        formulas = ["".join(dice.choices(FORMULA, k=dice.choice((1, 1, 3)))) for _ in range(4)]
        others = [*dice.choices(short, k=6), *(f'{dice.choice(short).split()[0]} = "{each}"' for each in formulas)]
        lines = mutated(dice.choice(texts).splitlines(), others, dice)
        if changeable := [at for at, line in enumerate(lines) if HAS_FORMULA.match(line)]:
            at = dice.choice(changeable)
            lines[at] = dice.choice((lines[at], f'{lines[at][:-1]} {dice.choice("+-*/")} {formulas[0]}"'))
        try:
            system = read_system("\n".join(lines), "house.toml", "house")
        except Refused as refusal:
            assert str(refusal).startswith("house.toml: ")
            continue
        accepted += 1
        fight = Fight(seed=seed)
        with on_trial(system), suppress(Refused):
            fight.do(f"{ROSTERS['a crowd']}\nsystem {system.id}")
            compare(fight, [system.id], fights=2, engine="table")
            for command in ["start", *["next"] * 12]:
                view = fight.view(log=0)
                fight.do(random_answer(dice, view, view.asks[0]) if view.asks else command)
    assert accepted > 3
