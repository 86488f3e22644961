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
