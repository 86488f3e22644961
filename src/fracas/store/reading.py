"""The log as people read it: with its undos in place, and with how far each reader has got."""

import msgspec

from fracas.model.log import Bookmark, LogLine, Undone
from fracas.store.log import FightLog, entries_column
from fracas.store.records import pack, unpack


def keep_undo(log: FightLog, undone: Undone) -> None:
    """Earlier ones move back with the cursor, so that they stay in the log and in their order."""
    log.database.run("UPDATE undos SET after = ?2 WHERE fight = ?1 AND after > ?2", log.id, undone.after)
    log.database.run("INSERT INTO undos VALUES (?, ?, ?)", log.id, undone.after, pack(undone))


def undos(log: FightLog) -> list[Undone]:
    rows = log.database.run("SELECT after, undone FROM undos WHERE fight = ? ORDER BY rowid", log.id)
    return [msgspec.structs.replace(unpack(data, Undone), after=after) for after, data in rows]


def undo_lines(log: FightLog, gm: bool) -> list[LogLine]:
    sql = f"""SELECT undone, coalesce({entries_column(gm)}, 0) FROM undos
        LEFT JOIN steps ON steps.fight = undos.fight AND number = after WHERE undos.fight = ? ORDER BY undos.rowid"""
    lines = []
    for data, entry_before in log.database.run(sql, log.id):
        undone = unpack(data, Undone)
        if text := undone.gm if gm else undone.players:
            lines.append(LogLine(text, entry_before, undo=True, at=undone.at))
    return lines


def lines_after(log: FightLog, cursor: int, gm: bool, entry: int) -> list[LogLine]:
    return _merged(log.dated_lines(cursor, gm, entry), [each for each in undo_lines(log, gm) if each.after >= entry])


def news(log: FightLog, cursor: int, read: Bookmark) -> tuple[list[LogLine], Bookmark]:
    """What players have been told since, and the bookmark of one who has read it."""
    every_undo = undo_lines(log, gm=False)
    fresh = every_undo[read.undos :]
    start = min([read.entries, *(each.after for each in fresh)])
    lines = _merged(log.dated_lines(cursor, gm=False, after=start), fresh)
    return lines, Bookmark(log.entry_count(cursor, gm=False), len(every_undo))


def _merged(entries: list[LogLine], undone: list[LogLine]) -> list[LogLine]:
    return sorted(entries + undone, key=lambda line: (line.after, line.undo))


def bookmarks(log: FightLog) -> dict[str, Bookmark]:
    rows = log.database.run("SELECT reader, bookmark FROM bookmarks WHERE fight = ? ORDER BY reader", log.id)
    return {reader: unpack(data, Bookmark) for reader, data in rows}


def keep_bookmark(log: FightLog, reader: str, bookmark: Bookmark) -> None:
    log.database.run("INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?)", log.id, reader, pack(bookmark))
