"""Whom a fight is waiting for, and going on without those who miss its deadline."""

from fracas.fight import deadlines
from fracas.fight.api import Fight, ledger_of
from fracas.language.sentences import read_sentences
from fracas.model import clock
from fracas.model.combatant import GM
from fracas.model.view import WaitView
from fracas.rules.actions.plans import is_awaited
from fracas.views.options import quoted

GRACE = 3_600  # seconds in which to enter the turns that could not be while Fracas was out of reach


def waits_of(fight: Fight) -> list[WaitView]:
    with ledger_of(fight).reading() as ledger:
        return deadlines.wait_views(ledger.sights, ledger.head.since, gm=True)


def apply_deadline(fight: Fight, in_reach_since: float = 0) -> list[str]:
    """Send `timeout` for whoever has run out of time, unless Fracas has only just come back within their reach."""
    with ledger_of(fight).writing() as ledger:
        state, now = ledger.state, int(clock.now())
        if now < in_reach_since + min(state.deadline, GRACE):
            return []
        over = [
            each
            for each in ledger.sights.waits
            if (due := deadlines.due(state, ledger.head.since, each)) and due <= now
        ]
        # While a hidden foe acts, players still see the one before it as up.
        late = dict.fromkeys(who for each in over for who in each.ids if is_awaited(state, who))
        if not late:
            return []
        names = ", ".join(quoted(state.combatants[who].name) for who in late)
        told = ledger.do(read_sentences(f"timeout {names}"), GM)
        # A wait that this has not ended must not run out again at once.
        ledger.restart_clocks([each.key for each in over], now)
        return told
