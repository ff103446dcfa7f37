"""What gunicorn serves in the benchmark."""

import os

from flask import Flask, request
from redis import Redis

from service.hosting.wsgi import from_environment as warm


def bare():
    app, redis = Flask(__name__), Redis.from_url(os.environ["HEXLOG_REDIS_URL"])

    @app.post("/append")
    def append():
        return {"id": redis.xadd("bare", {"body": request.get_data()}).decode()}

    return app


def cold():
    """It forgets every game before each request, and so starts from the snapshot."""
    app = warm()
    app.before_request(app.extensions["hexlog"].repository._games.clear)
    return app
