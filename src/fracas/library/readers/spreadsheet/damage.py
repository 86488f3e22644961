"""What a cell says that a hit deals: `1d8+2 piercing plus 2d6 fire`, or `1d4/1d4/1d8` for several attacks."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fracas.books.notation.abilities import read_rider
from fracas.library.readers.brackets import split_outside_brackets
from fracas.library.readers.old_school.attacks import DICE, LONGEST, NO_DAMAGE, comparable, read_damage
from fracas.library.readers.strikes import TYPE
from fracas.model.combatant import Weapon
from fracas.model.errors import Malformed

FILLER = r"(?:damage|dmg|hp|points?|each|all)\b"
NO_TYPE = rf"{FILLER}|(?:plus|and|or|by|per|if|save|rounds?|turns?)\b"
PART = re.compile(
    rf"(?:(?:[0-9]{{1,3}} ?)?\((?P<bracketed>{DICE.pattern})\)|(?P<amount>{DICE.pattern}|[0-9]+(?:-[0-9]+)?))(?![0-9])"
    rf"(?: \((?:[0-9]+|{DICE.pattern})\))?"  # its average, or the same again
    rf"(?: ?(?P<known>(?:{TYPE})\b|\((?:{TYPE})\))| (?!{NO_TYPE})(?P<word>[a-z]{{3,12}})\b(?! (?!{NO_TYPE})[a-z]))?"
    rf"(?: {FILLER})*",
    re.I,
)
JOIN = re.compile(r",? ?(?:\+|&|plus\b|and\b) ?|, ?", re.I)
AND_MORE = re.compile(r" ?(?:\+|plus\b) ?[a-z]{3}[^,;/)]*", re.I)
SWUNG_OR_KEPT = re.compile(r"[0-9] ?[x×] ?[0-9]|[0-9](?:k[hl]|!|\*)", re.I)  # which `read_weapon` takes its own way
PART_ENDS = re.compile(r"$|[,;.)/]| ?[+&]| (?:plus|and|or|range|reach|[x×] ?[0-9]+)\b", re.I)
GOES_ON = re.compile(r"(?i)\+|(?:plus|and|save)\b")


class Hit(NamedTuple):
    """The damage of one attack."""

    text: str
    damage: str = ""
    damage_type: str = ""
    rider: str = ""  # in the notation
    unread: str = ""

    def dealt_by(self, weapon: Weapon) -> Weapon:
        rider = read_rider(weapon.name or "attack", self.rider) if self.rider else weapon.rider
        return replace(weapon, damage=self.damage, damage_type=weapon.damage_type or self.damage_type, rider=rider)


def hits_in(cell: str, attacks: str, several: bool) -> list[tuple[str, Hit]]:
    """Each with the separator before it. Unless there are `several` attacks, a comma may join two types of damage."""
    texts: list[tuple[str, str]] = []
    for separator, text in split_outside_brackets(cell[:LONGEST], r" ?[/,;] ?(?:or )?| or "):
        last = texts[-1][1] if texts else ""
        part = PART.match(text)
        is_failure = "or" in separator and re.search(r"(?i)\bsave\b", last)
        is_more = separator.strip() == "," and (not read_damage(text) or (not several and part and part["known"]))
        if read_damage(last) and (is_failure or is_more or GOES_ON.match(text)):
            texts[-1] = texts[-1][0], last + separator + text
        else:
            texts.append((separator, text))
    return [(separator, _hit(text.strip(), attacks, len(texts) == 1)) for separator, text in texts]


def without_extras(attacks: str) -> tuple[str, list[Hit]]:
    """A cell of attacks with only the first part of each one's damage, and all that each deals."""
    kept, hits, at = "", [], 0
    while first := PART.search(attacks, at):
        end = first.end()
        is_flat = first["known"] and JOIN.match(attacks, end) and not attacks[: first.start()].endswith(("+", "-"))
        if is_flat or DICE.search(first[0]):
            clauses, end = _extras(attacks, end, among_attacks=True)
            more = AND_MORE.match(attacks, end)
            hit = Hit(attacks[first.start() : end], _amount(first), _known_type(first), ", ".join(clauses))
            if clauses or not SWUNG_OR_KEPT.search(attacks[first.start() : end + 2]):
                hits.append(hit._replace(unread=more[0].strip() if more else ""))
        kept, at = kept + attacks[at : first.end()], end
    return kept + attacks[at:], hits


