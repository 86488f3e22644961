"""Who a link lets in, and as what."""

import re
from contextlib import closing

from msgspec import Struct

from fracas.fight.opening import fight_name
from fracas.fight.visitor import Visitor
from fracas.model.errors import Illegal, suggest
from fracas.model.folder import home
from fracas.model.text import name_key
from fracas.store import links
from fracas.store.database import Database
from fracas.store.log import FightLog
from fracas.views.wording import Eyes


class Tokens(Struct, frozen=True):
    fight: str
    gm: str
    table: str
    join: str
    players: dict[str, str]


class Access:
    """Every request waits for `pass_of`, so nothing else uses its connection."""

    def __init__(self) -> None:
        self._database = Database(home())

    def visitor_with(self, token: str) -> Visitor | None:
        if not re.fullmatch(r"[A-Za-z0-9_-]{24}", token):
            return None
        with self._database.transaction():
            found = links.holder_of(self._database, token)
        return Visitor(*found) if found else None

    def gm_token(self) -> str:
        with closing(Database(home())) as database:
            return _tokens(database, None, [("gm", "")])[0]

    def tokens(self, fight: str) -> Tokens:
        with closing(Database(home())) as database:
            log, pcs = _with_pcs(database, fight)
            wanted = [("gm", ""), ("table", ""), ("join", ""), *(("player", who) for who in pcs.values())]
            gm, table, join, *players = _tokens(database, log, wanted)
        return Tokens(log.name, gm, table, join, dict(zip(pcs, players, strict=True)))

    def revoke(self, fight: str, whose: str) -> None:
        """A player's takes the join link with it, since that would hand out the new one."""
        with closing(Database(home())) as database:
            (log, pcs), wanted = _with_pcs(database, fight), name_key(whose)
            who = next((who for name, who in pcs.items() if name_key(name) == wanted), None)
            roles = {"gm": ["gm"], "table": ["table"], "join": ["join"], "all": ["table", "join", "player"]}
            if who is None and wanted not in roles:
                raise Illegal(f"There is no link for '{whose}'. {suggest(whose, [*roles, *pcs])}")
            revoked = roles[wanted] if who is None else ["join"]
            with database.transaction(write=True):
                log.head()  # which raises if the fight has gone meanwhile
                if who is not None:
                    links.forget(database, "player", log.id, who)
                for role in revoked:
                    links.forget(database, role, _opens(role, log))


def _tokens(database: Database, log: FightLog | None, wanted: list[tuple[str, str]]) -> list[str]:
    """For each role and PC. It takes the write lock only if one has yet to be made."""
    with database.transaction():
        found = [links.made(database, role, _opens(role, log), who) for role, who in wanted]
    if all(found):
        return [token for token in found if token]
    with database.transaction(write=True):
        if log:
            log.head()  # which raises if the fight has gone meanwhile
        return [links.token_for(database, role, _opens(role, log), who) for role, who in wanted]


def _opens(role: str, log: FightLog | None) -> int:
    return log.id if log and role != "gm" else links.EVERY_FIGHT


def _with_pcs(database: Database, fight: str) -> tuple[FightLog, dict[str, str]]:
    with database.transaction():
        log = FightLog.find(database, fight_name(fight))
        return log, _pcs(log)


def _pcs(log: FightLog) -> dict[str, str]:
    eyes = Eyes(log.state_at(log.head().cursor), "table")
    return {eyes.name(who): who.id for who in eyes.state.combatants.values() if "pc" in who.flags and eyes.sees(who)}
