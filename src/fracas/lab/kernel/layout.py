"""The sizes of the kernel's records, and the codes in them."""

from fracas.lab.uncovered import MOST as MOST
from fracas.model import limits

FACES = 24
TIES = 8
SWINGS = 512
KEYS = 4096
PROGRAMS = 4096
CODE = 16_384  # instructions
INSTRUCTION = 5  # numbers: its code, and up to four operands
STACK = 64
SLOTS = 256
LANES = 16  # of 16 bits, since vectors wider than 256 slow some processors' clocks
LAST_RANK = 2**15 - 1
TIE_RANKS = 64  # a plain rank is a score times this, and then a tie's rank
SLOT_LEVELS = 10  # with 0, for no slot
TRACE_ROWS = 32_768
NAME_BYTES = 32_768
ROWS = 1024  # in one of the template's tables
LISTED = 8192
PURPOSES = 64
TRIGGERS = 16
WEAPONS = 16  # of one combatant
BODY_PLACES = 8
AT_ONCE = 16  # added dice in a roll, abilities in a hit, and the like
JOBS = 1024  # that follow from one command
PLACES = MOST * limits.TURNS
LARGEST = 2**30  # of a numerator or denominator, so that no step of arithmetic overflows
LARGEST_AMOUNT = 2**24  # of one part of a roll or a hit, so that the product of two totals does not
TOO_LARGE = "a formula with very large numbers or very fine fractions"

SCORE, TEST, BAG, CARDS, PICKS, QUESTIONS = range(6)
SKIP, DISADVANTAGE, TESTED = range(3)
BY_FORMULA, ROLLOFF, REROLL, BY_ENTRY = range(4)
NEVER, ALWAYS, SOMETIMES = range(3)  # whether a program rolls
AS_WRITTEN, KEEP_HIGH, KEEP_LOW, DOUBLED, MAXIMUM, MAXIMUM_DOUBLED = range(6)
TO_ALL, TO_PARTY, TO_FOES, TO_MELEE = range(4)
TO_AIM, TO_ATTACK, FOR_DAMAGE, OWN_KEYS = range(4)  # the first keys are so many for each combatant
LIVE, BRIEF, FORGOTTEN = range(3)  # a score, which is brief if it lasts only as long as surprise
NONE = -1
ENDLESS = 2**40  # a margin or a distance that nothing makes up, or the hit points of one who has none to count
LEATHER = -1  # as armour
USUAL_ORDER, HOLDING_BACK, CASTING = range(3)  # what a bot may declare
