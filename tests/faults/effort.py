"""How hard the fault tests try. `FRACAS_SEEDS=10 scripts/test tests/faults` tries ten times as hard."""

import os

TIMES = int(os.environ.get("FRACAS_SEEDS", 1))
