"""The `score` mechanism: each combatant or side has a number, and the highest goes first."""

from fractions import Fraction

from msgspec.structs import replace

from fracas.dice.formula import exact
from fracas.dice.notation import write
from fracas.initiative.mechanism import Mechanism, Places
from fracas.initiative.rollers import (
    Roller,
    kind_key,
    kind_name,
    names_disadvantage,
    roll_scores,
    seen_first,
    surprise_formula,
)
from fracas.initiative.scope import Reader, at_disadvantage
from fracas.initiative.ties import settle_ties
from fracas.model import limits
from fracas.model.combatant import FOES, Combatant
from fracas.model.events import Noted, Remembered
from fracas.model.order import LATE, MAIN, Place, Rank, Score
from fracas.model.rule import Rule, ask_all
from fracas.model.state import State
from fracas.model.system import SurpriseTest, System
from fracas.model.text import listed, number, private


class ByScore(Mechanism):
    def place(self, state: State, newcomers: list[Combatant]) -> Rule[Places]:
        reader = Reader(state)
        rollers = _rollers(reader, newcomers)
        fresh = [roller for roller in rollers if roller.id not in state.memory.scores]
        scores = yield from roll_scores(fresh)
        if state.system.surprise == "test" and state.system.surprise_test:
            yield from _test_surprise(reader, state.system.surprise_test, fresh, scores)
        yield from settle_ties(reader, fresh, scores)
        yield Remembered(replace(state.memory, scores=state.memory.scores | scores))
        places = {
            who.id: _places(reader, who, roller, state.memory.scores[roller.id])
            for roller in rollers
            for who in roller.members
        }
        yield from reader.tell_derived()
        return places

    def count_rank(self, count: float) -> Rank:
        return (MAIN, 0, -count, 1)


def _scoring(system: System, who: Combatant) -> tuple[str, str]:
    """With whom this combatant shares a score, and its formula."""
    if who.in_party:
        return system.who, system.score
    return system.foes.who or system.who, system.foes.score or system.score


def _rollers(reader: Reader, newcomers: list[Combatant]) -> list[Roller]:
    state, system = reader.state, reader.state.system
    found: dict[str, Roller] = {}
    for who in newcomers:
        shared, formula = _scoring(system, who)
        if shared == "each":
            roller = Roller(kind_key(who) if system.group_alike and not who.in_party else who.id, "", [])
            if isinstance(score := reader.bound(formula, who), int | Fraction):
                roller.tag = f" at {score}"
            if "surprised" in who.flags and system.surprise != "skip":
                roller.key += " surprised"
        else:
            side = FOES if shared == "all" else who.side
            roller = Roller(f"side {side}", side, [], group=reader.side("" if shared == "all" else side))
        found.setdefault(roller.id, roller).members.append(who)
    for roller in found.values():
        roller.name = roller.name or kind_name(roller.members)
        if roller.group == []:
            roller.group = roller.members  # all of them are down
        formula = _scoring(system, roller.lead)[1]
        roller.formula = surprise_formula(state, roller.members, reader.bound(formula, *roller.subject))
    return seen_first(list(found.values()))


def _test_surprise(reader: Reader, test: SurpriseTest, rollers: list[Roller], scores: dict[str, Score]) -> Rule[None]:
    caught = [roller for roller in rollers if "surprised" in roller.lead.flags]
    needs = {each.id: reader.value(test.at_most, *each.subject) for each in caught}
    asked = [
        each.question(
            "surprise",
            write(reader.bound(test.roll, *each.subject)),
            "surprise test" + private(f", {needs[each.id]} or under", each.lead.id),
        )
        for each in caught
    ]
    results = yield from ask_all(asked)
    penalties = [
        replace(
            each, formula=reader.bound(test.passed if result.total <= needs[each.id] else test.failed, *each.subject)
        )
        for each, result in zip(caught, results, strict=True)
    ]
    lost = yield from roll_scores(penalties, "surprise penalty")
    for roller in caught:
        score, penalty = scores[roller.id], lost[roller.id].value
        left = max(0.0, score.value - penalty)
        why = score.why + private(f", less {number(penalty)} for surprise, is {number(left)}", roller.lead.id)
        scores[roller.id] = replace(score, value=left, why=why, passing=True)
        if not left:
            yield Noted(f"{roller.name}: too surprised to act, and can only parry and dodge.", roller.ids)
    for hidden in (False, True):
        if test.reminder and (some := [each for each in caught if each.hidden == hidden]):
            yield Noted(f"{listed(each.name for each in some)}: {test.reminder}", some[0].ids)


def _places(reader: Reader, who: Combatant, roller: Roller, score: Score) -> tuple[Place, ...]:
    system = reader.state.system
    if score.passing and not score.value:
        return ()
    value = exact(score.value)
    later = reader.value(system.later_if, who) if system.later_if else 0
    turns = min(max(1, int(reader.value(system.turns, who, score=value))), limits.TURNS) if system.turns else 1
    # With no dice to roll twice, disadvantage means going after the others.
    slowed = (
        at_disadvantage(reader.state, who) and not score.rolled and not names_disadvantage(_scoring(system, who)[1])
    )
    places = []
    for turn in range(turns):
        count = reader.value(system.turn_score, who, score=value, turn=turn) if turn and system.turn_score else value
        why = f"{roller.name}: {score.why}"
        if turn:
            why += private(f"; turn {turn + 1} of {turns} comes at {number(float(count))}", who.id)
        if later:
            why += f"; {private(system.later_if + ', so ', who.id)}after the others"
        label = number(float(count)) if score.rolled else private(number(float(count)), roller.lead.id)
        rank = (LATE if slowed else MAIN, float(later), -float(count), 0, *score.ties)
        passing = score.passing or (at_disadvantage(reader.state, who) and not score.rolled)
        places.append(Place(rank, 0, roller.id, _label(system, roller, label), why, passing))
    return tuple(places)


def _label(system: System, roller: Roller, count: str) -> str:
    if system.score == "0":
        return ""
    if roller.group is None:
        return count
    return f"{roller.name} {count}" if roller.rolls else roller.name
