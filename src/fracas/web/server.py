"""`fracas serve`."""

import asyncio
import gc
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from fracas.home.access import Access
from fracas.home.safekeeping import back_up_aside
from fracas.model.errors import Illegal
from fracas.web.addresses import LOOPBACK, Addresses
from fracas.web.app import create_app

MOST_CONNECTIONS = 900  # under the usual limit on open files
# Seconds for which a busy thread keeps the GIL from one that wants it. A command lets go of it some hundreds of times,
# mostly for SQLite, so at Python's usual 5 ms it would take seconds beside one table's long step.
SWITCH = 0.000_1
# New objects between collections. At Python's usual 700, a long step sets off full ones, which stop every table.
GARBAGE = 10_000
GOODBYE = 2  # seconds that a client has to take what is being sent to it, when the server stops


class QuietServer(uvicorn.Server):
    """Uvicorn's own time limit cancels the requests, each with a traceback. Hanging up lets them end by themselves."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GOODBYE, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


class CompressingSocket(WebSocketsSansIOProtocol):
    """A view is much like the last. With a window that reaches back to that one, it packs faster and smaller."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        deflate = ServerPerMessageDeflateFactory(
            client_max_window_bits=12, compress_settings={"level": 3, "memLevel": 5}
        )
        self.conn.available_extensions = [deflate]
        super().connection_made(transport)


def run(addresses: Addresses, say: Callable[[list[str]], None], browser: bool) -> None:
    try:
        listener = socket.create_server(("" if addresses.lan else LOOPBACK, addresses.port), backlog=512)
    except OSError as error:
        cause = f"Can't listen on port {addresses.port}: {error.strerror}."
        raise Illegal(f"{cause} If Fracas is not already running, choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # With no access log, no link is ever written to one.
    config = uvicorn.Config(
        create_app(addresses), log_level="error", access_log=False, server_header=False, ws=CompressingSocket,
        ws_max_size=1024, limit_concurrency=MOST_CONNECTIONS,
    )  # fmt: skip
    home = addresses.home(Access().gm_token())
    phones = "Phones on this network can join." if addresses.lan else "To let phones in, run: fracas serve --lan"
    advice = [] if addresses.public else [phones]
    say([f"The GM's link, to be kept from players: {home}", *advice, "Ctrl-C stops it."])
    if browser:
        threading.Thread(target=webbrowser.open, args=(home,), daemon=True).start()
    sys.setswitchinterval(SWITCH)
    back_up_aside()
    gc.freeze()  # or each full collection would go through all that has been imported
    gc.set_threshold(GARBAGE)
    with suppress(KeyboardInterrupt):
        QuietServer(config).run([listener])
