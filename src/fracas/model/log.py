"""The log of a fight: one step for each `do`."""

from msgspec import Struct

from fracas.model.events import AnyEvent


class Entry(Struct, frozen=True, omit_defaults=True):
    """One line of narration, as the GM and the players were told it. Empty means not told."""

    gm: str
    players: str = ""
    event: int = 0  # its place among the step's events


class LogStep(Struct, frozen=True, omit_defaults=True):
    by: str
    text: str
    events: tuple[AnyEvent, ...]
    entries: tuple[Entry, ...] = ()
    showed_dice: bool = False
    at: int = 0  # seconds since 1970


class Undone(Struct, frozen=True, omit_defaults=True):
    """An undo or a redo. It is kept beside the steps, since it can't be one of them."""

    after: int  # the step that it is shown after
    gm: str
    players: str = ""
    at: int = 0


class Bookmark(Struct, frozen=True):
    """How much of the players' log someone has read."""

    entries: int = 0
    undos: int = 0


class LogLine(Struct, frozen=True):
    text: str
    after: int  # its own number, or for an undo that of the entry before it
    undo: bool = False
    at: int = 0
