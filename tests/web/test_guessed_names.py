"""Nothing that a player is sent tells them whether the name that they chose was a secret's."""

import pytest
from fastapi.testclient import TestClient
from helpers import picture_file
from served import route
from test_api import table

from fracas import Fight
from fracas.home.access import Access
from fracas.home.own_characters import MOST_PICTURES
from fracas.home.pictures import encoded_afresh, find_picture, keep_picture
from fracas.model.pictures import key_of

__all__ = ["table"]

SECRETS = [
    "add {} hidden hp=77 ac=19 source=none",
    'add 2 {} hidden like="goblin"\npicture every {} KEY',
    "add {} alias=Crone source=none",
    "add {} hidden source=none\nremove {}",
    "add {} hidden source=none\nrename {} Other",
    "zone {} hidden",
    "fixture {} in Yard hidden",
]


def joined(client: TestClient, secret, name, wanted):
    """All that the player gets, in a fight whose secret has that name."""
    cast = "system passive\nadd Ada pc hp=9\nadd Zib hp=5\nzone Yard\nplace all Yard"
    key = keep_picture(picture_file(), "token")
    fight = Fight.create(name, f"{cast}\n{secret.replace('{}', name).replace('KEY', key)}\nstart", seed=1)

    def ask(token, path, body=None):
        method, headers = "POST" if body else "GET", {"Authorization": f"Bearer {token}"}
        got = client.request(method, f"{route(path)}?fight={name}", json=body, headers=headers)
        return got.status_code, got.content

    made = ask(Access().tokens(name).join, "character", wanted)
    own = Access().tokens(name).players["Wight"]
    return fight, [made, ask(own, "character"), ask(own, "faces"), fight.view("Wight"), fight.do("look Wight", "Wight")]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("sheet", [{}, {"calling": "wizard", "level": 2}])
def test_a_right_guess_is_answered_as_a_wrong_one(table, secret, sheet):
    right, wrong = (joined(table.client, secret, name, {"name": "Wight"} | sheet)[1] for name in ("Wight", "Shade"))
    assert right[0] == (200, b'{"name":"Wight","remarks":[]}')
    assert right == wrong


def test_the_gm_is_told_and_the_foe_can_still_be_revealed_or_have_its_name_back(table):
    table.ask("join", "character", {"name": "Stalker"})
    assert any("your secret Stalker is now called Stalker A" in line for line in table.fight.view().log)
    table.fight.do("reveal Stalker A")
    assert {"Stalker", "Stalker 2"} <= {who.name for who in table.fight.view("table").combatants}
    table.fight.do("undo\nundo")
    assert [who.flags for who in table.fight.view().combatants if "Stalker" in who.name] == [["hidden"]]


def test_the_link_of_one_who_was_removed_does_not_open_a_later_namesake(table):
    table.ask("join", "character", {"name": "Cy"})
    old = Access().tokens("night").players["Cy"]
    table.fight.do("remove Cy")
    assert table.ask("join", "character", {"name": "Cy"}).json()["name"] == "Cy"
    assert not table.ask(old, "character").is_success


def test_a_player_has_only_so_many_pictures_and_one_too_many_is_not_kept(table):
    files = [picture_file((12 * each, 0, 0)) for each in range(MOST_PICTURES + 1)]
    sent = [table.ask("Ada", "character/picture", content=file) for file in files]
    assert [each.is_success for each in sent] == [True] * MOST_PICTURES + [False]
    assert "20 pictures" in sent[-1].json()["error"]
    assert find_picture(key_of(encoded_afresh(files[-1], "token"))) is None
    assert table.ask("Ada", "character/picture", content=files[0]).is_success
    assert table.ask("Bo", "character/picture", content=files[-1]).is_success
