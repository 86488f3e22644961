"""Nothing in a cell is lost or misread in silence. Every sample was made up for these tests."""

import json

import pytest
from helpers import Game

from fracas.language.weapons import read_weapon
from fracas.library import importing
from fracas.library.document import Document
from fracas.library.report import Report
from fracas.model.notation import weapon_text

BOTH = "1d8+2 piercing, plus 2d6 fire"


def imported(text, name="foes.csv"):
    report = Report()
    importing.read(Document(name, text.encode(), "x", "ascending"), report)
    return report


def row(header, *cells):
    return imported(f"Name,{header}\nYd," + ",".join(f'"{cell}"' for cell in cells))


def attacks(report):
    return [weapon_text(each) for each in report.creatures[0].weapons]


def typed(*texts):
    return [weapon_text(read_weapon(text)) for text in texts]


def said(report):
    return [each.text for each in report.remarks]


@pytest.mark.parametrize(
    ("damage", "played"),
    [
        ("1d8+2 fire", "1d8+2 fire"),
        ("1d8+2 piercing + 2d6 fire", BOTH),
        ("1d8+2 piercing plus 2d6 fire", BOTH),
        ("1d8 + 2 Piercing and 2d6 Fire", BOTH),
        ("1d8+2 piercing, 2d6 fire", BOTH),
        (BOTH, BOTH),
        ("6 (1d8+2) piercing damage plus 7 (2d6) fire damage", BOTH),
        ("1d8 cold + 3 fire + 1d4 holy", "1d8 cold, plus 3 fire, plus 1d4 holy damage"),
        ("3 piercing plus 1d6 fire", "3 piercing, plus 1d6 fire"),
        ("1d8 plus 2d6 fire", "1d8, plus 2d6 fire"),
        ("1d8 piercing, save str 11 or prone", "1d8 piercing, save str 11 or prone"),
    ],
)
@pytest.mark.parametrize(
    ("header", "cells", "name"),
    [
        ("Attack,To Hit,Damage", ["Bite", "+4", "{}"], "Bite"),
        ("Attack,Damage", ["Bite +4", "{}"], "Bite"),
        ("Attack,Damage", ["+4", "{}"], "attack"),
        ("To Hit,Damage", ["+4", "{}"], "attack"),
        ("Attack 2,To Hit 2,Damage 2", ["Bite", "+4", "{}"], "Bite"),
        ("Melee,Melee Damage", ["+4", "{}"], "melee"),
        ("Attack", ["Bite +4 {}"], "Bite"),
    ],
)
def test_each_part_of_the_damage_is_as_if_typed(header, cells, name, damage, played):
    report = row(f"HP,AC,{header}", 10, 12, *(cell.format(damage) for cell in cells))
    assert (attacks(report), said(report)) == (typed(f"{name} +4 {played}"), [])


def test_each_part_meets_its_own_resistance():
    (bite,) = attacks(row("HP,Attack,Damage", 10, "Bite +40", "4 piercing + 6 fire"))
    game = Game(f'system players-first; add Yd pc attack="{bite}"; add Grik hp=20 resist=fire ac=1; start', "auto")
    assert game.do("attack Grik")["Grik"].damage == 4 + 6 // 2


@pytest.mark.parametrize(
    ("attack", "damage", "played"),
    [
        ("bite +4, claw +3", "1d8 piercing, 1d4 slashing", ["bite +4 1d8 piercing", "claw +3 1d4 slashing"]),
        ("2 claws/1 bite", "1d6 cold/1d6 cold/1d6 acid + 1 fire", ["claws 1d6 cold x2", "bite 1d6 acid, plus 1 fire"]),
        ("2 claws, 1 bite", "1d8 bite, 1d4 claw", ["claws 1d4 x2", "bite 1d8"]),
        ("bite +4 (1d8 acid + 2d6 fire), claw +2 (1d8)", "", ["bite +4 1d8 acid, plus 2d6 fire", "claw +2 1d8"]),
    ],
)
def test_several_attacks_each_get_their_own(attack, damage, played):
    report = row("HP,Attacks,Damage", 10, attack, damage)
    assert (attacks(report), said(report)) == (typed(*played), [])


@pytest.mark.parametrize("title", ["", " 2"])
@pytest.mark.parametrize(
    ("damage", "rest"),
    [
        ("1d6+", "+"),
        ("1d6o", "o"),
        ("1d6 + STR", "+ STR"),
        ("1d6 + poison", "+ poison"),
        ("1d6 or 1d10", "1d10"),
        ("1d6/1d10", "1d10"),
        ("1d6 (1d10 two-handed)", "(1d10 two-handed)"),
        ("1d6 plus 1d4 rounds of sleep", "plus 1d4 rounds of sleep"),
        ("1d6 plus 0d0 fire", "plus 0d0 fire"),
    ],
)
def test_damage_that_is_not_played_is_named(title, damage, rest):
    report = row(f"HP,Attack{title},Damage{title}", 10, "Bite +4", damage)
    assert (attacks(report), said(report)) == (typed("Bite +4 1d6"), [f"'{rest}' in Damage{title} '{damage}'"])
    assert damage in report.creatures[0].text


