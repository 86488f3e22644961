"""Writes that fail, and a disk that is full."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest
from failing import MOST_STATEMENTS, failing_at
from helpers import picture_file

from fracas import Fight, StorageError
from fracas.bot import outbox
from fracas.bot.outbox import Owed
from fracas.fight.api import ledger_of
from fracas.fight.remote import send
from fracas.fight.visitor import Visitor
from fracas.home.access import Access
from fracas.home.library import keep_import, open_library
from fracas.home.parties import editing
from fracas.home.parties.editing import MemberForm, PartyForm
from fracas.home.pictures import keep_picture
from fracas.home.safekeeping import put_away
from fracas.library.document import Document
from fracas.library.importing import read
from fracas.library.report import Report
from fracas.model.chat import Chat
from fracas.model.log import Bookmark
from fracas.post import pairing, seats
from fracas.post.posts import mark_posted
from fracas.post.timeouts import apply_deadline
from fracas.post.webhook import set_webhook, write_post
from fracas.store.log import CHECKPOINT_EVERY

BIG = "damage Grik 1\n" * 300


@pytest.fixture
def fight(clock, discord):
    """One step short of a checkpoint, with a step to redo, a deadline that has passed, and a webhook."""
    fight = Fight.create("night", "system passive\nadd Ada pc hp=9\nadd Grik hp=9000\ndeadline 1h\nstart", seed=1)
    for command in ["damage Grik 1"] * (CHECKPOINT_EVERY - 1) + ["undo"]:
        fight.do(command)
    set_webhook(fight, discord.url, {}, local_too=True)
    clock.now += 7200
    return fight


def contents(home):
    with closing(sqlite3.connect(home / "fracas.db")) as database:
        return list(database.iterdump())


def import_two(fight):
    read(Document("two.csv", b"name,hp,ac\nNewt,3,11\nToad,4,12\n"), report := Report())
    keep_import(report)


def save_party(fight):
    with open_library(write=True) as library:
        library.save_party_of_fight("Us", "night")


def edit_party(fight):
    members = [
        MemberForm("Bo", was="Bo", calling="cleric", level="2", hp="3"),
        MemberForm("Cy", calling="rogue", level="1"),
    ]
    with open_library(write=True) as library:
        editing.save(library, PartyForm("Larks", "5e", members, was="Owls", copy=True))


def pairing_code():
    return pairing.all_channels()["night"].code


def set_the_scene(fight):
    """Each of two fights has a channel, and the first has a code for taking over the other's."""
    Access().tokens("night")
    with Fight.create("other") as other:
        for channel, each in (("1", fight), ("2", other)):
            pairing.pair(pairing.new_code(each), channel, "table", "8", "Gwen")
    pairing.new_code(fight)
    with open_library(write=True) as library:
        editing.save(library, PartyForm("Owls", "5e", [MemberForm("Bo", calling="cleric", level="1")]))


CHANGES = {
    "do": lambda fight: fight.do("damage Grik 2d6\nnext"),
    "undo": lambda fight: fight.do("undo"),
    "send": lambda fight: send(fight, Visitor("gm", "", ""), "next", "key", None, None),
    "create": lambda fight: Fight.create("day", "add 3 goblin"),
    "restore": lambda fight: Fight.restore(fight.export(), "copy"),
    "deadline": lambda fight: apply_deadline(fight),
    "post": lambda fight: write_post(fight),
    "bookmark": lambda fight: mark_posted(fight, Bookmark(3, 0)),
    "revoke": lambda fight: Access().revoke("night", "all"),
    "import": import_two,
    "party": save_party,
    "remove": lambda fight: put_away("other"),
    "picture": lambda fight: keep_picture(picture_file(), "token"),
    "party edit": edit_party,
    "spell": lambda fight: fight.do("set Ada like='wizard 5'\nforce Ada: cast fireball on Grik"),
    "code": pairing.new_code,
    "pairing": lambda fight: pairing.pair(pairing_code(), "2", "table", "8", "Gwen"),
    "claim": lambda fight: seats.claim(fight, "Ada", "9", "Alice"),
    "delivery": lambda fight: outbox.next_owed("night"),
    "receipt of a delivery": lambda fight: outbox.note_sent("night", Owed("1", Chat("status"), "", True), "5"),
}


@pytest.mark.parametrize("name", CHANGES)
def test_the_nth_statement_fails(name, fight, home):
    set_the_scene(fight)
    before, view = contents(home), fight.view()
    for doomed in range(MOST_STATEMENTS):
        try:
            with failing_at(doomed):
                CHANGES[name](fight)
        except StorageError as error:
            assert "disk I/O error. Nothing was changed." in str(error)
            assert (contents(home), fight.view()) == (before, view)
        else:
            break
    assert 2 < doomed < MOST_STATEMENTS - 1 and contents(home) != before
    assert fight.view() == Fight.open("night").view()


def test_the_database_can_t_grow(fight, home):
    database, before = ledger_of(fight).log.database, fight.export()
    for room in count():
        database.run(f"PRAGMA max_page_count = {database.run('PRAGMA page_count').fetchone()[0] + room}")
        try:
            fight.do(BIG)
        except StorageError as error:
            assert "full" in str(error) and fight.export() == before
        else:
            break
    assert room > 2 and Fight.open("night").view() == fight.view()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of a process's files")
def test_the_disk_fills_at_each_point(fight):
    import resource

    before, refused = fight.export(), 0
    fight.close()
    for room in range(0, 10**6, 12_000):
        run = subprocess.run(
            [sys.executable, "-m", "fracas", "do", "night", "-"],
            input=BIG,
            text=True,
            capture_output=True,
            check=False,
            preexec_fn=lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
        with Fight.open("night") as now:
            if run.returncode == 0:
                assert now.view().combatants[1].hp == 9000 - 300 - (CHECKPOINT_EVERY - 2)
                break
            assert (run.returncode, now.export()) == (1, before)
        assert run.stderr.startswith("fracas: Can't use") and run.stderr.endswith("Nothing was changed.\n")
        refused += 1
    assert refused > 2 and run.returncode == 0
