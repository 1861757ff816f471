import pytest

from tests.web.served import serving


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HARDTURN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def served(home):
    with serving() as server:
        yield server
