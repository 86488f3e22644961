"""Whether foes stand or run."""

from fracas.books.catalog import rule_set_of
from fracas.initiative.rollers import Roller, by_kind
from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import MoraleSet, Noted
from fracas.model.marks import private
from fracas.model.rule import Rule, ask_all, ruling
from fracas.model.state import State
from fracas.rules.abilities.situation import hindrance
from fracas.rules.combat import status
from fracas.rules.turns import phases

FIRST_DEATH, HALF = 1, 2


def check_morale(state: State, job: do.Morale) -> Rule[None]:
    standing = [who for who in state.those(job.who) if who.standing and "pc" not in who.flags and not who.scenery]
    if not (standing := _able_to_run(state, standing)):
        raise Illegal("Nobody there has morale to check: it is for those who can act, and never for PCs.")
    yield from _check(state, by_kind(standing))


def check_if_due(state: State, job: do.MoraleDue) -> Rule[None]:
    """At a side's first death, and when half of it is out. The hidden are not counted, so they change nothing."""
    if phases.MORALE in state.system.phases and not job.in_phase:
        return
    side = [who for who in state.combatants.values() if who.side == job.side and not who.scenery]
    counted = [who for who in side if not who.hidden]
    due = HALF if 2 * sum(not who.standing for who in counted) >= len(counted) else FIRST_DEATH
    shaken = any(who.gone if due == HALF else who.status == "dead" for who in counted)
    if not shaken or state.morale.get(job.side, 0) >= due:
        return
    yield MoraleSet(state.morale | {job.side: due})
    kinds = by_kind(_able_to_run(state, [who for who in side if who.standing and "morale" in who.stats]))
    yield from _check(state, [kind for kind in kinds if state.morale.get(kind.key, 0) < 2])


def _able_to_run(state: State, members: list[Combatant]) -> list[Combatant]:
    return [who for who in members if not hindrance(state, who, "no actions")] if state.meanings else members


def _check(state: State, kinds: list[Roller]) -> Rule[None]:
    """By the dice for those with a score, and by the GM's word for the rest."""
    dice = rule_set_of(state).morale.dice
    rolling = [kind for kind in kinds if "morale" in kind.lead.stats and dice]
    ruled = [kind for kind in kinds if kind not in rolling]
    scores = (private(f", {kind.lead.stats['morale']:g} or under") for kind in rolling)
    results = yield from ask_all(
        [k.question("morale", dice, f"morale{s}") for k, s in zip(rolling, scores, strict=True)]
    )
    results += yield from ask_all([ruling(f"{kind.name}: morale", ("pass", "fail"), kind.ids) for kind in ruled])
    for kind, result in zip(rolling + ruled, results, strict=True):
        usual = kind.lead.stats.get("morale", 0)
        if result.option:
            running = kind.members if result.option == "fail" else []
        else:
            running = [who for who in kind.members if result.total > who.stats.get("morale", usual)]
        yield Noted(f"{kind.name}: morale {'breaks' if running else 'holds'}.", kind.ids)
        if len(running) < len(kind.members):
            yield MoraleSet(state.morale | {kind.key: state.morale.get(kind.key, 0) + 1})
        for who in running:
            yield from status.change(state, state.combatants[who.id], "fled")
