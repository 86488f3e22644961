"""The choices that bots make. `docs/reference/lab.md` gives each policy, and the kernel follows the same ones."""

from collections.abc import Callable
from functools import lru_cache

from fracas.initiative.picks import yet_to_act
from fracas.lab.arena import fighters
from fracas.lab.bots import map_bots
from fracas.lab.bots.bout import Bout, HeardBout, Said
from fracas.lab.bots.tactics import Tactics
from fracas.lab.bots.using import Users
from fracas.lab.bots.worth import Appraiser
from fracas.lab.routines import A_SPELL, QUESTIONS, Routine, can_swing, order_text, phase_of, routines
from fracas.lab.waves import with_arrivals
from fracas.model import commands as do
from fracas.model.combatant import Combatant, Weapon
from fracas.model.questions import Question
from fracas.model.state import State
from fracas.rules.actions.costs import has_extra_action, hindering
from fracas.rules.rounds import flow
from fracas.rules.turns import holding


class Bots:
    def __init__(self, arena: State, tactic: str) -> None:
        self.arena, self.focus = arena, tactic == "focus"
        self._routines: dict[str, tuple[tuple[Weapon, ...], list[Routine]]] = {}  # with the weapons that they are of
        self.appraiser = Appraiser(with_arrivals(arena)[0])
        self.users: Users | None = None
        self.aimed: dict[str, str] = {}  # at whom each order of this round is

    def play(self, seed: int, hear: Callable[[State, Said], None] | None = None) -> list[int]:
        return self.play_out(HeardBout(self.arena, seed, hear) if hear else Bout(self.arena, seed))

    def play_out(self, bout: Bout) -> list[int]:
        self.bout, self.tactics = bout, Tactics(bout, self.routines_of, self.focus)
        state, noted = bout.state, False
        self.users = Users(self.tactics, self.appraiser) if state.abilities or state.waves else None
        if self.users:
            self._get_ready(list(state.combatants))
        self.aimed = {}
        if self._is_unheld():
            self._pick_up(self._any_of([who for who in fighters(state) if who.standing], "object"))
        bout.send(do.Start())
        while not bout.over:
            if bout.arrived:
                self._get_ready(bout.arrived)
            if state.turns.up and len(state.places) >= len(state.combatants):
                self._take_step()
            elif (job := flow.upkeep(state)) is None:
                break  # nobody will ever get a turn
            elif question := bout.run(job):
                self._answer(question)
            elif not noted and state.stage == "turns":
                noted = True
                bout.note_scores()
        return bout.finish()

    def _get_ready(self, ids: list[str]) -> None:
        self.bout.arrived = []
        for who in self.bout.state.those(ids):
            if self.users and who.standing:
                self.users.set_reactions(who)

    def routines_of(self, who: Combatant) -> list[Routine]:
        """One that needs a weapon which has shattered is dropped."""
        if who.id not in self._routines:
            sheet = self.appraiser.state.combatants.get(who.id, who)
            self._routines[who.id] = sheet.weapons, routines(self.arena, sheet)
        weapons, known = self._routines[who.id]
        if who.weapons is weapons or who.weapons == weapons:
            return known
        if who.weapons and set(who.weapons) < set(weapons):
            return [routine for routine in known if set(routine) <= set(who.weapons)]
        return routines(self.arena, who)

    def _best(self, who: Combatant) -> Routine:
        return next(iter(self.routines_of(who)), ())

    def _any_of(self, people: list[Combatant], purpose: str) -> Combatant:
        return people[self.bout.dice.face("bots", purpose, len(people)) - 1]

    def _take_step(self) -> None:
        bout, state = self.bout, self.bout.state
        up, step, moved = state.turns.up, state.at, None
        if state.order[step].pick and not state.turns.acting:
            bout.send(do.Turn(self._any_of(state.those(up), "pick").id if state.system.mechanism == "bag" else up[0]))
            return
        if len(up) > 1:
            up = self._in_order(up)
        if state.zones and state.system.phases:
            moved = self._close_in(up)
        for who in up:
            if state.combatants[who].status == "up" and not bout.over:
                self._take_turn(state.combatants[who], moved[who] if moved else None)
            if self.users and not bout.over:
                self.users.take_legendary_actions(state.combatants[who])
            if bout.over or state.at != step:  # a catch brings the catcher's side forward
                return
            if who in state.turns.up:
                bout.send(_end_turn(who))

    def _in_order(self, up: tuple[str, ...]) -> tuple[str, ...]:
        state = self.bout.state
        in_order = sorted(state.those(up), key=lambda who: (phase_of(state, who, self._best(who)), who.entry))
        return tuple([who.id for who in in_order])

    def _close_in(self, up: tuple[str, ...]) -> dict[str, map_bots.Moved]:
        return {who.id: map_bots.close_in(self.tactics, who) for who in self.bout.state.those(up)}

    def _take_turn(self, who: Combatant, moved: map_bots.Moved | None) -> None:
        bout, state = self.bout, self.bout.state
        if who.id not in bout.scenery:
            bout.note_turn(who)
            if (state.meanings or who.abilities or state.links) and not self._gets_going(who):
                return
            if state.system.object and self._is_unheld() and self._pick_up(who):
                return
        if state.memory.mishap == "loose":
            return
        users = self.users if who.abilities else None
        if users:
            users.set_reactions(who)
            for cost in ("lair", "free", "bonus action"):
                users.act(who.id, cost)
        actions = 2 if (state.effects or users or state.links) and has_extra_action(state, who) else 1
        if users:
            actions -= users.act(who.id, "action")
            users.spent_a_slot = False
        who = state.combatants[who.id]
        if actions and who.status == "up" and not bout.over:
            self._use_weapons(who, moved, actions)

    def _use_weapons(self, who: Combatant, moved: map_bots.Moved | None, actions: int) -> None:
        bout, state = self.bout, self.bout.state
        if not (known := self.routines_of(who)):
            return
        if state.zones:
            map_bots.take_turn(self.tactics, who, moved, actions)
            return
        for weapon in self.tactics.swings(who, known[0]) * actions:
            if self.aimed and who.id in self.aimed and who.id in state.declared:
                target = self.aimed[who.id]
            elif enemies := bout.enemies_of(who.side):
                target = self.tactics.target(who, enemies)
            else:
                return
            now = state.combatants[who.id]
            if bout.over or state.combatants[target].status != "up" or now.status != "up":
                return
            if now.weapons is not who.weapons and not can_swing(now, weapon):
                return
            bout.send(_attack(who.id, target, weapon.name))

    def _gets_going(self, who: Combatant) -> bool:
        """Stand up, if they can. False if a condition leaves them nothing to do."""
        bout, stand = self.bout, do.Stand(who.id)
        if not hindering(bout.state, stand) and bout.is_legal(stand):
            bout.send(stand)
        return not hindering(bout.state, do.Aim(who.id))

    def _is_unheld(self) -> bool:
        thing, memory = self.arena.system.object, self.bout.state.memory
        return thing is not None and len(memory.holders) < thing.bearers and memory.mishap in ("", "loose")

    def _pick_up(self, who: Combatant) -> bool:
        """True if that was a catch, which takes the turn."""
        state = self.bout.state
        assert state.system.object is not None
        allies = [each for each in fighters(state) if each.side == who.side and each.standing and each is not who]
        bearers, loose = [who, *allies][: state.system.object.bearers], holding.truce(state)
        if len(bearers) == state.system.object.bearers:
            self.bout.send(do.Holder(tuple(each.id for each in bearers)))
        return loose

    def _answer(self, question: Question) -> None:
        bout, state = self.bout, self.bout.state
        if question.kind == "name":
            waiting, namer = yet_to_act(state), next(iter(state.those(question.members)), None)
            allies = [who for who in waiting if namer and who.side == namer.side]
            bout.send(do.Pass(((allies or waiting)[0] if namer else self._any_of(waiting, "pick")).id))
        elif "ask" in question.verbs:
            bout.send(do.Ask("What is it?") if state.memory.questions < QUESTIONS else do.Act())
        else:
            self.aimed = {}
            for who in state.undeclared:
                self._declare(who)
            if question.who == "all":
                bout.send(do.Next())

    def _declare(self, who: Combatant) -> None:
        state, routine = self.bout.state, self._best(who)
        declare, text = state.system.declare, order_text(state, routine)
        assert declare is not None
        use = self.users.best(who, "action") if self.users and declare.spells else None
        if use and use.ability.level is not None and not use.again:
            text = A_SPELL
        elif declare.optional:
            return
        elif state.zones and declare.choices and not map_bots.can_strike(self.tactics, who):
            text = declare.choices[-1]
        if declare.carry_out and routine and not state.zones and (enemies := self.bout.enemies_of(who.side)):
            self.aimed[who.id] = self.tactics.target(who, enemies)
        self.bout.send(do.Declare(who.id, text))


@lru_cache(maxsize=4096)
def _attack(who: str, target: str, weapon: str) -> do.Attack:
    return do.Attack(who, target, weapon, free=True)  # with no map, actions are not counted


@lru_cache(maxsize=4096)
def _end_turn(who: str) -> do.EndTurns:
    return do.EndTurns((who,))
