import pytest

from engine.table.selfplay import Selfplay
from engine.titles import TITLES


@pytest.fixture(scope="session")
def finished():
    """A whole game between bots. Tests only read it."""
    return Selfplay(TITLES["visegrad"], 1).finish()
