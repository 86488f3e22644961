"""The instructions of a postfix formula. Those of one sort follow each other, and `formulas` goes by their order."""

NUMBER, DICE, POOL = range(3)
ADD, SUBTRACT, MULTIPLY, DIVIDE = range(3, 7)
LESS, AT_MOST, MORE, AT_LEAST, EQUAL, UNEQUAL = range(7, 13)
LEAST, GREATEST = range(13, 15)
ABS, FLOOR, CEIL = range(15, 18)
CHOOSE, JUMP, JUMP_IF_ZERO, JUMP_IF_OUT, GATHER, GATHERED = range(18, 24)
GIVEN, ROUND, HP, MAX_HP, BEARS, HOLDS, SURPRISED, DECLARED = range(24, 32)  # each fetches what may have changed
STOP = 32

BEST, WORST, SUM, MEAN, COUNT = range(5)  # what GATHER makes of a group
