"""Bounds far above real use, so that a slip of the finger is refused quickly."""

COMBATANTS = 1_000
DICE = 1_000  # in one roll
SIDES = 1_000_000
EXPLOSIONS = 20  # of one die
NUMBER = 1_000_000_000
TEXT_BYTES = 1_000_000  # commands sent together
LINES = 10_000
PLAYER_LINES = 100
UNDOS = 100  # lines sent together
WORK = 200_000  # in one step, during which every other writer waits
LINE = 2_000  # characters
NAME = 60
FORMULA = 400
NESTING = 20
EFFECTS = 5_000
EXTRAS = 100  # stats, attacks or counters of one combatant
TURNS = 20  # of one combatant in a round, and swings in one attack
TOKENS = 100  # of one combatant
WAITING = 200  # commands that wait for answers at one time
EXPORT_BYTES = 256_000_000
EMPTY_ROUNDS = 200  # in a row, with nobody getting a turn
ZONES = 500
FIXTURES = 2_000
WAVES = 200
ORDERS = 20  # commands in one queued turn or standing order
