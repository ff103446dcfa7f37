"""For a judge: correcting the position, and the arithmetic behind a fact."""

from collections.abc import Iterator
from typing import cast

from engine.table.components import points
from engine.table.core.types import Corrected, Fact, Refusal, Side
from engine.table.title.corrections import Corrections, count, one_of
from engine.table.title.play import Play
from engine.table.title.presentation import AttackChance, Working
from engine.titles.beartrap import facts as f
from engine.titles.beartrap import fog
from engine.titles.beartrap.changes import lift, put
from engine.titles.beartrap.facing import way_back
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, LADDER, RUSSIA, SIDES, Facing, Status, enemy

RULE = "disputes"
_DRAWS = (
    "the next chit",
    "the lost chit",
    "the draw of",
    "a replacement",
    "whose snafu",
    "the deal",
)


def _check(state: State, fact: Corrected) -> Corrected:
    if any(decision.kind not in ("activation", "initiative") for decision in state.decisions):
        raise Refusal(RULE, "Correct the position while a chit is played or chosen; or rewind.")
    known = [
        id for id, p in state.pieces.items() if p.shown and p.place in ("on-map", "eliminated")
    ]
    wanted = "a shown unit that is not aboard another, a side, or a hex"
    subject = one_of(fact.subject, [*known, *SIDES, *state.board.hexes], wanted)
    if subject in SIDES:
        setting = one_of(fact.setting, ["bonus-points", *["blocks"] * (subject == CHECHENS)])
        return Corrected(subject, setting, count(fact.value, 99))
    if subject in state.board.hexes:
        setting = one_of(fact.setting, ["obstacle", *["control"] * (subject in state.control)])
        values = SIDES if setting == "control" else ("block", "wreck", "none")
        return Corrected(subject, setting, one_of(fact.value, values))
    piece = state.pieces[subject]
    choices = {"status": LADDER, "activated": ("yes", "no")} if piece.hex else {}
    choices |= {"facing": state.board.facings} if piece.facing else {}
    if (setting := one_of(fact.setting, ["hex", *choices])) != "hex":
        return Corrected(subject, setting, one_of(fact.value, choices[setting]))
    value = one_of(fact.value, [*state.board.hexes, "none"], "a hex, or none")
    if value == "none" and (piece.passengers or piece.unseen):
        raise Refusal(RULE, f"{subject} has passengers; rewind instead.")
    if state.at(value, "ground", enemy(piece.side)):
        raise Refusal(RULE, f"The enemy holds the ground in {value}.")
    return Corrected(subject, setting, value)


def _apply(state: State, fact: Corrected) -> None:
    subject, value, state.action = fact.subject, fact.value, None
    if state.chit:
        state.chit.column = []
    match fact.setting:
        case "hex" if value == "none":
            piece = lift(state, subject)
            piece.place, piece.status, piece.facing, piece.rear = "eliminated", "normal", None, None
        case "hex":
            _face(state, subject, put(state, subject, value).facing or state.board.facings[0])
        case "facing":
            _face(state, subject, cast("Facing", value))
        case "status":
            state.pieces[subject].status = cast("Status", value)
        case "activated":
            state.pieces[subject].activated = value == "yes"
            if state.chit and subject in state.chit.acted and value == "no":
                state.chit.acted.remove(subject)
        case "control":
            state.control[subject] = value
        case "obstacle":
            state.obstacles.pop(subject, None)
            if value != "none":
                state.obstacles[subject] = "block" if value == "block" else "wreck"
        case "blocks":
            state.blocks_left = int(value)
        case "bonus-points":
            state.banked = [
                each for each in state.banked if (each.side, each.rule) != (subject, RULE)
            ]
            state.banked.append(f.Award(subject, 2 * int(value), "given by a ruling", RULE))


def _face(state: State, unit: str, facing: Facing) -> None:
    piece, counter = state.pieces[unit], state.counter(unit)
    piece.facing = None if counter.leader else facing
    piece.rear = way_back(state.board, state.hex_of(unit), facing) if counter.vehicle else None


def _settle(play: Play[State]) -> None:
    """Passengers who see further than their carrier cannot stay unknown, as after a hit."""
    shaken = [id for id, p in play.state.pieces.items() if p.unseen and p.status != "normal"]
    fog.show_with_passengers(play, shaken)
    fog.lift(play)


CORRECTIONS = Corrections(check=_check, apply=_apply, settle=_settle)


def workings(state: State, fact: Fact) -> Iterator[Working]:
    if found := attack_chance(state, fact):
        assault = isinstance(fact, f.Assaulted)
        yield Working(
            f"{found.chance:.0%}", "to win" if assault else "to hit", "7.3" if assault else "6.4"
        )
    if isinstance(fact, f.Moved):
        board = state.board
        for start, hex, cost in zip((fact.origin, *fact.path), fact.path, fact.costs, strict=False):
            ground: str = (
                "road" if board.road_between(hex, start or "off") else board.hexes[hex].terrain
            )
            ground = state.obstacles.get(hex) or ("rubble" if hex in state.rubble else ground)
            river = ", across the river" * bool(start and board.river_between(start, hex))
            rule = "3.4.2" if fact.reversed else "5.1.1" if start else "10.1.2"
            yield Working(points(cost), f"into {hex}: {ground}{river}, with any surcharge", rule)
        if stairs := fact.spent - sum(fact.costs):
            yield Working(points(stairs), "changing level", "5.1.1")


def attack_chance(state: State, fact: Fact) -> AttackChance | None:
    """A shot succeeds if it hits, and an assault if it wins."""
    if not isinstance(fact, f.Fired | f.Assaulted) or fact.die is None:
        return None
    chance = min(max(fact.cf + 1 - sum(each.value for each in fact.modifiers), 0), 10) / 10
    if isinstance(fact, f.Fired):
        return AttackChance(state.pieces[fact.unit].side, fact.hit, chance)
    return AttackChance(fact.side, fact.won, chance)


def roller(state: State, purpose: str, sender: Side | None) -> Side | None:
    """None for a draw from the cup or a pool."""
    if purpose.startswith(_DRAWS):
        return None
    if "russia" in purpose.lower() or "Buratinos" in purpose:
        return RUSSIA
    return state.chit.side if state.chit and "chechen" not in purpose.lower() else CHECHENS
