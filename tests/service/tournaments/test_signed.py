"""Tournaments whose games are signed and witnessed."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from engine.record.entries import Witness
from engine.record.file import read_log
from engine.record.signatures import Signer, fingerprint
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from engine.tournament.proof import check_game
from engine.tournament.state import Tournament
from reports.edition import unwatched
from reports.tournament.checking import verify_archive
from service.store import keys
from service.store.worker import work_off
from tests.reports.games import pages
from tests.service.club import SIGNER, problem
from tests.service.cup import Cup
from tests.service.witness.conftest import club, folder, other_witness, witness  # noqa: F401
from tests.service.witnessed import ruling


@pytest.fixture
def cup(club, folder):  # noqa: F811
    def create(entrants=("anna", "bela"), **terms):
        terms = {"title": "freeform", "signed": True, "witness": club.witness.url} | terms
        return Cup(club.store, folder.path, entrants, club, **terms)

    return create


def path_of(game):
    return f"/v1/games/{game['id']}"


def log_of(cup):
    return read_log(cup.get("/record").data).entries


def archived(cup, tmp_path):
    (file := tmp_path / "cup.zip").write_bytes(content := cup.get("/archive.zip").data)
    book = next(name for name in ZipFile(BytesIO(content)).namelist() if "book" in name)
    text = " ".join(" ".join(pages(ZipFile(BytesIO(content)).read(book))).split())
    return verify_archive(file, SIGNER.key, [], unwatched), text


def test_without_these_terms_the_log_has_the_fields_of_the_release(cup):
    cup = cup(signed=False, witness=None)
    cup.start()
    created, *_, started, _ = (entry.body for entry in log_of(cup))
    assert not {"signed", "witness"} & created.keys()
    assert started["matches"][0]["games"][0].keys() == {"game", "seats", "judge"}


def test_a_judge_with_no_key_is_refused_before_anything_is_logged(cup):
    cup = cup()
    cup.club.post(None, "/v1/players", {"name": "keyless"})
    terms = {"name": "Cup", "title": "freeform", "signed": True, "assistants": ["keyless"]}
    before = len(log_of(cup))
    for answer in (
        cup.club.post("judit", "/v1/tournaments", terms),
        cup.order("judit", "appoint", player="keyless"),
    ):
        assert problem(answer) == (422, "key-needed")
        assert "keyless has published no key" in answer.json["detail"]
    assert len(log_of(cup)) == before
    assert len(cup.club.get("judit", "/v1/tournaments").json["tournaments"]) == 1


def test_games_get_the_pinned_keys_even_if_a_worker_creates_them_later(cup, monkeypatch):
    cup = cup(mirror=True)
    with monkeypatch.context() as dying:
        dying.setattr("service.games.setup.GameSetup.create", lambda *_, **__: 1 / 0)
        assert cup.order("judit", "start-round").status_code == 500
    cup.club.witness.fault = "down"
    cup.club.call("PUT", "judit", "/v1/me/key", {"key": Signer(b"n" * 32).key})
    cup.work()
    games = [cup.club.table(path_of(g)).created for g in cup.get("/unfinished").json["games"]]
    terms = True, Witness(**cup.club.witness.named), cup.club.signers["judit"].key
    assert [(each.signed, each.witness, each.judge_key) for each in games] == [terms] * 2


def test_a_round_waits_for_its_witness_or_for_another(cup, other_witness):  # noqa: F811
    cup = cup(["anna", "bela", "sam"])
    witness_, (first,) = cup.club.witness, cup.start()
    cup.club.play("judit", path_of(first), ruling("award", winner="first"))
    witness_.fault = "down"
    assert problem(cup.order("judit", "start-round")) == (503, "witness-unavailable")
    witness_.fault, witness_.signer = None, Signer(b"x" * 32)
    witness_.restart(witness_.store)
    assert problem(cup.order("judit", "start-round")) == (422, "bad-witness")
    change = {"witness": other_witness.url, "reasons": "It lost its key."}
    assert problem(cup.order("anna", "set-witness", **change)) == (403, "not-the-director")
    assert cup.order("judit", "set-witness", **change).json["witness"] == other_witness.named
    (final,) = cup.start()
    tournament = Tournament(log_of(cup))
    for game, server in (first, witness_), (final, other_witness):
        record = cup.club.record(path_of(game))
        assert record.created.witness.url == server.url
        assert not list(check_game(tournament, tournament.fixtures[game["id"]], record, TITLES))


def test_what_the_service_cannot_sign_is_handed_back(cup):
    cup = cup()
    (game,) = cup.start()
    cup.club.join_all(path := path_of(game))
    award, seq = {"game": game["id"], "winner": "bela", "reasons": "Late."}, cup.club.seq(path)
    refused = cup.order("judit", "award", **award)
    assert problem(refused) == (422, "unsigned") and f"{path}/commands" in refused.json["hint"]
    assert problem(cup.order("anna", "award", **award)) == (403, "not-the-judge")
    (ruled,) = cup.order("judit", "award", "?preview=true", **award).json["to_sign"]
    assert game["seats"][ruled["command"]["winner"]] == "bela"
    left = cup.order("anna", "withdraw").json["to_sign"]
    assert left == [{"game": game["id"], "command": {"type": "resign"}}]
    assert cup.club.seq(path) == seq
    cup.club.play("anna", path, left[0]["command"])
    assert cup.order("anna", "take-results").json["status"] == "ended"


def test_in_an_unsigned_event_only_a_judge_with_a_key_must_sign(cup):
    cup = cup(signed=False)
    (game,) = cup.start()
    award = {"game": game["id"], "winner": "bela", "reasons": "Late."}
    assert cup.order("judit", "award", **award).json["to_sign"] == []
    cup.send("judit", game, type="new-key", key=cup.club.signers["judit"].key)
    assert problem(cup.order("judit", "award", **award | {"winner": "anna"})) == (422, "unsigned")


def test_a_game_on_other_terms_is_a_fault(cup):
    cup = cup()
    (game,) = cup.start()
    record, key = cup.club.record(path_of(game)), Signer(b"n" * 32).key

    def faults(signed=True, witness=record.created.witness, judge_key=record.created.judge_key):  # noqa: F811
        tournament = Tournament(log_of(cup))
        tournament.created = replace(tournament.created, signed=signed)
        (round,) = tournament.rounds
        round.witness, (games,) = witness, [match.games for match in round.matches]
        games[0] = replace(games[0], judge_key=judge_key)
        return [(f.code, f.fault) for f in check_game(tournament, games[0], record, TITLES)]

    assert faults() == []
    other = replace(record.created.witness, key=key)
    for changed in {"signed": False}, {"witness": None}, {"witness": other}, {"judge_key": key}:
        assert faults(**changed) == [("other-terms", True)]


def test_the_final_archive_is_built_again_when_a_late_closing_share_comes(cup, tmp_path):
    cup = cup()
    (game,) = cup.start()
    cup.club.join_all(path := path_of(game))
    cup.club.witness.fault = "down"
    cup.club.play("anna", path, {"type": "resign"})
    cup.work()
    verdict, _ = archived(cup, tmp_path)
    assert [each.code for each in verdict.findings] == ["no-closing-share"]
    cup.club.witness.fault, redis = None, cup.club.store.redis
    (due,) = (name for name in redis.zrange(keys.DUE, 0, -1) if b"final-archive" in name)
    redis.zadd(keys.DUE, {due: 0})
    work_off(cup.club.store)
    verdict, book = archived(cup, tmp_path)
    assert verdict.verdict == "sound"
    signed = f"anna: 1 order signed by the key {fingerprint(cup.club.signers['anna'].key)}."
    for words in signed, cup.club.witness.url, "The host could read hidden units":
        assert words in book and words in " ".join(verdict.trust.sentences)


def test_a_signed_game_changes_its_judge_only_by_the_judges_signature(cup):
    cup = cup(assistants=["sam"])
    (game,) = cup.start()
    award = {"game": game["id"], "winner": "bela", "reasons": "Late."}
    assert problem(cup.order("sam", "award", **award)) == (403, "not-the-judge")
    (asked,) = cup.order("judit", "hand-over", player="sam").json["to_sign"]
    assert cup.game(game)["judge"] == "judit"
    cup.club.play("judit", path_of(game), asked["command"] | {"key": cup.club.signers["sam"].key})
    assert cup.order("sam", "award", "?preview=true", **award).json["to_sign"]
    assert cup.game(game)["judge"] == "sam"


def test_a_host_that_assigns_a_signed_game_another_judge_is_found_out(cup):
    cup = cup(witness=None)
    (game,) = cup.start()
    writer = cup.club.service.writer
    writer.update(game["id"], lambda opened: writer.assign_judge(opened, "sam"))
    verdict = verify(cup.club.record(path_of(game)), TITLES)
    assert (verdict.verdict, verdict.checks["orders"]) == ("unsound", "failed")
