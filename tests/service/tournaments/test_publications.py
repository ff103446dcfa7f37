"""The book is made for whoever may read it, and an old one is never given as new."""

from io import BytesIO

import pytest

from service.limits.quotas import BOOKS_OF_A_TOURNAMENT
from service.store.work import Due
from service.tournaments.queries import load
from tests.service.club import problem


@pytest.fixture
def event(cup, monkeypatch):
    """In its first round. Its book is only the number of the entry that it covers."""
    cup = cup(title="freeform")
    store = cup.club.store

    def book(id, paper):
        seq = len(load(store, id).entries)
        store.downloads.put(id, "book", seq, BytesIO(b"%d" % seq))

    monkeypatch.setattr("workers.publishing.book", book)
    (cup.first,), cup.id = cup.start(), cup.get().json["id"]
    return cup


def next_round(cup):
    cup.get("/book.pdf", None)
    cup.work()
    cup.order("judit", "award", game=cup.first["id"], winner="sam", reasons="Bela is away.")
    cup.start()
    return cup.get().json["seq"]


def test_a_book_is_made_for_anyone_who_asks(event):
    asked = event.get("/book.pdf", None)
    assert (problem(asked), "/v1" in asked.json["detail"]) == ((404, "no-book"), False)
    event.work()
    book = event.get("/book.pdf", None)
    assert (int(book.data), book.headers.get("Hexlog-Outdated")) == (event.get().json["seq"], None)


def test_last_rounds_book_says_so_and_is_replaced(event):
    old, seq = event.get().json["seq"], next_round(event)
    book = event.get("/book.pdf", "anna")
    assert book.headers["Hexlog-Outdated"] == f"It was made in round 1, at entry {old}."
    assert "outdated-round-1.pdf" in book.headers["Content-Disposition"]
    assert problem(event.get(f"/book.pdf?seq={seq}", "anna")) == (404, "no-book")
    event.work()
    assert int(event.get(f"/book.pdf?seq={seq + 100}", "anna").data) == seq


def test_readers_cannot_keep_the_workers_printing(event):
    seq, store = next_round(event), event.club.store
    BOOKS_OF_A_TOURNAMENT.spend(store.counts, event.id, BOOKS_OF_A_TOURNAMENT.most)
    assert problem(event.get(f"/book.pdf?seq={seq}", None)) == (429, "too-many-books")
    assert "round 1" in event.get("/book.pdf", None).headers["Hexlog-Outdated"]
    assert not store.work.is_due(Due("book", event.id, 0))
    assert event.club.post("judit", f"{event.path}/books").status_code == 202


def test_a_book_that_fails_is_not_waited_for(event):
    event.get("/book.pdf")
    event.club.store.work.back_off(Due("book", event.id, 0))
    assert problem(event.get("/book.pdf")) == (404, "not-made")
