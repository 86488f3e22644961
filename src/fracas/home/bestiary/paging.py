"""A long list, a page at a time."""

from typing import TypeVar

from msgspec import Struct

PAGE = 50

T = TypeVar("T")


class Paging(Struct, frozen=True):
    total: int
    first: int  # the numbers of the rows that are shown, from 1
    last: int
    page: int
    pages: int


def paged(rows: list[T], page: int) -> tuple[list[T], Paging]:
    """A page past the end is the last, as when its only row has been removed."""
    pages = max(1, -(-len(rows) // PAGE))
    page = max(1, min(page, pages))
    start = (page - 1) * PAGE
    shown = rows[start : start + PAGE]
    return shown, Paging(len(rows), start + 1, start + len(shown), page, pages)
