"""Reports, and how verifying and printing grow with a log"""

from functools import partial
from operator import truediv

from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.edition import Edition
from reports.pdf import make_report
from tests.bench.games import tenfold, usual
from tests.bench.timing import peak_bytes, side_by_side


def measure():
    for id, title in TITLES.items():
        printing = partial(make_report, usual(id))
        what = f"{title.name}, {len(usual(id).entries):,} entries"
        yield what, f"{side_by_side(printing)[0]:.1f} s, {len(printing()) / 1e6:.2f} MB"
    records = usual("visegrad"), tenfold("visegrad")
    length = len(records[1].entries) / len(records[0].entries)
    for name, work in {
        "Verify": partial(verify, titles=TITLES),
        "Report with the log": partial(make_report, edition=Edition(log=True)),
    }.items():
        short, long = (partial(work, each) for each in records)
        time, memory = (
            truediv(*side_by_side(long, short, runs=2)),
            peak_bytes(long) / peak_bytes(short),
        )
        yield f"{name}, at {length:.1f} times the length", f"{time:.1f}x time, {memory:.1f}x memory"
