"""Gives every unseeded fight one seed, in the tests and in each Python that they start, so no run is unlucky.

A test should pass on any dice. Set FRACAS_LUCK to any word to try others.
"""

import os
import runpy
from pathlib import Path

from fracas.dice import keyed

keyed.fresh_seed = lambda: keyed.key_number(os.environ.get("FRACAS_LUCK", "usual")) >> 11


if address := os.environ.get("FRACAS_TEST_DISCORD"):
    runpy.run_path(Path(__file__).parent.parent / "bot" / "stand_in.py")["point_at"](address)
