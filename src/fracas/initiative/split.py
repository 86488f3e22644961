"""The `test` mechanism: those of the party who pass a test go before the foes, and the rest after."""

from msgspec.structs import replace

from fracas.dice.formula import exact
from fracas.initiative.mechanism import Mechanism, Places
from fracas.initiative.rollers import Roller, by_kind, roll_scores, with_edge
from fracas.initiative.scope import Reader, at_disadvantage
from fracas.model.combatant import FOES, PARTY, Combatant
from fracas.model.events import Remembered
from fracas.model.marks import private
from fracas.model.order import LATE, MAIN, Place, Score
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.system import Test
from fracas.model.text import number

GREAT, EARLY_FOES, PASSED, OTHER_FOES, FAILED = range(5)
TARGET = "side foes"


class ByTest(Mechanism):
    def place(self, state: State, newcomers: list[Combatant]) -> Rule[Places]:
        reader, test = Reader(state), state.system.test
        assert test is not None
        party = [Roller(who.id, str(who), [who]) for who in newcomers if who.in_party]
        for roller in party:
            dice = reader.bound(test.roll, roller.lead)
            roller.formula = with_edge(state, roller.members, dice, test.low_wins)
        foes = [who for who in newcomers if not who.in_party]
        targets = _targets(reader, test, foes)
        scores = yield from roll_scores([each for each in party + targets if each.id not in state.memory.scores])
        scores = state.memory.scores | scores
        if TARGET not in scores:
            seen = [each for each in targets if not each.hidden] or targets
            best = max((scores[each.id].value for each in seen), default=0)
            scores[TARGET] = Score(best, number(best), rolled=bool(seen))
        yield Remembered(replace(state.memory, scores=scores))

        places: Places = {
            each.id: (_party_place(reader, test, each.lead, scores[each.id], scores[TARGET]),) for each in party
        }
        for kind in by_kind(foes):
            own = scores[kind.id] if test.each_kind else scores[TARGET]
            places |= {who.id: (_foe_place(reader, test, who, kind, own),) for who in kind.members}
        yield from reader.tell_derived()
        return places

    def forget(self, state: State, named: list[Combatant]) -> tuple[set[str], list[str]]:
        scores, affected = super().forget(state, named)
        # The whole party is measured against the foes' roll.
        return scores, list(state.combatants) if TARGET in scores else affected


def _targets(reader: Reader, test: Test, foes: list[Combatant]) -> list[Roller]:
    if not test.target:
        return []
    if not test.each_kind:
        group = reader.side("")
        return [Roller(TARGET, FOES, [], with_edge(reader.state, group, reader.bound(test.target, None, group)))]
    kinds = by_kind(foes)
    for kind in kinds:
        kind.formula = with_edge(reader.state, kind.members, reader.bound(test.target, kind.lead))
    return kinds


def _party_place(reader: Reader, test: Test, who: Combatant, score: Score, target: Score) -> Place:
    roll, against = exact(score.value), exact(target.value)
    band, label = FAILED, "after the foes"
    if reader.value(test.passes, who, roll=roll, target=against):
        band, label = PASSED, "before the foes"
        if test.great and reader.value(test.great, who, roll=roll, target=against):
            band, label = GREAT, "great success"
    if test.target:
        verb = "meets" if roll == against else "beats"
        if band == FAILED:
            verb = "misses"
        outcome = f"{verb} the foes' {number(target.value) if target.rolled else 'number' + private(f', {against}')}"
    else:
        outcome = {GREAT: "a great success", PASSED: "a success", FAILED: "a failure"}[
            band
        ] + f" ({test.great if band == GREAT else test.passes})"
    return Place((MAIN, band), 0, PARTY, label, f"{who}: {score.why}, {outcome}")


def _foe_place(reader: Reader, test: Test, who: Combatant, kind: Roller, score: Score) -> Place:
    early = bool(test.early_foes and reader.value(test.early_foes, who))
    slowed = at_disadvantage(reader.state, who) and not score.rolled
    rank: tuple[float, ...] = (LATE if slowed else MAIN, EARLY_FOES if early else OTHER_FOES)
    if test.each_kind:
        rank += (-score.value, kind.lead.entry)
        return Place(rank, 0, FOES, number(score.value), f"{kind.name}: {score.why}", slowed)
    why = f"{FOES}: {score.why}" if score.rolled else ""
    return Place(rank, 0, FOES, test.early_foes if early else FOES, why, slowed)
