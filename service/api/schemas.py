"""What a request may hold."""

import re
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validates_schema
from marshmallow.validate import OneOf, Regexp

from engine.record.entries import Bids, Clock
from engine.record.shares import ShareRequest
from engine.table.live.asking import LONGEST_QUESTION
from engine.table.order_text import MAX_COMMANDS
from reports.edition import Edition, Paper
from service.api.validators import Length, Range
from service.games.submissions import Signatures

_SECONDS_IN = {"d": 86_400, "h": 3_600, "m": 60, "s": 1}
_SPAN = "([0-9]{1,9}) ?([dhms])"
_SEQ = Range(0, 2**53 - 1)
_WORD = Length(1, 200)


def _hex(size: int, **options: Any) -> fields.String:
    message = f"Must be {2 * size} hex digits in lower case."
    digits = [
        Length(equal=2 * size, error=message),
        Regexp(f"^[0-9a-f]{{{2 * size}}}$", error=message),
    ]
    return fields.String(validate=digits, **options)


class _Flag(fields.Boolean):
    """True or false, and not 1 or "yes"."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class _Commands(fields.List[Any]):
    """Counted, and passed on: only the game's title can read them."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("Must be a list of commands.")
        return value


class _Span(fields.Field[int]):
    """A length of time, in seconds or with a unit."""

    def __init__(self) -> None:
        forms = [{"type": "integer"}, {"type": "string", "pattern": f"^{_SPAN}$"}]
        about = 'Seconds, or like "3d", "12h", "30m" or "45s".'
        super().__init__(metadata={"oneOf": forms, "description": about})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) is int:
            return value
        if isinstance(value, str) and (span := re.fullmatch(_SPAN, value)):
            return int(span[1]) * _SECONDS_IN[span[2]]
        raise ValidationError('Must be a number of seconds, or like "3d", "12h", "30m" or "45s".')


def title_options() -> fields.Dict:
    """The title checks the values."""
    values = fields.Raw(metadata={"type": ["string", "boolean", "integer"]})
    return fields.Dict(fields.String(validate=_WORD), values, load_default=dict)


class NewClock(Schema):
    answer = _Span()
    bank = _Span()
    reminder = _Span()
    holiday = _Span()
    timeout = fields.String(validate=OneOf(["claim", "forfeit"]))

    @post_load
    def _clock(self, values: dict[str, Any], **_: Any) -> Clock:
        return Clock(**values)


class _Halves(fields.Field[int]):
    """Points, of which a record holds the halves."""

    def __init__(self, about: str) -> None:
        super().__init__(metadata={"type": "number", "multipleOf": 0.5, "description": about})

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) not in (int, float) or value * 2 % 1 != 0:
            raise ValidationError("Must be a number of whole or half points, such as 1 or 0.5.")
        return int(value * 2)


class NewBids(Schema):
    method = fields.String(required=True, validate=OneOf(["open", "sealed"]))
    step = _Halves("Every bid is a multiple of it. By default, the least that the title takes.")
    first = fields.String(validate=_WORD)
    ties = fields.Integer(strict=True)

    @pre_load
    def _by_method_alone(self, value: Any, **_: Any) -> Any:
        return {"method": value} if isinstance(value, str) else value

    @post_load
    def _bids(self, values: dict[str, Any], **_: Any) -> Bids:
        return Bids(step_halves=values.pop("step", None), **values)


class Email(Schema):
    email = fields.String(required=True, validate=Length(1, 254))


class Confirmation(Schema):
    code = fields.String(required=True, validate=_WORD)


class NewWebhook(Schema):
    url = fields.String(required=True, validate=Length(1, 2000))
    map = fields.Boolean(load_default=True)


class PublicKey(Schema):
    key = _hex(32, required=True)


class NewPlayer(Schema):
    name = fields.String(required=True, validate=_WORD)
    invitation = fields.String(load_default=None, validate=_WORD)


class NewGame(Schema):
    WITH_HALVES = ("bids",)

    title = fields.String(required=True, validate=_WORD)
    seats = fields.Dict(
        fields.String(validate=_WORD),
        fields.String(allow_none=True, validate=_WORD),
        required=True,
        validate=Length(max=20),
    )
    scenario = fields.String(load_default=None, validate=_WORD)
    options = title_options()
    judge = fields.String(load_default=None, validate=_WORD)
    public = _Flag(load_default=False)
    clock = fields.Nested(NewClock, load_default=None)
    components = fields.String(load_default=None, validate=_WORD)
    signed = _Flag(load_default=False)
    witness = fields.String(load_default=None, validate=_WORD)
    judge_key = _hex(32, load_default=None)
    bids = fields.Nested(NewBids, load_default=None)


class SetFiles(Schema):
    title = fields.String(required=True, validate=_WORD)
    files = fields.Dict(
        fields.String(validate=_WORD), fields.String(), required=True, validate=Length(1, 50)
    )


