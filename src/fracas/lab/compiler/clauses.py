"""`if` and `unless`, with the facts that can't change in a fight settled by the real rules."""

from math import floor

from msgspec.structs import replace

from fracas.lab.compiler.amounts import names_in, steady
from fracas.lab.compiler.builder import Builder
from fracas.lab.compiler.vocabulary import LATELY, is_of_the_moment
from fracas.lab.kernel import fields
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.tables import Clause
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import Combatant
from fracas.model.meaning import When, plain_name
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.situation import Situation, holds


class Clauses:
    def __init__(self, build: Builder) -> None:
        self.build, self.words = build, build.words
        self._known: dict[tuple[str, tuple[When, ...]], fields.When] = {}
        self.at_rest = replace(build.state.copy(), effects={}, links={})
        for who in build.people:
            flags = tuple(flag for flag in who.flags if flag != "surprised")
            self.at_rest.combatants[who.id] = replace(who, flags=flags, status="up")

    def of(self, who: Combatant | None, when: tuple[When, ...]) -> fields.When:
        """With no `who` they are a meaning's, which anyone may bear."""
        if not when:
            return k.NONE
        if (key := (who.id if who else "", when)) not in self._known:
            clause = Clause(when[0].unless, next=self.of(who, when[1:]))
            for fact in when[0].facts:
                self._add(clause, who, fact)
            self._known[key] = self.build.tables.clauses.add(clause)
        return self._known[key]

    def _add(self, clause: Clause, who: Combatant | None, fact: str) -> None:
        words, rest = self.words, fact.partition(" ")[2]
        if fact in LATELY:
            clause.lately |= LATELY[fact]
        if is_of_the_moment(fact):
            clause.facts |= 1 << words.place(plain_name(fact))
        elif fact.startswith("damage at most "):
            most = fact.split()[-1]
            clause.damage_at_most = max(clause.damage_at_most, self._figures(who, most).number(most))
        elif fact.startswith("self "):
            clause.own_labels |= words.labels(rest)
        elif fact.startswith("target ") and rest not in ("hurt", "bloodied"):
            self._add_of_target(clause, who, rest)

    def _add_of_target(self, clause: Clause, who: Combatant | None, fact: str) -> None:
        words = self.words
        figure, at_most, most = f" {fact}".partition(" at most ")  # with no figure, `most` is a word and no formula
        if fact.startswith("has my "):
            clause.my_labels |= words.labels(fact.removeprefix("has my "))
            return
        figures = self._figures(who, most if figure and at_most else "0")
        if at_most and figure.strip() == "hp":
            clause.hp_at_most = max(clause.hp_at_most, floor(figures.exactly(most)))
            return
        if fact.startswith("immune "):
            clause.immunities |= words.labels(fact.removeprefix("immune "))
        elif not at_most:
            clause.other_labels |= words.labels(fact)
        elif figure.strip() in ("hd", "rank"):
            self.build.read_levels()
        when = (When((f"target {fact}",)),)
        clause.others |= self.build.mask(lambda it: holds(self.at_rest, figures.who, when, Situation(other=it.id)))

    def _figures(self, who: Combatant | None, formula: str) -> Figures:
        if names_in(steady(formula)) and who is None:
            raise Uncovered(f"`{formula}` in a meaning")
        return Figures(who or self.build.people[0])
