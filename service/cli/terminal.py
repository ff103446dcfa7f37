"""Print text that may have come from anyone, and stop with a reason."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from service.errors import CannotHost

NO_VERDICT = 2
#: As a shell reports SIGINT and SIGPIPE.
_INTERRUPTED, _UNREAD = 130, 141


class Stop(click.ClickException):
    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(_inert(message))
        self.exit_code = status  # type: ignore[misc]


class Unsound(Stop):
    pass


@contextmanager
def one_is_a_verdict() -> Iterator[None]:
    """Python and click exit with 1 after any failure, which a script would take for unsound."""
    try:
        yield
    except (click.exceptions.Exit, Unsound):
        raise
    except click.ClickException as error:
        raise error if error.exit_code != 1 else Stop(error.message, NO_VERDICT) from None
    except KeyboardInterrupt:
        raise Stop("Interrupted, so there is no verdict.", _INTERRUPTED) from None
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the last flush.
        sys.exit(_UNREAD)
    except Exception as error:
        raise Stop(f"Could not finish: {failure(error)}. That is no verdict.", NO_VERDICT) from None


def failure(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    return f"{type(error).__name__}: {error!s:.400}"


class VerdictCommand(click.Command):
    """A command that exits with 1 only for a fault in what it checks."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with one_is_a_verdict():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with one_is_a_verdict():
            return super().invoke(ctx)


def say(text: str, err: bool = False) -> None:
    encoding = (sys.stderr if err else sys.stdout).encoding
    click.echo(_inert(text).encode(encoding, "backslashreplace").decode(encoding), err=err)


def _inert(text: str) -> str:
    """With control characters spelled out, so that they cannot drive the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def agrees(question: str) -> bool:
    """Asked only at a terminal, but there even if the input comes through a pipe."""
    if (
        terminal := next((each for each in (sys.stdin, sys.stdout) if each.isatty()), None)
    ) is None:
        return True
    windows = sys.platform == "win32"
    names = ("CONIN$", "CONOUT$") if windows else (os.ttyname(terminal.fileno()),) * 2
    with Path(names[0]).open() as keys, Path(names[1]).open("w", errors="replace") as screen:
        print(f"{_inert(question)} [y/N] ", end="", file=screen, flush=True)
        return keys.readline().strip().lower() in ("y", "yes")


def check_unix() -> None:
    if find_spec("fcntl") is None:
        raise Stop("Running a service takes Linux or macOS. On Windows, use WSL or Docker.")


@contextmanager
def hosting() -> Iterator[None]:
    """Around child processes: SIGTERM stops them in order, and a failure is one line."""
    from redis import RedisError

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except (CannotHost, OSError, RedisError) as error:
        raise Stop(str(error)) from error
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """On standard error: a bar for a terminal, and otherwise a line for each stage."""
    stages = {""}
    with click.progressbar(
        length=100, file=sys.stderr, hidden=not sys.stderr.isatty(), item_show_func=_stage
    ) as bar:

        def show(stage: str, share: float) -> None:
            bar.update(round(share * 100) - bar.pos, _inert(stage))
            if bar.hidden and stage not in stages:
                say(f"{share:4.0%} {stage}", err=True)
            stages.add(stage)

        yield show


def _stage(stage: str | None) -> str | None:
    return stage


def watched() -> AbstractContextManager[Callable[[str, float], None]]:
    """For work that is done here: a bar for a terminal, and otherwise silence."""
    return progress_bar() if sys.stderr.isatty() else nullcontext(lambda stage, share: None)
