"""A bot's turn on a map: get within reach, attack, and set a reaction."""

from typing import NamedTuple

from fracas.lab.bots.tactics import Tactics
from fracas.lab.policy import ACTIONS
from fracas.lab.routines import Routine, can_swing
from fracas.model import commands as do
from fracas.model.combatant import Combatant, Weapon
from fracas.model.links import opponents
from fracas.rules.actions.costs import hindering
from fracas.rules.space import paths
from fracas.rules.space.reach import out_of_reach


class Moved(NamedTuple):
    """What it took to get within reach."""

    actions: int
    charged: bool = False


def take_turn(tactics: Tactics, who: Combatant, moved: Moved | None, attacks: int) -> None:
    """`moved` is given if there has been a phase of movement."""
    bout, state = tactics.bout, tactics.bout.state
    moved = moved or close_in(tactics, who)
    if moved.charged:  # its blow was the first of the swings
        _swing(tactics, who.id, _routine(tactics, state.combatants[who.id])[1:])
    for _ in range(attacks if moved.actions < ACTIONS else attacks - 1):
        _swing(tactics, who.id, _routine(tactics, state.combatants[who.id]))
    who = state.combatants[who.id]
    if not (bout.over or who.reaction) and who.id in state.turns.up and tactics.routines_of(who):
        _try(tactics, do.React(who.id, "evade" if tactics.routines_of(who)[0][0].range else "interrupt", in_turn=True))


def can_strike(tactics: Tactics, who: Combatant) -> bool:
    return bool(_routine(tactics, who))


def close_in(tactics: Tactics, who: Combatant) -> Moved:
    state, spent = tactics.bout.state, 0
    while spent < ACTIONS and not tactics.bout.over and tactics.routines_of(who):
        if not (who := state.combatants[who.id]).standing:
            break
        best = tactics.routines_of(who)[0][0]
        if can_strike(tactics, who) and (opponents(state, who.id) or _in_reach(tactics, who, best)):
            break
        step = _step_closer(tactics, who, spent)
        if step.charged:
            return step
        if not step.actions:
            break
        spent += step.actions
    return Moved(spent)


def _step_closer(tactics: Tactics, who: Combatant, spent: int) -> Moved:
    state, enemies = tactics.bout.state, tactics.enemies(who)
    blade = next((routine[0] for routine in tactics.routines_of(who) if not routine[0].range), None)
    if held_by := [each for each in enemies if each in opponents(state, who.id)]:
        # Held at reach, or with a reach weapon that is now too long.
        return Moved(int(_try(tactics, do.Engage(who.id, held_by[0].id)) or _try(tactics, do.Disengage(who.id))))
    if blade and (here := [each.id for each in enemies if each.zone == who.zone]):
        return Moved(int(_try(tactics, do.Engage(who.id, tactics.target(who, here), blade.reach))))
    if blade and not spent and not state.system.phases and blade is tactics.routines_of(who)[0][0]:
        open_to_it = [each.id for each in enemies if tactics.bout.is_legal(do.Charge(who.id, each.id, blade.name))]
        if open_to_it and _try(tactics, do.Charge(who.id, tactics.target(who, open_to_it), blade.name)):
            return Moved(ACTIONS, charged=True)
    if not spent and can_strike(tactics, who):  # a shot now beats a blow later
        return Moved(0)
    return Moved(_move_toward(tactics, who, enemies))


def _move_toward(tactics: Tactics, who: Combatant, enemies: list[Combatant]) -> int:
    """Returns the actions that it took."""
    state = tactics.bout.state
    near = paths.distances(state, who.zone, paths.can_be_crossed, True)
    if not (goals := [each.zone for each in enemies if near.get(each.zone)]):
        return 0
    away = paths.distances(state, min(goals, key=near.__getitem__), paths.can_be_crossed, True)
    for zone in sorted((zone for zone in near if away[zone] < away[who.zone]), key=away.__getitem__):
        border = state.borders[who.zone].get(zone)
        if _try(tactics, do.Move(who.id, zone)):
            return 2 if border and border.move == "difficult" else 1
    return int(bool(state.links.get(who.id)) and _try(tactics, do.Disengage(who.id)))


def _routine(tactics: Tactics, who: Combatant) -> Routine:
    """The best that reaches anyone. In a melee a shot would provoke, so that comes last."""
    engaged = bool(opponents(tactics.bout.state, who.id))
    reaching = [each for each in tactics.routines_of(who) if _in_reach(tactics, who, each[0])]
    reaching.sort(key=lambda each: engaged and bool(each[0].range))
    return tactics.swings(who, reaching[0]) if reaching else ()


def _swing(tactics: Tactics, actor: str, routine: Routine) -> None:
    for weapon in routine:
        who = tactics.bout.state.combatants[actor]
        if can_swing(who, weapon) and (targets := _in_reach(tactics, who, weapon)):
            _try(tactics, do.Attack(actor, tactics.target(who, targets), weapon.name))


def _in_reach(tactics: Tactics, who: Combatant, weapon: Weapon) -> list[str]:
    return [each.id for each in tactics.enemies(who) if not out_of_reach(tactics.bout.state, who, each, weapon)]


def _try(tactics: Tactics, job: do.AnyJob) -> bool:
    if legal := not (tactics.bout.over or hindering(tactics.bout.state, job)) and tactics.bout.is_legal(job):
        tactics.bout.send(job)
    return legal
