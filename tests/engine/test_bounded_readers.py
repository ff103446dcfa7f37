"""No reader's time, memory or error grows faster than its input.

Each is given a real input with a scrap repeated inside it. Time is this process's own CPU time, and
the bound is so wide that only a wrong order of growth breaks it.
For a long run, with new scraps each time: FUZZ=500 pytest tests/engine/test_bounded_readers.py
"""

import re
import struct
import time
import tracemalloc
from functools import cache
from random import Random
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZipFile

import pytest

from engine.record.file import Unreadable, read_log, read_receipt
from engine.table.cases.format import read_cases
from engine.table.components.sets import MAX_FILE, BadComponents, title_named
from engine.table.core.types import Malformed, Refusal
from engine.table.order_text import BadOrders, read_orders
from engine.table.orders import reader
from engine.titles import TITLES
from engine.tournament.roster import read_roster
from reports.tournament.unpacking import unpacked
from tests.engine.table.test_orders import BOARDS
from tests.engine.test_fuzzed_readers import FUZZ, ROSTER, lines_of, record_of
from tests.engine.tournament.events import Event

SIZE, SECONDS, LONGEST_ERROR = 300_000, 5, 150_000
#: Tracing is slow, so memory is measured on a shorter input.
TRACED_SIZE, MEMORY = 16_000, 12 * 1024**2
SCRAPS = [*" \t\n\r,;#\"'\\.=[]{}-/:0a\ufdfa", "a.", "4 ", "1,", '"""', "x\n", "\u0301\u0316"]
CASE = 'title = "freeform"\ndice = [1]\n[position]\nturn = 1\n[[case]]\norders = """\npass\n"""\n'
VISEGRAD = TITLES["visegrad"]


def orders(id):
    return lambda text: read_orders(TITLES[id], BOARDS[id], text)


def component(name, id="visegrad"):
    return lambda text: TITLES[id].component_format.read({name: text.encode()})


def roster(text):
    return read_roster(Event("swiss", 2), text.encode(), str)


def record(text):
    return read_log(text.encode())


@cache
def readers():
    """By kind: readers, each with an input that it takes."""
    formats = {id: title.component_format for id, title in TITLES.items() if title.component_format}
    files = [
        (name, component(name, id), "\n".join(content.decode().splitlines()[:10]))
        for id, each in formats.items()
        for name, content in each.files.items()
    ]
    log = record_of("freeform").decode()
    return {
        "orders": [(orders(id), line) for id in TITLES for line in lines_of(id)],
        "settings": [(read, text) for name, read, text in files if name.endswith(".toml")],
        "sheets": [(read, text) for name, read, text in files if name.endswith(".csv")],
        "cases": [(read_cases, CASE)],
        "rosters": [(roster, ROSTER.decode())],
        "records": [(record, log), (lambda text: read_receipt(text.encode()), log.split()[-1])],
    }


def error_of(read, text):
    try:
        read(text)
    except (Malformed, Refusal, Unreadable) as error:
        return str(error)
    return ""


