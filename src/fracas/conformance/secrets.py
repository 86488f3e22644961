"""Two fights that differ only in their secrets look the same to players."""

from collections.abc import Callable

import msgspec

from fracas.conformance.gifts import USING
from fracas.conformance.players import ARMED, COMMANDS, HIDING, ON_A_MAP, THE_REST, filled_in, random_answer, random_map
from fracas.conformance.trial import Broken, Trial, require
from fracas.fight.api import Fight
from fracas.model import limits
from fracas.model.combatant import GM
from fracas.model.errors import Refused
from fracas.model.view import View

LURKER, CABAL, ALIAS = "Lurk", "cabal", '"Old man"'
EVERY_COMMAND = (*COMMANDS, *ON_A_MAP, *HIDING, *USING, *THE_REST)
SECRET_GIFTS = (
    f'set Hux, {LURKER} spell_slots=3 ability="doom: area, 9d6 fire" ability="ward: when hit, +9 ac, reaction"'
)
MOVING_THE_ORDER = (
    "swap {a} {b}", "put {a} before {b}", "put {a} after {b}", "force turn {a}", "force resume {a}",
    "force trigger {a}", "delay {up}", "reroll {a} initiative", "set {a} at=11",
)  # fmt: skip


def check_secrets(trial: Trial, setup: str, roster: str, length: int) -> None:
    """The twin has other notes, other numbers and another face behind an alias, and a hidden foe who does nothing.

    Where a system says that it counts the hidden, both have that foe, and only its numbers differ.
    """
    twin = Fight(trial.seed)
    twin.do(setup)
    trial.do(setup)
    if trial.state.system.count_hidden:
        trial.do(f"add {LURKER} hidden source=none hp=5 init=9 light=99 tokens=3")
    twin.do(f"add {LURKER} hidden source=none hp=77 init=9 light=99 tokens=3")
    for fight, ogre in ((trial, 'Ogg hp=90000 note="is brave"'), (twin, 'Hux hp=70000 note="wants to run"')):
        fight.do(f'{roster.replace(" hidden", "")}\nadd {ogre} source=none alias="Old man" init=1')
    if gifts := trial.gifts(LURKER, "Ogg"):
        trial.do(gifts)
        twin.do(f"{gifts}\n{SECRET_GIFTS}")
    if trial.mapped:
        drawing = random_map(trial.dice, trial.fight.view("table"), hiding=False) + "\nplace all Z0"
        trial.do(drawing.replace('"Old man"', "Ogg"))
        twin.do(drawing.replace('"Old man"', "Hux"))
        twin.do("zone Vault hidden\nborder Vault Z0 move=blocked sight=blocked\nfixture Pit in Z0 difficult hidden")
    trial.do("start")
    twin.do("start")
    for _ in range(length):
        _let_the_lurker_pass(trial.fight, trial.do)
        _let_the_lurker_pass(twin, twin.do)
        if not any(
            who.standing and "hidden" not in who.flags and who.side == "foes" and not who.apart
            for who in trial.state.combatants.values()
        ):
            return  # a side that is all hidden has to roll with its own numbers
        seen = [who for who in trial.state.combatants.values() if who.takes_turns and not who.hidden]
        if all(trial.state.plan(who.id).away for who in seen):
            return  # only the GM's `next` for the lurker moves the twin on
        require(twin.view("table") == trial.fight.view("table"), "a secret shows in the players' view")
        if trial.dice.random() < 0.3:
            _try_on_both(trial, twin)
            continue
        if not trial.move(hiding=False):
            continue
        try:
            twin.do(trial.accepted[-1].replace("Ogg", "Hux"))
        except Refused as refusal:
            raise Broken(f"a secret made the twin refuse: {refusal}") from None


def _try_on_both(trial: Trial, twin: Fight) -> None:
    """Any command at all, from the GM or from a player, who has to get the same answer from both."""
    view, dice = trial.fight.view("table", log=0), trial.dice
    by = dice.choice([GM, *_players(view)[:1]])
    command = filled_in(dice, view, dice.choice(THE_REST if by == GM else EVERY_COMMAND))
    if (by == GM and command in ("undo", "redo", "amend last 1")) or command.startswith("reroll"):
        # These reach for the GM's last step, which must not be one of the lurker's.
        for fight in (trial.fight, twin):
            fight.do(f"damage {ALIAS} 1d4" if _outcome(fight, f"look {ALIAS}", GM)[0] else "dice auto")
    trial.tried.append(f"{command}  # from {by}")
    here, there = (_outcome(fight, command, by) for fight in (trial.fight, twin))
    if _for_the_lurker(twin) and here[0] and there[0]:  # the rest is told once the GM has played its turn
        here = True, here[1][: len(there[1])]
    require(here == there if by != GM else here[0] == there[0], f"a secret shows in the answer: {here[1]}, {there[1]}")
    trial.states.append(trial.state.copy())


def check_traces(trial: Trial, setup: str, roster: str, length: int) -> None:
    """Whatever the GM does with a hidden foe, short of revealing it, players never read its name or its side's."""
    trial.do(f"{setup}\n{roster}\nadd {LURKER} hidden source=none side={CABAL} hp=900 init=3 {ARMED}")
    if gifts := trial.gifts():
        trial.do(gifts)
    if trial.mapped:
        trial.do(random_map(trial.dice, trial.view()))
    trial.do("start")
    commands = [each for each in EVERY_COMMAND if "{" in each and not each.startswith(("reveal", "rename"))]
    for _ in range(length):
        view, dice = trial.view(), trial.dice
        if view.asks:
            trial.try_out(random_answer(dice, view, view.asks[0]))
        elif LURKER not in view.up and dice.random() < 0.4:
            trial.try_out("next")
        else:
            command = dice.choice(MOVING_THE_ORDER if dice.random() < 0.5 else commands)
            if any(who.name == LURKER for who in view.combatants):  # once it is removed, its name is mere words
                command = command.replace(dice.choice(("{a}", "{b}")), LURKER)
            trial.try_out(filled_in(dice, view, command))
        heard: list[object] = [trial.fight.view("table", log=20)]
        heard += [trial.fight.do("why\noptions\nmap", by) for by in _players(trial.fight.view("table", log=0))[:1]]
        text = msgspec.json.encode(heard).decode().casefold()
        require(LURKER.casefold() not in text and CABAL not in text, "players read of a hidden foe")


def _players(view: View) -> list[str]:
    return [who.name for who in view.combatants if "pc" in (who.flags or ())]


def _outcome(fight: Fight, command: str, by: str) -> tuple[bool, list[str]]:
    try:
        return True, fight.do(command, by)
    except Refused as refusal:
        return False, [str(refusal)]


def _let_the_lurker_pass(fight: Fight, do: Callable[[str], object]) -> None:
    for _ in range(limits.TURNS * 2):  # it may be the only one left
        if not (command := _for_the_lurker(fight)):
            return
        do(command)


def _for_the_lurker(fight: Fight) -> str:
    view = fight.view(log=0)
    if any(ask.who == LURKER and ask.kind == "wait" for ask in view.asks):
        return f"{LURKER}: declare {next(iter(view.asks[-1].options), 'wait')}"
    if view.asks and view.asks[0].text.startswith(LURKER) and "pass" in view.asks[0].options:
        return "choose pass"
    held_up = any("accept" not in ask.options for ask in view.asks)  # a player's request holds nothing up
    return "next" if view.up == [LURKER] and not held_up else ""
