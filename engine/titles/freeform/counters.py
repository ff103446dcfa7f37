"""Named counters, such as victory points."""

from engine.table.core.types import Refusal, Side
from engine.table.title.play import Play
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.state import State

RULE = "counters"
MOST_COUNTERS, HIGHEST = 24, 999_999


def named(view: State, typed: str) -> str | None:
    return next((name for name in view.counters if name.casefold() == typed.casefold()), None)


def check(view: State, command: c.CounterCommand) -> c.CounterCommand:
    name = named(view, command.name)
    if isinstance(command, c.SetCounter):
        if not name and (len(view.counters) == MOST_COUNTERS or not command.name.isprintable()):
            raise Refusal(
                RULE, f"A game has {MOST_COUNTERS} counters at most, with names of one line."
            )
        return c.SetCounter(name or command.name, command.value)
    if name is None:
        known = ", ".join(view.counters) or "none"
        raise Refusal(RULE, f"There is no such counter; set one first. The counters: {known}.")
    if abs(view.counters[name] + command.by) > HIGHEST:
        raise Refusal(RULE, f"A counter goes no further than {HIGHEST:,} from zero.")
    return c.ChangeCounter(name, command.by)


def resolve(play: Play[State], side: Side, command: c.CounterCommand) -> None:
    if isinstance(command, c.SetCounter):
        play.emit(f.CounterSet(side, command.name, command.value))
    else:
        play.emit(f.CounterSet(side, command.name, play.state.counters[command.name] + command.by))
