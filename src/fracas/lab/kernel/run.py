"""The kernel's one way in. It is compiled once for each version of its sources, and kept on disk."""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from fracas.lab import tally, trace
from fracas.lab.kernel import dice, layout, rounds
from fracas.lab.kernel.fields import Packed
from fracas.lab.kernel.fray import Fray, new_fray
from fracas.lab.kernel.jit import SETTINGS, inlined
from fracas.lab.kernel.pointers import record_at
from fracas.lab.kernel.template import Template
from fracas.lab.uncovered import Uncovered

add_up, add_pair = inlined(tally.add_up), inlined(tally.add_pair)
template_at, fray_at = record_at(Template), record_at(Fray)


def _play_many(
    template: int, quicker: int, fray: int, totals: Any, seed: np.uint64, start: int, stop: int, paired: int
) -> None:
    """The first three are addresses."""
    f, base = fray_at(fray), dice.mix(seed + dice.GOLDEN)
    outcome: Any = f.outcome  # `tally` takes it for a list
    for number in range(start, stop):
        own = dice.mix(base + np.uint64(number) * dice.GOLDEN) >> np.uint64(11)  # as `arena.fight_seed`
        rounds.play(template_at(template), f, own)
        if f.crowded:
            return
        add_up(totals, outcome, number)
        if number < paired:
            ending = f.outcome[tally.ENDING]
            rounds.play(template_at(quicker), f, own)
            add_pair(totals, ending, f.outcome[tally.ENDING])


def _version() -> str:
    """Numba watches only this file, but it also bakes in other modules' functions and their constants."""
    digest = hashlib.blake2b(digest_size=8)
    own = [module for name, module in sorted(sys.modules.items()) if name.startswith(f"{__package__}.")]
    for module in (*own, tally, trace):
        constants = {name: value for name, value in vars(module).items() if isinstance(value, int | float | np.integer)}
        digest.update(Path(module.__file__ or "").read_bytes() + repr(constants).encode())
    return digest.hexdigest()


_play_many.__qualname__ += f"_{_version()}"
_compiled = njit(cache=True, **SETTINGS)(_play_many)


def play_many(templates: Packed, seed: int, start: int, stop: int, paired: int) -> list[int]:
    """The totals of those fights. Those below `paired` are played again on the second template, with a quicker party.

    Raises Uncovered if a formula's numbers grow too large, or too much happens at once.
    """
    return _play(templates, new_fray(), seed, start, stop, paired)


def trace_in_the_kernel(templates: Packed, seed: int, number: int) -> tuple[list[trace.Row], list[int]]:
    """Of one fight of a run, with its outcome."""
    frays = new_fray(tracing=True)
    _play(templates, frays, seed, number, number + 1, 0)
    [fray], (ids, names) = frays, json.loads(templates["names"][0].tobytes().rstrip(b"\0"))
    ids.append("")  # for NONE
    if fray["traced"] > layout.TRACE_ROWS:
        raise OverflowError(f"A trace has room for {layout.TRACE_ROWS} rows.")
    rows = (
        trace.Row(in_round, ids[actor], trace.Operation(operation), ids[target], roll, hp, names[means])
        for in_round, actor, operation, target, roll, hp, means in fray["trace"][: fray["traced"]].tolist()
    )
    return trace.in_order(rows), fray["outcome"].tolist()


def _play(templates: Packed, frays: Packed, seed: int, start: int, stop: int, paired: int) -> list[int]:
    totals = np.zeros(tally.TOTALS, np.int64)
    addresses = (each.ctypes.data for each in (templates, templates[-1:], frays))
    _compiled(*addresses, totals, np.uint64(seed), start, stop, paired)
    if frays["gave_up"][0]:
        raise Uncovered(layout.TOO_LARGE)
    if frays["crowded"][0]:
        raise Uncovered("a turn in which so much happens, or a hit on which the GM would rule")
    found: list[int] = totals.tolist()
    return found
