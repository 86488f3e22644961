"""What the library's page asks of the server: lists, forms for creatures and spells, and imports."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from fastapi.testclient import TestClient
from helpers import fracas
from test_fetching import server  # noqa: F401

from fracas import Fight
from fracas.books import shelf
from fracas.home import books, catalog
from fracas.home.access import Access
from fracas.home.bestiary import spells
from fracas.home.bestiary.block import block_of
from fracas.home.bestiary.form import creature_from, form_of
from fracas.home.bestiary.index import Index, Wanted
from fracas.home.bestiary.phrases import PHRASES
from fracas.home.forms import Form
from fracas.home.library import Card, open_library
from fracas.initiative.catalog import SHIPPED, house_folder, house_ids
from fracas.library import fetching, srd, starter
from fracas.library.writing import written_on
from fracas.model.creature import Creature
from fracas.web.addresses import Addresses
from fracas.web.app import create_app

GOBLIN = {"name": "Goblin", "rules": "5e", "source": "starter"}
FORMATS = sorted((Path(__file__).parent.parent / "promises").glob("format-*"))
ATTACK = dict.fromkeys(("name", "bonus", "damage", "damage_type", "range", "swings", "special", "rider"), "")
ATTACK["reach"] = False


class Gm:
    def __init__(self):
        headers = {"Authorization": f"Bearer {Access().gm_token()}"}
        self.client = TestClient(create_app(Addresses.of(7331)), base_url="http://localhost", headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/private/library/{path}", params=query).json()

    def post(self, path, body=None, **query):
        return self.client.post(f"/api/private/library/{path}", json=body, params=query)

    def bring(self, data, **query):
        return self.client.post("/api/private/library", content=data, params=query).json()

    def names(self, **query):
        return [row["name"] for row in self.get("creatures", **query)["rows"]]

    def edit(self, opened, copy=False, **changes):
        body = {"form": opened["form"] | changes, "origin": opened["which"], "version": opened["version"], "copy": copy}
        return self.post("creature", body)

    def make(self, **given):
        empty = {"name": "Bogle", "rules": "5e", "source": "", "figures": {}, "spell_slots": "", "text": ""}
        empty |= {key: [] for key in ("more", "flags", "attacks", "abilities", "knows", "counters")}
        return self.post("creature", {"form": empty | given}).json()

    def write(self, name, text, edited="", version="", condition=False):
        form = {"name": name, "text": text, "condition": condition}
        return self.post("spell", {"form": form, "edited": edited, "version": version})


@pytest.fixture
def gm():
    return Gm()


def keep(*creatures):
    with open_library(write=True) as library:
        library.creatures.keep(list(creatures))


def stored(name):
    with open_library() as library:
        return library.creatures.named(name)


def shipped():
    monsters = [each for name in {it.name for it in srd.outlines()} for each in srd.named(name)]
    ready_made = [each for name in ("Wizard 9", "Paladin 5", "Cleric 6") for each in srd.named(name)]
    return [*monsters, *ready_made, *(each for name in starter.names() for each in starter.named(name))]


def test_filters_and_pages_say_how_many_there_are_and_follow_changes_from_elsewhere(gm):
    assert gm.names(mine=True) == []
    kinds = ("fey", "ooze")
    keep(*(Creature(f"Zib {n}", "5e", "Tome", stats={"cr": n / 4}, words={"type": kinds[n % 2]}) for n in range(120)))
    keep(Creature("Éclair", "osr", "Pâtisserie", stats={"level": 3}), Creature("Zib 1", "osr", "Pâtisserie"))
    last = gm.get("creatures", source="tome", page=9)
    assert last["paging"] == {"total": 120, "first": 101, "last": 120, "page": 3, "pages": 3}
    assert [row["name"] for row in last["rows"]] == [f"Zib {n}" for n in range(100, 120)]
    assert gm.names(source="Tome", type="ooze", least=0.25, most=1.25) == ["Zib 1", "Zib 3", "Zib 5"]
    assert gm.names(mine=True, rules="osr", least=3) == gm.names(words="ECLAIR") == ["Éclair"]
    twins = [(row["source"], row["challenge"]) for row in gm.get("creatures", words="zib 1")["rows"][:2]]
    assert twins == [("Tome", "CR 1/4"), ("Pâtisserie", "")]
    assert gm.get("creatures", words="gobblin")["guessed"] and gm.names(words="gobblin")[0] == "Goblin"
    assert "Adult Red Dragon" in gm.names(type="dragon", least=17, most=17, source="srd")
    assert gm.names(words="fighter 5")[0] == "Fighter 5"
    fracas("library", "edit", "Zib 1", "cr=20", "--source", "Tome")
    assert gm.names(source="Tome", least=20, most=20) == ["Zib 1", "Zib 80"]
    assert gm.post("source/remove", source="Tome").json() == {"count": 120}
    assert gm.names(mine=True) == ["Éclair", "Zib 1"]


def test_a_spreadsheet_s_type_can_be_filtered_by(gm):
    gm.bring("Name,HP,Type\nNixie,2,Fey\nGrub,7,Humanoid (goblinoid)\nDoor,9,")
    assert [gm.names(mine=True, type=each) for each in ("fey", "humanoid")] == [["Nixie"], ["Grub"]]


def test_a_list_that_has_followed_changes_is_the_list_that_is_made_afresh():
    dice, index = Random(1), Index()
    cards = [Card("Goblin", "5e", "starter"), Card("Goblin", "5e", "srd"), Card("goblin", "osr", "Tome")]
    cards += [Card(name, "5e", source) for name in ("Zib 1", "Zib 01", "ZIB1") for source in ("Tome", "tome", "Fen")]
    for _ in range(60):
        with open_library(write=True) as library:
            for card in dice.sample(cards, 3):
                figures = {"stats": {"cr": dice.randint(40, 42)}, "words": {"type": dice.choice("xyz")}}
                if dice.random() < 0.5:
                    library.creatures.put(Creature(card.name, card.rules, card.source, **figures))
                else:
                    library.creatures.remove(card)
            if dice.random() < 0.2:
                library.creatures.bring_back_shipped()
        followed, afresh = index.page(Wanted(), 1), Index().page(Wanted(), 1)
        assert index.cards(Wanted()) == Index().cards(Wanted())
        assert (followed.types, followed.challenges) == (afresh.types, afresh.challenges)
        assert ([it.count for it in followed.sources], followed.removed) == (
            [it.count for it in afresh.sources],
            afresh.removed,
        )


def test_all_that_ships_is_kept_by_an_untouched_form_and_can_be_typed_into_an_empty_one():
    for creature in shipped():
        assert creature_from(form_of(creature), creature, form := Form()) == creature and not form.mistakes
        afresh = creature_from(form_of(creature), None, form := Form())
        assert all(box.startswith("knows") for box in form.mistakes), creature.name  # it knows what no book has
        assert form_of(afresh) == form_of(creature)
        assert {each.name for each in creature.weapons} <= {each.name for each in block_of(creature).entries}


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_what_was_stored_before_opens_and_saving_it_changes_nothing(folder, home):
    home.mkdir()
    shutil.copy(folder / "fracas.db", home)
    gm, before = Gm(), fracas("library", "--json")
    rows = gm.get("creatures", mine=True)["rows"]
    assert rows
    for row in rows:
        opened = gm.get("creature", **row)
        assert gm.edit(opened).json() == opened
    assert fracas("library", "--json") == before


@pytest.mark.parametrize(
    ("rules", "figures", "attack", "typed"),
    [
        ("5e", {"hp_dice": "2d8+2", "cr": "1/4", "dex_save": "+4", "resist": "Fire, cold"},
         {"name": "bite", "bonus": "4", "damage": "1d6 + 2", "special": "magical", "rider": "save str 11 or prone"},
         'hp=2d8+2 cr=0.25 dex_save=4 resist=fire,cold attack="bite +4 1d6+2 magical, save str 11 or prone"'),
        ("osr", {"hp": "9", "ac": "7", "level": "2"}, {"name": "claw", "damage": "1d4", "swings": "2"},
         'hp=9 ac=7 level=2 attack="claw 1d4 x2"'),
        ("troika", {"hp": "8", "skill": "6", "armour_points": "1", "shield": "1"}, {"name": "jaws as axe"},
         'stamina=8 skill=6 armour=1 shield attack="jaws as axe"'),
        ("wfrp1", {"hp": "6", "ws": "33", "armour_points": "0/0/leather/0"}, {"name": "pike", "special": "parry -10"},
         'w=6 ws=33 armour=0/0/leather/0 attack="pike parry -10"'),
        ("wfrp2", {"ag": "31", "armour_points": "2"}, {"name": "bow", "range": "90"},
         'ag=31 armour=2 attack="bow range 90"'),
        ("any", {"hp": "3", "size": "tiny"}, {"name": "peck", "damage": "1"}, 'hp=3 size=tiny attack="peck 1"'),
    ],
)  # fmt: skip
def test_the_form_makes_what_the_command_line_makes(gm, rules, figures, attack, typed):
    gm.make(rules=rules, figures=figures, attacks=[ATTACK | attack, ATTACK])
    assert stored("Bogle") == [written_on(Creature("Bogle", rules, "my own"), typed)]


def test_each_mistake_is_told_by_its_box_and_nothing_is_stored(gm):
    refusal = gm.make(
        name="party",
        figures={"hp": "-3", "ac": "high", "hp_dice": "2d", "dex": "12"},
        more=[{"name": "dex", "text": "3"}, {"name": "attack", "text": "axe +1 1d6"}, {"name": "luck", "text": ""}],
        attacks=[
            ATTACK | {"name": "bite", "damage": "lots", "special": "shiny", "swings": "0"},
            ATTACK | {"bonus": "1"},
        ],
        abilities=[{"name": "a, b", "text": "heal 1"}, {"name": "roar", "text": "area, recharg 5"}],
        knows=["shield", "firebal"],
        spell_slots="many",
        counters=[{"name": "legendary", "text": "x"}],
    )
    assert set(refusal["fields"]) == {
        "name", "figures.hp", "figures.ac", "figures.hp_dice", "more.0.name", "more.1.text", "more.2.text",
        "attacks.0.damage", "attacks.0.special", "attacks.0.swings", "attacks.1.name", "abilities.0.name",
        "abilities.1.text", "knows.1", "spell_slots", "counters.0.text",
    }  # fmt: skip
    assert "recharge 5" in refusal["fields"]["abilities.1.text"] and "fireball" in refusal["fields"]["knows.1"]
    assert "attacks.0.name" in gm.make(rules="troika", attacks=[ATTACK | {"name": "spoon"}])["fields"]
    assert "already has" in gm.make(name="goblin", source="Starter")["fields"]["name"]
    assert gm.names(mine=True) == []


def test_a_shipped_creature_is_edited_renamed_taken_back_removed_and_brought_back(gm):
    first = gm.get("creature", **GOBLIN)
    assert [each["source"] for each in gm.get("creatures", words="goblin", rules="5e")["rows"][:2]] == [
        "starter",
        "srd",
    ]
    assert (first["preferred"], gm.get("creature", **GOBLIN | {"source": "srd"})["preferred"]) == ("", "starter")
    tougher = gm.edit(first, figures=first["form"]["figures"] | {"hp": "40"}).json()
    with Fight.create("den", "add Goblin") as fight:
        assert tougher["edited"] and fight.view().combatants[0].hp == 40
    assert gm.edit(first, text="from another tab").status_code == 409
    assert gm.post("creature/remove", first).status_code == 409
    renamed = gm.edit(tougher, name="Grub").json()
    assert "error" in gm.get("creature", **GOBLIN)
    assert gm.post("creature/revert", renamed).json() == first and gm.names(mine=True) == []
    assert gm.edit(first, copy=True, name="Grub", source="").json()["edited"] is False
    gm.post("creature/remove", first)
    assert gm.get("creatures")["removed"] == 1 and "Goblin" not in gm.names(source="starter", rules="5e")
    gm.post("shipped")
    fracas("library", "remove", "Ogre", "--rules", "5e", "--source", "starter")
    assert {"Goblin", "Ogre"} & set(gm.names(source="starter", rules="5e")) == {"Goblin"}
    assert gm.get("creature", **GOBLIN) == first and gm.names(mine=True) == ["Grub"]


def test_an_edit_outlasts_the_same_import_and_an_export_reads_back(gm):
    sheet = "name,hp,ac\n=Bogle,9,13\nNixie,2,11"
    opened = gm.get("creature", **gm.bring(sheet, source="Fen")["first"])
    gm.edit(opened, figures={"hp": "20"})
    assert "2 already there" in gm.bring(sheet, source="Fen")["report"][0]
    exported = gm.post("export", source="Fen", words="bogle").content
    assert b"'=Bogle" in exported and b"Nixie" not in exported
    gm.post("source/remove", source="Fen")
    gm.bring(exported)
    assert [(each.hp, each.source) for each in stored("=Bogle")] == [(20, "Fen")]


def test_a_line_is_told_in_plain_words():
    line = "level 2, 2 enemies, range 30, save con 13 or 3d8 cold and slowed 1 minute, half on a success, 2/day"
    told = spells.reading(spells.SpellForm("rime", False, line)).understood
    assert {each.label: each.text for each in told} == {
        "Is": "A spell of level 2.",
        "Takes": "Up to 2 enemies, within 30 feet.",
        "Does": "Each target makes a Constitution save against DC 13. If it fails, it takes 3d8 cold damage, and it is "
        "slowed for 1 minute. If it succeeds, it takes half damage.",
        "Costs": "An action. 2 uses a day.",
    }


def test_every_line_of_the_books_and_every_clause_on_offer_can_be_told():
    for rules, edition in [*((each.id, "") for each in catalog.rule_sets()), ("5e", "2024")]:
        for entry in (each for part in shelf.built_in(rules, edition) for each in part.values()):
            opened = spells.opened(spells.Books(rules, edition), entry.name, entry.is_meaning)
            assert opened.understood and not spells.reading(opened.form).mistakes, entry.name
    for group in PHRASES:
        for clause in (each + "more" * each.endswith(" ") for each in group.clauses):
            around = ("{}", "{}, 1d6 fire", "level 1, 1d6 fire, {}", "save wis 9 or prone, {}", "when hit, heal 1, {}")
            lines = [spells.SpellForm("it", group.of_a_condition, each.format(clause)) for each in around]
            assert any(not spells.reading(each).mistakes for each in lines), clause


def test_a_spell_is_edited_in_its_own_book_and_one_of_fracas_s_is_only_covered(gm):
    books.add("mend: 1 ally, heal 2\nmeaning mend = +1 ac\nzap: 1d4 lightning", "fen.txt")
    mend = gm.get("spell", name="Mend")
    assert gm.write("patch", "1 ally, heal 5", "mend", mend["version"]).json()["book"] == "fen"
    assert (shelf.own_folder() / "fen.txt").read_text().splitlines() == [
        "patch: 1 ally, heal 5", "meaning mend = +1 ac", "zap: 1d4 lightning",
    ]  # fmt: skip
    assert gm.write("mend", "heal 9", "mend", mend["version"]).status_code == 409
    assert set(gm.write("Zap", "heel 1").json()["fields"]) == {"name", "text"}
    fireball = gm.get("spell", name="fireball")
    assert gm.write("fireball", fireball["form"]["text"], "fireball").json() == fireball and books.names() == ["fen"]
    mine = gm.write("fireball", "level 1, area, 1d6 fire", "fireball").json()
    assert mine["covers"] and [row["name"] for row in gm.get("spells", mine=True, kind="Level 1")["rows"]] == [
        "fireball"
    ]
    gm.post("spell/remove", {"name": "fireball", "condition": False, "version": mine["version"]})
    assert gm.get("spell", name="fireball") == fireball and books.names() == ["fen"]


def test_pasted_toml_is_a_house_system(gm):
    for file in SHIPPED.glob("*.toml"):
        assert "Read the house system" in gm.bring(file.read_bytes(), dry_run=True)["report"][0], file.name
    assert not house_ids()
    assert gm.bring('# ours\nname = "Quick Draw"\nscore = "d12"')["report"] == ["Added the house system quick-draw."]
    assert gm.bring('```toml\rname = "Mêlée"\rscore = "d6"\r```')["report"] == ["Added the house system melee."]
    assert "not TOML" in gm.bring("score = d12")["error"]
    assert gm.bring('name\u00a0= "Spaced"\nscore\t= "d8"')["report"] == ["Added the house system spaced."]
    assert "Name" in gm.bring('Name = "Capital"\nscore = "d8"')["error"]
    assert "docs/" not in str(gm.bring("A shopping list")["report"])


QUICK = 'name = "Quick"\nscore = "d12"\n'


@pytest.mark.parametrize(
    "chat",
    [
        "Sam — Today at 9:41\nTry ours:\n```toml\n@```",
        "Try ours:\r\n\r\n```\r\n@```\r\nTell me how it goes",
        "Try `ours`: ```toml\n@``` and tell me",
        "score = what we roll\n```TOML\n@```",
        "Run\n```sh\nfracas serve\n```\nand paste\n```toml\n@",
    ],
)
def test_a_system_is_found_in_the_chat_around_it(gm, chat):
    assert gm.bring(chat.replace("@", QUICK))["report"] == ["Added the house system quick."]
    assert (house_folder() / "quick.toml").read_text() == QUICK


def test_every_system_and_creature_of_one_paste_comes_in_or_is_named(gm):
    systems = (QUICK, "score = d12\n", QUICK.replace("Quick", "Slow"))
    answer = gm.bring(
        "Porter: AC 18, HP 52, poker +6 (1d8+4)\n\n" + "".join(f"```toml\n{each}```\n" for each in systems)
    )
    assert answer["names"] == ["Porter"] and sorted(house_ids()) == ["quick", "slow"]
    assert [line for line in answer["report"] if line.startswith("Skipped") and "not TOML" in line]
    unsure = gm.bring(f"Gnat: AC 7, HD 1, Att 1 x sting (1d6)\n\n```toml\n{QUICK}```")
    assert "Gnat" in str(unsure["report"])


def test_a_system_after_talk_with_no_fence_is_refused_by_its_line(gm):
    assert "house system seems to begin on line 3" in gm.bring(f"Sam\nTry ours:\n{QUICK}")["error"]
    assert not house_ids()


def test_files_come_together_so_one_may_refer_to_another(gm):
    files = {
        "chief.md": b"```statblock\nname: Bogle Chief\nextends: Bogle\nhp: 30\n```",
        "bogle.md": b"```statblock\nname: Bogle\nhp: 9\nac: 13\n```",
        "broken.toml": b'score = "d20 +"',
    }
    body = json.dumps([(name, len(data)) for name, data in files.items()]).encode() + b"\n" + b"".join(files.values())
    assert "Nothing was stored" in gm.bring(body, several=True, dry_run=True)["report"][0] and not stored("Bogle")
    assert "broken.toml" in gm.bring(body, several=True, source="Vault")["report"][-1]
    assert [(each.hp, each.stats["ac"], each.source) for each in stored("Bogle Chief")] == [(30, 13, "Vault")]
    assert "did not arrive whole" in gm.bring(body[:-1], several=True)["error"]


def test_the_srd_is_fetched_and_the_pages_before_a_failure_are_kept(gm, server, monkeypatch):  # noqa: F811
    monkeypatch.setattr(fetching, "OPEN5E_SRD", server.url)
    server.troubles = {1: [404], 3: [404]}
    assert "404" in gm.post("fetch", srd=True).json()["error"]
    report = gm.post("fetch", srd=True).json()["report"]
    assert "4 new" in report[0] and "404" in report[1]
    assert "2 new" in gm.post("fetch", address=server.url).json()["report"][0]
    assert "begins with https" in gm.post("fetch", address="bestiary.md").json()["error"]


@pytest.mark.parametrize("route", ["parties/from-file?name=Company", "fights/restore"])
def test_a_file_that_is_not_text_is_refused_with_advice_that_a_page_can_follow(gm, route):
    error = gm.client.post(f"/api/private/{route}", content=Random(1).randbytes(3_000)).json()["error"]
    assert error.endswith("If it is meant to be text, save it as UTF-8, or choose another file.")


def test_a_backup_given_as_an_export_is_pointed_to_its_own_button(gm, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup.db")) as made:
        made.execute("create table steps as select x'ff81' as step")
    answer = gm.client.post("/api/private/fights/restore", content=(tmp_path / "backup.db").read_bytes())
    assert "If it is a backup, press Go back to a file" in answer.json()["error"]
