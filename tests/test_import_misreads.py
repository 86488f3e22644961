"""Files that could be taken for something else without a word. The creatures are invented here."""

import io
import json

import openpyxl
import pytest

from fracas.library import importing
from fracas.library.cleaning import cleaned
from fracas.library.document import Document
from fracas.library.readers.strikes import read_strikes
from fracas.library.report import Report
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.notation import weapon_text


def read(text, name="notes.md"):
    importing.read(Document(name, text.encode()), report := Report())
    return report


def attacks(creature):
    return [weapon_text(each).replace(" d", " 1d") for each in creature.weapons]


def open5e(**fields):
    record = {"name": "Bog Thrall", "document": {"name": "Fen Folio"}, "armor_class": 9, "hit_points": 20}
    return read(json.dumps(record | fields), "foes.json").creatures[0]


@pytest.mark.parametrize("minus", ["+ -1", "+-1", "+ (-1)", "+ −1"])
@pytest.mark.parametrize(
    "shape",
    [
        '```statblock\nname: Gnat\nac: 12\nhp: 2\nhit_dice: 1d6 @\nactions:\n  - name: sting\n    desc: "%"\n```',
        "# Gnat\nTiny beast, unaligned\nAC 12\nHP 2 (1d6 @)\nSpeed 30 ft.\nActions\nsting. %",
        '{"name": "Gnat", "hit_points": 2, "hit_dice": "1d6 @", "actions": [{"name": "sting", "desc": "%"}]}',
        "Name,AC,HP,Attack\nGnat,12,1d6 @,sting +2 1d4 @ piercing",
    ],
    ids=["statblock", "text", "json", "csv"],
)
def test_adding_a_negative_number_takes_it_away(shape, minus):
    sting = "Melee Weapon Attack: +2 to hit, reach 5 ft., one target. Hit: 1 (1d4 @) piercing damage."
    (gnat,) = read(shape.replace("%", sting).replace("@", minus)).creatures
    assert (gnat.hp_dice.replace(" ", ""), attacks(gnat)) == ("d6-1", ["sting +2 1d4-1 piercing"])


@pytest.mark.parametrize(
    ("sheet", "scores", "remarked"),
    [
        ("Name,Dex\nCat,3\nOx,1", [16, 12], True),
        ("Name,Dex\nCat,7\nOx,-1", [24, 8], True),
        ("Name,Dex\nCat,15\nOx,3", [15, 3], False),
        ("Name,Dex\nCat,8\nOx,6", [8, 6], False),
        ("Name,Dex,Con\nCat,3,12\nOx,1,14", [3, 1], False),
        ("Name,Dex Score\nCat,3\nOx,1", [3, 1], False),
        ("Name,Dex Mod\nCat,3\nOx,1", [16, 12], False),
        ("Name,DEX (modifier)\nCat,3\nOx,1", [16, 12], False),
        ("Name,Dex Mod,Dex\nCat,3,17\nOx,1,13", [17, 13], False),
        ("Name,S,D,C,I,W,Ch\nCat,0,3,0,0,1,0\nOx,4,1,3,0,0,0", [16, 12], True),
    ],
)
def test_a_sheet_of_modifiers_is_told_from_one_of_scores(sheet, scores, remarked):
    report = read(sheet, "foes.csv")
    assert [each.stats["dex"] for each in report.creatures] == scores
    assert any("are modifiers" in each.text for each in report.remarks) == remarked


