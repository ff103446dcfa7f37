"""`make bench`, or `make bench ARGS=reports` for one part. It prints figures, and fails on none."""

import sys
from importlib import import_module

PARTS = "replay", "moves", "signing", "load", "waiting", "reports", "mails", "tournaments"

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    module = import_module(f"tests.bench.{part}")
    print(f"\n{module.__doc__}")
    for what, figure in module.measure():
        print(f"  {what:<58} {figure}", flush=True)
