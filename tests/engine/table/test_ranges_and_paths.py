from itertools import groupby

import pytest

from tests.engine.table.test_components import FORMATS, VISEGRAD, edited, faults, rows_of, saved


def as_ranges(rows):
    for _, run in groupby(enumerate(rows), lambda each: (int(each[1][0]) - each[0], each[1][1:])):
        first, *others = (row for _, row in run)
        yield [f"{first[0]}-{others[-1][0]}", *first[1:]] if others else first


def as_paths(rows):
    paths = []
    for name, start, end in rows:
        if paths and (paths[-1][0], paths[-1][-1]) == (name, start):
            paths[-1].append(end)
        else:
            paths.append([name, start, end])
    return paths


WAYS = {
    "in from": (["from", "to"], lambda hexes: [" ".join(hexes), ""]),
    "in to": (["from", "to"], lambda hexes: [hexes[0], ", ".join(hexes[1:])]),
    "a column": (["Path"], lambda hexes: [" \u2013 ".join(h.lstrip("0") for h in hexes)]),
    "arrows": (["from", "to", "path"], lambda hexes: ["", "", "->".join(hexes)]),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("title", FORMATS)
def test_ranges_and_paths_give_the_set_that_their_rows_do(title, way):
    (columns, cells), given = WAYS[way], FORMATS[title].files
    header, *rows = rows_of(given["hexes.csv"])
    files = {"hexes.csv": saved([header, *as_ranges(rows)])}
    for name in "roads.csv", "rivers.csv":
        header, *rows = rows_of(given[name])
        paths = [[kind, *cells(hexes)] for kind, *hexes in as_paths(rows)]
        files[name] = saved([[header[0], *columns], *paths])
    assert all(len(rows_of(files[n])) < len(rows_of(given[n])) for n in ("hexes.csv", "roads.csv"))
    assert FORMATS[title].read(files) == FORMATS[title].stand_ins


def test_a_path_may_come_from_off_the_map_and_hold_ranges_either_way():
    def links(path):
        roads = FORMATS["beartrap"].read(
            {"roads.csv": f"name,path\nKarl Marx Street,{path}".encode()}
        )
        return [f"{each['from']} {each['to']}" for each in roads["roads"]]

    assert links("off 0103-0101") == ["0103 off", "0103 0102", "0102 0101"]
    assert links("0105-0305") == ["0105 0205", "0205 0305"]


@pytest.mark.parametrize(
    ("sheet", "line", "column", "message"),
    [
        ("roads", "e77,0903 0904 2017,", "from", "0904 does not touch 2017"),
        ("roads", "e77,0903,0904 09o5", "to", "'09o5' is not a hex number"),
        ("roads", "e77,0903 0904 0903 0904,", "kind", "Row 2 is already for e77 0903 0904"),
        ("roads", "e77,0903 off 0904,", "from", "only at an end"),
        ("roads", "e78,0903-0906,", "kind", "is not one of"),
        ("rivers", "Bug,0903 0904 off,", "from", "'off' is not a hex number"),
        ("hexes", "6001-6110,Russia,clear", "hex", "6001-6110 is no range"),
        ("hexes", "6001-,Russia,clear", "hex", "is not a hex number"),
        ("hexes", "6001-6010,Russia,swamp", "terrain", "'swamp' is no terrain"),
        ("hexes", "6001-6010 6005-6007,Russia,clear", "hex", "Row 2 is already for 6005"),
        ("hexes", f"{'6001-6099 ' * 9000},Russia,clear", None, "Spelt out"),
        ("hexes", f"6001-6099,Russia,{'clear ' * 9000}", None, "Spelt out"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_range_or_path_is_one_fault_in_its_row(sheet, line, column, message):
    found = faults(VISEGRAD, edited(VISEGRAD, **{sheet: [("\n", f"\n{line}\n")]}))
    assert (found[0].file, found[0].row, found[0].column) == (f"{sheet}.csv", 2, column)
    assert message in found[0].message
    assert len(found) == 1 or column is None


def test_an_empty_path_is_one_fault_in_its_own_column():
    [fault] = faults(VISEGRAD, {"roads.csv": b"kind,path\ne77,"})
    assert (fault.row, fault.column) == (2, "path")
