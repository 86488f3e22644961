"""What an ability is worth to a bot, in hit points, from its own figures. No bot knows one by name."""

from collections import Counter
from math import floor
from typing import Literal, NamedTuple

from fracas.books.lookup import find_meaning
from fracas.dice.rolling import average
from fracas.lab.policy import POINT
from fracas.lab.routines import routines, usual_damage
from fracas.model.ability import Ability, Act, AnyStep, PutOn, Saving, damage_in
from fracas.model.combatant import Combatant, Weapon
from fracas.model.commands import Doing
from fracas.model.meaning import Meaning, Modifier, ModifierKind, When, plain_name
from fracas.model.state import State
from fracas.model.stats import ABILITIES, modifier, stat
from fracas.rules.abilities.figures import Figures, spell_attack
from fracas.rules.abilities.hit_dice import hit_dice_of
from fracas.rules.abilities.paying import doing_of
from fracas.rules.abilities.situation import Situation, holds
from fracas.rules.actions.sifting import is_wrong_type
from fracas.rules.actions.using import attacks
from fracas.rules.combat import lasting
from fracas.rules.combat.hitting import to_hit
from fracas.rules.combat.landing import resisted
from fracas.rules.combat.resistance import after_resistance

EVEN = 0.5  # the chance of a roll whose odds a bot does not work out
USUAL_HIT = 0.6
ROUNDS = 3  # that a fight has left, as a bot guesses
# What a modifier does for its bearer in a round, as a share of the harm that they deal in one; or for each point of it.
SHARES: dict[ModifierKind, float] = {
    "no actions": -1, "no spells": -0.2, "half damage": -0.5, "extra action": 0.6,
    "advantage": 0.35, "disadvantage": -0.35, "attackers advantage": -0.25, "attackers disadvantage": 0.25,
    "exposed": -0.3, "resist": 0.1,
    "attacks": 0.08, "attackers": -0.05, "ac": 0.05, "saves": 0.02, "damage": 0.1, "attackers damage": -0.1,
}  # fmt: skip


class Part(NamedTuple):
    """Something that an ability may do. What it is worth is its weight, times what `_times` finds of the target."""

    kind: Literal["harm", "kill", "heal", "temp", "effect"]
    when: tuple[When, ...] = ()
    amount: int = 0
    label: str = ""


class Swing(NamedTuple):
    worth: int
    chance: int  # of a hit, in thousandths

    def at(self, target: Combatant) -> int:
        """No blow takes more than is left, unless one fights on at 0."""
        return min(self.worth, self.chance * target.hp) if target.hp else self.worth


Weights = list[tuple[Part, float]]


