"""Moves laid out as buttons and menus. An id holds all that a press needs, so it works after a restart."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fracas.bot.fitting import BUTTON_LABEL, BUTTONS, CHOICES, LABEL, MENUS, clipped, digest
from fracas.bot.moves import END_OWN_TURN, OTHER, Move
from fracas.model.chat import Button, Menu, Option

MY_OPTIONS, STATUS, CLAIM = (
    Button("options", "My options"),
    Button("status", "Status"),
    Button("claim", "Claim a character"),
)
MORE = "more"  # begins the value of the option that turns a page
PAGE = CHOICES - 1
Controls = tuple[tuple[Menu, ...], tuple[Button, ...]]


class Press(NamedTuple):
    """The parts of an id. One that is only `drawn` has what all the controls of a message share."""

    kind: str = ""  # move, menu, a way of typing, or the id of one of the standing buttons
    turn: str = ""
    drawing: str = ""  # differs each time that controls are drawn, so a fresh button is never taken for a doubled press
    key: str = ""

    @classmethod
    def drawn(cls, fight: str, turn: str, drawing: str) -> "Press":
        """The next fight in a channel has a first turn too, which this one's buttons must not play."""
        return cls(turn=digest(fight, turn), drawing=drawing)

    @classmethod
    def of(cls, written: str) -> "Press":
        return cls(*written.split("/")[:4])

    def __str__(self) -> str:
        return "/".join(self)


def controls_for(drawn: Press, moves: Sequence[Move]) -> Controls:
    """All of one person's moves: those that get no button or menu of their own share the last menu."""
    buttons = [each for each in moves if not each.group][:BUTTONS]
    menus = [menu_of(drawn, name, group) for name, group in groups_of(moves).items()]
    return tuple(menus), tuple(button_of(drawn, each) for each in buttons)


def groups_of(moves: Sequence[Move]) -> dict[str, list[Move]]:
    groups: dict[str, list[Move]] = {}
    for each in (each for each in moves if each.group):
        groups.setdefault(each.group, []).append(each)
    rest = [each for each in moves if not each.group][BUTTONS:] + groups.pop(OTHER, [])
    while len(groups) + bool(rest) > MENUS:
        rest = groups.popitem()[1] + rest
    return groups | ({OTHER: rest} if rest else {})


def shared_controls(drawn: Press, players: dict[str, list[Move]]) -> Controls:
    """For several at once: a menu each for the first few, and buttons that are whoever's presses them."""
    menus = [menu_of(drawn, name, moves, paged=False) for name, moves in players.items() if moves][:MENUS]
    ending = [button_of(drawn, each) for moves in players.values() for each in moves if each.key == END_OWN_TURN]
    return tuple(menus), (MY_OPTIONS, *ending[:1], STATUS)


def button_of(drawn: Press, move: Move) -> Button:
    press = drawn._replace(kind=move.typing or "move", key=move.key)
    return Button(
        str(press), clipped(move.label, BUTTON_LABEL), main=move.key == END_OWN_TURN or move.typing == "faces"
    )


def pages_of(moves: Sequence[Move]) -> int:
    return -(-len(moves) // PAGE)


def menu_of(drawn: Press, name: str, moves: Sequence[Move], page: int = 0, paged: bool = True) -> Menu:
    """Where it is not `paged`, its last option brings up all of that player's own controls."""
    shown = moves if len(moves) <= CHOICES else moves[page * PAGE :][:PAGE]
    options = [
        Option(f"{each.typing or 'move'}/{each.key}", clipped(each.label, LABEL), clipped(each.note, LABEL))
        for each in shown
    ]
    if len(moves) > CHOICES:
        pages = pages_of(moves)
        following = f"{MORE}/{(page + 1) % pages}" if paged else MY_OPTIONS.id
        options.append(Option(following, "More…", f"Page {page + 1} of {pages}" if paged else ""))
    menu = Menu(str(drawn._replace(kind="menu", key=digest(name))), clipped(name, LABEL), tuple(options))
    return replace(menu, several=all(each.several for each in moves))
