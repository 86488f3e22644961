"""What someone gets who installs a wheel, and not a clone."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
READ_THE_MANUAL = "from fracas.web import manual; print(manual.__file__, manual.page('playing/').body.decode())"


def files_in(folder):
    found = (each for each in folder.rglob("*") if each.is_file() and "__pycache__" not in each.parts)
    return {each.relative_to(folder).as_posix() for each in found}


def test_a_wheel_has_every_book_page_and_picture_and_opens_its_own_manual(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as packed:
        packed.extractall(tmp_path / "installed")
    manual = {f"web/manual/docs/{name}" for name in files_in(ROOT / "docs")}
    assert files_in(tmp_path / "installed/fracas") == files_in(ROOT / "src/fracas") | manual

    alone = os.environ | {"PYTHONPATH": str(tmp_path / "installed"), "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", READ_THE_MANUAL], env=alone, encoding="utf-8")
    assert said.startswith(str(tmp_path)) and "Playing</h1>" in said
