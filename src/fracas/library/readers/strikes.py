"""Attacks in the few words of a note or of another game: `2 claw +3 (1d6 + curse) or 1 rock (far) +1 (1d4)`."""

import re

from fracas.library.cleaning import add_weapon
from fracas.library.readers.brackets import split_outside_brackets
from fracas.library.readers.old_school.attacks import LONGEST, Routine
from fracas.model.combatant import Weapon
from fracas.model.effect import DAMAGE_TYPES

DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?(?:[0-9]{0,3}d)?[0-9]{1,3}(?![0-9%]| ?(?:to hit|rounds?|per)\b)){0,4}"
ROLLED = re.compile(rf"(?<![\w.])({DICE})(?![0-9])", re.I)
TYPE = "|".join(DAMAGE_TYPES)
# Dice that are not damage: the roll to hit, what a critical hit adds, and how long something lasts.
ASIDE = re.compile(
    rf"\((?:dice: ?)?1?d20[-+0-9 ]{{0,6}}\)|^\W*d20\b|(?<=[a-z] )d20(?= [a-z]{{3}}.*[0-9]d[0-9])|"
    rf"\b(?:deadly|fatal(?: aim)?|two-hand(?:ed)?|jousting|versatile)[ -]{DICE}|"
    rf"(?<!\w){DICE} (?:rounds?|turns?|minutes?|hours?|days?)\b",
    re.I,
)
BONUS = re.compile(r"(?<![\w/+-])([-+][0-9]{1,2})(?![0-9%]|d[0-9]| (?:damage|ac|to (?!hit))\b)", re.I)
FLAT = re.compile(rf"(?:\(|damage:? |hit: |, )([0-9]{{1,3}})(?= ?[)+,;]|$| (?:{TYPE}|damage|plus)\b)", re.I)
EXTRA = re.compile(rf" (?:plus|\+) (?:[0-9]+ \()?({DICE}|[0-9]{{1,3}})\)? (?:{TYPE}|electricity)\b", re.I)
COUNT = re.compile(r"^([0-9]{1,2})(?: ?[x×] ?| )(?=[^\W\d]|\+[0-9] [a-z])|(?<![/\w])\(?[x×] ?([0-9]{1,2})\b\)?", re.I)
MANNER = re.compile(r"\b(?:melee or ranged|melee|ranged)\b(?: weapon| spell)?(?: attack(?: roll)?| strike)?:?", re.I)
SEPARATOR = r"(?!(?<=melee) or ranged)[,;]? (?:or|and) |[,;] ?"
BANDS = {"near": 30, "far": 120}  # in feet
UNSTATED_RANGE = 30


def read_strikes(text: str) -> Routine:
    weapons: dict[str, Weapon] = {}
    most = 0
    for choice, together in _choices(text[:LONGEST]):
        found = [weapon for part in choice if (weapon := read_strike(part))]
        if len(found) > 1 and (together or any(each.swings > 1 for each in found)):
            most = max(most, sum(each.swings for each in found))
        for weapon in found:
            add_weapon(weapons, weapon)
    return Routine(tuple(weapons.values()), most)


def read_strike(text: str) -> Weapon | None:
    """None if it has neither a bonus nor damage."""
    text = " ".join(ASIDE.sub(" ", re.sub(r"[*_`⬻⬺⬽]|pf2:\w", " ", text[:LONGEST])).split())
    text = re.sub(r"^[^\w+(-]+", "", text)
    rolled = ROLLED.search(text)
    bonus = _bonus(text, rolled.start() if rolled else len(text))
    damage = rolled or FLAT.search(text, bonus.end() if bonus else 0)
    if not bonus and not damage:
        return None
    after = text[damage.end() :].split(". ")[0] if damage else ""
    terms = [damage[1], *EXTRA.findall(re.split(r" (?:or|if) ", after)[0])] if damage else []
    kind = re.match(rf"\)?(?: \([^()]*\))? ({TYPE})\b", after, re.I)
    first = min(each.start() for each in (bonus, damage) if each)
    count = COUNT.search(MANNER.sub("", text).strip())
    between = text[bonus.end() : damage.start()] if bonus and damage else ""
    name = _name(text[:first]) or _name(between) or _name(after[kind.end() :] if kind else after)
    return Weapon(
        name or "attack",
        int(bonus[1]) if bonus else None,
        "+".join(terms).replace(" ", "").lower(),
        kind[1].lower() if kind else "",
        range=_range(text[: damage.start()] if damage else text, after),
        swings=int(count[1] or count[2]) if count else 1,
    )


def _bonus(text: str, damage_at: int) -> re.Match[str] | None:
    bonuses = list(BONUS.finditer(text[:damage_at]))
    if not bonuses:
        return re.search(r"([-+][0-9]{1,2}) to hit", text)
    first = bonuses[0]
    opens_it = re.fullmatch(r"[0-9 ]*", MANNER.sub("", text[: first.start()]))
    if len(bonuses) > 1 and opens_it and re.match(r" (?!to hit)[a-z]", text[first.end() :], re.I):
        return bonuses[1]  # the first is that of a +1 sword
    return first


def _name(text: str) -> str:
    text = COUNT.sub("", MANNER.sub("", text).strip(" .:,)"))
    name = re.split(r"[(,;:]|\. | [0-9]|\b(?:to hit|damage|dmg|plus|range|reach)\b", text, flags=re.I)[0].strip(" .-")
    return name if any(map(str.isalpha, name)) else ""


def _range(aim: str, after: str) -> int:
    if re.search(r"(?i)\bmelee\b", aim):
        return 0
    if feet := re.search(r"(?i)\b(?:range(?: increment)?|thrown):? ([0-9]{1,5})", f"{aim} {after}"):
        return int(feet[1])
    if band := re.search(r"(?i)\((?:near ?/ ?)?(near|far)\)", aim):
        return BANDS[band[1].lower()]
    return UNSTATED_RANGE if re.search(r"(?i)\branged\b", aim) else 0


def _choices(text: str) -> list[tuple[list[str], bool]]:
    """The attacks between each `or`, and whether an `and` joins them. A comma may also be within one attack."""
    choices: list[tuple[list[str], bool]] = [([], False)]
    for separator, part in split_outside_brackets(text, SEPARATOR):
        attacks = choices[-1][0]
        last = attacks[-1] if attacks else ""
        named = bool(re.match(r"[^-+]*[^\W\d]{3}[^-+]*[-+][0-9]", ROLLED.sub("", part))) and BONUS.search(last)
        ended = ROLLED.search(ASIDE.sub("", last)) or named or ("," not in separator and COUNT.match(part))
        if attacks and (not ended or re.match(r"(?i)(?:range|reach|plus)\b|[x×] ?[0-9]", part)):
            attacks[-1] += separator + part
        elif "or" in separator:
            choices.append(([part], False))
        else:
            choices[-1] = [*attacks, part], choices[-1][1] or "and" in separator
    return choices
