"""6.4.3 What a hit does, with wrecks (8.9), rubble (8.7) and the press (11.3)."""

from collections.abc import Sequence

from engine.grid.hexes import Hex
from engine.table.core.types import Modifier, Side
from engine.table.title.play import Play
from engine.titles.beartrap import fog
from engine.titles.beartrap.facts import (
    Award,
    Banked,
    Eliminated,
    Fired,
    ObstacleRemoved,
    PressRolled,
    Rubbled,
    ShellingRolled,
    StatusChanged,
    WreckLeft,
)
from engine.titles.beartrap.sheets import Counter
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import (
    PALACE,
    PARLIAMENT,
    RUSSIA,
    SECURITY,
    STATION,
    Status,
    enemy,
)

BATTERY_CF = 5  # 6.5.2


def d10(play: Play[State], purpose: str) -> int:
    """2.4: it runs from 0 to 9."""
    return play.roll(0, 9, purpose)


def kills(firer: Counter, target: Counter, die: int) -> bool:
    """Whether a hit eliminates, by the unmodified d6."""
    if firer.sniper:  # 8.8
        return die % 2 == 0
    if firer.heavy:
        return target.sniper or die - (firer.type == "schmel") <= (
            4 if target.side == RUSSIA else 3
        )
    return die <= (1 if target.vehicle else 3 if target.side == RUSSIA else 2)


def after_hit(status: Status, heavy: bool) -> Status:
    if heavy:
        return "inactive" if status in ("disrupted", "inactive") else "disrupted"
    return "suppressed" if status == "normal" else "pinned" if status == "suppressed" else status


def shoot(
    play: Play[State],
    unit: str,
    target: str,
    cf: int,
    modifiers: Sequence[Modifier],
    indirect: bool = False,
    moving: bool = False,
) -> bool:
    """Roll against one piece. Returns whether the hex should now become rubble."""
    state = play.state
    firer, victim = state.counter(unit), state.counter(target)
    origin, hex = state.where(unit), state.hex_of(target)
    die = d10(play, f"{unit} firing at {target}")
    hit = die + sum(each.value for each in modifiers) <= cf
    outright = firer.heavy and victim.sniper  # 8.8
    effect = play.d6(f"the hit on {target}") if hit and not outright else None
    killed = hit and kills(firer, victim, effect or 0)
    status = after_hit(state.pieces[target].status, firer.heavy)
    schmel = firer.type == "schmel"
    play.emit(
        Fired(
            unit=unit,
            target=target,
            origin=origin,
            hex=hex,
            range=state.board.grid.distance(origin, hex) if origin else None,
            cf=cf,
            modifiers=tuple(modifiers),
            die=die,
            hit=hit,
            effect_die=effect,
            effect_modifiers=(Modifier(-1, "Schmel", "8.1"),) if schmel and effect else (),
            result="eliminated" if killed else status if hit else None,
            indirect=indirect,
            moving=moving,
        )
    )
    rubbles = killed and (schmel or indirect) and state.has_upper_level(hex)
    if killed:
        destroy(play, target, "8.8" if outright else "6.4.3", None if rubbles else effect)
    elif hit:
        for each in sharing_fate(state, target):
            set_status(play, each, after_hit(state.pieces[each].status, firer.heavy), "6.4.3")
    return rubbles


def sharing_fate(state: State, unit: str) -> list[str]:
    """8.2: those inside an APC take its hits. A tank's riders take their own."""
    return [unit] if state.counter(unit).tank else state.with_passengers([unit])


def set_status(play: Play[State], unit: str, status: Status, rule: str) -> None:
    if play.state.pieces[unit].status != status:
        play.emit(StatusChanged(unit, status, rule))


def destroy(play: Play[State], unit: str, rule: str, die: int | None = None) -> None:
    """Passengers go with their carrier. An even `die` leaves a vehicle's wreck in the road."""
    state, hex = play.state, play.state.hex_of(unit)
    fog.show_with_passengers(play, [unit])
    for each in state.with_passengers([unit])[::-1]:
        play.emit(Eliminated(each, hex, rule))
        if state.counter(each).type == "president":  # 11.2
            points = d10(play, "Dudayev's death")
            play.emit(Banked(Award(RUSSIA, 2 * points, "Dudayev killed", "11.2")))
    narrow = not state.board.is_clear(hex) and hex not in state.rubble
    if state.counter(unit).vehicle and narrow and die is not None and die % 2 == 0:
        if hex not in state.obstacles:
            play.emit(WreckLeft(hex))


def shelled(play: Play[State], unit: str, hex: Hex) -> bool:
    """6.5.3: whether interdiction fire catches a unit that enters the hex."""
    fog.show_with_passengers(play, [unit])
    die = d10(play, f"{unit} under interdiction fire in {hex}")
    play.emit(ShellingRolled(unit, hex, die, die <= BATTERY_CF // 2))
    return die <= BATTERY_CF // 2


def disrupt(play: Play[State], unit: str) -> None:
    for each in play.state.with_passengers([unit]):
        if play.state.pieces[each].able:
            set_status(play, each, "disrupted", "6.5.3")


def remove_obstacle(play: Play[State], hex: Hex) -> None:
    if obstacle := play.state.obstacles.get(hex):
        play.emit(ObstacleRemoved(hex, obstacle))


def make_rubble(play: Play[State], hex: Hex, side: Side) -> None:
    state = play.state
    hotels = [hotel for hotel in state.board.hotels if hotel not in state.rubble]
    remove_obstacle(play, hex)
    play.emit(Rubbled(hex, side))
    if not state.options["hotels"] or not hotels:
        return
    famous = state.board.hexes[hex].landmark in (PALACE, STATION, PARLIAMENT, SECURITY)
    distance = min(state.board.grid.distance(hex, hotel) for hotel in hotels)
    die = d10(play, f"the press and the rubble in {hex}")
    reported = distance <= die + 4 * famous
    modifiers = (Modifier(4, "landmark", "11.3"),) if famous else ()
    play.emit(PressRolled(hex, distance, modifiers, die, reported))
    if reported:
        halves = 2 if die % 2 else 4
        play.emit(Banked(Award(enemy(side), halves, f"the press saw {hex} destroyed", "11.3")))
