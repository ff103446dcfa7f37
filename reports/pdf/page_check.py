"""Whether a report's pages are those of the record that it carries."""

from engine.record.file import Record, Unreadable
from engine.record.findings import doubt
from engine.table.core.types import Malformed
from engine.table.verify.verdict import Verdict
from engine.titles import TITLES
from reports.edition import Edition
from reports.pdf import make_report

_OTHER_PAGES = (
    "The pages are not those that this hexlog makes from the attached record: they were changed, "
    "or made by another version. Print your own with `hexlog report`."
)


def check_pages(verdict: Verdict, record: Record, edition: Edition, pdf: bytes) -> None:
    """Adds to the record's verdict. Only the very same bytes pass."""
    if verdict.verdict == "unsound" or verdict.title not in TITLES:
        verdict.checks["pages"] = "skipped"
    elif _printed(record, edition) == pdf:
        verdict.checks["pages"] = "passed"
    else:
        verdict.verdict = verdict.checks["pages"] = "unconfirmed"
        verdict.findings.append(doubt(None, "other-pages", _OTHER_PAGES))


def _printed(record: Record, edition: Edition) -> bytes | None:
    try:
        return make_report(record, edition)
    except (Malformed, Unreadable):  # It names no dispute of this game, or a newer title's facts.
        return None
