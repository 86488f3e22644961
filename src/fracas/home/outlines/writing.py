"""From an outline back to commands. What has not changed keeps its words and its place."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from fracas.fight.api import Fight
from fracas.home.encounters import rehearse
from fracas.home.forms import Mistakes
from fracas.home.outlines.parts import END, Company, Furnishing, Ground, Outline, Part, Troop, Way
from fracas.home.outlines.reading import Reading
from fracas.home.outlines.wording import command_for
from fracas.language.phrase import AMOUNT, tokenize
from fracas.language.source import NEWLINE
from fracas.model import limits
from fracas.model.errors import Refused, StorageError

COUNT = re.compile(r"[1-9][0-9]*|[0-9]*d[0-9]+([-+][0-9]+)?")
FOR_A_TERMINAL = re.compile(r" `(fracas |help)[^`]*`[^.]*\.")  # a sentence of advice
ROUND = re.compile(r"[1-9][0-9]{0,4}")


class Piece(NamedTuple):
    field: str  # beside which a mistake in it is shown
    text: str
    part: Part | None = None


class Written(NamedTuple):
    commands: str
    fields: list[str]  # for each line

    def rehearsed(self) -> Fight:
        """Raises Mistakes, with the field of the line at fault."""
        try:
            return rehearse(self.commands, seed=1)
        except StorageError:
            raise
        except Refused as refusal:
            cause = FOR_A_TERMINAL.sub("", refusal.cause)
            if not refusal.line or refusal.line > len(self.fields):
                raise Mistakes({END: cause}) from None
            field = self.fields[refusal.line - 1]
            among_others = field == END or self.fields.count(field) > 1
            cause = f"In “{refusal.text[:60]}”: {cause}" if among_others and refusal.text else cause
            raise Mistakes({field: cause}) from None

    def checked(self) -> str:
        with closing(self.rehearsed()):
            return self.commands


def write(outline: Outline) -> Written:
    """Raises Mistakes for what is wrong in one box. Only a rehearsal finds the rest."""
    if mistakes := dict(_mistakes(outline)):
        raise Mistakes(mistakes)
    pieces = _with_zones_first(_pieces(outline, old := Reading(outline.read_from)))
    lines = [(piece.field, line) for piece in pieces for line in NEWLINE.split(piece.text)]
    same = [line for _, line in lines] == old.lines
    commands = outline.read_from if same else "".join(f"{line}\n" for _, line in lines)
    return Written(commands, [field for field, _ in lines])


def _parts(outline: Outline) -> list[Part]:
    return [*outline.zones, *outline.borders, *outline.fixtures, *outline.parties, *outline.troops]


def _zones_of(part: Part | None) -> list[str]:
    if isinstance(part, Way):
        return [part.one, part.other]
    return [] if part is None or isinstance(part, Ground) else [part.zone]


def _mistakes(outline: Outline) -> Iterator[tuple[str, str]]:
    zones = {each.id for each in outline.zones}
    for part in _parts(outline):
        if not isinstance(part, Way) and not part.name.strip():
            yield f"{part.id}.name", "It needs a name."
        if any(each not in zones for each in _zones_of(part) if each or isinstance(part, Way | Furnishing)):
            yield part.id, "Choose a zone that is on the map."
        if any(isinstance(each, str) and NEWLINE.search(each) for each in vars(part).values()):
            yield part.id, "Keep it to one line."
    joined = set[frozenset[str]]()
    for way in outline.borders:
        if (ends := frozenset((way.one, way.other))) in joined:
            yield way.id, "These two have a border already."
        joined.add(ends)
    for troop in outline.troops:
        if not COUNT.fullmatch("".join(troop.count.split()).casefold()):
            yield f"{troop.id}.count", f"Give 1 to {limits.COMBATANTS:,}, or dice."
        if troop.wave.strip() and not ROUND.fullmatch(troop.wave.strip().lstrip("0")):
            yield f"{troop.id}.wave", "Give a round's number."
        if troop.calling and not ROUND.fullmatch(troop.level.strip()):
            yield f"{troop.id}.level", "Give a level."
        if (hp := troop.hp.strip().casefold()) not in ("", "roll", "none") and not AMOUNT.match(hp):
            yield f"{troop.id}.hp", "Give a number or dice."
        if (more := troop.more.strip()) and [each.end for each in tokenize(more)[-1:]] != [len(more)]:
            yield f"{troop.id}.more", "A comment goes among the other commands."


def _pieces(outline: Outline, old: Reading) -> list[Piece]:
    names, old_names = ({each.id: each.name for each in it.zones} for it in (outline, old.outline))
    were = {each.id: command_for(each, old_names, old.heads.get(each.id, "")) for each in _parts(old.outline)}
    placed, new = list[tuple[int, Piece]](), list[Piece]()

    def in_place(number: int, piece: Piece, changed: bool) -> None:
        text = piece.text + old.comments.get(number, "") if changed else old.lines[number - 1]
        placed.append((number, piece._replace(text=text)))

    for rank, (field, word) in enumerate((("about", "#"), ("system", "system"), ("rules", "rules"))):
        value = " ".join(getattr(outline, field).split())
        changed = value != " ".join(getattr(old.outline, field).split())
        if field in old.settings and (value or not changed):
            in_place(old.settings[field], Piece(field, f"{word} {value}"), changed)
        elif value:
            placed.append((min(rank, old.settings.get("about", 0)), Piece(field, f"{word} {value}")))
    for part in _parts(outline):
        piece = Piece(part.id, command_for(part, names, old.heads.get(part.id, "")), part)
        if part.id in were:
            in_place(int(part.id), piece, piece.text != were[part.id])
        else:
            new.append(piece)
    ending, blanks = [], {each.id for each in old.outline.passages if not each.text and each.id != END}
    for passage in outline.passages:
        if passage.text or passage.id in blanks:
            if passage.id.isdecimal():
                placed.append((int(passage.id), Piece(passage.id, passage.text)))
            else:
                ending.append(Piece(END, passage.text))
    pieces = [piece for _, piece in sorted(placed, key=lambda pair: pair[0])]
    for piece in new:
        pieces.insert(_place_for(piece.part, pieces), piece)
    return pieces + ending


def _rank(part: Part | None) -> int:
    """The map, the party, the foes, and then waves, each of which may need those before it."""
    if isinstance(part, Troop):
        if part.wave.strip():
            return 5
        return 3 if part.pc or part.henchman else 4
    return {Ground: 0, Way: 1, Furnishing: 2, Company: 3}.get(type(part), -1)


def _place_for(part: Part | None, pieces: list[Piece]) -> int:
    """After the last that belongs before it, or else before the first part."""
    if before := _places(pieces, lambda each: 0 <= _rank(each) <= _rank(part)):
        return before[-1] + 1
    return [*_places(pieces, bool), len(pieces)][0]


def _places(pieces: list[Piece], fits: Callable[[Part | None], bool]) -> list[int]:
    return [at for at, each in enumerate(pieces) if fits(each.part)]


def _with_zones_first(pieces: list[Piece]) -> list[Piece]:
    """In a fight's set-up, the map may have been drawn after someone who has since been put on it."""
    waiting = {each.field: each for each in pieces if isinstance(each.part, Ground)}
    ordered = []
    for piece in pieces:
        is_zone = isinstance(piece.part, Ground)
        needed = [piece.field] if is_zone else _zones_of(piece.part)
        while any(each in waiting for each in needed):
            ordered.append(waiting.pop(next(iter(waiting))))
        if not is_zone:
            ordered.append(piece)
    return ordered
