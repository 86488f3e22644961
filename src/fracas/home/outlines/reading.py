"""From commands to an outline. A line that its controls could not say again is left as text."""

import re
from contextlib import suppress
from itertools import groupby

from fracas.home.outlines.parts import END, Company, Furnishing, Ground, Outline, Passage, Troop, Way
from fracas.language.parser import parse
from fracas.language.phrase import Token, tokenize
from fracas.language.sentences import verb_of
from fracas.language.source import NEWLINE, read_lines
from fracas.language.traits import SIDES
from fracas.model import commands as do
from fracas.model.errors import Refused
from fracas.model.roster import Named, Roster
from fracas.model.text import name_key

AT_A_LEVEL = re.compile(r"([A-Za-z][A-Za-z -]*?) ?([0-9]+)")
TIMES = re.compile(r"[x×][0-9]+|[0-9]+[x×]")
KEYS = ("source", "hp", "side", "zone", "wave", "like")
FLAGS = ("pc", "henchman", "hidden")


class Reading:
    """The `outline`, and what writing it again has to know of the lines."""

    def __init__(self, commands: str) -> None:
        self.lines = NEWLINE.split(commands.removeprefix("\ufeff").rstrip("\r\n")) if commands.strip() else []
        self.outline = Outline(commands, "", "", "", [], [], [], [], [], [])
        self.settings: dict[str, int] = {}  # the lines of `about`, `rules` and `system`
        self.comments: dict[int, str] = {}  # at the ends of lines
        self.heads: dict[str, str] = {}  # a name with the flag after it, which together may be a longer name
        taken = set[int]()
        for number, line in enumerate(self.lines, 1):
            with suppress(Refused):
                for _, clean in read_lines(line):
                    taken |= {number} if self._take(number, clean) else set()
            if verb_of(line) == "start":
                break
        if self.lines and self.lines[0].startswith("#"):
            self.outline.about, self.settings["about"] = self.lines[0][1:].strip(), 1
        self._gather(taken | set(self.settings.values()))

    def _gather(self, taken: set[int]) -> None:
        last = Passage(END, "", "")
        for is_taken, run in groupby(range(1, len(self.lines) + 1), taken.__contains__):
            numbers = list(run)
            if is_taken:
                continue
            text = "\n".join(self.lines[number - 1] for number in numbers)
            if numbers[-1] == len(self.lines):
                last.text = text
            else:
                self.outline.passages.append(Passage(str(numbers[0]), text, self.lines[numbers[-1]].strip()))
        self.outline.passages.append(last)

    def _take(self, number: int, line: str) -> bool:
        """Whether it has become a part. Raises Refused."""
        outline, key, tokens = self.outline, str(number), tokenize(line)
        if not tokens or tokens[0].word not in ("add", "wave", "party", "zone", "border", "fixture", "rules", "system"):
            return False
        self.comments[number] = line[tokens[-1].end :]
        if tokens[0].word in ("add", "wave"):
            troop = self._troop(key, line, tokens)
            outline.troops += [troop] if troop else []
            return bool(troop)
        zones = tuple(Named(each.id, each.name, each.name, "") for each in outline.zones)
        match parse(line, Roster("", zones=zones))[0]:
            case do.UseRules() | do.UseSystem():  # the last of each counts, and the others are text
                self.settings[tokens[0].word] = number
                setattr(outline, tokens[0].word, " ".join(each.text for each in tokens[1:]).casefold())
                return False
            case do.AddParty() as party:
                outline.parties.append(Company(key, party.name, party.rested, party.zone))
            case do.AddZone() as zone:
                outline.zones.append(Ground(key, zone.name, zone.hidden))
            case do.SetBorder(erase=False) as way if not self._joined(way.one, way.other):
                outline.borders.append(Way(key, way.one, way.other, way.move or "open", way.sight or "clear"))
            case do.SetFixture(fixture=it):
                outline.fixtures.append(Furnishing(key, it.name, it.zone, it.cover, it.difficult, it.hidden, it.effect))
            case _:
                return False
        return True

    def _joined(self, one: str, other: str) -> bool:
        """A second line for a border changes only what it names."""
        return any({one, other} == {each.one, each.other} for each in self.outline.borders)

    def _troop(self, key: str, line: str, tokens: list[Token]) -> Troop | None:
        wave = ""
        if tokens[0].word == "wave" and tokens[2:]:
            wave, tokens = tokens[1].text, tokens[2 + (tokens[2].word == ":") :]
        if len(tokens) < 2 or tokens[0].word != "add":
            return None
        # Its stats need the fight's rules to be read, and its name does not.
        end = next((each.start for each in tokens if each.key), len(line))
        job = parse(line[tokens[0].start : end], Roster(""))[0]
        if not isinstance(job, do.Add) or not (span := _span_of(job.name, tokens)):
            return None
        rest = [each for each in tokens[span[1] :] if not TIMES.fullmatch(each.word)]
        said = [each.key or each.word for each in rest]
        if "not" in said or any(each.key in FLAGS for each in rest) or any(said.count(each) > 1 for each in KEYS):
            return None
        count = job.count_dice or str(job.count or 1)
        pc, henchman, hidden = (flag in said for flag in FLAGS)
        troop = Troop(key, job.name, count, "", pc, henchman, "", "", "", "", "", hidden, wave, "")
        left = [
            token
            for token, after in zip(rest, [*rest[1:], None], strict=False)
            if token.word not in FLAGS and not self._fill_in(troop, token, after)
        ]
        troop.more = " ".join(line[each.start : each.end] for each in left)
        if job.longer_name and left and left[0] == tokens[span[1]]:
            self.heads[key] = job.longer_name
        return troop

    def _fill_in(self, troop: Troop, token: Token, after: Token | None) -> bool:
        """Whether it has a control."""
        text = token.text if token.quoted else token.text.removesuffix(",")
        if token.key == "zone":
            troop.zone = next((each.id for each in self.outline.zones if name_key(each.name) == name_key(text)), "")
            return bool(troop.zone)
        if token.key == "like" and (found := AT_A_LEVEL.fullmatch(text)) and troop.pc:
            troop.calling, troop.level = found[1].casefold(), found[2]
        elif token.key == "side" and text:
            troop.side = SIDES.get(text.casefold(), text)
        elif token.key == "hp" and after and after.word and (text[-1:] in "+-*/x×(" or after.word[0] in "+-*/×)x"):
            return False  # a sum with spaces in it
        elif token.key in ("source", "hp", "wave") and text and not getattr(troop, token.key):
            setattr(troop, token.key, text)
        else:
            return False
        return True


def _span_of(name: str, tokens: list[Token]) -> tuple[int, int] | None:
    for start, token in enumerate(tokens[1:], 1):
        end = start + (1 if token.quoted else len(name.split()))
        if " ".join(each.text for each in tokens[start:end]) == name:
            return start, end
    return None


def outline_of(commands: str) -> Outline:
    return Reading(commands).outline


def as_text(commands: str) -> Outline:
    """With no controls, for all of it to be typed in."""
    return Outline("", "", "", "", [], [], [], [], [], [Passage(END, commands.rstrip("\n"), "")])
