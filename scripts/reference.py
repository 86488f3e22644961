"""Write the pages of docs/ that come from the code. Run it with the Python in .venv; a test fails if they are stale."""

from pathlib import Path

from fracas.home.catalog import systems
from fracas.language.grammar import VERBS

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by scripts/reference.py. Edit its sources, not this page. -->"


def cell(text: str) -> str:
    return text.replace("|", "\\|")


def commands() -> list[str]:
    lines = [
        "# Commands",
        "",
        "`help` shows this list, and `help COMMAND` one entry with an example. [The command language](language.md) "
        "covers names, stats and dice. Players may use the commands marked P, for their own characters.",
    ]
    for group in dict.fromkeys(verb.group for verb in VERBS.values()):
        lines += ["", f"## {group}", "", "| Command | Players | What it does |", "| --- | --- | --- |"]
        verbs = (verb for verb in VERBS.values() if verb.group == group)
        lines += [f"| `{cell(verb.usage)}` | {'P' * verb.players} | {cell(verb.help)} |" for verb in verbs]
    return lines


def system_reference() -> list[str]:
    lines = [
        "# Initiative systems",
        "",
        "[Turn order](turns.md) has what they all share, including the options `reroll`, `surprise` and `group_alike`. "
        "Where a source is silent, the ruling is ours and is listed as such. An option's default comes first.",
        "",
        "Fracas is an independent production by its maintainers and is not affiliated with the Melsonian Arts Council.",
    ]
    family = ""
    for system in systems():
        lines += ["", f"## {system.family}"] if system.family != family else []
        family = system.family
        lines += ["", f"### `{system.id}`", "", f"**{system.name}.** {system.rule}", ""]
        for name, option in system.options.items():
            if name in system.source.get("options", {}):
                lines.append(f"- `{name}={'|'.join(option.values) or option.default}`: {option.help}")
        common = (
            f"`{name}={system.options[name].default}`" for name in ("reroll", "group_alike") if name in system.options
        )
        lines.append(f"- Defaults: {', '.join(common)}.")
        lines += [f"- Our ruling: {ruling}" for ruling in system.rulings]
        lines += [f"- What it gives away: {system.gives_away}"] if system.gives_away else []
        lines.append(f"- Credit: {system.credit}.")
    return lines


def pages() -> dict[Path, str]:
    written = {"reference/commands.md": commands(), "games/systems.md": system_reference()}
    return {DOCS / name: "\n".join([title, "", NOTICE, *rest, ""]) for name, (title, *rest) in written.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