@pytest.mark.parametrize("stats", ["[+3, +2, +1, -1, +0, +0]", "[3, 2, 1, -1, 0, 0]", "[3, 2, 1, 0, 0, 1]"])
def test_modifiers_in_a_statblock(stats):
    report = read(f"```statblock\nname: Cat\nac: 12\nhp: 9\nstats: {stats}\n```")
    assert (report.creatures[0].stats["str"], report.creatures[0].stats["dex"]) == (16, 14)
    assert ["are modifiers" in each.text for each in report.remarks] == [True]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Attack 1 damage,Attack 2 Damage", "1d4+2,1d6", ["attack 1 1d4+2", "attack 2 1d6"]),
        ("Attack 1,To Hit 1,Damage 1,Attack 2,To Hit 2,Damage 2", "bite,4,1d4,claw,3,1d6 fire",
         ["bite +4 1d4", "claw +3 1d6 fire"]),
        ("Attack,To Hit,Damage,Attack,To Hit,Damage", "bite,4,1d4,claw,3,1d6", ["bite +4 1d4", "claw +3 1d6"]),
        ("Attack,Damage,2nd Attack,2nd Attack Dmg,To Hit", "bite,1d4,claw,1d6,5", ["bite +5 1d4", "claw +5 1d6"]),
        ("Atk1,Atk2,Atk3", "bite +4 1d4,claw +3 (1d6),", ["bite +4 1d4", "claw +3 1d6"]),
        ("Melee,Melee Damage,Ranged,Ranged Damage,Ranged Range", "+4,1d8,+2,1d6,80",
         ["melee +4 1d8", "ranged +2 1d6 range 80"]),
        ("Attack", "1 fist +2 (1d6) or 1 rock (far) +3 (1d4)", ["fist +2 1d6", "rock +3 1d4 range 120"]),
        ("Attack", '"Sickle, +3, 1d4 + 1 Slashing plus 1 Necrotic"', ["Sickle +3 1d4+1 slashing, plus 1 necrotic"]),
    ],
)  # fmt: skip
def test_every_column_of_attacks_is_read(header, cells, expected):
    report = read(f"Name,AC,HP,{header}\nCat,12,13,{cells}", "foes.csv")
    assert (attacks(report.creatures[0]), report.creatures[0].stats, report.remarks) == (expected, {"ac": 12}, [])


def test_numbered_damage_that_cannot_be_read_is_reported():
    report = read("Name,AC,HP,Attack 2,Damage 2\nCat,12,13,claw,lots", "foes.csv")
    assert [(each.kind, each.line, each.text) for each in report.remarks] == [("left out", 2, "Damage 2 'lots'")]


@pytest.mark.parametrize(
    ("text", "expected", "multiattack"),
    [
        ("2 lash (near) +5 (1d8 + curse) or 1 tail +5 (3d6)", ["lash +5 1d8 range 30 x2", "tail +5 3d6"], 0),
        ("1 bite +3 (1d6) and 2 feeler +3 (1d8, stings)", ["bite +3 1d6", "feeler +3 1d8 x2"], 3),
        ("1 knife (close/near) +1 (1) or 1 spell +2 or 1 howl", ["knife +1 1", "spell +2"], 0),
        ("+1 glaive +8/+3 (2d4+3/19-20), 2 hooves +2 (1d4/×3)", ["+1 glaive +8 2d4+3", "hooves +2 1d4 x2"], 3),
        ("+6, 1d8+4 poker x2", ["poker +6 1d8+4 x2"], 0),
        ("sickle (d6), sling (d4, blast)", ["sickle d6", "sling d4"], 0),
        ("Pike +12 (deadly d8, reach 10 feet); Damage 1d10 + 7 (1d10+7) piercing", ["Pike +12 1d10+7 piercing"], 0),
        ("Bow: +4 to hit, range 80/320 ft. Hit: 5 (1d6 + 2) cold damage", ["Bow +4 1d6+2 cold range 80"], 0),
        ("gaze (stunned 1d4 rounds)", [], 0),
    ],
)  # fmt: skip
def test_attacks_in_few_words(text, expected, multiattack):
    routine = read_strikes(text)
    assert ([weapon_text(each) for each in routine.weapons], routine.multiattack) == (expected, multiattack)


@pytest.mark.parametrize("lines", ["Attacks: bite +4 (1d6+2)", "Actions\n**bite.** +4 to hit, 1d6+2"])
def test_a_full_block_with_a_terse_attack(lines):
    block = "# Cat\nAC 12\nHP 9\nSpeed 30 ft.\nSTR 8 DEX 15 CON 10 INT 3 WIS 12 CHA 7\n"
    assert attacks(read(block + lines).creatures[0]) == ["bite +4 1d6+2"]


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Melee Attack Roll: +4, reach 5 ft. 5 (1d6 + 2) Slashing damage.", "Rake +4 1d6+2 slashing"),
        ("Melee Attack Roll: +4, reach 5 feet. 1 Slashing damage.", "Rake +4 1 slashing"),
        ("Ranged Attack Roll: +4, range 30/120 ft. 5 (1d6 + 2) Cold damage.", "Rake +4 1d6+2 cold range 30"),
    ],
)
def test_an_attack_without_the_word_hit_has_its_damage(prose, expected):
    assert attacks(open5e(actions=[{"name": "Rake", "desc": prose}])) == [expected]


