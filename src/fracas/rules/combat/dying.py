"""The mechanisms for having no hit points left, and death saves. A rule set names one in `zero`."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from fracas.books.catalog import has_death_saves, rule_set_of
from fracas.model import commands as do
from fracas.model.combatant import Combatant, Status
from fracas.model.events import Changed, Healed, Meant, Noted
from fracas.model.marks import private
from fracas.model.rule import Rule, ask_all, d20_of
from fracas.model.state import State
from fracas.rules.abilities.modifiers import Given, for_save, roll_with
from fracas.rules.abilities.natural import natural
from fracas.rules.abilities.situation import CALM
from fracas.rules.abilities.triggers import use_up
from fracas.rules.combat import status


class Past(Struct, frozen=True):
    """What a wound did beyond taking the last hit point."""

    damage: int = 0
    critical: bool = False
    place: str = ""


NO_WOUND = Past()


def at_zero(state: State, who: Combatant, past: Past = NO_WOUND) -> Rule[None]:
    """For one who has just run out of hit points, or is hurt with none."""
    return MECHANISMS[rule_set_of(state).zero.mechanism](state, who, past)


def by_dropping(state: State, who: Combatant, past: Past) -> Rule[None]:
    """With death saves, a wound while down is a failure, and damage past 0 of the maximum or more kills outright."""
    zero, saves = rule_set_of(state).zero, has_death_saves(state)
    outright = past.damage > 0 and past.damage >= (who.max_hp or 0)
    if who.lingers:
        if who.standing:
            yield from status.drop(state, who, "down")
    elif who.standing:
        becomes = zero.party if who.in_party else zero.foes
        if zero.death_saves and (outright or not saves):
            becomes = "dead"
        yield from status.drop(state, who, becomes)
    elif saves:
        yield from status.change(state, who, "dead" if outright else "down")
        if not outright:
            yield from _mark(state, who.id, failures=2 if past.critical else 1)


def on_the_brink(state: State, who: Combatant, past: Past) -> Rule[None]:
    """At exactly 0, one of the party has until the round ends. Any damage past it kills."""
    zero = rule_set_of(state).zero
    becomes: Status
    if who.lingers:
        becomes = "down"
    elif past.damage:
        becomes = "dead"
    else:
        becomes = zero.party if who.in_party else zero.foes
    yield from status.drop(state, who, becomes) if who.standing else status.change(state, who, becomes)


def by_criticals(state: State, who: Combatant, past: Past) -> Rule[None]:
    if past.damage:
        yield do.Critical(who.id, past.damage, past.place)


MECHANISMS: dict[str, Callable[[State, Combatant, Past], Rule[None]]] = {
    "drop": by_dropping,
    "brink": on_the_brink,
    "criticals": by_criticals,
}


def as_round_ends(state: State) -> Rule[None]:
    if MECHANISMS[rule_set_of(state).zero.mechanism] is on_the_brink:
        for who in [each for each in state.combatants.values() if each.status == "down" and each.hp == 0]:
            if not who.lingers:
                yield Meant(who.id, do.Deed("round's end"))
                yield from status.change(state, who, "dead")


def follow_hit_points(state: State, who_id: str) -> Rule[None]:
    """Drop one who has none left, and raise one who has some again."""
    who = state.combatants[who_id]
    if who.hp == 0 and who.standing:
        yield from at_zero(state, who)
    elif who.hp != 0 and who.status != "fled":
        yield from status.change(state, who, "up")


def death_saves(state: State, job: do.DeathSaves) -> Rule[None]:
    dying = [who for who in state.those(job.who) if who.status == "down" and has_death_saves(state)]
    each = [for_save(state, who, ("death",), CALM, Given()) for who in dying]
    asked = [
        d20_of(who, "death save", roll_with(it.edge, it.bonus, it.dice), f"death save{it.why}", retold=False)
        for who, it in zip(dying, each, strict=True)
    ]
    for who, modifiers, result in zip(dying, each, (yield from ask_all(asked)), strict=True):
        face = natural(result, modifiers.edge, modifiers.bonus, modifiers.dice)
        roll = face if face in (1, 20) else max(2, min(19, int(result.total)))  # only the die itself is a 1 or a 20
        yield from use_up(state, modifiers.used)
        yield Meant(who.id, do.Deed("death save", roll))
        yield from death_save(state, who, roll)


def death_save(state: State, who: Combatant, roll: int) -> Rule[None]:
    if roll == 20:
        yield Healed(who.id, 1, None if who.hp is None else max(1, who.hp), who.taken, who.hp, by_death_save=True)
        yield from status.change(state, state.combatants[who.id], "up")
    elif roll >= 10:
        yield from _mark(state, who.id, successes=1)
    else:
        yield from _mark(state, who.id, failures=2 if roll == 1 else 1)


def _mark(state: State, who_id: str, successes: int = 0, failures: int = 0) -> Rule[None]:
    who = state.combatants[who_id]
    who = replace(who, successes=who.successes + successes, failures=min(3, who.failures + failures))
    yield Changed(who)
    tally = private(f": {who.successes} made, {who.failures} failed", who_id)
    yield Noted(f"{who}'s death saves{tally}.", (who_id,))
    if 3 in (who.successes, who.failures):
        yield from status.change(state, who, "dead" if who.failures == 3 else "stable")
