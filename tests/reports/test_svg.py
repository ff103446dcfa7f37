from itertools import pairwise
from xml.etree.ElementTree import fromstring

from engine.table.live.selfplay import Selfplay
from engine.titles.visegrad.facts import Deployed
from reports.svg import map_svg
from tests.reports.games import VISEGRAD, played_to


def drawn(state):
    return fromstring(map_svg(VISEGRAD, state))


def words(element):
    return [each.text for each in element.findall(".//{*}text")]


def test_every_hex_is_numbered_and_every_unit_is_in_its_hex(finished):
    state = finished.game.state
    svg = drawn(state)
    ground = svg.find("*[@id='map']")
    assert {each.get("data-hex") for each in ground.findall("*[@data-hex]")} == {*state.board.hexes}
    assert {*state.board.hexes, "Warsaw", "POLAND"} <= set(words(ground))
    shown = {each.get("data-hex") + words(each)[0] for each in svg.findall(".//*[@data-unit]")}
    assert shown == {unit.hex + id for id, unit in state.units.items() if unit.hex}
    wrecked = svg.findall(".//*[@data-centre='wrecked']")
    assert {each.get("data-hex") for each in wrecked} == set(state.wrecked) != set()
    assert {"forest", "E77", "interdicted"} <= set(words(svg.find("*[@id='legend']")))


def test_each_condition_changes_the_counter():
    state = played_to("cyber").game.state

    def counter():
        found = drawn(state).find(".//*[@data-unit='PL-10']")
        return found, str([shape.attrib for shape in found])

    looks = [counter()[1]]
    state.units["PL-10"].reduced = True
    looks.append(counter()[1])
    state.units["PL-10"].out_of_supply = True
    looks.append(counter()[1])
    state.interdicted.append("PL-10")
    found, look = counter()
    assert len({*looks, look}) == 4
    assert words(found) == ["PL-10", "(2)"]
    assert {"data-reduced", "data-out-of-supply", "data-interdicted"} <= found.attrib.keys()


def test_a_full_stack_hides_neither_a_unit_nor_the_hex_number():
    state = played_to("cyber").game.state
    for unit in "PL-1", "PL-2":
        VISEGRAD.apply(state, Deployed(unit, "2017"))
    stack = [
        g
        for g in VISEGRAD.presentation.counters(state)
        if g.about.get("unit") in state.stacks["2017"]
    ]
    spans = [[group.at[1] + y for _, y in group.shapes[0].points] for group in stack]
    base = VISEGRAD.presentation.base_map(state.board)
    number = next(each for each in base.shapes if getattr(each, "text", "") == "2017")
    assert len(spans) == 3
    assert number.at[1] < min(spans[0])
    assert all(max(upper) <= min(lower) + 1e-9 for upper, lower in pairwise(spans))


def test_markup_in_components_stays_text():
    components = VISEGRAD.stand_ins()
    name = '<script>"&\x00'
    hexes = [
        row | {"city": name, "country": name} if row.get("city") == "Orel" else row
        for row in components["hexes"]
    ]
    svg = drawn(Selfplay(VISEGRAD, 1, components=components | {"hexes": hexes}).game.state)
    assert '<script>"&\ufffd' in words(svg)
    assert svg.find(".//*[@data-hex='1404']").get("data-country") == '<script>"&\ufffd'
    assert not svg.findall(".//{*}script")
