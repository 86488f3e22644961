"""Gives every unseeded fight one seed, in the tests and in each Python that they start, so no run is unlucky.

A test should pass on any dice. Set FRACAS_LUCK to any word to try others.
"""

import os

from fracas.dice import keyed

keyed.fresh_seed = lambda: keyed.key_number(os.environ.get("FRACAS_LUCK", "usual")) >> 11
