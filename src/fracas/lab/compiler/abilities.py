"""Abilities as rows: one for each user, and for each slot that they may spend."""

from collections.abc import Iterable

from fracas.dice.notation import reparse
from fracas.dice.rolling import maximum
from fracas.lab.bots import repertoire
from fracas.lab.compiler.amounts import Amounts, steady
from fracas.lab.compiler.meanings import Meanings
from fracas.lab.compiler.saves import Saves
from fracas.lab.compiler.steps import Steps
from fracas.lab.compiler.stores import Stores
from fracas.lab.compiler.tables import bits, code_of
from fracas.lab.compiler.weapons import weapon_row
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Cost, Measure, Trigger, Whom, Worth
from fracas.lab.uncovered import Uncovered
from fracas.model.ability import Ability, Act, AnyStep, PutOn, Saving, damage_in, every_step
from fracas.model.combatant import Combatant
from fracas.model.commands import Doing
from fracas.model.effect import Save
from fracas.model.uses import slots_for
from fracas.model.zones import ZONE_FEET
from fracas.rules.abilities import paying
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.hit_dice import has_bonus, hit_dice_of
from fracas.rules.abilities.situation import types_of
from fracas.rules.actions import aiming, countering, sifting, using
from fracas.rules.combat import defences, hits
from fracas.rules.combat.portions import all_ones


