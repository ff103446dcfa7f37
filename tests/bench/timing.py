import gc
import time
import tracemalloc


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


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
