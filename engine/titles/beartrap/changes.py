"""What each fact does to the state. No rule is decided here."""

from bisect import insort

from engine.grid.hexes import Hex
from engine.table.title.changes import Changes
from engine.titles.beartrap import facts as f
from engine.titles.beartrap.state import Action, Chit, Piece, State
from engine.titles.beartrap.terms import RUSSIA, Level

apply: Changes[State] = Changes()
apply.nothing(f.EventRolled, f.InitiativeWon, f.BuratinoRolled, f.PressRolled)
apply.nothing(f.ShellingRolled, f.WayBarred)


def lift(state: State, unit: str) -> Piece:
    piece = state.pieces[unit]
    if piece.hex is not None:
        state.stacks[piece.hex].remove(unit)
        if not state.stacks[piece.hex]:
            del state.stacks[piece.hex]
    if piece.carrier is not None:
        state.pieces[piece.carrier].passengers.remove(unit)
    piece.hex, piece.level, piece.carrier = None, "ground", None
    return piece


def put(state: State, unit: str, hex: Hex, level: Level = "ground") -> Piece:
    piece = lift(state, unit)
    piece.place, piece.hex, piece.level = "on-map", hex, level
    state.stacks.setdefault(hex, []).append(unit)
    return piece


def _board(state: State, unit: str, carrier: str) -> Piece:
    piece = lift(state, unit)
    piece.place, piece.carrier, piece.facing = "aboard", carrier, None
    insort(state.pieces[carrier].passengers, unit)
    return piece


def _spend(state: State, unit: str, halves: int, moved: bool = False) -> None:
    state.pieces[unit].exerted = True
    for action in state.open_actions:
        if action.unit == unit:
            action.spent += halves
            action.just_moved = moved


@apply.on(f.StageBegan)
def _stage(state: State, fact: f.StageBegan) -> None:
    state.stage, state.returns_left = fact.stage, 0


@apply.on(f.TurnBegan)
def _turn(state: State, fact: f.TurnBegan) -> None:
    state.turn, state.night = fact.turn, fact.night


@apply.on(f.BuratinosChosen)
def _batteries(state: State, fact: f.BuratinosChosen) -> None:
    for unit in fact.batteries:
        state.pieces[unit].place = "battery"


@apply.on(f.Planned)
def _planned(state: State, fact: f.Planned) -> None:
    state.ranking = list(fact.chits)
    for carrier, passengers in fact.loads.items():
        for unit in passengers:
            _board(state, unit, carrier).shown = False


@apply.on(f.DesperationGranted)
def _desperate(state: State, fact: f.DesperationGranted) -> None:
    state.desperate = fact.side


@apply.on(f.ChitLost)
def _snafu(state: State, fact: f.ChitLost) -> None:
    state.lost_chit = fact.chit
    state.snafus.append(fact.side)


@apply.on(f.ReturnsOffered)
def _offered(state: State, fact: f.ReturnsOffered) -> None:
    state.returns_left, state.returns_spent, state.arrived = fact.count, True, []


@apply.on(f.CupFilled)
def _cup(state: State, fact: f.CupFilled) -> None:
    state.cup = list(fact.chits)


@apply.on(f.ChitDrawn)
def _chit(state: State, fact: f.ChitDrawn) -> None:
    if fact.taken:
        state.cup.remove(fact.taken)
    state.drawn.append(fact.chit)
    state.chit = Chit(fact.chit, fact.side)


@apply.on(f.ActivationsRolled)
def _points(state: State, fact: f.ActivationsRolled) -> None:
    state.the_chit.points = fact.count


@apply.on(f.Rallied)
def _rallied(state: State, fact: f.Rallied) -> None:
    state.the_chit.rallied = list(fact.units)


@apply.on(f.ChitEnded)
def _chit_ended(state: State, fact: f.ChitEnded) -> None:
    state.chit = state.action = None


@apply.on(f.ArrivalsRolled)
def _arrivals(state: State, fact: f.ArrivalsRolled) -> None:
    state.pieces |= {unit: Piece(place="arriving", shown=False) for unit in fact.units}
    state.numbered += len(fact.units)
    state.swaps, state.arrived = fact.swaps, []
    if state.chit:
        state.chit.reinforced = True


