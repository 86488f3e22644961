"""Meanings and traits as rows of modifiers, with the figures of whoever they come from."""

from collections.abc import Iterable

from msgspec.structs import replace

from fracas.dice.notation import reparse
from fracas.dice.rolling import fixed, maximum
from fracas.lab.compiler.amounts import names_in, steady
from fracas.lab.compiler.builder import Builder
from fracas.lab.compiler.clauses import Clauses
from fracas.lab.compiler.tables import code_of, union
from fracas.lab.compiler.vocabulary import ADDS_DAMAGE
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Kind, Unless
from fracas.lab.kernel.fields import ByWho, Facts, Mask
from fracas.lab.uncovered import Uncovered
from fracas.model.ability import Ability
from fracas.model.combatant import QUALITIES, Combatant
from fracas.model.commands import Doing
from fracas.model.effect import DAMAGE_TYPES, UNLESS_MADE
from fracas.model.meaning import Modifier, plain_name
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.meanings import GRANTED, meaning_of, same_as, spelt
from fracas.rules.abilities.situation import is_immune
from fracas.rules.combat.resistance import covers

ADDS_TO_A_ROLL = ("attacks", "attackers", "saves")
NUMBERS = ("ac", "least ac", "critical on", "critical dice")


class Meanings:
    def __init__(self, build: Builder) -> None:
        self.build, self.tables, self.state, self.words = build, build.tables, build.state, build.words
        self.clauses = Clauses(build)
        # The rows that are to hold a trait, each with that trait and the slot that gives it.
        self.granted: dict[ByWho, tuple[Ability, int]] = {}
        self._known: dict[tuple[object, ...], int] = {}
        self._immune: dict[str, Mask] = {}

    def of(self, label: str, figures: Figures, why: str = "", within: frozenset[str] = frozenset()) -> int:
        """`within` are the labels that count as this one."""
        if (key := (label, figures.who.id, figures.doing.slot, why, within)) not in self._known:
            meaning, names = meaning_of(self.state, label), same_as(self.state, label)
            modifiers = [(each, why or label) for each in meaning.modifiers] if meaning else []
            found = row.Meaning(self.words.labels(label), self.tables.name(label), grave=bool(meaning))
            found.same_as = self.words.labels(*names)
            found.threats = self.words.facts(f"against {each}" for each in names)
            within |= {plain_name(label)}
            found.modifiers, found.modifiers_end = self._modifiers(modifiers, figures, None, within)
            self._known[key] = self.tables.meanings.add(found)
        return self._known[key]

    def of_abilities(self, abilities: Iterable[Ability], figures: Figures) -> int:
        """Their own modifiers. A trait's hold only when the trait does."""
        modifiers = [
            (replace(each, when=each.when + ability.when) if ability.always_on else each, ability.name)
            for ability in abilities
            for each in ability.modifiers
        ]
        first, end = self._modifiers(modifiers, figures, figures.who, frozenset())
        return self.tables.meanings.add(row.Meaning(modifiers=first, modifiers_end=end))

    def pattern(self, label: str, figures: Figures) -> row.Effect:
        self.words.effect(label)
        return row.Effect(self.of(label, figures))

    def from_nobody(self, label: str) -> ByWho:
        """The pattern of an effect for each bearer, whose own figures it has."""
        if not label:
            return k.NONE
        return self.tables.by_who(lambda who: self.tables.patterns.add(self.pattern(label, Figures(who))))

    def with_no_effect(self, meaning: int) -> int:
        """Raises Uncovered for what the rules look for only where there are effects or meanings."""
        found = self.tables.meanings.rows[meaning]
        for each in self.tables.modifiers.rows[found.modifiers : found.modifiers_end]:
            hinders = each.kind & (Kind.NO_ACTIONS | Kind.NO_REACTIONS) and not self.build.survey.arena.meanings
            if hinders or each.kind == Kind.GRANTS:
                raise Uncovered("a trait, a ward or an aura that hinders its bearer or grants a trait")
            if each.counts_as != k.NONE:
                self.with_no_effect(each.counts_as)
        return meaning

    def immune_to(self, label: str) -> Mask:
        """By their sheets, and not by their traits."""
        if label not in self._immune:
            names, state = same_as(self.state, label), self.clauses.at_rest
            bare = {who.id: replace(who, abilities=()) for who in state.combatants.values()}
            self._immune[label] = self.build.mask(lambda who: is_immune(state, bare[who.id], names))
        return self._immune[label]

    def check_immunities(self) -> None:
        """The kernel can't test one `if` in the course of another."""
        sometimes = [each.labels for each in self.tables.modifiers.rows if each.when != k.NONE]
        if any(clause.immunities & labels for clause in self.tables.clauses.rows for labels in sometimes):
            raise Uncovered("a test of an immunity that holds only sometimes")

    def covered(self, words: list[str]) -> tuple[Facts, int]:
        """The damage types that some of these words take in, and those of them that depend on the weapon."""
        types = [it for it in self.words.damage_types if any(covers(word, it, frozenset(QUALITIES)) for word in words)]
        return self.words.facts(types), union(code_of(Unless, word) for word in words if word in UNLESS_MADE)

    def _modifiers(
        self, modifiers: list[tuple[Modifier, str]], figures: Figures, bearer: Combatant | None, within: frozenset[str]
    ) -> tuple[int, int]:
        rows = []
        for modifier, why in modifiers:
            found = self._modifier(modifier, why, figures, bearer)
            rows.append(found)
            if modifier.kind == "counts as" and plain_name(modifier.word) not in within:
                found.counts_as = self.of(modifier.word, figures, why, within)
        return self.tables.modifiers.add_all(rows)

    def _modifier(self, modifier: Modifier, why: str, figures: Figures, bearer: Combatant | None) -> row.Modifier:
        kind, word, words = modifier.kind, modifier.word, self.words
        found = row.Modifier(code_of(Kind, kind), self.clauses.of(bearer, modifier.when), words.stat(word))
        if kind in NUMBERS:
            found.number = figures.number(steady(modifier.amount))
        elif kind in ADDS_TO_A_ROLL:
            self._amount(found, figures.dice(steady(modifier.amount)))
            found.when_needed = modifier.when_needed
            if found.dice != k.NONE:
                found.purpose = words.purpose(why)
        elif kind in ADDS_DAMAGE:
            self._amount(found, figures.dice(steady(modifier.amount)))
            found.damage_type = words.place(word)
        elif kind == "healing":
            found.by_slot = self._healing(modifier.amount, bearer)
        elif kind == "grants":
            found.grants = self._grant(self.state.abilities.get(plain_name(word) + GRANTED), figures.doing.slot)
        elif kind in ("immune", "resist", "vulnerable", "absorb"):
            found.covers, found.unless_made = self.covered([word])
        if kind == "immune" and word not in (*DAMAGE_TYPES, *UNLESS_MADE, "all"):
            found.labels = words.labels(word, spelt(self.state, word))
        return found

    def _amount(self, found: row.Modifier, dice: str) -> None:
        found.most = int(maximum(dice))
        if abs(found.most) > k.LARGEST_AMOUNT:
            raise Uncovered(k.TOO_LARGE)
        if fixed(dice) is not None:
            found.number = found.most
        elif "/" in dice:
            raise Uncovered("added dice that are divided")
        else:
            found.dice = self.build.programs.add(reparse(dice))

    def _healing(self, formula: str, bearer: Combatant | None) -> ByWho:
        """Its figures are the healer's."""
        who = bearer or self.build.people[0]
        by_slot = (Figures(who, Doing(who.id, "", slot)) for slot in range(k.SLOT_LEVELS))
        amounts = [fixed(figures.dice(steady(formula))) for figures in by_slot]
        if None in amounts or (bearer is None and names_in(formula) - {"slot"}):
            raise Uncovered(f"`{formula}` added to healing")
        return self.tables.numbers(tuple(int(each or 0) for each in amounts))

    def _grant(self, trait: Ability | None, slot: int) -> ByWho:
        if trait is None or not trait.trigger:
            return self.tables.by_who(lambda who: k.NONE)
        at = self.tables.reserve((trait, slot))
        self.granted[at] = trait, slot
        return at
