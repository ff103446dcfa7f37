import pytest

from tests.service.cup import Cup
from workers import due


@pytest.fixture
def cup(real_store, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    monkeypatch.setattr("workers.publishing.archive", lambda *_: None)
    monkeypatch.setitem(due._KINDS, "final-report", lambda *_: None)
    return lambda *entrants, **terms: Cup(real_store, tmp_path, *entrants, **terms)


@pytest.fixture
def mail(post_office, monkeypatch):
    for name, value in post_office.environment.items():
        monkeypatch.setenv(name, value)
    return post_office.mail
