"""The operator's log: a line of JSON for each event, on standard error, and never a secret.

An exception's message can quote anything, such as a Redis command with a dice secret in it. So
only its type and its frames are logged. What still looks like a secret is then blotted out.
"""

import logging
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from datetime import UTC, datetime
from errno import errorcode
from traceback import walk_tb
from urllib.parse import parse_qs, unquote, urlsplit

import msgspec
from rq import get_current_job

from service.errors import Undelivered
from service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

#: Tokens, webhook secrets, the user and password of a URL, and codes and keys in hexadecimal.
_SECRET = r"hexlog_[\w-]{20,}|whsec_\S+|(?<=://)[^/\s]+(?=@)|(?i:[0-9a-f]{24,})"
_JOB_ID = re.compile(r"(?:job |\()([0-9a-f-]{32,36})\b")
#: rq's colours, and its name for a worker, which the pid stands for.
_CLUTTER = re.compile(r"\x1b\[[0-9;]*m|^Worker [0-9a-f]{32}:?")
_TRACEBACK = "Traceback (most recent call last)"


def start(environment: Mapping[str, str], usual_level: str = "WARNING") -> str:
    """Send every logger's lines through `JsonLines`. Returns the level to give rq."""
    level = logging.getLevelNamesMapping()[Settings.read(environment).log_level or usual_level]
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(_passwords(environment)))
    # Below a warning, libraries tell what they send: httpx names each webhook's URL.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    for name in "service", "workers":
        logging.getLogger(name).setLevel(level)
    gunicorn = logging.getLogger("gunicorn.error")
    gunicorn.handlers, gunicorn.propagate = [], True
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, frames: _uncaught(error)
    threading.excepthook = lambda failure: _uncaught(failure.exc_value)
    return logging.getLevelName(max(level, logging.INFO))


class JsonLines(logging.Formatter):
    """`extra={"fields": {...}}` adds fields to a line."""

    def __init__(self, passwords: Iterable[str] = ()) -> None:
        super().__init__()
        known = map(re.escape, sorted(passwords, key=len, reverse=True))
        self._secret = re.compile("|".join([_SECRET, *known]))

    def format(self, record: logging.LogRecord) -> str:
        message, quoted = _message(record)
        error = record.exc_info[1] if record.exc_info else quoted
        job = get_current_job()
        named = _JOB_ID.search(message) if record.name.startswith("rq.") else None
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": self._secret.sub("[hidden]", message),
            "request_id": request_id.get(),
            "job_id": job.id if job else named and named[1],
            **getattr(record, "fields", {}),
            "errors": list(_causes(error)) or None,
        }
        return msgspec.json.encode({k: v for k, v in line.items() if v is not None}).decode()


def _message(record: logging.LogRecord) -> tuple[str, BaseException | None]:
    """Without the words of any exception, and the exception whose traceback it had as text."""
    text = str(_wordless(record.msg))
    if arguments := record.args:
        values = tuple(map(_wordless, arguments)) if isinstance(arguments, tuple) else arguments
        try:
            text %= values
        except (TypeError, ValueError, KeyError):
            text += " (Its arguments do not fit.)"  # Or logging would print them, as they are.
    text, traceback, _ = _CLUTTER.sub("", text).partition(_TRACEBACK)
    return text.strip().encode(errors="replace").decode(), sys.exception() if traceback else None


def _wordless(value: object) -> object:
    if isinstance(value, BaseException) and not isinstance(value, Undelivered):
        return _kind(value)
    return value


def _kind(error: BaseException) -> str:
    code = errorcode.get(error.errno or 0) if isinstance(error, OSError) else None
    return f"{type(error).__name__} {code or ''}".strip()


def _causes(error: BaseException | None) -> Iterator[dict[str, object]]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        frames = [
            f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
            for frame, line in walk_tb(error.__traceback__)
        ]
        yield {"type": _kind(error), "frames": frames[-30:]}
        error = error.__cause__ or error.__context__


def _passwords(environment: Mapping[str, str]) -> set[str]:
    urls = [urlsplit(environment.get(name, "")) for name in ("HEXLOG_REDIS_URL", "HEXLOG_SMTP_URL")]
    written = [url.password for url in urls if url.password]
    written += [each for url in urls for each in parse_qs(url.query).get("password", ())]
    return {*written, *map(unquote, written)}


def _uncaught(error: BaseException | None) -> None:
    logging.getLogger(__name__).critical("An error was not caught.", exc_info=error)
