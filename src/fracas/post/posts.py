"""Status posts and transcripts, and how far their readers have got."""

from msgspec import Struct

from fracas.fight import deadlines
from fracas.fight.api import Fight, ledger_of
from fracas.fight.ledger import Ledger
from fracas.model.errors import Malformed, suggest
from fracas.model.log import Bookmark, LogLine
from fracas.store import reading
from fracas.views import post
from fracas.views.markup import FORMATS, Text

# Readers of the log. A player's is their PC's id, which has no capital in it.
POSTED, POSTED_BEFORE = "Post", "Post before"


class Post(Struct, frozen=True):
    messages: list[str]
    bookmark: Bookmark


def status_post(fight: Fight, format: str) -> Post:
    """With nothing new, the last post's news is given again, so that a lost copy loses nothing."""
    form = _form(format)
    with ledger_of(fight).reading() as ledger:
        marks = reading.bookmarks(ledger.log)
        news, bookmark = news_since(ledger, marks.get(POSTED))
        return Post(messages_of(ledger, form, news or news_since(ledger, marks.get(POSTED_BEFORE))[0], {}), bookmark)


def mark_posted(fight: Fight, bookmark: Bookmark) -> None:
    with ledger_of(fight).writing() as ledger:
        if (last := reading.bookmarks(ledger.log).get(POSTED, Bookmark())) != bookmark:
            reading.keep_bookmark(ledger.log, POSTED_BEFORE, last)
            reading.keep_bookmark(ledger.log, POSTED, bookmark)


def transcript(fight: Fight, viewer: str, format: str) -> list[str]:
    form = _form(format)
    with ledger_of(fight).reading() as ledger:
        gm = ledger.audience(viewer) == "gm"
        log = reading.lines_after(ledger.log, ledger.head.cursor, gm, 0)
        return post.transcript(form, ledger.log.name, ledger.view("gm" if gm else "table", 0), log, gm)


class News(Struct, frozen=True):
    lines: list[str]
    bookmark: Bookmark


def news_for(fight: Fight, player: str) -> News:
    """What a player has not yet seen."""
    with ledger_of(fight).reading() as ledger:
        lines, bookmark = news_since(ledger, reading.bookmarks(ledger.log).get(player))
        return News([line.text for line in lines], bookmark)


def mark_seen(fight: Fight, player: str, bookmark: Bookmark) -> None:
    with ledger_of(fight).writing() as ledger:
        reading.keep_bookmark(ledger.log, player, bookmark)


def news_since(ledger: Ledger, read: Bookmark | None) -> tuple[list[LogLine], Bookmark]:
    return reading.news(ledger.log, ledger.head.cursor, read or Bookmark())


def messages_of(ledger: Ledger, form: Text, news: list[LogLine], pings: dict[str, str]) -> list[str]:
    waiting = deadlines.wait_views(ledger.sights, ledger.head.since)
    return post.post(form, ledger.log.name, ledger.view("table", 0), news, waiting, pings)


def _form(format: str) -> Text:
    if format.casefold() not in FORMATS:
        raise Malformed(f"There is no format called '{format}'. {suggest(format, FORMATS)}")
    return FORMATS[format.casefold()]
