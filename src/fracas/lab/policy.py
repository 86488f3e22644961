"""The figures of the bots' policy, which both engines follow. `docs/reference/lab.md` gives the policy."""

POINT = 1000  # worth is counted in thousandths of a hit point, so that both engines add it up alike
RAISING = 1000 * POINT  # what getting an ally up is worth, which is more than any attack
SPARING = 2  # how much more harm to an ally counts than harm to an enemy
LASTING = 2  # the uses that one which can be repeated is counted for
WORTH_A_SLOT = 1.25  # how far what spends one has to beat what is free
ACTIONS = 2  # in a turn on a map
