"""Seeded dice. A roll is a pure function of the seed, its key (roller and purpose) and its occurrence.

So redoing a step rolls the same, and nobody's roll shifts anybody else's.
"""

import os
from collections.abc import Callable
from functools import lru_cache

MASK = 2**64 - 1
GOLDEN = 0x9E3779B97F4A7C15


def fresh_seed() -> int:
    """Call it as `keyed.fresh_seed()`, so that no test is left to chance."""
    return int.from_bytes(os.urandom(8)) >> 11  # 53 bits, which any JSON reader keeps exactly


def mix(value: int) -> int:
    """The finaliser of SplitMix64 (Steele, Lea and Flood)."""
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9 & MASK
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB & MASK
    return value ^ (value >> 31)


@lru_cache(maxsize=8192)
def key_number(key: str) -> int:
    value = 0
    for byte in key.encode():
        value = mix((value + GOLDEN + byte) & MASK)
    return value


@lru_cache(maxsize=8192)
def _number_of(roller: str, purpose: str) -> int:
    return key_number(f"{roller}/{purpose}")


def seed_number(seed: int) -> int:
    return mix((seed + GOLDEN) & MASK)


def faces(seed: int, key: str, occurrence: int) -> Callable[[int], int]:
    """The dice of one roll: each call gives the next face of a die with so many sides."""
    return _faces_from((seed_number(seed) ^ key_number(key)) + occurrence * GOLDEN & MASK)


def _faces_from(bits: int) -> Callable[[int], int]:
    def next_face(sides: int) -> int:
        nonlocal bits
        bits = mix((bits + GOLDEN) & MASK)
        return 1 + ((bits >> 32) * sides >> 32)

    return next_face


class Counting:
    """The same dice, for a fight that never goes back and so may count its own occurrences."""

    def __init__(self, seed: int) -> None:
        self.seed = seed_number(seed)
        self.next: dict[tuple[str, str], int] = {}

    def faces(self, roller: str, purpose: str) -> Callable[[int], int]:
        start = self.next.get((roller, purpose)) or self.seed ^ _number_of(roller, purpose)
        self.next[roller, purpose] = (start + GOLDEN) & MASK
        return _faces_from(start)

    def face(self, roller: str, purpose: str, sides: int) -> int:
        """The first of `faces`, with `mix` written out, since the lab spends much of its time here."""
        key = roller, purpose
        value = self.next.get(key) or self.seed ^ _number_of(roller, purpose)
        self.next[key] = value = (value + GOLDEN) & MASK
        value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9 & MASK
        value = ((value ^ (value >> 27)) * 0x94D049BB133111EB & MASK) >> 32
        return 1 + ((value ^ (value >> 31)) * sides >> 32)
