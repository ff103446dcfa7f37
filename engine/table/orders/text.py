"""Read the lines of one text in turn, with a limit to the work that all of them take."""

from collections.abc import Sequence
from itertools import islice

from engine.record.canon import Json, canon
from engine.table.core.types import Malformed
from engine.table.orders.complaints import complaint
from engine.table.orders.context import Context
from engine.table.orders.forms import Form, Shorthand
from engine.table.orders.reader import LineReader
from engine.table.orders.vocabulary import Vocabulary
from engine.table.orders.words import Line

#: Of one line, that are weighed.
_MOST_READINGS = 20


class NoMeaning(Malformed):
    def __init__(self, message: str, nearest: str | None) -> None:
        super().__init__(message)
        self.nearest = nearest


class TextReader:
    def __init__(
        self, forms: Sequence[Form], vocabulary: Vocabulary, context: Context, noun: str
    ) -> None:
        """`noun` is what each line should be, such as an order."""
        self._usual = [form for form in forms if not isinstance(form, Shorthand)]
        self._forms, self._vocabulary, self._context, self._noun = forms, vocabulary, context, noun
        self._steps = 0

    def meanings(self, line: Line) -> list[list[Json]]:
        """At least one. A line in a usual form means just that; any other is read loosely."""
        for forms, loose in (self._usual, False), (self._forms, True):
            reader = LineReader(line, self._vocabulary, self._steps, loose)
            found = list(islice(reader.meanings(forms), _MOST_READINGS))
            self._steps = reader.steps
            if found:
                meanings = [self._finished(form, values) for form, values in found]
                return list({canon(each): each for each in meanings}.values())
        raise NoMeaning(*complaint(reader, self._forms, self._noun))

    def _finished(self, form: Form, values: list[Json]) -> list[Json]:
        return [form.then(value, self._context) for value in values] if form.then else values
