"""Advice as HTML, for the Lab page."""

from html import escape

from fracas.lab.balancing.advice import HOW_TO_USE, Advice, in_figures, in_words
from fracas.lab.balancing.search import Suggestion
from fracas.lab.reports import charts
from fracas.lab.reports.markup import listing, paragraphs
from fracas.lab.reports.measures import MEASURES, Estimate


def body(advice: Advice) -> str:
    risks = {"As it is": advice.now} | {f"Change {at}": each.found for at, each in enumerate(advice.shown, 1)}
    rows = [(name, Estimate(each.risk, *each.interval), False) for name, each in risks.items()]
    changes = "".join(_change(at, each) for at, each in enumerate(advice.shown, 1))
    return f"""<article class="report">
<section class="verdict"><h2>The verdict</h2>{paragraphs(advice.summary)}</section>
<div class="charts">{changes}{charts.estimates(MEASURES[advice.goal.measure], rows)}</div>
{f'<p class="quiet">{escape(HOW_TO_USE)}</p>' if changes else ""}
{listing("Notes", advice.notes)}
</article>"""


def _change(number: int, suggestion: Suggestion) -> str:
    caption = f"<h3>{number}. {escape(in_words(suggestion))}</h3><p>{in_figures(suggestion.found)}</p>"
    return f"<figure><figcaption>{caption}</figcaption><pre>{escape(suggestion.change.commands)}</pre></figure>"