@pytest.mark.parametrize(
    ("attack", "rest"), [("Bite +4o 1d6", "+4o"), ("Bite +4 1d6o", "1d6o"), ("Bite +4 1d6 + poison", "+ poison")]
)
def test_so_is_the_rest_of_an_attack(attack, rest):
    assert said(row("HP,Attack", 10, attack)) == [f"'{rest}' in Attack '{attack}'"]


def test_a_type_that_the_attack_contradicts_is_named():
    assert said(row("HP,Attack,Damage", 10, "Bite +4 1d6 fire", "1d6 cold")) == ["'cold' in Damage '1d6 cold'"]


def test_an_old_school_row_keeps_its_specials_beside_a_second_part():
    header = "HD,THAC0,Attacks,Damage,Save As"
    (plain,) = row(header, 2, 18, "1 bite/1 sting", "1d8/1d4 + poison", "F2").creatures
    (fiery,) = row(header, 2, 18, "1 bite/1 sting", "1d8 plus 1d6 fire/1d4 + poison", "F2").creatures
    assert plain.weapons[1].rider and "death" in plain.stats
    assert (fiery.weapons[1], fiery.stats) == (plain.weapons[1], plain.stats)
    assert weapon_text(fiery.weapons[0]) == "bite +1 d8, plus 1d6 fire"
    assert said(row(header, 2, 18, "1 sting", "1d4 + poison", "F2")) == []


@pytest.mark.parametrize("cell", ["3o", "1O", "1 2", "3 o", "10+", "10+2", "2d6+", "2d6o", "2o (4d8)"])
def test_mistyped_hit_points_are_refused(cell):
    report = row("HP,AC", cell, 12)
    assert (report.creatures, [cell in text for text in said(report)]) == ([], [True])


@pytest.mark.parametrize("cell", ["3o", "1O", "1l", "12-"])
@pytest.mark.parametrize("title", ["AC", "Dex", "Init", "Speed", "MV", "HD", "CR", "THAC0", "To Hit 2", "Ranged Range"])
def test_another_mistyped_number_is_left_out_and_named(title, cell):
    report = row(f"HP,{title}", 10, cell)
    assert (report.creatures[0].stats, said(report)) == ({}, [f"{title} '{cell}'"])


@pytest.mark.parametrize(("header", "cells"), [("AC,HP", [12, "22 (4d8+)"]), ("HP,AC", [22, "12+2"])])
def test_a_sound_number_is_kept_when_what_follows_is_not(header, cells):
    report = row(header, *cells)
    assert (report.creatures[0].hp, report.creatures[0].hp_dice, report.creatures[0].stats) == (22, "", {"ac": 12})
    assert said(report) == [f"all but the first number of {header[-2:]} '{cells[1]}'"]


@pytest.mark.parametrize(("hp", "points"), [("22 (4d8+4)", 22), ("7hp", 7), ("7 HP", 7), ("5/12", 12), ("9*", 9)])
@pytest.mark.parametrize("speed", ["30ft", "30 ft.", "30'", "30ft., fly 60ft.", "30 feet"])
def test_real_forms_are_still_read(hp, points, speed):
    report = row("HP,AC,Speed,Dex,Death", hp, "15 (natural armor)", speed, "14 (+2)", "12+")
    (creature,) = report.creatures
    assert (creature.hp, creature.stats, said(report)) == (points, {"ac": 15, "speed": 30, "dex": 14, "death": 12}, [])


@pytest.mark.parametrize(
    ("text", "typo"),
    [
        ("Imp: AC 6 [13], HD 1, hp 1O, Att 1 x bite (1d6), THAC0 19, ML 7", "1O"),
        ("Imp: AC 6 [13], HD 1, Att 1 x bite (1d6+), THAC0 19, ML 7", "1d6+"),
        ("Imp\nSmall fiend, evil\nArmor Class 13\nHit Points 3o\nSpeed 30 ft.\nChallenge 1 (200 XP)", "3o"),
        (json.dumps({"name": "Imp", "hp": "3o", "ac": 12}), "3o"),
        (json.dumps({"name": "Imp", "hp": 3, "attacks": [{"name": "bite", "toHit": 4, "damage": "1d6+"}]}), "1d6+"),
    ],
)
def test_other_formats_name_a_mistyped_number_too(text, typo):
    assert any(f"'{typo}'" in each for each in said(imported(text, "pasted")))
