"""The latest rolls, for the display to draw. Each is no more than a line of the players' log has already said."""

import re
from collections.abc import Iterator

from fracas.fight.ledger import Ledger
from fracas.fight.result import faces_of
from fracas.model.details import ShownRoll
from fracas.model.events import AnyEvent, Damaged, Noted, Rolled, StatusChanged
from fracas.model.log import Entry, LogStep
from fracas.model.marks import MENTION, PRIVATE
from fracas.model.state import State
from fracas.views.wording import Eyes

LASTS = 8  # lines of the players' log, not counting what came of a roll
FARTHEST = 100  # lines of any kind
FIGURE = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def last_rolls(ledger: Ledger) -> list[ShownRoll]:
    """The last, after the one in the line before it if there is one: an attack and its damage.

    Of several saves against one roll of damage, only that roll.
    """
    lines = _latest_lines(ledger)
    for number, step, entry in lines:
        if last := _shown(ledger.state, number, step, entry):
            break
    else:
        return []
    if (previous := next(lines, None)) is None:
        return last
    if _is_save(step, entry) and _is_save(*previous[1:]):
        cause = next((line for line in lines if not _is_save(*line[1:])), None)
        if cause and _is_damage_roll(*cause[1:]) and (damage := _shown(ledger.state, *cause)):
            return damage
    return _shown(ledger.state, *previous) + last


def _latest_lines(ledger: Ledger) -> Iterator[tuple[int, LogStep, Entry]]:
    """Newest first. Counted in the players' own lines, so that what is hidden makes no difference."""
    number, left = ledger.log.entry_count(ledger.head.cursor, gm=False), LASTS
    oldest = max(0, number - FARTHEST)
    while number > oldest:
        step = ledger.history.step(ledger.log.step_of_entry(number, gm=False))
        for entry in [each for each in reversed(step.entries) if each.players][: number - oldest]:
            yield number, step, entry
            number, left = number - 1, left - (not _came_of_a_roll(step, entry))
            if not left:
                return


def _came_of_a_roll(step: LogStep, entry: Entry) -> bool:
    """A spell has such lines for each target. It goes only by what the line itself says."""
    event = step.events[entry.event]
    if isinstance(event, Damaged):
        return bool(event.cause) or event.source not in ("", event.who)
    return isinstance(event, StatusChanged) or _is_save(step, entry)


def _is_save(step: LogStep, entry: Entry) -> bool:
    event = step.events[entry.event]
    return isinstance(event, Noted) and event.verdict in ("made", "failed")


def _is_damage_roll(step: LogStep, entry: Entry) -> bool:
    event = step.events[entry.event]
    return isinstance(event, Rolled) and event.purpose == "damage"


def _shown(state: State, number: int, step: LogStep, entry: Entry) -> list[ShownRoll]:
    event, shown = step.events[entry.event], []
    # A note's figures that are in a name, or that only some may read, don't show that a roll was told.
    told = FIGURE.findall(MENTION.sub("", PRIVATE.sub("", event.text)) if isinstance(event, Noted) else entry.players)
    for index, roll in enumerate(_rolls_told(step, entry)):
        working = Eyes(state, "gm").say(roll.working)
        total = FIGURE.findall(working)[-1:]
        if roll.dice and not roll.secret and total and total[0] in told:
            is_open = working in entry.players and (working != total[0] or _rolls_openly(state, roll))
            verdict = event.verdict if isinstance(event, Noted) else ""
            faces = faces_of(roll) if is_open else []
            shown.append(ShownRoll(f"{number} {index}", entry.players, faces, total[0], verdict))
    return shown


def _rolls_told(step: LogStep, entry: Entry) -> list[Rolled]:
    """A roll has a line of its own, or is quoted in the next note: an opposed attack quotes two."""
    event, quoted = step.events[entry.event], list[Rolled]()
    if not isinstance(event, Noted):
        return [event] if isinstance(event, Rolled) else []
    is_save = _is_save(step, entry)
    for earlier in reversed(step.events[: entry.event]):
        if is_save and not _concerns(earlier, event.about[-1]):
            continue  # several roll their saves before any is told
        if isinstance(earlier, Noted) and earlier.verdict:
            break
        if isinstance(earlier, Rolled) and earlier.retold and earlier.working and earlier.working in event.text:
            quoted.append(earlier)
    return quoted[:2][::-1]


def _concerns(event: AnyEvent, who: str) -> bool:
    if isinstance(event, Rolled):
        return who in event.members
    return isinstance(event, Noted) and who in event.about


def _rolls_openly(state: State, roll: Rolled) -> bool:
    """A bare face tells nothing of its die, whose size is one of a foe's numbers."""
    rollers = [state.combatants.get(who) for who in roll.members]
    return bool(rollers) and all(who and who.in_party for who in rollers)
