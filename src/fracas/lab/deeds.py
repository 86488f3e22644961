"""Who did what, counted from the traces of a run's first fights. Both engines write the same ones."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fracas.lab.trace import Operation, Row
from fracas.model.state import State

FALLS = frozenset((Operation.DOWN, Operation.STABLE, Operation.DEAD))
OF_EFFECTS = frozenset((Operation.EFFECT_BEGINS, Operation.EFFECT_ENDS))
BEGINS_A_BLOW = frozenset((Operation.TURN, Operation.ATTACK, Operation.USE, Operation.ROUND_DIE))


class Deed(NamedTuple):
    what: Literal["fights", "damage", "healing", "slots", "falls", "falls first"]
    actor: str = ""
    means: str = ""
    target: str = ""


@dataclass
class Sample:
    everyone: State  # with those of every wave
    size: int
    counts: Counter[Deed] = field(default_factory=Counter)

    def add(self, rows: Iterable[Row]) -> None:
        """Damage and healing are the hit points that moved, so what is resisted or overdone counts for nothing."""
        people, counts = self.everyone.combatants, self.counts
        hp = {key: who.hp or 0 for key, who in people.items()}
        standing, fallen = {key for key, who in people.items() if who.standing}, set[str]()
        blow, first_blows = 0, dict[bool, int]()  # that felled one of the party, and of the foes
        counts[Deed("fights")] += 1
        for row in rows:
            operation, subject = row.operation, row.target or row.actor
            if operation in BEGINS_A_BLOW:
                blow += 1
            elif operation == Operation.DAMAGE:
                lost = hp.get(subject, row.hp + row.roll) - row.hp
                counts[Deed("damage", row.actor, row.means, subject)] += max(0, lost)
            elif operation == Operation.HEAL:
                counts[Deed("healing", row.actor, row.means, subject)] += max(0, row.hp - hp.get(subject, row.hp))
            elif operation == Operation.SPEND and row.roll > 0:
                counts[Deed("slots", row.actor)] += 1
            elif operation == Operation.UP:
                standing.add(subject)
            elif operation in FALLS and subject in standing and subject not in fallen and subject in people:
                fallen.add(subject)
                counts[Deed("falls", subject)] += 1
                first_blow = first_blows.setdefault(people[subject].in_party, blow)
                if blow == first_blow:
                    counts[Deed("falls first", subject)] += 1
            if operation not in OF_EFFECTS:  # which are sorted out of their order
                hp[subject] = row.hp
