"""What the Systems page's editor asks of the server."""

import json
import tomllib
from random import Random

import pytest
from msgspec.structs import replace

from fracas.fight.remote import Stale
from fracas.home import house
from fracas.home.forms import Mistakes
from fracas.home.systems import editing, shelf
from fracas.home.systems.editing import opened, save, started_from, text_of, tried
from fracas.home.systems.sample import sample
from fracas.home.systems.text import rewritten, tables_of
from fracas.initiative.catalog import find_system, house_folder, shipped_ids
from fracas.model.errors import Malformed

NOTED = """\
# From the back of my notebook.
name = "Noted"
score = "d6"  # a d8 was too swingy
foes.who = "all"

[die]
faces = [
    { text = "One." },  # dull
    { text = "Two." },
    { text = "Three.", first = "foes" },  # nasty
]
"""


def rules_of(system):
    return replace(system, id="", name="", family="", summary="", rule="", source={})


@pytest.mark.parametrize("name", shipped_ids())
def test_a_shipped_system_comes_back_the_same_and_plays_its_sample(name):
    text = text_of(name)
    found = tried("mine", text, None, 1)
    assert tried("mine", text, json.loads(found.tables), 1).text == text
    alone = {key: value for key, value in json.loads(found.tables).items() if key != "extends"}
    for own in (started_from(name).text, rewritten("", "mine", alone), rewritten(started_from(name).text, "m", alone)):
        assert rules_of(house.read(own, "mine.toml")) == rules_of(find_system(name))
    for seed in range(2):
        played = sample(find_system(name), seed)
        steps = [step for each in played.rounds for step in each]
        assert not played.trouble and all(played.rounds) and any(step.who for step in steps)
        assert not [step for step in steps if step.words == ["And so on."] or " is up" in "".join(step.words)]
        told = " ".join(words for step in steps for words in step.words)
        assert not [each for each in ("The fight begins", "Not given", "has declared") if each in told]


def test_any_file_can_be_turned_into_any_other():
    """Between them, the shipped files write their tables in every way that TOML has."""
    dice, names = Random(1), shipped_ids()
    for name in names:
        text = text_of(name)
        for other in dice.sample(names, 2):
            wanted = tables_of(text_of(other), "mine")
            assert tables_of(rewritten(text, "mine", wanted), "mine") == wanted, (name, other)
            text = rewritten(text, "mine", wanted) if dice.random() < 0.5 else text


def test_a_change_leaves_comments_and_unknown_keys_where_they_were():
    text = NOTED.replace("foes.who", "colour = 3\nfoes.who")
    tables = tables_of(text, "noted")
    tables["score"] = "d10 "
    del tables["die"]["faces"][1]
    assert rewritten(text, "noted", tables) == text.replace('"d6"', '"d10"').replace('    { text = "Two." },\n', "")


def test_a_system_stands_alone_once_it_drops_something_inherited():
    text = 'extends = "side"  # for now\nname = "Mine"\n'
    tables = tables_of(text, "mine")
    assert tomllib.loads(rewritten(text, "mine", tables | {"reroll": "never"})).keys() == {"extends", "name", "reroll"}
    del tables["options"]["ties"]
    alone = house.read(rewritten(text, "mine", tables), "mine.toml")
    assert "ties" not in alone.options and (alone.score, alone.later_if) == ("d6", "slow")


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ('score = "d20 + flor(dex)"', "score", "Did you mean floor?"),
        ("score = ", "toml", "This is not TOML"),
        ('extends = "sid"', "extends", "Did you mean side?"),
        ('[die]\nfaces = [{ text = "A" }, { text = "B", damage = "x" }]', "die.faces[1].damage", "x"),
        ('[options.a]\nvalues = ["x", "y"]\nsets.y.foes.score = "1 +"', "options.a.sets.y.foes.score", ""),
        ('score = "$a"\n[options.a]\nvalues = ["d6", "sum"]', "options.a.values", "With sum, score is wrong"),
        ('name = "Side"', "id", "taken by Fracas"),
    ],
)
def test_a_mistake_is_put_down_to_its_key(text, key, words):
    [(found, cause)] = tried("", text, None, 1).mistakes.items()
    assert found == key and words in cause and "fracas systems" not in cause
    with pytest.raises(Mistakes) as refusal:
        save("", text, "", is_new=True)
    assert refusal.value.fields == {key: cause}


def test_the_sample_follows_the_system_and_the_seed():
    quietest = house.read('who = "side"\nscore = "sum(noise)"\norder = "lowest"\nties = ["party"]', "q.toml")
    firsts = set()
    for seed in range(8):
        played, noise = sample(quietest, seed), {"party": 0, "foes": 0}
        for who in played.cast:
            noise[who.side] += int(who.stats[0].removeprefix("noise "))
        firsts.add(first := played.rounds[0][0].who[0].side)
        assert first == min(noise, key=noise.get)
    assert firsts == {"party", "foes"}


def test_the_sample_does_not_say_in_words_what_its_steps_show():
    text = 'who = "side"\nscore = "1"\nties = ["simultaneous"]\n'
    steps = [step for each in tried("tied", text, None, 1).sample.rounds for step in each]
    assert [len(step.who) for step in steps] == [6, 6]


def test_nothing_is_overwritten_unasked_and_an_unchanged_file_is_not_written():
    first = save("", NOTED, "", is_new=True)
    with pytest.raises(Stale, match="already have"):
        save("", NOTED + "# more\n", "", is_new=True)
    save("noted", NOTED + "# more\n", first.version, is_new=False)
    with pytest.raises(Stale, match="changed"):
        save("noted", NOTED, first.version, is_new=False)
    with pytest.raises(Mistakes, match="make a copy"):
        save("noted", f'id = "other"\n{NOTED}', None, is_new=False)
    (house_folder() / "noted.toml").write_bytes(windows := NOTED.replace("\n", "\r\n").encode("utf-8-sig"))
    again = opened("noted")
    save("noted", again.text, again.version, is_new=False)
    assert (house_folder() / "noted.toml").read_bytes() == windows


def test_a_spoiled_file_is_listed_and_so_is_what_needs_a_system():
    house.add(NOTED, "noted.toml")
    house.add('extends = "noted"', "heir.toml")
    assert shelf.needed_by("noted") == ["the system heir"]
    house.remove("noted")
    [heir] = [each for each in shelf.listed() if each.house]
    assert heir.id == "heir" and "no system called 'noted'" in heir.mistake
    with pytest.raises(Malformed):
        editing.started_from("heir")
