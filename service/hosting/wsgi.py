"""The API, wired from the environment, for gunicorn."""

import os
from pathlib import Path

from flask import Flask

from service import json_log
from service.api.app import create_app
from service.hosting.folder import DataFolder
from service.settings import Settings
from service.store import Store
from service.wiring import Service


def from_environment() -> Flask:
    json_log.start(os.environ)
    signer = DataFolder(Path(os.environ["HEXLOG_DATA"])).signer()
    store = Store.at(os.environ["HEXLOG_REDIS_URL"])
    return create_app(Service(store, signer, Settings.read(os.environ)), slots=4)
