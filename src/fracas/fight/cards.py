"""Someone's abilities as cards: what each costs, whom it could take, and why it can't be used now."""

from collections.abc import Iterator
from typing import Literal

from fracas.model import commands as do
from fracas.model.ability import AREAS, LEGENDARY, Ability, Cost
from fracas.model.combatant import GM, Combatant, Weapon
from fracas.model.errors import Refused
from fracas.model.meaning import plain_name
from fracas.model.notation import ability_text
from fracas.model.sheet import Card, Level, Preset, PresetMode, Sheet, Target, Uses
from fracas.model.state import State
from fracas.model.uses import left_in, pool_of, slots_for, slots_of, still_lasting
from fracas.rules import permissions
from fracas.rules.abilities.paying import doing_of
from fracas.rules.abilities.worked_out import worked_out
from fracas.rules.actions import aiming, costs, using
from fracas.rules.book import check
from fracas.rules.combat.strike import Manner, swing_of
from fracas.rules.engine import waiting
from fracas.views.abilities import as_known
from fracas.views.fight import eyes_of
from fracas.views.options import quoted


def sheet_of(state: State, who: Combatant, by: str) -> Sheet:
    """For the GM, or for the player whose character it is."""
    cards = _Cards(state, who, by)
    return Sheet(cards.eyes.name(who), [cards.card(each) for each in state.abilities_of(who)])


def card_of(state: State, who: Combatant, ability: Ability, by: str) -> Card:
    return _Cards(state, who, by).card(ability)


def verb_for(ability: Ability) -> Literal["cast", "use"]:
    return "use" if ability.level is None else "cast"


def slot_levels(who: Combatant, ability: Ability) -> list[int]:
    """Those of the slots that are left and would do."""
    slots = slots_for(who, ability) if ability.needs_slot else {}
    return [level for level, each in slots.items() if each.left]


def _cost(ability: Ability, lasting: bool) -> Cost | Literal["trait"]:
    if ability.is_trait:
        return "trait"
    cost = ability.repeats if lasting and ability.repeats else ability.cost
    return "free" if ability.trigger and cost == "action" else cost


