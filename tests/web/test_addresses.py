"""Which address goes into players' links, on a made-up machine. Its server listens only on loopback."""

import json
import socket
import sys
import threading
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn
from browsing import violations
from playwright.sync_api import expect
from typer.testing import CliRunner

from fracas import Fight, Refused
from fracas.cli.commands import app
from fracas.home.access import Access
from fracas.web.addresses import Addresses
from fracas.web.app import create_app

OWN = {"lo": "127.0.0.1", "VirtualBox": "192.168.56.1", "VPN": "10.8.0.2", "Wi-Fi": "10.0.0.7", "idle": "169.254.1.1"}
pytestmark = pytest.mark.skipif(sys.version_info >= (3, 15), reason="the routes can't be read")


@pytest.fixture(autouse=True)
def routes(monkeypatch):
    cards = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in OWN.items()]
    table = {"default": {socket.AF_INET: ("10.0.0.1", "Wi-Fi")}}
    monkeypatch.setattr("ifaddr.get_adapters", lambda: cards)
    monkeypatch.setattr("netifaces.gateways", lambda: table)
    monkeypatch.setattr("netifaces.ifaddresses", lambda name: {socket.AF_INET: [{"addr": OWN[name]}]})
    Fight.create("den", "add Ada pc").close()
    return table


@pytest.fixture
def served(routes):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        addresses = Addresses.of(listener.getsockname()[1], lan=True)
        server = uvicorn.Server(uvicorn.Config(create_app(addresses), log_level="error", ws="websockets-sansio"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield SimpleNamespace(origin=f"http://127.0.0.1:{addresses.port}", addresses=addresses)
        server.should_exit = True
        thread.join()


def join_link(*flags):
    printed = CliRunner().invoke(app, ["links", "den", "--json", *flags], catch_exceptions=False).stdout
    return json.loads(printed)["join"]


def test_the_default_route_s_address_is_used_unless_another_is_named(routes):
    assert join_link("--lan").startswith("http://10.0.0.7:7331/")
    assert join_link("--lan", "--address", "10.8.0.2").startswith("http://10.8.0.2:7331/")
    routes["default"] = {}
    assert join_link("--lan").startswith("http://192.168.56.1:7331/")


def test_an_address_that_can_t_work_is_refused():
    with pytest.raises(Refused, match=r"It has 10.0.0.7 \(Wi-Fi\), 192.168.56.1 \(VirtualBox\), 10.8.0.2 \(VPN\)\."):
        join_link("--lan", "--address", "10.0.0.8")
    for flags in ((), ("--lan", "--public-url", "https://table.test")):
        with pytest.raises(Refused, match="goes with --lan"):
            join_link("--address", "10.0.0.7", *flags)


def test_the_gm_picks_another_for_the_links_and_the_code(served, visit):
    page = visit(served.addresses.links(Access().tokens("den")).gm)
    code = page.get_by_alt_text("QR code")
    players = page.get_by_role("button", name="Players", exact=True)
    players.click()
    tail = f":{served.addresses.port}/join/{Access().tokens('den').join}"
    expect(page.get_by_role("textbox", name="Join link")).to_have_value(f"http://10.0.0.7{tail}")
    first = code.screenshot()
    page.get_by_label("try another address").select_option(label="10.8.0.2 (VPN)")
    expect(page.get_by_role("textbox", name="Join link")).to_have_value(f"http://10.8.0.2{tail}")
    assert code.screenshot() != first and violations(page) == []
    page.reload()
    players.click()
    expect(page.get_by_label("try another address")).to_have_value("10.8.0.2")
