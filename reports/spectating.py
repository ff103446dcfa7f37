"""A game for a client that shows it and knows no rules: its story, and any one position."""

from typing import Any

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.record.entries import Commanded, Entry, Via, read_body
from engine.record.file import is_picture
from engine.table.core.types import Side
from engine.table.narration.narrator import Moment, Narrator
from engine.table.title.definition import Title
from engine.table.title.presentation import Role
from reports.svg import counters_svg


class Line(Struct, omit_defaults=True):
    seq: int
    role: Role
    text: str
    #: A player's own words, which the text introduces.
    quote: str | None = None
    #: Where a combat was fought.
    combat: Hex | None = None
    #: The hexes that a unit went through.
    trail: tuple[Hex, ...] = ()
    #: The hash of a file that came with a move, and its name.
    file: tuple[str, str] | None = None
    #: Whether that file is a picture, by its name.
    picture: bool = False
    #: Whether a take-back or a ruling has undone it. Notes, disputes and the like always stand.
    undone: bool = False


class Step(Struct):
    """A command and all that came of it, or an entry that stands alone."""

    seq: int
    through: int
    side: Side | None
    lines: list[Line]
    #: Who sent it and when, unless it is sealed; and how it came about, if nobody had to.
    by: str | None = None
    at: str | None = None
    via: Via | None = None


class Story(Struct):
    seq: int
    steps: list[Step]
    #: Each span of entries that has been taken back, from first to last, in the whole log.
    taken_back: list[tuple[int, int]]


class UnitShown(Struct):
    id: str
    side: Side
    name: str
    hex: Hex | None
    condition: str


class Scene(Struct):
    seq: int
    stage: str
    #: The result, or whom the game waits for.
    outcome: str
    standing: list[str]
    units: list[UnitShown]
    #: To lay over the board; null for a title with no map.
    counters_svg: str | None


def steps(narrator: Narrator) -> list[Step]:
    """Those with something to tell."""
    found: list[Step] = []
    for moment in (each for each in narrator if each.body is not None):
        if not found or found[-1].seq != moment.number:
            found.append(_step(narrator.entries[moment.number - 1]))
        found[-1].through = moment.entry.seq
        if moment.entry.kind != "roll" and (line := _line(moment)):
            found[-1].lines.append(line)
    return [step for step in found if step.lines]


def _step(first: Entry) -> Step:
    if isinstance(body := read_body(first), Commanded):
        return Step(first.seq, first.seq, body.side, [], body.by, body.at, body.via)
    return Step(first.seq, first.seq, first.audience[0] if first.audience else None, [])


def _line(moment: Moment) -> Line | None:
    if (told := moment.told) is None:
        return None
    hash = getattr(moment.fact, "attachment", None)
    return Line(
        moment.entry.seq,
        told.role,
        told.text,
        moment.note,
        told.combat.hex if told.combat else None,
        told.trail.hexes if told.trail else (),
        (hash, getattr(moment.fact, "filename", hash)) if hash else None,
        is_picture(getattr(moment.fact, "filename", None) or ""),
        undone=moment.cancelled,
    )


def spans(seqs: frozenset[int]) -> list[tuple[int, int]]:
    firsts = sorted(seq for seq in seqs if seq - 1 not in seqs)
    return list(zip(firsts, sorted(seq for seq in seqs if seq + 1 not in seqs), strict=True))


def scene(title: Title[Any], state: Any, seq: int, outcome: str) -> Scene:
    presentation = title.presentation
    pieces = {piece.unit: piece for piece in presentation.pieces(state)}
    units = []
    for fate in presentation.reporting.fates(state) if presentation.reporting else ():
        piece = pieces.get(fate.unit)
        place = (piece.hex, piece.condition) if piece else (None, fate.condition)
        units.append(UnitShown(fate.unit, fate.side, fate.name, *place))
    standing = [
        *map(presentation.headline, presentation.score(state)),
        *presentation.standing(state),
    ]
    counters = counters_svg(title, state) if presentation.base_map else None
    return Scene(seq, presentation.stage(state), outcome, standing, units, counters)
