"""The changes that a GM might make to the foes, each as a ladder from its least to its most."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from fracas.dice.rolling import maximum, throw
from fracas.lab.arena import fighters
from fracas.model import limits
from fracas.model.combatant import Combatant
from fracas.model.state import State
from fracas.model.text import counted, in_runs, listed, name_key
from fracas.views.options import quoted

Kind = list[Combatant]
MOST_KINDS = 4  # the weightiest, since a change to the others would count for little
MOST_MORE = 12  # of a kind, or as many again if they are more
SHARES = 100  # steps, in which the hit points of several kinds move together
LATE_ROUNDS = (2, 3)


class Change(NamedTuple):
    lines: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    def then(self, other: "Change") -> "Change":
        return Change(self.lines + other.lines, self.words + other.words)

    @property
    def commands(self) -> str:
        return "\n".join(self.lines)


class Ladder(NamedTuple):
    rungs: int
    at: Callable[[int], Change]  # for a rung from 1
    harder: bool  # whether the fight grows more dangerous up the ladder


def kinds_of(state: State) -> list[Kind]:
    """Of the standing foes, those with the most hit points first."""
    kinds: dict[tuple[str, str], Kind] = {}
    for who in fighters(state):
        if who.standing and who.max_hp and not who.in_party and who.id not in state.falling:
            kinds.setdefault((who.side, name_key(who.kind)), []).append(who)
    return sorted(kinds.values(), key=lambda kind: -sum(who.hp or 0 for who in kind))


def numbers(state: State, harder: bool) -> list[Ladder]:
    """Fewer or more of a kind, the small fry first. After those, fewer of all kinds."""
    kinds = kinds_of(state)
    lesser = sorted(kinds[:MOST_KINDS], key=lambda kind: kind[0].max_hp or 0)
    if harder:
        return [Ladder(_room_for(state, kind), partial(_more, state, kind, 0), harder) for kind in lesser]
    groups = [kind[::-1] for kind in lesser]
    if len(kinds) > 1:
        groups.append(sorted((who for kind in kinds for who in kind[::-1]), key=lambda who: who.max_hp or 0))
    to_spare = sum(map(len, kinds)) - 1
    return [Ladder(min(len(group), to_spare), partial(_fewer, group), harder) for group in groups]


def waves(state: State, harder: bool) -> list[Ladder]:
    """More who come late, or some of those who are here. One of a kind stays, for the wave to be like."""
    kinds, rounds = kinds_of(state)[:MOST_KINDS], [max(0, state.round - 1) + each for each in LATE_ROUNDS]
    if harder:
        return [
            Ladder(_room_for(state, kind), partial(_more, state, kind, rounds[0]), harder) for kind in reversed(kinds)
        ]
    planned = dict.fromkeys(wave.round for wave in state.waves if wave.adds)
    called_off = [Ladder(1, partial(_called_off, each), harder) for each in planned]
    late = [Ladder(len(kind) - 1, partial(_late, state, kind, each), harder) for kind in kinds for each in rounds]
    return called_off + late


def hit_points(state: State, harder: bool, fine: bool = False) -> list[Ladder]:
    """Of each kind, and then of all together. A `fine` ladder lets those of a kind differ by 1."""
    kinds, ladders = kinds_of(state), []
    for kind in kinds[:MOST_KINDS]:
        steps = len(kind) if fine else 1
        now, end = _reach(kind, harder)
        rungs = abs(end - now) * steps
        ladders.append(Ladder(rungs, partial(_toughness, [kind], harder, fine, rungs), harder))
    if len(kinds) > 1:
        ladders.append(Ladder(SHARES, partial(_toughness, kinds, harder, fine, SHARES), harder))
    return ladders


def _room_for(state: State, kind: Kind) -> int:
    """`add` copies the last of that name, so there is no room if that one is on another side."""
    last = [who for who in state.combatants.values() if name_key(who.kind) == name_key(kind[0].kind)][-1]
    if last.side != kind[0].side:
        return 0
    return min(max(MOST_MORE, len(kind)), limits.COMBATANTS - len(state.combatants))


def _more(state: State, kind: Kind, in_round: int, count: int) -> Change:
    line, words = _add(state, kind[-1], count, bool(in_round)), f"{count} more {kind[0].kind}"
    if in_round:
        return Change((f"wave {in_round}: {line}",), (f"{words} in round {in_round}",))
    return Change((line,), (words,))


def _fewer(group: Kind, count: int) -> Change:
    return Change((f"remove {_typed(group[:count])}",), (f"{_said(group[:count])} left out",))


def _late(state: State, kind: Kind, in_round: int, count: int) -> Change:
    lines = f"remove {_typed(kind[-count:])}", f"wave {in_round}: {_add(state, kind[0], count, True)}"
    return Change(lines, (f"{count} {kind[0].kind} held back until round {in_round}",))


def _called_off(in_round: int, _: int) -> Change:
    return Change((f"wave {in_round}: none",), (f"no wave in round {in_round}",))


def _add(state: State, like: Combatant, count: int, late: bool) -> str:
    """Where the others are, and as hidden or surprised."""
    flags = [flag for flag in ("hidden", "lurking", "surprised") if flag in like.flags and not late]
    zone = [f'zone="{state.zones[like.zone].name}"'] if like.zone else []
    hp = [f"hp={like.hp_dice.replace(' ', '') or like.max_hp}"] if late else []  # whatever becomes of the others'
    return " ".join(["add", str(count), quoted(like.kind), *hp, *flags, *zone])


def _reach(kind: Kind, harder: bool) -> tuple[int, int]:
    """Their mean maximum, and how far it may go: to the end of their dice, or with none by half."""
    now = round(sum(who.max_hp or 0 for who in kind) / len(kind))
    least, most = ceil(now / 2), now * 3 // 2
    if dice := kind[0].hp_dice or kind[0].hit_dice:
        ends = sorted((int(throw(dice, lambda sides: 1)[0]), int(maximum(dice))))
        if max(1, ends[0]) <= now <= ends[1]:  # or the GM has set the dice aside already
            least, most = ends
    survivable = max(who.damage for who in kind) + 1
    return now, min(most, limits.NUMBER) if harder else min(now, max(least, survivable))


def _toughness(kinds: Sequence[Kind], harder: bool, fine: bool, rungs: int, rung: int) -> Change:
    change = Change()
    for kind in kinds:
        now, end = _reach(kind, harder)
        steps = len(kind) if fine else 1
        moved = abs(end - now) * steps * rung // rungs
        if not moved:
            continue
        each, left_over = divmod(now * steps + (moved if harder else -moved), steps)
        alike: dict[tuple[int, int], Kind] = {}
        for at, who in enumerate(kind):
            alike.setdefault((each + 1 if at < left_over else each, who.damage), []).append(who)
        for (most, damage), group in alike.items():
            if any(who.max_hp != most or who.hp_dice for who in group):
                hp = f"{max(1, most - damage)}/{most}" if damage else most
                words = f"{_said(group)} with {counted(most, 'hit point')}"
                change = change.then(Change((f"set {_typed(group)} hp={hp}",), (words,)))
    return change


def _in_order(people: Iterable[Combatant]) -> list[str]:
    return [who.name for who in sorted(people, key=lambda who: who.entry)]


def _typed(people: Iterable[Combatant]) -> str:
    return ", ".join(in_runs(map(quoted, _in_order(people))))


def _said(people: Iterable[Combatant]) -> str:
    return listed(in_runs(_in_order(people)))
