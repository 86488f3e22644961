"""The initiative as an object: who holds it, and how it is lost."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.errors import Illegal
from fracas.model.events import Noted, Remembered
from fracas.model.marks import mention
from fracas.model.rule import Rule, ask, find_all, forbid, roll_of
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.turns import lineup

MISHAPS = {"lost": "is lost", "broken": "is broken", "loose": "is loose! Nobody may attack until it is caught"}


def holder(state: State, job: do.Holder) -> Rule[None]:
    system = state.next_system or state.system
    if (thing := system.object) is None:
        raise Illegal(f"There is nothing to hold under {system.id}. `system physical` has something.")
    if job.loose and thing.when_hurt != "loose":
        raise Illegal(f"The {thing.name} can't run loose. `holder none` puts it down.")
    if not job.who:
        yield Remembered(replace(state.memory, holders=(), mishap="loose" if job.loose else ""))
        yield Noted(f"The {thing.name} {MISHAPS['loose']}." if job.loose else f"Nobody holds the {thing.name}.")
        return

    bearers = find_all(state, job.who)
    an_end_is_free = len(state.memory.holders) < thing.bearers
    if an_end_is_free and len(bearers) < thing.bearers:  # one who was left holding an end keeps it
        bearers += [who for who in state.those(state.memory.holders) if who not in bearers]
    if len(bearers) != thing.bearers or len({who.side for who in bearers}) > 1:
        need = "one holder" if thing.bearers == 1 else f"{thing.bearers} bearers of one side, as in `holder Ada, Bo`"
        raise Illegal(f"The {thing.name} takes {need}.")
    for who in bearers:
        if not who.standing or who.hidden:
            raise Illegal(
                f"{who} is {'hidden' if who.standing else who.status}, and it is held openly, by one who stands."
            )
    if state.memory.mishap == "broken":
        forbid(job, f"The {thing.name} is broken.")
    caught = state.memory.mishap == "loose"
    yield Remembered(replace(state.memory, holders=tuple(who.id for who in bearers), mishap=""))
    several, one = ("catch", "catches") if caught else ("hold", "holds")
    verb = several if len(bearers) > 1 else one
    yield Noted(f"{listed(map(str, bearers))} {verb} the {thing.name}, which fills a hand.")
    if thing.reminder:
        yield Noted(thing.reminder, secret=True)
    if caught:
        yield from lineup.bring_forward(
            state, [who.id for who in state.combatants.values() if who.side == bearers[0].side and not who.apart]
        )


def truce(state: State) -> bool:
    return state.system.object is not None and state.memory.mishap == "loose"


def check_truce(state: State, job: do.Job) -> None:
    if state.system.object and truce(state):
        forbid(job, f"The {state.system.object.name} is loose, and nobody may attack until it is caught.")


def let_go(state: State, who: str) -> Rule[None]:
    if who in state.memory.holders:
        yield Remembered(replace(state.memory, holders=tuple(each for each in state.memory.holders if each != who)))
        if state.system.object:
            yield Noted(f"{mention(who)} lets go of the {state.system.object.name}.", (who,))


def when_hurt(state: State, who: str) -> Rule[None]:
    if who in state.memory.holders and state.system.object and state.system.object.when_hurt:
        yield do.RiskObject(who)


def when_violent(state: State, who: str) -> Rule[None]:
    if state.system.object and state.system.object.hates_violence:
        yield from when_hurt(state, who)


def risk(state: State, job: do.RiskObject) -> Rule[None]:
    thing = state.system.object
    if thing is None or job.who not in state.memory.holders:
        return
    who = state.combatants[job.who]
    text = f"keep the {thing.name}, on more than {thing.risk_at_most}"
    result = yield from ask(roll_of(who, "grip", thing.risk, text, retold=True))
    if result.total > thing.risk_at_most:
        yield Noted(f"{who} keeps the {thing.name}: {result.working}.")
    else:
        yield Remembered(replace(state.memory, holders=(), mishap=thing.when_hurt))
        yield Noted(f"{who} rolls {result.working}, and the {thing.name} {MISHAPS[thing.when_hurt]}.")
