"""Give each request an id, and a line in the log."""

import logging
import os
import re
import time

from flask import Flask, Response, g, request

from service.json_log import request_id

HEADER = "X-Request-Id"

_log = logging.getLogger(__name__)
_ID = re.compile("t?[0-9a-f]{16}")


def register(app: Flask) -> None:
    """Before anything that can refuse a request."""
    app.before_request(_begin)
    app.after_request(_end)


def _begin() -> None:
    request_id.set(os.urandom(8).hex())
    g.began = time.perf_counter()


def _end(response: Response) -> Response:
    response.headers[HEADER] = request_id.get() or ""
    if response.status_code >= 500 or _log.isEnabledFor(logging.INFO):
        _log_answer(response.status_code)
    request_id.set(None)
    return response


def _log_answer(status: int) -> None:
    if status >= 500:
        level = logging.ERROR
    else:
        level = logging.DEBUG if status < 400 and request.method == "GET" else logging.INFO
    # The route and not the path, into which a caller may have pasted anything.
    route = request.url_rule.rule if request.url_rule else "(no route)"
    id = str((request.view_args or {}).get("id"))
    fields = {
        "status": status,
        "code": g.get("code"),
        "id": id if status != 404 and _ID.fullmatch(id) else None,
        "player": g.get("player"),
        "ms": round((time.perf_counter() - g.began) * 1000, 1),
    }
    _log.log(level, "%s %s", request.method, route, extra={"fields": fields})