def peak(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def check_bounded(read, before, scrap, after):
    def text(size):
        return before + scrap * (size // len(scrap.encode())) + after

    what, began = (before[-40:], scrap, after[:40]), time.process_time()
    error = error_of(read, text(SIZE))
    assert time.process_time() - began < SECONDS, what
    assert len(error) < LONGEST_ERROR, what
    assert peak(lambda: error_of(read, text(TRACED_SIZE))) < MEMORY, what


@pytest.mark.parametrize(
    ("kind", "examples"),
    {"orders": 20, "settings": 3, "sheets": 4, "cases": 15, "rosters": 6, "records": 20}.items(),
)
def test_a_scrap_repeated_anywhere(kind, examples):
    random = Random(None if FUZZ else kind)
    for _ in range(FUZZ or examples):
        read, text = random.choice(readers()[kind])
        parts = re.findall(r"\w+|\W", text)
        at = random.randrange(len(parts) + 1)
        scraps = [*SCRAPS, "".join(parts[at:][:2]) or " ", text.splitlines()[-1] + "\n"]
        scrap = "".join(random.choices(scraps, k=random.randint(1, 2)))
        check_bounded(read, "".join(parts[:at]), scrap, "".join(parts[at:]))


HEXES = "hex,terrain,country,city,capital,centre,edge,label\n"
COSTLY = {
    "spaces in a note": (orders("freeform"), "note a", " ", "b"),
    "accents in a word": (orders("freeform"), "a", "\u0301\u0316", ""),
    "many orders to a line": (orders("visegrad"), "", "restore" + " RU4" * 99 + "\n", ""),
    "a dotted key": (component("settings.toml"), "", "a.", "a=1"),
    "one that names the title": (
        lambda t: title_named({"settings.toml": t.encode()}),
        "",
        "a.",
        "a=1",
    ),
    "a quoted key in a case": (read_cases, "", '"=" . ', "a=1"),
    "roads off the map": (component("roads.csv"), "kind,from,to\n", "highway,9998,9999\n", ""),
    "terrains": (component("hexes.csv"), HEXES, "0101," + "x " * 4000 + "\n", ""),
    "accents in cells": (roster, "name\n", "a" + "\u0301\u0316" * 25_000 + "\n", ""),
    "bad ratings": (roster, "name,rating\n", "," + "x" * 20 + "\n", ""),
    "lines of rubbish": (record, "", "x\n", ""),
}


@pytest.mark.parametrize("name", COSTLY)
def test_an_input_that_is_made_to_be_costly(name):
    check_bounded(*COSTLY[name])


def test_an_error_quotes_only_so_much():
    long = "k" * 100_000
    assert 0 < len(error_of(record, f'{{"{long}": 1, "{long}": 2}}')) < 1000
    assert 0 < len(error_of(read_cases, f"{long} = 1")) < 1000
    assert 0 < len(error_of(component("settings.toml"), f"{long} = 1")) < 1000


def test_dots_in_strings_and_comments_are_no_keys():
    dots = "a." * 40
    text = f"# {dots}\ntitle = '{dots}'\nname = \"\\\"{dots}\"\nask = '''\n{dots}''''\n"
    [case] = read_cases(f'{text}orders = """"\n{dots}\\"""{dots}"""')
    assert (case.title, case.name, case.ask) == (dots, f'"{dots}', f"{dots}'")
    assert "at most 32 parts" in error_of(read_cases, f'{text}x = ["""a"""", {{{dots}a = 1}}]')


def test_cases_cannot_multiply_what_they_share():
    shared = "".join(f"k{n} = 1\n" for n in range(2000))
    text = f'title = "freeform"\n[position]\n{shared}' + "[[case]]\n" * 2000
    assert "share too much" in error_of(read_cases, text)


def test_a_list_of_faults_says_where_it_was_cut():
    with pytest.raises(BadComponents) as bad:
        component("roads.csv")(
            "kind,from,to\n" + "".join(f"e77,{n},off\n" for n in range(9000, 9999))
        )
    assert [each.row for each in bad.value.faults] == [*range(2, 202), None]
    assert "more than these 200" in bad.value.faults[-1].message


def test_the_largest_component_file_and_set():
    read, files = VISEGRAD.component_format.read, VISEGRAD.component_format.files

    def padded(name, size):
        return {name: (files[name] + (b" " * 999 + b"\n") * 600)[:size]}

    full = padded("roads.csv", MAX_FILE) | padded("rivers.csv", MAX_FILE)
    assert read(full) == VISEGRAD.stand_ins()
    with pytest.raises(BadComponents, match=r"roads\.csv: It is larger than the limit of 512 KiB"):
        read(padded("roads.csv", MAX_FILE + 1))
    with pytest.raises(BadComponents, match="limit of 1 MiB"):
        read(full | {"units.csv": files["units.csv"]})


def test_names_that_are_also_words_of_an_order_cannot_make_it_endless(monkeypatch):
    monkeypatch.setattr(reader, "MOST_STEPS", 100_000)
    components = VISEGRAD.stand_ins()
    units = [*components["units"], components["units"][0] | {"unit": "PATH"}]
    hexes = [
        row | {"label": "path"} if row["hex"] == "1915" else row for row in components["hexes"]
    ]
    board = VISEGRAD.board(components | {"units": units, "hexes": hexes})
    with pytest.raises(BadOrders, match="too long to read"):
        read_orders(VISEGRAD, board, ("move" + " path" * 150 + " x\n") * 20)


def test_a_thousand_long_moves_take_under_a_third_of_the_steps(monkeypatch):
    monkeypatch.setattr(reader, "MOST_STEPS", reader.MOST_STEPS // 30)
    assert len(orders("visegrad")(("move RU-4 path" + " 1915" * 20 + "\n") * 100)) == 100


def test_an_archive_of_folders_in_folders(tmp_path):
    with ZipFile(archive := tmp_path / "a.zip", "w") as packed:
        packed.writestr("a/" * 1500 + "bagit.txt", "")
    with pytest.raises(Unreadable, match="16 deep"), unpacked(archive):
        pass


@pytest.mark.parametrize("method", [ZIP_BZIP2, ZIP_LZMA])
def test_an_archive_that_understates_a_size(tmp_path, method):
    with ZipFile(archive := tmp_path / "a.zip", "w", method) as packed:
        packed.writestr("bagit.txt", "Whole. " * 100)
    with unpacked(archive) as bag:
        assert (bag / "bagit.txt").read_text() == "Whole. " * 100
    with ZipFile(archive, "w", method) as packed:
        packed.writestr("bagit.txt", bytes(2 * MEMORY if method == ZIP_LZMA else 1000))
    content = bytearray(archive.read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, 10)
    archive.write_bytes(content)

    def refused():
        with pytest.raises(Unreadable), unpacked(archive):
            pass

    assert peak(refused) < MEMORY
