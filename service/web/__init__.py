"""The browser's pages. They are static files, and use nothing but the public API."""

from collections.abc import Sequence

from flask import Blueprint, Response

pages = Blueprint("web", __name__, static_folder="static", static_url_path="/static")


def policy(witnesses: Sequence[str]) -> str:
    """With no `form-action`, a form whose script fails cannot put a token into a URL."""
    reached = " ".join(["'self'", *(f"{url}/v1/" for url in witnesses)])
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self'; connect-src {reached}; "
        "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


@pages.get("/")
@pages.get("/editor")
@pages.get("/games/<id>")
@pages.get("/tournaments/<id>")
def page(id: str | None = None) -> Response:
    return pages.send_static_file("index.html")
