"""The position as the API shows it."""

from engine.record.canon import Json, plain_object
from engine.titles.beartrap import victory
from engine.titles.beartrap.arrivals import pool_size
from engine.titles.beartrap.shapes import ChitView, ScoreLine, Summary, UnitView, VictoryPoints
from engine.titles.beartrap.state import Chit, State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA


def summary(state: State) -> Json:
    shown = Summary(
        turn=state.turn,
        time=state.board.turns[state.turn].time if state.turn else None,
        night=state.night,
        phase=state.stage,
        decisions=state.decisions,
        chit=_chit(state.chit) if state.chit else None,
        cup=state.cup,
        ranking=state.ranking,
        convoy=state.convoy,
        units=[_unit(state, id) for id in state.pieces],
        pool=pool_size(state),
        blocks_left=state.blocks_left,
        obstacles=state.obstacles,
        rubble=state.rubble,
        interdiction=state.shelled,
        control=state.control,
        victory_points=_victory_points(state),
    )
    return plain_object(shown)


def _chit(chit: Chit) -> ChitView:
    return ChitView(name=chit.name, side=chit.side, points=chit.points, acted=chit.acted)


def _victory_points(state: State) -> VictoryPoints:
    awards = list(victory.awards(state))
    russia, chechens = (victory.total(awards, side) / 2 for side in (RUSSIA, CHECHENS))
    return VictoryPoints(
        lines=[
            ScoreLine(side=each.side, points=each.halves / 2, reason=each.reason, rule=each.rule)
            for each in awards
        ],
        russia=russia,
        chechens=chechens,
        lead=russia - chechens,
        lead_needed=victory.MARGIN // 2,
    )


def _unit(state: State, id: str) -> UnitView:
    piece = state.pieces[id]
    counter = state.counter(id) if piece.counter else None
    known = sum(state.pieces[each].shown or piece.side == CHECHENS for each in piece.passengers)
    return UnitView(
        id=id,
        side=piece.side,
        name=counter.name if counter else None,
        type=counter.type if counter else None,
        formation=counter.formation if counter else None,
        cf=counter.cf if counter else None,
        movement=counter.movement if counter else None,
        shown=piece.shown,
        place=piece.place,
        hex=state.where(id),
        level=piece.level,
        facing=piece.facing,
        status=piece.status,
        activated=piece.activated,
        fired_on=piece.fired_on,
        carrier=piece.carrier,
        passengers=piece.passengers,
        aboard=max(known + piece.unseen, len(piece.passengers)),
    )
