"""Routes for an editor of components. None of them stores anything."""

from flask import Response
from msgspec import Struct

from engine.record.canon import Json, digest
from engine.table.components import Fault
from engine.table.components.editing import (
    SetReading,
    SheetFormat,
    grid_choices,
    reading,
    sheet_formats,
)
from engine.table.components.sets import (
    SETTINGS,
    BadComponents,
    ComponentFormat,
    title_named,
)
from engine.table.components.sheet import MAX_FILE
from reports.backdrop import MOST_BYTES, MOST_PIXELS
from service.api import schemas
from service.api.routing import Routes, player, reply, service
from service.api.throttling import uncharged
from service.errors import Invalid, NotFound

routes = Routes("editing", __name__, url_prefix="/v1")


class SetFormat(Struct):
    title: str
    #: The values of each key of the grid, in settings.toml.
    grid: dict[str, list[str]]
    sheets: list[SheetFormat]
    stand_ins: SetReading
    #: The limits of a CSV file, and of the backdrop.
    file_bytes: int
    picture_bytes: int
    picture_pixels: int


class SetCheck(Struct):
    #: Null if there are faults.
    digest: str | None
    faults: list[Fault]


@routes.get("/titles/<title>/components")
@routes.answers(200, SetFormat)
def component_format(title: str) -> Response:
    """The files and columns of a title's components, and the rows of its stand-ins."""
    found = _format_of(title, NotFound)
    described = grid_choices(), sheet_formats(found), reading(found, found.files)
    return reply(SetFormat(title, *described, MAX_FILE, MOST_BYTES, MOST_PIXELS))


@routes.post("/components/checks")
@routes.arguments(schemas.SetFiles)
@routes.answers(200, SetCheck)
@uncharged
def check_components(body: Json) -> Response:
    """The faults that an upload of these files would be refused for."""
    player()
    try:
        components = _format_of(body["title"], Invalid).read(_files(body))
    except BadComponents as error:
        return reply(SetCheck(None, error.faults))
    return reply(SetCheck(digest(components).hex(), []))


@routes.post("/components/readings")
@routes.arguments(schemas.SetFiles)
@routes.answers(200, SetReading)
@uncharged
def read_components(body: Json) -> Response:
    """The rows of these files, whatever faults their cells have."""
    player()
    found, files = _format_of(body["title"], Invalid), _files(body)
    if title_named(files) not in (None, body["title"]):
        message = f"It names another title than {body['title']}. Choose that title first."
        raise BadComponents([Fault(SETTINGS, None, None, message)])
    return reply(reading(found, files))


def _format_of(title: str, refusal: type[Invalid | NotFound]) -> ComponentFormat:
    titles = service().titles
    formats = {id: each.component_format for id, each in titles.items() if each.component_format}
    if title not in formats:
        raise refusal("unknown-title", f"The titles with components are {', '.join(formats)}.")
    return formats[title]


def _files(body: Json) -> dict[str, bytes]:
    return {name: text.encode() for name, text in body["files"].items()}
