from itertools import pairwise
from xml.etree.ElementTree import fromstring, tostring

from engine.titles.beartrap.state import Piece
from reports.pdf.chapters import Chapter
from reports.pdf.maps import MapPrinter
from reports.svg import map_svg
from tests.reports.games import BEARTRAP, grozny


def drawn(state):
    return fromstring(map_svg(BEARTRAP, state))


def words(element):
    return [each.text for each in element.findall(".//{*}text")]


def russians(*units, **fields):
    return {unit: Piece("russia", unit, **fields) for unit in units}


def test_the_city_has_its_numbers_names_bridges_and_legend():
    state = grozny({})
    content = map_svg(BEARTRAP, state)
    svg = fromstring(content)
    names = {"Karl Marx Street", "PRESIDENTIAL PALACE", "Hotel Kavkaz", "Kirov Park"}
    assert {*state.board.hexes, *names} <= set(words(svg.find("*[@id='map']")))
    assert len(svg.findall(".//*[@data-bridge]")) == 4
    assert {"rubble", "wreck", "upper level", "pinned"} <= set(words(svg.find("*[@id='legend']")))
    assert len(content) < 1_000_000


def test_each_condition_changes_the_counter():
    state = grozny(russians("BTR-1", hex="1914", facing="e"))
    changes = [("facing", facing) for facing in ("e", "se", "sw", "w", "nw", "ne")]
    changes += [("status", each) for each in ("suppressed", "pinned", "disrupted", "inactive")]
    changes += [("level", "upper"), ("activated", True), ("unseen", 2)]
    looks = set()
    for name, value in changes:
        setattr(state.pieces["BTR-1"], name, value)
        counter = drawn(state).find(".//*[@data-unit='BTR-1']")
        looks.add(b"".join(map(tostring, counter)))
    assert len(looks) == len(changes)
    assert words(counter) == ["BTR-1+2", "I"]


def test_known_passengers_are_named_and_an_unknown_piece_has_only_its_id():
    state = grozny(
        russians("BTR-1", hex="1914")
        | russians("KALIN", carrier="BTR-1")
        | {"C-1": Piece(hex="1913", shown=False), "C-2": Piece(hex="1913", counter="CH-RPG-1")}
    )
    state.pieces["BTR-1"].unseen = 1
    found = {
        each.get("data-unit"): words(each) for each in drawn(state).iterfind(".//*[@data-unit]")
    }
    assert found == {"BTR-1": ["BTR-1+2"], "KALIN": ["KALIN"], "C-1": ["C-1 ?"], "C-2": ["C-2 RPG"]}


def test_markers_and_the_score_are_shown():
    state = grozny({})
    state.rubble, state.shelled = ["1418"], ["1616"]
    state.obstacles = {"1914": "block", "1912": "wreck"}
    state.control["2617"] = "russia"
    svg = drawn(state)
    for mark, hex in {
        "rubble='true'": "1418",
        "interdiction='true'": "1616",
        "obstacle='block'": "1914",
        "obstacle='wreck'": "1912",
        "control='russia'": "2617",
    }.items():
        assert [each.get("data-hex") for each in svg.findall(f".//*[@data-{mark}]")] == [hex]
    score = words(svg.find("*[@data-score='russia']"))
    assert score == ["Victory points for Russia: 3", "3", "Railway Station (11.2)"]


def test_a_deep_stack_goes_on_in_an_empty_hex_and_hides_no_unit_or_hex_number():
    state = grozny(
        russians("INF-1", "INF-2", "INF-3", "INF-4", hex="1913")
        | russians("HW-1", "HW-2", "HW-3", hex="1913", level="upper")
        | russians("INF-5", hex="1912")
    )
    there = [each for each in BEARTRAP.presentation.counters(state) if each.about["hex"] == "1913"]
    card, *stack = (each for each in there if "control" not in each.about)
    assert [each.about["level"] for each in stack] == ["upper"] * 3 + ["ground"] * 4
    assert card.shapes[-1].text == "also in 1913"
    assert card.about["overflow"] in set(state.board.grid.neighbours["1913"]) - {"1912"}
    assert [each.at[0] for each in stack[3:]] == [card.at[0]] * 4
    spans = [[group.at[1] + y for _, y in group.shapes[0].points] for group in stack]
    for column in spans[:3], spans[3:]:
        assert all(max(upper) <= min(lower) + 1e-9 for upper, lower in pairwise(column))
    shapes = BEARTRAP.presentation.base_map(state.board).shapes
    lettering = {each.text: each for each in shapes if hasattr(each, "text")}
    name = lettering["PRESIDENTIAL PALACE"]
    assert lettering["1913"].at[1] < min(spans[0])
    assert max(spans[2]) < name.at[1] - 0.72 * name.size


def test_a_turn_fought_in_two_corners_of_the_city_gets_two_maps():
    hexes = [
        f"{row + n // 4:02}{column + n % 4:02}"
        for row, column in ((2, 20), (28, 3))
        for n in range(20)
    ]
    state = grozny({f"C-{n}": Piece(hex=hex) for n, hex in enumerate(hexes, 1)})
    presentation = BEARTRAP.presentation
    chapter = Chapter(
        "Turn 1", pieces=[*presentation.pieces(state)], counters=[*presentation.counters(state)]
    )
    map_printer = MapPrinter(presentation.base_map(state.board), presentation.parties)
    first, _, further = map_printer.action(chapter, 490)
    _, second, caption = further.split(500, 490)
    assert "Beyond" not in caption.getPlainText()
    maps = first, second
    shown = [{getattr(s, "about", {}).get("unit") for s in each.shapes} - {None} for each in maps]
    assert [len(units) for units in shown] == [20, 20]
    assert not shown[0] & shown[1]
