"""The scripts that start Fracas and its tests. No test here runs Windows, so these hold only what they say."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"


@pytest.mark.parametrize(
    "script", sorted(each.name for each in SCRIPTS.iterdir() if each.is_file() and not each.suffix)
)
def test_each_has_a_twin_for_windows_that_keeps_py_from_the_shebang(script):
    assert (SCRIPTS / script).read_bytes().startswith(b"#!/usr/bin/env python3\n")
    assert (SCRIPTS / f"{script}.cmd").read_text().splitlines()[-1] == f'@py -3 "%~dp0{script}" %*'


@pytest.mark.skipif(os.name == "nt", reason="It is for macOS and Linux.")
def test_the_start_file_lets_phones_in_from_any_folder(tmp_path):
    folder = tmp_path / "My games"
    (folder / "scripts").mkdir(parents=True)
    (folder / "scripts/run").write_text("import sys; print(*sys.argv[1:])")
    start = shutil.copy(SCRIPTS.parent / "Start Fracas.command", folder)
    assert subprocess.check_output([start], cwd="/", text=True) == "serve --lan\n"
    assert 'run.cmd" serve --lan' in (SCRIPTS.parent / "Start Fracas.cmd").read_text()
