"""Spellcasting: the list of spells, the slots, and the figures that they are cast with."""

import re
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from fracas.books import shelf
from fracas.books.notation.abilities import read_ability
from fracas.library.readers.fifth.prose.heading import name_in
from fracas.library.readers.fifth.prose.wording import STAT, Sentence, plain
from fracas.model.ability import Ability, Limit, Refill
from fracas.model.meaning import plain_name

_GROUP = re.compile(
    r"(?P<cantrips>cantrips?)(?: ?\(at[- ]will\))? ?:|(?P<at_will>at[- ]will|constant) ?:"
    r"|(?P<uses>[1-9]) ?(?:/|per )(?P<per>day|(?:short |long )?rest|week)(?: ea(?:ch)?\.?)? ?:"
    r"|(?:[1-9](?:st|nd|rd|th)?-)?(?P<level>[1-9])(?:st|nd|rd|th)?(?:[- ](?:level|lvl))? ?"
    r"\((?P<slots>[0-9])(?: [1-9][a-z]{2}[- ]level)?(?: slots?)?\) ?:?"
)
_CAST_AT = re.compile(r"level ([1-9]) version|([1-9])(?:st|nd|rd|th)[- ]level")
_CASTS = re.compile(r"\b(?:casts?|to cast) (?:the )?(.*)")
LONGEST_NAME = 6  # words
MOST_SPELLS = 150


@dataclass
class Casting:
    """That of one creature, from all of its traits and actions."""

    edition: str
    knows: dict[str, str] = field(default_factory=dict)  # by the plain name
    unknown: list[Ability] = field(default_factory=list)  # spells that no book has
    slots: dict[int, int] = field(default_factory=dict)
    stats: dict[str, float] = field(default_factory=dict)
    ability: str = ""

    @property
    def spell_slots(self) -> tuple[int, ...]:
        return tuple(self.slots.get(level, 0) for level in range(1, max(self.slots, default=0) + 1))

    def read_figures(self, text: str) -> None:
        for key, pattern in (
            ("spell_dc", r"(?:save |\()dc ([0-9]{1,2})\b"),
            (
                "spell_attack",
                r"\+([0-9]{1,2}) (?:to hit|spell attack)|spell attacks?(?: bonus| modifier)? \+([0-9]{1,2})",
            ),
            ("caster_level", r"\b([0-9]{1,2})(?:st|nd|rd|th)[- ]level (?:spell ?)?caster"),
        ):
            if found := re.search(pattern, text):
                self.stats.setdefault(key, float(found[1] or found[2]))
        if found := re.search(rf"ability(?: score)? is ({STAT})\b|\b({STAT}) (?:as [a-z]+ spell ?casting|\(dc)", text):
            self.ability = self.ability or found[1] or found[2]

    def read_list(self, prose: str) -> bool:
        """False if it holds no list of spells."""
        text = re.sub(r"[*_]", "", prose.lower())
        groups = list(_GROUP.finditer(text))
        for group, after in zip(groups, [*groups[1:], None], strict=False):
            rest = text[group.end() : after.start() if after else None].lstrip()
            listed = re.split(r"\.(?: |$)|\n\s*(?=\S)", rest)[0]
            level = 0 if group["cantrips"] else None
            if group["level"]:
                level = int(group["level"])
            if group["slots"] and level:
                self.slots[level] = int(group["slots"])
            per: Refill = "short rest" if group["per"] in ("rest", "short rest") else "day"
            limit = Limit(per, group["uses"]) if group["uses"] else None
            for item in re.split(r"[,;](?![^()]*\))", listed):
                self._learn(item, level, limit)
        if groups and (more := re.search(r"\bcan cast ([a-z ,/']{1,100}) at will", text[: groups[0].start()])):
            for name, _ in self.spells_in(more[1]):
                self.know(name, "at will")
        return bool(groups)

    def _learn(self, item: str, level: int | None, limit: Limit | None) -> None:
        if plain_name(name_in(item)) not in _spells(self.edition):
            unowned = re.sub(r"^\W*\w+['’]s ", "", item)  # the SRDs leave out the wizard whom a spell is named for
            item = unowned if plain_name(name_in(unowned)) in _spells(self.edition) else item
        price = "at will" if level is None else ""
        if limit:
            price = f"{limit.amount}/{limit.per}"
        name = name_in(item).strip(" -•+†").removeprefix("and ")
        found = self.spells_in(item)
        covered = sum(len(plain_name(each).split()) for each, _ in found) == len(plain_name(name).split())
        if covered or len(found) > 1:  # the second is for a list that has lost its commas
            for spell, cast_at in found:
                self.know(spell, price, f"at level {cast_at}" if cast_at and price else "")
        if not covered and any(map(str.isalpha, name)) and len(self.unknown) < MOST_SPELLS:
            self.unknown.append(Ability(name, level, magic=level is None, limit=limit, by_hand=True))

    def know(self, name: str, *prices: str) -> None:
        if _spells(self.edition)[plain_name(name)].startswith("cantrip"):
            prices = tuple(each for each in prices if each != "at will")
        self.knows.setdefault(plain_name(name), " ".join(filter(None, (name, *prices))))

    def spells_in(self, text: str) -> list[tuple[str, int]]:
        """Those of the book that it names, each with the level that brackets after it give, or 0."""
        book, found, at = _spells(self.edition), [], 0
        words = re.findall(r"\([^()]*\)|[^\s(),.;]+|[,.;]", text[:1000])
        while at < len(words):
            size = next((n for n in range(LONGEST_NAME, 0, -1) if _key(words[at : at + n]) in book), 0)
            if size:
                level = _CAST_AT.search("".join(each for each in words[at + size : at + size + 1] if each[0] == "("))
                name = shelf.built_in("5e", self.edition).abilities[_key(words[at : at + size])].name
                found.append((name, int(level[1] or level[2]) if level else 0))
            at += size or 1
        return found

    def cast_by(self, sentences: list[Sentence]) -> list[Ability]:
        """The spells that an action is no more than the casting of, as the book has them."""
        opening = sentences[0].plain if sentences else ""
        found = _CASTS.search(opening)
        if not found or re.search(r"\b(?:if|when|whenever|while|can't|twice|times)\b", opening[: found.start()]):
            return []
        named = re.split(
            r",? (?:requiring|using|in response|on (?:it|itself|that)|and|without|with|as|at will)\b", found[1]
        )[0]
        spells = self.spells_in(named)
        if not spells or not plain_name(named).startswith(plain_name(spells[0][0])):
            return []
        self.read_figures(plain(sentences))
        book = shelf.built_in("5e", self.edition).abilities
        return [replace(read_ability(book[plain_name(name)].text), cast_at=level) for name, level in spells]


def _key(words: list[str]) -> str:
    return plain_name(" ".join(words))


@cache
def _spells(edition: str) -> dict[str, str]:
    """The clauses of each spell in the book, by its plain name."""
    lines = {key: each.text.partition(":")[2].strip() for key, each in shelf.built_in("5e", edition).abilities.items()}
    return {key: text for key, text in lines.items() if re.match(r"cantrip|level [1-9]\b", text)}
