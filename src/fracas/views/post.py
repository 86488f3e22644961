"""A status post and a transcript. They are made from a view and its log, so they hold what that viewer may know."""

import time
from collections.abc import Mapping, Sequence
from itertools import groupby

from fracas.model.log import LogLine
from fracas.model.text import in_runs
from fracas.model.view import CombatantView, View, WaitView
from fracas.views.map_text import map_lines
from fracas.views.markup import Text

REAL_DICE = "Fracas rolled every die that is not marked (real dice)."


def post(
    form: Text,
    name: str,
    view: View,
    news: Sequence[LogLine],
    waits: Sequence[WaitView],
    pings: Mapping[str, str],
) -> list[str]:
    """`pings` has the marked-up mention to put after each name in `waits`."""
    lines = [title(form, name, view)]
    for heading, items in sections(form, view, news, waits, pings).items():
        lines += [*form.heading(heading), *items] if items else []
    return form.messages(lines)


def title(form: Text, name: str, view: View) -> str:
    stage = {"ready": "not started", "over": "the fight is over"}.get(view.stage, f"round {view.round}")
    return form.title(form.plain(f"{name}: {stage}"))


def sections(
    form: Text, view: View, news: Sequence[LogLine], waits: Sequence[WaitView], pings: Mapping[str, str]
) -> dict[str, list[str]]:
    """The marked-up lines under each heading."""
    return {
        "Since the last post": [form.item(form.plain(text)) for text in _told(news)],
        "Order": _order(form, view),
        "Party": _side(form, [who for who in view.combatants if who.side == "party"]),
        "Foes": _side(form, [who for who in view.combatants if who.side != "party"]),
        "Map": [form.item(form.plain(line.strip().removeprefix("* ")), line.startswith(" ")) for line in _map(view)],
        "Waiting for": [form.item(wait_line(form, each, pings.get(each.who, ""))) for each in waits],
    }


def transcript(form: Text, name: str, view: View, log: Sequence[LogLine], gm: bool) -> list[str]:
    whose, warning = ("GM's", "It has every secret in it. ") if gm else ("players'", "")
    lines = [form.title(form.plain(f"{name}: the {whose} transcript")), ""]
    lines.append(f"{warning}{REAL_DICE} Days are in UTC.")
    for day, entries in groupby(log, _day):
        lines += [
            *form.heading(day),
            *(form.item(form.plain(_numbered(line) if gm else line.text)) for line in entries),
        ]
    lines += form.heading("At the end" if view.stage == "over" else "As it stands")
    return form.messages(lines + _side(form, view.combatants))


def _day(line: LogLine) -> str:
    when = time.gmtime(line.at)
    return time.strftime(f"%A {when.tm_mday} %B %Y", when)


def _told(news: Sequence[LogLine]) -> list[str]:
    typed = any("(real dice)" in line.text for line in news)
    told = [line.text for line in news]
    return [*told, REAL_DICE] if typed else told


def _numbered(line: LogLine) -> str:
    return line.text if line.undo else f"{line.after}: {line.text}"


def _order(form: Text, view: View) -> list[str]:
    items = []
    for step in view.steps:
        names = form.plain(", ".join(in_runs(step.who)) + (f" ({step.label})" if step.label else ""))
        up = [who for who in step.who if who in view.up]
        rest = f" for {form.plain(', '.join(in_runs(up)))}" if 0 < len(up) < len(step.who) else ""
        items.append({"now": f"{form.bold(names)}: up now{rest}", "past": f"{names}: done"}.get(step.when, names))
    return [form.item(each) for each in (*items, *map(form.plain, view.notices))]


def _map(view: View) -> list[str]:
    return [line.replace(" -> ", " → ", 1) for line in map_lines(view)]


def _side(form: Text, people: Sequence[CombatantView]) -> list[str]:
    """Neighbours in the same state share a line."""
    alike = groupby(people, _state)
    return [form.item(form.plain(f"{', '.join(in_runs(who.name for who in each))}: {state}")) for state, each in alike]


def _state(who: CombatantView) -> str:
    hp = who.health if who.status == "up" else ""
    if who.hp is not None:
        hp = f"{who.hp}/{who.max_hp} hp"
    saves = who.death_saves and f"death saves {who.death_saves[0]} made, {who.death_saves[1]} failed"
    parts = [
        hp,
        f"{who.temp_hp} temporary" if who.temp_hp else "",
        who.status if who.status != "up" else "",
        saves,
        *(
            f"{label} ({detail})" if detail else label
            for label, detail in zip(who.effects, who.effect_details, strict=True)
        ),
        who.reaction and not who.zone and " ".join(filter(None, ("will", who.reaction, who.defending))),
        who.readied and f"ready to {who.readied}",
        who.declared and f"order: {who.declared}",
        who.delaying and "delaying",
        who.queued and "turn queued",
        who.away and "away",
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part)


def wait_line(form: Text, wait: WaitView, ping: str = "") -> str:
    what = f" ({form.plain(wait.what)})" if wait.what else ""
    until = f", until {form.moment(wait.due)}" if wait.due else ""
    return f"{form.bold(form.plain(wait.who))}{ping}{what}, since {form.moment(wait.since)}{until}"
