"""The stand-in for Discord, and the real bot connected to it."""

import pytest
from stand_in import TOKEN, StandIn, point_at, until

from fracas.bot import setting_up
from fracas.bot.running import Bot


@pytest.fixture
def stand_in(monkeypatch):
    """Programs that a test starts are pointed at it too, by `luck/sitecustomize.py`."""
    with StandIn() as server:
        point_at(server.address, monkeypatch.setattr)
        monkeypatch.setenv("FRACAS_TEST_DISCORD", server.address)
        yield server
    assert server.broken == []


@pytest.fixture
def bot(stand_in, caplog):
    setting_up.keep_token(TOKEN)
    running = Bot()
    running.start()
    until(lambda: stand_in.connected, "the bot connects")
    yield running
    running.stop()
    assert [each.getMessage() for each in caplog.get_records("call") if each.name == "fracas"] == []
