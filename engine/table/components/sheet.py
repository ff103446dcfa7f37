"""One CSV file, as spreadsheets really save it."""

import csv
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import islice, pairwise
from unicodedata import normalize

import msgspec

from engine.record.canon import Json, plain
from engine.table.components import MOST_FAULTS, Fault, Halves, Pixels, Row
from engine.table.components.cells import BadCell, plain_word, read_cell
from engine.table.components.runs import hexes_in

MAX_ROWS, MAX_FILE = 20_000, 512 * 1024
#: The columns that may hold several hexes, in the order in which they are joined.
_RUNS = {"range": ("hex",), "path": ("from", "path", "to"), None: ()}
_TITLE_ROWS = 30
#: A longer cell is no name, and to normalize its accents would take the square of its length.
_LONGEST_NORMALIZED = 500


class Sheet:
    """Its `rows`, the `numbers` that a spreadsheet gives them, and all its `faults`."""

    def __init__(
        self, file: str, text: str, shape: type[Row], stand_in: Sequence[Json] = ()
    ) -> None:
        self.file, self.shape = file, shape
        self.rows: list[Row] = []
        self.numbers: list[int] = []
        self.faults: list[Fault] = []
        #: In bytes, with every range and path spelt out.
        self.size = len(text.encode())
        #: By number, the column in which a row has a range or a path.
        self._runs: dict[int, str] = {}
        self._has_ends = True
        self._fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
        self._headings = {column: _column(column) for column in self._fields}
        self._values: dict[tuple[str, str], object] = {}
        self._stand_in = stand_in
        # A name is spelt as the stand-ins spell it, or as it first was, whatever its letter case.
        self._spellings = {
            (column, value.casefold()): value
            for row in stand_in
            for column, value in row.items()
            if self._fields[column].type is str
        } | {(column, name.casefold()): name for column, name in shape.reserved}
        try:
            self.usable = self._read(text)
        except csv.Error as error:
            self.usable = self._fault(None, None, f"It is not CSV ({error}). Save it as CSV UTF-8.")

    def _fault(self, row: int | None, column: str | None, message: str) -> bool:
        if (fault := self.fault(row, column, message)) not in self.faults:
            self.faults.append(fault)
        return False

    def _header(self, text: str) -> tuple[str, int, list[str]]:
        """The delimiter, row and cells that have the most of the columns' names."""
        wanted = {*self._headings.values(), *_RUNS[self.shape.many]}
        rows = (
            (delimiter, number, list(map(_column, cells)))
            for delimiter in ",;\t"
            for number, cells in islice(_lines(text, delimiter), _TITLE_ROWS)
        )
        return max(rows, key=lambda row: len(wanted & set(row[2])), default=(",", 1, []))

    def _read(self, text: str) -> bool:
        delimiter, top, header = self._header(text)
        optional = self.shape.optional
        if self.shape.many == "path" and header.count("path") == 1:
            optional += "from", "to"
            self._has_ends = "from" in header
        for column in self._fields:
            count = header.count(self._headings[column])
            if count > 1 or not (count or column in optional):
                trouble = "stands twice in" if count else "is missing from"
                self._fault(top, column, f"It {trouble} the header: {', '.join(self._fields)}.")
        lines = list(islice(_lines(text, delimiter), top, top + MAX_ROWS + 1))
        if len(lines) > MAX_ROWS:
            self._fault(None, None, f"A file has at most {MAX_ROWS} rows.")
        if self.faults:
            return False
        lines = [(number, cells) for number, cells in lines if any(cells)]
        width = max(len(header), min((len(cells) for _, cells in lines), default=0))
        halves = delimiter == "," and any(f.type in (Halves, Pixels) for f in self._fields.values())
        for number, cells in lines:
            if any(cells[len(header) :]) or (halves and len(cells) > width):
                cure = f"Put a value with {delimiter!r} in it in quotes, and write a half as 0.5."
                self._fault(number, None, f"It has more cells than the header. {cure}")
            for n, row in enumerate(
                self._spelt_out(number, dict(zip(header, cells, strict=False)))
            ):
                self.size += sum(len(row.get(c, "").encode()) + 1 for c in self._fields) if n else 0
                if n and (self.size > MAX_FILE or len(self.rows) >= MAX_ROWS):
                    limit = f"{MAX_ROWS} rows or {MAX_FILE // 1024} KiB"
                    return self._fault(number, None, f"Spelt out, the file passes {limit} here.")
                self._add(number, row)
            if len(self.faults) > MOST_FAULTS:
                return False
        return True

    def _spelt_out(self, number: int, cells: dict[str, str]) -> Iterator[dict[str, str]]:
        """The rows that one line stands for, up to any hex that cannot be read."""
        columns = [column for column in _RUNS[self.shape.many] if cells.get(column)]
        if "path" in columns and len(columns) == 3:
            columns.remove("path")  # Beside both ends of a link, it is the owner's own column.
        is_path, hexes = self.shape.many == "path", list[str]()
        for column in columns:
            try:
                found = list(islice(hexes_in(cells[column], is_path), MAX_ROWS + 2))
            except BadCell as bad:
                self._fault(number, column, str(bad))
                return
            if len(found) > 1 or column == "path":
                self._runs[number] = column
            hexes += found
        if number not in self._runs:
            yield cells
        elif not is_path:
            yield from (cells | {"hex": hex} for hex in hexes)
        elif len(hexes) < 2 or "off" in hexes[1:-1]:
            message = "A path has two hexes or more, and `off` only at an end."
            self._fault(number, self._runs[number], message)
        else:
            for link in pairwise(hexes):
                start, end = link[::-1] if link[0] == "off" else link
                yield cells | {"from": start, "to": end}

    def fault(self, number: int | None, column: str | None, message: str) -> Fault:
        """One at either end of a link is in the cell that has its path."""
        if column in ("from", "to") and number:
            column = self._runs.get(number, column if self._has_ends else "path")
        return Fault(self.file, number, column, message)

    def _add(self, number: int, cells: dict[str, str]) -> None:
        values: Json = {}
        for column, field in self._fields.items():
            try:
                if text := cells.get(self._headings[column]):
                    if (column, text) not in self._values:
                        self._values[column, text] = read_cell(text, field.type)
                    values[column] = self._values[column, text]
                    if field.type is str:
                        values[column] = self._spellings.setdefault((column, text.casefold()), text)
                elif field.required:
                    raise BadCell("It is empty, and must be filled in.")
            except BadCell as bad:
                self._fault(number, column, str(bad))
                # The row stays, so that nothing else is blamed for its absence.
                if field.required and column not in self.shape.key and self._stand_in:
                    values[column] = self._stand_in[0][column]
        if all(column in values for column, field in self._fields.items() if field.required):
            self.rows.append(msgspec.convert(plain(values), self.shape))
            self.numbers.append(number)


def text_of(file: str, content: bytes, faults: list[Fault]) -> str | None:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        message = 'It is not UTF-8. Save it again as "CSV UTF-8", or in a text editor as UTF-8.'
        faults.append(Fault(file, content.count(b"\n", 0, error.start) + 1, None, message))
        return None


def _column(heading: str) -> str:
    """So that E-mail is email."""
    return plain_word(heading).replace("-", "") if heading else ""


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        yield number, [cell and _tidy(cell) for cell in cells]


def _tidy(cell: str) -> str:
    text = " ".join(cell.split())
    return normalize("NFC", text) if len(text) <= _LONGEST_NORMALIZED else text