class NewSet(SetFiles):
    backdrop = _hex(32, load_default=None)


class Join(Schema):
    side = fields.String(required=True, validate=_WORD)
    seed = fields.String(required=True, validate=Length(1, 1000))
    invitation = fields.String(load_default=None, validate=_WORD)
    key = _hex(32, load_default=None)


class Invitation(Schema):
    side = fields.String(required=True, validate=_WORD)
    invitation = fields.String(required=True, validate=_WORD)


class Orders(Schema):
    orders = fields.String(required=True)


class Submission(Schema):
    after = fields.Integer(required=True, strict=True, validate=_SEQ)
    commands = _Commands(
        fields.Raw(metadata={"allOf": [{"$ref": "#/components/schemas/Command"}]}),
        validate=Length(1, MAX_COMMANDS),
    )
    orders = fields.String()
    batch = _hex(16)
    signatures = fields.List(_hex(64), validate=Length(1, MAX_COMMANDS))

    @validates_schema
    def _one_kind(self, values: dict[str, Any], **_: Any) -> None:
        if ("commands" in values) == ("orders" in values):
            raise ValidationError("Give either commands, or orders as text.", "commands")

    @validates_schema
    def _all_signed(self, values: dict[str, Any], **_: Any) -> None:
        signed, signatures = "batch" in values, values.get("signatures", ())
        if len(signatures) != signed * len(values.get("commands", ())) or signed > bool(signatures):
            message = "Give commands, their batch, and one signature for each."
            raise ValidationError(message, "signatures")

    @post_load
    def _signatures(self, values: dict[str, Any], **_: Any) -> dict[str, Any]:
        signed = Signatures(values["batch"], values["signatures"]) if "batch" in values else None
        return values | {"signatures": signed}


class ItemFile(Schema):
    text = fields.String(required=True)
    spreadsheet = _Flag(load_default=False)


class SeenTo(Schema):
    seq = fields.Integer(required=True, strict=True, validate=_SEQ)


class ShareAsked(Schema):
    key = _hex(32, required=True)
    game = fields.String(
        required=True, validate=Regexp("^[0-9A-Za-z_-]{2,64}(?!\\n)$", error="Must be a game's id.")
    )
    n = fields.Integer(required=True, strict=True, validate=Range(1, 2**53 - 1))
    hash = _hex(32, required=True)
    signature = _hex(64, required=True)

    @post_load
    def _request(self, values: dict[str, Any], **_: Any) -> ShareRequest:
        return ShareRequest(**values)


class SubmissionQuery(Schema):
    preview = fields.Boolean(load_default=False)


class SubmissionHeaders(Schema):
    key = fields.String(data_key="Idempotency-Key", load_default=None, validate=Length(1, 255))


class _LongPoll(Schema):
    wait = fields.Float(
        load_default=0,
        validate=Range(0, 60),
        metadata={
            "description": "Up to so many seconds, while the answer would be empty; or with "
            "If-None-Match, while it would be that one."
        },
    )


class GamesQuery(_LongPoll):
    waiting = fields.String(validate=OneOf(["me"]))
    player = fields.String(validate=OneOf(["me"]))
    cursor = fields.String(load_default=None, validate=_WORD)
    limit = fields.Integer(load_default=100, validate=Range(1, 1000))

    @validates_schema
    def _own_list(self, values: dict[str, Any], **_: Any) -> None:
        if values["wait"] and not {"waiting", "player"} & values.keys():
            raise ValidationError("Give waiting=me or player=me with it.", "wait")


class MomentQuery(Schema):
    at = fields.Integer(load_default=None, validate=Range(1, 2**53 - 1))


class OverlayQuery(MomentQuery):
    unit = fields.String(load_default=None)


class ExplanationQuery(Schema):
    combat = fields.Boolean(load_default=False)


class RecordQuery(Schema):
    attachments = fields.Boolean(load_default=True)


class ActionsQuery(Schema):
    unit = fields.String(load_default=None, validate=_WORD)


class QuestionQuery(Schema):
    question = fields.String(required=True, validate=Length(1, LONGEST_QUESTION))


class StoryQuery(Schema):
    after = fields.Integer(load_default=0, validate=_SEQ)


class EventsQuery(StoryQuery, _LongPoll):
    limit = fields.Integer(load_default=None, validate=Range(1, 2**53 - 1))


class EditionQuery(Schema):
    paper = fields.String(validate=OneOf(get_args(Paper)))
    log = fields.Boolean()
    dispute = fields.Integer(validate=_SEQ)
    public = fields.Boolean()

    @post_load
    def _edition(self, values: dict[str, Any], **_: Any) -> tuple[Edition, bool]:
        public = values.pop("public", False)
        return Edition(**values), public


class NewReport(EditionQuery):
    public = _Flag()
    log = _Flag()
    dispute = fields.Integer(strict=True, validate=_SEQ)
