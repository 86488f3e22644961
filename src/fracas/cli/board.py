"""A view, drawn for the terminal. Everything is built as `Text`, so no name is ever read as markup."""

import re

from rich.console import Console
from rich.text import Text

from fracas.cli.output import waiting_for
from fracas.language.source import printable
from fracas.model.text import counted
from fracas.model.view import CombatantView, StepView, View
from fracas.views.map_text import map_lines

HEALTH = {"unhurt": "green", "hurt": "yellow", "bloodied": "red", "down": "red"}
SIDES = {"party": "cyan", "foes": ""}
SHOWN_FLAGS = ("hidden", "unseen", "surprised", "aiming", "slow")
BAR = 8
NAME = 24


def print_board(name: str, view: View) -> None:
    console = Console(highlight=False)
    for line in (*heading(name, view), *(row for row, _ in rows(view))):
        console.print(line, soft_wrap=not console.is_terminal)
    console.print()
    for line in map_rows(view):
        console.print(line, soft_wrap=True)
    if view.zones:
        console.print()
    for line in (*map(log_line, view.log), *prompts(view)):
        console.print(line, soft_wrap=True)


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def heading(name: str, view: View) -> list[Text]:
    progress = {"ready": "Not started", "over": f"Over after round {view.round}"}.get(view.stage, f"Round {view.round}")
    lines = [Text.assemble((progress, "bold"), plain(f"  {name} · {view.system} · {view.rules}", "dim"))]
    if not _one_place_each(view):
        lines.append(_strip(view))
    return lines + [plain(notice, "cyan") for notice in view.notices]


def _one_place_each(view: View) -> bool:
    """Whether a list of the combatants can show the order by itself."""
    names = [name for step in view.order for name in step]
    return len(names) == len(set(names)) and not view.drawn


def _strip(view: View) -> Text:
    styles = {"past": "dim", "now": "bold reverse", "ahead": ""}
    start = max(0, sum(step.when == "past" for step in view.steps) - 3)
    steps = [plain(short(step.who), styles[step.when]) for step in view.steps[start:]]
    return Text(" > ", "dim").join([Text("...", "dim"), *steps] if start else steps)


