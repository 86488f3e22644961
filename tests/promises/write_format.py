"""Write the folder for today's format: the last format's files, migrated, with fights that use what is new.

Run it only while that format is unreleased. After that its folder is never written again.
"""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from fracas import Fight
from fracas.home.library import open_library
from fracas.home.parties import editing
from fracas.post import pairing, seats
from fracas.store.database import FORMAT

HERE = Path(__file__).parent
FIGHTS = {"in a channel": "party Larks\nadd Grik hp=30 source=none\nstart"}
LARKS = editing.PartyForm("Larks", "5e", [editing.MemberForm("Ada", calling="wizard", level="3", hp="5")])


def write(earlier: Path, folder: Path, home: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(earlier, folder, ignore=shutil.ignore_patterns("*.json", "*.db"))
    shutil.copy(earlier / "fracas.db", home)
    with open_library(write=True) as library:
        editing.save(library, LARKS)
    expected = json.loads((earlier / "expected.json").read_bytes()) | {"views": {}}
    for name, commands in FIGHTS.items():
        with Fight.create(name, seed=2) as fight:
            for command in commands.splitlines():
                fight.do(command)
            pairing.pair(pairing.new_code(fight), "3", "table", "4", "Gwen")
            seats.claim(fight, "Ada", "5", "Alice")
            expected["views"][name] = {viewer: fight.view(viewer).as_dict() for viewer in ("gm", "table")}
            (folder / f"{name.replace(' ', '-')}.export.json").write_text(fight.export(), encoding="utf-8")
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False), encoding="utf-8")
    with closing(sqlite3.connect(home / "fracas.db")) as database:
        database.execute("VACUUM INTO ?", (str(folder / "fracas.db"),))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACAS_HOME"] = scratch
        write(HERE / f"format-{FORMAT - 1}", HERE / f"format-{FORMAT}", Path(scratch))
