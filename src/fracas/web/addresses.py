"""Where the server listens, which names it answers to, and the links that it hands out."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import quote, urlsplit

from msgspec import Struct

from fracas.home.access import Tokens
from fracas.model.errors import Malformed
from fracas.web.adapters import adapters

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
    def of(cls, port: int, lan: bool = False, public_url: str = "", address: str = "") -> "Addresses":
        if address and (public_url or not lan):
            raise Malformed("--address goes with --lan, and not with --public-url.")
        public = _origin(public_url) if public_url else ""
        return cls(port, lan, public, public or f"http://{_on_the_network(address) if lan else LOOPBACK}:{port}")

    @property
    def address(self) -> str:
        """The one in players' links."""
        return urlsplit(self.shared).hostname or ""

    @property
    def has_a_choice(self) -> bool:
        return self.lan and not self.public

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
        on_the_lan = (own, f"{own}.local") if self.lan else ()
        return bool(name) and name in ("localhost", urlsplit(self.public).hostname, *on_the_lan)


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/") and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].casefold()}"
    raise Malformed(f"--public-url takes an address with no path, such as https://table.example.com, not '{url}'.")


def _on_the_network(wanted: str) -> str:
    found = adapters()
    if not wanted:
        return found[0].address if found else LOOPBACK
    if wanted not in (each.address for each in found):
        own = ", ".join(f"{each.address} ({each.name})" for each in found) or "none, as it is on no network"
        raise Malformed(f"'{wanted}' is not an address of this machine. It has {own}.")
    return wanted
