"""What the tracker takes in place of a command."""

import re

from fracas.model.view import View

LEAVE = ("quit", "exit", "q")
ODDS = "odds"


def spelled_out(line: str, view: View) -> str:
    """The command that a shortcut stands for: nothing for `next`, and a bare answer to an open question."""
    typed = line.strip().casefold()
    if not typed:
        return "start" if view.stage == "ready" else "next"
    if re.fullmatch(r"(nat )?-?[0-9][0-9 ]*", typed):
        rolls = [ask for ask in view.asks if ask.kind == "roll"]
        return f'roll "{rolls[0].who}" {typed}' if len(rolls) > 1 else f"roll {typed}"
    if any(typed == option.casefold() for ask in view.asks if ask.kind == "choice" for option in ask.options):
        return f"choose {typed}"
    return line
