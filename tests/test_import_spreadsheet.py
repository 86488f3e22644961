"""Sheets as people save them. Every sample was made up for these tests."""

import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from fracas.library import importing
from fracas.library.document import MOST_BYTES, Document
from fracas.library.readers.spreadsheet import sheets as sheet_reader
from fracas.library.report import Report
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature

CLEAN = """Name,HP,AC,Dex,Attack,To Hit,Damage,Luck Points,Lair
Fée,7,15,14,thorn,+4,1d6+2,0.5,hedge
Toll Troll,40,12,8,club,+6,2d8,3,bridge
"""
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def imported(data, name="pasted", armour=""):
    report = Report()
    importing.read(Document(name, data if isinstance(data, bytes) else data.encode(), "x", armour), report)
    return report


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return saved.getvalue()


def test_a_clean_sheet():
    report = imported(CLEAN)
    stats = {"ac": 15, "dex": 14, "luck_points": 0.5}
    weapons = (Weapon("thorn", 4, "d6 + 2"),)
    assert report.creatures[0] == Creature("Fée", "any", "x", 7, stats=stats, weapons=weapons, text="Lair: hedge")
    assert (len(report.creatures), report.remarks) == (2, [])


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace(",", ";").replace("0.5", "0,5"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\r\n" + CLEAN.replace(",", ";"),
        "Foes of the march,,\n\n" + CLEAN.replace("\n", "\n,,,\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("Name,HP,AC,Dex", " MONSTER ,hit points,Armour  Class,Dexterity"),
        CLEAN.replace(",40,12,8,club,+6", ",40.0,12.0,8.0,club,6"),
        CLEAN.replace("Toll", CLEAN.splitlines()[0] + "\nToll"),
        workbook(Foes=[["Foes"], [], *ROWS[:2], ["Toll Troll", 40.0, 12, 8, "club", 6, "2d8", 3, "bridge"]]),
    ],
    ids=range(10),
)
def test_however_it_was_saved(data):
    report = imported(data)
    assert report.creatures == imported(CLEAN).creatures
    named = {CLEAN.replace(",", "\t").encode("utf-16"): ["UTF-16"], CLEAN.encode("cp1252"): ["Windows-1252"]}
    assert [each.text.partition(".")[0] for each in report.remarks] == [
        f"It was read as {name}" for name in named.get(data, [])
    ]


def test_cells_with_more_than_a_number():
    (newt,) = imported('Name,HP,AC,Speed,CR\nNewt,7 (2d6),15 (leather),"30 ft., swim 20 ft.",1/4').creatures
    assert (newt.rules, newt.hp, newt.hp_dice, newt.stats) == ("5e", 7, "2d6", {"ac": 15, "speed": 30, "cr": 0.25})
    assert "leather" in newt.text and "swim" in newt.text


@pytest.mark.parametrize(
    ("cell", "weapons"),
    [
        ("Spear: +4 to hit, 1d6 + 2 piercing", [Weapon("Spear", 4, "d6 + 2", "piercing")]),
        ("bite +3 (1d4), claw +2 (1d6)", [Weapon("bite", 3, "d4"), Weapon("claw", 2, "d6")]),
        ("2 x claw (1d3)", [Weapon("claw", None, "d3", swings=2)]),
        ('[[""peck"", 3, 1, 4, 4], [""peck"", 3, 1, 4, 4]]', [Weapon("peck", 3, "2d4 + 1", swings=2)]),
    ],
)
def test_attacks_in_one_cell(cell, weapons):
    assert list(imported(f'Name,HP,Attacks\nNewt,3,"{cell}"').creatures[0].weapons) == weapons


