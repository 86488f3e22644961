"""What the flow of turns asks of an initiative mechanism."""

from fracas.initiative.rollers import score_keys
from fracas.model.combatant import Combatant
from fracas.model.commands import Draw
from fracas.model.order import EARLY, LATE, Place, Rank, Step
from fracas.model.rule import Rule
from fracas.model.state import State

Places = dict[str, tuple[Place, ...]]


class Mechanism:
    """A mechanism gives combatants places in the round, or else finds each step when it is due.

    It holds no data of its own: all that it remembers is in the state.
    """

    def open_round(self, state: State) -> Rule[None]:
        yield from ()

    def place(self, state: State, newcomers: list[Combatant]) -> Rule[Places]:
        """Places for those who have none, at the start of a round or when they join."""
        yield from ()
        return {who.id: () for who in newcomers}

    def count_rank(self, state: State, count: float) -> Rank:
        """Where a fixed count such as a lair's falls. With no counts to compare it to, 10 or more is early."""
        return (EARLY if count >= 10 else LATE, -count)

    def finds_steps(self, state: State) -> bool:
        """Whether `next_step` has to be asked before the round can end."""
        return False

    def next_step(self, state: State) -> Rule[Step | None]:
        yield from ()
        return None

    def could_act(self, state: State, who: Combatant) -> bool:
        """False for one who would never get a turn, however many rounds went by."""
        return True

    def take_back(self, state: State, step: Step) -> Rule[bool]:
        """Deal with a delayed turn. False leaves it to wait for `resume`."""
        yield from ()
        return False

    def forget(self, state: State, named: list[Combatant]) -> tuple[set[str], list[str]]:
        """For a reroll: the scores to drop, and whom to place again."""
        keys = {key for who in named for key in score_keys(who)}
        rolled = {key for key, score in state.memory.scores.items() if score.rolled and key in keys}
        return rolled, [who.id for who in state.combatants.values() if rolled & score_keys(who)]

    def meant_by(self, state: State, draw: Draw) -> list[str]:
        """The options of a draw that the sender's words could mean, best first."""
        return []
