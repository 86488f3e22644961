"""A day as HTML, for the Lab page or a file of its own."""

from msgspec.structs import replace

from fracas.lab.days.outlook import Outlook
from fracas.lab.days.playing import MISHAPS, WHOLE_DAY
from fracas.lab.reports import charts
from fracas.lab.reports.charts import Bar
from fracas.lab.reports.markup import listing, paragraphs, table
from fracas.lab.reports.measures import MEASURES, chance


def body(outlook: Outlook) -> str:
    legs = [(at, f"{at + 1}. {leg.name}") for at, leg in enumerate(outlook.route.legs)]
    there = [Bar(label, it.value, f"{it.value:.0%}") for at, label in legs if (it := outlook.getting_to(at))]
    meaning = "The share of days in which the party has won every fight before."
    drawn = [charts.bars("Get there", meaning, there, shares=True)]
    for name in reversed(MISHAPS):
        measure = replace(MEASURES[name], meaning=f"{MEASURES[name].meaning} Of the days that get there.")
        drawn.append(charts.estimates(measure, [(label, outlook.risk(at, name), False) for at, label in legs]))
    for name, title in outlook.stores.items():
        left = [Bar(label, has, f"{has:.0%}") for at, label in legs if (has := outlook.left(at, name)) is not None]
        meaning = "Of the party's most, after a fight that it wins and before any rest."
        drawn.append(charts.bars(title, meaning, left, shares=True))
    titles = {"through": "Gets through"} | {name: MEASURES[name].title for name in MISHAPS}
    tiles = [(title, chance(outlook.counts[WHOLE_DAY, name], outlook.days)) for name, title in titles.items()]
    return f"""<article class="report">
<section class="verdict"><h2>The verdict</h2>{charts.tiles(tiles)}{paragraphs(outlook.summary)}</section>
{table("All the figures", "Encounter", *outlook.table)}
<p class="quiet">{outlook.method}</p>
<div class="charts">{"".join(drawn)}</div>
{listing("Notes", outlook.notes)}
</article>"""
