"""ETags. Each is a digest of the answer, so it is one reader's and tells nothing more."""

from hashlib import sha256

from flask import Flask, Response, request


def register(app: Flask) -> None:
    """Last, so that the log and the other hooks see the 304."""
    app.after_request(_not_modified)


def unchanged(response: Response) -> bool:
    """Whether the caller has this answer already. A route that streams sets its own tag."""
    if "ETag" not in response.headers:
        response.set_etag(sha256(response.get_data()).hexdigest()[:32])
    # Weak, since a proxy that compresses marks the tag so.
    return request.if_none_match.contains_weak(response.get_etag()[0] or "")


def _not_modified(response: Response) -> Response:
    if request.method in ("GET", "HEAD") and response.status_code == 200 and unchanged(response):
        response.status_code = 304  # Werkzeug then leaves out the body.
    return response
