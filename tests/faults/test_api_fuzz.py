"""schemathesis on our own API: no 500, and every reply has the shape that the document gives."""

import copy
import json
import socket

import pytest
import schemathesis
from effort import TIMES
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from fracas import Fight
from fracas.home import catalog
from fracas.home.access import Access
from fracas.web import guard, replies
from fracas.web.addresses import Addresses
from fracas.web.app import ROUTERS, create_app

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
ROUTES = [(route.path, *route.methods) for router in ROUTERS for route in router.routes]
DOCUMENT = {}  # the same for every app, and slow to make


@pytest.fixture
def cut_off(monkeypatch):
    """A route that is added later, and reaches for the network, fails its test and reaches nothing."""
    tried = []

    def refuse(*address, **more):
        tried.append(address)
        raise OSError("the fuzzed server has no network")

    for owner, name in ((socket, "getaddrinfo"), (socket.socket, "connect"), (socket.socket, "connect_ex")):
        monkeypatch.setattr(owner, name, refuse)
    yield
    assert tried == []


@pytest.fixture
def api(monkeypatch, cut_off, path):
    monkeypatch.setattr(guard, "BURST", 10**9)
    monkeypatch.setattr(replies, "is_public", lambda path: True)
    # No address that it makes up may ever be called.
    monkeypatch.setattr("fracas.post.discord.send", lambda url, message: pytest.fail("a webhook was called"))
    monkeypatch.setattr("fracas.library.fetching._get", lambda client, url, name: b"name,hp\nNewt,4")
    monkeypatch.setattr("fracas.bot.running.Bot.start", lambda bot: None)
    Fight.create("night", f"{catalog.examples()['mill']}\nstart", seed=1).close()
    app = create_app(Addresses.of(7331, public_url="http://testserver"))
    if not DOCUMENT:
        DOCUMENT.update(json.loads(json.dumps(app.openapi())))
    schema = schemathesis.openapi.from_dict(copy.deepcopy(DOCUMENT | {"paths": {path: DOCUMENT["paths"][path]}}))
    schema.app, schema.location = app, "/api/openapi.json"
    yield schema
    for work in (app.state.runs, app.state.verdicts, app.state.balancer):
        work.stop()
    app.state.watches.stop_all()


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_route(api, path, method):
    operation, statuses = api[path][method], set()

    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]))
    @settings(
        max_examples=10 * TIMES, derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
    )
    def check(case):
        tokens = Access().tokens("night")
        case.call_and_validate(headers={"Authorization": f"Bearer {tokens.gm}"}, checks=CHECKS)
        # A made-up fight is refused at once, so the same request goes again with a real one.
        case.query = {**(case.query or {}), "fight": "night"}
        if isinstance(case.body, dict) and "fight" in case.body:
            case.body["fight"] = "night"
        elif isinstance(case.body, dict) and "/discord/" in path and "name" in case.body:
            case.body["name"] = "night"
        for token in (tokens.gm, tokens.join, tokens.players["Ada"]):
            reply = case.call_and_validate(headers={"Authorization": f"Bearer {token}"}, checks=CHECKS)
            statuses.add(reply.status_code)

    check()
    assert statuses - {401, 403}
