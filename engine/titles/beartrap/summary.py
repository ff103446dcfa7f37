"""The position as the API shows it. Clients rely on these names."""

from engine.record.canon import Json, plain
from engine.titles.beartrap import victory
from engine.titles.beartrap.arrivals import pool_size
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, SIDES


def summary(state: State) -> Json:
    chit, awards = state.chit, list(victory.awards(state))
    totals = {side: victory.total(awards, side) / 2 for side in SIDES}
    return {
        "turn": state.turn,
        "time": state.board.turns[state.turn].time if state.turn else None,
        "night": state.night,
        "phase": state.stage,
        "decisions": plain(state.decisions),
        "chit": chit
        and {"name": chit.name, "side": chit.side, "points": chit.points, "acted": chit.acted[:]},
        "cup": state.cup[:],
        "ranking": state.ranking[:],
        "convoy": state.convoy,
        "units": [_unit(state, id) for id in state.pieces],
        "pool": pool_size(state),
        "blocks_left": state.blocks_left,
        "obstacles": dict(state.obstacles),
        "rubble": state.rubble[:],
        "interdiction": state.shelled[:],
        "control": dict(state.control),
        "victory_points": {
            "lines": [
                {
                    "side": each.side,
                    "points": each.halves / 2,
                    "reason": each.reason,
                    "rule": each.rule,
                }
                for each in awards
            ],
            **totals,
            "lead": totals[RUSSIA] - totals[CHECHENS],
            "lead_needed": victory.MARGIN // 2,
        },
    }


def _unit(state: State, id: str) -> Json:
    piece = state.pieces[id]
    counter = state.counter(id) if piece.counter else None
    known = sum(state.pieces[each].shown or piece.side == CHECHENS for each in piece.passengers)
    return {
        "id": id,
        "side": piece.side,
        "name": counter and counter.name,
        "type": counter and counter.type,
        "formation": counter and counter.formation,
        "cf": counter and counter.cf,
        "movement": counter and counter.movement,
        "shown": piece.shown,
        "place": piece.place,
        "hex": state.where(id),
        "level": piece.level,
        "facing": piece.facing,
        "status": piece.status,
        "activated": piece.activated,
        "fired_on": piece.fired_on,
        "carrier": piece.carrier,
        "passengers": piece.passengers[:],
        "aboard": max(known + piece.unseen, len(piece.passengers)),
    }
