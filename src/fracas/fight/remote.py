"""Commands from senders at a distance, which can come twice or late."""

from fracas.fight import queries
from fracas.fight.api import Fight, ledger_of
from fracas.fight.snapshots import ask_id, audience_of, player_name, turn_id
from fracas.fight.visitor import Visitor
from fracas.language.sentences import read_sentences
from fracas.model.combatant import GM
from fracas.model.errors import Illegal
from fracas.store import receipts


class Stale(Illegal):
    """The turn or the question that a command was meant for has gone by."""


def looks(text: str) -> bool:
    """Whether a line of it only asks, so that its answer is in no log."""
    return any(line.verb in queries.VERBS for line in read_sentences(text))


def in_a_replay(text: str) -> str | None:
    """What to send in its place so that the steps which wait to be redone are kept. None if it would drop them."""
    if text.casefold() in ("start", "next"):
        return "redo"
    return text if all(line.verb in ("undo", "redo", *queries.VERBS) for line in read_sentences(text)) else None


def receipt(fight: Fight, sender: Visitor, key: str) -> list[str] | None:
    """What they were told, if they have sent that key before."""
    with ledger_of(fight).reading() as ledger:
        return receipts.find(ledger.log, _own(sender, key))


def _own(sender: Visitor, key: str) -> str:
    return f"{sender.who}\n{key}" if key else ""


def send(
    fight: Fight, sender: Visitor, text: str, key: str, turn: str | None, ask: str | None, speaker: str = GM
) -> list[str]:
    """Do it once for each `key`, and only while that `turn` and that `ask` last. The GM may name a `speaker`."""
    key, lines = _own(sender, key), read_sentences(text)
    with ledger_of(fight).ready_for(lines) as ledger:
        if key and (told := receipts.find(ledger.log, key)) is not None:
            return told
        by = speaker if sender.role == GM else player_name(ledger, sender)
        if by is None:
            raise Illegal("Your character is no longer in this fight.")
        if turn is not None or ask is not None:
            view = ledger.sights.view(audience_of(sender))
            if turn not in (None, turn_id(view)):
                raise Stale("That turn is already over.")
            if ask is not None and ask not in (ask_id(view, each) for each in view.asks):
                raise Stale("That question has already been answered.")
        before, told = ledger.head, ledger.do(lines, by)
        if key and ledger.head != before:
            receipts.keep(ledger.log, key, told)
        return told