@apply.on(f.Drawn)
def _drawn(state: State, fact: f.Drawn) -> None:
    state.pieces[fact.unit].counter = fact.counter


@apply.on(f.Faced)
def _faced(state: State, fact: f.Faced) -> None:
    state.pieces[fact.unit].facing, state.pieces[fact.unit].rear = fact.facing, fact.rear


@apply.on(f.Placed)
def _placed(state: State, fact: f.Placed) -> None:
    if fact.aboard:
        _board(state, fact.unit, fact.aboard)
    else:
        put(state, fact.unit, fact.hex, fact.level)
    state.arrived.append(fact.unit)


@apply.on(f.BlockBuilt)
def _block(state: State, fact: f.BlockBuilt) -> None:
    del state.pieces[fact.unit]
    state.obstacles[fact.hex] = "block"
    state.swaps -= 1
    state.blocks_left -= 1


@apply.on(f.SentBack)
def _sent_back(state: State, fact: f.SentBack) -> None:
    for unit in fact.units:
        del state.pieces[unit]


@apply.on(f.Withdrew)
def _withdrew(state: State, fact: f.Withdrew) -> None:
    state.pieces[fact.unit].place = "withdrawn"


@apply.on(f.Returned)
def _returned(state: State, fact: f.Returned) -> None:
    state.returns_left -= 1


@apply.on(f.Replaced)
def _replaced(state: State, fact: f.Replaced) -> None:
    state.arrived = []
    for unit in fact.units:
        if fact.side == RUSSIA:
            state.pieces[unit].place, state.pieces[unit].replacement = "waiting", True
        else:
            state.replacements.append(state.pieces.pop(unit).counter or "")
    state.blocks_left += fact.blocks
    state.blocks_lost -= fact.blocks


@apply.on(f.Shown)
def _shown(state: State, fact: f.Shown) -> None:
    piece = state.pieces[fact.unit]
    piece.shown, piece.counter = True, fact.counter
    piece.facing, piece.rear = fact.facing, fact.rear


@apply.on(f.Laden)
def _laden(state: State, fact: f.Laden) -> None:
    state.pieces[fact.carrier].unseen = fact.count


@apply.on(f.PassengersShown)
def _passengers(state: State, fact: f.PassengersShown) -> None:
    state.pieces[fact.carrier].unseen -= len(fact.units)
    for unit in fact.units:
        _board(state, unit, fact.carrier).shown = True


@apply.on(f.Activated)
def _activated(state: State, fact: f.Activated) -> None:
    for unit in fact.units:
        state.pieces[unit].activated = True
    state.the_chit.acted += fact.units
    if state.convoy and state.the_chit.side == RUSSIA and state.action:
        if state.counter(state.action.unit).vehicle:
            state.the_chit.column.append(state.action)
    state.action = Action(fact.units[0]) if fact.open else None


@apply.on(f.Moved)
def _moved(state: State, fact: f.Moved) -> None:
    if fact.origin is None:
        entered = state.the_chit.entered
        entered[fact.path[0]] = entered.get(fact.path[0], 0) + 1
    piece = put(state, fact.unit, fact.path[-1] if fact.path else fact.origin or "", fact.level)
    piece.facing, piece.rear, piece.travelled = fact.facing, fact.rear, True
    _spend(state, fact.unit, fact.spent, moved=True)
    if fact.whole:
        state.action = None
    elif fact.halted and state.action:
        state.action.halted = True


@apply.on(f.Turned)
def _turned(state: State, fact: f.Turned) -> None:
    state.pieces[fact.unit].facing = fact.facing


@apply.on(f.Loaded)
def _loaded(state: State, fact: f.Loaded) -> None:
    for unit in fact.units:
        piece = _board(state, unit, fact.carrier)
        piece.activated = piece.exerted = True
        if unit in state.the_chit.rallied:
            state.the_chit.rallied.remove(unit)
    if fact.spent:
        _spend(state, fact.carrier, fact.spent)


