import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the user's own fights."""
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