def test_an_attack_without_the_word_hit_has_its_rider():
    prose = "Melee Attack Roll: +4, reach 5 ft. @5 (1d6 + 2) Slashing damage, and the target has the Prone condition."
    bare, full = (open5e(actions=[{"name": "Rake", "desc": prose.replace("@", hit)}]) for hit in ("", "Hit: "))
    assert bare.weapons == full.weapons and bare.weapons[0].rider


def test_a_lone_save_of_nought_is_a_save_but_six_are_not():
    assert open5e(ability_scores={"wisdom": 6}, saving_throws={"wisdom": 0}).stats["wis_save"] == 0
    six = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 0)
    assert "wis_save" not in open5e(ability_scores={"wisdom": 6}, saving_throws=six).stats


def test_json_may_have_a_comma_after_its_last_item():
    report = read('[{"name": "Cat \\" ,]", "hit_points": 3, "armor_class": 12,\n},\n]', "foes.json")
    assert [(each.name, each.hp) for each in report.creatures] == [("Cat ' ,]", 3)]


def test_yaml_may_tag_its_numbers_but_nothing_else():
    block = '```statblock\n"name": "Cat"\n"ac": !!int "14"\n"hp": @ "27"\n```'
    assert [(each.stats["ac"], each.hp) for each in read(block.replace("@", "!!int")).creatures] == [(14, 27)]
    assert "tag" in read(block.replace("@", "!!binary")).remarks[0].text


def test_a_bonus_before_an_old_school_routine_is_that_of_all_its_attacks():
    report = read("## Bog Bear\n* HD: 4\n* AC: 13\n* Attack: +3, 2 x claw (1d3), 1 x bite (1d6)\n* Morale: 7")
    (bear,) = report.creatures
    assert (attacks(bear), bear.stats["multiattack"], report.remarks) == (["claw +3 1d3 x2", "bite +3 1d6"], 3, [])


def test_old_school_json_is_not_taken_for_fifth_edition():
    record = {"name": "Raver", "armor_class": 7, "hit_dice": "1d8+1", "morale": 12, "damage": "1d8"}
    report = read(json.dumps(record), "foes.json")
    assert not report.creatures and "--ac descending" in report.remarks[0].text


@pytest.mark.parametrize("link", ["[[Swamp]]", "[[2024-05-01|Last time]]"])
def test_a_note_that_begins_with_a_link_is_not_json(link):
    report = read(f"{link}\n\nGnat: AC 6 [13], HD 1, Att 1 x sting (1d6), THAC0 19")
    assert [each.name for each in report.creatures] == ["Gnat"] and not report.remarks


def thrall(**fields):
    report = read(json.dumps({"name": "Bog Thrall", "armor_class": 9, "hit_points": 20} | fields), "foes.json")
    return report.creatures[0], [each.text for each in report.remarks]


@pytest.mark.parametrize("field", ["condition_immunities", "damage_immunities"])
@pytest.mark.parametrize("odd", ["diseased", "frightened (while raging)"])
@pytest.mark.parametrize("shape", ["@, charmed, poisoned", "charmed, @, poisoned", "charmed, poisoned, @"])
def test_a_condition_that_cannot_be_applied_is_named_and_spoils_no_other(field, odd, shape):
    creature, remarks = thrall(**{field: shape.replace("@", odd)})
    assert creature.words["immune"] == "charmed,poisoned"
    assert remarks == [f"immune '{odd}', which is kept as text for you to apply"]


def test_an_unknown_condition_does_not_lift_the_proviso_from_damage_after_it():
    physical = "bludgeoning, piercing, and slashing from nonmagical attacks"
    creature, remarks = thrall(damage_immunities=f"diseased, poisoned, {physical}")
    assert creature.words == thrall(damage_immunities=f"poisoned; {physical}")[0].words
    assert remarks == ["immune 'diseased', which is kept as text for you to apply"]


