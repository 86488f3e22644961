"""The encounter builder's outlines: commands to parts and back, the running verdict, and applying a balance."""

import shutil
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from fracas.fight.api import present_state
from fracas.fight.remote import Stale
from fracas.home import catalog, house
from fracas.home.bestiary.index import Index
from fracas.home.encounters import rehearse
from fracas.home.forms import Mistakes
from fracas.home.library import open_library
from fracas.home.outlines import preview, shelf
from fracas.home.outlines.parts import Company, Furnishing, Ground, Troop, Way
from fracas.home.outlines.reading import as_text, outline_of
from fracas.home.outlines.writing import write
from fracas.lab.balancing.applying import applied
from fracas.lab.balancing.ladders import Change
from fracas.model.errors import Malformed

EXAMPLES = catalog.examples()
PROMISES = Path(__file__).with_name("promises")
BLANK = Troop("new", "", "1", "", False, False, "", "", "", "", "", False, "", "")


def state_of(commands):
    return msgspec.to_builtins(present_state(rehearse(commands, seed=1)))


def changed(commands, **keys):
    outline = outline_of(commands)
    outline.troops[-1] = replace(outline.troops[-1], **keys)
    return write(outline).commands


def mistakes_in(outline):
    return preview.rehearsal_of(outline).mistakes


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_saved_unchanged_is_the_same_text(name):
    shelf.save("Mine", "", "", shelf.from_example(name).outline)
    assert shelf.stored("mine").outline.read_from == EXAMPLES[name]


@pytest.mark.parametrize("folder", sorted(PROMISES.glob("format-*")), ids=lambda folder: folder.name)
def test_what_was_stored_before_opens_and_is_saved_as_it_was(folder, home):
    home.mkdir()
    shutil.copy(folder / "fracas.db", home)
    house.add((folder / "wary.toml").read_text(encoding="utf-8"), "wary.toml")
    cards = shelf.shelf().prepared
    assert cards
    for card in cards:
        opened = shelf.stored(card.name)
        assert opened.outline.troops
        assert shelf.save(card.name, card.name, opened.version, opened.outline) == opened


@pytest.mark.parametrize("name", EXAMPLES)
def test_changing_one_count_of_an_example_changes_nothing_else(name):
    commands = EXAMPLES[name]
    counted = [at for at, each in enumerate(outline_of(commands).troops) if each.count != "1"]
    assert counted
    for at in counted:
        troop = (outline := outline_of(commands)).troops[at]
        by_hand = commands.replace(f"add {troop.count} {troop.name}", f"add 7 {troop.name}")
        troop.count = "7"
        written = write(outline).commands
        assert state_of(written) == state_of(by_hand) != state_of(commands)
        assert sum(a != b for a, b in zip(written.split("\n"), commands.split("\n"), strict=True)) == 1


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_part_of_an_example_can_be_said_again(name):
    outline = outline_of(EXAMPLES[name])
    assert len(outline.troops) == EXAMPLES[name].count("\nadd ")
    outline.read_from = ""  # so that no line is kept as it was
    outline.passages = [replace(each, id="end") for each in outline.passages]
    assert state_of(write(outline).commands) == state_of(EXAMPLES[name])


@pytest.mark.parametrize(
    "line",
    [
        "add {} Goblin Boss source=srd",
        "add {} Goblin hidden boss",
        "add {} Grik hp=2d6 + 3 ac=12 source=none # from the cave",
        "add Zib x{} hp=5/9, resist=fire, cold side=Cult source=none",
        'add {} "The hidden one" hp=4 note="a # b"',
        "add {} 'Bo \"Two\" Shoes' hp=4",
        "wave 3: add {} Ogre hidden",
        "add {} Ogre wave=3",
        "zone Great hall\nadd {} Ogre zone=great",
        'add {} Ann henchman like="wizard 3"',
    ],
)
def test_a_line_means_the_same_when_it_is_written_again(line):
    one, other = state_of(changed(line.format(2), count="3")), state_of(line.format(3))
    for wave in (*one.get("waves", ()), *other.get("waves", ())):  # which remember how they were spelt
        del wave["text"]
        wave["jobs"][0]["traits"].pop("wave", None)
    assert one == other


