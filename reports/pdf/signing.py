"""The service's signature on a PDF that it has printed. It is kept inside the file."""

from hashlib import sha256

from engine.record.canon import Json
from engine.record.signatures import Signer, holds

FIELD = "/HexlogSignature"
#: What the field has until the file is signed, and while its hash is taken.
BLANK = "0" * 128


def signed(pdf: bytes, signer: Signer | None) -> bytes:
    """No text of a player's can begin a line in the file, so none is taken for the field."""
    if signer is None:
        return pdf
    return pdf.replace(_line(BLANK), _line(signer.sign(_statement(pdf))), 1)


def is_signed_by(key: str, signature: str, pdf: bytes) -> bool:
    return holds(key, signature, _statement(pdf.replace(_line(signature), _line(BLANK), 1)))


def _line(signature: str) -> bytes:
    return f"\n{FIELD} ({signature})".encode(errors="replace")


def _statement(blank: bytes) -> Json:
    return {"format": "hexlog-pdf", "hash": sha256(blank).hexdigest()}