class _Cards:
    def __init__(self, state: State, who: Combatant, by: str) -> None:
        self.state, self.who, self.by, self.eyes = state, who, by, eyes_of(state, by)
        self.known, self.actor = as_known(self.eyes), quoted(self.eyes.name(who))

    def card(self, ability: Ability) -> Card:
        lasting = still_lasting(self.state, self.who, ability)
        # An area that a trigger sets off is named by hand where there is no map.
        unaimed = bool(ability.trigger) and ability.whom in AREAS and not self.state.zones
        usable = unaimed or not (ability.is_trait or ability.trigger)
        targets = list(self._targets(ability)) if usable else []
        needs_target = usable and bool(self._missed(ability, ()))
        tried = min(targets, key=lambda pair: bool(pair[1].why_not))[:1] if needs_target and targets else ()
        return Card(
            name=ability.name,
            text=ability_text(worked_out(self.who, ability)),
            cost=_cost(ability, bool(lasting)),
            legendary=ability.legendary,
            spell_level=ability.level,
            concentration=ability.concentration,
            played=ability.played,
            note=ability.note,
            uses=self._uses(ability),
            verb=verb_for(ability),
            command=f"{self.actor}: {verb_for(ability)} {quoted(ability.name)}" if usable else "",
            why_not=self._why_not(self._job(ability, tried)) if usable else "",
            levels=self._levels(ability, lasting.slot if lasting else None),
            whom=ability.whom,
            needs_target=needs_target,
            around_one=ability.whom in AREAS and bool(self.state.zones),
            targets=[target for _, target in targets],
            takes_amount=using.takes_an_amount(ability),
            attacks=using.attacks(ability),
            presets=self._presets(ability),
        )

    def _job(self, ability: Ability, targets: do.Ids) -> do.Cast:
        how = do.Using(plain_name(ability.name), targets, amount=1 if using.takes_an_amount(ability) else None)
        return do.Cast(self.who.id, verb_for(ability), ability.name, using=how)

    def _why_not(self, job: do.Cast) -> str:
        if condition := costs.hindering(self.state, job):
            return f"{self.eyes.name(self.who)} is {condition}."
        try:
            waiting.check_free(self.state, permissions.permit(self.state, job, self.by, ""))
            check(self.state, job)
        except Refused as refusal:
            return self.eyes.say(refusal.cause)
        return ""

    def _missed(self, ability: Ability, targets: do.Ids) -> str:
        """Why it can't be aimed so."""
        try:
            how = do.Using(ability.name, targets)
            aiming.aim(self.state, self._job(ability, targets), how, ability, doing_of(self.who, ability))
        except Refused as refusal:
            return self.eyes.say(refusal.cause)
        return ""

    def _targets(self, ability: Ability) -> Iterator[tuple[str, Target]]:
        """Each with its id."""
        if ability.whom == "self":
            return
        eyes, who = self.eyes, self.who
        if ability.whom in AREAS:
            for zone in self.state.zones.values():
                if eyes.sees_spot(zone):
                    yield zone.id, Target(zone.name, "zone", [], self._missed(ability, (zone.id,)))
        seen = [each for each in self.state.combatants.values() if eyes.sees(each) and "lair" not in each.flags]
        for_allies = ability.whom in ("ally", "all allies") or not aiming.needs_a_target(ability)
        for each in sorted(seen, key=lambda each: ((each.side == who.side) != for_allies, each.gone)):
            why_not = self._missed(ability, (each.id,))
            if each.gone and (why_not or ability.whom in AREAS or not ability.does_something):
                continue
            reasons = self._reasons(ability, each) if ability.attack and not why_not else []
            yield each.id, Target(eyes.name(each), self._kind(each), reasons, why_not)

    def _kind(self, target: Combatant) -> Literal["enemy", "ally", "self"]:
        if target.id == self.who.id:
            return "self"
        return "ally" if target.side == self.who.side else "enemy"

    def _reasons(self, ability: Ability, target: Combatant) -> list[str]:
        weapon = Weapon(ability.name, range=(ability.range or using.FAR) if ability.attack == "ranged" else 0)
        manner = Manner(doing=doing_of(self.who, ability))
        return list(swing_of(self.known, self.who, self.known.combatants[target.id], weapon, manner).modifiers.reasons)

    def _levels(self, ability: Ability, lasting: int | None) -> list[Level]:
        """One that still lasts is used again with no slot, at the level that it was cast at."""
        slots, levels = slots_of(self.who), slot_levels(self.who, ability)
        if lasting is not None or not levels:
            levels = [0, *levels]
        found = []
        for level in levels:
            doing = doing_of(self.who, ability, level or lasting or 0)
            most = None if ability.whom in AREAS else aiming.most_targets(self.who, ability, doing) or None
            found.append(Level(level, slots[level].left if level else None, most, most if ability.times else None))
        return found

    def _uses(self, ability: Ability) -> Uses | None:
        name = pool_of(ability)
        counter = self.who.uses.get(name)
        if not counter and ability.cost == "legendary":
            name, counter = LEGENDARY, self.who.counters.get(LEGENDARY)
        if not counter:
            return None
        return Uses(name, left_in(self.state, counter), counter.most, counter.per, counter.recharge)

    def _presets(self, ability: Ability) -> list[Preset]:
        if not (ability.trigger and ability.chosen) or (self.by != GM and self.state.stage == "ready"):
            return []
        name, reaction = plain_name(ability.name), self.who.reaction
        now: PresetMode = "always" if name in self.who.presets else "off"
        if reaction and reaction.name == name:
            now = "always" if reaction.always else "once"
        command = f"{self.actor}: react {quoted(ability.name)}"
        commands: dict[PresetMode, str] = {"off": f"{command} off", "once": command, "always": f"{command} always"}
        if ability.cost != "reaction":
            del commands["once"]
        return [Preset(mode, each, mode == now) for mode, each in commands.items()]
