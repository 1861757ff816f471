import pytest


@pytest.fixture(autouse=True)
def _tiny_system(jousting):
    """Most of these tests joust, since its odds can be worked out by hand."""