def test_what_has_no_control_keeps_its_place_and_can_be_edited():
    commands = (
        "add Ada pc hp=9\n# the cave\nadd 2 Goblin # weak\nrename Goblin 1 Snik\nadd Ogre not slow\nadd Wolf\n"
        "start\nadd Bat\n"
    )
    outline = outline_of(commands)
    assert [each.name for each in outline.troops] == ["Ada", "Goblin", "Wolf"]
    cave, renaming, end = outline.passages
    assert (cave.text, renaming.before, end.text) == ("# the cave", "add Wolf", "start\nadd Bat")
    renaming.text, outline.troops[1].count = "rename Goblin 2 Snak", "4"
    outline.troops.append(replace(BLANK, name="Orc", count="1d4"))
    assert write(outline).checked() == (
        "add Ada pc hp=9\n# the cave\nadd 4 Goblin # weak\nrename Goblin 2 Snak\nadd Wolf\nadd 1d4 Orc\n"
        "start\nadd Bat\n"
    )


@pytest.mark.parametrize(
    "commands", ["\ufeffSYSTEM  side\r\n\r\nadd Ada pc\r\n\r\n", "#\nrules osr\nrules 5e\n \nadd Bo"]
)
def test_odd_spacing_is_kept(commands):
    assert write(outline_of(commands)).commands == commands
    assert state_of(write(as_text(commands)).commands) == state_of(commands)


def test_new_parts_go_in_an_order_that_works():
    outline = outline_of("add Ogre\nzone Cave\nOgre: react evade always\n")
    outline.about, outline.rules, outline.troops[0].zone = "A den", "5e", "2"
    outline.troops += [replace(BLANK, id="w", name="Wolf", wave="2", zone="z", hidden=True)]
    outline.troops += [replace(BLANK, id="p", name="Ida", pc=True, calling="wizard", level="5", zone="z")]
    outline.zones.append(Ground("z", "Old mine", False))
    outline.borders.append(Way("b", "2", "z", "difficult", "clear"))
    outline.fixtures.append(Furnishing("f", "Hole in the wall", "z", True, False, False, ""))
    outline.parties.append(Company("c", "Heroes", True, "z"))
    assert write(outline).checked().splitlines() == [
        "# A den",
        "rules 5e",
        "zone Cave",
        "add Ogre zone=Cave",
        'zone "Old mine"',
        'border Cave "Old mine" move=difficult',
        'fixture "Hole in the wall" in "Old mine" cover',
        'party Heroes rested zone="Old mine"',
        'add Ida pc like="wizard 5" zone="Old mine"',
        'wave 2: add Wolf hidden zone="Old mine"',
        "Ogre: react evade always",
    ]


def test_a_renamed_zone_is_renamed_wherever_a_control_names_it():
    outline = outline_of(EXAMPLES["mill"])
    outline.zones[1].name = "Inner court"
    assert state_of(write(outline).commands) == state_of(EXAMPLES["mill"].replace("Yard", '"Inner court"'))


def test_a_mistake_is_given_for_the_field_that_it_is_in():
    outline = outline_of("add 2 Goblin\nadd Ogre\nGoblin 2: react evade always")
    outline.troops[0].count, outline.troops[1].hp, outline.troops[1].more = "two", "lots", "boss # big"
    assert mistakes_in(outline).keys() == {"1.count", "2.hp", "2.more"}
    outline.troops[0].count, outline.troops[1].hp, outline.troops[1].more = "1", "", "ac=high"
    assert "ac takes a number" in mistakes_in(outline)["2"]
    outline.troops[1].more = "\nstart"
    assert mistakes_in(outline) == {"2": "Keep it to one line."}
    outline.troops[1].more = ""
    assert mistakes_in(outline)["end"].startswith("In “Goblin 2: react evade always”")
    with pytest.raises(Mistakes) as refusal:
        shelf.save(" ", "", "", outline)
    assert refusal.value.fields.keys() == {"name", "end"}
    assert shelf.shelf().prepared == []


@pytest.mark.parametrize(("line", "field"), [("system nonesuch", "system"), ("add Bo like=zzzz", "1"), ("qqq", "end")])
def test_no_mistake_sends_the_gm_to_a_terminal(line, field):
    assert "`" not in mistakes_in(outline_of(line))[field]


