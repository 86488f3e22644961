"""Seeded dice. A roll is a pure function of the seed, its key (roller and purpose) and its occurrence.

So redoing a step rolls the same, and nobody's roll shifts anybody else's.
"""

from collections.abc import Callable
from functools import lru_cache

MASK = 2**64 - 1
GOLDEN = 0x9E3779B97F4A7C15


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


def faces(seed: int, key: str, occurrence: int) -> Callable[[int], int]:
    """The dice of one roll: each call gives the next face of a die with so many sides."""
    position = mix((mix((seed + GOLDEN) & MASK) ^ key_number(key)) + occurrence * GOLDEN & MASK)

    def face(sides: int) -> int:
        nonlocal position
        position = (position + GOLDEN) & MASK
        return 1 + ((mix(position) >> 32) * sides >> 32)

    return face
