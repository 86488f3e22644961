"""The library's page with 20,000 creatures, against one with only those that ship. It fails past a limit."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, islice, product

import httpx
import tables
from measure import compare
from msgspec.structs import replace
from run import SYLLABLES

from fracas.home.access import Access
from fracas.home.library import open_library
from fracas.library import srd

CREATURES, TURNS, MOST = 20_000, 31, 5
LISTS: dict[str, dict[str, str | int]] = {
    "The last page of all": {"page": 999},
    "Filtering by challenge, type and rules": {"least": 1, "most": 8, "type": "beast", "rules": "5e"},
    "A search for one letter": {"words": "r"},
    "A misspelt search": {"words": "grakmr thuzibb"},
}


@contextmanager
def library_of(size: int) -> Iterator[httpx.Client]:
    """The SRD's monsters over and over, under other names and from 40 sources, on a server of their own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["FRACAS_HOME"] = home
        monsters = [srd.named(name)[0] for name in dict.fromkeys(each.name for each in srd.outlines())]
        names = (f"{a}{b} {c}{d}".title() for a, b, c, d in islice(product(SYLLABLES, repeat=4), size))
        made = [replace(monsters[at % len(monsters)], name=it, source=f"Tome {at % 40}") for at, it in enumerate(names)]
        with open_library(write=True) as library:
            library.creatures.keep(made)
        headers = {"Authorization": f"Bearer {Access().gm_token()}"}
        with tables.server() as server:
            address = f"http://127.0.0.1:{server.port}/api/private/library"
            with httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=120) as client:
                yield client


def showing(client: httpx.Client, query: dict[str, str | int]) -> Callable[[], None]:
    """The page's two requests: the list, and the stat block of its first row."""

    def show() -> None:
        rows = client.get("/creatures", params=query).raise_for_status().json()["rows"]
        first = rows[0] if rows else {"name": "Goblin", "rules": "5e", "source": "srd"}
        client.get("/creature", params=first).raise_for_status()

    return show


def saving(client: httpx.Client) -> Callable[[], None]:
    goblin = {"name": "Goblin", "rules": "5e", "source": "starter"}
    form, hit_points = client.get("/creature", params=goblin).json()["form"], count(100)

    def save() -> None:
        form["figures"]["hp"] = str(next(hit_points))
        client.post("/creature", json={"form": form, "origin": goblin}).raise_for_status()
        showing(client, {"words": "goblin"})()

    return save


def main() -> int:
    with ExitStack() as stack:
        few, many = (stack.enter_context(library_of(size)) for size in (0, CREATURES))
        for client, size in ((few, 0), (many, CREATURES)):
            start = time.perf_counter()
            showing(client, {})()
            print(f"The first list after the server starts, with {size:,} added: {time.perf_counter() - start:.2f} s")
        print("| What | Median times | Ratio | Limit |\n| --- | --- | --- | --- |")
        ratios = [compare(what, showing(few, it), showing(many, it), MOST, TURNS) for what, it in LISTS.items()]
        ratios.append(compare("Saving an edit, and listing again", saving(few), saving(many), MOST, TURNS))
        print(*ratios, sep="\n")
    return int(not all(each.holds for each in ratios))


if __name__ == "__main__":
    sys.exit(main())
