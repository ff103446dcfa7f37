"""Calling off a game before play begins."""

import pytest

from engine.record.signatures import Signer
from tests.service.club import problem
from tests.service.games.test_clocks import sound


@pytest.mark.parametrize("title", ["freeform", "visegrad"])
@pytest.mark.parametrize(
    "creator, sender", [("anna", "anna"), ("anna", "bela"), ("sam", "sam"), ("sam", "bela")]
)
def test_the_creator_or_any_seat_cancels(club, title, creator, sender):
    path = club.create(creator, title=title).headers["Location"]
    assert club.order(sender, path, "cancel").status_code == 200
    result = club.get("anna", path).json["result"]
    assert (result["winner"], result["reason"]) == (None, "cancelled") and sound(club, path)
    assert f"{sender} cancelled the game" in club.get("anna", f"{path}/story").text
    assert club.get("bela", "/v1/games?waiting=me").json["games"] == []
    late = club.post("bela", f"{path}/join", {"side": "allies", "seed": "b"})
    assert problem(late) == problem(club.order("anna", path, "cancel")) == (422, "game-over")


def test_nobody_else_cancels_and_nobody_once_play_has_begun(club):
    path = club.create(public=True).headers["Location"]
    for outsider in "sam", "judit":
        assert problem(club.order(outsider, path, "cancel")) == (403, "not-seated")
    assert problem(club.order("anna", club.start(), "cancel")) == (422, "illegal-command")


def test_a_signed_game_is_declined_without_a_key_but_not_in_the_name_of_one_who_has_one(club):
    path = club.create(signed=True, judge=None).headers["Location"]
    key = Signer(bytes(32)).key
    club.post("anna", f"{path}/join", {"side": "russia", "seed": "a", "key": key})
    assert problem(club.order("anna", path, "cancel")) == (422, "unsigned")
    assert club.order("bela", path, "cancel").status_code == 200
    assert sound(club, path, "anna")
