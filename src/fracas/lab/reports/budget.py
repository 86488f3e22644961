"""What a rulebook's table of experience points makes of an encounter."""

from collections.abc import Sequence

from msgspec import Struct

from fracas.books.rule_set import Experience
from fracas.model.combatant import Combatant
from fracas.model.text import listed


class Budget(Struct, frozen=True):
    total: int  # what the foes are worth
    difficulty: str
    budgets: dict[str, int]  # the most that this party may face at each difficulty

    def __str__(self) -> str:
        name = self.difficulty if self.difficulty in self.budgets else list(self.budgets)[-1]
        most = self.budgets[name]
        return f"The rulebook rates it {self.difficulty}: {self.total:,} XP, where {name} allows {most:,}."


def budget_of(table: Experience, pcs: Sequence[Combatant], foes: Sequence[Combatant]) -> Budget | str:
    """Or why there is none. A level is never derived here, since a guess would pass for the rulebook's word."""
    worth, by_level = dict(table.worth), dict[float, tuple[int, ...]](enumerate(table.budgets, 1))
    lacking = [
        f"a `{stat}` from {min(known):g} to {max(known):g} for {listed(dict.fromkeys(kinds), most=4)}"
        for stat, known, people in (("level", by_level, pcs), ("cr", worth, foes))
        if (kinds := [who.kind for who in people if who.stats.get(stat) not in known])
    ]
    if lacking:
        return f"The rulebook's XP difficulty needs {', and '.join(lacking)}."
    total = sum(worth[who.stats["cr"]] for who in foes)
    budgets = {name: sum(by_level[who.stats["level"]][at] for who in pcs) for at, name in enumerate(table.difficulties)}
    fitting = (name for name, most in budgets.items() if total <= most)
    return Budget(total, next(fitting, f"beyond {table.difficulties[-1]}"), budgets)
