"""The names of a deck's cards, from a spreadsheet or a pasted list."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from engine.table.core.types import Malformed
from engine.table.orders.words import fold

_NAMES = "name", "card name", "card", "title", "card title", "item", "chit", "event"
_COUNTS = "count", "copies", "quantity", "qty"
_TITLE_ROWS = 30


def read_item_file(text: str, spreadsheet: bool) -> list[str]:
    """A header row names the column of the cards, and perhaps one of their counts. With none, each
    line is a card. A `spreadsheet` is CSV whatever it has."""
    try:
        for delimiter in ",;\t":
            rows = _rows(text, delimiter)
            for above, (_, row) in enumerate(islice(rows, _TITLE_ROWS if spreadsheet else 1)):
                header = [fold(cell) for cell in row]
                name = next((each for each in _NAMES if each in header), None)
                if name and (len(header) > 1 or not above):  # Lower down, one cell is a card.
                    count = next((header.index(each) for each in _COUNTS if each in header), None)
                    return [*_by_columns(rows, len(header), header.index(name), count)]
        if spreadsheet:
            return [*_by_columns(_rows(text, ","), 1, 0, None)]
    except csv.Error as error:
        raise Malformed(f"It is not CSV ({error}). Save it as CSV UTF-8.") from error
    if "\t" in text.strip():
        raise Malformed('It has several columns. Put a header row on top, with one called "name".')
    return [name for line in text.splitlines() if (name := " ".join(line.split()))]


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    tidy = ([" ".join(cell.split()) for cell in row] for row in rows)
    return ((number, row) for number, row in enumerate(tidy, 1) if any(row))


def _by_columns(
    rows: Iterator[tuple[int, list[str]]], width: int, name: int, count: int | None
) -> Iterator[str]:
    total = 0
    for number, row in rows:
        if any(row[width:]):
            raise Malformed(
                f"Row {number} has more cells than expected. Put a name with a comma in quotes, "
                'and give a file of several columns a header row, with one called "name".'
            )
        row += [""] * width
        whole = re.fullmatch(r"([0-9]{1,4})([.,]0+)?", (count is not None and row[count]) or "1")
        if not row[name] or not whole:
            wanted = "a name, and for its count a whole number or nothing"
            raise Malformed(f"Row {number} needs {wanted}.")
        copies = int(whole[1])
        if copies and (fold(row[name]), copies) != ("total", total):
            yield row[name] if copies == 1 else f"{row[name]} x{copies}"
        total += copies
