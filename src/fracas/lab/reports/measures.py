"""From the totals of many fights to each measure, with its 95% interval."""

from collections.abc import Callable, Mapping, Sequence
from math import hypot, sqrt

from msgspec import Struct

from fracas.lab import tally
from fracas.model.text import counted

Z = 1.96
Totals = Sequence[int]
WAYS_TO_END = 4  # from `tally.UNFINISHED` on


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    def less(self, other: "Estimate") -> "Estimate":
        """Newcombe's interval for a difference. Shared dice make the true one narrower, so this errs toward doubt."""
        gap = self.value - other.value
        below = hypot(self.value - self.low, other.high - other.value)
        above = hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, gap - below, gap + above)

    @property
    def margin(self) -> float:
        """To the farther end."""
        return max(self.high - self.value, self.value - self.low)

    @property
    def could_be_nothing(self) -> bool:
        return self.low <= 0 <= self.high


def share(count: int, of: int) -> Estimate | None:
    """Wilson's interval, which holds near 0 and 1 too."""
    if not of:
        return None
    centre, spread = count + Z * Z / 2, Z * sqrt(count * (of - count) / of + Z * Z / 4)
    return Estimate(
        count / of,
        min(count / of, max(0, (centre - spread) / (of + Z * Z))),
        max(count / of, min(1, (centre + spread) / (of + Z * Z))),
    )


def with_intervals(found: Mapping[str, Estimate | None]) -> dict[str, object]:
    """As JSON gives them."""
    intervals = {name: each and [each.low, each.high] for name, each in found.items()}
    return {**{name: each and each.value for name, each in found.items()}, "intervals": intervals}


def percent(part: float) -> str:
    """Never rounded to none or all, since a rare death is not no death."""
    from_an_end = min(part, 1 - part)
    if 0 < from_an_end < 0.001:
        return "under 0.1%" if part < 0.5 else "over 99.9%"
    return f"{part:.1%}" if 0 < from_an_end < 0.05 else f"{part:.0%}"


def chance(count: int, of: int) -> str:
    return percent(count / of)


def widest_margin(fights: int) -> str:
    """Of any share of so many fights."""
    return counted(max(1, round(100 * Z * 0.5 / sqrt(fights + Z * Z))), "point")


def _around(value: float, variance: float) -> Estimate:
    margin = Z * sqrt(max(0, variance))
    return Estimate(value, value - margin, value + margin)


def _moment(counts: Totals, about: float, power: int) -> float:
    return sum(count * (at - about) ** power for at, count in enumerate(counts)) / sum(counts)


def mean(counts: Totals, unit: float = 1) -> Estimate:
    middle = _moment(counts, 0, 1)
    return _around(middle * unit, _moment(counts, middle, 2) * unit**2 / max(1, sum(counts) - 1))


def _spread(counts: Totals, unit: float) -> Estimate:
    """The standard deviation."""
    middle = _moment(counts, 0, 1)
    second, fourth = _moment(counts, middle, 2), _moment(counts, middle, 4)
    return _around(sqrt(second) * unit, (fourth - second**2) / (4 * second * sum(counts)) * unit**2 if second else 0)


def _ratio(totals: Totals, at: int) -> Estimate | None:
    """Rounds of one fight are not independent, so the fight is the unit."""
    x, y, xx, yy, xy = totals[at : at + 5]
    return _around(x / y, (xx * y * y - 2 * x * y * xy + x * x * yy) / y**4) if y else None


def _endings(totals: Totals, first: int) -> Totals:
    """Of the fights in which that side went first."""
    start = tally.ENDINGS + WAYS_TO_END * first
    return totals[start : start + WAYS_TO_END]


def ended(totals: Totals, ending: int) -> int:
    return sum(_endings(totals, first)[ending] for first in (tally.NEITHER, tally.PARTY_FIRST, tally.FOES_FIRST))


def _first_move_edge(totals: Totals) -> Estimate | None:
    rows = (_endings(totals, first) for first in (tally.PARTY_FIRST, tally.FOES_FIRST))
    ahead, behind = (share(row[tally.WON], sum(row)) for row in rows)
    return ahead and behind and ahead.less(behind)


