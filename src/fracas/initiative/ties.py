"""Settle equal scores by the system's list of tie-breakers."""

from msgspec.structs import replace

from fracas.dice.notation import write
from fracas.initiative.rollers import Roller
from fracas.initiative.scope import Reader
from fracas.model.order import Rank, Score
from fracas.model.rule import Rule, ask_all
from fracas.model.text import number, private

ROLLED = ("rolloff", "reroll")
MOST_ROLLOFFS = 20  # a d1 would tie for ever
BEHIND = 1e9


def settle_ties(reader: Reader, rollers: list[Roller], scores: dict[str, Score]) -> Rule[None]:
    """Add the tie-breakers to the `scores` of these rollers."""
    system = reader.state.system
    for tie in system.ties:
        if tie == "simultaneous":
            return
        if tie in ROLLED:
            yield from _roll_off(reader, rollers, scores, again=tie == "reroll")
            continue
        for group in _tied(rollers, scores):
            values = [float(reader.value(tie, *roller.subject)) for roller in group]
            for roller, value in zip(group, values, strict=True):
                _extend(scores, roller, (-value,), _reason(tie, value) if len(set(values)) > 1 else "")
    for roller in rollers:
        _extend(scores, roller, (roller.lead.entry,))


def _reason(tie: str, value: float) -> str:
    """Only for the GM, since the tie may be with a hidden foe."""
    if tie in ("party", "foes"):
        return private(f"; a tie goes to the {tie}") if value else ""
    return private(f"; tie broken by {tie} {number(value)}")


def _extend(scores: dict[str, Score], roller: Roller, ties: Rank, why: str = "") -> None:
    score = scores[roller.id]
    scores[roller.id] = replace(score, ties=score.ties + ties, why=score.why + why)


def _tied(rollers: list[Roller], scores: dict[str, Score]) -> list[list[Roller]]:
    groups: dict[tuple[float, Rank], list[Roller]] = {}
    for roller in rollers:
        groups.setdefault((scores[roller.id].value, scores[roller.id].ties), []).append(roller)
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
