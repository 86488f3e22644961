"""Fights with abilities come out as another simulator, or any GM, says that they should."""

import json
from math import sqrt
from pathlib import Path

import pytest

from fracas import compare

BASELINE = next((each for up in Path(__file__).parents if (each := up / "shared/baseline/abilities").is_dir()), None)


@pytest.mark.skipif(not BASELINE, reason="the independent simulator's figures are not here")
@pytest.mark.parametrize(
    ("name", "engine", "fights"),
    [
        ("breath", "fast", 400_000),
        ("breath", "table", 1_000),
        ("pack", "fast", 400_000),
        ("pack", "table", 1_000),
    ],
)
def test_abilities_against_an_independent_simulator(name, engine, fights):
    rows = map(json.loads, (BASELINE / "expected.jsonl").read_text().splitlines())
    [row] = [each for each in rows if each["fight"] == name]
    text = (BASELINE / f"{name}.fracas").read_text()
    [found] = compare(text, ["players-first"], tactic="focus", engine=engine, fights=fights)["results"]
    assert found["not_played"] == []
    for measure, rounding in (("party_wins", 0.0005), ("rounds", 0.005)):
        low, high = found["intervals"][measure]
        # Four standard errors of the difference. A share good to 0.003 is taken to be of 200,000 fights.
        assert abs(found[measure] - row[measure]) <= (high - low) * sqrt(1 + fights / 200_000) + rounding, measure


def against_the_lich(edition, level, leader="paladin", **more):
    kinds = {"Ada": leader, "Bram": "rogue", "Cyra": "wizard", "Dov": "cleric"}
    party = [f'add {name} pc like="{kind} {level}"' for name, kind in kinds.items()]
    text = "\n".join(["rules 5e", f"option edition={edition}", *party, "add Lich source=srd"])
    return compare(text, ["individual"], **more)["results"][0]


@pytest.mark.parametrize(("leader", "engine", "fights"), [("paladin", "fast", 5_000), ("fighter", "table", 60)])
@pytest.mark.parametrize("edition", [2014, 2024])
def test_the_lich_beats_four_of_level_7(edition, leader, engine, fights):
    found = against_the_lich(edition, 7, leader, engine=engine, fights=fights)
    assert found["intervals"]["all_pcs_drop"][0] > 0.5
    assert found["xp"]["difficulty"] == "beyond high"


@pytest.mark.parametrize("edition", [2014, 2024])
def test_four_of_level_20_beat_the_lich(edition):
    """So it is not that bots can't hurt it."""
    assert against_the_lich(edition, 20, engine="fast", fights=2_000)["intervals"]["party_wins"][0] > 0.5


@pytest.mark.parametrize("edition", [2014, 2024])
def test_the_verdict_names_what_the_lich_did_not_play(edition):
    found = against_the_lich(edition, 7, engine="table", fights=1)
    [lich] = [each for each in found["not_played"] if not each["in_party"]]
    assert {"plane shift", "dimension door", "dispel magic"} <= {*lich["abilities"]}
    assert not {"fireball", "finger of death", "power word kill", "Disrupt Life"} & {*lich["abilities"]}
    assert "plane shift" in found["verdict"].partition("Not played: Lich's ")[2].partition(";")[0]
    assert found["errs"] == "either way"
    assert found["verdict"].endswith("it would be more dangerous, and with the party's safer.")
