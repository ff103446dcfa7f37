import gc
import os
import time
import tracemalloc
from contextlib import contextmanager


def side_by_side(*works, runs=3):
    """The best time of each, which is the least disturbed by other processes. They take turns."""
    times = [[] for _ in works]
    for _ in range(runs):
        for work, own in zip(works, times, strict=True):
            gc.collect()
            started = time.perf_counter()
            work()
            own.append(time.perf_counter() - started)
    return list(map(min, times))


@contextmanager
def two_cores():
    """And no more, for this process and those that it starts. Only Linux can see to that."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    had = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(had)[:2])
    try:
        yield
    finally:
        os.sched_setaffinity(0, had)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
