"""Pictures: what an upload becomes, who gets it, and that it is kept like the rest of a fight."""

import io
import json
import shutil

import pytest
from helpers import fracas, picture_file
from PIL import Image

from fracas import Fight, Refused
from fracas.fight.snapshots import shows_picture
from fracas.fight.visitor import Visitor
from fracas.home.library import open_library
from fracas.home.pictures import encoded_afresh, find_picture, keep_picture
from fracas.home.safekeeping import back_up, go_back_to, put_away
from fracas.model.creature import Encounter
from fracas.store import picture_uses, records

CAST = "add Ada pc hp=20 source=none\nadd 2 Guard hp=9 source=none\nzone Yard"


def kept(colour):
    return keep_picture(picture_file(colour), "token")


def shown(fight, viewer="gm"):
    return {who.name: who.picture and who.picture.removeprefix("?picture=") for who in fight.view(viewer).combatants}


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize(
    ("kind", "mode", "colour"),
    [
        *((kind, "RGB", (128, 128, 128)) for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("JPEG", "L", 128),
        ("PNG", "P", (128, 128, 128)),
        ("PNG", "I;16", 128 * 256),
    ],
)
def test_each_kind_of_file_becomes_a_small_square_of_the_same_colour(kind, mode, colour):
    token = opened(encoded_afresh(picture_file(colour, (900, 600), kind, mode), "token"))
    assert (token.format, token.size) == ("WEBP", (384, 384))
    assert token.convert("RGB").getpixel((9, 9)) == pytest.approx((128, 128, 128), abs=4)


def test_a_photo_is_turned_upright_and_loses_its_notes():
    notes = Image.Exif()
    notes[0x0112], notes[0x010E] = 6, "the duke is a vampire"  # its orientation and its description
    result = encoded_afresh(picture_file("red", (5120, 400), "JPEG", exif=notes) + b"a vampire", "map")
    assert opened(result).size == (200, 2560)
    assert b"vampire" not in result and not opened(result).getexif()


def test_what_is_see_through_stays_so():
    assert opened(encoded_afresh(picture_file((9, 9, 9, 0), mode="RGBA"), "token")).getpixel((1, 1))[3] == 0


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
        (lambda: picture_file(size=(600, 600))[:200], "damaged or cut short"),
        (lambda: picture_file(0, (9000, 9000), mode="1"), "at most 64 megapixels"),
        (lambda: picture_file(0, (15000, 15000), mode="1"), "at most 64 megapixels"),
    ],
)
def test_a_file_that_will_not_do_is_refused(upload, cause):
    with pytest.raises(Refused, match=cause):
        encoded_afresh(upload(), "map")


def test_a_kind_shares_a_picture_with_latecomers_and_one_may_have_its_own():
    fight, red, blue = Fight.create("Gate", CAST), kept("red"), kept("blue")
    fight.do(f"picture every Guard 1 {red}\npicture Guard 2 {blue}\nadd Guard hp=9 source=none")
    assert shown(fight, "Ada") == {"Ada": None, "Guard 1": red, "Guard 2": blue, "Guard 3": red}
    with pytest.raises(Refused, match="picture of every Guard"):
        fight.do("picture Guard 1 none")
    fight.do("picture every Guard 1 none")
    assert set(shown(fight).values()) == {None}
    fight.do("undo")
    assert shown(fight)["Guard 2"] == blue


@pytest.mark.parametrize(
    ("line", "by", "cause"),
    [
        ("picture Ada ada.png", "gm", "Upload the file"),
        ("picture map none", "gm", "no picture of the map"),
        (f"picture Ada {'0' * 20}", "Ada", "GM"),
    ],
)
def test_a_command_that_would_do_nothing_is_refused(line, by, cause):
    with pytest.raises(Refused, match=cause):
        Fight.create("Gate", CAST).do(line, by)


@pytest.mark.parametrize("secret", ["hidden", "alias=Stranger", "alias=Guard", "alias=Wolf"])
def test_players_cannot_tell_whether_a_secret_foe_has_a_picture(secret):
    cast = f"{CAST}\nadd Wolf hidden hp=5 source=none\nadd Vampire {secret} hp=50 source=none"
    cast += f"\npicture every Guard {kept('red')}"
    fight, twin = Fight.create("Gate", cast, seed=1), Fight.create("Twin", cast, seed=1)
    for line in (f"picture every Vampire {kept('black')}", f"picture Vampire {kept('blue')}"):
        fight.do(f"{line}\npicture every Wolf {kept('grey')}")
        for viewer in ("Ada", "table"):
            assert (fight.view(viewer), fight.revision(viewer)) == (twin.view(viewer), twin.revision(viewer))
    if secret == "alias=Guard":
        assert list(shown(fight, "Ada").values()) == [None, *[kept("red")] * 3]
    fight.do("reveal Vampire")
    assert shown(fight, "Ada")["Vampire"] == kept("blue")


