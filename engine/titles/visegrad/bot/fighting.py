"""How the bot attacks and defends."""

from random import Random

from engine.table.core.types import Command, Decision
from engine.titles.visegrad.advances import able_to_advance, strongest_advance
from engine.titles.visegrad.bot.aims import intact_centres, marching_distance, russian_capitals
from engine.titles.visegrad.bot.fortress import within_walls
from engine.titles.visegrad.combat import Combat
from engine.titles.visegrad.commands import (
    Advance,
    Attack,
    Bidding,
    End,
    GiveWay,
    Hold,
    Support,
    UseTable,
)
from engine.titles.visegrad.losses import survivors
from engine.titles.visegrad.nations import RUSSIA
from engine.titles.visegrad.odds import cyber_table_open, defenders, odds
from engine.titles.visegrad.results import Losses
from engine.titles.visegrad.retreats import Retreating, retreat_hexes
from engine.titles.visegrad.sheets import CombatTable
from engine.titles.visegrad.state import State
from engine.titles.visegrad.supply import has_supply_path

#: What each result is worth to the attacker.
_WORTH = {
    "AE": -8, "AT": -5, "AD": -4, "AP": -1, "AW": -1, "BB": -2,
    "DW": 1, "MA": 2, "DP": 2, "DD": 4, "DE": 5, "OR": 6,
}  # fmt: skip


def attack(view: State, decision: Decision, rng: Random) -> Command:
    side, ready = decision.side, view.forces[decision.side].ready
    table: CombatTable = "cyber" if cyber_table_open(view, side) else "assault"
    prizes = intact_centres(view) if side == RUSSIA else russian_capitals(view)

    def promise(order: Attack) -> float:
        air = [side] if ready else []
        column = odds(view, order.hex, order.units, defenders(view, order.hex), air).column
        worth = _WORTH if side == RUSSIA else _sortie(view, order)
        mean = sum(worth[result] for result in view.board.results(table, column)) / 6
        breach = side != RUSSIA and within_walls(view, order.hex)
        return mean + (1.5 if order.hex in prizes else 0.5 * breach)

    best = max(Combat().orders(view, side), key=promise, default=None)
    if best is None or promise(best) < 0.8:
        return End("combat")
    if not ready:
        return Attack(best.hex, best.units, table=table)
    return Attack(best.hex, best.units, ready[-1], Bidding(1, lead=1, keep=2), table)


def _sortie(view: State, order: Attack) -> dict[str, int]:
    """The Allies have no units to spare: a retreat of theirs may bare a centre or find no way out.
    For the same reason they look for Russians who have none."""
    worth, intact = dict(_WORTH), intact_centres(view)
    if any(view.hex_of(unit) in intact or not retreat_hexes(view, unit) for unit in order.units):
        worth |= dict.fromkeys(("AE", "AT", "AD", "AP", "AW", "BB"), -12)
    if not any(retreat_hexes(view, unit) for unit in defenders(view, order.hex)):
        worth |= dict.fromkeys(("DW", "DP", "DD"), _WORTH["DE"])
    return worth


def support(view: State, decision: Decision, rng: Random) -> Command:
    order = view.the_battle.order
    column = odds(view, order.hex, order.attackers, order.defenders).column
    hopeless = column == len(view.board.odds) - 1 and order.hex not in intact_centres(view)
    return Support(None if hopeless else view.forces[decision.side].ready[-1])


def table(view: State, decision: Decision, rng: Random) -> Command:
    return UseTable("cyber")


def mobile_assault(view: State, decision: Decision, rng: Random) -> Command:
    hex, units = view.the_battle.order.hex, survivors(view, decision.side)
    prized = hex in (russian_capitals(view) if decision.side == RUSSIA else intact_centres(view))
    return Hold() if prized and not all(view.units[u].reduced for u in units) else GiveWay()


def lose(view: State, decision: Decision, rng: Random) -> Command:
    return next(iter(Losses().candidates(view, decision)))


def retreat(view: State, decision: Decision, rng: Random) -> Command:
    goals = [marching_distance(view.board, centre) for centre in intact_centres(view)]
    return min(
        Retreating().candidates(view, decision),
        key=lambda each: (
            not has_supply_path(view, each.unit, each.hex),
            min((distance[each.hex] for distance in goals), default=0),
        ),
    )


def advance(view: State, decision: Decision, rng: Random) -> Command:
    """Russia presses on; the Allies only close their ring. Neither leaves what it guards."""
    side, hex = decision.side, view.the_battle.order.hex
    if side != RUSSIA and hex in russian_capitals(view):
        return Advance(strongest_advance(view, able_to_advance(view)))
    if side != RUSSIA and not within_walls(view, hex):
        return Advance(())
    posts = russian_capitals(view) if side == RUSSIA else intact_centres(view)
    free = [unit for unit in able_to_advance(view) if view.hex_of(unit) not in posts]
    return Advance(strongest_advance(view, free))
