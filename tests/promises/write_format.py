"""Write the folder for today's format: the last format's files, migrated, with fights that use what is new.

Run it only while that format is unreleased. After that its folder is never written again.
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent))

from helpers import picture_file  # noqa: E402

from fracas import Fight  # noqa: E402
from fracas.home.pictures import keep_picture  # noqa: E402
from fracas.store.database import FORMAT  # noqa: E402

CAST = """add Ada pc hp=20 init=40 attack="sword +30 1d4" source=none
add 2 Zib hp=30 source=none
add Lurker hp=9 alias=Stranger source=none
picture every Zib {0}
picture Lurker {1}
picture map {2}
start
attack Zib 1
amend last to Zib 2"""
FIGHTS = {"pictures and a moved blow": CAST}


def write(earlier: Path, folder: Path, home: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(earlier, folder, ignore=shutil.ignore_patterns("*.json", "*.db"))
    shutil.copy(earlier / "fracas.db", home)
    keys = [keep_picture(picture_file(colour), "token") for colour in ("green", "red", "grey")]
    expected = json.loads((earlier / "expected.json").read_bytes()) | {"views": {}}
    for name, commands in FIGHTS.items():
        with Fight.create(name, seed=2) as fight:
            for command in commands.format(*keys).splitlines():
                fight.do(command)
            expected["views"][name] = {viewer: fight.view(viewer).as_dict() for viewer in ("gm", "table")}
            (folder / f"{name.replace(' ', '-')}.export.json").write_text(fight.export(), encoding="utf-8")
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False), encoding="utf-8")
    with closing(sqlite3.connect(home / "fracas.db")) as database:
        database.execute("VACUUM INTO ?", (str(folder / "fracas.db"),))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FRACAS_HOME"] = scratch
        write(HERE / f"format-{FORMAT - 1}", HERE / f"format-{FORMAT}", Path(scratch))
