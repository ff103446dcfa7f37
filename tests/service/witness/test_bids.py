import json

from reports.tournament.enclosures import verify as second_verifier
from tests.service.club import note

TIE = {"type": "bid-for-side", "side": "second", "halves": 3}


def test_signed_sealed_bids_and_a_witnessed_die(club):
    path = club.start(bids={"method": "sealed", "ties": 2})
    for _ in range(2):
        together = club.sign("bela", path, TIE, note())
        club.play("anna", path, TIE, note())
        assert club.findings(path, "bela") == ["unconfirmed", "sealed"]
        assert club.submit("bela", path, together).json["accepted"] == 2
        assert club.submit("bela", path, together).status_code == 409
    table, [die] = club.table(path), club.entries(path, "roll")
    assert table.players["second"] == ("anna" if die.body["value"] <= 3 else "bela")
    assert table.begun and len(club.entries(path, "share")) == 1
    club.play(table.players["first"], path, {"type": "roll", "dice": "d6", "purpose": "luck"})
    assert club.findings(path, "anna") == club.findings(path, "bela") == ["sound"]
    club.play("anna", path, {"type": "resign"})
    lines = map(json.loads, club.get("anna", f"{path}/record").data.splitlines())
    assert list(second_verifier.check_record(list(lines))) == []
