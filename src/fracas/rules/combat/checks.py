"""The mechanisms for saves, and for catching one who evades. A rule set names one in `checks`."""

from abc import ABC, abstractmethod
from math import ceil

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.books.rule_set import Tests
from fracas.dice.formula import d20
from fracas.model.combatant import Combatant
from fracas.model.effect import CATEGORIES, Save
from fracas.model.events import Changed, Noted
from fracas.model.marks import private
from fracas.model.questions import Question, Result
from fracas.model.rule import Rule, ask, d20_of, roll_of, ruling
from fracas.model.state import State
from fracas.model.stats import ABILITIES, modifier, stat
from fracas.rules.abilities.game_stats import figure
from fracas.rules.abilities.modifiers import roll_with

# A B/X fighter's first-level targets, in the order of CATEGORIES. They improve by 2 every three levels.
FIGHTER = (12, 13, 14, 15, 16)


class Checks(ABC):
    @abstractmethod
    def save(self, who: Combatant, save: Save, text: str) -> Question: ...

    @abstractmethod
    def short(self, who: Combatant, save: Save, result: Result) -> int | None:
        """By how much it fails, so 0 or less if it passes. None for a failure that no bonus could mend."""

    def name(self, who: Combatant, save: Save, how: str) -> str:
        if save.dc is not None:
            return f"{save.stat} save{how}" + private(f" (DC {save.dc})", who.id)
        needs = private(f" ({needed(who, save)} or more)", who.id) if save.stat in CATEGORIES else ""
        return f"save against {save.stat}{how}{needs}"

    def after(self, who: Combatant, save: Save) -> Rule[None]:
        """What making it costs, pass or fail."""
        yield from ()

    @abstractmethod
    def chase(self, chaser: Combatant, evader: Combatant) -> Rule[tuple[bool, str]]:
        """Whether the evader is caught, and the working for the log."""


class ByD20(Checks):
    def save(self, who: Combatant, save: Save, text: str) -> Question:
        bonus = save.bonus + (0 if save.dc is None else save_bonus(who, save.stat))
        return d20_of(who, "save", roll_with(save.edge, bonus, save.dice), text)

    def short(self, who: Combatant, save: Save, result: Result) -> int | None:
        return ceil(needed(who, save) - result.total)

    def chase(self, chaser: Combatant, evader: Combatant) -> Rule[tuple[bool, str]]:
        dice, target = d20(0, int(stat(chaser, "reflex"))), 10 + int(stat(evader, "reflex"))
        roll = yield from ask(roll_of(chaser, "chase", dice, f"catch {evader}", retold=True, reacting=True))
        return roll.total >= target, f": {roll.working}{private(f', needing {target}', evader.id)}"


class ByRuling(Checks):
    def save(self, who: Combatant, save: Save, text: str) -> Question:
        return ruling(f"{who}: {text}", ("pass", "fail"), (who.id,))

    def short(self, who: Combatant, save: Save, result: Result) -> int | None:
        return 0 if result.option == "pass" else None

    def chase(self, chaser: Combatant, evader: Combatant) -> Rule[tuple[bool, str]]:
        asked = ruling(f"{chaser} tries to catch {evader}, who evades", ("pass", "fail"), (chaser.id, evader.id))
        return (yield from ask(asked)).option == "pass", ""


class ByRollingUnder(Checks):
    """A bonus raises the stat."""

    def __init__(self, state: State, tests: Tests) -> None:
        self.state, self.tests, self.stats = state, tests, rule_set_of(state).stats

    def most(self, who: Combatant, save: Save) -> int:
        return figure(self.state, who, save.stat) * self.stats[save.stat].tested + save.bonus

    def name(self, who: Combatant, save: Save, how: str) -> str:
        return f"{self.stats[save.stat].label} test{how}" + private(f" ({self.most(who, save)} or less)", who.id)

    def save(self, who: Combatant, save: Save, text: str) -> Question:
        dice = self.tests.dice
        if save.edge:
            dice = f"{'min' if save.edge > 0 else 'max'}({dice}, {dice})"
        return roll_of(who, "save", f"{dice} - (0 {save.dice})" if save.dice else dice, text, retold=True)

    def short(self, who: Combatant, save: Save, result: Result) -> int | None:
        if self.tests.always_fails and result.total == self.tests.always_fails:
            return None
        return ceil(result.total - self.most(who, save))

    def after(self, who: Combatant, save: Save) -> Rule[None]:
        stat, now = self.stats[save.stat], self.state.combatants[who.id]
        if stat.wears and now.stats.get(save.stat, 0) > 0:
            left = max(0, now.stats[save.stat] - stat.wears)
            yield Changed(replace(now, stats=now.stats | {save.stat: left}))
            yield Noted(f"{who}'s {stat.label} drops{private(f' to {left:g}', who.id)}.", (who.id,))

    def chase(self, chaser: Combatant, evader: Combatant) -> Rule[tuple[bool, str]]:
        test = Save(self.tests.chase)
        roll = yield from ask(roll_of(chaser, "chase", self.tests.dice, f"catch {evader}", True, True))
        needs = private(f", needing {self.most(chaser, test)} or less", chaser.id)
        return passed(self.short(chaser, test, roll)), f": {roll.working}{needs}"


def save_bonus(who: Combatant, name: str) -> int:
    return int(who.stats.get(f"{name}_save", modifier(who, name) if name in ABILITIES else stat(who, name)))


def passed(short: int | None) -> bool:
    return short is not None and short <= 0


MECHANISMS: dict[str, Checks] = {"d20": ByD20(), "ruling": ByRuling()}


def checks_of(state: State, save: Save | None = None) -> Checks:
    """For that save, or with none for a chase. The GM rules on a roll under a stat that these rules have not."""
    rules = rule_set_of(state)
    is_under = save is not None and save.dc is None and save.stat not in CATEGORIES
    if rules.tests and (save is None or (is_under and save.stat in rules.tested)):
        return ByRollingUnder(state, rules.tests)
    return MECHANISMS["ruling" if is_under else rules.checks.mechanism]


def needed(who: Combatant, save: Save) -> int:
    """The DC, or their own target in an old-school category."""
    if save.dc is not None:
        return save.dc
    usual = FIGHTER[CATEGORIES.index(save.stat)] - 2 * ((int(stat(who, "level")) - 1) // 3)
    return int(who.stats.get(save.stat, who.stats.get("save", max(2, usual))))
