import subprocess
from pathlib import Path

import pytest
import yaml

SERVICES = yaml.safe_load((Path(__file__).parents[3] / "compose.yaml").read_text())["services"]


def filled(text, environment):
    """Compose fills in ${NAME:-default} as a shell does."""
    return subprocess.check_output(["/bin/sh", "-c", f'printf %s "{text}"'], env=environment)


@pytest.mark.parametrize("service", [name for name in SERVICES if name != "redis"])
def test_links_name_the_published_port_unless_an_address_is_given(service):
    link, (ports,) = SERVICES[service]["environment"]["HEXLOG_URL"], SERVICES["api"]["ports"]
    for environment in {}, {"HEXLOG_PORT": "9000"}:
        published = filled(ports, environment).rpartition(b":")[0]
        assert filled(link, environment) == b"http://" + published
    given = {"HEXLOG_PORT": "9000", "HEXLOG_URL": "https://example.org"}
    assert filled(link, given) == b"https://example.org"
