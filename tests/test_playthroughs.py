import playthrough
import pytest

from fracas.initiative.catalog import shipped_ids


@pytest.mark.parametrize("system", shipped_ids())
def test_each_system_plays_as_its_stored_playthrough(system):
    assert playthrough.play(system) == (playthrough.FOLDER / f"{system}.txt").read_text(encoding="utf-8")
