"""The maps of a report. The base map is stored once, however many pages show it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from math import floor

from reportlab.platypus import Flowable

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.presentation import Party, Piece, Trail
from engine.table.title.shapes import (
    INK,
    KEY_WIDTH,
    BaseMap,
    Box,
    Group,
    Key,
    Shape,
    Stroke,
    legend,
    rectangle,
)
from reports.pdf.arrows import arrow_keys
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.fitting import Fitted
from reports.pdf.framing import frame
from reports.pdf.lettering import is_lettering
from reports.pdf.overlay import Overlay, badge
from reports.pdf.pen import draw
from reports.pdf.typeset import CAPTION, WIDTH, depth, paragraph

FORM = "BaseMap"
_LEGEND_WIDTH = 5 * KEY_WIDTH + 0.1
#: A turn gets a second map if more units and combats than this are off the first.
_TOO_MANY_TO_LIST = 16
#: Of an inset, in hexes across, and its height to its width.
_INSET_HEXES, _INSET_SHAPE = 5.6, 0.8
_CAPTION, _SECOND_MAP = 28.0, 380
#: The longest list of units that leaves a caption within two lines.
_BRIEF_LETTERS = 180
#: What a combat counts for in choosing a frame, where a unit counts for 1.
_FIGHT_WEIGHT = 5


class _Picture(Flowable):
    """The part of some shapes that is inside a box."""

    def __init__(
        self, box: Box, shapes: Sequence[Shape], base: BaseMap | None = None, width: float = WIDTH
    ) -> None:
        super().__init__()
        self.box, self.shapes, self.base = box, shapes, base
        self.width, self.height = width, width * box.height / box.width

    def draw(self) -> None:
        canvas, box = self.canv, self.box
        if self.base and not canvas.hasForm(FORM):
            left, top, width, height = self.base.bounds
            canvas.beginForm(FORM, floor(left), floor(-top - height), left + width, -top)
            # Each map is lettered for itself, so that its frame cuts no word.
            draw(canvas, (shape for shape in self.base.shapes if not is_lettering(shape)))
            canvas.endForm()
        window = canvas.beginPath()
        window.rect(0, 0, self.width, self.height)
        canvas.clipPath(window, stroke=0)
        canvas.scale(self.width / box.width, self.width / box.width)
        canvas.translate(-box.left, box.top + box.height)
        if self.base:
            canvas.doForm(FORM)
        draw(canvas, self.shapes)


class MapPrinter:
    def __init__(self, base: BaseMap, parties: Mapping[Side, Party]) -> None:
        self.base, self.parties, self.centre = base, parties, base.grid.centre
        self.overlay = Overlay(base, parties)

    def position(self, chapter: Chapter, height: float) -> Iterator[Flowable]:
        """Only the counters, in no more than `height` points."""
        box = self._frame(chapter.pieces, [], height)
        yield self._map(box, chapter.counters, [], {})
        yield from self._beyond([box], chapter, {}, brief=True)

    def action(
        self, chapter: Chapter, height: float, earlier: Sequence[Box] = ()
    ) -> list[Flowable]:
        """The turn's moves and combats, of those that an `earlier` map does not show."""

        def beyond(boxes: Sequence[Box]) -> tuple[list[Piece], list[Fight]]:
            def unseen(hex: Hex) -> bool:
                return not any(self.overlay.shows(box, hex) for box in boxes)

            pieces = [each for each in chapter.pieces if unseen(each.hex)]
            return pieces, [each for each in chapter.fights if unseen(each.combat.hex)]

        marks, room = chapter.marks, _CAPTION
        height = min(height, _SECOND_MAP) if earlier else height
        for _ in range(2):  # Once more, if the caption is long.
            boxes = [*earlier, self._frame(*beyond(earlier), height - room)]
            pieces, fights = beyond(boxes)
            more = not earlier and len(pieces) + len(fights) > _TOO_MANY_TO_LIST
            caption = [*self._beyond(boxes, chapter, marks)]
            if more:
                caption = [paragraph(f"{chapter.stage}. The next map has more of it.", CAPTION)]
            if depth(caption) <= room:
                break
            room = min(depth(caption) + _CAPTION / 2, height / 3)
        picture = self._map(boxes[-1], chapter.counters, chapter.trails, marks)
        return [picture, *caption, *[Fitted(partial(self.action, chapter, earlier=boxes))] * more]

    def inset(
        self,
        hex: Hex,
        mark: int,
        origins: Iterable[Hex],
        counters: Sequence[Group],
        trails: Sequence[Trail],
        width: float,
    ) -> Flowable:
        """One combat, from as close as shows those who fought it."""
        tight = Box.around(map(self.centre, (hex, *origins)), 1)
        across = max(_INSET_HEXES, tight.width, tight.height / _INSET_SHAPE)
        down = across * _INSET_SHAPE
        left, top = tight.left + (tight.width - across) / 2, tight.top + (tight.height - down) / 2
        return self._map(Box(left, top, across, down), counters, trails, {hex: mark}, width)

    def close_up(self, chapter: Chapter, hexes: Iterable[Hex], height: float) -> Iterator[Flowable]:
        """One bare map. Its frame depends only on `hexes`, or on the pieces if there are none."""
        wanted = set(hexes) or {piece.hex for piece in chapter.pieces}
        around = {near for hex in wanted for near in self.base.grid.within(hex, 1)}
        # The surroundings are shown if there is room, but never in place of a wanted hex.
        weights = {self.centre(hex): len(around) if hex in wanted else 1 for hex in around}
        box = frame(weights, self.base.bounds, height / WIDTH, enough=1)
        yield self._map(box, chapter.counters, chapter.trails, chapter.marks)

    def legend(self, trails: Sequence[Trail]) -> Flowable:
        action = [*arrow_keys(trails, self.parties), Key("combat", badge(1))]
        keys, height = legend([*self.base.keys, *action], _LEGEND_WIDTH)
        return _Picture(Box(0, -0.15, _LEGEND_WIDTH, height + 0.2), keys)

    def _frame(self, pieces: Sequence[Piece], fights: Sequence[Fight], height: float) -> Box:
        weights = Counter(self.centre(piece.hex) for piece in pieces)
        for fight in fights:
            weights[self.centre(fight.combat.hex)] += _FIGHT_WEIGHT
            if fight.aftermath:
                # Ground changed hands or units fell, so the surroundings are wanted too.
                around = self.base.grid.within(fight.combat.hex, 1)
                weights.update(dict.fromkeys(map(self.centre, around), 3))
        return frame(weights, self.base.bounds, height / WIDTH)

    def _map(
        self,
        box: Box,
        counters: Sequence[Group],
        trails: Sequence[Trail],
        marks: Mapping[Hex, int],
        width: float = WIDTH,
    ) -> Flowable:
        shapes = self.overlay.shapes(box, counters, trails, marks)
        border = rectangle(box, None, Stroke(INK, 1.5 * box.width / width))
        return _Picture(box, [*shapes, border], self.base, width)

    def _beyond(
        self, boxes: Sequence[Box], chapter: Chapter, marks: Mapping[Hex, int], brief: bool = False
    ) -> Iterator[Flowable]:
        def unseen(hex: Hex) -> bool:
            return not any(self.overlay.can_mark(box, hex) for box in boxes)

        # A passenger may have no counter of its own, so stacks are shown or listed whole.
        shown = {
            each.about["hex"]
            for box in boxes
            for each in self.overlay.whole(box, chapter.counters)
            if "unit" in each.about
        }
        stacks: dict[str, list[str]] = {}
        for piece in chapter.pieces:
            if piece.hex not in shown:
                stacks.setdefault(piece.place, []).append(piece.unit)
        missing = [f"{', '.join(units)} in {place}" for place, units in stacks.items()]
        if brief and len("; ".join(missing)) > _BRIEF_LETTERS:
            missing = [f"{sum(map(len, stacks.values()))} more units"]
        missing += [f"combat {n} in {hex}" for hex, n in marks.items() if unseen(hex)]
        maps = "this map" if len(boxes) == 1 else "this turn's maps"
        beyond = f" Beyond {maps}: {'; '.join(missing)}." if missing else ""
        yield paragraph(f"{chapter.stage}.{beyond}", CAPTION)
