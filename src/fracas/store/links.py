"""The secret part of each link. Call these inside a transaction."""

import json
import secrets

from fracas.store.database import Database

EVERY_FIGHT = 0
TOKEN_BYTES = 18


def made(database: Database, role: str, fight: int, who: str = "") -> str | None:
    row = database.run("SELECT token FROM links WHERE role = ? AND fight = ? AND who = ?", role, fight, who).fetchone()
    return str(row[0]) if row else None


def token_for(database: Database, role: str, fight: int, who: str = "") -> str:
    """Made the first time that it is asked for."""
    if token := made(database, role, fight, who):
        return token
    token = secrets.token_urlsafe(TOKEN_BYTES)
    database.run("INSERT INTO links VALUES (?, ?, ?, ?)", token, role, fight, who)
    return token


def holder_of(database: Database, token: str) -> tuple[str, str, str] | None:
    """The role, the fight's name and the PC's id."""
    sql = "SELECT role, coalesce(name, ''), who FROM links LEFT JOIN fights ON fights.id = fight WHERE token = ?"
    row: tuple[str, str, str] | None = database.run(sql, token).fetchone()
    return row


def unknown(database: Database, tokens: list[str]) -> set[str]:
    sql = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT token FROM links)"
    return {token for (token,) in database.run(sql, json.dumps(tokens))}


def forget(database: Database, role: str, fight: int, who: str | None = None) -> None:
    database.run("DELETE FROM links WHERE role = ? AND fight = ? AND who = coalesce(?, who)", role, fight, who)
