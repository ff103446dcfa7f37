"""One service and one Chromium for each test process. Every visitor has a browser profile."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.service.processes import Server
from tests.web.visitor import Visitor


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"), (), {})
    try:
        yield server.ready()
    finally:
        server.stop()


@pytest.fixture(scope="package")
def browser():
    program = os.environ.get("HEXLOG_CHROMIUM") or shutil.which("chromium")
    assert program, "`make test` installs Chromium; or set HEXLOG_CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, site):
    """No page may throw, break its policy, call another host, or put a token into a URL."""
    visitors = []

    def arrive(name=None, **options):
        visitors.append(Visitor(browser, site, **options))
        return visitors[-1].register(name) if name else visitors[-1]

    yield arrive
    for each in visitors:
        each.page.context.close()
    assert [fault for each in visitors for fault in each.faults] == []
