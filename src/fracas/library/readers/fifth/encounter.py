"""Turn an encounter of Obsidian's Initiative Tracker into Fracas's commands."""

import re
from pathlib import PurePath
from typing import Any

from fracas.language.traits import new_name
from fracas.library.arithmetic import average_roll
from fracas.library.cleaning import one_line
from fracas.library.document import Document
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.block import HIT_DICE, MOST_HP
from fracas.library.readers.fifth.values import list_of, mapping_of, number_within, text_of
from fracas.library.report import Report
from fracas.model import limits
from fracas.model.creature import Encounter
from fracas.model.errors import Malformed

MARKS = {"hidden": "hidden", "friendly": "side=party", "friend": "side=party", "ally": "side=party"}
COUNT = re.compile(r"([0-9]{1,9})|([0-9]{0,3})d([0-9]{1,3})([-+][0-9]{1,3})?")


def add_encounter(fields: dict[str, Any], document: Document, line: int, report: Report) -> None:
    name = _quotable(fields.get("name")) or _quotable(PurePath(document.name).stem)
    commands, doubts = [], Doubts()
    for item in list_of(fields.get("creatures")):
        try:
            commands.append(_command(item, doubts))
        except Malformed as error:
            doubts.left_out.append(f"'{text_of(item)[:60]}'. {error.cause}")
    if not commands:
        raise Malformed("The encounter has no creatures that can be read.")
    if text_of(fields.get("party") or fields.get("players")).lower() not in ("", "false", "none", "true"):
        doubts.left_out.append("its players, who are added to the fight separately")
    report.encounters.append(Encounter(name, "\n".join(commands) + "\n"))
    doubts.tell(report, document, line, name)


def _command(item: Any, doubts: Doubts) -> str:
    amount = "1"
    if isinstance(item, dict) and len(item) == 1 and not mapping_of(item).keys() & {"creature", "name"}:
        ((amount, item),) = mapping_of(item).items()
    elif isinstance(item, str) and (counted := re.match(r"([-+0-9d ]{1,12}):(.*)", item)):
        amount, item = counted.groups()
    fields = _fields(item)
    name, shown = _quotable(fields.get("creature") or fields.get("name")), _quotable(fields.get("name"))
    if not name:
        raise Malformed("It has no name.")
    words = ["add", str(_count(amount, name, doubts)), f'"{new_name(name)}"']
    stats = [("ac", "ac", 0, 99), ("init", "modifier", -99, 99)]
    if dice := HIT_DICE.fullmatch(text_of(fields.get("hp"))):
        words.append(f"hp={dice[0].replace(' ', '')}")
    else:
        stats.insert(0, ("hp", "hp", 1, MOST_HP))
    for stat, key, least, most in stats:
        if (number := number_within(doubts, f"the {stat} of {name},", fields.get(key), least, most)) is not None:
            words.append(f"{stat}={number}")
    if shown and shown != name:
        words.append(f'alias="{new_name(shown)}"')
    words += dict.fromkeys(word for mark, word in MARKS.items() if text_of(fields.get(mark)).lower() in ("true", "yes"))
    return " ".join(words)


def _fields(item: Any) -> dict[str, Any]:
    """The long form of "Goblin, 7, 15, 2, hidden" and of [[Goblin, Snik], 7, 15, 2]."""
    if isinstance(item, dict):
        return {"modifier": item.get("mod")} | mapping_of(item)
    first, *rest = (item.split(",") if isinstance(item, str) else list_of(item)) or [""]
    names = dict(zip(("creature", "name"), list_of(first), strict=False))
    marks = {word: "true" for each in rest if (word := text_of(each).lower()) in MARKS}
    numbers = [text for each in rest if (text := text_of(each)).lower() not in MARKS]
    return names | marks | dict(zip(("hp", "ac", "modifier"), numbers, strict=False))


def _count(amount: str, name: str, doubts: Doubts) -> int:
    found = COUNT.fullmatch(amount.replace(" ", ""))
    count = 0
    if found and found[1]:
        count = int(found[1])
    elif found:
        count = max(1, average_roll(int(found[2] or 1), int(found[3])) + int(found[4] or 0))
    if not found or not 1 <= count <= limits.COMBATANTS:
        raise Malformed(f"How many is a number from 1 to {limits.COMBATANTS:,}, or dice.")
    if not found[1]:
        doubts.guessed.append(f"{count} of {name}, the average of {amount}.")
    return count


def _quotable(value: Any) -> str:
    return one_line(text_of(value)).replace('"', "'").replace("\\", "/")[: limits.NAME].strip()
