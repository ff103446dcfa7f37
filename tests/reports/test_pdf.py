import re
from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from engine.record.file import read_record, write_record
from engine.table.chronicle import Chronicle
from engine.table.commands import MAX_NOTE, Note, TakeBack
from engine.table.scene import Box
from engine.table.selfplay import Selfplay
from engine.titles import TITLES
from engine.titles.visegrad.commands import Cyber, Move
from reports.pdf import make_report
from reports.pdf.chapters import chapters
from reports.pdf.framing import INSET, frame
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
    rows = dict(re.findall(r"entry (\d+) (.*?)(?=entry \d|$)", text))
    kinds = [
        facts(record, k) for k in ("combat-rolled", "air-combat-fought", "interdiction-rolled")
    ]
    assert all(kinds)
    for seq, fact in kinds[0]:
        row = rows[str(seq)]
        assert f"{fact['attack']} against {fact['defence']}" in row
        assert re.search(rf"{fact['table']} table {fact['die']} [\w ]+\({fact['result']}\)", row)
        assert all(f"{each['value']:+} {each['reason']}" in row for each in fact["shifts"])
    for seq, fact in kinds[1]:
        assert " {}, {} The ".format(*(each["die"] for each in fact["sorties"])) in rows[str(seq)]
    for seq, fact in kinds[2]:
        outcome = fact["units"][0] if fact["units"] else "It had no effect"
        assert f" {fact['die']} {outcome}" in rows[str(seq)]


def test_each_turn_has_a_map_and_all_share_one_form(finished, pdf):
    resources = [page["/Resources"] for page in PdfReader(BytesIO(pdf)).pages]
    forms = [form.idnum for each in resources for form in each.get("/XObject", {}).values()]
    assert len(forms) == finished.game.state.turn + 2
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
    assert low.split("Final hash")[0] == high.split("Final hash")[0]


def test_a_game_that_has_not_begun_fits_on_a_page():
    record = Selfplay(VISEGRAD, 1).record()
    components = record.components | {"stand_ins": []}
    (page,) = pages(make_report(replace(record, entries=record.entries[:2], components=components)))
    assert "it waits for the Allies to join" in page
    assert "used stand-ins" not in page


def test_a_move_that_was_taken_back_leaves_no_arrow():
    play = played_to("movement")
    play.send("russia", [Move("RU-AB", "1719"), TakeBack(), Move("RU-AB", "1717")])
    turn = chapters(Chronicle(TITLES, play.record()))[-1]
    assert [trail.hexes for trail in turn.trails] == [("1718", "1717")]
    assert "russia (Russia) took back 1 command." in turn.events


def test_a_frame_holds_the_weightiest_places_and_stays_on_the_map():
    box = frame({(1, 1): 1, (30, 29): 5, (39, 25): 5}, Box(0, 0, 40, 30), tallest=1)
    assert box.holds((30, 29), INSET)
    assert box.holds((39, 25), INSET)
    assert not box.holds((1, 1))
    assert box.left + box.width <= 40
    assert box.top + box.height <= 30


def test_each_turn_has_a_bookmark(finished, pdf):
    reader = PdfReader(BytesIO(pdf))
    headings = [turn.heading for turn in chapters(Chronicle(TITLES, finished.record()))]
    assert [mark.title for mark in reader.outline] == headings
    for mark in reader.outline:
        assert mark.title in reader.pages[reader.get_destination_page_number(mark)].extract_text()


def test_the_back_pages_count_each_sides_attacks(finished, printed):
    combats = [fact for _, fact in facts(finished.record(), "combat-rolled")]
    attacks = sum(fact["side"] == "russia" for fact in combats)
    assert re.search(rf"Russia: \d+ of {attacks} attacks succeeded", " ".join(printed[-2:]))
