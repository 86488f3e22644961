"""Balancing an encounter that is being built, with each suggestion as what the encounter would then be."""

from collections import Counter
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from fracas.home.catalog import before_the_start
from fracas.home.encounters import with_its_party
from fracas.home.outlines.parts import Outline, Troop
from fracas.home.outlines.reading import outline_of
from fracas.home.outlines.writing import write
from fracas.lab.balancing.advice import Goal, advise, in_words
from fracas.lab.balancing.ladders import Change
from fracas.lab.reports.measures import percent
from fracas.lab.reports.plan import Plan, Progress
from fracas.lab.setup import setup_of
from fracas.lab.waves import with_arrivals
from fracas.language.sentences import verb_of
from fracas.model.combatant import Combatant
from fracas.model.errors import Refused
from fracas.model.state import State
from fracas.model.text import name_key


class Remedy(Struct, frozen=True):
    words: str
    risk: str
    outline: Outline  # of the whole encounter


class Balancing(Struct, frozen=True):
    stage: Literal["running", "done", "stopped"] = "running"
    done: float = 0
    summary: list[str] = []
    remedies: list[Remedy] = []


def remedies_for(commands: str, goal: Goal, progress: Progress) -> Balancing:
    """Raises Refused."""
    plan = Plan(threads=1)  # which leaves a core for the tables
    advice = advise(setup_of(with_its_party(commands), plan.seed), goal, plan, progress)
    remedies = [
        Remedy(in_words(each), percent(each.found.risk), outline_of(applied(commands, each.change)))
        for each in advice.shown
    ]
    left_out = advice.caveats.sentences  # the verdict has them
    return Balancing("done", 1, [each for each in advice.summary if each not in left_out], remedies)


def applied(commands: str, change: Change) -> str:
    """In the counts and hit points of its `add` lines, if that gives the same fight. Otherwise as lines of its own."""
    appended = _with_lines(commands, change.lines)
    wanted, waves = _state(appended), tuple(line for line in change.lines if verb_of(line) == "wave")
    sets = tuple(line for line in change.lines if verb_of(line) in ("set", "wave"))
    for left_over, with_hp in ((waves, True), (sets, False)):
        with suppress(Refused):
            outline = _recounted(outline_of(commands), _state(commands), wanted, with_hp)
            folded = _with_lines(write(_without_waves(outline, left_over)).commands, _but_calling_off(left_over))
            if _muster(_state(folded)) == _muster(wanted):
                return folded
    return appended


def _state(commands: str) -> State:
    return setup_of(commands, Plan().seed).state()


def _with_lines(commands: str, lines: tuple[str, ...]) -> str:
    return before_the_start(commands.rstrip("\n"), "\n".join(lines))[0] + "\n" if lines else commands


def _but_calling_off(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(line for line in lines if not line.endswith(": none"))


def _without_waves(outline: Outline, lines: tuple[str, ...]) -> Outline:
    outline.troops = [each for each in outline.troops if f"wave {each.wave}: none" not in lines]
    return outline


def _recounted(outline: Outline, now: State, wanted: State, with_hp: bool) -> Outline:
    for kind in {name_key(who.kind) for who in now.combatants.values() if not who.in_party}:
        troops = [each for each in outline.troops if name_key(each.name) == kind and not each.wave]
        were, are = _of_kind(now, kind), _of_kind(wanted, kind)
        _add_to(troops, len(_maximums(are)) - len(_maximums(were)))
        if with_hp and _have_one_new_maximum(were, are):
            for troop in troops:
                troop.hp = str(_maximums(are)[0])
    outline.troops = [each for each in outline.troops if each.count != "0"]
    return outline


def _of_kind(state: State, kind: str) -> list[Combatant]:
    return [who for who in state.combatants.values() if name_key(who.kind) == kind]


def _maximums(people: list[Combatant]) -> list[int | None]:
    return [who.max_hp for who in people if not who.gone]


def _add_to(troops: list[Troop], more: int) -> None:
    """To the last. If it is fewer, the one before gives what that one lacks."""
    for troop in reversed(troops):
        if troop.count.isdecimal():
            change = max(more, -int(troop.count))
            troop.count, more = str(int(troop.count) + change), more - change


def _have_one_new_maximum(were: list[Combatant], are: list[Combatant]) -> bool:
    maximums = set(_maximums(are))
    if len(maximums) != 1 or any(who.hp_dice for who in are):
        return False
    return any(who.hp_dice for who in were) or maximums != set(_maximums(were))


def _muster(state: State) -> Counter[str]:
    """Everyone who will fight, but for what tells them from others of their kind."""
    everyone, rounds = with_arrivals(state)
    muster = Counter[str]()
    for who in (who for who in everyone.combatants.values() if not who.gone):
        hp = who.hp_dice if who.id in rounds and who.hp_dice else (who.hp, who.max_hp)  # a wave rolls as it comes
        sheet = who.kind, who.side, who.zone, who.flags, who.stats, who.words, who.weapons, who.abilities, who.presets
        muster[repr((rounds.get(who.id), hp, sheet))] += 1
    return muster
