"""The rule for each job, and the one check of whether a job is legal."""

from collections.abc import Callable
from typing import Any

from fracas.model import commands as do
from fracas.model.events import Noted
from fracas.model.marks import mention
from fracas.model.rule import Rule, ask, ruling
from fracas.model.state import State
from fracas.rules.actions import area, attack, between, casting, fleeing, melee, moving, plans, reorder, triggered
from fracas.rules.combat import amend, criticals, dying, harm, morale, reactions, round_die, saves
from fracas.rules.combat import presets as presets  # registers the reactions
from fracas.rules.roster import arrivals, drawing, edits, picturing
from fracas.rules.rounds import flow, setup
from fracas.rules.turns import asking, counters, declarations, effects, holding, passing, phases, taking, upkeep


def request(state: State, job: do.Request) -> Rule[None]:
    check(state, job.job)
    player = mention(job.player)
    answer = yield from ask(ruling(f"{player} asks for: {job.text}", ("accept", "decline"), (job.player,)))
    if answer.option == "accept":
        yield job.job
    else:
        yield Noted(f"The GM declines {player}'s request: {job.text}")


RULES: dict[type[do.Job], Callable[[State, Any], Rule[object]]] = {
    do.UseSystem: setup.use_system,
    do.UseRules: setup.use_rules,
    do.SetOptions: setup.set_options,
    do.SetDice: setup.set_dice,
    do.Add: edits.add,
    do.AddParty: arrivals.add_party,
    do.Wave: arrivals.set_wave,
    do.OnArrivals: arrivals.act_on_arrivals,
    do.Set: edits.set_traits,
    do.Rename: edits.rename,
    do.SetPicture: picturing.set_picture,
    do.Reveal: edits.reveal,
    do.Remove: edits.remove,
    do.RollHitPoints: edits.roll_hit_points,
    do.Start: flow.start,
    do.Next: flow.next_turn,
    do.End: flow.end,
    do.Advance: flow.advance,
    do.BeginRound: flow.begin_round,
    do.PlaceNewcomers: flow.place_newcomers,
    do.Turn: taking.turn,
    do.Done: taking.done,
    do.EndTurns: taking.end_turns_now,
    do.Delay: reorder.delay,
    do.Resume: reorder.resume,
    do.Ready: reorder.ready,
    do.Trigger: reorder.trigger,
    do.Swap: reorder.swap,
    do.Put: reorder.put,
    do.RerollPlace: reorder.reroll_place,
    do.Attack: attack.attack,
    do.Aim: attack.aim,
    do.Damage: harm.damage,
    do.Heal: harm.heal,
    do.Temp: harm.temp,
    do.Stabilise: harm.stabilise,
    do.Flee: fleeing.flee,
    do.DeathSaves: dying.death_saves,
    do.Amend: amend.amend,
    do.MakeSave: saves.make_save,
    do.KeepConcentration: saves.keep_concentration,
    do.EffectSaves: saves.shake_off,
    do.Morale: morale.check_morale,
    do.Critical: criticals.settle,
    do.MoraleDue: morale.check_if_due,
    do.AddEffects: effects.add_effects,
    do.Clear: effects.clear,
    do.SetCounter: counters.set_counter,
    do.Spend: counters.spend,
    do.SetMeaning: effects.set_meaning,
    do.Stand: between.stand,
    do.Rest: between.rest,
    do.FreeRoll: between.free_roll,
    do.Recharge: upkeep.recharge,
    do.SetOff: triggered.set_off,
    do.Land: triggered.land_later,
    do.Declare: declarations.declare,
    do.Ask: asking.ask,
    do.Act: asking.act,
    do.Holder: holding.holder,
    do.RiskObject: holding.risk,
    do.AddFace: round_die.add_face,
    do.CarryOutFace: round_die.carry_out,
    do.Pass: passing.pass_to,
    do.NextPhase: phases.next_phase,
    do.Cast: casting.cast,
    do.AddZone: drawing.add_zone,
    do.Arrange: drawing.arrange,
    do.SetBorder: drawing.set_border,
    do.SetFixture: drawing.set_fixture,
    do.EditMap: drawing.edit,
    do.PlaceIn: drawing.place,
    do.Move: moving.move,
    do.Approach: moving.approach,
    do.Interact: moving.interact,
    do.Engage: melee.engage,
    do.Disengage: melee.disengage,
    do.Charge: melee.charge,
    do.Area: area.area,
    do.React: reactions.react,
    do.SetOrders: plans.set_orders,
    do.SetAway: plans.set_away,
    do.SetDeadline: plans.set_deadline,
    do.TimeOut: plans.time_out,
    do.Request: request,
}


def check(state: State, job: do.Job) -> None:
    """Raises Illegal unless the job could be done now. A rule checks before it yields, so this changes nothing."""
    next(RULES[type(job)](state, job), None)
