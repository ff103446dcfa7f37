"""What a request about a tournament may hold."""

from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields
from marshmallow.validate import Length, OneOf, Range

from engine.table.core.commands import MAX_NOTE
from engine.tournament.commands import MAX_ENTRANTS
from engine.tournament.staff import MAX_ASSISTANTS
from engine.tournament.terms import MAX_LEVELS, Format, TieBreak
from reports.edition import Paper
from service.api.schemas import _SEQ, _WORD, NewBids, NewClock, _Flag, _LongPoll, title_options


class _Points(fields.Field[Any]):
    """A number, or the winner's and the loser's."""

    def __init__(self) -> None:
        number = {"type": "number"}
        pair = {"type": "array", "items": number, "minItems": 2, "maxItems": 2}
        super().__init__(metadata={"oneOf": [number, pair]})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        numbers = value if isinstance(value, list) and len(value) == 2 else [value]
        if not all(type(each) in (int, float) for each in numbers):
            raise ValidationError("Must be a number, or two: the winner's and the loser's.")
        return value


class NewTournament(Schema):
    WITH_HALVES = "bids", "points"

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
    playoff = fields.Integer(allow_none=True, strict=True, validate=Range(2, MAX_ENTRANTS))
    bids = fields.Nested(NewBids, allow_none=True)
    third_place = _Flag()
    points = fields.Dict(
        fields.String(validate=Length(1, 64)), _Points(), validate=Length(max=MAX_LEVELS)
    )
    tie_breaks = fields.List(
        fields.String(validate=OneOf(get_args(TieBreak))), validate=Length(max=10)
    )
    draws_to = fields.String(allow_none=True, validate=_WORD)
    scenarios = fields.List(fields.String(validate=_WORD), validate=Length(max=MAX_ENTRANTS))
    skips = fields.Integer(strict=True, validate=Range(0, MAX_ENTRANTS))
    unrated = fields.Integer(allow_none=True, strict=True, validate=Range(0, 9999))
    stand_in = fields.String(allow_none=True, validate=_WORD)


class TournamentOrder(Schema):
    command = fields.Raw(
        required=True, metadata={"allOf": [{"$ref": "#/components/schemas/tournament.Command"}]}
    )


class TournamentQuery(_LongPoll):
    after = fields.Integer(load_default=0, validate=_SEQ)


class RosterCode(Schema):
    invitation = fields.String(required=True, validate=_WORD)


class PublicationQuery(Schema):
    seq = fields.Integer(
        load_default=0,
        validate=_SEQ,
        metadata={"description": "Only one that covers this entry of the tournament's log."},
    )


class PaperChoice(Schema):
    paper = fields.String(load_default="a4", validate=OneOf(get_args(Paper)))
