"""What a `do` changes, with all the slow work done, so that storing it holds the write lock for only a moment."""

import hashlib
import os

import msgspec
from msgspec import Struct

from fracas.fight.deadlines import timed
from fracas.fight.outcome import Outcome
from fracas.model.combatant import GM
from fracas.model.text import counted
from fracas.model.view import View
from fracas.store.fights import Head
from fracas.store.log import FightLog, Row
from fracas.store.reading import keep_undo
from fracas.views.sights import Sights

STEP_BYTES = 36_000_000  # of events, which every other table waits for the disk to take
ENDED = "ended"  # counted beside the views' revisions, since only a phone shows it


class Change(Struct, frozen=True):
    outcome: Outcome
    sights: Sights
    head: Head
    row: Row | None

    def store(self, log: FightLog) -> None:
        log.database.begin_writing()  # before the chores, which read what they are to change
        if self.row:
            log.make_room(self.row.number)
            log.put(self.row)
        for chore in self.outcome.chores:
            chore()
        if self.outcome.undone:
            keep_undo(log, self.outcome.undone)
        log.save_head(self.head)


def change_for(log: FightLog, head: Head, outcome: Outcome) -> Change | None:
    """It only reads."""
    state, cursor = outcome.state, outcome.cursor
    if state is None:
        return None
    sights = Sights(state)
    if outcome.step is None:
        told = log.entry_count(cursor, gm=False)
        return Change(outcome, sights, moved(head, sights, cursor, head.length, told), None)
    # One line can't be sent in parts, and a refusal would tell a player how much is hidden.
    divisible = outcome.step.by == GM and "\n" in outcome.step.text
    row = log.row(cursor, outcome.step, state, STEP_BYTES if divisible else None)
    return Change(outcome, sights, moved(head, sights, cursor, cursor, row.player_entries), row)


def moved(head: Head, sights: Sights, cursor: int, length: int, told: int) -> Head:
    """The head for a new state, in which players have been `told` so many entries.

    A viewer's revision rises only if their view is not as it was.
    """
    state, revisions, digests = sights.state, dict(head.revisions), {"table": _digest(sights.view("table"), told)}
    alike = sights.plainest("players") == "table"
    digests["players"] = digests["table"] if alike else _digest(sights.view("players"), told)
    digests[ENDED] = " ".join(who.id for who in sights.ended)
    for audience in ("gm", *(each for each in digests if digests[each] != head.digests.get(each, ""))):
        revisions[audience] = revisions.get(audience, 0) + 1
    progress = {"ready": "not started", "over": "over"}.get(state.stage, f"round {state.round}")
    summary = f"{state.system.id}, {counted(len(state.combatants), 'combatant')}, {progress}"
    return Head(cursor, length, revisions, digests, summary, *timed(sights, head.since), os.urandom(6).hex())


def _digest(view: View, entries: int) -> str:
    return hashlib.blake2b(msgspec.json.encode((view, entries)), digest_size=12).hexdigest()
