"""The time of day. Call it as `clock.now()`, so that a test can let a week go by."""

import time


def now() -> float:
    return time.time()
