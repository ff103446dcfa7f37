import re
from collections import defaultdict
from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from engine.record.file import read_record, write_record
from engine.table.core.commands import MAX_NOTE, Note, Resign, TakeBack
from engine.table.live.selfplay import Selfplay
from engine.table.narration.numbering import move_numbers
from engine.table.title.shapes import Box
from engine.titles import TITLES
from engine.titles.visegrad.commands import Cyber, Move
from reports.edition import Edition, unwatched
from reports.pdf import make_report
from reports.pdf.framing import INSET, frame
from reports.pdf.pagination import bind
from reports.pdf.story import Story
from reports.pdf.typeset import paragraph
from tests.reports.games import VISEGRAD, edited, facts, pages, played_to


@pytest.fixture(scope="module")
def pdf(finished):
    return make_report(finished.record())


@pytest.fixture(scope="module")
def printed(pdf):
    return pages(pdf)


def test_the_covers_say_what_game_it_was_and_how_to_check_it(finished, printed):
    table = finished.game.table
    for words in "After-action report", " won", "standard", "cyber-cost: track", "2000-01-01":
        assert words in printed[0]
    assert "stand-ins" in printed[0]
    assert table.hash in printed[-1]
    assert table.created.key in printed[-1]
    assert all(page.endswith(f"Page {n}") for n, page in enumerate(printed, 1))


def test_every_combat_is_in_a_table_with_its_dice(finished, printed):
    record, text = finished.record(), " ".join(printed)
    numbers = [0, *move_numbers(TITLES[record.created.title], record.entries)]
    rows = defaultdict(str)
    for number, row in re.findall(r"entry (\d+) (.*?)(?=entry \d|$)", text):
        rows[int(number)] += f" {row}"
    kinds = [
        facts(record, k) for k in ("combat-rolled", "air-combat-fought", "interdiction-rolled")
    ]
    assert all(kinds)
    for seq, fact in kinds[0]:
        row = rows[numbers[seq]]
        assert f"{fact['attack']} against {fact['defence']}" in row
        assert re.search(rf"{fact['table']} table {fact['die']} [\w ]+\({fact['result']}\)", row)
        assert all(f"{each['value']:+} {each['reason']}" in row for each in fact["shifts"])
    for seq, fact in kinds[1]:
        assert (
            " {}, {} The ".format(*(each["die"] for each in fact["sorties"])) in rows[numbers[seq]]
        )
    for seq, fact in kinds[2]:
        outcome = fact["units"][0] if fact["units"] else "It had no effect"
        assert f" {fact['die']} {outcome}" in rows[numbers[seq]]


def test_each_turn_has_a_map_and_all_share_one_form(finished, pdf):
    resources = [page["/Resources"] for page in PdfReader(BytesIO(pdf)).pages]
    named = [item for each in resources for item in each.get("/XObject", {}).items()]
    forms = [form.idnum for name, form in named if "BaseMap" in name]
    assert len(forms) >= finished.game.state.turn + 2
    assert len(set(forms)) == 1


def test_the_same_record_gives_the_same_bytes(finished, pdf):
    assert make_report(read_record(write_record(finished.record()))) == pdf


def test_players_words_stay_text_in_any_of_their_languages():
    play = Selfplay(VISEGRAD, 1)
    greeting = "Zażółć, příliš, árvíztűrő, Привет <b>x</b> &amp; <img src='x'/>"
    play.send("allies", [Note(f"{greeting}\n漢\x1b"), Note("Ж" * MAX_NOTE)])
    printed = pages(make_report(edited(play.record(), 2, player="<i>Łukasz")))
    assert "<i>Łukasz" in printed[0]
    assert f"{greeting} \ufffd\ufffd" in " ".join(printed)
    word = re.findall("Ж+", " ".join(printed))
    assert sum(map(len, word)) == MAX_NOTE
    assert max(map(len, word)) < 100


def test_a_running_game_gets_an_interim_report_of_its_readers_view():
    def report(level):
        play = played_to("cyber")
        play.send("russia", [Cyber(level)])
        return " ".join(pages(make_report(play.record("allies"))))

    low, high = report(1), report(5)
    assert "Interim report" in low
    assert "2 sealed entries" in low
    assert "holds no side's secrets" in low
    assert low.split("Hash of entry")[0] == high.split("Hash of entry")[0]


def test_a_game_that_has_not_begun_fits_on_a_page():
    record = Selfplay(VISEGRAD, 1).record()
    components = record.components | {"stand_ins": []}
    (page,) = pages(make_report(replace(record, entries=record.entries[:2], components=components)))
    assert "it waits for the Allies to join" in page
    assert "used stand-ins" not in page


