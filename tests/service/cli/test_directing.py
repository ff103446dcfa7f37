"""The director's guide, by the command line, against a real service."""

import csv
import json

import pytest
from click.testing import CliRunner

from service.cli import main
from service.hosting.folder import DataFolder
from tests.service.cli.players import Player
from tests.service.witnessed import WitnessServer


@pytest.mark.long
def test_a_director_runs_an_event_and_its_archive_verifies(server, tmp_path):
    judit, anna, bela, sam = (Player(n, tmp_path, server) for n in ("judit", "anna", "bela", "sam"))
    terms = "--title", "freeform", "--by-invitation"
    cup = judit.json("tournament", "create", "Cup", *terms)["id"][:6]

    def order(player, command, *arguments, status=0):
        return player.json("tournament", command, cup, *arguments, status=status)

    def told(command, *arguments, status=0):
        return judit.run("tournament", command, cup, *arguments, status=status).output

    roster = judit.file("name;rating\nAnna K;5400\nbela;0\n")
    order(anna, "enter", "--invitation", order(judit, "roster", roster)["invitations"][0]["code"])
    order(bela, "enter")
    order(judit, "invite", "sam", "--rating", 10)
    order(sam, "enter", "--prefer", "second")
    assert "anna against bela" in told("start", "--preview", "--pair", "anna", "bela")
    assert "anna has a bye" in told("start")
    assert "Not begun" in told("unfinished")
    assert "left for its judge" in bela.run("tournament", "withdraw", cup, "BELA").output
    (first,) = order(judit, "unfinished")["games"]
    order(judit, "award", first["id"][:6], "--to", "sam", "--because", "Bela left.")
    assert order(anna, "book", "-o", tmp_path / "first.pdf")["outdated"] is False
    order(judit, "start")
    order(anna, "book", "-o", tmp_path / "second.pdf")
    assert (tmp_path / "second.pdf").read_bytes() != (tmp_path / "first.pdf").read_bytes()
    (final,) = order(judit, "unfinished")["games"]
    order(judit, "award", final["id"], "--draw", "--because", "Level.")
    assert "anna won on seeding" in told("show")
    order(judit, "award", final["id"], "--to", "sam", "--because", "On appeal.")
    assert "not plain text" in told("write-up", judit.file(r"{\rtf1 Fine.}"), status=1)
    order(judit, "write-up", judit.file("Fine."))
    order(judit, "export", "--out", tmp_path)
    rows = csv.DictReader(next(tmp_path.glob("*-standings.csv")).read_text("utf-8").splitlines())
    assert [row["player"] for row in rows] == ["sam", "anna", "bela"]
    order(judit, "archive", "-o", tmp_path / "cup.zip")
    verdict = CliRunner().invoke(main, ["verify", str(tmp_path / "cup.zip")])
    assert verdict.exit_code == 0, verdict.output


@pytest.mark.long
def test_in_a_signed_event_awards_and_withdrawals_are_signed_by_their_senders(serve, tmp_path):
    DataFolder(tmp_path / "data").adopt(bytes(range(32)))
    with WitnessServer(b"w" * 32) as witness:
        server = serve(HEXLOG_WITNESSES=witness.url)
        names = "judit", "anna", "bela", "sam", "tom"
        judit, *field = (Player(name, tmp_path, server) for name in names)
        players = {each.name: each for each in field}
        terms = "--title", "freeform", "--signed", "--witness", witness.url
        cup = judit.json("tournament", "create", "Cup", *terms)["id"]
        for each in field:
            assert witness.url in each.run("tournament", "enter", cup).output

        def start():
            matches = judit.json("tournament", "start", cup)["rounds"][-1]["matches"]
            return [game for match in matches for game in match["games"]]

        start()
        paired = judit.json("tournament", "re-pair", cup, "--pair", "anna", "sam")
        assert paired["to_award"] == []
        paired = judit.json("tournament", "re-pair", cup)["rounds"][-1]["matches"]
        for game in (game for match in paired for game in match["games"]):
            for name in game["seats"].values():
                players[name].run("join", game["id"])
        assert "left for" not in players["tom"].run("tournament", "withdraw", cup).output
        assert "left for" not in judit.run("tournament", "withdraw", cup, "SAM").output
        (final,) = start()
        reasons = 'Anna never came. # "Really",\nshe said.'
        award = "tournament", "award", cup, final["id"][:6], "--because", reasons
        assert judit.json(*award, "--to", "BELA")["standings"][0]["player"] == "bela"
        assert judit.json(*award, "--double-forfeit")["winner"] is None
        assert judit.json(*award, "--to", "bela", "--ending", "no-show")["winner"] == "bela"
        assert judit.json(*award, "--draw")["standings"][0]["player"] == "anna"
        judit.run("tournament", "archive", cup, "-o", tmp_path / "cup.zip")
    verdict = CliRunner().invoke(main, ["verify", str(tmp_path / "cup.zip"), "--json"])
    assert verdict.exit_code == 0, verdict.output
    found = json.loads(verdict.output)
    signed = {each["player"]: sum(each["signed"].values()) for each in found["trust"]["orders"]}
    assert signed == {"anna": 0, "bela": 0, "sam": 0, "tom": 1, "judit": 5}
    assert found["remarks"][-1]["message"].endswith(reasons)


def test_a_new_director_gets_the_signed_games_by_the_old_ones_signature(server, tmp_path):
    judit, anna, bela, sam = (Player(n, tmp_path, server) for n in ("judit", "anna", "bela", "sam"))
    cup = judit.json("tournament", "create", "Cup", "--title", "freeform", "--signed")["id"]
    for each in anna, bela:
        each.run("tournament", "enter", cup)
    (game,) = judit.json("tournament", "start", cup)["rounds"][0]["matches"][0]["games"]
    anna.run("tournament", "withdraw", cup)
    assert f"Game {game['id']} is left for its judge" in judit.run("inbox").output
    assert "keeps judit" not in judit.run("tournament", "hand-over", cup, "sam").output
    view = sam.json("tournament", "award", cup, game["id"], "--to", "bela", "--because", "So.")
    assert view["winner"] == "bela"


def test_a_judge_who_plays_signs_an_award_without_reading_the_secrets(server, tmp_path):
    field = judit, anna, bela, _ = [
        Player(n, tmp_path, server) for n in ("judit", "anna", "bela", "sam")
    ]
    terms = "--title", "freeform", "--signed", "--assistant", "anna"
    cup = judit.json("tournament", "create", "Cup", *terms)["id"]
    for each in field:
        each.run("tournament", "enter", cup)
    id = judit.json("tournament", "start", cup)["rounds"][0]["matches"][1]["games"][0]["id"]
    for each in anna, bela:
        each.run("join", id)
    anna.run("send", "-", "--game", id, input='seal plan "Round the left flank."')
    assert "left flank" not in json.dumps(judit.api().get(f"/v1/games/{id}/events"))
    view = judit.json("tournament", "award", cup, id, "--to", "bela", "--because", "So.")
    assert view["rounds"][0]["matches"][1]["winner"] == "bela"
