"""The weapons, armour and shield in the lines that follow a profile."""

import re
from typing import Any, NamedTuple

from fracas.books.notation.words import split_at_commas
from fracas.books.rule_set import RuleSet
from fracas.books.weapons import listed_as
from fracas.library.readers.doubts import Doubts
from fracas.model import limits
from fracas.model.armour import ARMOUR, BY_PLACE, LEATHER, PARTS, SHIELD
from fracas.model.combatant import Weapon

LABEL = re.compile(r"(?:^|(?<=[.;] ))([A-Z][A-Za-z]{1,20}(?: [A-Za-z]{1,20}){0,2}|[a-z]{2,20}) ?: *", re.M)
WEAPONS, CARRIED = ("weapon", "weapons", "attack", "attacks"), ("trappings", "possessions", "equipment", "gear")
WORN = ("armour", "armor", "armour points", "armor points", "ap")
ARMS = re.compile(
    r"(?i)(?:weapon|sword|axe|hammer|mace|club|cudgel|spear|halberd|flail|dagger|knife|knives|staff|rapier|foil|lance"
    r"|pick|whip|sabre|scimitar|cutlass|choppa|morning star)s?$"
)
AMMUNITION = re.compile(r"(?i)\b(?:arrows|bolts|shots?|ammunition|ammo|powder|none)\b")
PLACE = r"\b(head|arm|body|torso|leg)s?\b"
POINTS = rf"0/1|[0-9]{{1,2}}|{LEATHER}"
MODIFIERS = {
    "initiative_bonus": "I|Init(?:iative)?", "bonus": "WS|to hit", "damage_bonus": "D|Dmg|Damage|SB",
    "parry_bonus": "P|Parry",
}  # fmt: skip
FEET_IN_A_YARD = 3


class Gear(NamedTuple):
    weapons: tuple[Weapon, ...]
    stats: dict[str, float]
    words: dict[str, str]


def gear_in(prose: str, rules: RuleSet, doubts: Doubts) -> Gear:
    fields = _fields(prose[: 4 * limits.LINE])
    held = [item for label in WEAPONS for item in _items(fields.get(label, ""))]
    others = [item for label in (*CARRIED, *WORN) for item in _items(fields.get(label, ""))]
    shields = [item for item in (*held, *others) if re.search(r"(?i)\b(?:shield|buckler)$", _name(item))]
    armed = [item for item in held if item not in shields and not AMMUNITION.search(_name(item))]
    if not held:
        armed = [item for item in others if _is_weapon(_name(item), rules)]
    weapons = tuple(_weapon(item) for item in armed if _name(item))
    worn = _by_place(fields) or _by_piece([*held, *others])
    if not worn and any(fields.get(label, "none").casefold() not in ("none", "-") for label in WORN):
        doubts.left_out.append("its armour, which gives no points. Write it like Head 0, Arms 1, Body 2, Legs 0.")
    stats = {SHIELD: 1.0} if shields else {}
    words = {}
    if len(set(worn)) == 1 and worn[0] != LEATHER:
        stats[ARMOUR] = float(worn[0])
    elif worn:
        words[BY_PLACE] = LEATHER if len(set(worn)) == 1 else "/".join(worn)
    return Gear(weapons, stats, words)


def _fields(prose: str) -> dict[str, str]:
    """A list that breaks off at a comma, or within brackets, goes on in the next line."""
    marks, fields = list(LABEL.finditer(prose)), dict[str, str]()
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), len(prose)], strict=False):
        value, *more = prose[mark.end() : end].strip().split("\n")
        for line in more:
            if not (value.endswith((",", ";", " and")) or value.count("(") > value.count(")") or line[:1] == "("):
                break
            value += f" {line}"
        label = re.sub(r"^(?:melee|missile|ranged) (?=weapon)", "", mark[1].casefold())
        fields[label] = ", ".join(filter(None, (fields.get(label), value.strip(" ."))))
    return fields


def _items(text: str) -> list[str]:
    listed = re.sub(r"(?i);|(?: and | or | & )(?![^()]{0,200}\))", ",", text)
    return [item.strip() for item in split_at_commas(listed) if item.strip(" -")]


def _name(item: str) -> str:
    """`Hand Weapon (Sword)` is a sword, and `2 Pistols with 10 shots` are pistols."""
    kind = re.match(r"(?i)(?:hand|natural) weapons? \(([a-z' -]{2,40})\)", item)
    name = kind[1] if kind else re.split(r"(?i)\(| with | [-+][0-9]", item)[0]
    return re.sub(r"(?i)^(?:an?|[0-9]{1,3} ?x?) ", "", name.strip()).casefold()


def _is_weapon(name: str, rules: RuleSet) -> bool:
    return bool(ARMS.search(name) or listed_as(Weapon(name), rules)) and not AMMUNITION.search(name)


def _weapon(item: str) -> Weapon:
    """`Dagger (I +10, D -2, Parry -20)` or `Crossbow (R 32/64/300, ES 4)`."""
    found: dict[str, Any] = {}
    for field, label in MODIFIERS.items():
        if figure := re.search(rf"(?i)\b(?:{label}):? ?([-+][0-9]{{1,2}})\b|([-+][0-9]{{1,2}}) (?:{label})\b", item):
            found[field] = int(figure[1] or figure[2])
    if yards := re.search(r"(?i)\bR(?:ange)?:? ?([0-9]{1,3}) ?/", item):
        found["range"] = int(yards[1]) * FEET_IN_A_YARD
    if strength := re.search(r"(?i)\b(?:ES|Damage|Dmg):? ?([0-9]{1,2})\b", item):
        found["strength"] = int(strength[1])
    return Weapon(_name(item), **found)


def _by_place(fields: dict[str, str]) -> list[str]:
    """`Head 0, Arms 1, Body 2, Legs 0`, `0/1/2/0`, or one figure for all over."""
    stated = [fields[label].casefold() for label in WORN if label in fields]
    named = " ".join([*stated, *(f"{part} {fields[part].casefold()}" for part in PARTS if part in fields)])
    if places := re.findall(rf"{PLACE}:? ?({POINTS})\b", named):
        points = {_part(place): _points(figure) for place, figure in reversed(places)}
        return [points.get(part, "0") for part in PARTS]
    for text in stated:
        if re.fullmatch(rf"(?:{POINTS})(?: ?ap)?(?: all over)?", text):
            return [_points(re.split(" ?a(?:p|ll)", text)[0])] * len(PARTS)
        if re.fullmatch("/".join([f"(?:[0-9]{{1,2}}|{LEATHER})"] * len(PARTS)), text := text.replace(" ", "")):
            return list(map(_points, text.split("/")))
    return []


def _by_piece(items: list[str]) -> list[str]:
    """`Mail shirt (1 AP, body)`. Metal adds up, and leather counts only where there is none."""
    layers: dict[str, list[str]] = {part: [] for part in PARTS}
    for item in map(str.casefold, items):
        if found := re.search(r"(0/1|[0-9]{1,2}) ?aps?\b(.*)", item):
            for part in set(map(_part, re.findall(PLACE, found[2]))) or PARTS:
                layers[part].append(_points(found[1]))
    metal = {part: sum(int(each) for each in worn if each != LEATHER) for part, worn in layers.items()}
    worn = [LEATHER if not metal[part] and LEATHER in layers[part] else str(metal[part]) for part in PARTS]
    return worn if any(layers.values()) else []


def _part(place: str) -> str:
    return next((part for part in PARTS if part.startswith(place)), "body")


def _points(figure: str) -> str:
    return LEATHER if figure in ("0/1", LEATHER) else str(int(figure))
