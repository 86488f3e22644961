"""The order of a round: where each combatant stands in it, and what a mechanism remembers."""

from msgspec import Struct

Rank = tuple[float, ...]  # lower goes earlier

# The first number of every rank.
FIRST, EARLY, MAIN, LATE, LAST = 0.0, 1.0, 2.0, 3.0, 4.0

# Tokens in a bag. A PC's is its id, and a hidden foe's is HIDDEN and its id.
END, HENCHMEN, HIDDEN = "end", "henchmen", "hidden "


class Place(Struct, frozen=True, omit_defaults=True):
    """One turn of one combatant. Equal places make one step."""

    rank: Rank
    nudge: float = 0  # room for the GM to put someone between two ranks
    team: str = ""  # two teams in one step make it simultaneous
    label: str = ""
    why: str = ""
    passing: bool = False  # good for this round only
    pinned: bool = False  # the GM put it here

    @property
    def key(self) -> tuple[Rank, float]:
        return self.rank, self.nudge


class Step(Struct, frozen=True, omit_defaults=True):
    """Who acts at one point of the round."""

    who: tuple[str, ...]
    rank: Rank = (MAIN,)
    nudge: float = 0
    label: str = ""
    together: bool = False  # nobody drops until it ends
    pick: bool = False  # only one of them acts
    aside: bool = False  # a readied action, which is not a turn
    carries_on: bool = False  # the rest of an interrupted step
    token: str = ""  # what was drawn for it

    @property
    def key(self) -> tuple[Rank, float]:
        return self.rank, self.nudge


class Score(Struct, frozen=True, omit_defaults=True):
    """What one combatant, kind or side rolled or counted."""

    value: float
    why: str = ""
    ties: Rank = ()
    rolled: bool = False
    passing: bool = False


class Memory(Struct, frozen=True, omit_defaults=True):
    """What the initiative system knows between commands."""

    scores: dict[str, Score] = {}
    told: tuple[str, ...] = ()  # derived stats that the GM has heard about
    bag: dict[str, int] = {}
    drawn: tuple[str, ...] = ()
    closed: bool = False  # no more turns are to be drawn or picked this round
