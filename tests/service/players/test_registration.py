"""Registration that is open, closed or by invitation."""

import pytest
from click.testing import CliRunner

from service.cli import main
from service.errors import CannotHost
from service.hosting.folder import DataFolder
from service.players.registration import invite
from service.settings import Settings
from tests.service.club import Club, problem
from tests.service.cup import Cup


def set_mode(club, monkeypatch, mode):
    monkeypatch.setenv("HEXLOG_REGISTRATION", mode)
    club.restart()
    assert club.get(None, "/v1/registration").json == {"registration": mode}


def register(club, name, invitation=None):
    return club.post(None, "/v1/players", {"name": name, "invitation": invitation})


def test_while_it_is_closed_only_the_operator_registers_anyone(club, monkeypatch, redis_url):
    set_mode(club, monkeypatch, "closed")
    assert problem(register(club, "eva", invite(club.store, 1))) == (403, "registration-closed")
    runner = CliRunner(env={"HEXLOG_REDIS_URL": redis_url})
    club.tokens["eva"] = runner.invoke(main, ["enrol", "eva"]).stdout.strip()
    assert club.get("eva", "/v1/me").json["name"] == "eva"
    assert "is taken" in runner.invoke(main, ["enrol", "Eva"]).stderr


def test_a_code_registers_one_player(store, monkeypatch):
    set_mode(club := Club(store), monkeypatch, "invitation")
    code = invite(store, 1)
    assert problem(register(club, "eva")) == (403, "invitation-needed")
    assert problem(register(club, "anna", "0" * 24)) == (403, "bad-invitation")
    assert problem(register(club, "anna", code)) == (409, "name-taken")
    assert code not in repr(club.contents())
    assert register(club, "eva", f" {code.upper()} ").status_code == 201
    assert problem(register(club, "fred", code)) == (403, "bad-invitation")


def test_a_rosters_code_registers_if_the_operator_allows(real_store, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    cup = Cup(real_store, tmp_path, open=False, entrants=())
    club = cup.club
    invited = club.post("judit", f"{cup.path}/roster", b"name\nEva\nFred").json["invitations"]
    eva, fred = (each["code"] for each in invited)
    assert cup.order("judit", "withdraw", player="Fred").status_code == 200
    set_mode(club, monkeypatch, "invitation")
    assert problem(register(club, "eva", eva)) == (403, "bad-invitation")
    set_mode(club, monkeypatch, "roster")
    club.restart(DataFolder(tmp_path).signer())
    assert problem(register(club, "fred", fred)) == (403, "bad-invitation")
    club.tokens["eva"] = register(club, "eva", eva).json["token"]
    assert problem(register(club, "twin", eva)) == (403, "bad-invitation")
    assert cup.order("eva", "enter", invitation=eva).status_code == 200


@pytest.mark.parametrize(
    "name", ["REGISTRATION", "REGISTRATIONS_A_DAY", "RATE_LIMIT", "TRUSTED_PROXIES", "LOG_LEVEL"]
)
def test_a_bad_setting_is_named(name):
    with pytest.raises(CannotHost, match=f"HEXLOG_{name} must"):
        Settings.read({f"HEXLOG_{name}": "lots"})
