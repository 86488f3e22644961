"""What someone has left to be done in their turn, so that nobody has to wait for them."""

from msgspec import Struct

Choice = tuple[str, ...]  # a command and its fallbacks, with the names marked
Orders = tuple[Choice, ...]


class Plan(Struct, frozen=True, omit_defaults=True):
    queued: Orders = ()
    standing: Orders = ()
    away: bool = False
    left: Orders | None = None  # the rest of a turn that is being played for them
    last: Choice = ()  # the part before that, whose attack may have more swings
    absent: bool = False  # that turn ends whatever can't be done in it


def written(orders: Orders) -> str:
    return "; ".join(", else ".join(choice) for choice in orders)
