from hashlib import sha256
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image

from engine.record.canon import digest
from engine.record.file import read_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.pdf.archival import source_of
from reports.pdf.backdrop import backdrop_in
from reports.pdf.page_check import check_pages
from reports.pdf.signing import BLANK
from service.cli import main
from service.store.dumps import Dumps
from tests.engine.table.live.test_submission import SET_UP
from tests.photographs import photograph
from tests.service.club import problem
from tests.service.cup import Cup
from tests.service.receivers import pictures_of
from tests.workers import test_notices
from tests.workers.test_notices import BELA, work

PICTURES = "/v1/components/pictures"
club = test_notices.club


def store_set(club, player, upload=True):
    content, points = photograph("visegrad")
    hash = sha256(content).hexdigest()
    if upload:
        assert club.post(player, PICTURES, content).json["sha256"] == hash
    body = {"title": "visegrad", "files": {"backdrop.csv": points}, "backdrop": hash}
    return club.post(player, "/v1/components", body)


def shown(club, path, *players):
    """Those of them who get the picture."""
    maps = {p: [club.get(p, f"{path}/{r}.svg").data for r in ("map", "board")] for p in players}
    assert all(b"<svg" in a and (b"<image" in a) == (b"<image" in b) for a, b in maps.values())
    return [player for player in players if b"<image" in maps[player][0]]


def test_only_players_and_the_judge_see_it_and_only_in_a_game_of_its_owner(club):
    digest = store_set(club, "anna").json["digest"]
    path = club.start(components=digest, public=True)
    assert shown(club, path, "anna", "bela", "judit", "sam", None) == ["anna", "bela", "judit"]

    assert problem(store_set(club, "sam", upload=False)) == (422, "unknown-picture")
    own = club.create("sam", components=digest, seats={"russia": "sam", "allies": None}, judge=None)
    club.post("sam", f"{(own := own.headers['Location'])}/join", {"side": "russia", "seed": "s"})
    assert shown(club, own, "sam") == []
    assert store_set(club, "sam").json["digest"] == digest
    assert shown(club, own, "sam") == ["sam"]


@pytest.mark.parametrize("owner", ["judit", "anna"])
def test_a_tournament_has_it_if_its_first_director_uploaded_it(club, tmp_path, owner):
    digest = store_set(club, owner).json["digest"]
    cup = Cup(club.store, tmp_path, ("anna", "bela"), club, components=digest, public=True)
    assert cup.order("judit", "hand-over", player="sam").status_code == 200
    [match] = cup.order("sam", "start-round").json["rounds"][0]["matches"]
    path = cup.join(match["games"][0])
    assert shown(club, path, "bela", None) == ["bela"] * (owner == "judit")


def verdict_of(pdf):
    record = read_record((source := source_of(pdf)).content)
    check_pages(verdict := verify(record, TITLES), record, source, pdf)
    return verdict


def test_players_get_it_in_the_mail_and_the_report_and_every_report_verifies(club, post_office):
    path = club.start(components=store_set(club, "anna").json["digest"], public=True)
    assert club.order("anna", path, SET_UP + "cyber 5").status_code == 200
    work(club)
    [mail] = post_office.to(BELA, "Your move")
    picture = Image.open(BytesIO(pictures_of(mail)[0].get_content())).convert("RGB")
    assert any(red - green > 200 < blue for _, (red, green, blue) in picture.getcolors())
    club.order("anna", path, "resign")
    work(club)
    own, public = (club.get(each, f"{path}/report.pdf").data for each in ("bela", "sam"))
    assert club.get("bela", f"{path}/report.pdf?public=true").data == public
    jpeg = backdrop_in(own)
    assert jpeg and b"DCTDecode" not in public
    assert source_of(own).content == source_of(public).content
    for pdf in own, public:
        verdict = verdict_of(pdf)
        said = " ".join(verdict.trust.sentences)
        assert verdict.verdict == "sound" and "prints others" not in said
        assert ("drawn on a picture" in said) == (pdf is own)
    painted = own.replace(jpeg, jpeg[:-3] + bytes([jpeg[-3] ^ 1]) + jpeg[-2:])
    assert verdict_of(painted).verdict == "unsound"
    unsigned = own.replace(source_of(own).signature.encode(), BLANK.encode())
    assert "picture shows is unchecked" in verdict_of(unsigned).findings[0].message


def test_bad_pictures_are_refused_and_good_ones_counted(club):
    assert problem(club.post("anna", PICTURES, bytes(10 * 2**20 + 1)))[0] == 413
    assert problem(club.post("anna", PICTURES, b"%PDF-1.7")) == (422, "bad-picture")
    assert club.store.counts.used("pictures", "anna")[0] == 0
    store_set(club, "anna")
    used, _ = club.store.counts.used("pictures", "anna")
    assert used > len(photograph("visegrad")[0])
    assert {"picture", "backdrop"} < {k.split(":")[1] for k in Dumps(club.store.redis).primary()}
    club.store.counts.add("pictures", "anna", 60, 200 * 2**20 - used)
    Image.new("1", (9, 9)).save(other := BytesIO(), "PNG")
    refused = club.post("anna", PICTURES, other.getvalue())
    assert problem(refused) == (429, "too-many-pictures") and "200 MiB" in refused.json["detail"]
    assert store_set(club, "anna").status_code == 201


def test_a_folder_has_a_backdrop_only_with_both_files_and_says_what_it_leaves_out(tmp_path):
    def run(*words):
        return CliRunner().invoke(main, ["components", *words, str(tmp_path)])

    content, points = photograph("visegrad")
    run("export", "visegrad")
    bare = digest(TITLES["visegrad"].stand_ins()).hex() + "\n"
    (tmp_path / "backdrop.csv").write_text(points)
    checked = run("check")
    assert checked.exit_code == 1 and "It needs its picture" in checked.stdout
    (tmp_path / "Map.JPG").write_bytes(content)
    (tmp_path / "scan 2.tiff").write_bytes(b"")
    assert "scan 2.tiff is left out" in run("draw").stderr
    assert b"<image" in (tmp_path / "map.svg").read_bytes()
    (tmp_path / "backdrop.csv").unlink()
    checked = run("check")
    assert checked.stdout == bare and "no backdrop.csv" in checked.stderr
