"""What each route needs: the server's shared parts, and the holder of the link that a request came with."""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from fastapi import Depends, HTTPException, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from fracas.fight.visitor import Visitor
from fracas.home.access import Access
from fracas.web.addresses import Addresses
from fracas.web.guard import Rate
from fracas.web.live import Rooms
from fracas.web.threads import on_a_thread

NO_LINK = "This link does not work. Ask the GM for a new one."
WRONG_LINK = "This link can't do that."
BEARER = HTTPBearer(
    auto_error=False,
    description="The part after /gm/, /table/, /join/ or /player/ in a link that `fracas links` prints.",
)


@dataclass
class Server:
    addresses: Addresses
    access: Access
    rooms: Rooms
    rate: Rate

    def holder(self, token: str, request: Request) -> Visitor | None:
        """Wrong guesses share their sender's rate, and so can't use up a real link's."""
        found = self.access.visitor_with(token)
        sender = request.client.host if request.client else ""
        self.rate.check(token if found else sender)
        return found


async def _server(request: Request) -> Server:
    server: Server = request.app.state.server
    return server


Shared = Annotated[Server, Depends(_server)]


async def _holder(
    server: Shared, request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(BEARER)]
) -> Visitor:
    if holder := await on_a_thread(server.holder, given.credentials if given else "", request):
        return holder
    raise HTTPException(401, NO_LINK)


Holder = Annotated[Visitor, Depends(_holder)]


def only(*roles: str) -> Any:
    """A dependency, so that the wrong link is refused before its request is even read."""

    async def check(holder: Holder) -> None:
        if holder.role not in roles:
            raise HTTPException(403, WRONG_LINK)

    return Depends(check)


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
