"""The position as the API shows it."""

from engine.record.canon import Json, plain_object
from engine.titles.visegrad.shapes import (
    BattleView,
    CyberView,
    ForcesView,
    SealedLevel,
    Summary,
    UnitView,
)
from engine.titles.visegrad.state import Battle, Forces, State


def summary(state: State) -> Json:
    shown = Summary(
        turn=state.turn,
        phase=state.phase,
        side=state.side,
        decisions=state.decisions,
        units=[_unit(state, id) for id in state.units],
        forces={side: _forces(forces) for side, forces in state.forces.items()},
        control=state.control,
        centres=list(state.board.centres),
        wrecked=state.wrecked,
        violated=state.violated,
        intervened=state.intervened,
        missions=state.missions,
        battle=_battle(state.battle) if state.battle else None,
    )
    return plain_object(shown)


def _unit(state: State, id: str) -> UnitView:
    counter, unit = state.board.counters[id], state.units[id]
    return UnitView(
        id=id,
        name=counter.name,
        side=counter.side,
        nation=counter.nation,
        type=counter.type,
        status=unit.status,
        due=unit.due,
        hex=unit.hex,
        factor=state.factor(id),
        movement=counter.movement,
        reduced=unit.reduced,
        out_of_supply=unit.out_of_supply,
        interdicted=id in state.interdicted,
        moved=id in state.moved,
        fought=id in state.fought,
    )


def _forces(forces: Forces) -> ForcesView:
    sealed = SealedLevel(forces.sealed.level, forces.sealed.alone) if forces.sealed else None
    return ForcesView(
        air=forces.air,
        cyber=CyberView(level=forces.level, track=forces.track, spent=forces.spent, sealed=sealed),
        steps=forces.steps,
        air_points=forces.air_points,
    )


def _battle(battle: Battle) -> BattleView:
    return BattleView(
        hex=battle.order.hex,
        attackers=list(battle.order.attackers),
        defenders=list(battle.order.defenders),
        air=battle.air,
        result=battle.result,
    )
