"""What the builder shows of an outline, and what it offers to put in one."""

from contextlib import closing, suppress
from math import floor

from msgspec import Struct

from fracas.dice.rolling import average
from fracas.fight.api import Fight, present_state
from fracas.fight.supplies import rules_of
from fracas.home.bestiary.index import Index, Wanted, challenge_text
from fracas.home.callings import Calling, callings_of
from fracas.home.encounters import party_spelt_out
from fracas.home.forms import Mistakes
from fracas.home.library import open_library
from fracas.home.outlines.parts import Outline, Troop
from fracas.home.outlines.writing import write
from fracas.language.sentences import verb_of
from fracas.language.source import NEWLINE
from fracas.library import starter
from fracas.library.creatures import BOOKS
from fracas.model.combatant import Combatant
from fracas.model.creature import Creature
from fracas.model.errors import Refused
from fracas.model.state import State
from fracas.model.text import listed, name_key
from fracas.model.view import View

MOST_LISTED, MOST_FOUND = 100, 30  # with no words, and by a search
JOINS = "These are the names of the saved party {}, which will join with its wounds."


class Rehearsal(Struct):
    commands: str
    mistakes: dict[str, str]  # by field. If there are any, there is nothing else.
    view: View | None = None
    figures: dict[str, str] = {}  # by the id of a troop or a party
    callings: list[Calling] = []
    remarks: dict[str, str] = {}  # by id, on a troop that is not as its controls say
    joins: str = ""  # a remark on a saved party that will join, though no line says so


class Recruit(Struct):
    name: str
    source: str
    figures: str


class Recruits(Struct):
    found: list[Recruit]
    more: bool  # than are listed


def rehearsal_of(outline: Outline) -> Rehearsal:
    try:
        written = write(outline)
        with closing(written.rehearsed()) as fight:
            state, view = present_state(fight), fight.view(log=0)
    except Mistakes as mistakes:
        return Rehearsal("", mistakes.fields)
    figures = {each.id: _figures_of(state, each) for each in outline.troops}
    for party in outline.parties:
        members = (
            who for who in state.combatants.values() if who.member and name_key(who.member[0]) == name_key(party.name)
        )
        figures[party.id] = ", ".join(
            f"{who.name} {who.hp}/{who.max_hp}" if who.max_hp else who.name for who in members
        )
    remarks = {each.id: remark for each in outline.troops if (remark := _overruled(state, outline, each))}
    joins = (name := party_spelt_out(written.commands, state)) and JOINS.format(name)
    return Rehearsal(written.commands, {}, view, figures, callings_of(state), remarks, joins)


def _kind_of(state: State, troop: Troop) -> str:
    """Its key. The word after its name may be more of that, as in Goblin Boss."""
    longer = name_key(" ".join([troop.name, *troop.more.split()[:1]]))
    known = [who.kind for who in state.combatants.values()] + [add.name for it in state.waves for add in it.adds]
    return longer if longer in map(name_key, known) else name_key(troop.name)


def _those_of(state: State, kind: str) -> list[Combatant]:
    return [who for who in state.combatants.values() if kind in (name_key(who.kind), name_key(who.name))]


def _figures_of(state: State, troop: Troop) -> str:
    """Nothing if several that differ have its name, since the fight doesn't say which line brought which."""
    kind = _kind_of(state, troop)
    coming = (add for wave in state.waves if str(wave.round) == troop.wave.strip() for add in wave.adds)
    found: list[Combatant | Creature] = [add.creature for add in coming if add.creature and name_key(add.name) == kind]
    alike = {_figures(each, troop.hp if troop.wave else "") for each in found or _those_of(state, kind)}
    whole_name = f"{troop.name} {troop.more.split()[0]} · " if kind != name_key(troop.name) else ""
    return whole_name + alike.pop() if len(alike) == 1 else ""


def _overruled(state: State, outline: Outline, troop: Troop) -> str:
    """A fight's set-up has a `place` or a `hide` for much that a control would otherwise seem to decide."""
    namesakes = [each for each in outline.troops if name_key(each.name) == name_key(troop.name) and not each.wave]
    if namesakes != [troop] or not (those := _those_of(state, _kind_of(state, troop))):
        return ""
    wanted = next((name_key(each.name) for each in outline.zones if each.id == troop.zone), "")
    zones = dict.fromkeys(state.zones[who.zone].name for who in those if who.zone)
    present = sum(not who.gone for who in those)
    differences = {
        f"starts in {listed(zones, most=3)}": any(name_key(each) != wanted for each in zones),
        "is not hidden" if troop.hidden else "is hidden": all(troop.hidden != ("hidden" in it.flags) for it in those),
        f"numbers {present}": not troop.pc and troop.count.strip().isdecimal() and present != int(troop.count),
    }
    said = [words for words, differs in differences.items() if differs]
    return f"By its other stats or another command, it {listed(said)}." if said else ""


def _figures(who: Combatant | Creature, given_hp: str = "") -> str:
    hp = floor(average(who.hp_dice)) if who.hp_dice else who.hp
    said = [f"{given_hp or hp} hp"] if given_hp or hp is not None else []
    if (challenge := who.stats.get("cr")) is not None:
        said.append(f"CR {challenge_text(challenge)}")
    elif (level := who.stats.get("level")) is not None:
        said.append(f"level {level:g}")
    attacks = ", ".join(each.name for each in who.weapons[:3])
    if len(who.weapons) > 3:
        attacks += "…"
    if attacks:
        said.append(attacks)
    return " · ".join(said)


def recruits(index: Index, outline: Outline, words: str) -> Recruits:
    """The creatures that the Library page would find. With no words, the everyday ones of the outline's game."""
    state = _game_of(outline)
    rules, most = rules_of(state), MOST_FOUND if words.strip() else MOST_LISTED
    cards = index.cards(Wanted(words))
    if not words.strip():
        cards = [each for each in cards if each.rules in (rules, "any") and each.source not in BOOKS]
        cards.sort(key=lambda card: card.source != starter.SOURCE)
    with open_library() as library:
        found = list(library.creatures.choices(cards[:most], rules, state.edition))
    if any(each.rules in (rules, "any") for each in found):  # another game's figures are a last resort
        found = [each for each in found if each.rules in (rules, "any")]
    offered = [Recruit(each.name, each.source, _figures(each)) for each in found]
    return Recruits(offered, len(cards) > most)


def _game_of(outline: Outline) -> State:
    """It has to be known while there is a mistake elsewhere."""
    lines = [f"{word} {value}" for word in ("system", "rules") if (value := getattr(outline, word))]
    lines += [line for each in outline.passages for line in NEWLINE.split(each.text) if verb_of(line) == "option"]
    with closing(Fight()) as fight:
        for line in lines:
            with suppress(Refused):
                fight.do(line)
        return present_state(fight)
