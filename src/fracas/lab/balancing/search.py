"""Climb each ladder of changes to the rung that gives the risk."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

from fracas.lab.balancing import ladders
from fracas.lab.balancing.ladders import Change, Ladder
from fracas.lab.balancing.trials import OutOfTime, Risk, Trials
from fracas.model.errors import Refused
from fracas.model.state import State

WANTED = 3  # suggestions
ENOUGH = 2  # with so many, no more is sought among what only the slow engine plays
SHORT = 6  # a longer ladder is looked at from its top first, since most fall short even there
TRIES = 2  # confirmations on one ladder


class Suggestion(Struct, frozen=True):
    change: Change
    found: Risk


class Climb(NamedTuple):
    gaps: dict[Change, float]  # from the target, of each rung that was looked at
    either_side: list[int]  # the last rung that falls short of it and the first past it, of those that there are
    passes: bool


def _toughness(state: State, harder: bool) -> list[tuple[Ladder, Ladder]]:
    return list(zip(ladders.hit_points(state, harder), ladders.hit_points(state, harder, fine=True), strict=True))


def tolerance(target: float) -> float:
    """How near counts as there. It is less at the ends, where 0.02 could double a risk."""
    return min(0.02, min(target, 1 - target) / 3)


class Search:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.target, self.near = trials, trials.target, tolerance(trials.target)
        self.now = trials.as_it_is()
        self.harder, self.state = self.now.risk < self.target, trials.setup.state()
        self.looked_at: dict[str, Change] = {}
        self.confirmed: dict[str, Suggestion] = {}
        self.suggestions: list[Suggestion] = []
        self.cut_short = False

    def reaches(self, found: Risk) -> bool:
        """Or can't be told from it, where fights are too few to come nearer than their own margin."""
        return abs(found.risk - self.target) <= self.near or found.interval[0] <= self.target <= found.interval[1]

    def run(self) -> None:
        """One of each sort in turn, so that they differ as much as they can."""
        sorts = [self._by_hit_points(), self._by_roster(ladders.numbers(self.state, self.harder))]
        waves = [each for each in ladders.waves(self.state, self.harder) if each.rungs]
        try:
            if waves and self._as_quick(waves[0]):
                self._take_turns([*sorts, self._by_roster(waves)], WANTED)
            else:
                self._take_turns(sorts, WANTED)
                self._take_turns([self._by_roster(waves)], ENOUGH)
        except OutOfTime:
            self.cut_short = True

    def nearest(self) -> Suggestion | None:
        """Of all that was looked at, if it is nearer than the encounter as it is."""
        seen = self.trials.seen
        gaps = {each: abs(seen[each].estimate.value - self.target) for each in self.looked_at}
        best = min(gaps, key=gaps.__getitem__, default="")
        if not best or gaps[best] >= abs(self.now.risk - self.target):
            return None
        return self.confirmed.get(best) or Suggestion(self.looked_at[best], self.trials.confirm(best))

    def _as_quick(self, ladder: Ladder) -> bool:
        """A change that only the slow engine plays is the last resort of a fight that the fast one does."""
        with suppress(Refused):
            return self.trials.engine_for(ladder.at(1).commands) == self.now.engine
        return False

    def _take_turns(self, sorts: list[Iterator[Suggestion]], wanted: int) -> None:
        while sorts and len(self.suggestions) < wanted:
            sort = sorts.pop(0)
            if found := next(sort, None):
                self.suggestions.append(found)
                sorts.append(sort)

    def _by_hit_points(self) -> Iterator[Suggestion]:
        for plain, fine in _toughness(self.state, self.harder):
            if found := self._settle_finely(Change(), plain, fine):
                yield found

    def _by_roster(self, coarse: list[Ladder]) -> Iterator[Suggestion]:
        """A whole foe is a long step, so hit points make up the rest: from the rung short of it, or else past it."""
        missed = []
        for ladder in coarse:
            if found := self._settle(Change(), ladder):
                yield found
            else:
                missed.append([ladder.at(rung) for rung in self._climb(Change(), ladder).either_side])
        for change in dict.fromkeys(each for changes in zip_longest(*missed) for each in changes if each):
            if found := self._tune(change):
                yield found

    def _tune(self, change: Change) -> Suggestion | None:
        if (risk := self._look(change)) is None:
            return None
        options = _toughness(self.trials.setup.state(change.commands), risk < self.target)
        if len(options) > 2:
            options = [options[0], options[-1]]  # the weightiest kind, and all together
        for plain, fine in options:
            if found := self._settle_finely(change, plain, fine):
                return found
        return None

    def _settle_finely(self, first: Change, plain: Ladder, fine: Ladder) -> Suggestion | None:
        if found := self._settle(first, plain):
            return found
        return self._settle(first, fine) if self._climb(first, plain).passes else None

    def _settle(self, first: Change, ladder: Ladder) -> Suggestion | None:
        """A confirmation that misses adds to what is known, so the next try lands elsewhere."""
        for _ in range(TRIES):
            gaps = self._climb(first, ladder).gaps
            best = min(gaps, key=gaps.__getitem__, default=first)
            if best == first or best.commands in self.confirmed:
                return None
            if gaps[best] > max(self.near, self._error(best)):
                return None
            found = self.confirmed[best.commands] = Suggestion(best, self.trials.confirm(best.commands))
            if self.reaches(found.found):
                return found
        return None

    def _climb(self, first: Change, ladder: Ladder) -> Climb:
        """By halves. To climb it again costs no fights, since each look is kept."""
        short, past, gaps = 0, ladder.rungs + 1, {}
        middle = ladder.rungs if ladder.rungs > SHORT else past // 2
        while past - short > 1:
            change = first.then(ladder.at(middle))
            risk = self._look(change)
            if risk is not None:
                gaps[change] = abs(risk - self.target)
                if gaps[change] <= max(self.near / 4, self._error(change) / 2):
                    return Climb(gaps, [middle], passes=True)
            if risk is not None and (risk < self.target) == ladder.harder:
                short = middle
            else:
                past = middle
            middle = (short + past) // 2
        return Climb(gaps, [rung for rung in (short, past) if 1 <= rung <= ladder.rungs], past <= ladder.rungs)

    def _error(self, change: Change) -> float:
        """The standard error of a look, below which a gap means nothing."""
        return sqrt(self.target * (1 - self.target) / self.trials.seen[change.commands].fights)

    def _look(self, change: Change) -> float | None:
        """None for one that goes too far to be played, such as removing the only foe with an attack."""
        try:
            risk = self.trials.look(change.commands).value
        except Refused:
            return None
        self.looked_at[change.commands] = change
        return risk
