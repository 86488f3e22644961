"""Notice what other programs have done to any fight or link, at one cheap query while they have done nothing."""

from fracas.fight.snapshots import revisions_by_role
from fracas.model.folder import home
from fracas.store import links
from fracas.store.database import Database
from fracas.store.fights import heads_of


class Lookout:
    """It has a connection of its own, since SQLite tells a connection only of the others' commits."""

    def __init__(self) -> None:
        self._database = Database(home())

    def version(self) -> object:
        """A value that changes with every commit."""
        return self._database.data_version()

    def revisions(self, fights: list[str]) -> dict[str, dict[str, int]]:
        """By name and by role, for those of the fights that are still there."""
        with self._database.transaction():
            return {name: revisions_by_role(head) for name, head in heads_of(self._database, fights).items()}

    def revoked(self, tokens: list[str]) -> set[str]:
        with self._database.transaction():
            return links.unknown(self._database, tokens)
