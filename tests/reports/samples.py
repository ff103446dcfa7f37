"""Print a report of every kind into a folder, to be looked at or given to veraPDF."""

import sys
from pathlib import Path

from engine.table.core.commands import Note
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from reports.edition import Edition
from reports.pdf import make_report
from tests.reports.games import disputed

GREETING = (
    "Zażółć gęślą jaźń; příliš žluťoučký kůň; árvíztűrő; Привет; <b>漢</b> → ♠ ≥ " + "Ж" * 300
)


def samples():
    for id, title in TITLES.items():
        play = Selfplay(title, 1)
        first = play.game.table.sides[0]
        play.send(first, [Note(GREETING)])
        if title.component_format:
            seq = disputed(play)
            yield f"{id}-dispute", make_report(play.record(), Edition(dispute=seq))
            yield f"{id}-interim", make_report(play.record(first), Edition("letter", log=True))
        yield id, make_report(play.finish().record())


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, pdf in samples():
        (folder / f"{name}.pdf").write_bytes(pdf)
