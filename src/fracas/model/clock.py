"""The time of day. Call it as `clock.now()`, so that a test can let a week go by."""

import time

MINUTE, HOUR, DAY = 60, 3_600, 86_400  # in seconds


def now() -> float:
    return time.time()