@pytest.mark.parametrize(
    ("written", "cr"),
    [
        ("1/3", 1 / 3),
        ("1/10", 0.1),
        ("3/4", 0.75),
        ("1 / 4", 0.25),
        ("½ (100 XP)", 0.5),
        ("0,5", 0.5),
        ("CR 3", 3),
        ("10, 5,900 XP", 10),
        ("5/1,800 XP", 5),
        ("None (0 XP)", None),
    ],
)
def test_a_challenge_is_read_however_it_is_written(written, cr):
    creature, remarks = thrall(challenge_rating=written)
    assert (creature.stats.get("cr"), remarks) == (cr, [])


@pytest.mark.parametrize("written", ["about 3", "1½", "450"])
def test_a_challenge_that_cannot_be_read_is_named(written):
    creature, remarks = thrall(challenge_rating=written)
    assert "cr" not in creature.stats and remarks == [f"challenge '{written}'"]


def test_metres_in_brackets_do_not_hide_the_feet():
    creature, remarks = thrall(speed="25 ft. (7.5 m), fly 60 ft. (18 m)")
    assert creature.stats["speed"] == 25 and not remarks


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("bite +4 1d6; bite +2 1d8", ["bite +4 1d6", "bite (2) +2 1d8"]),
        ("Bite +4 1d6; bite +2 1d8", ["Bite +4 1d6", "bite (2) +2 1d8"]),
        ('"[[""claw"",4,0,6],[""claw"",1,0,8],[""claw"",4,0,6]]"', ["claw +4 1d6 x2", "claw (2) +1 1d8"]),
    ],
)
def test_two_attacks_of_one_name_in_a_cell_both_come_in(cell, expected):
    assert attacks(read(f"Name,HP,AC,Attacks\nOrc,7,12,{cell}", "foes.csv").creatures[0]) == expected


def test_two_actions_whose_names_differ_only_in_case_both_come_in():
    prose = "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 4 (1d{}) fire damage."
    creature, _ = thrall(actions=[{"name": "Bite", "desc": prose.format(6)}, {"name": "bite", "desc": prose.format(8)}])
    assert attacks(creature) == ["Bite +4 1d6 fire", "bite (2) +4 1d8 fire"]


def test_an_attack_is_not_lost_because_its_numbered_name_is_taken():
    weapons = (Weapon("bite", 1), Weapon("bite (3)", 2), Weapon("bite", 3))
    creature, _ = cleaned(Creature("Rat", weapons=weapons), "")
    assert [(each.name, each.bonus) for each in creature.weapons] == [("bite", 1), ("bite (3)", 2), ("bite (4)", 3)]


def test_each_part_of_an_attack_s_damage_counts():
    damage = [{"dice": "2d6", "bonus": 1, "type": "piercing"}, {"dice": "2d4", "type": "fire"}]
    record = {"name": "Rat", "hp": 4, "ac": 12, "attacks": [{"name": "bite", "toHit": 4, "damage": damage}]}
    assert attacks(read(json.dumps(record), "foes.json").creatures[0]) == ["bite +4 2d6+1+2d4 piercing"]


@pytest.mark.parametrize(
    ("sheet", "weapons", "text"),
    [
        ("Name,Skill,Stamina,Weapons\nOrc,7,10,sword", ["sword"], ""),
        ("Name,Skill,Stamina,Attack,Damage\nOrc,7,10,tusks,modest beast", ["modest beast"], "Attack: tusks"),
        ("Name,Skill,Stamina,Attacks,To Hit\nOrc,7,10,2,+1", [], "Attacks: 2\nTo Hit: +1"),
        ("Name,HP,Stamina,Damage Type\nOrc,7,10,fire", [], "Stamina: 10\nDamage Type: fire"),
    ],
)
def test_a_cell_under_a_known_title_is_played_or_kept_as_text(sheet, weapons, text):
    (orc,) = read(sheet, "foes.csv").creatures
    assert (attacks(orc), orc.text) == (weapons, text)


