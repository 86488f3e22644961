"""Two rounds of a small fight under a system, played by the real rules, to show a GM what the system does."""

import secrets
from contextlib import closing, suppress
from itertools import pairwise
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from fracas.fight.api import Fight, ledger_of, present_state
from fracas.initiative.catalog import on_trial
from fracas.initiative.validation import stats_of
from fracas.language.traits import KEYS
from fracas.model.combatant import FLAGS, GM
from fracas.model.errors import Refused
from fracas.model.events import AnyEvent, Declared, Noted, Remembered, Rolled, RoundBegan, StepBegan
from fracas.model.state import State
from fracas.model.stats import stat, word
from fracas.model.system import System
from fracas.model.text import number
from fracas.model.view import AskView, View
from fracas.views.fight import eyes_of

ROUNDS, MOST_MOVES = 2, 80
CAST = """\
add Ada pc hp=30 dex=15 wis=9 a=2 light=30 load=3 class=fighter init_dice=2 seat=2
add Bram pc slow hp=24 dex=9 wis=16 load=8 class=cleric seat=1
add Cyra pc hp=16 dex=13 wis=12 load=4 class=magic-user seat=3
add 2 Goblin source=none hp=8 dex=14 pace=fast size=small darkvision
add Ogre source=none boss hp=40 dex=8 pace=big size=large light=10
damage Bram 12"""
ROLLS_SHOWN = ("initiative", "card", "token")  # by the steps already


class SampleMember(Struct):
    name: str
    side: str
    stats: list[str] = []  # those that the system reads


class SampleStep(Struct):
    """Who acts and why; or, with nobody, something that happens."""

    who: list[SampleMember]
    words: list[str]
    label: str = ""
    mode: str = ""


class SampleRounds(Struct):
    cast: list[SampleMember]
    rounds: list[list[SampleStep]]
    trouble: str = ""  # why it stopped early


def sample(system: System, seed: int) -> SampleRounds:
    played, dice = SampleRounds([], [[] for _ in range(ROUNDS)]), Random(seed)
    trial = replace(system, id=f"sample-{secrets.token_hex(8)}")  # so that no real fight finds it meanwhile
    with closing(Fight(seed % 2**64)) as fight:
        try:
            with on_trial(trial):
                fight.do(f"system {trial.id}\n{CAST}")
            _make_up_stats(fight, system, dice)
            played.cast = _cast(present_state(fight), system)
            _play(fight, system, dice, played.rounds)
        except Refused as refusal:
            played.trouble = refusal.cause
    return played


def _make_up_stats(fight: Fight, system: System, dice: Random) -> None:
    """A stat of the GM's own would be 0 for everyone, which shows nothing."""
    names = [who.name for who in fight.view(log=0).combatants]
    for own in [each for each in stats_of(system) if each not in (*KEYS, *FLAGS)][:10]:
        with suppress(Refused):  # a word that commands have another use for
            fight.do("\n".join(f"set {name} {own}={dice.randint(1, 6)}" for name in names))


def _cast(state: State, system: System) -> list[SampleMember]:
    cast, read = [], stats_of(system)
    for who in state.combatants.values():
        given = [name for name in read if name in who.stats or word(who, name) or stat(who, name)]
        stats = [f"{name} {word(who, name) or number(stat(who, name))}" for name in given]
        flags = [name for name in read if name in who.flags]
        cast.append(SampleMember(who.name, who.side, [*stats, *flags, f"hp {who.hp}/{who.max_hp}"]))
    return cast


def _play(fight: Fight, system: System, dice: Random, rounds: list[list[SampleStep]]) -> None:
    command, at = "holder Ada\nstart" if system.object else "start", 1
    for _ in range(MOST_MOVES):
        for event, line in _told(fight, command):
            if isinstance(event, RoundBegan):
                at = event.round
            if at <= ROUNDS and _is_news(event):
                rounds[at - 1].append(SampleStep([], [line]))
        view = fight.view(log=0)
        if at > ROUNDS or not (view.asks or view.up):
            return
        if not view.asks:
            rounds[at - 1].append(_step(present_state(fight), view))
        command = _answer(view, view.asks[0], dice) if view.asks else "next"
    rounds[min(at, ROUNDS) - 1].append(SampleStep([], ["And so on."]))


def _told(fight: Fight, command: str) -> list[tuple[AnyEvent, str]]:
    """Do it, and give each of the GM's lines with its event, but for the idle notes."""
    before = present_state(fight)
    fight.do(command)
    ledger = ledger_of(fight)
    step = ledger.history.step(ledger.head.cursor)
    idle = _idle_notes(before, step.events)
    return [(step.events[each.event], each.gm) for each in step.entries if each.gm and each.event not in idle]


def _idle_notes(before: State, events: tuple[AnyEvent, ...]) -> set[int]:
    """The places of those that say nothing of the system. A note has only words, so each is known by its neighbour."""
    idle, derived = set(), before.memory.told
    for place, pair in enumerate(pairwise(events)):
        match pair:
            case Noted(), RoundBegan(round=1):  # that the fight begins
                idle.add(place)
            case Declared(), Noted():  # the same again, as players hear it
                idle.add(place + 1)
            case Noted(), Remembered(memory=memory) if memory.told != derived:  # stats that this cast was not given
                idle.add(place)
                derived = memory.told
    return idle


def _is_news(event: AnyEvent) -> bool:
    if isinstance(event, Rolled):
        return event.purpose not in ROLLS_SHOWN
    return not isinstance(event, RoundBegan | StepBegan)


def _step(state: State, view: View) -> SampleStep:
    step, eyes = state.order[state.at], eyes_of(state, GM)
    whys = (eyes.say(place.why) for who in step.who for place in state.places.get(who, ()) if place.key == step.key)
    reasons = [why for why in dict.fromkeys(whys) if why and not why.endswith(": ")]
    shown = next((each for each in view.steps if each.when == "now"), None)
    return SampleStep(
        [SampleMember(who.name, who.side) for who in view.combatants if who.name in view.up],
        ["drawn from the bag"] if step.token else reasons,
        shown.label if shown else "",
        shown.mode if shown else "",
    )


def _answer(view: View, ask: AskView, dice: Random) -> str:
    """As a table might."""
    if ask.kind == "choice":
        return f"choose {dice.choice(ask.options)}"
    if view.props.questions is not None:
        return "act" if dice.random() < 0.3 else "ask What is it?"
    if ask.who == "all" or not ask.options:
        return "next"
    return f"{ask.who}: declare {dice.choice(ask.options)}"
