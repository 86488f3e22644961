"""The kernel's one way in. It is compiled once for each version of its sources, and kept on disk."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from fracas.lab import tally
from fracas.lab.kernel import bits, dice, drawn, harm, jit, layout, order, placing, plain, rounds, score, ties, turns
from fracas.lab.kernel.jit import SETTINGS, inlined
from fracas.lab.uncovered import Uncovered

add_up, add_pair = inlined(tally.add_up), inlined(tally.add_pair)


def _play_many(tables: Any, fights: Any, totals: Any, seed: Any, start: int, stop: int, paired: int, each: Any) -> int:
    f, base = fights[0], dice.mix(seed + dice.GOLDEN)
    for number in range(start, stop):
        own = dice.mix(base + np.uint64(number) * dice.GOLDEN) >> np.uint64(11)
        rounds.play(tables[0], f, own)
        add_up(totals, f.outcome, number)
        for column in range(tally.OUTCOME if len(each) else 0):
            each[number - start, column] = f.outcome[column]
        if number < paired:
            ending = f.outcome[tally.ENDING]
            rounds.play(tables[1], f, own)
            add_pair(totals, ending, f.outcome[tally.ENDING])
    gave_up: int = f.gave_up
    return gave_up


def _version() -> str:
    """Numba watches only this file, but it also bakes in other modules' functions and their constants."""
    digest = hashlib.blake2b(digest_size=8)
    for module in (bits, dice, drawn, harm, jit, layout, order, placing, plain, rounds, score, tally, ties, turns):
        constants = {name: value for name, value in vars(module).items() if isinstance(value, int | float | np.integer)}
        digest.update(Path(module.__file__ or "").read_bytes() + repr(constants).encode())
    return digest.hexdigest()


_play_many.__qualname__ += f"_{_version()}"
_compiled = njit(cache=True, **SETTINGS)(_play_many)


def play_many(tables: Any, seed: int, start: int, stop: int, paired: int, each: Any = None) -> list[int]:
    """The totals of those fights. Those below `paired` are played again on the second tables, with a quicker party.

    `each`, if given, gets a row for each fight. Raises Uncovered if a formula's numbers grow too large.
    """
    fights, totals = np.zeros(1, layout.FIGHT), np.zeros(tally.TOTALS, np.int64)
    fights["last_slot"] = layout.NONE
    each = np.zeros((0, tally.OUTCOME), np.int64) if each is None else each
    if _compiled(tables, fights, totals, np.uint64(seed), start, stop, paired, each):
        raise Uncovered("a formula with very large numbers or very fine fractions")
    found: list[int] = totals.tolist()
    return found
