"""Work on several cores. It forks, so it is only for a process with one thread."""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from itertools import cycle
from typing import BinaryIO, TypeVar

T = TypeVar("T")
R = TypeVar("R")

#: Each process needs memory of its own.
_MOST_CORES = 8


def cores() -> int:
    """How many to use: one, where there is no fork."""
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), _MOST_CORES)
    return min(os.cpu_count() or 1, _MOST_CORES) if hasattr(os, "fork") else 1


@contextmanager
def side_by_side(work: Callable[[T], R], items: Sequence[T], forks: int) -> Iterator[Iterator[R]]:
    """As `map`, but so many other processes begin on it at once. What one of them fails to do is
    done here, so an error is raised just where `map` would raise it."""
    with ExitStack() as stack:
        shares = (items[n::forks] for n in range(min(forks, len(items))))
        pipes = [_forked(stack, map(work, share)) for share in shares]
        yield _in_order(work, items, pipes) if pipes else map(work, items)


def _in_order(work: Callable[[T], R], items: Sequence[T], pipes: list[BinaryIO]) -> Iterator[R]:
    for item, pipe in zip(items, cycle(pipes)):
        with suppress(EOFError, pickle.UnpicklingError):
            yield pickle.load(pipe)
            continue
        yield work(item)


def _forked(stack: ExitStack, results: Iterator[object]) -> BinaryIO:
    """A pipe that gives the results, as far as a new process gets with them."""
    reading, writing = os.pipe()
    pipe = stack.enter_context(os.fdopen(reading, "rb"))
    with os.fdopen(writing, "wb") as sink:
        try:
            child = os.fork()
        except OSError:
            return BytesIO()
        if child == 0:
            try:
                pipe.close()  # So that it ends when nobody is left to read.
                for result in results:
                    sink.write(pickle.dumps(result))
                    sink.flush()
            finally:
                os._exit(0)
    stack.callback(_end, child)
    return pipe


def _end(child: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # If whoever started us ignores SIGCHLD.
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
