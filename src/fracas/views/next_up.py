"""Who has the next turn, as far as one audience can tell."""

from fracas.model.details import NextUp
from fracas.model.view import View
from fracas.views.wording import Eyes


def next_up(eyes: Eyes, view: View) -> NextUp | None:
    if view.stage != "running" or not view.steps:
        return None
    if ahead := next((step for step in view.steps if step.when == "ahead"), None):
        return NextUp(list(ahead.who), next_round=False)
    if view.drawn:
        return NextUp([], next_round=False)
    return NextUp(list(view.steps[0].who) if _order_stands(eyes, view) else [], next_round=True)


def _order_stands(eyes: Eyes, view: View) -> bool:
    """Whether the next round will go as this one has, for those whom these eyes see."""
    state, system = eyes.state, eyes.state.system
    if system.reroll == "round" or system.die or system.declare or state.next_system:
        return False
    in_order = {name for step in view.steps for name in step.who}
    return all(
        eyes.name(who) in in_order and not any(each.passing for each in state.places.get(who.id, ()))
        for who in state.combatants.values()
        if eyes.sees(who) and who.takes_turns
    )
