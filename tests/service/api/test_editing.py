"""The routes that an editor of components uses."""

import csv
from io import StringIO

import pytest

from engine.record.canon import digest
from engine.titles import TITLES
from service.limits.quotas import SETS, UPLOADS

MAPPED = [id for id, title in TITLES.items() if title.component_format]


def written(rows):
    writer = csv.DictWriter(text := StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def send(club, route, files, title="visegrad"):
    return club.post("anna", f"/v1/components/{route}", {"title": title, "files": files})


@pytest.mark.parametrize("title", MAPPED)
def test_the_described_rows_are_the_stand_ins_and_a_check_costs_nothing(club, title):
    described = club.get(None, f"/v1/titles/{title}/components").json
    rows = described["stand_ins"]["sheets"]
    for sheet in described["sheets"]:
        assert [column["name"] for column in sheet["columns"]] == list(rows[sheet["file"]][0])
        for column in filter(lambda each: each["choices"], sheet["columns"]):
            assert {row[column["name"]] for row in rows[sheet["file"]]} <= {"", *column["choices"]}
    checked = send(club, "checks", {file: written(rows[file]) for file in rows}, title).json
    assert checked == {"digest": digest(TITLES[title].stand_ins()).hex(), "faults": []}
    assert not club.service.store.components.has(checked["digest"])
    used = [club.service.store.counts.used(quota.what, "anna")[0] for quota in (SETS, UPLOADS)]
    assert used == [0, 0]


def test_a_check_finds_what_an_upload_is_refused_for(club):
    files = {"roads.csv": "kind,from,to\nhighway,0903,2020\n"}
    refused = club.post("anna", "/v1/components", {"title": "visegrad", "files": files})
    assert send(club, "checks", files).json == {"digest": None, "faults": refused.json["faults"]}


def test_a_reading_tidies_the_cells_that_it_can_read_and_keeps_the_others(club):
    text = "\ufeffMy key\r\nShift;Terrain;Cost;Blocks supply\r\nmany;Deep Bog;½;X\r\n;;;no\r\n"
    assert send(club, "readings", {"Terrain.CSV": text}).json == {
        "settings": None,
        "sheets": {
            "terrain.csv": [
                {"terrain": "deep-bog", "cost": "0.5", "shift": "many", "blocks_supply": "yes"},
                {"terrain": "", "cost": "", "shift": "", "blocks_supply": ""},
            ]
        },
    }


def test_a_reading_spells_out_paths(club):
    rows = send(club, "readings", {"rivers.csv": "river,path\nBug,905 1005 1006\n"}).json["sheets"]
    links = [(row["from"], row["to"]) for row in rows["rivers.csv"]]
    assert links == [("0905", "1005"), ("1005", "1006")]


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("terrain.csv", "terrain,cost\nclear,1\n", "missing from the header"),
        ("rivers.csv", "river,from,to\nA, B,0101,0102\n", "more cells than the header"),
        ("notes.csv", "a\n", "Rename or remove this"),
        ("settings.toml", 'title = "beartrap"', "another title"),
    ],
)
def test_a_file_that_cannot_be_kept_whole_is_refused(club, file, text, said):
    answer = send(club, "readings", {file: text})
    assert (answer.status_code, answer.json["code"]) == (422, "bad-components")
    assert said in answer.json["detail"]


def test_a_title_without_components_has_no_format(club):
    assert club.get(None, "/v1/titles/freeform/components").status_code == 404
    assert send(club, "checks", {"a.csv": ""}, "freeform").json["code"] == "unknown-title"
