"""Give combatants their places: the fixed ones here, and the rest by the system's mechanism."""

from fracas.initiative.bag import FromBag
from fracas.initiative.cards import ByCards
from fracas.initiative.mechanism import Mechanism, Places
from fracas.initiative.picks import ByPicks
from fracas.initiative.questions import ByQuestions
from fracas.initiative.score import ByScore
from fracas.initiative.split import ByTest
from fracas.model.combatant import Combatant
from fracas.model.order import FIRST, LAST, Place
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import number

MECHANISMS: dict[str, Mechanism] = {
    "score": ByScore(),
    "test": ByTest(),
    "bag": FromBag(),
    "cards": ByCards(),
    "picks": ByPicks(),
    "questions": ByQuestions(),
}


def mechanism(state: State) -> Mechanism:
    return MECHANISMS[state.system.mechanism]


def place(state: State, newcomers: list[Combatant]) -> Rule[Places]:
    places: Places = {}
    rolling = []
    for who in newcomers:
        if not who.takes_turns:
            places[who.id] = ()
        elif who.apart:
            places[who.id] = (fixed_place(state, who),)
        else:
            rolling.append(who)
    if rolling:
        places |= yield from mechanism(state).place(state, rolling)
    return places


def fixed_place(state: State, who: Combatant) -> Place:
    if "at" in who.stats:
        count = who.stats["at"]
        rank = (*mechanism(state).count_rank(state, count), who.entry)
        return Place(rank, 0, who.side, number(count), f"{who}: fixed at {number(count)}, and loses ties")
    band, when = (FIRST, "first") if "first" in who.flags else (LAST, "last")
    return Place((band, 0 if who.in_party else 1), 0, "", when, f"{who}: always {when}")
