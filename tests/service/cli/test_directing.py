"""The director's guide, by the command line, against a real service."""

import csv

from click.testing import CliRunner

from service.cli import main
from tests.service.cli.test_playing import Player


def test_a_director_runs_an_event_and_its_archive_verifies(serve, tmp_path):
    server = serve()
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
    order(judit, "start")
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
