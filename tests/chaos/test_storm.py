import pytest

from tests.chaos.rig import VICTIMS
from tests.chaos.storm import Storm


@pytest.mark.long
def test_nothing_is_lost_or_doubled_when_processes_are_killed(tmp_path):
    counts = Storm(seed=1, clients=4, moves=40, kills=12, hurried=True, patience=180).run(tmp_path)
    print(counts)
    for each in *(f"{what} killed" for what in VICTIMS), "replies dropped", "notices", "time_outs":
        assert counts[each], f"The run proves little: no {each}."
