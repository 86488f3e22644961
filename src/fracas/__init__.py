"""A combat tracker for tabletop role-playing games that runs any initiative system.

The names in `__all__` are public and stay working. Every module under `fracas` is private.
"""

import gc

_collecting = gc.isenabled()
gc.disable()  # loading makes no garbage, and searching for it would take a tenth of a `fracas do`
try:
    from fracas.fight.api import Fight
    from fracas.lab.api import balance, compare, day, odds
    from fracas.model.errors import Ambiguous, Illegal, Malformed, Refused, StorageError
    from fracas.model.view import View
finally:
    if _collecting:
        gc.enable()

__all__ = [
    "Ambiguous", "Fight", "Illegal", "Malformed", "Refused", "StorageError", "View",
    "balance", "compare", "day", "odds",
]  # fmt: skip