class Appraiser:
    """It weighs by the sheets that a fight starts with, so that the weights can be kept, and compiled."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._threats: dict[str, float] = {}
        self._meanings: dict[str, list[Modifier]] = {}
        self._parts: dict[tuple[object, ...], dict[Part, int]] = {}
        self._swings: dict[tuple[object, ...], Swing] = {}
        self._immune: dict[tuple[str, str], bool] = {}
        self._sheets: dict[str, Combatant] = {}
        self._alike: list[Combatant] = []

    def harm(self, state: State, who: Combatant, ability: Ability, doing: Doing, target: Combatant) -> int:
        """What one use, or one of its rays, would now do to the target. Help counts as harm below 0."""
        situation, hp = Situation(frozenset(doing.facts), target.id), target.hp or 0
        most = self.most_hit_points(who, ability, doing)
        if (most is not None and hp > most) or not holds(state, who, ability.when, situation):
            return 0
        total = sum(
            weight * _times(state, part, target)
            for part, weight in self.parts(who, ability, doing, target).items()
            if not part.when or holds(state, who, part.when, situation)
        )
        return min(total, POINT * hp) if hp else total

    def most_hit_points(self, who: Combatant, ability: Ability, doing: Doing) -> int | None:
        """Of one whom it is likely to take, if it goes by those."""
        pool = ability.hit_points
        return _half_of(Figures(self._sheet(who), doing), pool) if pool and not pool.word else None

    def parts(self, who: Combatant, ability: Ability, doing: Doing, target: Combatant) -> dict[Part, int]:
        """With their weights."""
        user, other, own = self._sheet(who), self._sheet(target), who.id == target.id
        if (key := (user.id, ability, doing.slot, other.id, own)) not in self._parts:
            figures, found = Figures(user, doing), Counter[Part]()
            if chance := _chance_to_work(figures, ability, other):
                for part, weight in self._steps(figures, ability.steps, other, own):
                    found[part] += round(POINT * chance * weight)
            self._parts[key] = {part: weight for part, weight in found.items() if weight}
        return self._parts[key]

    def swing(self, who: Combatant, weapon: Weapon, target: Combatant) -> Swing:
        user, other = self._sheet(who), self._sheet(target)
        if (key := (user.id, weapon, other.id)) not in self._swings:
            dealt: float = after_resistance(other, round(usual_damage(weapon)), weapon.damage_type)
            rider = self._steps(Figures(user), weapon.rider.steps, other, False) if weapon.rider else []
            dealt += sum(weight for part, weight in rider if part.kind in ("harm", "effect") and not part.when)
            dealt += self._added_to_a_hit(user, other)
            chance = POINT * _chance_to_hit(to_hit(user, weapon), other)
            self._swings[key] = Swing(round(chance * dealt), round(chance))
        return self._swings[key]

    def _added_to_a_hit(self, who: Combatant, target: Combatant) -> float:
        """By a smite and the like. Of those that are rationed only the best counts, and only for every other hit."""
        always, rationed = 0.0, 0.0
        for ability in self.state.abilities_of(who):
            adds = ability.trigger == "when I hit" and ability.played and not attacks(ability)
            if adds and not is_wrong_type(ability, target):
                steps = self._steps(Figures(who, doing_of(who, ability)), ability.steps, target, False)
                harm = sum(weight for part, weight in steps if part.kind == "harm" and not part.when)
                if ability.limit or ability.pool or ability.needs_slot or ability.when:
                    rationed = max(rationed, harm)
                else:
                    always += harm
        return always + rationed * EVEN

    def _sheet(self, who: Combatant) -> Combatant:
        """The first that is like theirs."""
        if who.id not in self._sheets:
            own = self.state.combatants.get(who.id, who)
            self._alike.append(own)
            self._sheets[who.id] = next(each for each in self._alike if _figures(each) == _figures(own))
        return self._sheets[who.id]

    def _steps(self, figures: Figures, steps: tuple[AnyStep, ...], target: Combatant, own: bool) -> Weights:
        found: Weights = []
        for step in steps:
            if isinstance(step, Saving):
                fails = 1 - _chance_to_save(figures, step, target)
                kept = fails + (1 - fails) / 2 if step.spares == "half" else fails
                if step.spares and not damage_in(step.fails):
                    found = [(part, weight * kept if part.kind == "harm" else weight) for part, weight in found]
                once = (When((f"target {resisted(figures.doing)}",), unless=True),) if step.then_immune else ()
                for part, weight in self._steps(figures, step.fails, target, own):
                    chance = kept if part.kind == "harm" else fails
                    found.append((part._replace(when=part.when + step.when + once), weight * chance))
            elif isinstance(step, PutOn) and (own or not step.on_self):
                found.append((Part("effect", step.when, label=step.label), self._effect(figures, step, target)))
            elif isinstance(step, Act) and (own or not step.on_self):
                found += self._act(figures, step, target)
        return found

    def _act(self, figures: Figures, step: Act, target: Combatant) -> Weights:
        if step.kind in ("dies", "drops"):
            return [(Part("kill", step.when), 1)]
        if step.kind == "attack with":
            who = figures.who
            named = [each for each in who.weapons if plain_name(each.name) == plain_name(step.word)]
            swings = [self.swing(who, each, target) for each in (named or who.weapons)[:1]]
            return [(Part("harm", step.when), each.worth / POINT) for each in swings]
        if step.kind not in ("damage", "heal", "temp") or "amount" in step.amount:
            return []
        amount = sum(step.row) / len(step.row) if step.row else max(0.0, float(average(figures.amount(step))))
        if step.kind == "damage":
            return [(Part("harm", step.when), amount * after_resistance(target, 100, step.word) / 100)]
        if step.kind == "heal":
            return [(Part("heal", step.when, round(amount)), -1)]
        return [(Part("temp", step.when, round(amount)), -0.5)]

    def _effect(self, figures: Figures, step: PutOn, target: Combatant) -> float:
        if (key := (target.id, step.label)) not in self._immune:
            self._immune[key] = lasting.keeps_off(self.state, target, step)
        if self._immune[key]:
            return 0
        modifiers = self.modifiers_of(step.label)
        brief = step.lasts and not step.lasts.amount
        rounds: float = 1 if brief or any(each.kind.startswith("ends") for each in modifiers) else ROUNDS
        rounds = rounds / 2 if rounds > 1 and (step.save_ends or step.ends_on_damage) else rounds
        share = sum(
            SHARES[each.kind] * (float(average(figures.dice(each.amount))) if each.amount else 1)
            for each in modifiers
            if each.kind in SHARES
        )
        ongoing = float(average(figures.dice(step.damage))) if step.damage else 0
        return rounds * (ongoing - max(-1, min(1, share)) * self.threat(target))

    def modifiers_of(self, label: str) -> list[Modifier]:
        """With those of all that it counts as."""
        if (key := plain_name(label)) not in self._meanings:
            self._meanings[key] = []  # in case it counts as itself
            state = self.state
            meaning = state.meanings.get(key) or find_meaning(state.rules, state.edition, key) or Meaning(key)
            own = meaning.modifiers if state.labels_mean else ()
            borrowed = [it for each in own if each.kind == "counts as" for it in self.modifiers_of(each.word)]
            self._meanings[key] = [*own, *borrowed]
        return self._meanings[key]

    def threat(self, who: Combatant) -> float:
        """The harm that they deal in a round. A caster's is guessed from their hit points."""
        if who.id not in self._threats:
            best = next(iter(routines(self.state, who)), ())
            swung = USUAL_HIT * sum(map(usual_damage, best))
            self._threats[who.id] = max(swung, (who.max_hp or 0) / 5 if who.uses else 0)
        return self._threats[who.id]


