"""The steps of one combatant's ability, with one slot."""

from msgspec.structs import replace

from fracas.dice.notation import reparse
from fracas.lab.compiler.amounts import Amounts, steady
from fracas.lab.compiler.meanings import Meanings
from fracas.lab.compiler.saves import Saves
from fracas.lab.compiler.stores import Stores
from fracas.lab.compiler.tables import code_of
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Do, Moment
from fracas.lab.uncovered import Uncovered
from fracas.model.ability import Act, AnyStep, Lasts, PutOn, Saving, damage_in
from fracas.model.effect import Save
from fracas.model.errors import Refused
from fracas.model.meaning import plain_name
from fracas.model.stats import ABILITIES
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.meanings import spelt
from fracas.rules.actions.using import ANY_WEAPON
from fracas.rules.combat import acts, lasting, saves
from fracas.rules.combat.landing import resisted
from fracas.rules.engine.weapons import find_weapon

NEVER_ROLLED = ("survive", "tip")


class Steps:
    def __init__(self, meanings: Meanings, saves: Saves, stores: Stores, amounts: Amounts) -> None:
        self.meanings, self.saves, self.stores, self.amounts = meanings, saves, stores, amounts
        build = meanings.build
        self.build, self.tables, self.state, self.words = build, build.tables, build.state, build.words
        self.who, self.doing = amounts.who, amounts.doing

    def add_all(self, steps: tuple[AnyStep, ...], brought: Saving | None = None) -> tuple[int, int]:
        return self.tables.steps.add_all([self._step(each, brought) for each in steps])

    def _step(self, step: AnyStep, brought: Saving | None) -> row.Step:
        if isinstance(step, Saving):
            found = self._saving(step)
        else:
            found = self._act(step) if isinstance(step, Act) else self._put_on(step, brought)
            found.on_self = step.on_self
        if brought and found.does == Do.ATTACK_WITH:
            raise Uncovered("an attack that hangs on a save")
        found.when = self.meanings.clauses.of(self.who, step.when)
        return found

    def _act(self, step: Act) -> row.Step:
        found = row.Step(code_of(Do, step.kind), is_damage=bool(damage_in((step,))), past_armour=step.past_armour)
        found.row, found.row_end = self.tables.listed.add_all(step.row)
        found.lowers = step.kind == "max hp" and step.amount.startswith("-")
        if step.kind in NEVER_ROLLED:
            found.amount = self.amounts.never_rolled(step.amount)
        elif step.amount:
            found.amount = self.amounts.to_roll(replace(step, amount=step.amount[1:]) if found.lowers else step)
            found.purpose = self.words.purpose(acts.PURPOSES.get(step.kind, step.kind))
        if step.kind == "damage":
            found.damage_type = self.words.place(step.word)
        elif step.kind == "end":
            labels = (self.words.labels(spelt(self.state, each)) for each in step.word.split(" or "))
            found.ends, found.ends_end = self.tables.listed.add_all(labels)
        elif step.kind == "regain":
            found.counter = self.tables.by_who(lambda who: self.stores.uses[who.id].get(plain_name(step.word), k.NONE))
        elif step.kind == "attack with" and step.word != ANY_WEAPON:
            found.weapon = self.stores.first_weapon[self.who.id] + self._weapon(step.word)
        return found

    def _weapon(self, name: str) -> int:
        try:
            return self.who.weapons.index(find_weapon(self.who, name))
        except Refused:
            return len(self.who.weapons)  # their bare hands

    def _put_on(self, step: PutOn, brought: Saving | None) -> row.Step:
        user, amounts = self.build.index[self.who.id], self.amounts
        effect = self.meanings.pattern(step.label, Figures(self.who, self.doing))
        effect.source, effect.slot, effect.ends_on_damage = user, self.doing.slot, step.ends_on_damage
        effect.concentration = user if self.doing.concentration else k.NONE
        effect.escape = bool(step.escape and amounts.number(steady(step.escape)))
        if step.damage:
            effect.damage = self.build.programs.add(reparse(amounts.dice(steady(step.damage))))
            effect.damage_type = self.words.place(step.damage_type)
        found = row.Step(Do.PUT_ON, guard=self.meanings.of(step.label, Figures(self.who)))
        stat, dc = (step.stat, step.dc) if step.stat or not brought else (brought.stat, brought.dc)
        if stat and (step.save_ends or step.save_on_damage):
            save, found.dc = self._save(stat, dc, 0)
            effect.save = save if step.save_ends else k.NONE
            effect.save_on_damage = save if step.save_on_damage else k.NONE
        if step.lasts:
            self._lasts(found, step.lasts)
        found.effect, found.immune = self.tables.patterns.add(effect), self.meanings.immune_to(step.label)
        return found

    def _lasts(self, found: row.Step, lasts: Lasts) -> None:
        owner, _, moment = lasts.span.partition(" ")
        if lasts.amount:
            found.until, found.amount = Moment.ROUNDS, self.amounts.to_roll(Act("damage", lasts.amount))
            found.rounds_in_each = lasting.rounds_in(self.state, lasts.span)
        else:
            found.until, found.mine = code_of(Moment, lasts.span if owner == "this" else moment), owner == "my"

    def _save(self, stat: str, dc: str, bonus: int) -> tuple[int, int]:
        """With the program for its DC."""
        has_dc = bool(dc) or stat in ABILITIES
        save = self.saves.of(Save(stat, 0 if has_dc else None, bonus=bonus))
        return save, self.amounts.never_rolled(dc or "dc") if has_dc else k.NONE

    def _saving(self, step: Saving) -> row.Step:
        found = row.Step(Do.SAVE, spares=bool(step.spares), half=step.spares == "half")
        found.save, found.dc = self._save(step.stat, step.dc, step.bonus)
        found.threats = self.words.facts(f"against {each}" for each in saves.threats_of(self.state, step))
        found.grave, found.harms = saves.is_grave(self.state, step), bool(damage_in(step.fails))
        found.fails, found.fails_end = self.add_all((*step.fails, *step.fails_badly), step)
        found.fails_badly = found.fails + len(step.fails)
        if step.then_immune:
            effect = self.meanings.pattern(resisted(self.doing), Figures(self.who))
            found.effect = self.tables.patterns.add(replace(effect, source=self.build.index[self.who.id]))
        return found
