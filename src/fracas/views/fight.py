"""The whole fight, as one audience sees it. A view is built up from what is allowed, never cut down from the state."""

from fracas.model.combatant import FOES, GM, PARTY
from fracas.model.questions import Question
from fracas.model.roster import TO_COME, Named, Roster
from fracas.model.state import State
from fracas.model.text import name_key
from fracas.model.view import AskView, View
from fracas.views import pictures
from fracas.views.combatants import combatant_views
from fracas.views.notices import notices, props
from fracas.views.order import step_views, who_is_up
from fracas.views.wording import Audience, Eyes
from fracas.views.zones import zone_views


def view_of(state: State, audience: Audience, log: list[str]) -> View:
    eyes = Eyes(state, audience)
    steps, up = step_views(eyes), who_is_up(eyes)
    acting = eyes.seen((state.turns.acting,)) if len(up) > 1 else []
    return View(
        system=state.system.id,
        rules=state.rules,
        stage="running" if state.running else state.stage,
        round=state.round if eyes.gm else state.marker.round,
        up=[eyes.name(who) for who in up],
        acting=eyes.name(acting[0]) if acting else None,
        order=[list(step.who) for step in steps],
        steps=steps,
        drawn=state.system.drawn or state.veils_foes,
        props=props(eyes),
        dice=state.dice,
        deadline=state.deadline or None,
        options=dict(state.options),
        notices=notices(eyes),
        combatants=combatant_views(eyes),
        zones=zone_views(eyes),
        asks=[_ask(eyes, each) for each in open_questions(eyes)],
        log=log,
        picture=pictures.of_map(eyes),
    )


def open_questions(eyes: Eyes) -> list[Question]:
    """Those behind a view's `asks`, in the same order."""
    return [each for task in eyes.state.waiting for each in task.asks if eyes.gm or eyes.state.shows(each)]


def dice_of(eyes: Eyes, question: Question) -> str:
    """Empty where the dice would give away a foe's numbers."""
    rollers = eyes.seen(question.members)
    open_dice = eyes.gm or (not question.for_gm and bool(rollers) and eyes.sees_numbers(rollers[0]))
    return question.dice if open_dice else ""


def _ask(eyes: Eyes, question: Question) -> AskView:
    dice = dice_of(eyes, question)
    options = list(question.options) if question.kind in ("choice", "wait") else []
    if question.kind == "name":
        options = [eyes.name(who) for who in eyes.seen(question.options)]
    kind = "choice" if question.kind == "name" else question.kind
    options = options if eyes.gm or not question.for_gm else []
    text = eyes.say(question.text) + (f" ({dice})" if dice else "")
    return AskView(eyes.say(question.who), text, kind, options, question.several, question.any_words)


def eyes_of(state: State, sender: str) -> Eyes:
    return Eyes(state, "gm" if sender == GM else "players")


def roster_of(state: State, sender: str) -> Roster:
    """The names that a sender may use."""
    eyes = eyes_of(state, sender)
    seen = [who for who in state.combatants.values() if eyes.sees(who)]
    if not state.running:
        why_nobody = ": the fight is over" if state.stage == "over" else ", because the fight has not started"
    else:
        why_nobody = " until the open questions are answered" if state.waiting else ""
    return Roster(
        sender,
        tuple(
            Named(
                who.id,
                eyes.name(who),
                who.kind if eyes.gm else who.words.get("alias", who.kind),
                who.side,
                who.status,
                who.zone,
                who.seen_as if eyes.gm else "",
                who.abilities if who.abilities and who.played_by(sender) else (),
                eyes.gm and bool(who.hidden or who.seen_as or "alias" in who.words),
            )
            for who in seen
        ),
        zones=tuple(Named(each.id, each.name, each.name, "") for each in state.zones.values() if eyes.sees_spot(each)),
        fixtures=tuple(
            Named(each.id, each.name, each.name, "", zone=each.zone)
            for each in state.fixtures.values()
            if eyes.sees_spot(each)
        ),
        to_come=_to_come(state) if eyes.gm else (),
        up=tuple(who.id for who in eyes.seen(state.turns.up)),
        acting=state.turns.acting,
        rules=state.rules,
        mine=() if eyes.gm else tuple(who.id for who in seen if who.played_by(sender)),
        undeclared=tuple(who.id for who in state.undeclared if eyes.gm or who.in_party),
        carries_out=bool(state.system.declare and state.system.declare.carry_out),
        dealing=state.system.mechanism == "cards",
        naming=state.naming,
        why_nobody=why_nobody,
    )


def _to_come(state: State) -> tuple[tuple[int, Named], ...]:
    found = []
    for wave in state.waves:
        for add in wave.adds:
            flags = dict.fromkeys(add.creature.flags if add.creature else (), True) | add.traits.flags
            side = add.traits.side or (PARTY if flags.get("pc") or flags.get("henchman") else FOES)
            found.append((wave.round, Named(TO_COME + name_key(add.name), f"{add.name} (to come)", add.name, side)))
    return tuple(found)
