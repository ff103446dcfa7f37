"""The maps of a report. The base map is stored once, however many pages show it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import floor

from reportlab.platypus import Flowable, KeepTogether

from engine.grid.hexes import Hex
from engine.table.scene import (
    INK,
    BaseMap,
    Box,
    Disc,
    Group,
    Key,
    Label,
    Shape,
    Stroke,
    arrow,
    legend,
    rectangle,
)
from engine.table.telling import Party, Piece, Trail
from engine.table.terms import Side
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.framing import INSET, frame
from reports.pdf.pen import draw
from reports.pdf.typeset import CAPTION, WIDTH, paragraph

_FORM = "BaseMap"
_LEGEND_WIDTH = 15.0
#: A turn gets another map while more units and combats than this are off those that it has.
_TOO_MANY_TO_LIST = 16
_MOST_MAPS = 3


class _Picture(Flowable):
    """The part of some shapes that is inside a box, as wide as the page."""

    def __init__(self, box: Box, shapes: Sequence[Shape], base: BaseMap | None = None) -> None:
        super().__init__()
        self.box, self.shapes, self.base = box, shapes, base
        self.width, self.height = WIDTH, WIDTH * box.height / box.width

    def draw(self) -> None:
        canvas, box = self.canv, self.box
        if self.base and not canvas.hasForm(_FORM):
            left, top, width, height = self.base.bounds
            canvas.beginForm(_FORM, floor(left), floor(-top - height), left + width, -top)
            draw(canvas, self.base.shapes)
            canvas.endForm()
        window = canvas.beginPath()
        window.rect(0, 0, self.width, self.height)
        canvas.clipPath(window, stroke=0)
        canvas.scale(WIDTH / box.width, WIDTH / box.width)
        canvas.translate(-box.left, box.top + box.height)
        if self.base:
            canvas.doForm(_FORM)
        draw(canvas, self.shapes)


class Atlas:
    def __init__(self, base: BaseMap, parties: Mapping[Side, Party]) -> None:
        self.base, self.parties, self.centre = base, parties, base.grid.centre

    def position(self, chapter: Chapter, height: float) -> Iterator[Flowable]:
        """Only the counters, in no more than `height` points."""
        box = self._frame(chapter.pieces, [], height)
        yield self._map(box, chapter, [], {})
        yield from self._beyond([box], chapter, {})

    def action(self, chapter: Chapter, height: float) -> Iterator[Flowable]:
        """With the turn's moves and combats, and a legend."""
        marks = chapter.marks
        box, *others = boxes = self._frames(chapter, height)
        yield self._map(box, chapter, chapter.trails, marks)
        yield self.legend(chapter.trails)
        yield from self._beyond(boxes, chapter, marks)
        for other in others:
            yield KeepTogether(
                [
                    self._map(other, chapter, chapter.trails, marks),
                    paragraph(f"{chapter.heading}: another part of the map.", CAPTION),
                ]
            )

    def close_up(self, chapter: Chapter, hexes: Iterable[Hex], height: float) -> Iterator[Flowable]:
        """One bare map. Its frame depends only on `hexes`, or on the pieces if there are none."""
        wanted = sorted(set(hexes)) or [piece.hex for piece in chapter.pieces]
        box = frame(Counter(map(self.centre, wanted)), self.base.bounds, height / WIDTH)
        yield self._map(box, chapter, chapter.trails, chapter.marks)

    def legend(self, trails: Sequence[Trail]) -> Flowable:
        keys, depth = legend([*self.base.keys, *_action_keys(trails)], _LEGEND_WIDTH)
        return _Picture(Box(0, -0.15, _LEGEND_WIDTH, depth + 0.2), keys)

    def _frames(self, chapter: Chapter, height: float) -> list[Box]:
        boxes: list[Box] = []
        pieces, fights = chapter.pieces, chapter.fights
        while not boxes or (
            len(boxes) < _MOST_MAPS and len(pieces) + len(fights) > _TOO_MANY_TO_LIST
        ):
            boxes.append(box := self._frame(pieces, fights, height))
            pieces = [each for each in pieces if not self._shows(box, each.hex)]
            fights = [each for each in fights if not self._shows(box, each.combat.hex)]
        return boxes

    def _frame(self, pieces: Sequence[Piece], fights: Sequence[Fight], height: float) -> Box:
        weights = Counter(self.centre(piece.hex) for piece in pieces)
        for fight in fights:
            weights[self.centre(fight.combat.hex)] += 2
            if fight.aftermath:
                # Ground changed hands or units fell, so the surroundings are wanted too.
                around = self.base.grid.within(fight.combat.hex, 1)
                weights.update(dict.fromkeys(map(self.centre, around), 3))
        return frame(weights, self.base.bounds, height / WIDTH)

    def _shows(self, box: Box, hex: Hex) -> bool:
        return box.holds(self.centre(hex), INSET)

    def _map(
        self, box: Box, chapter: Chapter, trails: Sequence[Trail], marks: Mapping[Hex, int]
    ) -> Flowable:
        shapes = [
            *(shape for trail in dict.fromkeys(trails) for shape in self._arrow(trail)),
            *(self._names(box) if trails else ()),
            # Half a counter would mislead, so those at the edge are listed instead.
            *(
                each
                for each in chapter.counters
                if "unit" not in each.about or self._shows(box, each.about["hex"])
            ),
            *(self._mark(chapter, hex, n) for hex, n in marks.items() if self._shows(box, hex)),
            rectangle(box, None, Stroke(INK, 0.04)),
        ]
        return _Picture(box, shapes, self.base)

    def _mark(self, chapter: Chapter, hex: Hex, number: int) -> Shape:
        """Above the hex's number, where no name is; beside it if a stack reaches down there."""
        x, y = self.centre(hex)
        above = [each for each in self.base.grid.neighbours[hex] if self.centre(each)[1] < y - 0.1]
        stacks = Counter(piece.hex for piece in chapter.pieces if piece.hex in above)
        crowded = max(stacks.values(), default=0) > 1
        return Group(_badge(number), (x + 0.3, y - 0.42) if crowded else (x, y - 0.58))

    def _names(self, box: Box) -> Iterator[Label]:
        """Lettered again, since arrows run through them."""
        labels = (shape for shape in self.base.shapes if isinstance(shape, Label))
        return (label for label in labels if label.halo and box.holds(label.at, -1))

    def _arrow(self, trail: Trail) -> list[Shape]:
        # Each side keeps to its own verge, so that the road stays in sight between them.
        aside = 0.07 if trail.side == next(iter(self.parties)) else -0.07
        points = [(x, y + aside) for x, y in map(self.centre, trail.hexes)]
        return arrow(points, _pen(self.parties[trail.side].colour, trail.forced), short=0.42)

    def _beyond(
        self, boxes: Sequence[Box], chapter: Chapter, marks: Mapping[Hex, int]
    ) -> Iterator[Flowable]:
        def unseen(hex: Hex) -> bool:
            return not any(self._shows(box, hex) for box in boxes)

        stacks: dict[str, list[str]] = {}
        for piece in chapter.pieces:
            if unseen(piece.hex):
                stacks.setdefault(piece.place, []).append(piece.unit)
        missing = [f"{', '.join(units)} in {place}" for place, units in stacks.items()]
        missing += [f"combat {n} in {hex}" for hex, n in marks.items() if unseen(hex)]
        maps = "this map" if len(boxes) == 1 else "this turn's maps"
        beyond = f" Beyond {maps}: {'; '.join(missing)}." if missing else ""
        yield paragraph(f"{chapter.stage}.{beyond}", CAPTION)


def _pen(colour: str, forced: bool) -> Stroke:
    return Stroke(colour, 0.028, (0.04, 0.06) if forced else ())


def _badge(number: int) -> list[Shape]:
    disc = Disc((0, 0), 0.115, "#ffe14d", Stroke(INK, 0.015))
    return [disc, Label((0, 0.057), str(number), 0.16, bold=True)]


def _action_keys(trails: Sequence[Trail]) -> Iterator[Key]:
    for meaning, forced in ("move or advance", False), ("retreat", True):
        if any(trail.forced == forced for trail in trails):
            yield Key(meaning, arrow([(-0.3, 0), (0.3, 0)], _pen(INK, forced)))
    yield Key("combat (see table)", _badge(1))
