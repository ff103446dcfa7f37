import os
import signal

import psutil
import pytest

from service.errors import CannotHost
from service.hosting import children
from service.hosting.children import Children
from tests.service.processes import eventually, has_ended


def test_a_child_that_cannot_start_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr(children, "_PAUSES", (0.01, 0.02))
    with Children() as family, pytest.raises(CannotHost, match=r"status 3\. 2 restarts did not"):
        family.start("Dud", ["/bin/sh", "-c", "echo try >> tries; exit 3"], folder=tmp_path)
        eventually(family.tend)
    assert (tmp_path / "tries").read_text().split() == ["try"] * 3


def test_what_a_dead_child_started_is_ended_before_its_restart():
    with Children() as family:
        family.start("Parent", ["/bin/sh", "-c", "(trap '' TERM; exec sleep 60) & wait"])
        first = family.pid("Parent")
        [orphan] = eventually(psutil.Process(first).children)
        os.kill(first, signal.SIGKILL)
        eventually(lambda: family.tend() or family.pid("Parent") not in (None, first))
        eventually(lambda: has_ended(orphan))
