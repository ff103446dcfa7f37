"""The ways in which one record can be printed."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.record.entries import seen_by
from engine.record.file import Record, attached

Paper = Literal["a4", "letter"]
#: Is told what is being done, and the share of the whole that is finished.
Progress = Callable[[str, float], None]


def unwatched(stage: str, share: float) -> None:
    """For when nobody waits."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """For a step that takes the whole from one share to another."""
    return lambda stage, share: progress(stage, start + (end - start) * share)


class Edition(Struct, frozen=True, forbid_unknown_fields=True):
    paper: Paper = "a4"
    #: Whether the complete log follows as an appendix.
    log: bool = False
    #: For a dispute report: the entry that raised the dispute.
    dispute: int | None = None
    #: The operator's font for other scripts, as `load_font` names it.
    font: str = ""


USUAL = Edition()


def without_secrets(record: Record) -> Record:
    """As a spectator has it, for the public edition."""
    opened_at = max((each.seq for each in record.entries if each.kind == "opened"), default=0)
    entries = seen_by(record.entries, None, opened_at)
    named = attached(entries)
    files = {hash: content for hash, content in record.attachments.items() if hash in named}
    return replace(record, entries=entries, attachments=files)
