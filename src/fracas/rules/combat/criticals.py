"""Damage past 0 under rules in which one fights on there: a d100 settles it, or for the party the GM does."""

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.model import commands as do
from fracas.model.combatant import Combatant, Status
from fracas.model.events import Meant, Noted
from fracas.model.marks import private
from fracas.model.rule import Rule, ask, ruling
from fracas.model.state import State
from fracas.rules.combat import status
from fracas.rules.engine.gm_dice import gm_roll

RULINGS: dict[str, Status] = {"fights on": "up", "down": "down", "dead": "dead"}


def settle(state: State, job: do.Critical) -> Rule[None]:
    who = state.combatants.get(job.who)
    if not who or who.gone or who.hp or state.falling.get(who.id) == "dead" or not rule_set_of(state).zero.fights_on:
        return
    what = f"a{private(f' +{job.size}', who.id)} critical{f' to the {job.place}' if job.place else ''}"
    if who.in_party and state.options.get("criticals") != "sudden":
        answer = yield from ask(ruling(f"{who} takes {what}. What does the book say?", tuple(RULINGS), (who.id,)))
        deed, working = do.Deed("critical", word=answer.option), ""
    else:
        asked = gm_roll([who], "critical", "d100", f"{what} for {who}")
        roll = yield from ask(replace(asked, retold=True))
        deed = do.Deed("critical", int(roll.total))
        working = f": {roll.working}{private(f', where {deadly_from(state, job.size)} or more kills', who.id)}"
    lives = ", and fights on" if who.standing and outcome(state, deed, job.size) == "up" else ""
    yield Noted(f"{who} takes {what}{working}{lives}.", (who.id,))
    yield Meant(who.id, deed)
    yield from suffer(state, who, deed, job.size)


def deadly_from(state: State, size: int) -> int:
    table = rule_set_of(state).zero.deadly_from
    return table[min(size, len(table)) - 1]


def outcome(state: State, deed: do.Deed, size: int) -> Status:
    if deed.word:
        return RULINGS[deed.word]
    return "dead" if deed.amount >= deadly_from(state, size) else "up"


def suffer(state: State, who: Combatant, deed: do.Deed, size: int) -> Rule[None]:
    if (becomes := outcome(state, deed, size)) != "up":
        yield from status.drop(state, who, becomes) if who.standing else status.change(state, who, becomes)
