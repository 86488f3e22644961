"""Charts as HTML with inline SVG. They carry no style of their own, since the pages allow none inline."""

from collections.abc import Sequence
from html import escape
from math import ceil, floor, log10
from typing import NamedTuple

from fracas.lab.reports.measures import MEASURES, Estimate, Measure
from fracas.lab.reports.results import Result

WIDTH, ROW, EDGE = 240, 20, 16
MOST_LABELS = 6  # under a histogram


def dots(results: Sequence[Result], name: str) -> str:
    return estimates(MEASURES[name], [(each.label, each[name], each.too_close(results[0], name)) for each in results])


def estimates(measure: Measure, found: Sequence[tuple[str, Estimate | None, bool]]) -> str:
    """A dot for each label, with a line for its interval. It is hollow if it can't be told from the first."""
    if not (known := [each for _, each, _ in found if each]):
        return ""
    ticks = _ticks(min(each.low for each in known), max(each.high for each in known), 0.02 if measure.unit else 0.2)

    def x(value: float) -> str:
        return f"{EDGE + (WIDTH - 2 * EDGE) * (value - ticks[0]) / (ticks[-1] - ticks[0]):.1f}"

    grid = "".join(f'<line class="grid" x1="{x(tick)}" x2="{x(tick)}" y2="{ROW}"/>' for tick in ticks)
    rows = []
    for label, each, close in found:
        mark = ""
        if each:
            mark = f'<line class="interval" x1="{x(each.low)}" x2="{x(each.high)}" y1="10" y2="10"/>'
            mark += f'<circle class="{"close" if close else "dot"}" cx="{x(each.value)}" cy="10" r="3.5"/>'
        rows.append(_row(label, grid + mark, measure.show(each.value) if each else "–"))
    return _figure(measure.title, measure.meaning, rows, [(x(tick), _tick_label(measure, tick)) for tick in ticks])


def _tick_label(measure: Measure, tick: float) -> str:
    number = round(100 * tick if measure.unit else tick, 2) or 0  # and never -0
    return f"{number:g}%" if measure.unit == "%" else f"{number:g}"


class Bar(NamedTuple):
    label: str
    value: float
    figure: str
    of_foes: bool = False


def bars(title: str, meaning: str, found: Sequence[Bar], shares: bool = False) -> str:
    """Each from 0, with its figure beside it. Shares are drawn against the whole."""
    if not found:
        return ""
    ticks = [0, 0.25, 0.5, 0.75, 1] if shares else _ticks(0, max(each.value for each in found), 1)
    unit = (WIDTH - 2 * EDGE) / ticks[-1]
    labels = [(f"{EDGE + tick * unit:.1f}", f"{tick:.0%}" if shares else f"{tick:g}") for tick in ticks]
    grid = "".join(f'<line class="grid" x1="{x}" x2="{x}" y2="{ROW}"/>' for x, _ in labels)
    rows = []
    for label, value, figure, of_foes in found:
        bar = f'class="{"foes" if of_foes else "party"}" x="{EDGE}" y="5" width="{value * unit:.1f}" height="10"'
        rows.append(_row(label, f'{grid}<rect {bar} rx="1.5"/>', figure))
    return _figure(title, meaning, rows, labels)


def tiles(found: Sequence[tuple[str, str]]) -> str:
    """A few figures in large type, each under its title."""
    each = "".join(f"<div><dt>{escape(title)}</dt><dd>{escape(figure)}</dd></div>" for title, figure in found)
    return f'<dl class="tiles">{each}</dl>'


def section(heading: str, drawn: Sequence[str]) -> str:
    return f'<h2>{escape(heading)}</h2><div class="charts">{"".join(drawn)}</div>' if any(drawn) else ""


def spreads(results: Sequence[Result], title: str, meaning: str, counts: list[list[int]], labels: list[str]) -> str:
    """A small histogram for each system, all on one scale."""
    shares = [[count / result.fights for count in row] for result, row in zip(results, counts, strict=True)]
    tallest, step = max(map(max, shares)), (WIDTH - 2 * EDGE) / len(labels)
    rows = []
    for result, row in zip(results, shares, strict=True):
        # The square root keeps the tails in sight beside a tall bar.
        heights = [(ROW - 2) * (share / tallest) ** 0.5 for share in row]
        columns = "".join(
            f'<rect x="{EDGE + at * step:.1f}" y="{ROW - height:.1f}" width="{step * 0.85:.1f}" height="{height:.1f}">'
            f"<title>{labels[at]}: {row[at]:.1%}</title></rect>"
            for at, height in enumerate(heights)
        )
        rows.append(_row(result.label, columns, labels[row.index(max(row))]))
    placed = [(f"{EDGE + (at + 0.42) * step:.1f}", label) for at, label in enumerate(labels)]
    shown = placed[:: ceil(len(labels) / MOST_LABELS)]
    return _figure(title, f"{meaning} Heights are square roots, and the figure is the commonest.", rows, shown)


def _row(label: str, marks: str, figure: str) -> str:
    name = escape(label)
    return f'<span title="{name}">{name}</span>{_svg(marks)}<b>{figure}</b>'


def _svg(marks: str) -> str:
    return f'<svg viewBox="0 0 {WIDTH} {ROW}" aria-hidden="true">{marks}</svg>'


def _figure(title: str, meaning: str, rows: list[str], labels: list[tuple[str, str]]) -> str:
    axis = _svg("".join(f'<text x="{x}" y="13">{text}</text>' for x, text in labels))
    caption = f"<figcaption><h3>{escape(title)}</h3><p>{escape(meaning)}</p></figcaption>"
    return f'<figure>{caption}<div class="chart">{"".join(rows)}<span></span>{axis}</div></figure>'


def _ticks(low: float, high: float, least: float) -> list[float]:
    """Round numbers that span the values."""
    rough = max(high - low, least) / 4
    power = 10.0 ** floor(log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first = floor(low / step)
    return [at * step for at in range(first, max(first + 1, ceil(high / step)) + 1)]
