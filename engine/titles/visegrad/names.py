"""What sides, places, phases and results are called."""

from collections.abc import Collection

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.presentation import Party, listed
from engine.titles.visegrad.facts import Phase
from engine.titles.visegrad.nations import ALLIES, RUSSIA
from engine.titles.visegrad.sheets import Result
from engine.titles.visegrad.state import State

PARTIES = {RUSSIA: Party("Russia", "#b3261e"), ALLIES: Party("the Allies", "#17458f", "they")}
ADJECTIVES = {RUSSIA: "Russian", ALLIES: "Allied"}

TASKS = {
    "deployment": "deploy",
    "cyber": "seal a Cyberwar Level",
    "cyber-lowering": "keep or lower the Cyberwar Level",
    "replacement": "take replacements",
    "interdiction": "fly interdiction",
    "interception": "intercept",
    "bid": "bid in an air combat",
    "movement": "move",
    "supply": "drop supplies",
    "combat": "attack",
    "support": "decide on air support",
    "table": "choose the combat table",
    "mobile-assault": "answer a mobile assault",
    "losses": "choose losses",
    "retreat": "retreat",
    "advance": "advance after combat",
}

RESULTS: dict[Result, str] = {
    "AE": "attacker eliminated",
    "AT": "attacker trounced",
    "AD": "attacker defeated",
    "AP": "attacker panics",
    "AW": "attacker withdraws",
    "BB": "bloodbath",
    "DW": "defender withdraws",
    "MA": "mobile assault",
    "DP": "defender panics",
    "DD": "defender defeated",
    "DE": "defender eliminated",
    "OR": "overrun",
}

#: The braces take the side whose player turn it is.
_PHASES: dict[Phase, str] = {
    "deployment": "{} deployment",
    "cyber": "cyberwar allocation",
    "cyber-lowering": "cyberwar adjustment",
    "replacement": "{} replacements",
    "interdiction": "interdiction of {} forces",
    "interception": "{} interception, and the air strikes",
    "movement": "{} movement",
    "supply": "{} air supply",
    "combat": "{} combat",
    "end": "end of the turn",
}


def phase_name(phase: Phase, side: Side | None) -> str:
    return _PHASES[phase].format(ADJECTIVES[side] if side else "")


def place(state: State, hex: Hex) -> str:
    row = state.board.hexes[hex]
    name = row.city or row.label
    return f"{name} ({hex})" if name else hex


def country(name: str) -> str:
    return f"the {name}" if name in ("Czech Republic", "United States") else name


def were(units: Collection[str]) -> str:
    return f"{listed(units)} {'was' if len(units) == 1 else 'were'}"


def column(name: str) -> str:
    """A column of a combat table, from its name in the log."""
    if name.startswith("<="):
        return f"{name[2:]}% or less"
    return f"{name[2:]}% or more" if name.startswith(">=") else f"{name}%"