def test_rules_come_from_the_columns():
    (newt,) = imported("Name,HD,AC,THAC0,Damage,MV\nNewt,2+1,7,17,1-6,90' (30')").creatures
    assert (newt.rules, newt.hp, newt.weapons) == ("osr", 10, (Weapon("attack", 2, "d6"),))
    assert newt.stats == {"ac": 12, "thac0": 17, "level": 2, "move": 90, "speed": 30}
    (owl,) = imported("Name,Skill,Stamina,Initiative,Armour,Damage\nOwl,5,8,3,1,as Small Beast").creatures
    assert (owl.rules, owl.hp, owl.stats) == ("troika", 8, {"skill": 5, "tokens": 3, "armour_points": 1})


@pytest.mark.parametrize(
    ("header", "flag", "found"),
    [("AC,Luck", "", []), ("AC,Luck", "descending", [12]), ("AC,CR", "", [7]), ("DAC,X", "", [12]), ("AAC,X", "", [7])],
)
def test_a_low_armour_class_needs_evidence(header, flag, found):
    report = imported(f"Name,HP,{header}\nNewt,3,7,1", armour=flag)
    assert [each.stats["ac"] for each in report.creatures] == found
    assert ["--ac descending" in each.text for each in report.remarks] == ([] if found else [True])


def test_the_export_reads_back():
    report = imported(
        "Name,Rules,Source,HP,Hit Dice,AC,Attacks,Flags,Counters,move,init,hd,resist,note,Text\n"
        "'=1+1,osr,Mine,9,2d8,7,sword +1 +5 d8 + 3 slashing reach x2; bow (No. 2) d6 range 80; cold stare,boss slow,"
        'legendary 3; last gasp 1,12,\'-1,d8,"fire,cold",Shy,"\'- one\ntwo"\nBare,any\n'
    )
    weapons = (
        Weapon("sword +1", 5, "d8 + 3", "slashing", reach=True, swings=2),
        Weapon("bow (No. 2)", None, "d6", range=80),
        Weapon("cold stare"),
    )
    stats, words = {"ac": 7, "move": 12, "init": -1}, {"hd": "d8", "resist": "fire,cold", "note": "Shy"}
    counters = {"legendary": 3, "last gasp": 1}
    full = Creature("=1+1", "osr", "Mine", 9, "2d8", stats, words, ("boss", "slow"), weapons, counters, "- one\ntwo")
    assert (report.creatures, report.remarks) == ([full, Creature("Bare", source="x")], [])


def test_bad_rows_are_named_while_the_rest_come_in():
    report = imported('Name,HP,AC,Notes\nNewt,3,12,"two\nlines"\nEel,lots,12\nApe, Red,4,12,x\nPike,5,13\n')
    assert [each.name for each in report.creatures] == ["Newt", "Pike"]
    assert [(each.kind, each.line, each.name) for each in report.remarks] == [
        ("skipped", 4, "Eel"),
        ("skipped", 5, "Ape"),
    ]


def test_every_sheet_is_read_and_a_date_is_no_hit_dice():
    dated = [["Name", "HP", "HD"], ["Imp", 3, datetime.date(2020, 1, 1)]]
    report = imported(workbook(One=ROWS, Two=dated, Loot=[["gold"]]))
    assert [(each.name, each.hp_dice) for each in report.creatures] == [("Fée", ""), ("Toll Troll", ""), ("Imp", "")]
    assert [(each.kind, each.file) for each in report.remarks] == [
        ("left out", "pasted, Two"),
        ("left out", "pasted, Loot"),
    ]


@pytest.mark.parametrize(
    "text",
    ["Name, hit points, and so on are below.\nRead on.", "Imp: AC 6 [13], HD 1, ML 7\n", "STR\tDEX\tCON\n8\t14\t10\n"],
)
def test_text_is_not_a_sheet(text):
    assert not sheet_reader.claims(Document("note.md", text.encode()))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"xl/workbook.xml": b" " * (MOST_BYTES + 1)}), "unpacks to more than"),
        (lambda: zipped({"content.xml": "<a/>"}), ".ods"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"),
        (lambda: workbook(Wide=[["Name", "HP", *["x"] * 300]]), "256 columns"),
        (lambda: CLEAN.replace("Fée", '"Fée'), "quotation mark"),
        (lambda: "a,b\n1,2", "No header"),
    ],
)
def test_files_that_are_refused(make, cause):
    (remark,) = imported(make(), "foes.csv").remarks
    assert cause in remark.text