def test_a_move_that_was_taken_back_leaves_no_arrow():
    play = played_to("movement")
    play.send("russia", [Move("RU-AB", "1719"), TakeBack(), Move("RU-AB", "1717")])
    turn = Story(play.record()).chapters[-1]
    assert [trail.hexes for trail in turn.trails] == [("1718", "1717")]
    assert "russia (Russia) took back 1 command." in " ".join(pages(make_report(play.record())))


def test_a_frame_holds_the_weightiest_places_and_stays_on_the_map():
    box = frame({(1, 1): 1, (30, 29): 5, (39, 25): 5}, Box(0, 0, 40, 30), tallest=1)
    assert box.holds((30, 29), INSET)
    assert box.holds((39, 25), INSET)
    assert not box.holds((1, 1))
    assert box.left + box.width <= 40
    assert box.top + box.height <= 30


def test_bookmarks_and_contents_lead_to_every_heading(finished, pdf, printed):
    reader = PdfReader(BytesIO(pdf))
    marks = {mark.title: reader.get_destination_page_number(mark) for mark in reader.outline}
    assert {"Set-up", "Turn 1", "Turn 10", "The units' fates", "Time used"} <= marks.keys()
    contents = " ".join(reader.pages[1].extract_text().split())
    for title, page in marks.items():
        assert title in printed[page]
        assert f"{title} {page + 1} " in contents
    assert len(reader.pages[1]["/Annots"]) == len(marks)


def test_the_back_pages_count_each_sides_attacks(finished, printed):
    combats = [fact for _, fact in facts(finished.record(), "combat-rolled")]
    attacks = sum(fact["side"] == "russia" for fact in combats)
    assert re.search(rf"Russia: \d+ of {attacks} attacks succeeded", " ".join(printed[-3:]))


def test_an_interim_report_warns_of_the_secrets_that_it_holds():
    play = played_to("cyber")
    play.send("russia", [Cyber(3)])
    assert "It holds secrets of Russia," in pages(make_report(play.record("russia")))[0]


def test_each_unit_has_its_fate(finished, printed):
    state, text = finished.game.state, " ".join(printed).partition("The units' fates Russia")[2]
    ids = "|".join(state.units)
    for id, unit in state.units.items():
        row = re.search(rf" {id} (.*?)(?= (?:{ids}) |$)", text)[1]
        assert row.startswith(state.board.counters[id].name)
        assert unit.hex in row if unit.hex else not re.search(r" At (\d|\w+ \()", row)
        if unit.status == "eliminated" and not unit.defected:
            assert re.search(r"liminated at .* on turn \d+", row)


def test_it_is_marked_as_pdf_a_with_the_record_as_its_source(finished, pdf):
    """`make pdfa` has veraPDF check all of the standard."""
    reader = PdfReader(BytesIO(pdf))
    (file,) = reader.attachment_list
    assert (reader.xmp_metadata.pdfaid_part, reader.xmp_metadata.pdfaid_conformance) == ("3", "B")
    assert reader.root_object["/AF"][0].get_object() == file.pdf_object
    assert file.associated_file_relationship == "/Source"
    assert file.content == write_record(finished.record())
    profile = reader.root_object["/OutputIntents"][0]["/DestOutputProfile"].get_data()
    assert profile[24:26] == (2000).to_bytes(2), "a profile's date would change the bytes"
    fonts = [f.get_object() for page in reader.pages for f in page["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_letter_paper_and_the_complete_log():
    play = played_to("movement")
    play.send("russia", [Move("RU-AB", "1719"), TakeBack()])
    shares = []
    pdf = make_report(play.record(), Edition("letter", True), lambda _, n: shares.append(n))
    assert {(p.mediabox.width, p.mediabox.height) for p in PdfReader(BytesIO(pdf)).pages} == {
        (612, 792)
    }
    log = " ".join(pages(pdf)).rpartition("The complete log")[2]
    assert all(f" {entry.seq} " in log for entry in play.record().entries)
    assert re.search(r"\[Taken back\] russia, 2000-01-01 at 00:00 UTC: move RU-AB", log)
    assert len(shares) > 5
    assert shares == sorted(shares)


def test_a_game_with_no_move_has_no_map():
    play = Selfplay(VISEGRAD, 1)
    play.send("russia", [Note("Sorry."), Resign()])
    pdf = make_report(play.record())
    assert b"BaseMap" not in pdf
    assert "Sorry." in " ".join(pages(pdf))


def test_no_page_but_the_last_is_half_empty(pdf):
    for page in [*PdfDocument(pdf)][:-1]:
        picture = page.render(0.2).to_pil().convert("L")
        lower_half = picture.crop((0, picture.height * 0.55, picture.width, picture.height * 0.9))
        assert lower_half.getextrema()[0] < 240


def test_a_plain_paragraph_can_break_across_pages():
    pdf = bind([paragraph("word " * 2000)], "A footer", "a4", unwatched)
    assert len(found := pages(pdf)) > 1 and "".join(found).count("word") == 2000
