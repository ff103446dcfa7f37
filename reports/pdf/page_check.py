"""Whether a PDF's pages are those that the service issued, or those of the log that it carries."""

from collections.abc import Callable, Iterator

from engine.record.clipping import clipped
from engine.record.file import Record, Unreadable
from engine.record.findings import Finding, doubt
from engine.table.core.types import Malformed
from engine.table.verify.verdict import Verdict
from engine.titles import TITLES
from reports.pdf import make_report
from reports.pdf.archival import PRODUCER, Source
from reports.pdf.backdrop import backdrop_in
from reports.pdf.fonts import has_font
from reports.pdf.signing import BLANK, is_signed_by

_ITS_WORD = "That their words follow from the log rests on the service's word."
_ON_ITS_WORD = (
    "The service signed the pages, but this hexlog prints others, as another version would. "
    + _ITS_WORD
)
_BACKDROP = (
    "The maps are drawn on a picture that the record does not hold. That it is the one whose hash "
    "the record has rests on the service's signature on the pages."
)
_UNSIGNED_BACKDROP = (
    "The PDF is unsigned, and its maps are drawn on a picture that the record does not hold. So "
    "what that picture shows is unchecked."
)


class PageCheck:
    def __init__(self, key: str) -> None:
        self._key = key
        #: For the verdict's account of what is trusted.
        self.caveats: set[str] = set()

    def check(
        self, name: str, pdf: bytes, source: Source, print_again: Callable[[], bytes] | None
    ) -> Iterator[Finding]:
        signature = source.signature
        if signature != BLANK and not is_signed_by(self._key, signature, pdf):
            yield altered(name)
        elif print_again and print_again() == pdf.replace(signature.encode(), BLANK.encode()):
            return
        elif not has_font(font := source.edition.font):
            lacking = f"the font {clipped(font, 80)}, which was not given with --font"
            if signature != BLANK:
                self.caveats.add(f"The service signed the pages, and used {lacking}. {_ITS_WORD}")
            else:
                message = f"{name} is unsigned, and names {lacking}. So its pages are unchecked."
                yield doubt(None, "other-pages", message)
        elif signature != BLANK:
            self.caveats.add(_ON_ITS_WORD)
        else:
            yield doubt(None, "other-pages", f"{name} {_unsigned(source.producer)}")


def altered(name: str) -> Finding:
    message = f"{name} was altered after the service signed it, if only by saving it again."
    return Finding(None, "altered-pages", message)


def _unsigned(producer: str) -> str:
    if producer == "hexlog":
        return (
            "was printed by another version of hexlog, by its own account: one that signed no "
            "pages. So whether they were changed since cannot be told."
        )
    if producer != PRODUCER:
        return f"is unsigned, and names another version or program as its printer: {producer}."
    return "is unsigned, and not what this hexlog prints: it was changed, or printed differently."


def check_pages(verdict: Verdict, record: Record, source: Source, pdf: bytes) -> None:
    """Adds to the record's verdict."""
    if verdict.verdict == "unsound" or verdict.key is None:
        verdict.checks["pages"] = "skipped"
        return

    backdrop = backdrop_in(pdf) if "backdrop" in record.components else None

    def print_again() -> bytes:
        try:
            return make_report(record, source.edition, backdrop=backdrop)
        except (Malformed, Unreadable):  # It names no dispute of this game, or newer facts.
            return b""

    pages = PageCheck(verdict.key)
    printable = print_again if verdict.title in TITLES else None
    findings = [*pages.check("The PDF", pdf, source, printable)]
    if backdrop and not findings:
        if source.signature == BLANK:
            findings.append(doubt(None, "other-pages", _UNSIGNED_BACKDROP))
        else:
            pages.caveats.add(_BACKDROP)
    verdict.add("pages", findings)
    if trust := verdict.concluded().trust:
        trust.sentences += sorted(pages.caveats)
