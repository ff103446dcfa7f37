from importlib.resources import files

import pytest
from click.testing import CliRunner

from engine.record.file import write_record
from engine.table.core.commands import Note
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from reports.pdf import fonts, make_report
from service.cli import main
from service.errors import CannotHost
from service.settings import Settings
from tests.reports.games import pages


@pytest.fixture
def own(tmp_path):
    """Under another name, so that it is another font."""
    font = (files("ziafont") / "fonts/DejaVuSans.ttf").read_bytes()
    for encoding in "ascii", "utf-16-be":
        font = font.replace("DejaVuSans".encode(encoding), "OperatorAb".encode(encoding))
    (tmp_path / "own.ttf").write_bytes(font)
    return tmp_path / "own.ttf"


def noted(text):
    play = Selfplay(TITLES["freeform"], 1)
    play.send(play.game.table.sides[0], [Note(text)])
    return play.record()


def test_ordinary_notation_prints_as_typed():
    typed = "1st Pz \u2192 0412, \u21d2 \u2208 \u2265 3 \u2660\u2665\u2666\u2663 <b>"
    text = "".join(pages(make_report(noted(f"{typed} \u05d0\u6f22"))))
    assert f"{typed}\ufffd\ufffd".replace(" ", "") in text.replace(" ", "")


@pytest.mark.parametrize(("text", "status"), [("Plain", 0), ("\u2192", 3)])
def test_pages_in_the_operators_font_are_confirmed_only_with_it(
    tmp_path, monkeypatch, own, text, status
):
    def run(*words):
        monkeypatch.setattr(fonts, "_loaded", {})
        fonts.load_font.cache_clear()
        return CliRunner().invoke(main, [*map(str, words)])

    (record := tmp_path / "game.jsonl").write_bytes(write_record(noted(text)))
    pdf = tmp_path / "game.pdf"
    assert run("report", record, "-o", pdf, "--font", own).exit_code == 0
    assert run("verify", pdf, "--font", own).exit_code == 0
    without = run("verify", pdf)
    assert (without.exit_code, "names the font" in without.output) == (status, bool(status))


def test_a_file_that_is_no_font_stops_the_start():
    with pytest.raises(CannotHost, match=r"HEXLOG_FONT: .* cannot be used as a TrueType font"):
        Settings.read({"HEXLOG_FONT": __file__})


@pytest.mark.parametrize("word", ["plain", "\u2192"])
def test_a_note_may_run_over_a_page(word):
    printed = pages(make_report(noted(f"{word} onward " * 700 + "\n" * 2 + "x " * 400)))
    assert " ".join(printed).count("onward") == 700
    assert "x x" in printed[1]
