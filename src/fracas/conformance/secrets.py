"""Two fights that differ only in their secrets look the same to players."""

from collections.abc import Callable

from fracas.conformance.players import random_map
from fracas.conformance.table import Broken, Table, require
from fracas.model import limits
from fracas.model.errors import Refused
from fracas.table.fight import Fight

LURKER = "Lurk"


def check_secrets(table: Table, setup: str, roster: str, length: int) -> None:
    """The twin has other notes, other numbers and another face behind an alias, and a hidden foe who does nothing.

    Where a system says that it counts the hidden, both have that foe, and only its numbers differ.
    """
    twin = Fight(table.seed)
    twin.do(setup)
    table.do(setup)
    if table.state.system.count_hidden:
        table.do(f"add {LURKER} hidden source=none hp=5 init=9 light=99 tokens=3")
    twin.do(f"add {LURKER} hidden source=none hp=77 init=9 light=99 tokens=3")
    for fight, ogre in ((table, 'Ogg hp=90000 note="is brave"'), (twin, 'Hux hp=70000 note="wants to run"')):
        fight.do(f'{roster.replace(" hidden", "")}\nadd {ogre} source=none alias="Old man" init=1')
    if table.mapped:
        drawing = random_map(table.dice, table.fight.view("table"), hiding=False) + "\nplace all Z0"
        table.do(drawing.replace('"Old man"', "Ogg"))
        twin.do(drawing.replace('"Old man"', "Hux"))
        twin.do("zone Vault hidden\nborder Vault Z0 move=blocked sight=blocked\nfixture Pit in Z0 difficult hidden")
    table.do("start")
    twin.do("start")
    for _ in range(length):
        _let_the_lurker_pass(table.fight, table.do)
        _let_the_lurker_pass(twin, twin.do)
        if not any(
            who.standing and "hidden" not in who.flags and who.side == "foes" and not who.apart
            for who in table.state.combatants.values()
        ):
            return  # a side that is all hidden has to roll with its own numbers
        require(twin.view("table") == table.fight.view("table"), "a secret shows in the players' view")
        if not table.move(hiding=False):
            continue
        try:
            twin.do(table.accepted[-1].replace("Ogg", "Hux"))
        except Refused as refusal:
            raise Broken(f"a secret made the twin refuse: {refusal}") from None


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
    return "next" if view.up == [LURKER] and not view.asks else ""
