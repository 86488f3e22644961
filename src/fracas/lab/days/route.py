"""A day's encounters as the bots get them, each with the party of the first."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fracas.lab.arena import fighters, heroes
from fracas.lab.days.hit_dice import HitDice, hit_dice_of
from fracas.lab.reports.plan import Plan, arenas_for, check_plan
from fracas.lab.reports.verdict import Caveats, stakes_of
from fracas.lab.setup import Setup
from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal, Malformed, Refused
from fracas.model.state import State
from fracas.model.text import in_runs, listed, name_key
from fracas.model.uses import keys_for, name_in
from fracas.rules.play import Play
from fracas.rules.roster.sheet import OF_THE_MOMENT

T = TypeVar("T")
Rest = Literal["none", "short", "long"]
RESTS: dict[str, Rest] = {"none": "none", "no": "none", "short": "short", "long": "long"}
MOST_ENCOUNTERS = 20


class Leg(Struct, frozen=True):
    name: str
    rest: Rest  # before it
    state: State


class Route(Struct, frozen=True):
    legs: list[Leg]  # whose states are arenas
    hit_dice: dict[str, HitDice]
    caveats: Caveats
    notes: list[str]


def legs_of(parts: Iterable[T], read: Callable[[T, int], tuple[str, Setup]]) -> list[Leg]:
    """`read` gives the name and the setup of a part that is no rest, from the part and its number."""
    legs: list[Leg] = []
    rest: Rest | None = None
    for part in parts:
        if named := _rest_in(part):
            if rest or not legs:
                raise Malformed(f"A rest goes between two encounters, so '{part}' is out of place.")
            rest = named
        elif len(legs) == MOST_ENCOUNTERS:
            raise Malformed(f"A day has at most {MOST_ENCOUNTERS} encounters.")
        else:
            name, setup = read(part, len(legs) + 1)
            legs.append(Leg(name, rest or "none", setup.state()))
            rest = None
    if rest:
        raise Malformed("A rest goes between two encounters, so a day can't end with one.")
    if not legs:
        raise Malformed("A day needs an encounter.")
    return legs


def _rest_in(part: object) -> Rest | None:
    if not isinstance(part, str):
        return None
    return RESTS.get(part.casefold().strip().removesuffix("rest").rstrip(" -_"))


def route_of(legs: list[Leg], plan: Plan) -> Route:
    """Raises Refused, so that a run never has to."""
    check_plan(plan, "days")
    if any("," in each or each.strip().casefold() == "all" for each in plan.systems):
        raise Malformed("A day is played under one system at a time.")
    first, holding_back = legs[0], plan.spend in ("half", "none")
    arenas: list[Leg] = []
    caveats: list[Caveats] = []
    notes: list[str] = []
    for leg, after in zip(legs, [*legs[1:], None], strict=True):
        spend = "all" if holding_back and (not after or after.rest == "long") else plan.spend
        try:
            state = leg.state if leg is first else _with_party_of(first, leg, notes)
            found, more = arenas_for(state, replace(plan, spend=spend), ())
        except Refused as refusal:
            raise type(refusal)(f"In {leg.name}: {refusal.cause}") from None
        [arena] = found.values()
        arenas.append(replace(leg, state=arena))
        caveats.append(stakes_of(state, arena).caveats)
        notes += more
    party = {who.id: who for leg in reversed(arenas) for who in party_in(leg.state) if not who.gone}
    hit_dice: dict[str, HitDice] = {}
    if any(leg.rest == "short" for leg in legs):
        hit_dice = {key: dice for key, who in party.items() if (dice := hit_dice_of(arenas[0].state, who))}
        notes += _hit_dice_notes([who for who in party.values() if who.id in hit_dice], hit_dice)
    if holding_back:
        notes.append("Bots hold nothing back in the last fight, or in one before a long rest.")
    together = Caveats.of_all(caveats)
    return Route(arenas, hit_dice, together, list(dict.fromkeys(notes + together.notes)))


def party_in(state: State) -> list[Combatant]:
    return [who for who in fighters(state) if who.in_party]


def _with_party_of(first: Leg, leg: Leg, notes: list[str]) -> State:
    """Its own PCs make way, unless it names all of the party too, and so means them for allies."""
    if leg.state.rules != first.state.rules:
        raise Illegal(f"Its rules are {leg.state.rules}, but the party comes from {first.state.rules}.")
    state, party, own = leg.state.copy(), party_in(first.state), party_in(leg.state)
    ids, zone = {who.id for who in party}, next((who.zone for who in own if who.zone), "")
    if state.zones and not zone:
        raise Illegal("It has a map, but no PC on it to show where the party comes in. Add one with `zone=`.")
    leaving = [who for who in own if "pc" in who.flags and who.id not in ids]
    if leaving and any(who.id not in state.combatants for who in heroes(first.state)):
        play = Play(state)
        play.send([do.Remove(tuple(who.id for who in leaving))], "gm", "")
        state = play.state
        notes.append(f"In {leg.name}, the party of {first.name} takes the place of {_names(leaving)}.")
    if allies := [who for who in party_in(state) if who.id not in ids]:
        notes.append(f"In {leg.name}, the party is joined by {_names(allies)}.")
    state.abilities, state.meanings = dict(state.abilities), first.state.meanings | state.meanings
    for who in party:
        if (here := state.combatants.get(who.id)) and not here.in_party:
            raise Illegal(f"{here.name} is a foe there, and of the party in {first.name}. Rename one of them.")
        if here and _sheet(here) != _sheet(who):
            notes.append(f"In {leg.name}, the party has its sheets from {first.name}.")
        if not here:
            state.entered += 1
            state.labels[name_key(who.name)] = who.id
            here = replace(who, entry=state.entered, zone=zone, flags=(), reaction=None)
        flags = set(who.flags).difference(OF_THE_MOMENT) | set(here.flags).intersection(OF_THE_MOMENT)
        state.combatants[who.id] = replace(
            who, entry=here.entry, zone=here.zone, flags=tuple(sorted(flags)), reaction=here.reaction,
            abilities=tuple(_copied(key, first.state, state) for key in who.abilities),
        )  # fmt: skip
    return state


def _sheet(who: Combatant) -> object:
    return who.max_hp, who.stats, who.weapons, [name_in(key) for key in who.abilities]


def _copied(key: str, source: State, state: State) -> str:
    """The ability's key in `state`, where a foe may have another of the same name."""
    ability, name = source.abilities[key], name_in(key)
    return next(each for each in keys_for(name) if state.abilities.setdefault(each, ability) == ability)


def _hit_dice_notes(party: list[Combatant], hit_dice: dict[str, HitDice]) -> list[str]:
    if not party:
        return ["Under these rules, a short rest gives back no hit points."]
    notes = [f"Hit dice for a short rest: {listed(f'{who.name} {hit_dice[who.id]}' for who in party)}."]
    if guessed := [who for who in party if "level" not in who.stats]:
        notes.append(f"With no `level`, there is a hit die for each 8 hit points: {_names(guessed)}.")
    return notes


def _names(people: list[Combatant]) -> str:
    return listed(in_runs(who.name for who in people))
