"""Whatever a reader is given, it returns a value or raises its one documented error.

For a long run, with new examples each time: FUZZ=5000 pytest tests/engine/test_fuzzed_readers.py
"""

import csv
import json
import os
import re
from contextlib import suppress
from functools import cache
from io import StringIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.record.canon import digest, plain
from engine.record.file import Unreadable, read_log, read_receipt, write_record
from engine.table.components.sets import BadComponents, title_named
from engine.table.core.types import Refusal
from engine.table.live.selfplay import Selfplay
from engine.table.order_text import BadOrders, read_orders, write_order
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from engine.tournament.roster import BadRoster, read_roster
from tests.engine.table.test_orders import BOARDS, EVERY_FORM, TABLE
from tests.engine.tournament.events import Event

FUZZ = int(os.environ.get("FUZZ", 0))
AWKWARD = [
    *(b"", b"\x00", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n", b'"', b"\\", b",", b";", b"\t", b"#"),
    *(b"-1", b"0", b"0.5", b"1/0", b"1e999", b"nan", b"inf", b"9" * 20, b"9" * 5000, b"9999"),
    *(b"null", b"true", b"[]", b"{}", b"[" * 2000, b'"\\ud800"', b"none", b"x" * 300),
    *(each.encode() for each in ("²", "٣", "½", "İ", "\u2028", "\u202e")),
]
SCRAPS = st.sampled_from(AWKWARD) | st.text(max_size=4).map(str.encode)
VALUES = st.sampled_from([None, True, 0, -1, 7, 2**53 - 1, "", "x", "0" * 64, [], [[]], {}])


def fuzzed(examples, share=1):
    return settings(
        max_examples=FUZZ // share or examples,
        derandomize=not FUZZ,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def damaged(data, content):
    """With a few words or marks replaced, added to, or swapped for others from the same text."""
    parts, random = re.findall(rb"\w+|\W", content), data.draw(st.randoms(use_true_random=True))
    words = [n for n, part in enumerate(parts) if part.isalnum()]
    for _ in range(random.randint(1, 3)):
        at = random.choice(words) if random.random() < 0.7 else random.randrange(len(parts))
        scrap = data.draw(SCRAPS)
        parts[at] = random.choice([scrap, scrap, parts[at] + scrap, parts[random.choice(words)]])
    return b"".join(parts)


@cache
def record_of(title):
    play = Selfplay(TITLES[title], 1)
    for _ in range(6):
        play.step()
    return write_record(play.record("russia" if "russia" in play.game.table.sides else "public"))


@pytest.mark.parametrize("id", TITLES)
@fuzzed(80)
@given(st.data())
def test_damaged_orders_are_mistakes_or_commands_that_can_be_logged_and_written(id, data):
    title, line = TITLES[id], data.draw(st.sampled_from(lines_of(id)))
    text = damaged(data, line.encode()).decode(errors="replace")
    try:
        orders = read_orders(title, BOARDS[id], text)
    except BadOrders as bad:
        assert bad.mistakes and all(each.line >= 1 and each.message for each in bad.mistakes)
        return
    for command in (order.command for order in orders):
        assert title.read_command(plain(command), 0) == command
        [again] = read_orders(title, BOARDS[id], write_order(title, command))
        assert again.command == command


def lines_of(id):
    return [line for line in (EVERY_FORM.get(id, "") + TABLE).splitlines() if line]


def check_record(content):
    try:
        record = read_log(content)
    except Unreadable as error:
        assert str(error)
        return
    assert read_log(write_record(record)) == record
    assert verify(record, TITLES).verdict in ("sound", "unsound", "unconfirmed")


@fuzzed(60)
@given(st.data())
def test_a_damaged_record_is_unreadable_or_gets_a_verdict(data):
    check_record(damaged(data, record_of("freeform")))


@pytest.mark.parametrize("id", TITLES)
@fuzzed(8, share=10)
@given(st.randoms(use_true_random=True), VALUES)
def test_so_is_a_record_with_a_value_of_the_wrong_kind(id, random, value):
    lines = [json.loads(line) for line in record_of(id).splitlines()]
    holder = random.choice([*lines[:4], random.choice(lines), lines[-1]])
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or random.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = value
    check_record("\n".join(map(json.dumps, lines)).encode())


@fuzzed(50)
@given(st.data())
def test_a_damaged_receipt_is_unreadable_or_a_receipt(data):
    with suppress(Unreadable):
        receipt = read_receipt(damaged(data, record_of("freeform").splitlines()[-1]))
        assert read_receipt(json.dumps(plain(receipt)).encode()) == receipt


@pytest.mark.parametrize("id", [id for id, title in TITLES.items() if title.component_format])
@fuzzed(12, share=5)
@given(st.data())
def test_damaged_components_are_faults_or_a_board_to_play_on(id, data):
    title = TITLES[id]
    name = data.draw(st.sampled_from(sorted(title.component_format.files)))
    try:
        components = title.component_format.read(
            {name: damaged(data, title.component_format.files[name])}
        )
    except BadComponents as bad:
        assert bad.faults and all(each.file and each.message for each in bad.faults)
        return
    assert digest(components)
    assert title.opening(title.board(components), *title.settings(None, {}))


@pytest.mark.parametrize("value", [b"[" * 2000, b"9" * 5000, b"0x" + b"f" * 9000], ids=len)
def test_settings_that_python_itself_refuses_are_a_fault(value):
    files = {"settings.toml": b"[grid]\nstagger = " + value}
    assert title_named(files) is None
    with pytest.raises(BadComponents, match="too long or nested too deep"):
        TITLES["visegrad"].component_format.read(files)


ROSTER = b'name,email,rating\nAnna,anna@example.org,1500\n"Bela, Jr",,\nCecil,c@example.org,0\n'


@fuzzed(100)
@given(st.data())
def test_a_damaged_roster_is_faults_or_people(data):
    try:
        rows = read_roster(Event("swiss", 2), damaged(data, ROSTER), str)
    except BadRoster as bad:
        assert bad.faults
    except Refusal as refusal:
        assert "entrants" in refusal.message
    else:
        assert rows and all(row.name.isprintable() and "@" not in row.name for row in rows)


@fuzzed(40)
@given(
    st.dictionaries(
        st.from_regex(r"[a-zé][a-z,;\"']{0,9}", fullmatch=True),
        st.none() | st.integers(0, 9999),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
)
def test_a_roster_is_read_as_a_spreadsheet_saved_it(ratings, delimiter):
    csv.writer(text := StringIO(), delimiter=delimiter).writerows(
        [("name", "rating"), *ratings.items()]
    )
    rows = read_roster(Event("swiss", 2), text.getvalue().encode(), str)
    assert {row.name: row.rating for row in rows} == ratings
