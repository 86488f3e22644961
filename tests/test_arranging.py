"""Where the pages draw each zone."""

import pytest

from fracas import Fight, Refused

MAP = 'zone Great hall\nzone Yard 2\nzone Vault hidden\nadd Ada pc zone="Yard 2"\nstart'


@pytest.fixture
def fight():
    fight = Fight(seed=1)
    fight.do(MAP)
    return fight


def boxes(fight, viewer="gm"):
    return {zone.name: zone.box for zone in fight.view(viewer).zones}


def test_zones_are_arranged_in_one_step_that_players_hear_nothing_of(fight):
    heard = fight.view("table").log
    fight.do('arrange Great hall 0 0 40 30, "Yard 2" 50 10 50 90, Vault 5 60 8 8')
    assert boxes(fight, "table") == {"Great hall": [0, 0, 40, 30], "Yard 2": [50, 10, 50, 90]}
    assert fight.view("table").log == heard
    fight.do("reveal Vault\nrename Vault Crypt")
    assert boxes(fight, "table")["Crypt"] == [5, 60, 8, 8]
    fight.do("arrange none")
    assert not any(boxes(fight).values())
    fight.do("undo")
    assert all(boxes(fight).values())


@pytest.mark.parametrize(
    ("line", "by", "why"),
    [
        ("arrange Vault 70 0 40 30", "gm", "width, give 8 to 30"),
        ("arrange Vault 0 0 40 2", "gm", "height, give 8 to 100"),
        ("arrange Vault 0 0 40", "gm", "height"),
        ("arrange Attic 0 0 40 30", "gm", "Attic"),
        ("arrange none", "gm", "No zone has been arranged"),
        ("arrange Great hall 0 0 40 30", "Ada", "GM"),
    ],
)
def test_what_is_refused(fight, line, by, why):
    with pytest.raises(Refused, match=why):
        fight.do(line, by=by)
    assert not any(boxes(fight).values())