class Abilities:
    def __init__(self, meanings: Meanings, saves: Saves, stores: Stores) -> None:
        self.meanings, self.saves, self.stores = meanings, saves, stores
        build = meanings.build
        self.build, self.tables, self.state, self.words = build, build.tables, build.state, build.words
        self.appraiser, self.rules = build.survey.appraiser, build.survey.rules
        self._known: dict[tuple[str, Ability], int] = {}

    def own(self, who: Combatant, ability: Ability) -> int:
        """At its own level. The rest are found from that one."""
        if (who.id, ability) not in self._known:
            levels = list(slots_for(who, ability)) if ability.needs_slot else []
            least = (ability.level or 1) if ability.needs_slot else 0
            rows = {level: self._add(who, ability, paying.doing_of(who, ability, level)) for level in {least, *levels}}
            by_slot = tuple(rows[level] if level in levels else k.NONE for level in range(k.SLOT_LEVELS))
            first = self.tables.abilities.rows[rows[least]]
            first.by_slot, first.needs_slot = self.tables.numbers(by_slot), ability.needs_slot
            self._known[who.id, ability] = rows[least]
        return self._known[who.id, ability]

    def rider(self, who: Combatant, name: str, rider: Ability) -> int:
        """Of the weapon with that name."""
        return self._add(who, rider, Doing(who.id, name))

    def grant_all(self) -> None:
        """Anyone may come to bear a label that grants a trait, and that trait may bring another such label."""
        done: set[int] = set()
        while waiting := self.meanings.granted.keys() - done:
            at = min(waiting)
            trait, slot = self.meanings.granted[at]
            if trait.needs_slot or trait.trigger == "when an enemy casts":
                raise Uncovered(f"{trait.name} as a granted trait")
            rows = [self._add(who, trait, paying.doing_of(who, trait, slot)) for who in self.build.people]
            for each in rows:
                self.tables.abilities.rows[each].granted = True
            self.tables.fill(at, rows)
            done.add(at)

    def _add(self, who: Combatant, ability: Ability, doing: Doing) -> int:
        amounts, words = Amounts(self.build.programs, who, doing), self.words
        found = row.Ability(
            self.build.index[who.id], self.tables.name(doing.name), slot=doing.slot, is_spell=ability.level is not None,
            facts=words.facts(doing.facts), trigger=code_of(Trigger, ability.trigger), chosen=ability.chosen,
            in_melee=ability.in_melee, even_at_zero=ability.even_at_zero, concentration=ability.concentration,
            when=self.meanings.clauses.of(who, ability.when), half_on_miss=ability.half_on_miss,
            has_more=bool(ability.attack or ability.lasts or ability.note or ability.by_hand),
        )  # fmt: skip
        if ability.trigger:
            found.preset = self.stores.preset(who, ability.name)
            figures = Figures(who) if ability.trigger == "when hit" else Figures(who, doing)
            found.modifiers = self.meanings.of_abilities([ability], figures)
        self._price(found, ability, amounts)
        self._aim(found, ability, amounts)
        self._sift(found, ability, amounts)
        self._steps(found, ability, amounts)
        if ability in self.build.survey.usable[who.id]:
            self._worth(found, who, ability, doing)
        return self.tables.abilities.append(found)

    def _price(self, found: row.Ability, ability: Ability, amounts: Amounts) -> None:
        who, listed = amounts.who, self.tables.listed
        steady(ability.spends)
        found.cost, found.repeats = code_of(Cost, ability.cost), code_of(Cost, ability.repeats)
        prices = paying.prices_of(who, ability, amounts.doing)
        found.prices, found.prices_end = listed.add_all(
            number for name, counter, price in prices for number in (self.stores.counter(who, name, counter), price)
        )
        found.carried, found.carried_end = listed.add_all(
            self.stores.uses[who.id][name] for name in repertoire.carried(who, ability)
        )
        found.hp_cost = ability.hp_cost if who.in_party else 0
        found.forgoes, found.forgoes_all = bool(ability.forgoes), ability.forgoes == "all attacks"
        if ability.test:
            found.test = self.saves.of(Save(ability.test, bonus=ability.test_bonus))

    def _aim(self, found: row.Ability, ability: Ability, amounts: Amounts) -> None:
        who, doing = amounts.who, amounts.doing
        for formula in (ability.count, ability.times, ability.bonus):
            steady(formula)
        found.whom, found.most_targets = code_of(Whom, ability.whom), aiming.most_targets(who, ability, doing) or 1
        found.times = aiming.times_of(who, ability, doing) if ability.times else 0
        found.zones, found.from_afar = (ability.range or 0) // ZONE_FEET, bool(ability.range)
        found.wide = found.zones > 0
        if ability.attack:
            found.attack = self.tables.weapons.append(
                weapon_row(self.build, who, using.as_a_weapon(who, ability, doing))
            )

    def _sift(self, found: row.Ability, ability: Ability, amounts: Amounts) -> None:
        build, tables, pool = self.build, self.tables, ability.hit_points
        if ability.only or ability.never:
            found.unfit = build.mask(lambda who: sifting.is_wrong_type(ability, who))
            found.untyped = build.mask(lambda who: ability.only and ability.roll and not types_of(who))
        if ability.or_one_of or ability.roll or (pool and pool.word == "hit dice"):
            build.read_levels()
            found.only_alone = build.mask(lambda who: hit_dice_of(who) == ability.or_one_of and has_bonus(who))
        if ability.roll:
            dice = amounts.dice(steady(ability.roll))
            found.roll, found.purpose = build.programs.add(reparse(dice)), self.words.purpose(ability.name)
            found.lowest_roll, found.highest_roll = all_ones(dice), int(maximum(dice))
            steady(ability.against)
            found.against = tables.by_who(lambda who: sifting.needed_for(self.state, ability, amounts.doing, who))
        if pool:
            measure = pool.word or "hit points"
            found.pool, found.at_least_one = amounts.to_roll(pool), ability.at_least_one
            found.measure, found.pool_purpose = code_of(Measure, measure), self.words.purpose(measure)
            found.hit_dice = tables.by_who(lambda who: hit_dice_of(who) if measure == "hit dice" else 1)

    def _steps(self, found: row.Ability, ability: Ability, amounts: Amounts) -> None:
        steps, compiler = ability.steps, Steps(self.meanings, self.saves, self.stores, amounts)

        def among(some: Iterable[AnyStep]) -> int:
            return bits(at for each in some for at, step in enumerate(steps) if step is each)

        def acts(*kinds: str) -> int:
            return among(step for step in steps if isinstance(step, Act) and step.kind in kinds)

        found.first_step, found.steps = compiler.add_all(steps)[0], among(steps)
        found.saving = among(step for step in steps if isinstance(step, Saving))
        found.sparing = among(step for step in steps if isinstance(step, Saving) and step.spares)
        found.damaging, found.joining = among(damage_in(steps)), among(hits.joining_steps(ability))
        found.own_effects = among(defences.own_effects(ability))
        found.countering = among(filter(countering.counters, steps))
        found.swinging, found.lessening, found.stopping = acts("attack with"), acts("halve", "reduce"), acts("stop")
        found.surviving, found.succeeding, found.rerolling = acts("survive"), acts("succeed"), acts("reroll")
        found.only_heals = bool(steps) and acts("heal") == found.steps
        found.damage_threats = self.words.facts(f"against {step.word}" for step in damage_in(steps))
        if acts("reduce"):
            found.purpose = self.words.purpose(ability.name)
        if ability.lasts:
            found.marker = compiler.add_all((PutOn(ability.name, ability.lasts),))[0]
        drained = {step.word for step in every_step(steps) if isinstance(step, Act) and step.kind == "drain"}
        if len(drained) > 1 or (found.swinging and ability.times and found.swinging != found.steps):
            raise Uncovered(f"the steps of {ability.name}")
        for word in drained:
            found.drains = self.words.facts([word] if word else self.words.damage_types)

    def _worth(self, found: row.Ability, who: Combatant, ability: Ability, doing: Doing) -> None:
        weights = {each.id: self.appraiser.parts(who, ability, doing, each) for each in self.build.people}
        parts = []
        for part in dict.fromkeys(part for each in weights.values() for part in each):
            weight = self.tables.by_who(lambda target: weights[target.id].get(part, 0))  # noqa: B023
            when, label = self.meanings.clauses.of(who, part.when), self.words.labels(part.label) if part.label else 0
            parts.append(row.Part(code_of(Worth, part.kind), weight, when, part.amount, label))
        found.parts, found.parts_end = self.tables.parts.add_all(parts)
        found.hostile, found.heals = repertoire.is_hostile(ability), repertoire.heals(ability)
        found.takes_the_turns_slot = repertoire.takes_the_turns_slot(ability)
        found.keenness, found.keenness_again = repertoire.keenness(ability, False), repertoire.keenness(ability, True)
        most = self.appraiser.most_hit_points(who, ability, doing)
        found.most_hp = k.ENDLESS if most is None else most
