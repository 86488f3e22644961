"""Turns that go round the table from whoever scored best. The GM, with all the foes, sits after the last seat."""

from msgspec.structs import replace

from fracas.initiative.mechanism import Places
from fracas.model.combatant import FOES, PARTY, Combatant, seen_or_all
from fracas.model.events import Remembered
from fracas.model.order import Place, Rank, Score
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import number

OPENER = "the first seat"


def round_the_table(state: State, scored: Places) -> Rule[Places]:
    members = [who for who in state.those(scored) if scored[who.id]]
    if members and OPENER not in state.memory.scores:
        opener = min(seen_or_all(members), key=lambda who: (scored[who.id][0].rank, seat_of(who)))
        whole_party = opener.in_party and state.system.who == "side"
        start = Score(0, ties=(0,) if whole_party else seat_of(opener))
        yield Remembered(replace(state.memory, scores=state.memory.scores | {OPENER: start}))
    return scored | {who.id: (_seated(who, scored[who.id][0], state.memory.scores[OPENER].ties),) for who in members}


def seat_of(who: Combatant) -> Rank:
    if not who.in_party:
        return (1,)
    return (0, 0, who.stats["seat"], who.entry) if "seat" in who.stats else (0, 1, 0, who.entry)


def _seated(who: Combatant, scored: Place, start: Rank) -> Place:
    rank = (scored.rank[0], 1 if seat_of(who) < start else 0, *seat_of(who))
    if not who.in_party:
        return replace(scored, rank=rank, team=FOES, label=FOES)
    label = f"seat {number(who.stats['seat'])}" if "seat" in who.stats else ""
    return replace(scored, rank=rank, team=PARTY, label=label)
