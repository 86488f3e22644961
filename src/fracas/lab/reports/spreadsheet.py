"""A comparison as CSV."""

import csv
import io

from fracas.lab.reports.measures import MEASURES
from fracas.lab.reports.results import Comparison, Result
from fracas.library.csv_export import as_text

LATER_COLUMNS = ["any_pc_dies"]  # at the end, so that the older ones keep their places


def as_csv(comparison: Comparison) -> str:
    text = io.StringIO()
    rows = [_csv_row(comparison, result) for result in comparison.results]
    writer = csv.DictWriter(text, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _csv_row(comparison: Comparison, result: Result) -> dict[str, object]:
    return {
        "system": as_text(result.system),
        "fights": result.fights,
        "engine": result.engine,
        **_figures(result, [name for name in MEASURES if name not in LATER_COLUMNS]),
        "too_close_to_tell": " ".join(name for name in MEASURES if result.too_close(comparison.results[0], name)),
        **_figures(result, LATER_COLUMNS),
        "variant": as_text(result.variant),
    }


def _figures(result: Result, names: list[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for name in names:
        found = result[name]
        figures = [f"{each:.6f}" for each in (found.value, found.low, found.high)] if found else ["", "", ""]
        cells[name], cells[f"{name}_low"], cells[f"{name}_high"] = figures
    return cells
