"""Who a link lets in, and as what."""

import re

from msgspec import Struct

from fracas.model.errors import Illegal, suggest
from fracas.model.home import home
from fracas.model.text import name_key
from fracas.store import links
from fracas.store.database import Database
from fracas.store.log import FightLog
from fracas.table.fight import fight_name
from fracas.views.wording import Eyes


class Pass(Struct, frozen=True):
    """The GM's has no fight, since it opens them all. `join` only lets its holder pick a character."""

    role: str  # gm, table, join or player
    fight: str
    who: str


class Tokens(Struct, frozen=True):
    fight: str
    gm: str
    table: str
    join: str
    players: dict[str, str]


class Access:
    def __init__(self) -> None:
        self._database = Database(home())

    def pass_of(self, token: str) -> Pass | None:
        if not re.fullmatch(r"[A-Za-z0-9_-]{24}", token):
            return None
        with self._database.transaction():
            found = links.holder_of(self._database, token)
        return Pass(*found) if found else None

    def gm_token(self) -> str:
        with self._database.transaction(write=True):
            return links.token_for(self._database, "gm", links.EVERY_FIGHT)

    def tokens(self, fight: str) -> Tokens:
        gm, database = self.gm_token(), self._database
        with database.transaction(write=True):
            log = FightLog.find(database, fight_name(fight))
            players = {name: links.token_for(database, "player", log.id, who) for name, who in _pcs(log).items()}
            table, join = (links.token_for(database, role, log.id) for role in ("table", "join"))
        return Tokens(log.name, gm, table, join, players)

    def revoke(self, fight: str, whose: str) -> None:
        """A player's takes the join link with it, since that would hand out the new one."""
        with self._database.transaction(write=True):
            log = FightLog.find(self._database, fight_name(fight))
            pcs, wanted = _pcs(log), name_key(whose)
            who = next((who for name, who in pcs.items() if name_key(name) == wanted), None)
            roles = {"gm": ["gm"], "table": ["table"], "join": ["join"], "all": ["table", "join", "player"]}
            if who is None and wanted not in roles:
                raise Illegal(f"There is no link for '{whose}'. {suggest(whose, [*roles, *pcs])}")
            if who is not None:
                links.forget(self._database, "player", log.id, who)
            for role in ["join"] if who is not None else roles[wanted]:
                links.forget(self._database, role, links.EVERY_FIGHT if role == "gm" else log.id)


def _pcs(log: FightLog) -> dict[str, str]:
    eyes = Eyes(log.state_at(log.head().cursor), "table")
    return {eyes.name(who): who.id for who in eyes.state.combatants.values() if "pc" in who.flags and eyes.sees(who)}
