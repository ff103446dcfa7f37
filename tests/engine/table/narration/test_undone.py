"""What each reader is told of random games, against what a list of the standing moves says."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest

from engine.table.core import commands as c
from engine.table.core.types import Refusal
from engine.table.game import EVERYTHING, PUBLIC
from engine.table.live.actions import bot_player, random_player
from engine.table.live.selfplay import Selfplay
from engine.table.narration.explanation import explain
from engine.table.narration.narrator import Narrator
from engine.table.narration.undone import undone
from engine.titles import TITLES
from engine.titles.freeform import commands as freeform
from reports.spectating import steps
from reports.text import story
from tests.engine.playing import send

GAMES = [
    pytest.param(title, seed, marks=[pytest.mark.long] * (seed > 1))
    for title in TITLES
    for seed in range(1, 6)
]


class Meddled:
    """A game with take-backs, rulings, disputes and secrets strewn in it."""

    def __init__(self, title, seed):
        self.play, self.rng = Selfplay(TITLES[title], seed), Random(seed)
        self.game = self.play.game
        #: Each entry's command, the commands of play that stand, and those that were undone.
        self.command_of, self.standing, self.undone = {}, [], set()
        self.sent, self.meddling = [], [self.take_back] * 3 + [self.agree, self.rewind, self.talk]
        for side in self.game.table.sides:
            self.play.send(side, [c.AppointJudge("Agreed.", "judit")])
        self.note()
        for _ in range(80 if seed == 1 else 260):
            if not self.game.waiting_for:
                break
            self.play.step(bot_player if seed % 2 or title == "freeform" else random_player)
            self.note()
            while self.rng.random() < 0.25:
                with suppress(Refusal):
                    self.rng.choice([*self.meddling, self.keep_secret])()
                self.note()

    def note(self):
        for entry in self.game.entries(len(self.command_of)):
            follows = entry.kind in ("fact", "roll")
            self.command_of[entry.seq] = self.command_of[entry.seq - 1] if follows else entry.seq
            if entry.kind == "command":
                command = self.game.title.read_logged(entry.body["command"])
                if not isinstance(command, c.TableCommand):
                    self.standing.append(entry.seq)
                    self.sent += [entry.seq] * ("via" not in entry.body)

    def back_to(self, seq):
        self.undone |= {each for each in self.standing if each >= seq}
        self.standing = [each for each in self.standing if each < seq]
        self.sent = [each for each in self.sent if each < seq]

    def recent(self):
        return self.rng.choice(self.sent[-4:] or [1])

    def take_back(self):
        self.play.send(self.game.table.last_mover, [c.TakeBack()])
        self.back_to(self.sent[-1])

    def agree(self):
        asker, other = self.rng.sample(self.game.table.sides, 2)
        self.play.send(asker, [c.OfferTakeBack(seq := self.recent())])
        self.play.send(other, [c.AcceptTakeBack(seq)])
        self.back_to(seq)

    def rewind(self):
        self.play.send(self.side(), [c.Dispute(seq := self.recent(), "A slip.")])
        self.play.send("judit", [c.Rewind("Upheld.", seq)])
        self.back_to(seq)

    def talk(self):
        self.play.send(self.side(), [c.Note("Hello.", secret=self.rng.random() < 0.5)])

    def keep_secret(self):
        side, other = self.rng.sample(self.game.table.sides, 2)
        if self.game.title.id != "freeform":
            send(self.play, side, "standing defaults")
            return
        cup = self.game.state.cups.get("events")
        held = tuple(cup.hands.get(side, ()))[:1] if cup else ()
        orders = (
            freeform.Seal(f"reserve-{self.game.table.seq}", "To the mill."),
            freeform.Choose("weather", "Rain."),
            freeform.Draw("events", secretly=True),
            freeform.Display("events", held, other),
            freeform.Give("events", held, other, secretly=True),
            freeform.PutBack("events", held, secretly=True),
        )
        self.play.send(side, [self.rng.choice(orders if held else orders[:3])])

    def side(self):
        return self.rng.choice(self.game.table.sides)

    def records(self):
        return map(self.play.record, (EVERYTHING, PUBLIC, *self.game.table.sides))


meddled = cache(Meddled)


@pytest.mark.parametrize(("title", "seed"), GAMES)
def test_a_line_is_in_its_own_commands_step_and_is_undone_only_with_it(title, seed):
    game = meddled(title, seed)
    entries = game.game.entries()
    for record in game.records():
        told, void = steps(Narrator(TITLES, record)), undone(record.entries)
        lines = [(step, line) for step in told for line in step.lines]
        assert {line.undone for _, line in lines} == {True, False}
        for step, line in lines:
            command = game.command_of[line.seq]
            assert (step.seq, step.side) == (command, _side(entries[command - 1])), line
            assert line.undone == (line.seq in void) == (command in game.undone), line
        struck = [line for _, line in lines if line.undone and line.role not in ("turn", "phase")]
        assert sum("[taken back]" in each for each in story(record)) == len(struck)


def _side(entry):
    return entry.body.get("side") if entry.kind == "command" else None


@pytest.mark.parametrize(("title", "seed"), GAMES)
def test_any_reader_can_have_a_sealed_commands_step_explained(title, seed):
    game = meddled(title, seed)
    record = game.play.record(PUBLIC)
    sealed = [
        step
        for step in steps(Narrator(TITLES, record))
        if record.entries[step.seq - 1].body is None
    ]
    assert sealed or game.game.table.result
    for step in sealed[:: len(sealed) // 3 + 1]:
        found = explain(TITLES, record, step.seq)
        assert (found.seq, found.through, found.command) == (step.seq, step.through, None)
        assert found.taken_back == (step.seq in game.undone)
        assert all(line.text in " ".join(found.happened) for line in step.lines)


def test_a_rewind_undoes_a_correction_but_no_dispute():
    play = Selfplay(TITLES["freeform"], 1)
    first, second = play.game.table.sides
    move = send(play, first, 'move "Forward."').entries[0].seq
    dispute = send(play, second, f'dispute {move} "No."').entries[0].seq
    for ruling in f"correct turn seat {second}", f"rewind {move}":
        for side in first, second:
            send(play, side, f'{ruling} because "So."')
    record = play.record()
    struck = [m.told.text for m in Narrator(TITLES, record) if m.cancelled and m.told]
    assert len(struck) == 2
    assert "RULING" in struck[1]
    assert not explain(TITLES, record, dispute).taken_back
