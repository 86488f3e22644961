"""What happens to fights while nobody is there: deadlines pass, and posts go out."""

from contextlib import suppress

from fracas.fight.api import Fight
from fracas.model.errors import Refused
from fracas.model.folder import home
from fracas.post.pairing import pairing_of
from fracas.post.timeouts import apply_deadline
from fracas.post.webhook import deliver, write_post
from fracas.store.database import Database
from fracas.store.fights import overdue_fights
from fracas.store.outbox import fights_with_webhooks

ROUNDS_EVERY = 5.0  # seconds


def make_rounds(serving_since: float = 0, in_discord_since: float = 0) -> list[str]:
    """Returns a line for each thing that was done. One fight's trouble holds up no other.

    The two times are since when players have been able to act: at all, and in a channel.
    """
    database = Database(home())
    with database.transaction():
        overdue, hooked = overdue_fights(database), fights_with_webhooks(database)
    database.close()
    done = []
    for name in dict.fromkeys((*overdue, *hooked)):
        with suppress(Refused), Fight.open(name) as fight:
            if name in overdue:
                since = max(serving_since, in_discord_since) if pairing_of(fight).channel else serving_since
                done += [f"{name}: {line}" for line in apply_deadline(fight, since)]
            write_post(fight)
            if sent := deliver(fight):
                done.append(f"{name}: {sent} sent to Discord.")
    return done
