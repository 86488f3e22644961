"""A player makes or changes their own character. It is one step of the GM's log, so the GM can undo it."""

import re
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from fracas.fight.api import Fight, ledger_of
from fracas.fight.snapshots import player_name
from fracas.fight.visitor import Visitor
from fracas.home import callings
from fracas.home.callings import Calling
from fracas.home.library import open_library
from fracas.language.sentences import read_sentences
from fracas.language.source import printable
from fracas.language.traits import new_name
from fracas.library import importing
from fracas.library.document import Document
from fracas.library.report import Report
from fracas.model import limits
from fracas.model.combatant import GM, Combatant
from fracas.model.creature import Creature
from fracas.model.errors import Illegal, Malformed
from fracas.model.pictures import key_of, own
from fracas.model.state import State
from fracas.rules.roster import newcomers
from fracas.store import picture_uses, pictures

SOURCE = "players"  # of the sheets that they import, in the library
MOST_PCS = 20
MOST_PICTURES = 20  # of one character in one fight, since the log keeps each for undo
TOO_LATE = "The fight is on, so only the GM can change your sheet until it ends."


class Figure(Struct):
    name: str
    label: str
    value: int | None


class CharacterForm(Struct):
    classes: list[Calling]
    figures: list[Figure]
    calling: str  # what the character is now
    level: int | None
    why_not: str


@dataclass
class WantedCharacter:
    name: str = ""  # of a new one
    calling: str = ""
    level: int = 1
    figures: dict[str, int] = field(default_factory=dict)


def form_for(fight: Fight, holder: Visitor) -> CharacterForm:
    with ledger_of(fight).reading() as ledger:
        state = ledger.state
        if holder.role == "player" and player_name(ledger, holder) is None:
            raise Illegal("Your character is no longer in this fight.")
        who = state.combatants.get(holder.who)
    has = {**who.stats, "hp": who.max_hp} if who else {}
    whole = {name: int(value) for name, value in has.items() if value is not None}
    return CharacterForm(
        [Calling(*each) for each in callings.classes(state).items()],
        [Figure(name, label, whole.get(name)) for name, label in callings.figures(state).items()],
        who.words.get("class", "") if who else "",
        whole.get("level"),
        _why_not(state, who),
    )


def make(fight: Fight, holder: Visitor, wanted: WantedCharacter, sheet: Creature | None = None) -> str:
    """A new character for the join link, and their own for a player's. Gives its name."""
    if sheet:
        with ledger_of(fight).reading() as ledger:
            _command(ledger.state, holder, wanted, sheet)  # so that its refusals leave nothing in the library
            shelved = _as_shelved(sheet, _name(ledger.state, holder, wanted, sheet))
        with open_library(write=True) as library:
            if library.creatures.keep([shelved]).edited:
                raise Illegal("The GM has edited your earlier sheet in the library. Ask them to remove it.")
    with ledger_of(fight).writing() as ledger:
        ledger.do(read_sentences(_command(ledger.state, holder, wanted, sheet)), GM)
        return _name(ledger.state, holder, wanted, sheet)


def give_picture(fight: Fight, holder: Visitor, picture: bytes | None) -> str:
    """To their own character, whose name it gives. With none, it takes theirs away. One that is refused is not kept."""
    with ledger_of(fight).writing() as ledger:
        name = _name(ledger.state, holder, WantedCharacter(), None)
        key = "none"
        if picture:
            had = picture_uses.given_to(ledger.log, own(holder.who))
            if len(had) >= MOST_PICTURES and key_of(picture) not in had:
                raise Illegal(
                    f"You have had {MOST_PICTURES} pictures in this fight, which is the most. "
                    "Use one of those again, or ask the GM to give you this one."
                )
            key = pictures.keep(ledger.log.database, picture)
        ledger.do(read_sentences(f"picture {_quoted(name)} {key}"), GM)
        return name


def read_sheet(file: str, data: bytes) -> tuple[Creature, list[str]]:
    """With what the reader had to say of it."""
    importing.read(Document(printable(file[:200]), data), report := Report())
    remarks = [str(each) for each in report.remarks]
    if len(report.creatures) > 1:
        raise Malformed(f"That file has {len(report.creatures)} creatures in it. Export your character alone.")
    if not report.creatures:
        raise Malformed(" ".join(remarks[:3]) or "No character was found in that file.")
    return report.creatures[0], remarks


def _command(state: State, holder: Visitor, wanted: WantedCharacter, sheet: Creature | None) -> str:
    who, name = state.combatants.get(holder.who), _name(state, holder, wanted, sheet)
    if why_not := _why_not(state, who):
        raise Illegal(why_not)
    model = f'like="{_as_shelved(sheet, name).name}" source={SOURCE}' if sheet else _ready_made(state, wanted)
    traits = " ".join(filter(None, [model, *_typed(state, who, wanted.figures, bool(model))]))
    if who and not traits:
        raise Illegal("Nothing is different. Pick a class, or change a figure.")
    if who:
        return f"set {_quoted(name)} {traits}"
    newcomers.check_name(state, name)
    friends = (each for each in state.combatants.values() if "pc" in each.flags and each.zone and not each.hidden)
    zone = next((f" zone={_quoted(state.zones[each.zone].name)}" for each in friends), "")
    return f'add "{name}" newcomer pc {traits}{"" if model else " source=none"}{zone}'


def _quoted(name: str) -> str:
    return f"'{name}'" if '"' in name else f'"{name}"'


def _name(state: State, holder: Visitor, wanted: WantedCharacter, sheet: Creature | None) -> str:
    if holder.role == "player":
        if (who := state.combatants.get(holder.who)) is None or "pc" not in who.flags:
            raise Illegal("Your character is no longer in this fight.")
        return who.name
    name = " ".join((wanted.name.strip() or (sheet.name.replace('"', "'") if sheet else "")).split())
    if not name:
        raise Malformed("Give your character a name.")
    if len(name) > limits.NAME or not name.isprintable() or re.search(r'["“”„`\\]', name):
        raise Malformed(f"A name has at most {limits.NAME} characters, and no quotation marks.")
    return new_name(name)


def _why_not(state: State, who: Combatant | None) -> str:
    """One who has no sheet yet may get one at any time."""
    if who:
        return TOO_LATE if state.running and (who.weapons or "class" in who.words) else ""
    full = sum("pc" in each.flags for each in state.combatants.values()) >= MOST_PCS
    return f"This fight has {MOST_PCS} characters. Only the GM can add more." if full else ""


def _ready_made(state: State, wanted: WantedCharacter) -> str:
    """Only these, since any other name would read out the GM's library."""
    return f'like="{callings.ready_made(state, wanted.calling, wanted.level)}"' if wanted.calling else ""


def _typed(state: State, who: Combatant | None, figures: dict[str, int], new_sheet: bool) -> list[str]:
    """A new maximum leaves them as many hit points down as they were."""
    said = []
    for name, value in figures.items():
        callings.check_figure(state, name, value)
        if name == "hp" and who and (new_sheet or who.hp == 0):
            said.append(f"max_hp={value}")
        elif name == "hp" and who and who.max_hp:
            said.append(f"hp={max(1, value - who.damage)}/{value}")
        else:
            said.append(f"{name}={value}")
    return said


def _as_shelved(sheet: Creature, name: str) -> Creature:
    """Under a name of its own, so that no player's file takes the place of a creature of the GM's."""
    stem = name.replace('"', "")[: limits.NAME - 10]
    words = {key: word for key, word in sheet.words.items() if key not in ("owner", "alias")}
    return replace(sheet, name=f"{stem}'s sheet", source=SOURCE, flags=(), words=words)
