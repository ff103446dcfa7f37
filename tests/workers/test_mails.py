"""What a game's mail holds, as it arrives."""

import re
from html.parser import HTMLParser
from io import BytesIO
from random import Random

from PIL import Image

from service.games import mail as game_mail
from tests.engine.table.live.test_submission import SET_UP
from tests.service.receivers import files_of, html_of, pictures_of, text_of
from tests.workers import test_notices
from tests.workers.test_notices import BELA, deliveries, work

club = test_notices.club


def freeform(club):
    seats = {"a": "anna", "b": "bela"}
    path = club.create(title="freeform", seats=seats).headers["Location"]
    for side, player in seats.items():
        club.post(player, f"{path}/join", {"side": side, "seed": player})
    return path


def attach(club, path, name, content):
    hash = club.post("anna", f"{path}/attachments", content).json["sha256"]
    assert club.order("anna", path, f"attach {hash} {name} See the file").status_code == 200


def handed_over(club, post_office, path, orders="pass"):
    assert club.order("anna", path, orders).status_code == 200
    work(club)
    (mail,) = post_office.to(BELA, "Your move")
    return mail


def moves_files(mail):
    return {name: each for name, each in files_of(mail).items() if "receipt" not in name}


def test_the_html_part_shows_the_map_and_both_parts_the_position(club, post_office):
    mail = handed_over(club, post_office, club.start(), SET_UP + "cyber 5")
    parts = [part.get_content_type() for part in mail.walk()]
    assert list(dict.fromkeys(parts)) == [
        *("multipart/mixed", "multipart/alternative", "text/plain"),
        *("multipart/related", "text/html", "image/png", "application/json"),
    ]
    pictures = pictures_of(mail)
    sources = re.findall(r'<img src="cid:([^"]+)"', html_of(mail))
    assert [f"<{id}>" for id in sources] == [each["Content-ID"].strip() for each in pictures]
    for picture in pictures:
        assert picture.get_content_disposition() == "inline"
        assert len(Image.open(BytesIO(picture.get_content())).getcolors()) > 50
    assert len(mail.as_bytes()) < 600_000
    for words in "Your units", "PL-10", "Industrial centres wrecked: 0 for Russia", "Losses":
        assert words in text_of(mail) and words in html_of(mail)


def test_an_invitation_has_no_position(club, post_office):
    club.create()
    work(club)
    (mail,) = post_office.to(BELA)
    assert pictures_of(mail) == [] and "Your units" not in text_of(mail)


def test_a_freeform_mail_has_each_file_of_the_move_and_no_word_of_a_map(club, post_office):
    path = freeform(club)
    attach(club, path, "turn.vlog", b"first\r\n\xff")
    first = club.seq(path) - 1
    attach(club, path, "turn.vlog", b"second")
    mail = handed_over(club, post_office, path)
    assert moves_files(mail) == {"turn.vlog": b"second", f"{first}-turn.vlog": b"first\r\n\xff"}
    assert pictures_of(mail) == []
    assert not re.search(r"(?i)\bmap\b|<img", text_of(mail) + html_of(mail))


def test_files_past_the_limit_and_programs_get_a_link(club, post_office, monkeypatch):
    monkeypatch.setattr(game_mail, "MOST_FILE_BYTES", 2000)
    path, rng = freeform(club), Random(1)
    for name in "a.vlog", "b.vlog", "c.vlog", "d.exe":
        attach(club, path, name, rng.randbytes(1000))
    mail = handed_over(club, post_office, path)
    assert set(moves_files(mail)) == {"b.vlog", "c.vlog"}
    assert "refuse: d.exe, a.vlog." in text_of(mail) and "hexlog download" in text_of(mail)


def test_a_file_that_the_server_refuses_does_not_cost_the_notice(club, post_office):
    post_office.most_bytes = 30_000
    path = freeform(club)
    attach(club, path, "turn.vlog", Random(1).randbytes(30_000))
    mail = handed_over(club, post_office, path)
    assert moves_files(mail) == {} and "refuse: turn.vlog." in text_of(mail)
    assert all(each["delivered"] for each in deliveries(club, path))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_a_players_words_stay_text(club, post_office):
    words = "</pre><img src=x onerror=alert(1)><b>&amp; {{ 7*7 }}"
    orders = f'move {words}\ncup c with "<script>"\ndraw from c\npass'
    page = Page(html_of(handed_over(club, post_office, freeform(club), orders)))
    assert not {"img", "b", "script"} & set(page.tags)
    assert words in page.text and "lying open: <script>" in page.text


def test_a_flood_of_lines_is_cut_and_said_to_be(club, post_office):
    path = freeform(club)
    for _ in range(3):
        club.send("anna", path, {"type": "move", "text": "x\n" * 5000})
    mail = handed_over(club, post_office, path, "move I take Libya\npass")
    assert "Left out for length" in text_of(mail) and "I take Libya" in text_of(mail)
    assert len(html_of(mail)) < 100_000
