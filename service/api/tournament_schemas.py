"""What a request about a tournament may hold."""

from typing import get_args

from marshmallow import Schema, fields
from marshmallow.validate import Length, OneOf, Range

from engine.table.core.commands import MAX_NOTE
from engine.tournament.commands import MAX_ENTRANTS
from engine.tournament.directing import MAX_ASSISTANTS
from engine.tournament.events import Format
from reports.edition import Paper
from service.api.schemas import _WORD, NewClock, _Flag, title_options


class NewTournament(Schema):
    name = fields.String(required=True, validate=Length(1, 100))
    title = fields.String(required=True, validate=_WORD)
    format = fields.String(load_default="elimination", validate=OneOf(get_args(Format)))
    mirror = _Flag(load_default=False)
    rounds = fields.Integer(load_default=None, strict=True, validate=Range(1, MAX_ENTRANTS))
    round_days = fields.Integer(load_default=60, strict=True, validate=Range(1, 3650))
    scenario = fields.String(load_default=None, validate=_WORD)
    options = title_options()
    sides = fields.List(fields.String(validate=_WORD), load_default=None, validate=Length(equal=2))
    components = fields.String(load_default=None, validate=_WORD)
    clock = fields.Nested(NewClock, load_default=None)
    assistants = fields.List(
        fields.String(validate=_WORD), load_default=list, validate=Length(max=MAX_ASSISTANTS)
    )
    open = _Flag(load_default=True)
    public = _Flag(load_default=True)
    about = fields.String(load_default="", validate=Length(max=MAX_NOTE))
    signed = _Flag(load_default=False)
    witness = fields.String(load_default=None, validate=_WORD)


class TournamentOrder(Schema):
    command = fields.Raw(
        required=True, metadata={"allOf": [{"$ref": "#/components/schemas/tournament.Command"}]}
    )


class PaperChoice(Schema):
    paper = fields.String(load_default="a4", validate=OneOf(get_args(Paper)))
