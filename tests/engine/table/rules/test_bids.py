import pytest
from msgspec.structs import replace

from engine.record.entries import Bids, Clock
from engine.record.file import read_record, write_record
from engine.table.core.time_used import seconds, stamp
from engine.table.core.types import Handicapped, Malformed, Refusal
from engine.table.game import PUBLIC
from engine.table.live.actions import actions_in_words, prompt, random_player
from engine.table.live.selfplay import Selfplay
from engine.table.live.submission import preview, submit
from engine.table.narration.explanation import explain
from engine.table.order_text import BadOrders, read_orders, write_order
from engine.table.orders.context import Sender
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.text import position_text, story
from tests.engine.forging import first, forged

OPEN, SEALED = Bids("open"), Bids("sealed")
DAY = 86_400


class Bidders(Selfplay):
    """Each player has the name of the seat at which they joined."""

    def __init__(self, bids, title="freeform", seed=1, **terms):
        super().__init__(TITLES[title], seed, bids=bids, **terms)

    def read(self, text):
        game = self.game
        sender = Sender(None, lambda: game.state, game.table.bid_for())
        return [each.command for each in read_orders(game.title, game.board, text, sender)]

    def say(self, *lines):
        for player, _, text in (line.partition(": ") for line in lines):
            outcome = submit(self.umpire, player, self.game.table.seq, self.read(text))
        return outcome

    def refusal(self, line):
        with pytest.raises(Refusal) as refused:
            self.say(line)
        return refused.value.message

    def wait(self, days):
        self.umpire._at = stamp(seconds(self.umpire._at) + int(days * DAY))
        self.umpire.call_time()

    @property
    def settled(self):
        """Who plays the first side, and the handicap."""
        table = self.game.table
        assert table.begun and verify(self.record(), TITLES).findings == []
        return table.players[table.sides[0]], self.game.positions[PUBLIC].handicap


@pytest.mark.parametrize(
    ("lines", "player", "halves"),
    [
        (["second: bid 0.5 for first", "first: bid 1 for first", "second: bid 2.5 for first",
          "first: pass"], "second", 5),
        (["second: bid 0 for first", "first: bid .5 for first", "second: pass"], "first", 1),
        (["second: bid 0 for second", "first: pass-bid"], "first", 0),
        (["second: pass", "first: bid 3 for second"], "second", 0),
        (["second: pass", "first: pass"], "first", 0),
    ],
)  # fmt: skip
def test_open_bids_rise_until_one_passes(lines, player, halves):
    play = Bidders(Bids("open", first="second"))
    assert "not your turn" in play.refusal("first: bid 1 for first")
    play.say(*lines)
    assert play.settled == (player, Handicapped("first", halves) if halves else None)