@apply.on(f.Unloaded)
def _unloaded(state: State, fact: f.Unloaded) -> None:
    for unit in fact.units:
        piece = put(state, unit, fact.hex)
        piece.activated = piece.exerted = True
        piece.facing = None if state.counter(unit).leader else fact.facing
        if unit in state.the_chit.rallied:
            state.the_chit.rallied.remove(unit)
    _spend(state, fact.carrier, fact.spent)


@apply.on(f.Exited)
def _exited(state: State, fact: f.Exited) -> None:
    for unit in fact.units:
        lift(state, unit).place = "exited"
    state.action = None


@apply.on(f.Fired)
def _fired(state: State, fact: f.Fired) -> None:
    state.pieces[fact.unit].exerted = state.pieces[fact.unit].fired = True
    state.pieces[fact.target].fired_on |= not fact.indirect
    if fact.moving and state.action:
        state.action.fired_at = fact.hex
    else:
        state.action = None


@apply.on(f.ClearingRolled, f.Bombarded)
def _whole_action(state: State, fact: f.ClearingRolled | f.Bombarded) -> None:
    state.pieces[fact.unit].fired = True
    state.action = None


@apply.on(f.StatusChanged)
def _status(state: State, fact: f.StatusChanged) -> None:
    state.pieces[fact.unit].status = fact.status


@apply.on(f.Eliminated)
def _eliminated(state: State, fact: f.Eliminated) -> None:
    piece = lift(state, fact.unit)
    piece.place, piece.status, piece.facing, piece.rear = "eliminated", "normal", None, None
    piece.activated = piece.exerted = piece.travelled = piece.fired = piece.fired_on = False
    if state.action and state.action.unit == fact.unit:
        state.action = None


@apply.on(f.SniperSupported)
def _sniper(state: State, fact: f.SniperSupported) -> None:
    state.the_chit.snipers.append(fact.unit)
    state.action = None


@apply.on(f.Spotted)
def _spotted(state: State, fact: f.Spotted) -> None:
    state.pieces[fact.unit].activated = True


@apply.on(f.InterdictionLaid)
def _interdiction(state: State, fact: f.InterdictionLaid) -> None:
    if fact.result == "laid":
        state.shelled.append(fact.hex)
    state.interdiction_barred |= fact.result == "exhausted"
    state.action = None


@apply.on(f.Assaulted)
def _assaulted(state: State, fact: f.Assaulted) -> None:
    for unit in fact.attackers:
        piece = put(state, unit, fact.hex, fact.level)
        piece.exerted = piece.travelled = True
    for unit in *fact.attackers, *fact.defenders:
        state.pieces[unit].activated = True


@apply.on(f.ObstacleRemoved)
def _removed(state: State, fact: f.ObstacleRemoved) -> None:
    del state.obstacles[fact.hex]
    state.blocks_lost += fact.obstacle == "block"


@apply.on(f.WreckLeft)
def _wreck(state: State, fact: f.WreckLeft) -> None:
    state.obstacles[fact.hex] = "wreck"


@apply.on(f.Rubbled)
def _rubbled(state: State, fact: f.Rubbled) -> None:
    state.rubble.append(fact.hex)
    for unit in state.at(fact.hex):
        state.pieces[unit].level = "ground"


@apply.on(f.RussiansFreed)
def _freed(state: State, fact: f.RussiansFreed) -> None:
    state.convoy = False


@apply.on(f.ControlChanged)
def _control(state: State, fact: f.ControlChanged) -> None:
    state.control[fact.hex] = fact.side
    state.foothold |= fact.side == RUSSIA


@apply.on(f.PalaceEntered)
def _palace(state: State, fact: f.PalaceEntered) -> None:
    state.palace_by_81st = fact.by_81st


@apply.on(f.Banked)
def _banked(state: State, fact: f.Banked) -> None:
    state.banked.append(fact.award)


@apply.on(f.Scored)
def _scored(state: State, fact: f.Scored) -> None:
    state.score = list(fact.awards)


@apply.on(f.TurnEnded)
def _turn_ended(state: State, fact: f.TurnEnded) -> None:
    for unit, piece in state.pieces.items():
        piece.status = fact.recovered.get(unit, piece.status)
        piece.activated = piece.exerted = piece.travelled = piece.fired = piece.fired_on = False
    state.shelled, state.drawn, state.replacements = [], [], []
    state.desperate = state.lost_chit = None
