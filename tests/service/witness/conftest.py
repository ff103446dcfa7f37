import pytest

from service.hosting.folder import DataFolder
from tests.service.witnessed import SigningClub, WitnessServer


@pytest.fixture
def witness():
    with WitnessServer(b"w" * 32) as server:
        yield server


@pytest.fixture
def other_witness():
    with WitnessServer(b"o" * 32) as server:
        yield server


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The host's, from which its workers take the key."""
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path / "data"))
    folder = DataFolder(tmp_path / "data")
    folder.adopt(bytes(range(32)))
    return folder


@pytest.fixture
def club(real_store, witness, other_witness, folder, monkeypatch):
    monkeypatch.setenv("HEXLOG_WITNESSES", f"{witness.url},{other_witness.url}")
    return SigningClub(real_store, witness)
