"""The GM's routes for bringing files, pasted text and web pages into the library."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from fracas.home import importing
from fracas.home.importing import ImportOptions, Outcome
from fracas.language.decoding import ADVICE
from fracas.library.importing import FORMATS
from fracas.model.errors import Illegal, Malformed
from fracas.web.addresses import PRIVATE
from fracas.web.context import Shared, only, reply
from fracas.web.replies import Imported, gives

router = APIRouter(prefix=PRIVATE, tags=["Library"], dependencies=[only("gm")])
Options = Annotated[ImportOptions, Depends()]

# The readers word their advice for the command line. On the page, buttons do what it says.
ARMOUR_ADVICE = re.compile(r" (Import it again with|If not, use) --ac .*$")
ON_THE_PAGE = {ADVICE: "choose its File encoding and import it again.", FORMATS: "The formats are listed on this page."}


@router.post("/library", responses=gives(Imported))
async def bring_in(request: Request, options: Options, file: str = "pasted", several: bool = False) -> Response:
    """Import the body, in any format that `fracas import` reads. Answers with the `names` and the `report`.

    A `file` that ends in .toml is a house system, as is pasted TOML. Without `replace`, what is `in_the_way` is named
    and left as it is. Players' characters join the `party`, if one is named. With `several`, the body is a line of
    JSON that gives each file's name and size, and then the files.
    """
    body = await request.body()
    try:
        files = importing.unbundled(body) if several else [(file, body)]
        return _told(await run_in_threadpool(importing.from_files, files, options))
    except Malformed as refusal:
        raise Malformed(_for_the_page(refusal.cause), refusal.line) from None


@router.post("/library/fetch", responses=gives(Imported))
def fetch(server: Shared, options: Options, address: str = "", srd: bool = False) -> Response:
    """Import from a web `address`, or the `srd` from Open5e."""
    if server.addresses.public and not srd:  # a link must not be a way into the network of whoever hosts it
        raise Illegal("A hosted Fracas fetches only the SRD. Save that page as a file, and import the file.")
    return _told(importing.from_the_web(None if srd else address, options))


def _told(done: Outcome) -> Response:
    asks_armour = any(map(ARMOUR_ADVICE.search, done.report))
    lines = [_for_the_page(line) for line in done.report]
    return reply(Imported(done.names, lines, done.in_the_way, asks_armour, done.first))


def _for_the_page(line: str) -> str:
    for in_a_terminal, here in ON_THE_PAGE.items():
        line = line.replace(in_a_terminal, here)
    return ARMOUR_ADVICE.sub("", line)
