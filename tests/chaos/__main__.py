"""The long chaos run, with leases at their real length: `make chaos ARGS=SEED`."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.chaos.storm import Storm

seed, started = int(sys.argv[1]) if sys.argv[1:] else 1, time.monotonic()
storm = Storm(seed, clients=6, games=4, moves=150, kills=12, hurried=False, seconds=1200)
with TemporaryDirectory(prefix="hexlog-chaos-") as folder:
    counts = storm.run(Path(folder))
for name, count in sorted(counts.items()):
    print(f"{count:8} {name.replace('_', '-')}")
print(f"Seed {seed}: nothing was lost or doubled, in {time.monotonic() - started:.0f} s.")
