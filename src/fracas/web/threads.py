"""Work that would hold up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_POOL = ThreadPoolExecutor(40)  # a busy table takes one


def on_a_thread(work: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
    """Starlette's way goes round the event loop several times, which costs as much as a small command does."""
    return asyncio.get_running_loop().run_in_executor(_POOL, work, *arguments)
