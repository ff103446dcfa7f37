"""One host, its witness and one Chromium for each test process. Every visitor has a profile."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from service.hosting.folder import DataFolder
from tests.service.processes import Server
from tests.web.visitor import PLAIN_HOST, Visitor


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    answered = {"HEXLOG_WITNESS_FOR": DataFolder(data).signer().key}
    with ExitStack() as running:
        witness = Server(tmp_path_factory.mktemp("witness"), ("--workers", "0"), answered)
        running.callback(witness.stop)
        host = Server(data, (), {"HEXLOG_WITNESSES": witness.ready().url})
        running.callback(host.stop)
        host.witness = witness
        yield host.ready()


@pytest.fixture(scope="package")
def browser():
    # The headless shell is the same engine, without the cost of drawing a browser around it.
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    program = os.environ.get("HEXLOG_CHROMIUM") or found
    assert program, "`make test` installs Chromium; or set HEXLOG_CHROMIUM"
    alias = f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[alias])


@pytest.fixture
def visit(browser, site):
    """No page may throw, break its policy, call a stranger, or let a token or a key out."""
    visitors = []

    def arrive(name=None, at=site, **options):
        visitors.append(Visitor(browser, at, **options))
        return visitors[-1].register(name) if name else visitors[-1]

    yield arrive
    for each in visitors:
        each.page.context.close()
    assert [fault for each in visitors for fault in each.faults] == []
