"""Get a file from the web, and the pages after it if it is a page of Open5e's results."""

import time
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

import httpx

from fracas.library.document import MOST_BYTES, Armour, Document
from fracas.model.errors import Malformed, StorageError

OPEN5E_SRD = "https://api.open5e.com/v2/creatures/?document__key=srd-2014&limit=50"
TIMEOUT = 30.0  # seconds of silence
DEADLINE = 120.0  # seconds for one page, however steadily it drips
PAUSES = (1.0, 2.0, 4.0)  # before each retry
LONGEST_PAUSE = 60.0
MOST_PAGES = 500

Progress = Callable[[int, int | None], None]  # records so far, and of how many


def documents_at(
    address: str, source: str, armour: Armour, progress: Progress, encoding: str = ""
) -> Iterator[Document]:
    """Raises StorageError when a page can't be had, by when the earlier ones have been yielded."""
    try:
        first = url = httpx.URL(address)
    except httpx.InvalidURL as error:
        raise Malformed(f"{address} is not a web address: {error}.") from None
    visited, records = {url}, 0
    path = PurePosixPath(first.path)
    source = source or (path.stem if path.suffix else first.host)
    with httpx.Client(timeout=TIMEOUT, follow_redirects=True, headers={"User-Agent": "Fracas"}) as client:
        while True:
            name = str(url.copy_with(userinfo=b""))
            document = Document(name, _get(client, url, name), source, armour, encoding)
            yield document
            if (page := _page(document)) is None:
                return
            records += len(page["results"])
            progress(records, page["count"] if isinstance(page.get("count"), int) else None)
            if not page.get("next"):
                return
            url = _next(first, url, page["next"])
            if url in visited or len(visited) >= MOST_PAGES:
                raise StorageError(f"The pages of {first.host} go on without end, so the import stopped at {name}.")
            visited.add(url)


def _page(document: Document) -> dict[str, Any] | None:
    try:
        whole = document.json if document.looks_like_json else None
    except Malformed:
        return None  # its reader has reported that
    return whole if isinstance(whole, dict) and isinstance(whole.get("results"), list) else None


def _next(first: httpx.URL, last: httpx.URL, link: object) -> httpx.URL:
    """Only the path and the query of the link are taken, so no page can send Fracas to another server."""
    try:
        return first.copy_with(raw_path=last.join(str(link)).raw_path)
    except httpx.InvalidURL:
        raise StorageError(f"A page of {first.host} has a broken link to the next.") from None


def _get(client: httpx.Client, url: httpx.URL, name: str) -> bytes:
    for pause in (*PAUSES, None):
        try:
            with client.stream("GET", url) as reply:
                if reply.is_success:
                    return _body(reply, name)
                cause = f"it answered {reply.status_code} {reply.reason_phrase}"
                if reply.status_code != httpx.codes.TOO_MANY_REQUESTS and not reply.is_server_error:
                    break
                asked = reply.headers.get("Retry-After", "")
                if pause is not None and asked.isascii() and asked.isdigit():
                    pause = min(LONGEST_PAUSE, max(pause, float(asked)))
        except httpx.HTTPError as error:
            cause = "it did not answer in time" if isinstance(error, httpx.TimeoutException) else str(error).rstrip(".")
        if pause is not None:
            time.sleep(pause)
    raise StorageError(f"Can't fetch {name}: {cause}.")


def _body(reply: httpx.Response, name: str) -> bytes:
    body, give_up = bytearray(), time.monotonic() + DEADLINE
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > MOST_BYTES:
            raise StorageError(f"{name} is larger than {MOST_BYTES // 1_000_000} MB.")
        if time.monotonic() > give_up:
            raise httpx.ReadTimeout("too slow")
    return bytes(body)
