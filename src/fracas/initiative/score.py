"""The `score` mechanism: each combatant or side has a number, and the highest goes first."""

from msgspec.structs import replace

from fracas.dice.formula import exact
from fracas.dice.notation import parse_formula, terms
from fracas.initiative.circle import round_the_table
from fracas.initiative.mechanism import Mechanism, Places
from fracas.initiative.rollers import (
    Roller,
    kind_name,
    names_disadvantage,
    roll_scores,
    seen_first,
    with_edge,
)
from fracas.initiative.scope import Reader, at_disadvantage
from fracas.initiative.surprise import check_surprise
from fracas.initiative.ties import BEHIND, settle_ties, sign
from fracas.model import limits
from fracas.model.combatant import FOES, PARTY, Combatant
from fracas.model.events import Remembered
from fracas.model.marks import private
from fracas.model.order import LATE, MAIN, Place, Rank, Score
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.system import Face, System
from fracas.model.text import number

NO_FACE = Face("")
UNSCORED = -1e18  # the score of a side that has nobody to roll for it


class ByScore(Mechanism):
    def place(self, state: State, newcomers: list[Combatant]) -> Rule[Places]:
        reader, system = Reader(state), state.system
        rollers = _rollers(reader, newcomers)
        fresh = [roller for roller in rollers if roller.id not in state.memory.scores]
        scores = {}
        if system.bearer:
            lacking = [each for each in fresh if each.group is not None and each.bearer is None]
            scores = {each.id: Score(UNSCORED, "nobody can roll for it, so it goes last") for each in lacking}
            fresh = [each for each in fresh if each.id not in scores]
        scores |= yield from roll_scores(fresh)
        if system.surprise == "test" and system.surprise_test:
            yield from check_surprise(reader, system.surprise_test, fresh, scores)
        yield from settle_ties(reader, fresh, scores)
        yield Remembered(replace(state.memory, scores=state.memory.scores | scores))
        places = {
            who.id: _places(reader, who, roller, state.memory.scores[roller.id])
            for roller in rollers
            for who in roller.members
        }
        if system.clockwise:
            places = yield from round_the_table(state, places)
        yield from reader.tell_derived()
        return places

    def count_rank(self, state: State, count: float) -> Rank:
        system = state.system
        if system.clockwise or (system.who == "side" and not terms(parse_formula(system.score))):
            return super().count_rank(state, count)
        return (MAIN, 0, sign(state.system) * count, 1)


def scoring(system: System, who: Combatant) -> tuple[str, str]:
    """With whom this combatant shares a score, and its formula."""
    if who.in_party:
        return system.who, system.score
    return system.foes.who or system.who, system.foes.score or system.score


def _rollers(reader: Reader, newcomers: list[Combatant]) -> list[Roller]:
    state, system = reader.state, reader.state.system
    found: dict[str, Roller] = {}
    for who in newcomers:
        shared, formula = scoring(system, who)
        if shared == "each":
            key = who.kind_key if system.group_alike and not who.in_party else who.id
            if "surprised" in who.flags and system.surprise != "skip":
                key += " surprised"
            roller = Roller(key, "", [], reader.bound(formula, who))
            if not roller.rolls:
                roller.id += f" at {roller.formula}"
        else:
            side = FOES if shared == "all" else who.side
            roller = Roller(f"side {side}", side, [], group=reader.side("" if shared == "all" else side))
        found.setdefault(roller.id, roller).members.append(who)
    for roller in found.values():
        roller.name = roller.name or kind_name(roller.members)
        if roller.group == []:
            roller.group = roller.members  # all of them are down
        if system.bearer and roller.group:
            roller.bearer = _bearer(reader, roller.group)
        alone = roller.group is None and len(roller.members) == 1  # and so has its formula already
        score = roller.formula if alone else reader.bound(scoring(system, roller.lead)[1], *roller.subject)
        roller.formula = with_edge(state, roller.members, score, low_wins=system.order == "lowest")
    return seen_first(list(found.values()))


def _bearer(reader: Reader, group: list[Combatant]) -> Combatant | None:
    worth = {who.id: reader.value(reader.state.system.bearer, who, group) for who in group}
    best = max(group, key=lambda who: worth[who.id])
    return best if worth[best.id] > 0 else None


def _places(reader: Reader, who: Combatant, roller: Roller, score: Score) -> tuple[Place, ...]:
    state, system = reader.state, reader.state.system
    if score.value == UNSCORED:
        return (Place((MAIN, BEHIND), 0, roller.id, roller.name, f"{roller.name}: {score.why}"),)
    if score.passing and not score.value:
        return ()
    face = state.memory.face or NO_FACE
    later_if = face.later_if or system.later_if
    later = bool(later_if and reader.value(later_if, who))
    band = 2 * later + (bool(face.first) and who.in_party != (face.first == PARTY))
    # With no dice to roll twice, disadvantage means going after the others.
    caught = at_disadvantage(state, who) and not score.rolled
    stage = LATE if caught and not names_disadvantage(scoring(system, who)[1]) else MAIN
    passing = score.passing or caught or bool(face.first or face.later_if)
    reason = "" if state.unwatched else _reason(system, who, roller, score)
    reason += f"; {private(later_if + ', so ', who.id)}after the others" if later else ""

    at = score.value if score.stands_at is None else score.stands_at
    rank = (stage, band * limits.TURNS, sign(system) * at, 0, *score.ties)
    label = "" if state.unwatched else _label(system, roller, score, score.value)
    first = Place(rank, 0, roller.id, label, reason, passing)
    return (first, *_later_turns(reader, who, roller, score, first)) if system.turns else (first,)


def _later_turns(reader: Reader, who: Combatant, roller: Roller, score: Score, first: Place) -> list[Place]:
    state, system = reader.state, reader.state.system
    value, places, (stage, band, *_) = exact(score.value), [], first.rank
    turns = min(int(reader.value(system.turns, who, score=value)), limits.TURNS)
    for turn in range(1, turns):
        count = score.value
        if system.turn_score:
            count = float(reader.value(system.turn_score, who, score=value, turn=turn))
        why = first.why + private(f"; turn {turn + 1} of {turns} comes at {number(count)}", who.id)
        rank = (stage, band + turn * system.in_passes, sign(system) * count, 0, *score.ties)
        label = "" if state.unwatched else _label(system, roller, score, count)
        places.append(replace(first, rank=rank, label=label, why=why))
    return places


def _reason(system: System, who: Combatant, roller: Roller, score: Score) -> str:
    if score.rolled:
        return f"{roller.name}{f', rolled by {roller.bearer}' if roller.bearer else ''}: {score.why}"
    if system.score_name == "":
        return ""
    what = system.score_name or f"{scoring(system, who)[1]} ="
    return f"{roller.name}: {private(f'{what} ', roller.lead.id)}{score.why}"


def _label(system: System, roller: Roller, score: Score, count: float) -> str:
    if roller.group is not None:
        return f"{roller.name} {number(count)}" if score.rolled else roller.name
    if score.rolled:
        return number(count)
    return private(number(count), roller.lead.id) if system.score_name != "" else ""
