"""The Flask application."""

from functools import partial

from flask import Flask, Response, request

from service import web
from service.api import (
    account,
    editing,
    etags,
    files,
    games,
    general,
    health,
    judging,
    long_polls,
    openapi,
    problems,
    spectating,
    throttling,
    tournaments,
    tracing,
    witness,
)
from service.api.parsing import MAX_BODY
from service.wiring import Service


def create_app(service: Service, slots: int = 64) -> Flask:
    """It works on up to `slots` requests at once. Those that wait for news do not count."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY + 1  # See whole_body.
    app.extensions["hexlog"] = service
    modules = [general, health, account, games, files, judging, spectating, tournaments, witness]
    modules.append(editing)
    for module in modules:
        app.register_blueprint(module.routes)
    openapi.register(app, [module.routes for module in modules], service.titles)
    problems.register(app)
    tracing.register(app)
    throttling.register(app, service.settings)
    app.register_blueprint(web.pages)
    app.after_request(partial(_keep_text_as_text, web.policy(service.settings.witnesses)))
    long_polls.register(app, service.store.changes, slots)
    etags.register(app)
    return app


def _keep_text_as_text(policy: str, response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    # An answer is one reader's view, which no cache may hand to another.
    static = request.blueprint == web.pages.name
    response.headers["Cache-Control"] = "no-cache" if static else "private, no-store"
    return response
