import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True, scope="session")
def _scratch_home(tmp_path_factory):
    """No test may touch the real data folder."""
    os.environ["HARDTURN_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def jousting(monkeypatch):
    """Installs the tiny worked system, by putting its entry point on the path."""
    monkeypatch.syspath_prepend(Path(__file__).parent / "conformance")
