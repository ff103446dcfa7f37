"""marshmallow's checks of size, in words that a page can show."""

from collections.abc import Sized
from typing import TypeVar

from marshmallow import ValidationError, validate

S = TypeVar("S", bound=Sized)


class Length(validate.Length):
    def __call__(self, value: S) -> S:
        try:
            return super().__call__(value)
        except ValidationError:
            raise ValidationError(self.error or self._complaint(value)) from None

    def _complaint(self, value: Sized) -> str:
        if not value:
            return "Must not be empty."
        unit = "characters" if isinstance(value, str) else "items"
        if self.equal is not None:
            return f"Must have {self.equal:,} {unit}, not {len(value):,}."
        short = len(value) < (self.min or 0)
        bound = f"at least {self.min:,}" if short else f"at most {self.max:,}"
        return f"Must have {bound} {unit}, not {len(value):,}."


class Range(validate.Range):
    def __init__(self, least: int, most: int) -> None:
        super().__init__(least, most, error="Must be from {min:,} to {max:,}.")