@pytest.mark.parametrize(
    ("one", "other", "player", "halves"),
    [
        ("bid 1 for first", "bid 1.5 for first", "second", 3),
        ("bid 2 for first", "bid 1.5 for first", "first", 4),
        ("bid 2 for second", "bid 1 for first", "second", 0),
        ("pass", "bid 1 for first", "second", 0),
        ("pass", "pass", "first", 0),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_sealed_bids(one, other, player, halves, order):
    play = Bidders(SEALED)
    play.say(*[f"first: {one}", f"second: {other}"][::order])
    assert play.settled == (player, Handicapped("first", halves) if halves else None)


def test_the_third_tie_goes_to_a_die():
    winners = set()
    for seed in range(4):
        play, tie = (
            Bidders(SEALED, seed=seed),
            ("first: bid 1 for first", "second: bid 1 for first"),
        )
        play.say(*tie, *tie)
        assert play.game.table.dice.rolls == 0 and "2 of 3" in prompt(play.game, "first")
        play.say(*tie)
        die = first(play.game.entries(), "roll").body["value"]
        assert play.settled == ("first" if die <= 3 else "second", Handicapped("first", 2))
        winners.add(play.settled[0])
    assert len(winners) == 2


@pytest.mark.parametrize("reader", ["second", PUBLIC])
def test_a_sealed_bid_shows_nothing_until_both_are_in(reader):
    def seen(bid):
        play = Bidders(SEALED)
        play.say(f"first: {bid}")
        game = play.game
        tried = preview(game, "second", game.table.seq, play.read("bid 1 for first"))
        bodies = [each.body for each in play.record(reader).entries]
        told = list(story(play.record(reader)))
        assert verify(play.record(reader), TITLES).verdict == "unconfirmed"
        return bodies, told, actions_in_words(game, reader), tried, game.fork(reader).table.bidding

    assert seen("bid 1 for first") == seen("bid 7 for second") == seen("pass")


def test_bids_that_are_in_are_open_to_all_and_a_bid_does_not_stale_the_other():
    play = Bidders(SEALED)
    before = play.game.table.seq
    play.say("first: bid 1 for first")
    assert "not your turn" in play.refusal("first: bid 2 for first")
    submit(play.umpire, "second", before, play.read("bid 2 for first"))
    for reader in "first", "second", PUBLIC:
        assert verify(play.record(reader), TITLES).verdict == "sound"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("bid 2 for russia", "must be higher"),
        ("bid 3 for allies", "for the same side"),
        ("bid 2.5 for russia", "steps of 1 point on the victory roll"),
        ("bid", "until the sides are settled"),
        ("end movement", "until the sides are settled"),
        ("standing defaults", "until the sides are settled"),
        ('note secret "A plan."', "until the sides are settled"),
        ("take-back", "cannot be taken back"),
        ("offer-take-back", "cannot be taken back"),
        ("cancel", "The bidding has begun"),
        ("correct russia level 1 because x", "no position to correct"),
        ("rewind 6 because x", "there is none yet"),
    ],
)
def test_what_the_bidding_refuses(text, why):
    play = Bidders(Bids("open", first="russia"), "visegrad")
    play.say("russia: bid 2 for russia")
    assert why in play.refusal(f"allies: {text}")


def test_nothing_goes_back_across_the_seating():
    play = Bidders(OPEN)
    kept = play.say("first: bid 1 for second", "second: pass\nmove Too soon.").remaining
    assert len(kept) == 1 and play.game.table.players["first"] == "second"
    assert "none of your commands" in play.refusal("second: take-back")
    assert "The bidding is over" in play.refusal("second: bid 2 for second")
    for seq in range(1, play.game.table.seq + 1):
        assert "none yet" in play.refusal(f"second: offer-take-back {seq}")
    play.say("second: move One.", "second: take-back")
    assert play.settled == ("second", Handicapped("second", 2))


@pytest.mark.parametrize(
    ("title", "terms", "seats", "why"),
    [
        ("visegrad", Bids("open", 1), (), "points on the victory roll, so their step"),
        ("freeform", Bids("open", 0), (), "their step"),
        ("freeform", OPEN, ("a", "b", "c"), "two seats"),
        ("freeform", Bids("open", first="third"), (), "first or second"),
        ("freeform", Bids("open", ties=2), (), "no ties"),
        ("freeform", Bids("sealed", ties=0), (), "1 to 10 ties"),
    ],
)
def test_terms_that_cannot_be_met(title, terms, seats, why):
    with pytest.raises(Malformed, match=why):
        Bidders(terms, title, seats=seats)


@pytest.mark.parametrize(
    "text",
    [
        *("bid 1.5 for allies", "Bid 1\u00bd for the Allies.", "bid 1 1/2 for Allies"),
        *("I bid 1.50 points on allies", "bid allies +1.5", "bid 1 \u00bd for allies"),
    ],
)
def test_a_bid_as_people_type_it(text):
    play = Bidders(OPEN, "visegrad")
    [command] = play.read(text)
    assert write_order(play.game.title, command) == "bid 1.5 for allies"


@pytest.mark.parametrize("amount", ["1.25", "-1", "1,5", "11/2", "1001", "+"])
def test_an_amount_that_is_no_bid(amount):
    with pytest.raises(BadOrders):
        Bidders(OPEN).read(f"bid {amount} for first")


