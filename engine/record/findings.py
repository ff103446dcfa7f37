"""What a check of a record can find."""

from msgspec import Struct


class Finding(Struct, frozen=True):
    """A fault, or with `fault` false something that could not be confirmed."""

    seq: int | None
    code: str
    message: str
    fault: bool = True


def doubt(seq: int | None, code: str, message: str) -> Finding:
    return Finding(seq, code, message, fault=False)
