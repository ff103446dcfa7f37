import pytest

from tests.engine.playing import whole_game


@pytest.fixture(scope="session")
def finished():
    return whole_game()