@pytest.mark.parametrize(
    ("titles", "cells", "remark"),
    [
        ("Counters", "gold 1500", "the counter 'gold 1500', which is not from 1 to 999"),
        ("Attacks", "bite +4 1d6 x30", "the swings of bite, 30. It has 20."),
        ("Attack,To Hit", "bite 1d6,4000", "the bonus of bite, 4000. It has 999."),
        ("Attacks", "; ".join(f"arm{n}x +1 1d6" for n in range(101)), "its weapons past 100"),
        (",".join(f"lore{n}x" for n in range(101)), ",".join("1" * 101), "its stats past 100"),
        ("Alias", "o" * 401, "its alias past 400 characters"),
    ],
    ids=["counter", "swings", "bonus", "weapons", "stats", "word"],
)
def test_what_is_past_a_limit_is_named(titles, cells, remark):
    report = read(f"Name,HP,{titles}\nOrc,7,{cells}", "foes.csv")
    assert [(each.kind, each.text) for each in report.remarks] == [("left out", remark)]


def test_an_empty_sheet_of_profiles_does_not_stop_the_next_sheet():
    book = openpyxl.Workbook()
    book.active.append(["Name", "M", "WS", "BS", "S", "T", "W", "I", "A"])
    foes = book.create_sheet("Foes")
    foes.append(["Name", "HP", "AC"])
    foes.append(["Orc", 7, 13])
    book.save(saved := io.BytesIO())
    importing.read(Document("foes.xlsx", saved.getvalue()), report := Report())
    assert [each.name for each in report.creatures] == ["Orc"]
    assert [each.file for each in report.remarks] == ["foes.xlsx, Sheet"]


def test_a_long_chain_of_bases_is_not_only_called_a_circle():
    note = "".join(f"```statblock\nname: Rat {n + 1}\nextends: Rat {n}\nhp: 3\n```\n" for n in range(11))
    (remark,) = read(note + "```statblock\nname: Rat 0\nac: 12\nhp: 3\ncr: 1\n```").remarks
    assert remark.name == "Rat 11" and "more than 10 deep" in remark.text


RAT = {"name": "Rat", "hp": 3, "ac": 12, "attacks": [{"name": "bite", "toHit": 4, "damage": "1d4"}]}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("shape", "others"),
    [
        ("Here it is:\n```json\n@\n```\nEnjoy", []),
        ("```json\n@\n```\nEnjoy", []),
        ("```\n[@]\n```", []),
        ("Porter: AC 18, HP 52, poker +6 (1d8+4)\n\n```json\n@\n```", ["Porter"]),
        ("// my foes\n@", []),
        ('[ // from "the fen\n@, // the last\n]', []),
    ],
)
def test_json_is_read_among_talk_and_comments(shape, others, indent):
    report = read(shape.replace("@", json.dumps(RAT | {"notes": "a // b"}, indent=indent)))
    assert [each.name for each in report.creatures] == [*others, "Rat"] and not report.remarks
    assert attacks(report.creatures[-1]) == ["bite +4 1d4"] and "a // b" in report.creatures[-1].text


def test_a_fault_in_a_block_of_json_is_named_by_its_line_in_the_note():
    blocks = ('{"name": "Cat",\n"hp": three}', '[\n{"name": "Door"}]', json.dumps(RAT))
    report = read("Three:\n" + "".join(f"```json\n{each}\n```\n" for each in blocks))
    assert [each.name for each in report.creatures] == ["Rat"]
    assert [(each.kind, each.line) for each in report.remarks] == [("skipped", 4), ("skipped", 8)]


def test_the_fence_under_a_sheet_is_no_row():
    report = read("Here:\n```\nName,HP,AC\nRat,3,12\n```")
    assert [each.name for each in report.creatures] == ["Rat"] and not report.remarks


def test_a_control_character_does_not_reach_a_rider_or_an_ability():
    bite = "Melee Weapon Attack: +2 to hit, reach 5 ft. Hit: 2 (1d4) piercing damage. It squeaks\x00."
    creature, _ = thrall(actions=[{"name": "Bite", "desc": bite}, {"name": "Sulk", "desc": "It sulks\x07."}])
    assert [creature.weapons[0].rider.note, creature.abilities[0].note] == ["It squeaks\ufffd.", "It sulks\ufffd."]
