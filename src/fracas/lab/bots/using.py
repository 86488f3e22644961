"""A bot's use of abilities in one bout. `docs/reference/lab.md` gives the policy."""

from typing import NamedTuple

from fracas.lab.bots import repertoire
from fracas.lab.bots.tactics import Tactics
from fracas.lab.bots.worth import Appraiser
from fracas.lab.policy import RAISING, SPARING
from fracas.model import commands as do
from fracas.model.ability import AREAS, Ability, Cost
from fracas.model.combatant import Combatant
from fracas.model.meaning import plain_name
from fracas.model.uses import is_preset, still_lasting
from fracas.model.zones import ZONE_FEET
from fracas.rules.abilities import paying
from fracas.rules.actions import aiming
from fracas.rules.actions.area import caught_by
from fracas.rules.actions.casting import IN_TURN
from fracas.rules.actions.costs import hindering
from fracas.rules.space import paths


class Use(NamedTuple):
    worth: float
    ability: Ability
    again: bool
    among: list[str]  # those whom it may take, or the one place
    taken: int = 1  # of those

    @property
    def spends_a_slot(self) -> bool:
        return not self.again and repertoire.takes_the_turns_slot(self.ability)


class Users:
    def __init__(self, tactics: Tactics, appraiser: Appraiser) -> None:
        self.tactics, self.bout, self.state = tactics, tactics.bout, tactics.bout.state
        self.appraiser = appraiser
        self.spent_a_slot = False  # in this turn
        self._usable: dict[str, list[Ability]] = {}

    def set_reactions(self, who: Combatant) -> None:
        for ability in repertoire.presettable(self.state, who):
            name, who = plain_name(ability.name), self.state.combatants[who.id]
            is_set = is_preset(who, ability)
            taken = ability.cost == "reaction" and who.reaction and not is_set
            if not taken and is_set != (wanted := repertoire.may_spend(self.state, who, ability)):
                self.bout.send(do.React(who.id, name, always=wanted, off=not wanted))

    def act(self, who_id: str, cost: Cost) -> bool:
        """Use the best ability of that cost. An action has to be worth more than their weapons."""
        who = self.state.combatants[who_id]
        use = None if self.bout.over else self.best(who, cost)
        if not use or self._is_outbid(who, use) or not self.bout.is_legal(job := self._job(who, use)):
            return False
        self.spent_a_slot |= use.spends_a_slot
        self.bout.send(job)
        return True

    def _is_outbid(self, who: Combatant, use: Use) -> bool:
        """A bonus action leaves the turn's one slot to an action that would do more with it."""
        rival = self.best(who, "action") if use.spends_a_slot and use.ability.cost == "bonus action" else None
        return bool(rival and rival.spends_a_slot and rival.worth > use.worth)

    def take_legendary_actions(self, after: Combatant) -> None:
        for who in list(self.state.combatants.values()):
            if who.counters and who.side != after.side and who.standing:
                self.act(who.id, "legendary")

    def _weapons_worth(self, who: Combatant) -> float:
        routine, enemies = next(iter(self.tactics.routines_of(who)), ()), self.tactics.enemies(who)
        swings = self.tactics.swings(who, routine)
        total = sum(self.appraiser.swing(who, weapon, each).at(each) for weapon in swings for each in enemies)
        return total / max(1, len(enemies))

    def best(self, who: Combatant, cost: Cost) -> Use | None:
        if who.id not in self._usable:
            self._usable[who.id] = repertoire.usable(self.state, self.appraiser, who)
        at_that_cost = [each for each in self._usable[who.id] if cost in (each.cost, each.repeats) and who.standing]
        best, against = None, self._weapons_worth(who) if at_that_cost and cost == "action" else 0
        for ability in at_that_cost:
            lasting = still_lasting(self.state, who, ability)
            if (ability.repeats if lasting else ability.cost) != cost or not (lasting or self._can_begin(who, ability)):
                continue
            doing = paying.doing_of(who, ability, lasting.slot if lasting else 0)
            use = self._appraise(who, ability, doing, again=bool(lasting))
            if use and (worth := use.worth * repertoire.keenness(ability, use.again)) > against:
                best, against = use._replace(worth=worth), worth
        return best

    def _can_begin(self, who: Combatant, ability: Ability) -> bool:
        """A spell that is working is kept."""
        state = self.state
        if ability.concentration and any(
            each.concentration == who.id and not state.combatants[each.on].gone for each in state.effects.values()
        ):
            return False
        return (
            repertoire.may_spend(state, who, ability)
            and not (self.spent_a_slot and repertoire.takes_the_turns_slot(ability))
            and not (ability.level is not None and ability.cost in IN_TURN and self._is_undeclared(who))
            and not paying.lack(state, who, ability, paying.doing_of(who, ability))
            and not hindering(state, self._cast(who, ability, ()))
        )

    def _is_undeclared(self, who: Combatant) -> bool:
        """Whether the system holds them to a spell that they have not declared, or have lost."""
        declare, order = self.state.system.declare, self.state.declared.get(who.id)
        held = bool(declare and declare.spells) and self.state.stage != "declare"
        return held and not (order and order.spell == "declared")

    def _appraise(self, who: Combatant, ability: Ability, doing: do.Doing, again: bool) -> Use | None:
        hostile = repertoire.is_hostile(ability)
        if hostile and ability.whom not in ("ally", "all allies", "self"):
            harms = {each.id: self._harm(who, ability, doing, each) for each in self.tactics.enemies(who)}
        else:
            harms = {each.id: self._help(who, ability, doing, each) for each in self._friends(who, ability)}
        if ability.whom in AREAS and self.state.zones:
            return self._best_place(who, ability, doing, again, harms)
        among = [each for each, harm in harms.items() if harm > 0 and self._reaches(who, ability, each)]
        if not among:
            return None
        if ability.whom == "all allies":
            return Use(sum(map(harms.__getitem__, among)), ability, again, among, len(among))
        if ability.whom in AREAS:
            count = self._caught(len(harms))
            return Use(count * sum(harms.values()) / len(harms), ability, again, list(harms), count)
        count = min(len(among), aiming.most_targets(who, ability, doing) or 1)
        if not hostile:
            neediest = sorted(among, key=lambda each: -harms[each])[:count]
            among = [each for each in among if each in neediest]
        times = aiming.times_of(who, ability, doing) if ability.times else count
        worth = times * sum(map(harms.__getitem__, among)) / len(among)
        return Use(worth, ability, again, among, 1 if ability.times else count)

    def _harm(self, who: Combatant, ability: Ability, doing: do.Doing, target: Combatant) -> int:
        return self.appraiser.harm(self.state, who, ability, doing, target)

    def _friends(self, who: Combatant, ability: Ability) -> list[Combatant]:
        if ability.whom in ("", "self"):
            return [who]
        return [
            each for each in self.state.combatants.values() if each.side == who.side and not (each.gone or each.scenery)
        ]

    def _help(self, who: Combatant, ability: Ability, doing: do.Doing, friend: Combatant) -> int:
        """Healing is for the fallen, or at no cost in actions for one who is at half or less."""
        heals = repertoire.heals(ability)
        if friend.hp is None:
            return 0
        if not friend.standing:
            return RAISING if heals else 0
        if heals and (ability.cost == "action" or 2 * friend.hp > (friend.max_hp or 0)):
            return 0
        return -self._harm(who, ability, doing, friend)

    def _caught(self, enemies: int) -> int:
        """With no map."""
        wanted = self.state.options.get("area_targets", "half")
        if wanted.isdigit():
            return min(enemies, int(wanted))
        return enemies if wanted == "all" else (enemies + 1) // 2

    def _best_place(
        self, who: Combatant, ability: Ability, doing: do.Doing, again: bool, harms: dict[str, int]
    ) -> Use | None:
        state, uses = self.state, []
        near = [each for each in state.those(harms) if self._reaches(who, ability, each.id)]
        for centre in dict.fromkeys(spot for each in near for spot in (each.zone, each.id)):
            caught = [each for each in caught_by(state, centre)[0] if ability.range or each.id != who.id]
            friends = [each for each in caught if each.side == who.side and each.standing and not each.scenery]
            spared = sum(self._harm(who, ability, doing, each) for each in friends) if ability.whom == "area" else 0
            uses.append(Use(sum(harms.get(each.id, 0) for each in caught) - SPARING * spared, ability, again, [centre]))
        return max(uses, key=lambda use: use.worth, default=None)

    def _reaches(self, who: Combatant, ability: Ability, target: str) -> bool:
        """What has no range of its own, such as a breath, reaches only its user's zone."""
        there = self.state.combatants[target].zone
        if not self.state.zones or who.zone in ("", there):
            return True
        return bool(ability.range and paths.shot(self.state, who.zone, there, True, ability.range // ZONE_FEET))

    def _job(self, who: Combatant, use: Use) -> do.Cast:
        left = list(use.among)
        while use.taken < len(use.among) and len(use.among) - len(left) < use.taken:
            if use.ability.whom in AREAS:
                del left[self.bout.dice.face(who.id, "area", len(left)) - 1]
            else:
                left.remove(self.tactics.target(who, left))
        return self._cast(who, use.ability, tuple([each for each in use.among if each not in left] or use.among))

    def _cast(self, who: Combatant, ability: Ability, targets: do.Ids) -> do.Cast:
        verb = "use" if ability.level is None else "cast"
        return do.Cast(who.id, verb, ability.name, using=do.Using(plain_name(ability.name), targets))
