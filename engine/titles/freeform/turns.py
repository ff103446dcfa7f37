"""Whose turn it is, sealed orders, and agreeing the result."""

from collections.abc import Iterator
from typing import get_args

from engine.table.core.types import Command, Decision, Refusal, Side
from engine.table.title.controls import OrderField, options
from engine.table.title.play import Play
from engine.table.title.question import Question
from engine.titles.freeform import choices, counters, decks, dice, hands
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.state import State

MOST_SEALED = 100


def proceed(play: Play[State]) -> None:
    """Only at the start: from then on a seat always has the turn."""
    play.emit(f.TurnBegan(1, play.state.sides[0]))
    ask(play)


def vacate(play: Play[State], side: Side) -> None:
    play.emit(f.Vacated(side))
    if (choice := play.state.choice) and side in choice.seats:
        play.emit(f.ChoiceCalledOff(side, choice.label))
    if play.rules > 1:
        hands.return_all(play, side)
    if play.state.side == side:
        play.emit(f.TurnBegan(play.state.turn + 1, _next_seat(play.state, side)))
    ask(play)


def label(view: State, command: Command) -> str | None:
    match command:
        case c.Choose(text=text):
            return f"Choose {text}"
        case c.CallOff():
            return "Call the choice off"
        case c.Propose(winner=winner):
            return f"Propose a win for {winner}" if winner else "Propose a draw"
    return None


def fields(view: State, side: Side, command: Command) -> Iterator[OrderField]:
    if isinstance(command, c.Pass):
        others = options({seat: seat for seat in view.seats if seat != side})
        yield OrderField(name="to", label="To", options=others, blank="The next seat")


def _next_seat(state: State, side: Side) -> Side:
    at = state.sides.index(side) + 1
    return next(each for each in state.sides[at:] + state.sides[:at] if each in state.seats)


def ask(play: Play[State]) -> None:
    """While a choice is open nobody has the turn, lest a clock run for want of another's choice."""
    state = play.state
    for side in state.sides:
        play.close(side)
        if side in state.yet_to_choose:
            play.ask(side, Choosing.kind)
        elif side == state.side and not state.choice:
            play.ask(side, Turn.kind, turn=state.turn)
        elif side in state.seats and state.proposal and side not in state.proposal.agreed:
            play.ask(side, Result.kind)


class Aside(Question[State, Command]):
    """What any seat may do at any time: all but pass, and post a move with no file."""

    kind = "aside"
    rule = "turns"
    commands = get_args(c.Commands)

    def answered_by(self, decision: Decision, command: Command) -> bool:
        filed = isinstance(command, c.Move) and command.attachment is not None
        return decision.kind == Turn.kind or filed or not isinstance(command, c.Move | c.Pass)

    def endless(self, command: Command) -> bool:
        return not isinstance(command, c.Pass | c.Agree | c.Object | c.CallOff)

    def prompt(self, view: State, decision: Decision) -> str:
        turn = f"It is the turn of {view.side}; you may still roll, draw, seal and reveal."
        if decision.kind == Turn.kind:
            turn = "Your turn: post your move, roll or draw as the game needs, and pass."
        elif choice := view.choice:
            turn = f"The choice {choice.label} waits for {' and '.join(view.yet_to_choose)}."
            if decision.kind == Choosing.kind:
                what = f"an item of your hand from {choice.cup}" if choice.cup else "any text"
                turn = f"Seal your choice for {choice.label}: choose {what}."
        if view.proposal is None or decision.side in view.proposal.agreed:
            return turn
        result = f"a win for {view.proposal.winner}" if view.proposal.winner else "a draw"
        return f"{view.proposal.agreed[0]} proposes {result}: agree, or object. {turn}"

    def candidates(self, view: State, decision: Decision) -> Iterator[Command]:
        choice = view.choice
        if view.proposal and decision.side not in view.proposal.agreed:
            yield from (c.Agree(), c.Object())
        elif choice and decision.kind == Choosing.kind:
            own = hands.hand(view, decision.side, choice.cup) if choice.cup else ()
            yield from (c.Choose(choice.label, item, choice.cup) for item in dict.fromkeys(own))
            yield c.CallOff(choice.label)
        elif decision.kind == Turn.kind:
            yield c.Pass()
            yield from map(c.Propose, () if view.proposal else (None, *view.seats))

    def check(self, view: State, decision: Decision, command: Command) -> Command:
        side, proposal = decision.side, view.proposal
        sealed = view.sealed.get(side, {})
        match command:
            case c.Move() if (command.attachment is None) != (command.filename is None):
                raise Refusal("moves", "An attachment needs both its hash and a file name.")
            case c.Move(filename=str(name)) if not name.isprintable():
                raise Refusal("moves", "A file's name cannot have invisible characters in it.")
            case c.Pass(to=to):
                if (to := view.seat(to) if to else _next_seat(view, side)) == side:
                    raise Refusal(self.rule, "Pass the turn to another seat.")
                return c.Pass(to)
            case c.Roll():
                dice.check_roll(command)
            case _ if isinstance(command, c.DeckCommand):
                return decks.check(view, command)
            case _ if isinstance(command, c.HandCommand):
                return hands.check(view, side, command)
            case _ if isinstance(command, c.ChoiceCommand):
                return choices.check(view, side, command)
            case _ if isinstance(command, c.CounterCommand):
                return counters.check(view, command)
            case c.Seal(label=label) if label in sealed or len(sealed) == MOST_SEALED:
                message = f"Each of your sealed orders, {MOST_SEALED} at most, needs its own label."
                raise Refusal("seals", message)
            case c.Reveal(label=label) if label not in sealed:
                raise Refusal("seals", f"Your sealed orders: {', '.join(sealed) or 'none'}.")
            case c.Propose() if proposal:
                raise Refusal("results", "A result is proposed already; agree or object to it.")
            case c.Propose(winner=winner):
                return c.Propose(winner and view.seat(winner))
            case c.Agree() | c.Object() if proposal is None:
                raise Refusal("results", "No result is proposed; propose one.")
            case c.Agree() if proposal and side in proposal.agreed:
                raise Refusal("results", "You have agreed; the others have yet to.")
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Command) -> None:
        state, side, called = play.state, decision.side, play.state.choice is not None
        match command:
            case c.Move():
                play.emit(f.Posted(side, command.text, command.attachment, command.filename))
            case c.Roll():
                dice.roll(play, side, command)
            case _ if isinstance(command, c.DeckCommand):
                decks.resolve(play, side, command)
            case _ if isinstance(command, c.HandCommand):
                hands.resolve(play, side, command)
            case _ if isinstance(command, c.ChoiceCommand):
                choices.resolve(play, side, command)
            case _ if isinstance(command, c.CounterCommand):
                counters.resolve(play, side, command)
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
        elif isinstance(command, c.Choose) and called and state.choice and not state.proposal:
            play.close(side)  # The others' orders stay fresh.
        elif isinstance(command, c.Pass | c.Propose | c.Agree | c.Object | c.ChoiceCommand):
            ask(play)


class Turn(Aside):
    kind = "turn"


class Result(Aside):
    kind = "result"


class Choosing(Aside):
    kind = "choice"
