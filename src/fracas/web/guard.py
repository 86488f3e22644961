"""What every request has to pass, and the headers on every reply."""

import re
import time

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.home import pictures
from fracas.library.document import MOST_BYTES
from fracas.model import limits
from fracas.web.addresses import PRIVATE, Addresses

MOST_BODY = 2_000_000
BURST, PER_SECOND = 200, 50  # requests on one link
MOST_SENDERS = 10_000
IMPORT, PICTURES = f"{PRIVATE}/library", (f"{PRIVATE}/pictures", f"{PRIVATE}/character/picture")
MOST_BACKUP = 4_000_000_000  # which goes to the disk as it comes
LARGER = {
    IMPORT: MOST_BYTES,
    f"{PRIVATE}/fights/restore": limits.EXPORT_BYTES,
    f"{PRIVATE}/backups/upload": MOST_BACKUP,
    **dict.fromkeys(PICTURES, pictures.MOST_BYTES),
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self.app, self.addresses = app, addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host, origin, received = headers.get("host", ""), headers.get("origin"), 0
        known = bool(re.fullmatch(r"[A-Za-z0-9._:\[\]-]+", host)) and self.addresses.answers_to(host)
        most = LARGER.get(scope["path"], MOST_BODY)
        too_much = pictures.TOO_LARGE if scope["path"] in PICTURES else ""

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > most:
                raise HTTPException(413, too_much or f"A request may be at most {most // 1_000_000} MB.")
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = {
                    "content-security-policy": POLICY.format(host=host if known else "localhost"),
                    "referrer-policy": "no-referrer",
                    "x-content-type-options": "nosniff",
                    "cache-control": "no-cache" if scope["path"].startswith("/static/") else "no-store",
                }
                if "cache-control" in Headers(raw=message["headers"]):
                    del added["cache-control"]
                message["headers"] = [*message["headers"], *((k.encode(), v.encode()) for k, v in added.items())]
            await send(message)

        if known and origin in (None, self.addresses.public or None, f"http://{host}", f"https://{host}"):
            await self.app(scope, counted, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            cause = "Another site may not use this server." if known else "Fracas does not answer to that name."
            await JSONResponse({"error": cause}, 403)(scope, receive, with_headers)


class Rate:
    """A bucket of requests for each sender, which refills with time."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def check(self, sender: str) -> None:
        if len(self._buckets) > MOST_SENDERS:
            self._buckets.clear()
        now = time.monotonic()
        left, then = self._buckets.get(sender, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._buckets[sender] = max(0, left - 1), now
        if left < 1:
            raise HTTPException(429, "That is too many requests. Wait a moment.", {"Retry-After": "1"})
