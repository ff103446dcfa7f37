"""Play a case through the same umpire as a real game, with its dice in place of real ones."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from engine.record.canon import Json, canon, plain
from engine.record.chain import GENESIS, chained
from engine.record.entries import Commitment, Created, Entry, Roll
from engine.table.cases.format import Case, components_of, merged
from engine.table.core.commands import Start
from engine.table.core.types import Command, Decision, Malformed, Refusal, Side
from engine.table.game import Game, fact_of
from engine.table.live.recorders import Draft, PreviewRecorder
from engine.table.live.umpire import Umpire
from engine.table.order_text import BadOrders, read_orders
from engine.table.rules import dispatch
from engine.table.title.definition import Title
from engine.table.title.play import DEAL

_PREFIX = re.compile(
    r"\s*(?:(?P<side>(?!illegal )[\w -]+):(?=\s))?\s*(?:illegal (?P<rule>[^\s:]+):)?(?P<order>.*)"
)


@dataclass
class Step:
    order: str
    refusal: Refusal | None = None
    entries: list[Entry] = field(default_factory=list)


@dataclass
class Adjudication:
    game: Game[Any]
    #: The position that the case gave.
    start: Any
    steps: list[Step]
    #: Where the case expected something else.
    surprises: list[str]


class _CaseRecorder(PreviewRecorder):
    def __init__(self, game: Game[Any], dice: list[int]) -> None:
        super().__init__(game)
        self._dice = dice

    def roll(self, low: int, high: int, purpose: str, secret_to: Side | None) -> int:
        if (low, high) == DEAL and not (self._dice and self._dice[0] >= low):
            self._dice.insert(0, low)  # A case need not say how a shuffle falls.
        if not self._dice or not low <= self._dice[0] <= high:
            raise Malformed(f"The case's dice lack a roll from {low} to {high} for {purpose}.")
        roll = Roll(n=0, low=low, high=high, value=self._dice.pop(0), purpose=purpose)
        self.drafts.append((plain(roll), secret_to))
        return roll.value

    def hidden(self) -> None:
        pass


class _CaseUmpire(Umpire):
    def __init__(self, game: Game[Any], dice: list[int]) -> None:
        super().__init__(game, (), bytes, game.table.at)
        self.dice = list(dice)

    def _resolve(self, side: Side | None, command: Command) -> tuple[bool, list[Draft]]:
        recorder = _CaseRecorder(self.game, self.dice)
        return dispatch.resolve(self.game, side, command, recorder), recorder.drafts


def adjudicate(title: Title[Any], case: Case) -> Adjudication:
    """Every reader is given the whole position."""
    game = _set_up(title, case)
    result = Adjudication(game, _position(title, game, case), [], [])
    umpire = _CaseUmpire(game, case.dice)
    if not game.decisions:
        umpire.execute(None, Start(), "start")
        result.steps.append(Step("", entries=game.entries(1)))
    lines = [match for line in case.orders.split("\n") if (match := _PREFIX.match(line))]
    orders = [(line, each) for line in lines for each in _read(game, line["order"])]
    for index, (line, command) in enumerate(orders):
        before, step = game.table.seq, Step(line["order"].strip())
        side = line["side"] or next(iter(game.waiting_for), game.table.sides[0])
        try:
            umpire.execute(side, dispatch.check(game, side, command))
            following = orders[index + 1][1] if index + 1 < len(orders) else None
            umpire.answer_automatically(side, following)
        except Refusal as refusal:
            step.refusal = refusal
        step.entries = game.entries(before)
        result.steps.append(step)
        if line["rule"] != (step.refusal and step.refusal.rule):
            found = step.refusal and f"is refused under {step.refusal.rule}: {step.refusal}"
            result.surprises.append(f"{step.order!r} {found or 'is legal.'}")
    if umpire.dice:
        result.surprises.append(f"These dice were never rolled: {umpire.dice}.")
    result.surprises += _unmet(case, game)
    return result


def _read(game: Game[Any], order: str) -> list[Command]:
    try:
        text = order if '"' in order else order.replace(" && ", "\n")
        return [each.command for each in read_orders(game.title, game.board, text)]
    except BadOrders as error:
        raise Malformed(f"In the order {order.strip()!r}: {error.mistakes[0].message}") from error


def _set_up(title: Title[Any], case: Case) -> Game[Any]:
    scenario, options = title.settings(case.scenario, case.options)
    created = Created(
        game="case",
        title=title.id,
        scenario=scenario,
        options=options,
        sides=title.check_sides(case.seats or title.sides),
        judge=None,
        components=GENESIS,
        key=GENESIS,
        dice=Commitment(GENESIS, GENESIS),
        at="2000-01-01T00:00:00Z",
    )
    try:
        board = title.board(components_of(case, title))
        game = Game.replay(title, board, [chained(1, GENESIS, plain(created))])
        game.positions = {reader: _position(title, game, case) for reader in game.positions}
    except (msgspec.ValidationError, KeyError) as error:
        raise Malformed(f"The case's components or position are not valid: {error}.") from error
    seats = {side: side for side in created.sides}
    game.table.players, game.table.dice.seeds, game.table.started = seats, seats, True
    game.table.begun = True
    return game


def _position(title: Title[Any], game: Game[Any], case: Case) -> Any:
    created = game.table.created
    opening = position_values(title.open(game.board, created))
    values = merged(opening, case.position)
    state = msgspec.convert(values, title.state, dec_hook=lambda *_: game.board)
    if unknown := next(_missing(position_values(state), case.position, only_keys=True), None):
        raise Malformed(f"A position of {title.name} has no {unknown}.")
    if case.ask:
        side, _, kind = case.ask.partition(" ")
        state.decisions = (Decision(side, kind),)
    for decision in state.decisions:
        title.question(decision)
    if "stacks" not in case.position:  # With them, it is complete as it stands.
        title.tidy(state)
    return state


def position_values(state: Any) -> Json:
    values: Json = plain(msgspec.to_builtins(state, enc_hook=lambda board: None))
    return values


def _unmet(case: Case, game: Game[Any]) -> Iterator[str]:
    happened = [fact for entry in game.entries() if (fact := fact_of(entry))]
    ahead = iter(happened)
    for wanted in case.facts:
        if not any(_fits(fact, wanted) for fact in ahead):
            like = [canon(fact).decode() for fact in happened if fact["type"] == wanted.get("type")]
            others = " ".join(like) or "none"
            yield f"Expected {canon(wanted).decode()} next; of that type there was: {others}."
            break
    for barred in case.never:
        yield from (f"Did not expect {canon(f).decode()}." for f in happened if _fits(f, barred))
    yield from (
        f"At the end, {each}." for each in _missing(position_values(game.state), case.after)
    )


def _fits(fact: Json, wanted: Json) -> bool:
    return next(_missing(fact, wanted), None) is None


def _missing(found: Any, wanted: Any, path: str = "", only_keys: bool = False) -> Iterator[str]:
    """How `found` falls short of `wanted`. An empty value matches one that is left out."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        for key, value in wanted.items():
            if key == "*":
                for name, each in found.items():
                    yield from _missing(each, value, f"{path}.{name}", only_keys)
            elif key not in found and only_keys:
                yield f"{path}.{key}"[1:]
            else:
                yield from _missing(found.get(key), value, f"{path}.{key}", only_keys)
    elif isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        for index, (each, value) in enumerate(zip(found, wanted, strict=True)):
            yield from _missing(each, value, f"{path}.{index}", only_keys)
    elif not only_keys and found != wanted and (found is not None or wanted):
        yield f"{path[1:]} is {canon(found).decode()}, not {canon(wanted).decode()}"
