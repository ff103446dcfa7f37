from tests.chaos.storm import Storm


def test_nothing_is_lost_or_doubled_when_processes_are_killed(tmp_path):
    storm = Storm(seed=1, clients=4, games=1, moves=40, kills=2, hurried=True, seconds=180)
    counts = storm.run(tmp_path)
    print(counts)
    for each in "API killed", "worker killed", "Redis killed", "replies dropped", "rolls":
        assert counts[each], f"The run proves little: no {each}."
    assert counts["time_outs"] == 1
