"""A card-driven game in freeform: what each seat may know, and that the audit follows all of it."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from engine.record.canon import canon
from engine.table.core.types import Malformed, Refusal
from engine.table.game import PUBLIC
from engine.table.live.selfplay import Selfplay
from engine.table.orders.item_file import read_item_file
from engine.table.orders.words import read_items, write_items
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.text import replay_text
from tests.engine.forging import first, forged
from tests.engine.playing import send
from tests.engine.titles.test_conformance import check_views

FREEFORM = TITLES["freeform"]
EARLY = [f"Early {n}" for n in range(14)] + [
    "Talks, Then Tanks",
    'The "Quiet" Coup',
    "Road to East",
]


def hand(play, side, cup="deck"):
    return list(play.game.positions[side].cups[cup].hands.get(side, []))


def check_record(play):
    check_views(play.game)
    for reader in PUBLIC, *play.game.table.sides:
        assert [each for each in verify(play.record(reader), TITLES).findings if each.fault] == []
    assert verify(play.record(), TITLES).checks["rules"] == "passed"


def test_two_turns_of_a_cold_war():
    play = Selfplay(FREEFORM, 3, seats=("East", "West"))

    def card(side, order):
        send(play, side, order.format(write_items(hand(play, side)[:1])))

    send(play, "East", f"deck deck with {write_items(EARLY)}\ndeck mid with Thaw x2, Summit")
    send(play, "East", "set DEFCON to 5\nset VP to 0")
    for turn in 1, 2:
        for side in "East", "West":
            send(play, side, f"draw {8 - len(hand(play, side))} from deck secretly reshuffling")
        send(play, "West", f"choose headline from deck {hand(play, 'West')[0]}")
        assert play.game.waiting_for == ["East"]
        assert play.game.positions["East"].choice.chosen == {"West": None}
        send(play, "East", f"choose headline {hand(play, 'East')[0]}")
        card("East", 'show from deck {}\nmove "A coup"\nroll d6 for the coup\nchange DEFCON by -1')
        send(play, "East", "pick 1 from deck of West\npass")
        card("West", "remove from deck {}\nchange VP by -2\nlook at 1 of deck")
        send(play, "East", "display from deck to West")
        card("East", "give from deck {} to West secretly")
        card("West", "put back in deck {} secretly\npass")
        send(play, "East", "add to deck all of mid" if turn == 1 else "propose winner West")
    check_record(play)
    send(play, "West", "agree")
    assert play.game.state.counters == {"DEFCON": 3, "VP": -4}
    assert verify(play.record(PUBLIC), TITLES).verdict == "sound"
    assert "The choices for headline were opened:" in "\n".join(replay_text(play.record(PUBLIC)))

    def swap(entries):
        first(entries, "fact", "picked").body["fact"]["of"] = "East"

    assert verify(forged(play.record(), swap), TITLES).verdict == "unsound"


@pytest.mark.parametrize("seed", range(3))
def test_no_card_is_lost_and_none_is_named_to_a_seat_that_has_not_seen_it(seed):
    """Every order here keeps cards hidden from all but the seats that it names."""
    seats, rng, cards = ("A", "B", "C"), Random(seed), [f"card{n:02}" for n in range(20)]
    play = Selfplay(FREEFORM, seed, seats=seats)
    send(play, "A", f"deck deck with {', '.join(cards)}")
    start, cup = play.game.table.seq, lambda: play.game.state.cups["deck"]
    for step in range(60):
        side, other = rng.sample(play.game.state.seats, 2)
        own, before = hand(play, side), play.game.table.seq
        one = rng.choice(own or ["none"])
        order, shown = rng.choice(
            [
                *[("draw 2 from deck secretly", None)] * 2,
                (f"pick 1 from deck of {other} secretly", None),
                (f"give from deck {one} to {other} secretly", None),
                (f"put back in deck {one} secretly", None),
                (f"display from deck to {other}", other),
                ("look at 3 of deck", None),
                (
                    "resign" if step > 45 and len(play.game.state.seats) > 2 else "shuffle deck",
                    None,
                ),
            ]
        )
        known = {each: set(hand(play, each)) for each in seats} | {PUBLIC: set()}
        try:
            send(play, side, order)
        except Refusal:
            continue
        known[side] |= set(cup().top[:3]) if order.startswith("look") else set()
        for reader, may in known.items():
            may |= set(cup().hands.get(reader, ())) | (set(own) if reader == shown else set())
            read = canon(play.game.readable(play.game.entries(before), reader)).decode()
            assert {name for name in cards if name in read} <= may, (order, reader)
        assert Counter(chain(cup().items, *cup().hands.values())) == Counter(cards)
        assert cup().size == len(cup().items)
    assert {tuple(e.audience or ()) for e in play.game.entries(start) if e.kind == "roll"} == {
        ("*",)
    }
    check_record(play)


def test_a_judge_corrects_cups_and_counters():
    play = Selfplay(FREEFORM, 1, seats=("A", "B"))
    send(play, "A", "deck deck with One, Two, Three\ndraw 2 from deck secretly\nset VP to 1")

    def rule(words):
        for side in "A", "B":
            send(play, side, f'correct {words} because "Agreed."')

    with pytest.raises(Refusal, match="nothing of it is hidden"):
        rule("deck remove One")
    for words in (
        "deck hand a",
        "deck remove one",
        "deck open Two",
        'deck add "Four B"',
        "vp value -2",
    ):
        rule(words)
    cup = play.game.positions[PUBLIC].cups["deck"]
    assert (cup.items, cup.size, cup.open, cup.removed) == (
        ["Four B", "Three"],
        2,
        ["Two"],
        ["One"],
    )
    assert play.game.state.counters == {"VP": -2}
    check_record(play)


@pytest.mark.parametrize(
    "text, spreadsheet",
    [
        ('Talks, Then Tanks\r\n\r\n The "Quiet"  Coup \r\nBlank x2\r\n', False),
        (
            'Early war\nname,qty\n"Talks, Then Tanks"\n"The ""Quiet"" Coup",\nBlank,2.0\nTotal,4',
            True,
        ),
        ('"Talks, Then Tanks"\n"The ""Quiet"" Coup"\nBlank x2\n', True),
        ('No;Name;Copies\n1;Talks, Then Tanks;\n2;"The ""Quiet"" Coup";1\n3;Blank;2\n;;\n', True),
        ('Card\tOps\tQty\nTalks, Then Tanks\t3\nThe "Quiet" Coup\t1\t1\nBlank\t\t2', False),
    ],
)
def test_a_deck_is_read_as_it_is_saved_or_pasted(text, spreadsheet):
    names = read_item_file(text, spreadsheet)
    assert names == ["Talks, Then Tanks", 'The "Quiet" Coup', "Blank x2"]
    assert read_items(write_items(names)) == names


@pytest.mark.parametrize("text", ["Talks, Then Tanks", "name,count\nBlank,two", "name,count\n,2"])
def test_an_unclear_spreadsheet_is_refused_by_its_row(text):
    with pytest.raises(Malformed, match="Row "):
        read_item_file(text, True)
