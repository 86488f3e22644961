"""A fight under test, which remembers all that it has been through."""

from random import Random

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.conformance.gifts import random_gifts, random_outfits
from fracas.conformance.players import random_answer, random_command
from fracas.fight.api import Fight, ledger_of
from fracas.model.errors import Refused
from fracas.model.state import State
from fracas.model.view import View

PATIENCE = 400  # commands, for one round to go by


class Broken(Exception):
    pass


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Broken(problem)


class Trial:
    """A fight, with all that it has accepted and the state after each."""

    def __init__(self, seed: int, dice: Random, mapped: bool = False, gifted: bool = False) -> None:
        self.fight, self.seed, self.dice = Fight(seed), seed, dice
        self.mapped, self.gifted = mapped, gifted
        self.tried: list[str] = []
        self.accepted: list[str] = []
        self.states = [self.state.copy()]

    @property
    def state(self) -> State:
        return ledger_of(self.fight).state

    def view(self) -> View:
        return self.fight.view(log=0)

    def do(self, command: str) -> None:
        self.tried.append(command)
        self.fight.do(command)
        self.accepted.append(command)
        self.states.append(self.state.copy())

    def gifts(self, *leaving_out: str) -> str:
        """The commands that give the rules' own weapons, and perhaps random abilities, to everyone else who is here."""
        names = [who.name for who in self.view().combatants if who.name not in leaving_out]
        outfits = random_outfits(self.dice, rule_set_of(self.state), names)
        return "\n".join(filter(None, (outfits, random_gifts(self.dice, names) if self.gifted else "")))

    def try_out(self, command: str) -> bool:
        revision = self.fight.revision()
        try:
            self.do(command)
        except Refused:
            require(self.state == self.states[-1] and self.fight.revision() == revision, "a refusal changed the fight")
            return False
        return True

    def offered(self, hiding: bool = True) -> list[str]:
        lines = [line.partition("  #")[0] for line in self.fight.do("options") if not line.startswith("#")]
        hidden = [] if hiding else [who.name for who in self.state.combatants.values() if who.hidden]
        return [line for line in lines if not any(name in line for name in hidden)]

    def move(self, hiding: bool = True) -> bool:
        """Answer a question, which must work, or try anything at all."""
        view = self.view()
        if not hiding:  # nor touch the hidden
            seen = {who.name: who for who in view.combatants if "hidden" not in (who.flags or ())}
            view = replace(view, combatants=[*seen.values()], up=[name for name in view.up if name in seen])
        if view.asks and self.dice.random() < 0.85:
            self.do(random_answer(self.dice, view, view.asks[0]))
            return True
        if (self.mapped or self.gifted) and self.dice.random() < 0.5 and (offered := self.offered(hiding)):
            verbs = {line.split(": ")[-1].split()[0]: None for line in offered}  # so that the rare ones come up
            verb = self.dice.choice([*verbs])
            self.do(self.dice.choice([line for line in offered if line.split(": ")[-1].split()[0] == verb]))
            return True
        return self.try_out(random_command(self.dice, view, hiding))
