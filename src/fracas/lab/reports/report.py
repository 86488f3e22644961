"""A comparison as HTML, for the Lab page or as a file of its own. The terminal shares its table and its words."""

from html import escape

from fracas.lab.reports import charts
from fracas.lab.reports.charts import Bar
from fracas.lab.reports.markup import document, listing, paragraphs, table
from fracas.lab.reports.measures import MEASURES, by_hit_points, by_rounds
from fracas.lab.reports.results import Comparison, Result
from fracas.lab.reports.who_did_it import WhoDidIt
from fracas.model.text import counted, listed

CLOSE = "≈"
MOST_BARS = 12
DANGER = ("party_wins", "all_pcs_drop", "any_pc_drops", "any_pc_dies")


def method(comparison: Comparison) -> str:
    row = "row" if comparison.varied else "system"
    runs = dict.fromkeys(f"{each.fights:,} fights a {row} on the {each.engine} engine" for each in comparison.results)
    plan = comparison.plan
    return f"{listed(runs, 'or')}, with tactic {plan.tactic} and seed {plan.seed}. Intervals are 95%."


def first_heading(comparison: Comparison) -> str:
    return "Variant" if comparison.varied else "System"


def first_row(comparison: Comparison) -> str:
    return "the first row" if comparison.varied else comparison.results[0].label


def cell(comparison: Comparison, result: Result, name: str) -> str:
    found = result[name]
    if not found:
        return "–"
    shown = MEASURES[name].with_margin(found)
    return f"{CLOSE} {shown}" if result.too_close(comparison.results[0], name) else shown


def figures(comparison: Comparison) -> tuple[list[str], list[list[str]]]:
    """The columns' titles, and the rows, each of which begins with its label."""
    rows = [[each.label, *(cell(comparison, each, name) for name in MEASURES)] for each in comparison.results]
    return [each.title for each in MEASURES.values()], rows


def body(comparison: Comparison) -> str:
    results, first = comparison.results, escape(first_row(comparison))
    tiles = charts.tiles(results[0].stakes.in_figures(results[0].totals, results[0].slots_spent))
    names = MEASURES if len(results) > 1 else {}  # a lone dot shows nothing that its figure doesn't
    danger = [charts.dots(results, name) for name in DANGER if name in names]
    rest = [charts.dots(results, name) for name in names if name not in DANGER]
    close = f" A hollow dot, or {CLOSE}, is too close to {first} to tell." if names else ""
    return f"""<article class="report">
<section class="verdict"><h2>The verdict</h2>{tiles}{paragraphs(comparison.headline)}</section>
<section class="findings"><h2>What the numbers say</h2>{paragraphs(comparison.summary)}</section>
<p class="quiet">{method(comparison)}{close}</p>
{_who_did_it(comparison)}
{charts.section("How dangerous it is", [*danger, *_distributions(results)])}
{charts.section("How it plays", rest)}
<h2>All the figures</h2>
{table("All the figures", first_heading(comparison), *figures(comparison))}
{listing("What was not modelled", comparison.notes)}
</article>"""


def of_the_sample(result: Result, deeds: WhoDidIt) -> str:
    fights = counted(deeds.fights, "fight")
    return f"Averages of the first {fights} under {result.system}. Damage is the hit points that were lost."


def _who_did_it(comparison: Comparison) -> str:
    """That of a variant is folded away."""
    shown = {each.variant: _deeds(each, each.who_did_it) for each in comparison.firsts if each.who_did_it}
    if not shown:
        return ""
    as_it_is = shown.pop("")
    folded = (f"<details><summary>With <code>{escape(it)}</code></summary>{shown[it]}</details>" for it in shown)
    return f"<h2>Who did it</h2>{as_it_is}{''.join(folded)}"


def _deeds(result: Result, deeds: WhoDidIt) -> str:
    def chart(title: str, meaning: str, found: list[tuple[str, float, bool]], shares: bool = False) -> str:
        most = sorted((each for each in found if each[1]), key=lambda each: -each[1])
        bars = [Bar(name, it, f"{it:.0%}" if shares else f"{it:.1f}", not in_party) for name, it, in_party in most]
        cut = f" The top {MOST_BARS} of {len(bars)}." if len(bars) > MOST_BARS else ""
        return charts.bars(title, meaning + cut, bars[:MOST_BARS], shares)

    people, abilities = deeds.combatants, [(it.label, it.dealt, it.in_party) for it in deeds.abilities]
    drawn = [
        chart("Damage dealt", "The party is blue, and foes red.", [(it.name, it.dealt, it.in_party) for it in people]),
        chart("Damage taken", "Healing lets one take more.", [(it.name, it.taken, it.in_party) for it in people]),
        chart("With what", "The damage of each weapon and ability, by all of a kind.", abilities),
        chart(
            "First to fall", "Of their side. All whom one blow fells are first.",
            [(it.name, it.falls_first, it.in_party) for it in people], shares=True,
        ),
    ]  # fmt: skip
    said = f'<p>{escape(" ".join(deeds.sentences))}</p><p class="quiet">{escape(of_the_sample(result, deeds))}</p>'
    figures = table(f"Who did it: {result.label}", "Who", *deeds.table)
    return f'<div class="deeds">{said}<div class="charts">{"".join(drawn)}</div>{figures}</div>'


def _distributions(results: list[Result]) -> list[str]:
    rounds = [list(by_rounds(each.totals))[1:] for each in results]
    # The last column takes in the rounds in which under one fight in a thousand ends.
    last = max(at for row in rounds for at, count in enumerate(row, 1) if 1000 * count >= sum(row))
    hit_points = [by_hit_points(each.totals) for each in results]
    return [
        charts.spreads(
            results, "How fights end", "The party's hit points left, up to each tenth. A loss leaves 0.",
            [[row[0], *(sum(row[at : at + 10]) for at in range(1, 101, 10))] for row in hit_points],
            [f"{tenth}%" for tenth in range(0, 101, 10)],
        ),
        charts.spreads(
            results, "How long they last", "Fights by their last round.",
            [[*row[: last - 1], sum(row[last - 1 :])] for row in rounds], [str(each) for each in range(1, last + 1)],
        ),
    ]  # fmt: skip


def page(comparison: Comparison, name: str) -> str:
    return document(body(comparison), name)