def _times(state: State, part: Part, target: Combatant) -> int:
    match part.kind:
        case "effect":
            return not state.has_effect(target.id, part.label)
        case "kill":
            return target.hp or 0
        case "heal":
            return min(part.amount, target.damage)
        case "temp":
            return max(0, part.amount - target.temp_hp)
    return 1


def _figures(who: Combatant) -> tuple[object, ...]:
    return who.stats, who.words, who.weapons, who.abilities, who.hp, who.max_hp, bool(who.uses)


def _half_of(figures: Figures, pool: Act) -> int:
    return floor(average(figures.amount(pool)) / 2)


def _chance_to_work(figures: Figures, ability: Ability, target: Combatant) -> float:
    pool = ability.hit_points
    too_big = pool and pool.word == "hit dice" and hit_dice_of(target) > _half_of(figures, pool)
    if too_big or is_wrong_type(ability, target):
        return 0
    chance = EVEN if ability.test or ability.roll else 1
    if ability.attack:
        hits = _chance_to_hit(figures.number(ability.bonus) if ability.bonus else spell_attack(figures.who), target)
        chance *= hits + (1 - hits) * ability.half_on_miss / 2
    return chance


def _chance_to_hit(bonus: int, target: Combatant) -> float:
    return min(19, max(1, 21 + bonus - stat(target, "ac"))) / 20


def _chance_to_save(figures: Figures, save: Saving, target: Combatant) -> float:
    if save.stat not in ABILITIES:
        return EVEN
    bonus = target.stats.get(f"{save.stat}_save", modifier(target, save.stat))
    return min(20, max(0, 21 + bonus - figures.number(save.dc or "dc"))) / 20