def _worth(totals: Totals) -> Estimate:
    """Of paired fights, by Agresti and Min's interval."""
    gained, forgone, pairs = totals[tally.GAINED], totals[tally.FORGONE], totals[tally.PAIRS]
    near = _around(
        (gained - forgone) / (pairs + 2),
        (gained + forgone + 1 - (gained - forgone) ** 2 / (pairs + 2)) / (pairs + 2) ** 2,
    )
    return Estimate((gained - forgone) / pairs, near.low, near.high)


def by_rounds(totals: Totals) -> Totals:
    return totals[tally.BY_ROUNDS : tally.BY_HP]


def by_hit_points(totals: Totals) -> Totals:
    return totals[tally.BY_HP : tally.BY_RUN]


class Measure(Struct, frozen=True):
    title: str
    unit: str  # "%" for a share, "points" for a difference of shares, or nothing
    meaning: str
    of: Callable[[Totals], Estimate | None]

    def show(self, value: float) -> str:
        if self.unit == "%":
            return f"{100 * value:.1f}%"
        return f"{100 * value:+.1f}" if self.unit == "points" else f"{value:.2f}"

    def with_margin(self, estimate: Estimate) -> str:
        either_way = f"{100 * estimate.margin:.1f}" if self.unit else f"{estimate.margin:.2f}"
        return f"{self.show(estimate.value)} ±{either_way}"


def _share_of(at: int) -> Callable[[Totals], Estimate | None]:
    return lambda totals: share(totals[at], totals[tally.FIGHTS])


MEASURES = {
    "party_wins": Measure(
        "Party wins",
        "%",
        "The share of fights in which the last foe is out first.",
        lambda totals: share(ended(totals, tally.WON), totals[tally.FIGHTS]),
    ),
    "rounds": Measure("Rounds", "", "The round in which the fight ends.", lambda totals: mean(by_rounds(totals))),
    "dropped_before_acting": Measure(
        "Drops before acting",
        "%",
        "The share of fights in which some PC drops before their first turn.",
        _share_of(tally.EARLY_DROPS),
    ),
    "first_move_edge": Measure(
        "First move edge",
        "points",
        "Wins where the party took the first turn, less wins where a foe did. It is a correlation, not an effect.",
        _first_move_edge,
    ),
    "any_pc_drops": Measure(
        "A PC drops", "%", "The share of fights in which any PC drops.", _share_of(tally.ANY_DROPS)
    ),
    "any_pc_dies": Measure(
        "A PC dies", "%", "The share of fights in which a PC dies before the end.", _share_of(tally.ANY_DEATHS)
    ),
    "all_pcs_drop": Measure(
        "All drop", "%", "The share of fights that end with no PC standing.", _share_of(tally.ALL_DROPS)
    ),
    "hp_left": Measure(
        "Hit points left", "%", "Of the party's maximum, at the end.", lambda totals: mean(by_hit_points(totals), 0.01)
    ),
    "swing": Measure(
        "Swing",
        "%",
        "The standard deviation of the hit points left.",
        lambda totals: _spread(by_hit_points(totals), 0.01),
    ),
    "longest_foe_run": Measure(
        "Foes' longest run",
        "",
        "The most turns that foes take in a row in a fight.",
        lambda totals: mean(totals[tally.BY_RUN : tally.NOTABLE]),
    ),
    "left_out": Measure(
        "Left out",
        "%",
        "Of the whole rounds that a PC stands through, the share in which they get no turn.",
        lambda totals: _ratio(totals, tally.IDLE),
    ),
    "initiative_worth": Measure(
        "+1 initiative", "points", "The wins gained if each of the party has +1 initiative, on the same dice.", _worth
    ),
    "rolls_a_round": Measure(
        "Rolls a round", "", "Rolls and draws that the system asks for.", lambda totals: _ratio(totals, tally.ROLLING)
    ),
    "numbers_to_write": Measure(
        "Numbers to write",
        "",
        "Scores of single combatants or kinds that have to be noted in a fight.",
        lambda totals: _ratio(totals, tally.WRITING),
    ),
}
