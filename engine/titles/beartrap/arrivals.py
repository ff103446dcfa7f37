"""10.1.1, 10.2.2, 10.3.1 and 10.3.2: Chechens come out of the pool, with road blocks (8.4)."""

from collections.abc import Collection, Iterable, Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Decision, Refusal
from engine.table.title.play import Play
from engine.titles.beartrap import fog
from engine.titles.beartrap.commands import Block, End, Place, Withdraw
from engine.titles.beartrap.facts import ArrivalsRolled, BlockBuilt, Drawn, SentBack, Withdrew
from engine.titles.beartrap.hits import d10
from engine.titles.beartrap.placing import Placing
from engine.titles.beartrap.sight import reach, seen_from
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, PALACE, RUSSIA, STADIUM

_PURPOSE = "Chechen arrivals"


def is_ambush(state: State) -> bool:
    """10.1.1: the first Chechen chit of the historical game."""
    return state.historical and state.turn == 1 and state.drawn.count("chechen") == 1


def set_up(play: Play[State]) -> None:
    _draw(play, [d10(play, _PURPOSE) for _ in range(3)])


def roll_for_arrivals(play: Play[State]) -> bool:
    """As a Chechen chit is drawn. Returns whether there was a roll."""
    state = play.state
    if is_ambush(state) or (not state.historical and _every_chit_rolls(state)):
        _draw(play, [play.d6(_PURPOSE), play.d6(_PURPOSE)])
    elif _every_chit_rolls(state):
        _draw(play, [d10(play, _PURPOSE)])
    elif state.replacements and state.drawn.count("chechen") == 1:  # 10.4
        _draw(play, [d10(play, _PURPOSE)], state.replacements)
    return state.the_chit.reinforced


def _every_chit_rolls(state: State) -> bool:
    return 2 <= state.turn <= 6 if state.historical else state.turn <= 4 and not state.foothold


def arrivals_to_come(state: State) -> bool:
    """Whether this turn's later Chechen chits may bring any."""
    return _every_chit_rolls(state) and pool_size(state) > 0


def pool_size(state: State) -> int:
    return len(state.board.pool) - sum(piece.side == CHECHENS for piece in state.pieces.values())


def _draw(play: Play[State], dice: list[int], only: list[str] | None = None) -> None:
    state = play.state
    count = min(sum(dice), len(only) if only else pool_size(state))
    units = tuple(f"C-{state.numbered + 1 + n}" for n in range(count))
    play.emit(ArrivalsRolled(tuple(dice), units, min(count // 5, state.blocks_left)))
    if not units:
        return
    play.consult_hidden()
    out = {piece.counter for piece in state.pieces.values()}
    pool = [counter for counter in sorted(only or state.board.pool) if counter not in out]
    secret = fog.secret_to(state, CHECHENS)
    for unit in units:
        counter = pool.pop(play.roll(1, len(pool), f"the draw of {unit}", secret) - 1)
        play.emit(Drawn(unit, counter), secret)
    play.ask(CHECHENS, Arrivals.kind, units=units)


class Arrivals(Placing):
    kind = "arrivals"
    rule = "10.2.2"
    commands = (Place, Block, Withdraw)
    where = (
        "where no Russian sees; on the historical turn 1 in the Palace, the Stadium or buildings "
        "north of Karl Marx Street, and in the variant in buildings or woods"
    )

    def rule_now(self, view: State) -> str:
        if view.historical:
            return "10.1.1" if view.turn == 1 else self.rule
        return "10.3.1" if view.stage == "set-up" else "10.3.2"

    def waiting(self, view: State) -> list[str]:
        return view.those("arriving", CHECHENS)

    def area(self, view: State) -> Collection[Hex]:
        board = view.board
        if not view.historical:
            hexes = {hex for hex in board.hexes if not board.is_clear(hex)}
        elif view.turn == 1:
            named = (*board.buildings[PALACE], *board.buildings.get(STADIUM, ()))
            hexes = (board.city & board.north_of_karl_marx_street).union(named)
        else:
            hexes = set(board.hexes)
        by_range = view.historical and view.turn > 1 and view.options["arrival-ban"] == "range"
        for unit, hex in view.in_play(RUSSIA):
            watched = (
                board.grid.within(hex, reach(view, unit))
                if by_range
                else seen_from(view, unit, hex)
            )
            hexes.difference_update([hex], watched)
        return hexes

    def block_hexes(self, view: State) -> Iterator[Hex]:
        board = view.board
        for hex in sorted(self.area(view)) if view.swaps else ():
            street = hex in board.roads and board.hexes[hex].terrain in ("built-up", "woods")
            if street and hex not in view.obstacles and hex not in view.rubble:
                if not any(view.counter(unit).vehicle for unit in view.at(hex)):
                    yield hex

    def prompt(self, view: State, decision: Decision) -> str:
        units = ", ".join(f"{unit} ({view.counter(unit).name})" for unit in self.waiting(view))
        swaps = f" Up to {view.swaps} may become a road block instead." if view.swaps else ""
        return f"Place {units}. The first in each stack is on top, and is seen.{swaps}"

    def candidates(self, view: State, decision: Decision) -> Iterable[Command]:
        unit = next(iter(self.units(view, decision)), None)
        return self.places(view, unit, self.area(view)) if unit else [End("arrivals")]

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterator[Command]:
        yield from self.places(view, unit, self.area(view))
        yield from (Block(unit, hex) for hex in self.block_hexes(view))
        others = (Place(unit, aboard=tank) for tank in view.arrived)
        yield from self.legal(view, decision, [*others, Withdraw(unit)])

    def check(self, view: State, decision: Decision, command: Command) -> Command:
        match command:
            case Place():
                return self.check_place(view, command)
            case Block(unit=unit, hex=hex):
                self.check_waiting(view, unit)
                if not view.swaps:
                    raise Refusal("8.4", "One in five drawn may be a block, while blocks last.")
                if hex not in self.block_hexes(view):
                    message = "A block goes on an open road in buildings or woods, and "
                    raise Refusal("8.4", f"{message}{self.where}.")
            case Withdraw(unit=unit):
                self.check_waiting(view, unit)
                if view.counter(unit).type != "president":
                    raise Refusal("11.2", "Only Dudayev may be withdrawn; place the others.")
            case End() if units := ", ".join(self.units(view, decision)):
                raise Refusal(self.rule_now(view), f"All that can be placed must be: {units}.")
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Command) -> None:
        match command:
            case Place():
                self.put(play, command)
            case Block(unit=unit, hex=hex):
                play.emit(BlockBuilt(unit, hex))
            case Withdraw(unit=unit):
                fog.show(play, unit)  # Only he can go, so it is no secret who did.
                play.emit(Withdrew(unit))
            case End():
                play.emit(SentBack(tuple(self.waiting(play.state))))
        if not self.waiting(play.state):
            fog.show_vehicles(play)
            play.close(CHECHENS)
