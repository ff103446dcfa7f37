"""A director's list of players, as a spreadsheet saved it."""

from collections.abc import Callable, Iterator

from msgspec import ValidationError, convert
from msgspec.structs import replace

from engine.table.components import Fault, Row, listed
from engine.table.components.sheet import Sheet, text_of
from engine.table.core.types import Malformed, Refusal
from engine.tournament.commands import AreaId, Rating
from engine.tournament.entering import check_invitation, check_room
from engine.tournament.state import Tournament

_FILE = "roster"
_LONGEST_NAME = 64


class Invitee(Row, frozen=True):
    key = ("name",)
    optional = ("email", "rating", "area_id", "area", "area_rating")

    name: str
    email: str = ""
    rating: Rating | None = None
    area_id: str = ""
    #: Other headings for the id and the rating.
    area: str = ""
    area_rating: Rating | None = None


class BadRoster(Malformed):
    def __init__(self, faults: list[Fault]) -> None:
        self.faults = listed(faults)
        super().__init__("\n".join(["Nobody was invited.", *map(str, self.faults)]))


def read_roster(
    tournament: Tournament, content: bytes, address: Callable[[str], str]
) -> list[Invitee]:
    """All of it, or BadRoster with the faults. `address` reads one, or raises Malformed."""
    faults: list[Fault] = []
    if (text := text_of(_FILE, content, faults)) is None:
        raise BadRoster(faults)
    sheet = Sheet(_FILE, text, Invitee)
    rows = [
        replace(
            row,
            area_id=(row.area_id or row.area).removeprefix("'"),
            rating=row.area_rating if row.rating is None else row.rating,
        )
        for row in sheet.rows
        if isinstance(row, Invitee)
    ]
    check_room(tournament, len(rows))
    faults = [*sheet.faults, *_faults(tournament, zip(sheet.numbers, rows, strict=True), address)]
    if not rows and not faults:
        faults.append(Fault(_FILE, None, None, "It has no players under its header."))
    if faults:
        raise BadRoster(faults)
    return rows


def _faults(
    tournament: Tournament,
    rows: Iterator[tuple[int, Invitee]],
    address: Callable[[str], str],
) -> Iterator[Fault]:
    seen: dict[tuple[str, str], int] = {}
    for number, row in rows:
        # The log must hold no address, even if the columns were filled in the wrong way round.
        if len(row.name) > _LONGEST_NAME or "@" in row.name or not row.name.isprintable():
            message = f"A name has up to {_LONGEST_NAME} printable characters, and no @."
            yield Fault(_FILE, number, "name", message)
        if not any(map(str.isalnum, row.name)):
            yield Fault(_FILE, number, "name", f"{row.name!r} has no letter or digit.")
        try:
            email = row.email and address(row.email)
        except Malformed as error:
            email = ""
            yield Fault(_FILE, number, "email", str(error))
        try:
            convert(row.area_id or None, AreaId | None)
        except ValidationError:
            message = "An id has up to 32 characters, and no space or @."
            yield Fault(_FILE, number, "area_id", message)
        for column, value in ("name", row.name), ("email", email), ("area_id", row.area_id):
            if value and (first := seen.setdefault((column, value.casefold()), number)) != number:
                yield Fault(_FILE, number, column, f"Row {first} is already for {value}.")
        try:
            check_invitation(tournament, row.name, stand_in=False)
        except Refusal as refused:
            if refused.code != "already-entered":
                raise
            yield Fault(_FILE, number, "name", refused.message)
