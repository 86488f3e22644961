"""The sums that the games' books take for granted."""

HIGHEST_SPELL_LEVEL = 9
HIGHEST_CLASS_LEVEL = 30  # past any book's, for classes of somebody's own making
BASE_DC = 8  # of a fifth-edition save, before proficiency and a modifier


def within(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))


def average_roll(count: int, sides: int) -> int:
    """Rounded down, as stat blocks have it."""
    return count * (sides + 1) // 2


def modifier_of(score: int | None) -> int:
    """0 for a score that is missing, which many files give as 0."""
    return ((score or 10) - 10) // 2


def proficiency_at(level: int) -> int:
    return 2 + (level - 1) // 4


def ascending_ac(descending: int) -> int:
    return 19 - descending


def bonus_to_hit(thac0: float) -> int:
    return int(19 - thac0)
