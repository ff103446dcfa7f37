"""Registering where it takes a code, in the browser and on the command line."""

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from service.cli import main
from tests.web.visitor import Visitor


@pytest.mark.long
def test_the_operators_codes_let_people_in(browser, serve, tmp_path):
    server, run = serve("--workers", "0", HEXLOG_REGISTRATION="invitation"), CliRunner().invoke
    first, second = run(main, ["invite", "--count=2", f"--data={server.data}"]).stdout.split()
    register = ["register", "eva", f"--server={server.url}", f"--home={tmp_path / 'eva'}"]
    assert "takes an invitation code" in run(main, register).stderr
    assert "You are eva" in run(main, [*register, "--invitation", first]).stdout

    visitor = Visitor(browser, server)
    with visitor.page.context:
        visitor.page.goto("/")
        visitor.page.get_by_label("Your invitation code").fill(second)
        visitor.register("Fred")
        expect(visitor.page.locator("#who")).to_have_text(visitor.name)
    assert visitor.faults == []
