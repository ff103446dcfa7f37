import os
import signal
import time

import pytest

from reports.processes import side_by_side

HERE = os.getpid()


@pytest.mark.parametrize(("forks", "processes"), [(0, 1), (1, 1), (3, 3), (20, 7)])
def test_results_come_in_order_from_so_many_processes(forks, processes):
    with side_by_side(lambda n: (n, os.getpid(), bytes(100_000)), range(7), forks) as results:
        numbers, pids, _ = zip(*results, strict=True)
    assert numbers == tuple(range(7))
    assert (len(set(pids)), HERE in pids) == (processes, not forks)


def test_what_a_killed_process_leaves_is_done_here():
    def work(n):
        if n == 2 and os.getpid() != HERE:
            os.kill(os.getpid(), signal.SIGKILL)
        return os.getpid() == HERE

    with side_by_side(work, range(6), 2) as results:
        assert list(results) == [False, False, True, False, True, False]


def test_all_is_done_here_if_no_process_can_be_had(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    with side_by_side(str, range(3), 2) as results:
        assert list(results) == ["0", "1", "2"]


def test_an_error_comes_in_its_turn(capfd):
    with side_by_side(lambda n: 6 // n, [3, 2, 0, 1], 2) as results:
        assert [next(results), next(results)] == [2, 3]
        with pytest.raises(ZeroDivisionError):
            next(results)
    assert capfd.readouterr().err == ""


def test_a_process_whose_work_is_not_wanted_is_ended():
    with side_by_side(lambda wait: time.sleep(wait) or os.getpid(), [0, 600], 1) as results:
        child = next(results)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
