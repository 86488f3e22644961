"""Whom to ping: nobody twice for one thing, and nobody not at all. It goes only by what the table can see."""

from fracas.fight.ledger import Ledger
from fracas.fight.snapshots import turn_id
from fracas.model.combatant import GM
from fracas.views import details
from fracas.views.fight import open_questions
from fracas.views.waits import Wait
from fracas.views.wording import Eyes

BESIDE = "gm beside players in"


def marks_of(ledger: Ledger) -> tuple[str, ...]:
    """What is kept of the waits, to tell later which are new."""
    waits = ledger.sights.waits
    beside = [_beside(ledger)] if len(waits) > 1 and waits[-1].key == GM else []
    waits = [*_open_calls(ledger), *waits]
    return (*(each.key for each in waits), *(_asked(each) for each in waits if each.what), *beside)


def newly_awaited(ledger: Ledger, marks: tuple[str, ...], undone: bool) -> list[Wait]:
    waits = ledger.sights.waits

    def is_new(wait: Wait) -> bool:
        if wait.key not in marks:
            return True
        if wait.key == GM:  # a request that is left open must not use up the call for the foes' turn
            return len(waits) == 1 and any(each.startswith(BESIDE) and each != _beside(ledger) for each in marks)
        return bool(wait.what) and _asked(wait) not in marks and (undone or not _is_their_own_doing(ledger, wait))

    return list(filter(is_new, [*_open_calls(ledger), *waits]))


def _open_calls(ledger: Ledger) -> list[Wait]:
    """Such as for spells to be declared. The fight waits only for the GM, but it is the players' one chance."""
    eyes = Eyes(ledger.state, "table")
    asked = [each for each in open_questions(eyes) if details.kind_of(each) == "open call"]
    ids = tuple(who.id for who in ledger.state.combatants.values() if "pc" in who.flags and who.status == "up")
    key = f"open call {ledger.state.marker.round}"
    return [Wait(key, "everyone", eyes.say(each.text), ids) for each in asked if ids]


def _is_their_own_doing(ledger: Ledger, wait: Wait) -> bool:
    """Then the question was in the answer to their command."""
    players = {who.player for who in ledger.state.those(wait.ids)}
    return ledger.head.cursor > 0 and ledger.history.step(ledger.head.cursor).by in players


def _asked(wait: Wait) -> str:
    return f"{wait.key} {wait.what}"


def _beside(ledger: Ledger) -> str:
    return f"{BESIDE} {turn_id(ledger.sights.view('table'))}"