def dealing(weapons: tuple[Weapon, ...], hits: list[Hit]) -> tuple[tuple[Weapon, ...], list[str]]:
    """Each weapon with the whole of the hit whose dice it has, and the words that none of them plays."""
    waiting, armed, unread = list(hits), [], []
    for weapon in weapons:
        dice = comparable(weapon.damage)
        fitting = [each for each in (*waiting, *hits) if dice and comparable(each.damage) == dice]
        if not fitting:
            armed.append(weapon)
            continue
        hit = next((each for each in fitting if _names(each.text, weapon.name)), fitting[0])
        for alike in [each for each in waiting if each[1:] == hit[1:]][: weapon.swings]:
            waiting.remove(alike)
        armed.append(hit.dealt_by(weapon))
        unread += [hit.unread, hit.damage_type if armed[-1].damage_type != hit.damage_type else ""]
    unread += [each.text for each in waiting if each.text.casefold() not in NO_DAMAGE]
    return tuple(armed), [each for each in dict.fromkeys(unread) if each]


def _hit(text: str, attacks: str, is_alone: bool) -> Hit:
    dice = DICE.search(text)
    first = PART.match(text)
    opens_it = first and (first["known"] or JOIN.match(text, first.end()) or DICE.search(first[0]))
    if dice and not opens_it:  # a name or a count stands before them
        first = PART.match(text, dice.start())
    if not first or not read_damage(text):
        return Hit(text)
    kind, word, end = _known_type(first), first["word"] or "", first.end()
    if word and not _names(attacks, word):
        if is_alone:
            kind = word.casefold()
        else:  # among several it is as likely the name of an attack
            end = first.start("word")
    clauses, end = _extras(text, end, among_attacks=False)
    before, after = text[: first.start()].strip(" :("), text[end:].strip(" ,.")
    if text[: first.start()].endswith("("):
        after = after.removeprefix(")").strip()
    if _is_rider(", ".join([*clauses, after])):
        clauses, after = [*clauses, after], ""
    unread = " ".join(each for each in (before, after) if each and not _names(attacks, each.strip("()")))
    return Hit(text, _amount(first), kind, ", ".join(filter(None, clauses)), unread)


def _extras(text: str, at: int, among_attacks: bool) -> tuple[list[str], int]:
    """The further parts from there on, as clauses, and where they end."""
    clauses: list[str] = []
    while (join := JOIN.match(text, at)) and (part := PART.match(text, join.end())):
        kind = _known_type(part) or (part["word"] or "").casefold()
        clause = " ".join(filter(None, ("plus", _amount(part), kind, "damage")))
        may_be_next_attack = among_attacks and not re.search(r"(?i)\+|plus", join[0])
        is_damage = part["known"] or (DICE.search(part[0]) and not may_be_next_attack)  # unlike `1 level`
        if not (is_damage and PART_ENDS.match(text, part.end()) and _is_rider(", ".join([*clauses, clause]))):
            break
        clauses.append(clause)
        at = part.end()
    return clauses, at


def _is_rider(text: str) -> bool:
    try:
        return bool(text and read_rider("attack", text).steps)
    except Malformed:
        return False


def _amount(part: re.Match[str]) -> str:
    return read_damage(part["bracketed"] or part["amount"])


def _known_type(part: re.Match[str]) -> str:
    return (part["known"] or "").strip("()").casefold()


def _names(text: str, name: str) -> bool:
    stem = name.casefold().removesuffix("s")
    return stem[:1].isalpha() and bool(re.search(rf"\b{re.escape(stem)}s?\b", text.casefold()))
