"""The name of a trait or action, and the price in its brackets: `Fire Breath (Recharge 5-6)`."""

import re
from typing import Any

from fracas.model import limits
from fracas.model.ability import Limit

COSTS = {
    "Bonus Actions": "bonus action", "Reactions": "reaction", "Legendary Actions": "legendary",
    "Mythic Actions": "legendary", "Lair Actions": "lair", "Traits": "free",
}  # fmt: skip
LONGEST_NAME = limits.NAME - 14  # which leaves room for its cost in brackets, to tell two apart
_PRICED = re.compile(r"[(\[{]|\b(?:recharges? ?[0-9]|[0-9]/day)", re.I)
# The brackets may also hold what Fracas can't check, such as a form that the creature has to be in.
_DEMAND = re.compile(r"\b(?:only|while|requires|bloodied)\b", re.I)


def name_in(heading: str) -> str:
    name = _PRICED.split(heading, maxsplit=1)[0]
    return " ".join(re.sub(r"[,:\"*_;]", " ", name).split()).strip(" .-")[:LONGEST_NAME].rstrip()


def demand_in(heading: str) -> str:
    brackets = heading.partition("(")[2].rstrip(") .")
    return f"{brackets}." if _DEMAND.search(brackets) else ""


def price_in(heading: str, section: str) -> dict[str, Any]:
    """As fields of an ability."""
    text = heading.lower()[found.start() :] if (found := _PRICED.search(heading)) else ""
    fields: dict[str, Any] = {"cost": "bonus action" if "bonus action" in text else COSTS.get(section, "action")}
    if fields["cost"] == "legendary":
        cost = re.search(r"([1-9]) (?:legendary )?actions?|\((?:costs )?([1-9])\)", text)
        fields["legendary"] = int(cost[1] or cost[2]) if cost else 1
    if limit := _limit(text):
        fields["limit"] = limit
    if level := re.search(r"\b([1-9])(?:st|nd|rd|th)[- ]level|\bcantrip\b", text):
        fields["level"] = int(level[1] or 0)
    return fields


def _limit(text: str) -> Limit | None:
    if roll := re.search(r"recharges?:? ?(?:on (?:an? )?)?([1-6])(?![0-9]| ?/)", text):
        return Limit("recharge", roll[1])
    uses = re.search(r"\b([1-9][0-9]?) ?(?:x ?)?(?:/|per |times per )", text)
    count = uses[1] if uses else "1"
    if re.search(r"\bshort\b|(?<!long )\brest\b", text):
        return Limit("short rest", count)
    if re.search(r"\bday\b|\blong rest\b|\bdawn\b", text):
        return Limit("day", count)
    if uses and (per := re.search(r"\b(turn|round)\b", text)):
        return Limit("any turn" if per[1] == "turn" else "round", count)
    return None