@pytest.mark.sweep
def test_mangled_sheets_give_creatures_or_remarks():
    dice = random.Random(5)
    titles = "HP,AC,HD,Dex,Attack,Attacks,Damage,To Hit,THAC0,MV,CR,Rules,Flags,Counters,Stamina,Skill,SV,Luck,size"
    junk = [
        "",
        "9" * 5000,
        "(" * 900,
        "1/0",
        "-3",
        "0",
        "12",
        "2d6",
        "0d0",
        "1e999",
        "²",
        "[[1]]",
        "[[",
        '"',
        ";",
        "\0",
    ]
    junk += ["+", ".", "x2", "range 5", "a +1", "osr", "1,5", "9" * 12, "d", "\n", '[["a",1,1,0]]', "x" * 140_000]
    found = 0
    for _ in range(800):
        header = ["Name", *dice.sample(titles.split(","), dice.randint(1, 12))]
        rows = [header, *(["Newt", *dice.choices(junk, k=len(header) - 1)] for _ in range(3))]
        report = imported("\n".join(map("\t".join, rows)))
        assert report.creatures or report.remarks
        found += bool(report.creatures)
    assert found > 100


def test_mangled_workbooks_give_creatures_or_remarks():
    dice = random.Random(5)
    whole = workbook(Foes=ROWS)
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(60):
        name = dice.choice(sorted(members))
        at = dice.randrange(len(members[name]))
        changed = members[name][:at] + dice.choice([b"<", b"99999999", b""]) + members[name][at + 1 :]
        for data in (zipped(members | {name: changed}), whole[: dice.randrange(4, len(whole))]):
            report = imported(data)
            assert report.creatures or report.remarks


@pytest.mark.parametrize(
    ("cells", "xp", "remarks"),
    [
        ("0,5;1.200", 1200, 0),
        ("0.5;1,200", 1200, 0),
        ("0,5;1,200", 1.2, 0),
        ("1;1.200", 1.2, 1),
        ("1;1.2E+03", 1200, 0),
    ],
)
def test_the_sheet_says_which_mark_is_decimal(cells, xp, remarks):
    report = imported(f"Name;HP;CR;XP\nNewt;3;{cells}")
    assert (report.creatures[0].stats["xp"], len(report.remarks)) == (xp, remarks)


@pytest.mark.parametrize(
    ("title", "bonus", "swings", "told"), [("Attack", 3, 1, "bonus"), ("Att", None, 3, "how many")]
)
def test_a_bare_number_for_an_old_school_attack(title, bonus, swings, told):
    report = imported(f"Name,HP,AC,{title},Damage,Morale\nImpy,7,12,3,1d4,7\n")
    assert [(each.bonus, each.swings) for each in report.creatures[0].weapons] == [(bonus, swings)]
    assert any(told in each.text for each in report.remarks)


@pytest.mark.parametrize(
    ("written", "types"),
    [
        ("Undead", "undead"),
        ("Medium undead (shapechanger)", "undead"),
        ("Fiend / Monstrosities", "fiend, monstrosity"),
        ("Boss", None),
        ("Giant insect", None),
        ("non-undead", None),
    ],
)
@pytest.mark.parametrize(
    "file",
    [
        "Name,HP,AC,Type\nWight,9,14,%s\n",
        "Name,HP,AC,Creature Type\nWight,9,14,%s\n",
        '{"name": "Wight", "hp": 9, "ac": 14, "type": "%s"}',
    ],
)
def test_a_type_is_one_that_abilities_can_ask_for(file, written, types):
    (wight,) = imported(file % written).creatures
    assert wight.words.get("type") == types
    assert f"Type: {written}" in wight.text