def test_an_export_brings_its_own_pictures_to_another_computer_even_those_undone(home):
    red, blue, unused = kept("red"), kept("blue"), kept("green")
    picture = find_picture(red)
    with Fight.create("Gate", f"{CAST}\npicture Ada {red}") as fight:
        fight.do(f"picture map {blue}")
        fight.do("undo")
        exported = fight.export()
    shutil.rmtree(home)
    fight = Fight.restore(exported)
    fight.do("redo")
    assert (shown(fight)["Ada"], fight.view().picture) == (red, f"?picture={blue}")
    assert (find_picture(red), bool(find_picture(blue)), find_picture(unused)) == (picture, True, None)

    whole = json.loads(exported)
    whole["pictures"][red] = whole["pictures"][blue]
    with pytest.raises(Refused, match="a picture does not match its key"):
        Fight.restore(json.dumps(whole), "Other")


def test_a_backup_brings_pictures_back(home, tmp_path):
    red = kept("red")
    picture = find_picture(red)
    Fight.create("Gate", f"{CAST}\npicture Ada {red}").close()
    backup = back_up(tmp_path / "copy.db")
    shutil.rmtree(home)
    go_back_to(backup)
    assert (shown(Fight.open("Gate"))["Ada"], find_picture(red)) == (red, picture)


def test_a_prepared_encounter_keeps_its_pictures_and_starts_without_them_elsewhere(home, tmp_path):
    red = kept("red")
    Fight.create("Gate", f"{CAST}\npicture every Guard {red}").close()
    with open_library() as library:
        (file := tmp_path / "gate.fracas").write_text(library.set_up_of("Gate"), encoding="utf-8")
    fracas("new", "Again", "--from", file)
    with Fight.open("Again") as again:
        assert shown(again)["Guard 2"] == red
    shutil.rmtree(home)
    fracas("new", "Elsewhere", "--from", file)
    elsewhere = Fight.open("Elsewhere")
    assert shown(elsewhere)["Guard 2"] is None and "is not on this computer" in elsewhere.view().log[-1]


def test_players_get_no_picture_of_the_map_while_a_zone_is_hidden():
    ground, withheld = kept("grey"), "Players get the map without its picture while any zone is hidden."
    fight, bare = Fight.create("Gate", f"{CAST}\nzone Vault hidden", seed=1), Fight.create("Bare", CAST, seed=1)

    def players_have_it():
        return fight.view("Ada").picture is not None, shows_picture(fight, Visitor("table", "Gate", ""), ground)

    assert withheld in fight.do(f"picture map {ground}")
    assert (fight.view().picture, players_have_it()) == (f"?picture={ground}", (False, False))
    assert fight.view("table") == bare.view("table")
    assert "No zone is hidden now, so players get the map's picture." in fight.do("reveal Vault")
    assert players_have_it() == (True, True)
    for hiding in ("hide Vault", "zone Crypt hidden"):
        assert withheld in fight.do(hiding) and players_have_it() == (False, False)
        fight.do("undo")


def test_a_saved_party_keeps_its_pictures_through_a_removal_and_a_backup(home, tmp_path):
    red, blue = kept("red"), kept("blue")
    Fight.create("Gate", f"{CAST}\nadd Bo pc hp=5\npicture Ada {red}\npicture every Bo {blue}").close()
    with open_library(write=True) as library:
        library.save_party_of_fight("Us", "Gate")
    put_away("Gate")
    backup = back_up(tmp_path / "copy.db")
    shutil.rmtree(home)
    go_back_to(backup)
    assert shown(Fight.create("Ford", "add Bo pc\nparty Us"), "table") == {"Ada": red, "Bo": blue}
    assert find_picture(red) and find_picture(blue)


@pytest.mark.parametrize(("large", "stretch"), [(records.LARGE, picture_uses.STRETCH), (1, 1), (1, 7)])
def test_removing_a_fight_erases_only_the_pictures_that_nothing_wants(monkeypatch, large, stretch):
    monkeypatch.setattr(records, "LARGE", large)
    monkeypatch.setattr(picture_uses, "STRETCH", stretch)
    own, shared, undone, prepared, stray = keys = [kept(each) for each in ("red", "blue", "green", "grey", "white")]
    Fight.create("Gate", f"{CAST}\npicture Ada {own}\npicture map {shared}\npicture Guard {prepared}").close()
    other = Fight.create("Ford", f"{CAST}\npicture map {shared}\npicture map none")
    other.do(f"picture Ada {undone}")
    other.do("undo")
    with open_library(write=True) as library:
        library.keep_encounter(Encounter("Later", f"add Imp\npicture Imp {prepared}\n"))
    exported = put_away("Gate")
    assert [key for key in keys if not find_picture(key)] == [own, stray]
    assert shown(Fight.restore(exported.read_text()))["Ada"] == own and find_picture(own)
