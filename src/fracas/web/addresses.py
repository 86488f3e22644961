"""Where the server listens, which names it answers to, and the links that it hands out."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import quote, urlsplit

from msgspec import Struct

from fracas.model.errors import Malformed
from fracas.table.access import Tokens

LOOPBACK = "127.0.0.1"
PRIVATE = "/api/private"  # the pages' own routes, which change with them


class Links(Struct, frozen=True):
    gm: str
    table: str
    join: str
    players: dict[str, str]


class Addresses(Struct, frozen=True):
    port: int
    lan: bool
    public: str  # the origin of a reverse proxy, or nothing
    shared: str  # the origin for players

    @classmethod
    def of(cls, port: int, lan: bool = False, public_url: str = "") -> "Addresses":
        public = _origin(public_url) if public_url else ""
        return cls(port, lan, public, public or f"http://{_on_the_network() if lan else LOOPBACK}:{port}")

    def home(self, token: str) -> str:
        return f"{self.public or f'http://{LOOPBACK}:{self.port}'}/gm/{token}"

    def links(self, tokens: Tokens) -> Links:
        return Links(
            f"{self.home(tokens.gm)}/fight?name={quote(tokens.fight, safe='')}",
            f"{self.shared}/table/{tokens.table}",
            f"{self.shared}/join/{tokens.join}",
            {name: f"{self.shared}/player/{token}" for name, token in tokens.players.items()},
        )

    def answers_to(self, host: str) -> bool:
        """A name that someone else controls could be pointed here, so only numbers and our own names pass."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        with suppress(ValueError):
            return ipaddress.ip_address(name).is_loopback or self.lan
        own = socket.gethostname().casefold().removesuffix(".local")
        return bool(name) and name in ("localhost", urlsplit(self.public).hostname, *(own, f"{own}.local") * self.lan)


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/") and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].casefold()}"
    raise Malformed(f"--public-url takes an address with no path, such as https://table.example.com, not '{url}'.")


def _on_the_network() -> str:
    """This machine's first address that phones could reach, a private one if there is any."""
    import ifaddr

    found = [
        ipaddress.ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    # Home routers use 192.168, and container bridges 172.
    usable.sort(
        key=lambda each: (not each.is_private, not str(each).startswith("192.168."), str(each).startswith("172."))
    )
    return str(usable[0]) if usable else LOOPBACK
