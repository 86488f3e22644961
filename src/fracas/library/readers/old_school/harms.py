"""What a poison, a paralysis, a drain, a gaze or a breath does, in the notation.

Each function takes the prose that describes one, which is empty if the stat block only names it. Then it is the
usual one of B/X. It gives nothing where the prose says something else.
"""

import re
from collections.abc import Callable

from fracas.library.readers.old_school.attacks import DICE

SAVE = r"sav(?:e|es|ing throw) (?:vs\.?|versus|against) "
CATEGORY = {
    "poison": "death", "death": "death", "paraly": "paralysis", "petri": "paralysis", "stone": "paralysis",
    "turn to stone": "paralysis", "breath": "breath", "dragon breath": "breath", "spell": "spells", "wand": "wands",
}  # fmt: skip
SAVED = re.compile(rf"{SAVE}({'|'.join(CATEGORY)})\w*(?:,? (?:at|with an?) ([-+][0-9])\b)?")
LASTING = re.compile(r"\bfor ((?:[0-9]{1,2}d)?[1-9][0-9]?(?:\+[0-9])?) (turn|round|hour|minute)s?\b")
CHANCE = re.compile(r"[0-9]-in-[0-9]|[0-9] in [0-9]|%")
ELEMENTS = {
    "fire": "fire", "flame": "fire", "acid": "acid", "cold": "cold", "frost": "cold", "ice": "cold",
    "lightning": "lightning",
    "electricity": "lightning", "gas": "poison",
}  # fmt: skip
ELEMENT = re.compile(rf"\b({'|'.join(ELEMENTS)})s?\b")
NUMBERS = {"a": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4}
NUMBER = rf"\b([1-9]|{'|'.join(NUMBERS)})"
IMMUNE_TO_POISON = "unless target immune poison"


def save_in(prose: str, usual: str) -> str:
    """Nothing if the prose names no save, or several, or leaves it to chance."""
    if not prose:
        return f"save {usual}"
    saves = {f"save {CATEGORY[name]}{f' at {bonus}' if bonus else ''}" for name, bonus in SAVED.findall(prose)}
    save = saves.pop() if len(saves) == 1 else ""
    unread = " at " not in save and re.search(r"(?<![\w])[-+][0-9]\b", prose)
    return "" if unread or CHANCE.search(prose.split(". ")[0]) else save


def poison(prose: str) -> str:
    if not (save := save_in(prose, "death")):
        return ""
    if not prose or re.search(rf"(?:causes death \({SAVE}[^()]*\)|or die(?: instantly)?)(?:[.;]|$)", prose):
        return f"{save} or dies, {IMMUNE_TO_POISON}"
    if harm := re.search(r"or (?:take|suffer) (?:an extra )?([0-9]{1,2}d[0-9]{1,2}) (?:points of )?damage\.?$", prose):
        return f"{save} or {harm[1]} poison"
    return "" if "half damage" in prose else f"{save} or poisoned, {IMMUNE_TO_POISON}, note"


def paralysis(prose: str) -> str:
    if not (save := save_in(prose, "paralysis")):
        return ""
    lasts = LASTING.search(prose)
    line = f"{save} or paralysed{f' {lasts[1]} {lasts[2]}s' if lasts else ''}, unless target paralysed"
    if re.search(r"\belves\b[^.]{0,60} (?:unaffected|immune)", prose):
        line += " or target elf"
    if "larger than ogres are unaffected" in prose:
        line += ", if target at most large"
    return line if lasts or not prose else f"{line}, note"


def petrification(prose: str) -> str:
    save = save_in(prose, "paralysis")
    return f"{save} or petrified" if save else ""


def energy_drain(prose: str) -> str:
    levels = re.search(rf"{NUMBER} (?:experience |life energy |energy )?levels?\b", prose)
    if prose and (not levels or re.search(SAVE, prose)):
        return ""
    return f"drain {_number(levels[1]) if levels else 1} levels"


def charm(prose: str) -> str:
    save = save_in(prose, "spells")
    return f"{save} or charmed, note" if save and "or be charmed" in prose else ""


def breath(prose: str, dice: str, of_a_dragon: bool) -> str:
    """`dice` are those of the attack routine. A dragon's is its hit points, three times a day, unless it says."""
    uses = ", 3/day" if of_a_dragon else ""
    if daily := re.search(rf"{NUMBER}(?: times)? (?:per|a) day", prose):
        uses = f", {_number(daily[1])}/day"
    whom = "1 creature" if "one target" in prose else "area"
    if "to stone" in prose:
        line = petrification(prose)
        return f"{whom}, {line}{uses}" if line else ""
    if re.search(rf"{SAVE}breath or die\.", prose):
        return f"{whom}, save breath or dies{uses}"
    amount = _breath_damage(prose, dice, of_a_dragon)
    saves = {CATEGORY[name] + bonus for name, bonus in SAVED.findall(prose)}
    if not amount or saves - {"breath"} or (saves and "half" not in prose):
        return ""
    types = {ELEMENTS[each] for each in ELEMENT.findall(prose)}
    return f"{whom}, {amount} {types.pop() if len(types) == 1 else 'damage'}, save breath half{uses}"


def _breath_damage(prose: str, dice: str, of_a_dragon: bool) -> str:
    if re.search(r"equal to [\w' ]{0,40}(?:current|remaining) hit points|as much as [\w ]{0,20} hp left", prose):
        return "hp"
    if dice:
        return dice
    if written := re.search(r"[0-9]{1,2}d[0-9]{1,2}(?:\+[0-9]{1,2})?(?=(?: points of)?(?: \w+)? damage)", prose):
        return written[0]
    return "hp" if of_a_dragon and not DICE.search(prose) and not re.search(SAVE, prose) else ""


def _number(word: str) -> int:
    return NUMBERS.get(word) or int(word)


# What an attack routine may add to a hit, by the start of its word.
RIDERS: dict[str, Callable[[str], str]] = {
    "poison|venom": poison,
    "paraly": paralysis,
    "petri": petrification,
    "(?:energy|level) drain": energy_drain,
}
