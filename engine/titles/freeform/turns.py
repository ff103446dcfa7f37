"""Whose turn it is, sealed orders, and agreeing the result."""

from collections.abc import Iterator
from typing import get_args

from engine.table.core.types import Command, Corrected, Decision, Refusal, Side
from engine.table.title.corrections import Corrections, one_of
from engine.table.title.play import Play
from engine.table.title.question import Choices, Question
from engine.titles.freeform import chance
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.state import State

MOST_SEALED = 100


def proceed(play: Play[State]) -> None:
    """Only at the start: from then on a seat always has the turn."""
    play.emit(f.TurnBegan(1, play.state.sides[0]))
    _ask(play)


def vacate(play: Play[State], side: Side) -> None:
    play.emit(f.Vacated(side))
    if play.state.side == side:
        play.emit(f.TurnBegan(play.state.turn + 1, _next_seat(play.state, side)))
    _ask(play)


def _check_correction(state: State, fact: Corrected) -> Corrected:
    """The board is the players' own, so there is only whose turn it is."""
    subject, setting = one_of(fact.subject, ["turn"]), one_of(fact.setting, ["seat"])
    return Corrected(subject, setting, one_of(fact.value, state.seats))


def _correct(state: State, fact: Corrected) -> None:
    state.side = fact.value


def _next_seat(state: State, side: Side) -> Side:
    at = state.sides.index(side) + 1
    return next(each for each in state.sides[at:] + state.sides[:at] if each in state.seats)


def _ask(play: Play[State]) -> None:
    state = play.state
    for side in state.sides:
        play.close(side)
        if side == state.side:
            play.ask(side, Turn.kind, turn=state.turn)
        elif side in state.seats and state.proposal and side not in state.proposal.agreed:
            play.ask(side, Result.kind)


CORRECTIONS = Corrections(check=_check_correction, apply=_correct, settle=_ask)


def _seat(state: State, typed: str) -> Side:
    for side in state.seats:
        if side.casefold() == typed.strip().casefold():
            return side
    raise Refusal("seats", f"The seats still playing are {', '.join(state.seats)}.")


class Aside(Question[State, Command]):
    """What any seat may do at any time: all but post a move and pass."""

    kind = "aside"
    rule = "turns"
    commands = get_args(c.Commands)

    def answered_by(self, decision: Decision, command: Command) -> bool:
        return decision.kind == Turn.kind or not isinstance(command, c.Move | c.Pass)

    def endless(self, command: Command) -> bool:
        return not isinstance(command, c.Pass | c.Agree | c.Object)

    def prompt(self, view: State, decision: Decision) -> str:
        turn = f"It is the turn of {view.side}; you may still roll, draw, seal and reveal."
        if decision.kind == Turn.kind:
            turn = "Your turn: post your move, roll or draw as the game needs, and pass."
        if view.proposal is None or decision.side in view.proposal.agreed:
            return turn
        result = f"a win for {view.proposal.winner}" if view.proposal.winner else "a draw"
        return f"{view.proposal.agreed[0]} proposes {result}: agree, or object. {turn}"

    def candidates(self, view: State, decision: Decision) -> Iterator[Command]:
        if view.proposal and decision.side not in view.proposal.agreed:
            yield from (c.Agree(), c.Object())
        elif decision.kind == Turn.kind:
            yield c.Pass()
            yield from map(c.Propose, () if view.proposal else (None, *view.seats))

    def choices(self, view: State, decision: Decision, unit: str | None) -> Choices:
        return {"pass": {"to": [side for side in view.seats if side != decision.side]}}

    def check(self, view: State, decision: Decision, command: Command) -> Command:
        side, proposal = decision.side, view.proposal
        sealed = view.sealed.get(side, {})
        match command:
            case c.Move() if (command.attachment is None) != (command.filename is None):
                raise Refusal("moves", "An attachment needs both its hash and a file name.")
            case c.Pass(to=to):
                if (to := _seat(view, to) if to else _next_seat(view, side)) == side:
                    raise Refusal(self.rule, "Pass the turn to another seat.")
                return c.Pass(to)
            case c.Roll():
                chance.check_roll(command)
            case c.MakeCup() | c.Draw() | c.Show() | c.Return():
                return chance.check_cup(view, side, command)
            case c.Seal(label=label) if label in sealed or len(sealed) == MOST_SEALED:
                message = f"Each of your sealed orders, {MOST_SEALED} at most, needs its own label."
                raise Refusal("seals", message)
            case c.Reveal(label=label) if label not in sealed:
                raise Refusal("seals", f"Your sealed orders: {', '.join(sealed) or 'none'}.")
            case c.Propose() if proposal:
                raise Refusal("results", "A result is proposed already; agree or object to it.")
            case c.Propose(winner=winner):
                return c.Propose(winner and _seat(view, winner))
            case c.Agree() | c.Object() if proposal is None:
                raise Refusal("results", "No result is proposed; propose one.")
            case c.Agree() if proposal and side in proposal.agreed:
                raise Refusal("results", "You have agreed; the others have yet to.")
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Command) -> None:
        state, side = play.state, decision.side
        match command:
            case c.Move():
                play.emit(f.Posted(side, command.text, command.attachment, command.filename))
            case c.Roll():
                chance.roll(play, side, command)
            case c.MakeCup() | c.Draw() | c.Show() | c.Return():
                chance.use_cup(play, side, command)
            case c.Seal(label=label, text=text):
                play.emit(f.Sealed(side, label))
                play.emit(f.Sealed(side, label, text), side)
            case c.Reveal(label=label):
                play.consult_hidden()
                play.emit(f.Revealed(side, label, state.sealed[side][label] or ""))
            case c.Pass(to=to):
                play.emit(f.TurnBegan(state.turn + 1, to or side))
            case c.Propose(winner=winner):
                play.emit(f.Proposed(side, winner))
            case c.Agree():
                play.emit(f.Agreed(side))
            case c.Object():
                play.emit(f.Objected(side))
        if state.proposal and set(state.proposal.agreed) >= set(state.seats):
            play.end(state.proposal.winner, "agreed", "results")
        elif isinstance(command, c.Pass | c.Propose | c.Agree | c.Object):
            _ask(play)


class Turn(Aside):
    kind = "turn"


class Result(Aside):
    kind = "result"
