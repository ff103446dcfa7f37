import csv
from io import StringIO

import pytest

from engine.record.canon import digest
from engine.table.components.sets import BadComponents
from engine.table.live.selfplay import Selfplay
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.component_drawings import proofs

FORMATS = {id: title.component_format for id, title in TITLES.items() if title.component_format}
VISEGRAD = FORMATS["visegrad"]


def saved(rows, delimiter=",", **style):
    text = StringIO()
    csv.writer(text, delimiter=delimiter, **style).writerows(rows)
    return text.getvalue().encode()


def as_excel_shows(cell):
    return (
        cell.replace("0.5", "0,5").removeprefix("0")
        if len(cell) == 4 and cell.isdigit()
        else cell.replace("0.5", "0,5")
    )


WAYS = {
    "european excel": lambda rows: (
        b"\xef\xbb\xbf" + saved([map(as_excel_shows, r) for r in rows], ";")
    ),
    "tabs, all quoted": lambda rows: saved(rows, "\t", quoting=csv.QUOTE_ALL),
    "upper case": lambda rows: saved([map(str.upper, row) for row in rows]),
    "lower case": lambda rows: saved([map(str.lower, row) for row in rows]),
    "stray spaces": lambda rows: saved([[f" {cell}\u00a0" for cell in row] for row in rows]),
    "title and empty rows": lambda rows: saved(
        [["My game, 2nd ed."], [], rows[0], [""] * 3, *rows[1:], []]
    ),
    "other columns": lambda rows: saved(
        [[*row[::-1], "x" if n else "remarks"] for n, row in enumerate(rows)]
    ),
    "fractions": lambda rows: saved([[cell.replace("0.5", "1/2") for cell in row] for row in rows]),
}


def rows_of(content):
    return list(csv.reader(content.decode().splitlines()))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("title", FORMATS)
def test_files_as_spreadsheets_save_them_give_the_same_digest(title, way):
    component_format = FORMATS[title]
    files = {
        n.upper(): WAYS[way](rows_of(c))
        for n, c in component_format.files.items()
        if n.endswith(".csv")
    }
    assert digest(component_format.read(files)) == digest(component_format.stand_ins)


def edited(component_format, **changes):
    """By sheet, each (old, new)."""
    files = {}
    for sheet, edits in changes.items():
        text = component_format.files[f"{sheet}.csv"].decode()
        for old, new in edits:
            assert old in text
            text = text.replace(old, new, 1)
        files[f"{sheet}.csv"] = text.encode()
    return files


def faults(component_format, files):
    with pytest.raises(BadComponents) as caught:
        component_format.read(files)
    return caught.value.faults


def test_every_fault_is_listed_at_once_and_nothing_else_is_blamed():
    files = edited(
        VISEGRAD,
        roads=[("major-highway,0904,0905", "major-highway,0904,2017")],
        combat=[("assault,50,AE", "assault,50,XX")],
        units=[(",hex,1620", ",hex,9999"), ("LT-IW,", "LT-XX,")],
        hexes=[("0704,Russia,clear", "0704,Russia,swamp")],
        replacements=[("\n2,", "\n1,")],
    )
    found = faults(VISEGRAD, files)
    assert [(each.file, each.row, each.column) for each in found] == [
        ("combat.csv", 3, "die_1"),
        ("hexes.csv", 3, "terrain"),
        ("replacements.csv", None, None),
        ("replacements.csv", 3, "turn"),
        ("roads.csv", 3, "to"),
        ("units.csv", None, None),
        ("units.csv", 2, "hex"),
    ]
    assert "LT-IW" in found[5].message and "0904 does not touch 2017" in found[4].message


def test_bear_trap_needs_what_its_rules_name():
    files = edited(
        FORMATS["beartrap"],
        hexes=[("Presidential Palace", "Town Hall")],
        units=[("1 of 81", "Jan-81"), ("SAVIN,", "C-7,")],
    )
    messages = " ".join(each.message for each in faults(FORMATS["beartrap"], files))
    for part in "landmark Presidential Palace", "made a date", "leader SAVIN", "another id":
        assert part in messages


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (edited(VISEGRAD, terrain=[("0.5", "0,5")]), "write a half as 0.5"),
        (edited(VISEGRAD, terrain=[("0.5", "02-Jan")]), "made a date"),
        (edited(VISEGRAD, terrain=[("0.5", "0.3")]), "whole or half"),
        (edited(VISEGRAD, hexes=[("capital", "captial")]), "missing from the header"),
        ({"hexes.csv": "hex,city\n2218,Łódź".encode("cp1250")}, "not UTF-8"),
        ({"combat.csv": b""}, "missing from the header"),
        ({"combat (1).csv": b""}, "Rename or remove"),
        ({"settings.toml": b'name = "x"\n[grid]\norientation = "round"'}, "orientation"),
    ],
)
def test_what_is_ambiguous_gets_its_cause(files, message):
    assert any(message in each.message for each in faults(VISEGRAD, files))


def test_a_map_numbered_the_other_way_round_plays_the_same():
    """Column first, on a grid that says so."""

    def swapped(name, columns):
        rows = rows_of(VISEGRAD.files[name])
        for row in rows[1:]:
            for n in (n for n in columns if row[n].isdigit()):
                row[n] = row[n][2:] + row[n][:2]
        return saved(rows)

    columns = {"hexes.csv": [0], "roads.csv": [1, 2], "rivers.csv": [1, 2], "units.csv": [9]}
    files = {name: swapped(name, each) for name, each in columns.items()}
    assert "does not touch" in faults(VISEGRAD, files)[0].message
    files["settings.toml"] = VISEGRAD.files["settings.toml"].replace(
        b'"row-column"', b'"Column-Row"'
    )
    components = VISEGRAD.read(files)
    assert components["stand_ins"] == ["terrain", "combat", "replacements"]
    play = Selfplay(TITLES["visegrad"], 1, components=components).finish()
    assert verify(play.record(), TITLES).verdict == "sound"


def test_added_terrain_and_sea_hexsides_are_read_in_any_letter_case():
    def entered(terrain, sea):
        river = VISEGRAD.files["rivers.csv"].decode().splitlines()[1].partition(",")[0]
        files = edited(
            VISEGRAD,
            terrain=[("forest,", f"{terrain},2,1,\nforest,")],
            hexes=[("0704,Russia,clear", f"0704,Russia,{terrain}")],
            rivers=[(f"\n{river},", f"\n{sea},")],
        )
        return VISEGRAD.read(files)

    components = entered("Heath", "Sea")
    assert components == entered("heath", "sea")
    assert components["rivers"][0]["river"] == "sea"
    assert b">heath<" in proofs(TITLES["visegrad"], components)["map.svg"]


def test_an_unreadable_cell_is_one_fault():
    (fault,) = faults(VISEGRAD, edited(VISEGRAD, terrain=[("forest,2", "forest,#N/A")]))
    assert (fault.row, fault.column) == (3, "cost") and "#N/A" in fault.message
