"""A game for a client that shows it and knows no rules: its story, and any one position."""

from typing import Any

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.record.entries import Commanded, Entry, Via, read_body
from engine.record.file import is_picture
from engine.table.core.types import Fact, Side
from engine.table.narration.narrator import Moment, Narrator
from engine.table.narration.undone import is_play
from engine.table.title.definition import Title
from engine.table.title.presentation import Role
from engine.table.title.reporting import Reporting
from reports.svg import counters_svg


class Loss(Struct):
    side: Side
    unit: str
    hex: Hex
    place: str
    #: Otherwise it was reduced.
    eliminated: bool


class Line(Struct, omit_defaults=True):
    seq: int
    role: Role
    text: str
    #: A player's own words, which the text introduces.
    quote: str | None = None
    #: Where a combat was fought.
    combat: Hex | None = None
    #: The hexes that a unit went through, or the one where it was placed.
    trail: tuple[Hex, ...] = ()
    #: The hash of a file that came with a move, and its name.
    file: tuple[str, str] | None = None
    #: Whether that file is a picture, by its name.
    picture: bool = False
    #: Whether a take-back or a ruling has undone it. Notes, disputes and the like always stand.
    undone: bool = False
    #: Where the attackers of a combat stood.
    origins: tuple[Hex, ...] = ()
    loss: Loss | None = None
    #: A hex that changed hands, or was wrecked, blocked or landed in.
    ground: Hex | None = None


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
    #: The type of its command, unless that is sealed.
    command: str | None = None
    #: Whether going back to before it would undo it. Notes, disputes and the like would stand.
    play: bool = True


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


class Figure(Struct):
    name: str
    values: dict[Side, float]


class Points(Struct):
    """A side's victory points."""

    side: Side
    total: str
    #: Each is so many points, and what they are for.
    lines: list[tuple[str, str]]


class Scene(Struct):
    seq: int
    stage: str
    #: The result, or whom the game waits for.
    outcome: str
    standing: list[str]
    units: list[UnitShown]
    #: To lay over the board; null for a title with no map.
    counters_svg: str | None
    #: What is still to come in this turn.
    ahead: str | None
    #: The first is the one that wins the game.
    figures: list[Figure]
    #: For a title that counts victory points. `standing` begins with a sentence for each.
    tallies: list[Points]
    #: What `overlays/{name}` can show.
    overlays: list[str]


def steps(narrator: Narrator) -> list[Step]:
    """Those with something to tell."""
    found: list[Step] = []
    for moment in (each for each in narrator if each.body is not None):
        if not found or found[-1].seq != moment.number:
            found.append(_step(narrator.entries[moment.number - 1]))
        found[-1].through = moment.entry.seq
        if moment.entry.kind != "roll" and (line := _line(moment)):
            if moment.fact and (reporting := narrator.presentation.reporting):
                _locate(line, reporting, narrator.game.state, moment.fact)
            found[-1].lines.append(line)
    return [step for step in found if step.lines]


def _step(first: Entry) -> Step:
    if isinstance(body := read_body(first), Commanded):
        sent = body.by, body.at, body.via, body.command["type"]
        return Step(first.seq, first.seq, body.side, [], *sent, play=is_play(first))
    side = first.audience[0] if first.audience else None
    return Step(first.seq, first.seq, side, [], play=is_play(first))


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


def _locate(line: Line, reporting: Reporting[Any], before: Any, fact: Fact) -> None:
    """Adds what the fact leaves to be marked on the map."""
    if not line.trail and (march := reporting.march(before, fact)):
        line.trail = (march.hex,)
    if line.combat and (attack := reporting.attack(before, fact)):
        line.origins = attack.origins
    if lost := reporting.casualty(before, fact):
        line.loss = Loss(lost.side, lost.unit, lost.hex, lost.place, lost.eliminated)
    if deed := reporting.deed(before, fact):
        line.ground = deed.hex


def spans(seqs: frozenset[int]) -> list[tuple[int, int]]:
    firsts = sorted(seq for seq in seqs if seq - 1 not in seqs)
    return list(zip(firsts, sorted(seq for seq in seqs if seq + 1 not in seqs), strict=True))


def scene(title: Title[Any], state: Any, seq: int, outcome: str) -> Scene:
    presentation, reporting = title.presentation, title.presentation.reporting
    pieces = {piece.unit: piece for piece in presentation.pieces(state)}
    units = []
    for fate in reporting.fates(state) if reporting else ():
        piece = pieces.get(fate.unit)
        place = (piece.hex, piece.condition) if piece else (None, fate.condition)
        units.append(UnitShown(fate.unit, fate.side, fate.name, *place))
    tallies = list(presentation.score(state))
    metrics = reporting.metrics(state) if reporting else ()
    return Scene(
        seq=seq,
        stage=presentation.stage(state),
        outcome=outcome,
        standing=[*map(presentation.headline, tallies), *presentation.standing(state)],
        units=units,
        counters_svg=counters_svg(title, state) if presentation.base_map else None,
        ahead=presentation.ahead(state),
        figures=[Figure(each.name, dict(each.values)) for each in metrics],
        tallies=[Points(each.side, each.total, list(each.lines)) for each in tallies],
        overlays=list(title.enquiries.overlays) if title.enquiries else [],
    )
