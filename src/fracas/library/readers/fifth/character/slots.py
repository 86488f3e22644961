"""The spell slots that levels in one class or several give."""

import math

from fracas.library.arithmetic import HIGHEST_SPELL_LEVEL
from fracas.library.characters import slots_at

MOST_SLOTS = 99  # of one level
SHARES = {"full": 1, "half": 2, "half up": 2, "third": 3}  # levels of the class to one of a full caster


def slots_for(casters: list[tuple[str, int]]) -> list[int]:
    """Of levels 1 to 9. Each caster is a key of SHARES, or `pact`, and a level."""
    pact = sum(level for kind, level in casters if kind == "pact")
    casting = [(kind, level / SHARES[kind]) for kind, level in casters if kind in SHARES]
    casting = [(kind, share) for kind, share in casting if share >= 1 or kind == "half up"]
    level = sum(math.ceil(share) if kind == "half up" or len(casting) == 1 else int(share) for kind, share in casting)
    slots = slots_at("pact", pact) if pact else slots_at("full", level)
    return slots + [0] * (HIGHEST_SPELL_LEVEL - len(slots))
