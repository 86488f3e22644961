"""A few plain sentences on what the numbers say."""

from collections.abc import Mapping
from functools import partial

from fracas.lab import tally
from fracas.lab.arena import MOST_ROUNDS
from fracas.lab.reports.measures import MEASURES, Estimate, Totals, ended, percent
from fracas.model.text import listed

Ranked = list[tuple[str, Estimate]]
HAPPENS = {"all_pcs_drop": "all the PCs drop", "any_pc_dies": "a PC dies", "any_pc_drops": "a PC drops"}


def findings(results: Mapping[str, Totals]) -> list[str]:
    ranked = partial(_ranked, results)
    sentences = [_wins(ranked("party_wins")), *deadliest(results, "system")]
    if ends := _ends(ranked("swing")):
        sentences.append(f"The outcome swings most under {ends[0][0]}, and least under {ends[1][0]}.")
    if ends := _ends(ranked("dropped_before_acting")):
        sentences.append(f"A PC drops before their first turn in {_between(ends)}.")
    if (edges := ranked("first_move_edge")) and edges[0][1].low > 0:
        name, points = edges[0][0], round(100 * edges[0][1].value)
        sentences.append(f"Under {name}, moving first goes with winning {points} points more often.")
    if (idle := ranked("left_out")) and idle[0][1].low > 0.05:
        sentences.append(f"Under {idle[0][0]}, a PC gets no turn in {percent(idle[0][1].value)} of rounds.")
    if stuck := [name for name, totals in results.items() if ended(totals, tally.UNFINISHED)]:
        sentences.append(f"Under {listed(stuck, most=4)}, some fights were stopped after {MOST_ROUNDS} rounds, unwon.")
    return sentences


def deadliest(results: Mapping[str, Totals], noun: str) -> list[str]:
    """By the gravest measure that tells them apart."""
    if len(results) < 2:
        return []
    for measure, happens in HAPPENS.items():
        if ends := _ends(ranked := _ranked(results, measure)):
            (_, high), (_, low) = ends
            most, least = _alike(ranked, high, low), _alike(ranked[::-1], low, high)
            return [
                f"The deadliest {noun} is {most}, where {happens} in {percent(high.value)} of fights. "
                f"The safest is {least}, with {percent(low.value)}."
            ]
    return [f"No {noun} is clearly deadlier than another."]


def _alike(ranked: Ranked, end: Estimate, other_end: Estimate) -> str:
    """Those that can't be told from one end, but can from the other."""
    names = [name for name, it in ranked if it.less(end).could_be_nothing and not it.less(other_end).could_be_nothing]
    return listed(names or [ranked[0][0]], "or", most=3)


def _ranked(results: Mapping[str, Totals], measure: str) -> Ranked:
    found = ((name, MEASURES[measure].of(totals)) for name, totals in results.items())
    return sorted(((name, each) for name, each in found if each), key=lambda pair: -pair[1].value)


def _wins(ranked: Ranked) -> str:
    if ends := _ends(ranked):
        return f"The party wins {_between(ends)}."
    if len(ranked) == 1:
        return f"The party wins {percent(ranked[0][1].value)} of fights under {ranked[0][0]}."
    middle = ranked[len(ranked) // 2][1]
    return f"The party wins about {percent(middle.value)} of fights, and the differences are too small to tell."


def _ends(ranked: Ranked) -> Ranked:
    """The highest and the lowest, if they can be told apart."""
    return [] if ranked[0][1].less(ranked[-1][1]).could_be_nothing else [ranked[0], ranked[-1]]


def _between(ends: Ranked) -> str:
    (most, high), (least, low) = ends
    return f"{percent(high.value)} of fights under {most}, and {percent(low.value)} under {least}"
