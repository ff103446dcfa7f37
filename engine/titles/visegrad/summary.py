"""The position as the API shows it. Clients rely on these names."""

from engine.record.canon import Json, plain
from engine.titles.visegrad.state import Forces, State


def summary(state: State) -> Json:
    battle = state.battle
    return {
        "turn": state.turn,
        "phase": state.phase,
        "side": state.side,
        "decisions": plain(state.decisions),
        "units": [_unit(state, id) for id in state.units],
        "forces": {side: _forces(forces) for side, forces in state.forces.items()},
        "control": dict(state.control),
        "centres": list(state.board.centres),
        "wrecked": list(state.wrecked),
        "violated": list(state.violated),
        "intervened": list(state.intervened),
        "missions": plain(state.missions),
        "battle": battle
        and {
            "hex": battle.order.hex,
            "attackers": list(battle.order.attackers),
            "defenders": list(battle.order.defenders),
            "air": dict(battle.air),
            "result": battle.result,
        },
    }


def _unit(state: State, id: str) -> Json:
    counter, unit = state.board.counters[id], state.units[id]
    return {
        "id": id,
        "name": counter.name,
        "side": counter.side,
        "nation": counter.nation,
        "type": counter.type,
        "status": unit.status,
        "due": unit.due,
        "hex": unit.hex,
        "factor": state.factor(id),
        "movement": counter.movement,
        "reduced": unit.reduced,
        "out_of_supply": unit.out_of_supply,
        "interdicted": id in state.interdicted,
        "moved": id in state.moved,
        "fought": id in state.fought,
    }


def _forces(forces: Forces) -> Json:
    return {
        "air": plain(forces.air),
        "cyber": {
            "level": forces.level,
            "track": forces.track,
            "spent": forces.spent,
            "sealed": forces.sealed
            and {"level": forces.sealed.level, "alone": forces.sealed.alone},
        },
        "steps": forces.steps,
        "air_points": forces.air_points,
    }
