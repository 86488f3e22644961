"""A real server on a free port of this machine.

Pages reach it under a made-up name, because a browser trusts loopback with things that a phone on Wi-Fi doesn't get.
"""

import socket
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import msgspec
from playwright.sync_api import expect
from programs import running

from fracas.fight.snapshots import snapshots
from fracas.fight.visitor import Visitor
from fracas.home.access import Access
from fracas.web.addresses import Addresses

HOST = "table.test"
PHONE, LAPTOP, TV = (360, 740), (1366, 768), (1920, 1080)

expect.set_options(timeout=20_000)


class Served:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.origin, self.local = f"http://{HOST}:{self.port}", f"http://127.0.0.1:{self.port}"
        self.addresses = Addresses.of(self.port, public_url=self.origin)

    def start(self):
        serve = ["serve", "--port", str(self.port), "--no-browser", "--public-url", self.origin]
        self._running = ExitStack()
        self.program = self._running.enter_context(running(serve))
        while self.program.status is None:
            try:
                with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
                    connection.request("GET", "/")  # httpx would load every certificate for each try
                    connection.getresponse().read()
            except OSError:
                time.sleep(0.02)
            else:
                return
        raise RuntimeError(f"the server did not start: {self.program.read(2).decode()}")

    def stop(self):
        with self._running:
            if self.program.folder.exists():  # it has not been stopped already
                sys.stderr.write(self.program.read(2).decode())  # which pytest shows if the test has failed

    @property
    def home(self):
        return self.addresses.home(Access().gm_token())

    def links(self, fight):
        return self.addresses.links(Access().tokens(fight))


def snapshot_of(fight, role="gm"):
    """As a page gets it."""
    return msgspec.to_builtins(snapshots(fight, [Visitor(role, "", "")])[0])


def route(name):
    return f"/api/{name}" if name in ("view", "commands") else f"/api/private/{name}"
