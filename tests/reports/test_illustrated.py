"""A freeform game's pictures and counters in its report."""

from hashlib import sha256
from io import BytesIO

from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader

from engine.record.file import read_record
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from reports.pdf import make_report, pictures
from reports.pdf.archival import source_of
from tests.engine.playing import send


def png(*size):
    Image.new("RGBA", size, "teal").save(content := BytesIO(), "PNG")
    return content.getvalue()


def illustrated():
    play = Selfplay(TITLES["freeform"], 1)
    files = {"board.PNG": png(900, 500), "vast.png": png(1200, 900), "false.jpg": b"no picture"}
    files["ход.vlog"] = bytes(50_000)
    for n, (name, content) in enumerate(files.items()):
        side, hash = play.game.waiting_for[0], sha256(content).hexdigest()
        send(play, side, f'attach {hash} {name} "Move {n}"\nset VP to {3 - 4 * n}\npass')
    return replace(play.record(), attachments={sha256(c).hexdigest(): c for c in files.values()})


def test_pictures_are_printed_within_limits_and_counters_are_charted(monkeypatch):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 1_000_000)
    monkeypatch.setattr(pictures, "MOST_CARRIED", 40_000)
    pdf = make_report(illustrated())
    printed = [each.image.size for page in PdfReader(BytesIO(pdf)).pages for each in page.images]
    text = " ".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
    assert printed == [(900, 500)] and text.count("too large to print") == 2
    assert "ход.vlog" in text and "-10" in text.partition("The course of the game")[2]
    carried = read_record(source_of(pdf).content)
    assert len(carried.attachments) == 3 and make_report(carried) == pdf