def test_a_clock_and_a_dispute_go_with_their_player():
    play = Bidders(OPEN, clock=Clock(bank=9 * DAY))
    play.wait(2)
    play.say("first: bid 1 for second", "first: dispute 1 Why.", "second: pass")
    table = play.game.table
    assert (table.times["second"].left, table.times["first"].left) == (7 * DAY, 9 * DAY)
    assert (table.dispute.side, table.dispute.waiting_for) == ("second", ["first"])
    assert play.settled[0] == "second"


def test_a_staller_loses_on_time_and_a_resumed_round_is_bid_again():
    play = Bidders(SEALED, clock=Clock(answer=DAY))
    play.say("second: bid 1 for first")
    play.wait(2)
    play.say("second: claim")
    assert play.game.table.result.winner == "second"
    play.say("first: resume because Ill.", "second: resume because Ill.")
    for seat in play.game.table.sides:
        play.umpire.join(seat, seat, "again")
    assert play.game.waiting_for == ["first", "second"]
    play.say("first: bid 1.5 for first", "second: bid 2 for first")
    assert play.game.table.players["first"] == "second"
    assert verify(play.record(), TITLES).verdict != "unsound"


def test_a_late_bidder_is_safe_again_and_has_their_whole_time_for_what_follows():
    play = Bidders(OPEN, clock=Clock(answer=DAY))
    play.say("first: bid 1 for second")
    play.wait(2)
    play.say("second: pass")
    assert play.game.table.times["first"].left == DAY
    assert "only while your opponent is out of time" in play.refusal("first: claim")


def _fact(kind, **changes):
    def change(entries):
        first(entries, "fact", kind).body["fact"].update(changes)

    return change


@pytest.mark.parametrize(
    "change",
    [
        _fact("sides-taken", players={"first": "first", "second": "second"}),
        _fact("handicapped", halves=1),
        _fact("handicapped", side="second"),
        _fact("bid-shown", halves=0),
        lambda entries: entries.remove(first(entries, "fact", "handicapped")),
        lambda entries: entries[0].body["bids"].update(step_halves=4),
        lambda entries: entries[0].body.pop("bids"),
    ],
)
def test_a_forged_seating_or_handicap_is_unsound(change):
    play = Bidders(SEALED)
    play.say("first: bid 1 for first", "second: bid 2 for first")
    verdict = verify(forged(play.record(), change), TITLES)
    assert (verdict.checks["chain"], verdict.checks["rules"]) == ("passed", "failed")


def test_a_bid_that_is_shown_cannot_stay_sealed():
    play = Bidders(SEALED)
    play.say("first: bid 1 for first", "second: bid 2 for first")
    record = replace(play.record(), entries=[e.seen_by(None) for e in play.game.entries()])
    assert verify(record, TITLES).findings[0].code == "left-sealed"


def test_in_bear_trap_the_bid_is_victory_points():
    play = Bidders(Bids("open", first="chechens"), "beartrap")
    play.say("chechens: bid 1.5 for russia", "russia: pass")
    record = read_record(write_record(play.record()))
    assert record.version == 3 and play.game.table.players["russia"] == "chechens"
    assert "    1.5  the bid for sides (house rule)" in position_text(record)
    assert "gave the Chechens 1.5 victory points" in "".join(story(record))
    assert verify(record, TITLES).verdict != "unsound"


@pytest.mark.long
@pytest.mark.parametrize(("side", "winner"), [("russia", "allies"), ("allies", "russia")])
def test_in_visegrad_the_bid_modifies_the_victory_roll(side, winner):
    play = Bidders(SEALED, "visegrad")
    play.say(f"russia: bid 30 for {side}", f"allies: bid 20 for {side}")

    def idle(game, seat, rng):
        ends = [c for c in actions_in_words(game, seat).commands if type(c).__name__ == "End"]
        return ends[0] if ends else random_player(game, seat, rng)

    record, result = play.finish(idle).record(), play.game.table.result
    assert (result.winner, result.reason) == (winner, "victory-roll")
    assert verify(record, TITLES).verdict == "sound"
    told = explain(TITLES, record, first(record.entries, "fact", "victory-rolled").seq)
    assert [(each.value, each.rule) for each in told.workings] == [
        ("+30" if side == "russia" else "-30", "house rule")
    ]
