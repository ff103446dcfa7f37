"""Two games that differ only in what a side may not know give that side the same answers."""

import re
from io import BytesIO
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pypdf import PdfReader

from engine.record.batches import Batch
from engine.record.canon import plain
from engine.record.chain import GENESIS, chained
from engine.record.shares import Terms
from engine.record.signatures import Signer
from engine.table.core.commands import TakeBack
from engine.table.core.types import Refusal
from engine.table.game import Game, fact_of
from engine.table.live.actions import actions, bot_player, random_player
from engine.table.live.recorders import LiveRecorder
from engine.table.live.selfplay import Selfplay
from engine.table.live.submission import preview, submit
from engine.table.live.umpire import Umpire
from engine.table.rules import dispatch
from engine.table.rules.signing import read_signatures
from engine.table.verify.keyed import keyed_checks
from engine.titles import TITLES
from engine.titles.beartrap import commands as c
from reports.pdf import make_report
from reports.spectating import scene
from reports.svg import map_svg
from reports.text import replay_text
from tests.engine.questions import answer_or_error, questions
from tests.engine.test_fuzzed_readers import FUZZ

TITLE = TITLES["beartrap"]
OPTIONAL = dict.fromkeys(("buratino", "interdiction", "tank-passengers", "hotels"), True)
ILLEGAL = c.Reverse("nobody")
SIGNERS = {
    side: Signer(side.encode().ljust(32)) for title in TITLES.values() for side in title.sides
}
WITNESS = Signer(b"w" * 32)
# An example is two part-games, which is too slow to shrink.
GAMES = settings(
    deadline=None,
    derandomize=True,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


class RiggedRecorder(LiveRecorder):
    """Draws the counters that it is told to, if any."""

    def roll(self, low, high, purpose, secret_to):
        value = super().roll(low, high, purpose, secret_to)
        if secret_to != "chechens" or self.counters is None:
            return value
        out = {piece.counter for piece in self.game.state.pieces.values()}
        pool = [counter for counter in self.game.board.pool if counter not in out]
        return pool.index(self.counters[purpose.split()[-1]]) + 1


class RiggedUmpire(Umpire):
    """It waits for each share, but leaves it out of the dice, so that twins roll alike."""

    def _resolve(self, side, command):
        share = None if self._share is None else b""
        recorder = RiggedRecorder(self.game, lambda: self._secrets[0], share)
        recorder.counters = self.counters
        return dispatch.resolve(self.game, side, command, recorder), recorder.drafts


def submit_signed(umpire, side, commands):
    table, sent = umpire.game.table, plain(commands)
    batch = Batch(table.created.game, table.seq, table.hash, f"{table.seq:032x}")
    signatures = batch.submission(SIGNERS[side], sent)["signatures"]
    signed = read_signatures(table, side, batch, sent, signatures)
    return submit(umpire, side, table.seq, commands, signed)


class SignedPlay(Selfplay):
    def __init__(self, seed, scenario, witnessed, entropy, counters=None, title=TITLE):
        super().__init__(title, seed, scenario, OPTIONAL if title is TITLE else {})
        created = self.game.entries()[0].body | {"signed": True}
        if witnessed:
            created["witness"] = {"url": "https://witness.example", "key": WITNESS.key}
        self.game = Game.replay(title, self.game.board, [chained(1, GENESIS, created)])
        self.umpire = RiggedUmpire(self.game, self.umpire._secrets, entropy, created["at"])
        self.umpire.counters = counters
        for side in title.sides:
            self.umpire.join(side, side, side, SIGNERS[side].key)
        self._take_shares()

    def send(self, side, commands):
        submit_signed(self.umpire, side, commands)
        self._take_shares()

    def _take_shares(self):
        while pending := (table := self.game.table).pending:
            terms = Terms(self.signer.key, table.created.game, table.witnessing.n + 1, pending.hash)
            self.umpire.take_share(pending.seq, terms.n, terms.share(WITNESS))
            self.umpire.answer_automatically()


def facts(game, *types):
    return [f for entry in game.entries() if (f := fact_of(entry)) and f["type"] in types]


def shuffled_within(groups, rng):
    return {
        a: b for group in groups for a, b in zip(group, rng.sample(group, len(group)), strict=True)
    }


def other_chechens(game, rng):
    """Another counter for every piece never shown, and other facings."""
    drawn = {fact["unit"]: fact["counter"] for fact in facts(game, "drawn")}
    known = {drawn[fact["unit"]] for fact in facts(game, "shown", "withdrew")}
    free = [game.board.counters[each] for each in game.board.pool if each not in known]
    kinds = [each.unit for each in free if each.troops], [each.unit for each in free if each.leader]
    swap = shuffled_within(kinds, rng)

    def turn(command):
        if isinstance(command, c.Place) and command.hex and drawn.get(command.unit) in swap:
            return replace(command, face=rng.choice(game.board.facings))
        return command

    return {unit: swap.get(counter, counter) for unit, counter in drawn.items()}, turn


def other_russians(game, rng):
    """Other passengers, where they were never shown, and another order for unplayed chits."""
    groups = {}
    for unit, piece in game.state.pieces.items():
        if piece.side == "russia" and not piece.shown:
            counter = game.state.counter(unit)
            groups.setdefault((counter.formation, counter.regiment, counter.leader), []).append(
                unit
            )
    swap = shuffled_within(groups.values(), rng)
    played = {
        fact["chit"] for fact in facts(game, "chit-drawn") if fact.get("taken") in (None, "next")
    }
    swap |= shuffled_within([[each for each in game.state.ranking if each not in played]], rng)

    def replan(command):
        if not isinstance(command, c.Plan):
            return command
        plan = facts(game, "planned")[0]
        loads = (c.Stow(k, tuple(swap.get(u, u) for u in v)) for k, v in plan["loads"].items())
        return c.Plan(tuple(swap.get(each, each) for each in plan["chits"]), tuple(loads))

    return {fact["unit"]: fact["counter"] for fact in facts(game, "drawn")}, replan


def twins(seed, scenario, steps, observer, witnessed=True):
    one, rng, sent = SignedPlay(seed, scenario, witnessed, Random(0).randbytes), Random(seed), []
    while (side := next(iter(one.game.waiting_for), None)) and (
        len(sent) < steps or side != observer
    ):
        player = random_player if rng.random() < 0.1 else bot_player
        sent.append((side, player(one.game, side, rng)))
        one.send(side, [sent[-1][1]])
    assume(one.game.waiting_for and one.game.state.turn < 6)
    counters, change = (other_chechens if observer == "russia" else other_russians)(one.game, rng)
    two = SignedPlay(seed, scenario, witnessed, rng.randbytes, counters)
    for side, command in sent:
        two.send(side, [change(command)])
    assume(one.game.state != two.game.state)
    return one, two, [command for side, command in sent if side == observer]


def bodies(game, entries, side):
    """Hashes and salts aside, and signatures and shares, which cover hashes."""

    def blanked(body):
        signed = body.get("signed") if body["kind"] == "command" else None
        return body | {"salt": 0, "share": 0, "signed": signed and signed | {"signature": 0}}

    return [(e.seq, e.audience, e.body and blanked(e.body)) for e in game.readable(entries, side)]


def outputs(play, side, units):
    game, record = play.game, play.record(side)
    return {
        "events": bodies(game, game.entries(), side),
        "waiting": game.waiting_for,
        "state": game.title.summary(game.positions[side]),
        "actions": [plain(actions(game, side, unit)) for unit in (None, *units)],
        "map": map_svg(game.title, game.positions[side]),
        "replay": list(replay_text(record)),
        "scene": plain(scene(game.title, game.positions[side], 0, "")),
    }


def probes(play, side, sent, rng):
    """What a scout might try: legal orders, old ones, and orders aimed at hidden pieces."""
    game = play.game
    listed = actions(game, side)
    units = rng.sample(listed.units, min(len(listed.units), 3))
    legal = listed.commands + [
        each for unit in units for each in actions(game, side, unit).commands
    ]
    found = rng.sample(legal, min(len(legal), 8)) + rng.sample(sent, min(len(sent), 4))
    hidden = [id for id, p in game.state.pieces.items() if p.side != side and not p.shown]
    for unit, target in zip(units, rng.sample(hidden, min(len(hidden), 3)), strict=False):
        hex = game.state.where(target) or "1913"
        found += [
            c.Fire(unit, target),
            c.Move(unit, hex),
            c.Assault(hex, (unit,)),
            c.Bombard(unit, hex),
        ]
    return units, found


def answers(play, side, command):
    """To a preview, to a list that is refused after it, and to a take-back of it."""
    game, found = play.game, []
    for commands in [command, ILLEGAL], [command, TakeBack()]:
        copy = Game.restore(game.title, game.board, game.snapshot(), game.entries)
        umpire = Umpire(copy, play.umpire._secrets, bytes, game.table.at)
        try:
            outcome = submit_signed(umpire, side, commands)
        except Refusal as refusal:
            found.append((refusal.index, refusal.rule, refusal.message))
        else:
            final = any(
                entry.kind == "command" and entry.body.get("final") for entry in outcome.entries
            )
            found.append("final, and stored" if final else bodies(copy, outcome.entries, side))
    try:
        seen = preview(game, side, game.table.seq, [command])
        found.append((seen.accepted, seen.advice, bodies(game, seen.entries, side)))
    except Refusal as refusal:
        found.append(refusal.message)
    return found


@pytest.mark.parametrize(
    ("scenario", "observer"),
    [
        pytest.param(scenario, observer, marks=[pytest.mark.long] * (row != column))
        for row, scenario in enumerate(TITLE.scenarios)
        for column, observer in enumerate(TITLE.sides)
    ],
)
@settings(GAMES, max_examples=4 if FUZZ else 2)
@given(seed=st.integers(0, 10**6), steps=st.integers(25, 160))
def test_no_answer_depends_on_what_is_hidden(scenario, observer, seed, steps):
    one, two, sent = twins(seed, scenario, steps, observer)
    units, commands = probes(one, observer, sent, Random(seed))
    ours, theirs = outputs(one, observer, units), outputs(two, observer, units)
    assert [name for name in ours if ours[name] != theirs[name]] == []
    # Each that the observer reads holds over what they read, so it can be no test of a guess.
    assert keyed_checks(two.record(observer).entries) == {"orders": [], "shares": []}
    for question in questions(one.game, Random(seed), 20):
        ours, theirs = (answer_or_error(each.game, observer, question) for each in (one, two))
        assert ours == theirs, question
    for command in commands:
        assert answers(one, observer, command) == answers(two, observer, command), command


@pytest.mark.long
@settings(GAMES, max_examples=1)
@given(seed=st.integers(0, 10**6))
def test_nor_does_an_interim_report(seed):
    def text(play):
        pages = PdfReader(BytesIO(make_report(play.record("russia")))).pages
        return re.sub("[0-9a-f]{16,}", "", "".join(page.extract_text() for page in pages))

    one, two, _ = twins(seed, "variant", 60, "russia", witnessed=False)
    assert text(one) == text(two)


def test_with_fog_off_every_piece_is_shown_and_every_draw_is_public():
    play = Selfplay(TITLE, 1, "variant", {"fog": False})
    while play.game.state.turn < 2:
        play.step()
    view = play.game.positions["russia"]
    assert all(piece.shown for id, piece in view.pieces.items() if view.where(id))
    assert not any(entry.audience for entry in play.game.entries() if entry.kind == "roll")