def short(names: list[str]) -> str:
    """`Zib 1, Zib 2, Zib 3` as `Zib 1/2/3`."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        stem = re.sub(r" ([0-9]+|[A-Z])$", " ", name)
        kinds.setdefault(stem, []).append(name.removeprefix(stem))
    return ", ".join(stem + "/".join(marks[:12]) + ("/..." if marks[12:] else "") for stem, marks in kinds.items())


def rows(view: View) -> list[tuple[Text, bool]]:
    """A line for each combatant, with whether they are up. The dead and the fled share a line at the end."""
    steps: dict[str, StepView] = {}
    if _one_place_each(view):
        for step in view.steps:
            steps |= dict.fromkeys(step.who, step)
    by_name = {who.name: who for who in view.combatants}
    present = [by_name[name] for name in dict.fromkeys((*steps, *by_name)) if not _out(by_name[name])]
    widths = (
        min(18, max((Text(step.label).cell_len for step in steps.values()), default=0)),
        min(NAME, max((Text(who.name).cell_len for who in present), default=0)),
        max((len(_hit_points(who)) for who in present), default=0),
    )
    up = set(view.up)
    lines = [(_row(who, steps.get(who.name), who.name in up, view.acting, widths), who.name in up) for who in present]
    for status in ("down", "dead", "fled"):
        if names := [who.name for who in view.combatants if _out(who) and who.status == status]:
            lines.append((plain(f"  {status.capitalize()}: {short(names)}", "dim"), False))
    return lines or [(plain("  Nobody is here yet. Try: add Ada pc hp=12", "dim"), False)]


def _out(who: CombatantView) -> bool:
    return who.status in ("dead", "fled") or (who.status == "down" and who.side != "party")


def _row(who: CombatantView, step: StepView | None, up: bool, acting: str | None, widths: tuple[int, int, int]) -> Text:
    opens = bool(step and step.who[0] == who.name)
    label = _fitted(step.label if step and opens else "", widths[0], "dim")
    acted = bool(step and step.when != "ahead" and not up)
    colour = SIDES.get(who.side, "magenta")
    style, sign = "dim" if acted else "", " "
    if up:
        style, sign = "bold reverse", "»" if who.name == acting else ">"
    name = _fitted(who.name, widths[1], f"{colour} {style}".strip())
    marker = Text(sign, "bold yellow")
    shared = "│" if step and len(step.who) > 1 else " "
    armour = Text(f"AC {who.ac_text:<2}" if who.ac_text else " " * 5, "dim")
    hit_points = _fitted(_hit_points(who), widths[2], HEALTH.get(who.health or "", ""))
    row = Text(" ").join([marker, label, Text(shared, "dim"), name, _bar(who), hit_points, armour, _remarks(who)])
    row.rstrip()
    return row


def _fitted(text: str, width: int, style: str) -> Text:
    fitted = plain(text, style)
    fitted.truncate(width, overflow="ellipsis", pad=True)
    return fitted


def _hit_points(who: CombatantView) -> str:
    if who.hp is None:
        if who.damage is None:
            return who.health or ""
        return f"-{who.damage}" if who.damage else ""
    return f"{who.hp}/{who.max_hp}" + (f"+{who.temp_hp}" if who.temp_hp else "")


def _bar(who: CombatantView) -> Text:
    if who.hp is None or not who.max_hp:
        return Text(" " * BAR)
    full = -(-BAR * who.hp // who.max_hp)
    return Text.assemble(("█" * full, HEALTH.get(who.health or "", "")), ("░" * (BAR - full), "dim"))


def _remarks(who: CombatantView) -> Text:
    saves = f" {who.death_saves[0]} made, {who.death_saves[1]} failed" if who.death_saves else ""
    remarks = [plain(who.status.upper() + saves, "bold red")] if who.status != "up" else []
    remarks += [plain(flag, "bold blue") for flag in SHOWN_FLAGS if flag in (who.flags or ())]
    remarks += [plain(f"{counted(who.actions_used, 'action')} used", "dim")] if who.actions_used else []
    if who.delaying:
        remarks.append(plain("delaying", "bold blue"))
    for label, detail in zip(who.effects, who.effect_details, strict=True):
        remarks.append(Text.assemble(plain(label, "magenta"), plain(f" ({detail})" if detail else "", "dim")))
    remarks += [plain(f"{label} {left}/{most}") for label, (left, most) in (who.counters or {}).items()]
    perks = (who.stats or {}).get("perks")
    told = {
        "holds": who.holding,
        "perks": perks if isinstance(perks, str) else "",
        "order": who.declared,
        "readied": who.readied,
        "seen as": who.alias,
    }
    remarks += [plain(f"{key}: {text}", "italic") for key, text in told.items() if text]
    return Text(", ", "dim").join(remarks)


def map_rows(view: View) -> list[Text]:
    lines = [plain(line) for line in map_lines(view)]
    party = [who.name for who in view.combatants if who.side == "party"]
    for line in lines:
        if not line.plain.startswith(" "):
            line.highlight_regex(r"^.*?(?= -> |$)", "bold")
            line.highlight_regex(r" -> .*", "dim")
            continue
        line.highlight_regex(r"^  melee:|  vs  ", "red")
        line.highlight_regex(r"^  \* [^:]*", "green")
        line.highlight_regex(r"\[[^]]*]", "yellow")
        for names, style in ((party, "cyan"), (view.up, "bold reverse")):
            if names:
                line.highlight_regex(
                    rf"(?:(?<=  )|(?<=[:,] ))(?:{'|'.join(map(re.escape, names))})(?= [ (\[]|,|$)", style
                )
    return lines


def log_line(line: str) -> Text:
    return plain(line, "bold" if line.startswith("Round ") else "")


def prompts(view: View) -> list[Text]:
    return [plain(line, "bold yellow") for line in waiting_for(view)]
