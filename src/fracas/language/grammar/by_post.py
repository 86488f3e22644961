"""The commands that keep a fight by post from waiting."""

import re

from msgspec.structs import replace

from fracas.language.names import Names
from fracas.language.phrase import QUOTED, Phrase
from fracas.language.verbs import ALIASES, VERBS, deed_of, verb
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.plan import Orders

GROUP = "By post"
JOINT = re.compile(rf"(?<!\w)(?:{QUOTED})|[,;]?\s*\b(then|else)\s+(?=(\w+))|(;)", re.IGNORECASE)
LENGTH = re.compile(r"([0-9]{1,5}) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?)")
SECONDS = {"m": 60, "h": 3_600, "d": 86_400}


@verb(
    GROUP,
    "queue COMMAND[, else COMMAND][; COMMAND ...]|none",
    "Ada: queue attack Grik, else attack Zib",
    players=True,
    actor=True,
)
def queue(phrase: Phrase) -> do.Command:
    """Leave the next turn to be played, and ended, when it comes. If a part can't be done then, nor its `else`, the
    turn waits for its player. A kind or a side as a target means the first of them that will do."""
    who = _planners(phrase)
    return do.SetOrders(who, _orders(phrase, who[0]))


@verb(
    GROUP,
    "standing COMMAND[, else COMMAND][; COMMAND ...]|none",
    "Ada: standing engage foes; attack foes",
    players=True,
    actor=True,
)
def standing(phrase: Phrase) -> do.Command:
    """Say what to do with each turn while `away`, or after a missed deadline. What can't be done is left out."""
    who = _planners(phrase)
    return do.SetOrders(who, _orders(phrase, who[0]), standing=True)


def _planners(phrase: Phrase) -> do.Ids:
    """All who are named, whether or not they are up."""
    return tuple(each.id for each in phrase.named_actors) or phrase.actors()


def _orders(phrase: Phrase, actor: str) -> Orders:
    text = phrase.rest("a command, or `none`")
    if text.casefold() == "none":
        return ()
    parts, start, joint = [], 0, "then"
    for found in JOINT.finditer(text):
        following = (found[2] or "").casefold()
        if found[3] or ALIASES.get(following, following) in VERBS:
            parts.append((joint, text[start : found.start()].strip()))
            start, joint = found.end(), (found[1] or "then").casefold()
    parts.append((joint, text[start:].strip()))
    parts = [(joint, part) for joint, part in parts if part and (joint, part.casefold()) != ("then", "done")]
    if not 0 < len(parts) <= limits.ORDERS:
        phrase.fail(f"Give 1 to {limits.ORDERS} commands. The turn ends by itself.")
    any_of_a_group = Phrase("", Names(replace(phrase.roster, nth=0)))
    orders: list[tuple[str, ...]] = []
    for joint, part in parts:
        if joint == "then" and orders and all(each.casefold().startswith("pass ") for each in orders[-1]):
            phrase.fail("`pass` ends the turn, so it has to come last.")
        marked = deed_of(any_of_a_group, actor, part, also=("react", "pass", "done"))[0]
        orders.append((*orders.pop(), marked) if joint == "else" and orders else (marked,))
    return tuple(orders)


@verb(GROUP, "away [NAME]", "away Ada", players=True, actor=True)
def away(phrase: Phrase) -> do.Command:
    """Wait for this one no more: their dice roll themselves, and each turn is their standing order or is skipped."""
    return do.SetAway(phrase.ids() if phrase.peek() else _own(phrase), True)


@verb(GROUP, "back [NAME]", "back Ada", players=True, actor=True)
def back(phrase: Phrase) -> do.Command:
    """End an `away`, so that the fight waits for this one again."""
    return do.SetAway(phrase.ids() if phrase.peek() else _own(phrase), False)


def _own(phrase: Phrase) -> do.Ids:
    """A player is away with all of their characters."""
    return tuple(each.id for each in phrase.named_actors) or phrase.roster.mine or phrase.actors()


@verb(GROUP, "deadline N minutes|hours|days|none", "deadline 24 hours")
def deadline(phrase: Phrase) -> do.Command:
    """Say how long a player may keep the fight waiting before `timeout` is sent for them."""
    if phrase.take("none"):
        return do.SetDeadline(0)
    length = LENGTH.fullmatch(phrase.rest("a length of time").casefold())
    if not length or not int(length[1]):
        phrase.fail("Give a whole number of minutes, hours or days.")
    return do.SetDeadline(int(length[1]) * SECONDS[length[2][0]])


@verb(GROUP, "timeout NAME", "timeout Ada")
def timeout(phrase: Phrase) -> do.Command:
    """Stop waiting, this once: their dice roll themselves, and their turn is their standing order or is skipped."""
    return do.TimeOut(phrase.ids())
