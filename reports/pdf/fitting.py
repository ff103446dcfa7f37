"""A map that takes the room that its page has left, so that no page is left half empty."""

from collections.abc import Callable, Sequence

from reportlab.platypus import Flowable, Spacer

#: In points, with the caption.
_LEAST, _MOST = 300, 520
#: Less than this is not worth filling.
_SCRAP = 110
_GAP = 4


class Fitted(Flowable):
    """`make` is given a height. What follows goes first if the page has too little left.

    The last thing that it makes may be another of these.
    """

    def __init__(
        self, make: Callable[[float], Sequence[Flowable]], follows: Sequence[Flowable] = ()
    ) -> None:
        super().__init__()
        self._make, self._follows = make, follows

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return width, height + 1  # So that it is always asked to split.

    def split(self, width: float, height: float) -> list[Flowable]:
        # The first part of a split has to fit.
        if height >= _LEAST:
            *made, last = self._make(min(height - _GAP - 1, _MOST))
            if isinstance(last, Fitted):
                return [Spacer(0, _GAP), *made, Fitted(last._make, self._follows)]
            return [Spacer(0, _GAP), *made, last, *self._follows]
        if self._follows and height >= _SCRAP:
            return [Spacer(0, 0), *self._follows, Fitted(self._make)]
        return []
