"""Give an old-school creature the riders, abilities and saves that its text describes."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fracas.books.classes import find_class
from fracas.books.lookup import find_ability
from fracas.books.notation.abilities import read_ability, read_rider
from fracas.library.cleaning import MOST_TEXT
from fracas.library.outdated import lacks_specials
from fracas.library.readers.old_school import defences, harms
from fracas.library.readers.old_school.attacks import DICE, comparable, read_damage
from fracas.library.signs import single_signs
from fracas.model import limits
from fracas.model.ability import Ability
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.effect import CATEGORIES
from fracas.model.errors import Malformed
from fracas.model.notation import modifier_text

MOST_SPECIALS = 30
TITLED = re.compile(r"([^\W\d_][\w' -]{1,38})(?:: |\. (?=[A-Z0-9]))(.+)")
FIGURES = re.compile(
    r"armou?r class|a?ac|hit (?:dice|points)|h[dp]|(?:no\.? of |number of )?attacks?|att|damage|thac[0o]|move(?:ment)?"
    r"|saving throws?|saves?(?: as)?|morale|alignment|xp|n(?:o|umber)\.? appearing|treasure(?: type)?|no"
)
STAT_LINE = re.compile(r"\b(?:AC|HD|THAC0|ML)\b:? ?-?[0-9]")
OF_A_FIGHT = re.compile(
    r"\bsav(?:e|ing throw)s? (?:vs|versus|against)|damage|harmed|unaffected|immun|regenerat|[-+][0-9] .{0,20}to"
)
SAVES_AS = re.compile(
    r"(?i:\b(?:saves? as|saves?|sv|saving throws?):? (?:as )?(?:an? )?"
    r"([a-z][a-z -]{0,11}?)[: ]{0,2}([0-9]{1,2})\b(?![ ,;]{0,2}w ?[0-9]))"
    r"|(?i:\b(?:saves? as|saves?|sv):? (n[mh]|normal (?:man|human))\b)| ([A-Z]{1,2})([0-9]{1,2}),? MV\b"
)
UNDEAD = ("skeleton", "zombie", "ghoul", "ghast", "wight", "wraith", "mummy", "spectre", "specter", "vampire", "lich")
PLAINER = {"’": "'", "\xa0": " ", "*": ""}


class Special(NamedTuple):
    title: str  # in lower case; empty for a sentence of plain prose
    text: str

    @property
    def prose(self) -> str:
        return self.text.casefold()


def with_specials(creature: Creature, stored: bool = False) -> Creature:
    """One that has any abilities comes back as it is. A stored one keeps all of its attacks, as the GM left them."""
    return _Reading(creature, stored).creature() if lacks_specials(creature) else creature


def with_specials_beside_riders(creature: Creature) -> Creature:
    """For one whose reader gave it riders, which `with_specials` would take as a sign that its text has been read."""
    has_riders = any(each.rider for each in creature.weapons)
    return _Reading(creature, stored=False).creature() if has_riders else creature


def saves_as(text: str) -> dict[str, float]:
    """Those of `Save As: Fighter 3` or `F3`, by the B/X tables."""
    for found in SAVES_AS.finditer(text):
        name, level = found[1] or found[3] or found[4], int(found[2] or found[5] or 1)
        if kind := find_class(name.strip() if level else "normal human"):
            return {key: float(figure) for key, figure in kind.stats_at(level).items() if key in CATEGORIES}
    return {}


def _specials(text: str) -> list[Special]:
    """Those with a title, and then each sentence of the rest."""
    titled, plain = [], []
    for line in text.splitlines():
        if STAT_LINE.search(line):
            plain += [each for each in re.split(r"; |(?<!vs)\. ", line)[1:] if not STAT_LINE.search(each)]
        elif not (found := TITLED.fullmatch(line)) or len(found[1].split()) > 4:
            plain += re.split(r"(?<=[a-z)]{2}\.)(?<!vs\.) ", line)
        elif found[1].casefold().startswith("special"):
            plain += re.split(r"; ", found[2])
        elif not FIGURES.fullmatch(found[1].casefold()):
            titled.append(Special(found[1].casefold(), found[2]))
    return [*titled[:MOST_SPECIALS], *(Special("", each) for each in plain[: 4 * MOST_SPECIALS])]


class _Reading:
    def __init__(self, creature: Creature, stored: bool) -> None:
        self.old, self.stored = creature, stored
        self.text = single_signs(creature.text[:MOST_TEXT]).translate(str.maketrans(PLAINER))
        self.lower = self.text.casefold()
        self.specials = _specials(self.text)
        self.used: set[Special] = set()
        self.abilities: dict[str, Ability] = {}

    def creature(self) -> Creature:
        old = self.old
        weapons = tuple(
            self._with_rider(each) for each in old.weapons if not self._take_as_ability(each) or self.stored
        )
        for special in self.specials:
            if special not in self.used:
                self._read(special)
        name = re.split(r"[,(]", old.name.casefold())[0].split()
        is_undead = "undead" in self.abilities or (name and name[-1].removesuffix("s") in UNDEAD)
        if is_undead and (trait := find_ability(old.rules, "", "undead")):
            self.abilities["undead"] = replace(trait, from_book="")
        has_saves = old.stats.keys() & {*CATEGORIES, "save"}
        return replace(
            old,
            weapons=weapons,
            abilities=tuple(self.abilities.values()),
            stats=old.stats if has_saves else old.stats | saves_as(self.text),
            words=({"type": "undead"} if is_undead else {}) | old.words,
        )

    def _about(self, word: str) -> Special:
        """The special with that in its title, or else all the sentences that have it."""
        titled = [each for each in self.specials if re.search(word, each.title) and "immun" not in each.title]
        found = sorted(titled, key=lambda each: bool(re.search("gaze|breath", each.title)))[:1]
        found = found or [each for each in self.specials if not each.title and re.search(word, each.prose)]
        self.used.update(found)
        return Special(found[0].title if found else "", " ".join(each.text for each in found))

    def _detail(self, weapon: Weapon) -> str:
        """What the routine gives beside its dice, as the poison of `bite (1d6 + poison)` or `1d6 + poison bite`."""
        name = re.escape((weapon.name.casefold().partition(" (")[0].split() or [""])[-1].removesuffix("s"))
        brackets = re.findall(rf"\b{name}s? \(([^()\n]{{1,80}})\)", self.lower)
        if own := [each for each in brackets if _deals(weapon, each)]:
            return re.sub(r"^(?:[-+0-9× ]|[dx](?= ?[0-9])|hp\b|plus\b)*" if weapon.damage else "^", "", own[0]).strip()
        others = [each.name.casefold().removesuffix("s") for each in self.old.weapons if each.damage == weapon.damage]
        known = "|".join(harms.RIDERS)
        for found in re.finditer(
            rf"({DICE.pattern})( \w+)?,? (all )?(?:\+|plus|and) ((?:{known})[^,;/\n]{{0,30}})", self.lower
        ):
            named = [each for each in others if each in found[0]]
            fits = name in map(re.escape, named) if named else len(others) == 1
            if found[3] or (_deals(weapon, found[1]) and fits):
                return re.split(r" (?:[a-z]{1,2}[0-9]|mv|ml|sv|thac)", found[4])[0]
        return ""

    def _with_rider(self, weapon: Weapon) -> Weapon:
        detail = self._detail(weapon)
        if weapon.rider or not re.match("[a-z]{3}", detail) or re.match(r"or |per |by weapon|hull|see ", detail):
            return weapon
        if re.search("breath|gaze", weapon.name.casefold()):
            return weapon
        word = next((each for each in harms.RIDERS if re.match(each, detail)), "")
        special = self._about(word or re.escape(detail[:6]))
        figures = detail if re.search(r"[0-9]|save", detail) else ""  # as in `poison, save at +2`
        line = harms.RIDERS[word](special.prose or figures) if word else ""
        if weapon.swings > 1 and re.search(rf"{re.escape(weapon.damage)}/\S* \+ {re.escape(detail)}", self.lower):
            line = ""  # in `1d4/1d4/1d4 + poison`, it may be the last alone
        if "+" in detail and not line.endswith("note") and not figures:
            line += ", note"
        note = f"{detail}: {special.text}" if special.text else detail
        return replace(weapon, rider=_line(weapon.name, line, note, rider=True))

    def _take_as_ability(self, weapon: Weapon) -> bool:
        """A breath or a gaze needs no roll to hit, so it is an ability. False unless it is one that can be played."""
        name = weapon.name.casefold()
        if "breath" in name:
            per_die = re.search(r"breath \(1d([0-9]{1,2}) per hd\)", self.lower)
            special = self._about("breath")
            line = self._breath(special, f"dice(level,{per_die[1]})" if per_die else weapon.damage)
            self._add("breath", line, special.text or "as its text says")
            return bool(line)
        if "gaze" in name and (special := self._about("gaze")).text:
            self._add("gaze", line := _gaze(special), special.text)
            return bool(line)
        return False

    def _breath(self, special: Special, dice: str) -> str:
        is_dragon = bool(re.search(r"^dragon,|dragon$", self.old.name.casefold()))
        return harms.breath(special.prose, dice, is_dragon)

    def _read(self, special: Special) -> None:
        title, prose = special.title, special.prose
        clauses = [each for each in re.split(r"\. |; ", prose.rstrip(".")) if each]
        immunities = [defences.immunity(each) for each in clauses]
        if title == "undead" or prose.rstrip(".") == "undead":
            self.abilities["undead"] = Ability("undead", by_hand=True)
        elif any(immunities):
            rest = "" if all(immunities) and "animal form" not in prose else ", note"
            modifiers = [each for found in immunities for each in found]
            earlier = self.abilities.pop(title or "immunities", Ability("")).modifiers
            self._add(title or "immunities", ", ".join((*map(modifier_text, earlier), *modifiers)) + rest, special.text)
        elif "regenerat" in (title or prose) and (lines := defences.regeneration(prose, self.lower)):
            for name, line in zip(("regeneration", "regeneration (delay)"), lines, strict=False):
                self._add(name, line, special.text)
        elif re.search(r"\bbreath\b", title or prose) and (title or "half" in prose) and self._breath(special, ""):
            self._add(title or "breath", self._breath(special, ""), special.text)
        elif re.search("gaze|petrification", title) and (line := _gaze(special)):
            self._add(title, line, special.text)
        elif title and OF_A_FIGHT.search(f"{title} {prose}"):
            self._add(title, "", special.text)
        elif OF_A_FIGHT.search(prose):
            before = self.abilities.pop("special", Ability("")).note
            self._add("special", "", "; ".join(filter(None, (before, special.text))))

    def _add(self, name: str, line: str, text: str) -> None:
        self.abilities.setdefault(name, _line(name, line, text))


def _deals(weapon: Weapon, text: str) -> bool:
    return comparable(read_damage(text)) == comparable(weapon.damage)


def _gaze(special: Special) -> str:
    if "to stone" in special.prose and re.search("gaze|looks", special.prose):
        line = harms.petrification(special.prose)
        return f"area, {line}, free" if line else ""
    line = harms.charm(special.prose)
    return f"magic, 1 creature, {line}" if line else ""


def _line(name: str, line: str, text: str, rider: bool = False) -> Ability:
    """A line that ends with `note` has the text as its note. With no line, or a faulty one, it is all by hand."""
    text = " ".join(text.split())[: limits.NOTE]
    by_hand = Ability(name, note=text, by_hand=True)
    if line in ("", ", note"):
        return by_hand
    if line.endswith(", note"):
        line += f": {text}"
    try:
        return read_rider(name, line) if rider else read_ability(f"{name}: {line}")
    except Malformed:
        return by_hand
