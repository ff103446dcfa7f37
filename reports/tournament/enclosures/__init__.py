"""What an archive holds for someone who has no hexlog."""

import re
from collections.abc import Collection
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from engine.record.signatures import fingerprint
from engine.titles import TITLES
from engine.tournament.state import Tournament
from reports.aids import aid_text, orders_aid
from reports.pdf.archival import PRODUCER
from reports.plain import printable

#: The names of all that any version has enclosed.
NAMES = re.compile(r"README\.txt|index\.html|verify\.py|record-format\.md|aid-[a-z0-9-]+\.md")
_LINK = re.compile(r"\[([^\]]+)\]\((?!#|https?:)[^)]+\)")
_TEMPLATES = Environment(
    loader=PackageLoader(__name__, ""),
    autoescape=select_autoescape(),
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(str(value)),
)


def enclosures(tournament: Tournament, rules: Collection[int]) -> dict[str, bytes]:
    """`rules` are the versions under which its games were played."""
    title, own = TITLES[tournament.created.title], files(__name__)
    versions = sorted({min(each, title.rules) for each in rules} or [title.rules])
    aids = {f"aid-{title.id}-rules-{n}.md": aid_text(title, n) for n in versions}
    aids["aid-orders.md"] = orders_aid()
    docs = aids | {"record-format.md": (own / "record-format.md").read_text("utf-8")}
    texts = {name: _LINK.sub(r"\1", text) for name, text in docs.items()}  # To absent pages.
    for name in "README.txt", "index.html":
        texts[name] = _TEMPLATES.get_template(name).render(
            tournament=tournament,
            title=title,
            aids=list(aids),
            fingerprint=fingerprint(tournament.created.key),
            producer=PRODUCER,
        )
    texts["verify.py"] = (own / "verify.py").read_text("utf-8")
    return {name: text.encode() for name, text in texts.items()}
