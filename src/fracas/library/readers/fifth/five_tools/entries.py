"""5etools' nested entries and its {@tags}, as the prose that it shows."""

import re
from typing import Any

from fracas.library.readers.fifth.block import ABILITY_NAMES
from fracas.library.readers.fifth.nested import MOST_MARKUP
from fracas.library.readers.fifth.values import list_of, number_of, text_of

TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
FIXED_DAMAGE = re.compile(r"\b([0-9]{1,4}) \(\1\)")  # written as if it had dice
MOST_NESTING = 5
FIXED = {
    "h": "Hit: ", "m": "Miss: ", "hom": "Hit or Miss: ", "actSaveSuccess": "Success:", "actTrigger": "Trigger:",
    "actSaveSuccessOrFail": "Failure or Success:", "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier", "dcYourSpellSave": "your spell save DC",
}  # fmt: skip
# Which of the parts between bars is shown, if it is there. For a link to a spell or a condition, that is the third.
SHOWN = {"damage": 1, "dice": 1, "autodice": 1, "chance": 1, "scaledice": 2, "scaledamage": 2, "quickref": 4}
SHOWN |= dict.fromkeys(("filter", "book", "adventure", "link", "5etools", "footnote", "color", "highlight", "help"), 0)
FAILURES = {"1": "First ", "2": "Second ", "3": "Third "}


def prose_of(entry: Any) -> str:
    """A line for each paragraph, and for each item of a list."""
    if isinstance(entry, list):
        return "\n".join(filter(None, map(prose_of, entry)))
    if not isinstance(entry, dict):
        return untagged(text_of(entry))
    rows = ["; ".join(map(prose_of, list_of(row))) for row in list_of(entry.get("rows"))]
    body = prose_of([*(entry.get(key) for key in ("entry", "entries", "items", "row")), *rows])
    name = untagged(text_of(entry.get("name") or entry.get("caption"))).rstrip(".:")
    return f"{name}. {body}" if name else body


def untagged(text: str) -> str:
    text = text[:MOST_MARKUP]
    for _ in range(MOST_NESTING):
        text = TAG.sub(lambda tag: _shown(tag[1], tag[2].split("|")), text)
    return re.sub(" {2,}", " ", FIXED_DAMAGE.sub(r"\1", text)).strip()


def _shown(tag: str, parts: list[str]) -> str:
    first = parts[0].strip()
    match tag:
        case "atk" | "atkr":
            ways = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in first)
            kind = next((word for word in ("Weapon ", "Spell ") if word[0].lower() in first), "")
            return f"{ways} {kind}Attack Roll:" if tag == "atkr" else f"{ways} {kind}Attack:"
        case "hit" | "d20":
            return first if first.startswith(("+", "-")) or number_of(first) is None else f"+{first}"
        case "dc":
            return f"DC {first}"
        case "recharge":
            return "(Recharge 6)" if first in ("", "6") else f"(Recharge {first}-6)"
        case "actSave":
            return f"{next((each for each in ABILITY_NAMES if each[:3] == first), first).title()} Saving Throw:"
        case "actSaveFail":
            return f"{FAILURES.get(first, '')}Failure:"
        case "actSaveFailBy":
            return f"Failure by {first} or More:"
    if tag in FIXED:
        return FIXED[tag]
    shown = SHOWN.get(tag, 2)
    return parts[shown] if len(parts) > shown and parts[shown] else re.sub(r" \[[^\[\]]*\]$", "", first)
