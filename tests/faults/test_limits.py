"""Past each limit of docs/reference/language.md comes a refusal, under a cap on memory and on time."""

import subprocess
import sys

import pytest

from fracas import Fight, Refused

MEMORY, SECONDS = 1_000_000_000, 20  # far above what a refusal takes, so they stop only a runaway
CAST = "add Ada pc hp=9\nadd Grik hp=9"
TRICK = 'ability="t{}x{{0}}: self, heal 1"'


def lines(form, count):
    return "\n".join(form.format(number) for number in range(count))


PAST = {
    "combatants": ("add 999 Zib", "1,000"),
    "a billion combatants": ("add 1000000000 Zib", "1,000"),
    "dice": ("damage Grik 1001d6", "1,000 dice"),
    "a billion dice": ("damage Grik 1000000000d6", "1,000 dice"),
    "sides": ("damage Grik d1000001", "1,000,000"),
    "number": (f"damage Grik {'9' * 300}", "1,000,000,000"),
    "nesting": (f"damage Grik {'(' * 150}1{')' * 150}", "deep"),
    "bytes": ("#" * 1_000_001, "1 MB"),
    "lines": ("why\n" * 10_001, "10,000"),
    "line": (f"ask {'a' * 2_000}", "2,000"),
    "name": (f"add {'a' * 61}", "60"),
    "zones": (lines("zone Z{}", 501), "500"),
    "fixtures": (f"zone Hall\n{lines('fixture F{} in Hall', 2_001)}", "2,000"),
    "waves": ("wave 2: add Zib\n" * 201, "200"),
    "effects": (f"add 98 Zib\n{lines('effect all mark{}', 51)}", "5,000"),
    "stats": (lines("set Ada own{}=1", 101), "100"),
    "attacks": (lines('set Ada attack="axe{} +1 d6"', 101), "100"),
    "counters": (lines("counter Ada c{} 1", 101), "100"),
    "swings": ("start\nforce Ada: attack Grik x21", "20"),
    "orders": (f"Ada: queue {'attack Grik; ' * 21}", "20"),
    "attacks in a line": (f"add 998 Zib\nstart\nforce Zib: attack {'Ada, ' * 50}Grik", "10,000"),
    "work, in dice": ("heal Ada 1000d6\n" * 10_000, "too much work"),
    "work, in events": ("add 998 Zib hp=99999\n" + "damage Zib 1\n" * 9_999, "too much work"),
    "work, in lines": ("add 998 Zib\nstart\n" + "next\n" * 9_998, "too much work"),
    "work, in comings and goings": ("start\n" + "add Imp\nremove Imp\n" * 4_999, "too much work"),
    "work, in lines that wait": ("add 998 Zib\ndice typed\nheal Ada d6\n" + "heal Zab 1\n" * 9_997, "too much work"),
    "undos": ("undo\nredo\n" * 51, "100"),
    "abilities": (lines('set Ada ability="trick{}: self, heal 1"', 401), "400 abilities"),
    "abilities in a fight": (lines("add Imp{0}x " + " ".join(map(TRICK.format, range(50))), 101), "5,000"),
    "meanings": (lines("meaning mood{} = +1 attacks", 5_001), "5,000 meanings"),
    "clauses": (f'set Ada ability="mend: self{", heal 1" * 40}"', "40 clauses"),
    "modifiers": (f"meaning glad = {', '.join(['+1 attacks'] * 41)}", "40 modifiers"),
    "work, in answers": ("add 998 Zib\n" + "look Ada\n" * 9_999, "too much work"),
}


def capped(*arguments, stdin=""):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    command = [sys.executable, "-m", "fracas", *map(str, arguments)]
    limit = cap if sys.platform == "linux" else None
    run = subprocess.run(command, input=stdin, text=True, capture_output=True, check=False, preexec_fn=limit)
    assert run.returncode in (1, 2) and run.stderr.startswith("fracas: "), run.stderr[-500:]
    return run.stderr


@pytest.mark.parametrize("name", PAST)
def test_commands(name):
    fight, (text, limit) = Fight.create("night", CAST), PAST[name]
    before = fight.export()
    assert limit in capped("do", "night", "-", stdin=text).rpartition("): ")[2]
    assert fight.export() == before


def test_the_most_lines_are_not_too_much_work_in_a_usual_fight():
    fight = Fight(seed=1)
    fight.do(f"{CAST}\nadd 15 Zib\nstart")
    fight.do("next\n" * 9_999)
    assert fight.view(log=0).round == 3_334


def test_the_biggest_encounter_is_not_too_much_work():
    fight = Fight(seed=1)
    fight.do(
        "\n".join((lines("zone Z{}", 500), lines("add Imp{}x hp=1d8", 1_000), lines("place Imp{}x Z1", 1_000), "start"))
    )
    assert [who.zone for who in fight.view(log=0).combatants] == ["Z1"] * 1_000


@pytest.mark.parametrize("hidden", [1, 998])
def test_a_player_has_100_lines_however_much_is_hidden(hidden):
    fight = Fight(seed=1)
    fight.do(f"{CAST}\nadd {hidden} Zib hidden")
    with pytest.raises(Refused, match="at most 100 commands"):
        fight.do("heal Ada 1\n" * 101, by="Ada")
    assert fight.do("heal Ada 1000d6\n" * 99 + "temp Ada 3", by="Ada")
    assert fight.view("Ada").combatants[0].temp_hp == 3


def test_a_player_cannot_read_a_long_log_100_times_at_once():
    fight = Fight(seed=1)
    fight.do(f"{CAST}\n" + "damage Ada 1\nheal Ada 1\n" * 1_500)
    with pytest.raises(Refused, match="too much work"):
        fight.do("log 3000\n" * 100, by="Ada")


@pytest.mark.parametrize(("by", "most"), [("gm", 10_000), ("Ada", 100)])
def test_lines_behind_open_questions(by, most):
    fight, batch = Fight(seed=1), "heal Ada d6\n" + "heal Ada 1\n" * (most // 2)
    fight.do(f"{CAST}\ndice typed")
    fight.do(batch, by=by)
    fight.do(batch, by=by)
    with pytest.raises(Refused, match=f"{most:,} of your lines"):
        fight.do(batch, by=by)
    assert fight.do("roll Ada 3", by=by)


def test_held_lines_count_toward_the_work_of_a_later_step():
    fight = Fight(seed=1)
    fight.do(f"{CAST}\ndice typed")
    fight.do("heal Ada d6\n" + "heal Ada 1\n" * 9_999)
    with pytest.raises(Refused, match="too much work"):
        fight.do("heal Ada 1\n" * 10_000)


def test_commands_that_wait_for_answers():
    fight = Fight(seed=1)
    fight.do(f"{CAST}\ndice typed")
    for _ in range(200):
        fight.do("damage Grik d6")
    with pytest.raises(Refused, match="200 commands"):
        fight.do("damage Grik d6")


@pytest.mark.parametrize(
    ("arguments", "size", "limit"),
    [
        (("restore",), 4_000_000_000, "256 MB"),
        (("import",), 4_000_000_000, "30 MB"),
        (("systems", "add"), 10**9, "0.1 MB"),
        (("compare",), 10**9, "1 MB"),
        (("books", "add"), 10**9, "2 MB"),
    ],
)
def test_files(arguments, size, limit, tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as file:
        file.truncate(size)  # which takes no room
    assert limit in capped(*arguments, path)