def test_it_says_where_something_else_overrules_a_control():
    commands = "zone Hall\nzone Yard\nadd 3 Goblin zone=Hall\nadd Goblin Boss zone=Hall\nadd 2 Wolf zone=Hall\n"
    assert preview.rehearsal_of(outline_of(commands)).remarks == {}
    found = preview.rehearsal_of(outline_of(f"{commands}place Wolf Yard\nremove Wolf 2\nhide Wolf"))
    assert found.remarks == {"5": "By its other stats or another command, it starts in Yard, is hidden and numbers 1."}
    assert found.figures["4"].startswith("Goblin Boss · 22 hp") and found.figures["3"].startswith("8 hp")
    with open_library(write=True) as library:
        library.save_party("Owls", rehearse("add Ada pc hp=9"))
    assert "saved party Owls" in preview.rehearsal_of(outline_of("add Ada pc")).joins


@pytest.mark.parametrize("name", EXAMPLES)
def test_nothing_overrules_the_controls_of_an_example(name):
    assert preview.rehearsal_of(outline_of(EXAMPLES[name])).remarks == {}


def test_nothing_is_overwritten_or_removed_unseen():
    ogre, wolf = outline_of("add Ogre"), outline_of("add Wolf")
    first, _ = shelf.save("Den", "", "", ogre), shelf.save("Cave", "", "", ogre)
    with pytest.raises(Stale, match="another encounter called Den"):
        shelf.save("den", "", "", wolf)
    second = shelf.save("Den", "Den", first.version, wolf)
    with pytest.raises(Stale, match="changed since"):
        shelf.save("Den", "Den", first.version, ogre)
    with pytest.raises(Stale, match="changed since"):
        shelf.remove("Den", first.version)
    with pytest.raises(Stale, match="another encounter called Cave"):
        shelf.save("Cave", "Den", second.version, wolf)
    shelf.save("Cave", "Den", None, wolf)
    assert [(each.name, each.foes[0].name) for each in shelf.shelf().prepared] == [("Cave", "Wolf")]


def test_a_file_is_read_in_its_encoding_and_a_bad_one_is_refused_in_the_page_s_words():
    assert shelf.from_file("den.fracas", "add Волк".encode("cp1251"), "cp1251").outline.troops[0].name == "Волк"
    with pytest.raises(Malformed, match="choose its encoding"):
        shelf.from_file("den.fracas", b"add \xff", "utf-8")
    with pytest.raises(Malformed, match="is empty"):
        shelf.from_file("den.fracas", b" \n", "")


@pytest.mark.parametrize("rules", [each.id for each in catalog.rule_sets()])
def test_all_that_is_offered_can_be_added(rules):
    outline = outline_of(f"rules {rules}")
    offered = [each for words in ("", "goblin") for each in preview.recruits(Index(), outline, words).found]
    outline.troops = [replace(BLANK, id=f"n{at}", name=it.name, source=it.source) for at, it in enumerate(offered)]
    for each in preview.rehearsal_of(outline).callings:
        top = {"calling": each.name, "level": str(each.highest)}
        outline.troops.append(replace(BLANK, id=each.name, name=f"Our {each.name}", pc=True, **top))
    assert len(rehearse(write(outline).checked()).view().combatants) == len(outline.troops) > 0


DEN = "party Heroes\nadd 5 Goblin\nadd Ogre\nwave 3: add 2 Wolf\n"


@pytest.mark.parametrize(
    ("lines", "then"),
    [
        (["remove Goblin 4, Goblin 5"], DEN.replace("5 Goblin", "3 Goblin")),
        (["add 2 Ogre"], DEN.replace("add Ogre", "add 3 Ogre")),
        (["remove Ogre", "set Goblin 1-5 hp=9"], DEN.replace("Goblin\nadd Ogre", "Goblin hp=9")),
        (["wave 3: none"], DEN.replace("wave 3: add 2 Wolf\n", "")),
        (["remove Goblin 5", "wave 2: add 1 Goblin"], DEN.replace("5 Gob", "4 Gob") + "wave 2: add 1 Goblin\n"),
        (["set Goblin 1 hp=3"], DEN + "set Goblin 1 hp=3\n"),
    ],
)
def test_a_suggestion_is_applied_to_the_builder_s_own_controls(lines, then):
    assert applied(DEN, Change(tuple(lines))) == then


def test_a_suggestion_that_the_controls_would_get_wrong_is_added_as_it_is():
    commands = "party Heroes\nadd 3 Goblin\nset Goblin 3 boss\nstart\n"
    assert applied(commands, Change(("remove Goblin 1",))) == commands.replace("start", "remove Goblin 1\nstart")
