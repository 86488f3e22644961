"""Settle equal scores by the system's list of tie-breakers."""

from itertools import pairwise

from msgspec.structs import replace

from fracas.dice.notation import write
from fracas.initiative.rollers import Roller
from fracas.initiative.scope import Reader
from fracas.model.marks import private
from fracas.model.order import Rank, Score
from fracas.model.rule import Rule, ask_all
from fracas.model.system import System
from fracas.model.text import number

ROLLED = ("rolloff", "reroll")
MOST_ROLLOFFS = 20  # a d1 would tie for ever
BEHIND = 1e9


def settle_ties(reader: Reader, rollers: list[Roller], scores: dict[str, Score]) -> Rule[None]:
    """Add the tie-breakers to the `scores` of these rollers."""
    system = reader.state.system
    if system.close:
        yield from _roll_off_close_scores(reader, rollers, scores)
        return
    for tie in system.ties:
        if tie == "simultaneous":
            return
        if tie in ROLLED:
            yield from _roll_off(reader, rollers, scores, again=tie == "reroll")
        else:
            _break_by_formula(reader, rollers, scores, tie)
    for roller in rollers:
        _extend(scores, roller, (roller.lead.entry,))


def _break_by_formula(reader: Reader, rollers: list[Roller], scores: dict[str, Score], tie: str) -> None:
    values = {roller.id: float(roller.value(reader, tie)) for roller in rollers}
    if not reader.state.unwatched:
        _say_where_it_counts(scores, values, tie)
    for key, value in values.items():
        score = scores[key]
        scores[key] = replace(score, ties=(*score.ties, -value))


def _say_where_it_counts(scores: dict[str, Score], values: dict[str, float], tie: str) -> None:
    among_the_tied: dict[tuple[float, Rank], set[float]] = {}
    for key, value in values.items():
        among_the_tied.setdefault((scores[key].value, scores[key].ties), set()).add(value)
    for key, value in values.items():
        score = scores[key]
        if len(among_the_tied[score.value, score.ties]) > 1:
            scores[key] = replace(score, why=score.why + _reason(tie, value))


def sign(system: System) -> int:
    """What turns a score into a rank."""
    return -1 if system.order == "highest" else 1


def _reason(tie: str, value: float) -> str:
    """Only for the GM, since the tie may be with a hidden foe."""
    if tie in ("party", "foes"):
        return private(f"; a tie goes to the {tie}") if value else ""
    return private(f"; tie broken by {tie} {number(value)}")


def _extend(scores: dict[str, Score], roller: Roller, ties: Rank, why: str = "") -> None:
    score = scores[key := roller.id]
    scores[key] = replace(score, ties=score.ties + ties, why=score.why + why)


def _tied(rollers: list[Roller], scores: dict[str, Score]) -> list[list[Roller]]:
    groups: dict[tuple[float, Rank], list[Roller]] = {}
    for roller in rollers:
        score = scores[roller.id]
        groups.setdefault((score.value, score.ties), []).append(roller)
    return list(groups.values())


def _roll_off(reader: Reader, rollers: list[Roller], scores: dict[str, Score], again: bool) -> Rule[None]:
    # Rolling against a hidden foe would give it away, so it loses. So does a newcomer, to those already placed.
    seen = [roller for roller in rollers if not roller.hidden]
    rolls: dict[str, list[float]] = {roller.id: [] for roller in seen}
    for _ in range(MOST_ROLLOFFS):
        groups: dict[tuple[object, ...], list[Roller]] = {}
        for roller in seen:
            groups.setdefault((scores[roller.id].value, scores[roller.id].ties, *rolls[roller.id]), []).append(roller)
        level = [roller for group in groups.values() if len(group) > 1 for roller in group]
        if not level:
            break
        dice = [write(each.formula) if again and each.rolls else reader.state.system.rolloff for each in level]
        asked = [each.question("roll-off", die, "roll-off for a tie") for each, die in zip(level, dice, strict=True)]
        for roller, result in zip(level, (yield from ask_all(asked)), strict=True):
            rolls[roller.id].append(result.total)
    placed = len(reader.state.memory.scores)
    for group in _tied(seen, scores):
        for position, roller in enumerate(sorted(group, key=lambda each: rolls[each.id], reverse=True)):
            told = ", ".join(map(number, rolls[roller.id]))
            _extend(scores, roller, (placed + position,), f"; roll-off {told}" if told else "")
    for roller in rollers:
        if roller.hidden:
            _extend(scores, roller, (BEHIND,))


def _roll_off_close_scores(reader: Reader, rollers: list[Roller], scores: dict[str, Score]) -> Rule[None]:
    """Closeness is not transitive, so take the best roll among those whom nobody left beats clearly, and repeat."""
    system = reader.state.system
    value = {each.id: -sign(system) * scores[each.id].value for each in rollers}
    left = sorted((each for each in rollers if not each.hidden), key=lambda each: -value[each.id])
    rolls: dict[str, list[float]] = {each.id: [] for each in left}
    for _ in range(1 if "simultaneous" in system.ties else MOST_ROLLOFFS):
        alike: dict[tuple[float, ...], list[Roller]] = {}
        for each in left:
            alike.setdefault(tuple(rolls[each.id]), []).append(each)
        pairs = (pair for group in alike.values() for pair in pairwise(group))
        near = {each.id for a, b in pairs if value[a.id] - value[b.id] <= system.close for each in (a, b)}
        level = [each for each in rollers if each.id in near]
        asked = [each.question("roll-off", system.rolloff, "roll-off for close scores") for each in level]
        for each, result in zip(level, (yield from ask_all(asked)), strict=True):
            rolls[each.id].append(result.total)
        if not level:
            break
    ladder, placed = [scores[each.id].value for each in left], len(reader.state.memory.scores)
    while left:
        contenders = [each for each in left if value[left[0].id] - value[each.id] <= system.close]
        best, position = max(rolls[each.id] for each in contenders), len(ladder) - len(left)
        for each in (each for each in contenders if rolls[each.id] == best):
            told = f"; roll-off {', '.join(map(number, best))}" if best else ""
            scores[each.id] = replace(scores[each.id], stands_at=ladder[position])
            _extend(scores, each, (placed + position,), told)
            left.remove(each)
    for each in rollers:
        if each.hidden:
            _extend(scores, each, (BEHIND, each.lead.entry))
