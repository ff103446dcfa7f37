"""A whole stand-in map, entered in the editor over its photograph. With -s it prints the clicks."""

from collections import Counter, defaultdict

import pytest
from playwright.sync_api import expect

from engine.titles import TITLES
from tests.web.owner import Owner, read

#: A drag's events at once, with no frame drawn between them.
DRAG = """(canvas, points) => {
  const send = (type, [clientX, clientY]) =>
    canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerId: 1 }));
  send("pointerdown", points[0]);
  for (const point of points.slice(1)) send("pointermove", point);
  send("pointerup", points.at(-1));
}"""
#: What is painted. The other columns are filled in hex by hex.
PAINTED = "terrain", "country", "edge", "landmark", "hotel"


class CountedOwner(Owner):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.count = Counter()

    def press(self, *names):
        self.count["clicks"] += len(names)
        super().press(*names)

    def choose(self, label, *files):
        self.count["clicks"] += 3
        super().choose(label, *files)

    def drag(self, points):
        self.count["drags" if len(points) > 1 else "clicks"] += 1
        self.page.locator("canvas").evaluate(DRAG, self.on_screen(points))

    def type(self, text):
        self.count["typed"] += 1
        super().type(text)

    def take(self, value):
        """From the palette."""
        self.count["clicks"] += 1
        swatch = self.page.locator(f'.swatches button[value="{value}"]')
        if swatch.count():
            swatch.dispatch_event("click")
        else:
            self.count["typed"] += 1
            self.page.get_by_label("Or type one").fill(value)


def patches(grid, hexes):
    """For each patch of touching hexes, a walk over all of it."""
    left = set(hexes)
    while left:
        walk, back = [min(left)], []
        left.remove(walk[0])
        while (onward := left.intersection(grid.neighbours[walk[-1]])) or back:
            if onward:
                back.append(walk[-1])
                left.remove(min(onward))
            walk.append(min(onward) if onward else back.pop())
        yield walk


def lines(links):
    """Lines that pass along each link once. They start at loose ends, where there are any."""
    joined = defaultdict(set)
    for ends in links:
        a, b = (tuple(round(value, 4) + 0 for value in point) for point in ends)
        joined[a].add(b)
        joined[b].add(a)
    while starts := [point for point in joined if joined[point]]:
        line = [max(starts, key=lambda point: len(joined[point]) % 2)]
        while joined[line[-1]]:
            line.append(min(joined[line[-1]]))
            joined[line[-1]].remove(line[-2])
            joined[line[-2]].remove(line[-1])
        yield line


def road(grid, row):
    if row["to"] != "off":
        return grid.centre(row["from"]), grid.centre(row["to"])
    (x, y), side = (
        grid.centre(row["from"]),
        grid.hexside(row["from"], grid.ring[row["from"]].index(None)),
    )
    return (x, y), (side[0][0] + side[1][0] - x, side[0][1] + side[1][1] - y)


def river(grid, row):
    return grid.hexside(row["from"], grid.direction(row["from"], row["to"]))


def grouped(rows, column):
    groups = defaultdict(list)
    for row in filter(lambda row: row[column], rows):
        groups[row[column]].append(row)
    return groups.items()


def paint(owner, hexes):
    owner.press("Paint")
    for column in filter(hexes[0].__contains__, PAINTED):
        owner.count["clicks"] += 2
        owner.page.get_by_label("What to paint").select_option(column)
        for value, rows in grouped(hexes, column):
            if value != "clear":
                owner.take(value)
                for walk in patches(owner.grid, (row["hex"] for row in rows)):
                    owner.over(*walk)


def name_places(owner, hexes):
    owner.press("Places")
    for row in hexes:
        if cells := {c: text for c, text in row.items() if text and c not in ("hex", *PAINTED)}:
            owner.over(row["hex"])
        for column, text in cells.items():
            control = owner.page.get_by_label(column, exact=True)
            if text == "yes" or not control.evaluate("input => input.matches(':focus')"):
                owner.count["clicks"] += 1
                control.click()
            if text != "yes":
                owner.type(text)


def unordered(rows):
    def cells(row):
        ends = sorted(filter(None, (row.get("from"), row.get("to"))))
        return str([ends, *(value for name, value in row.items() if name not in ("from", "to"))])

    return sorted(map(cells, rows))


@pytest.mark.long
@pytest.mark.parametrize("title", [id for id in TITLES if TITLES[id].component_format])
def test_a_whole_map_is_entered(visit, tmp_path, title):
    anna = visit("anna")
    owner = CountedOwner(anna, title)
    grid, sheets = owner.grid, anna.api("GET", f"/titles/{title}/components")["stand_ins"]["sheets"]
    owner.fit(tmp_path)
    owner.press("Hexes", "Remove hexes", "Lasso")
    (x, y), reach = owner.photograph.middle, owner.photograph.span / 2 + 1
    owner.drag(
        [(x + dx * reach, y + dy * reach) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    )
    expect(owner.faults).to_contain_text("is missing")
    owner.press("Add hexes", "Brush")
    for walk in patches(grid, grid.axial):
        owner.over(*walk)
    paint(owner, sheets["hexes.csv"])
    anna.look(f"editor-{title}-painted")
    for tool, link in ("Roads", road), ("Rivers", river):
        owner.press(tool)
        rows = sheets[f"{tool.lower()}.csv"]
        for value, same in grouped(rows, next(c for c in rows[0] if c not in ("from", "to"))):
            owner.take(value)
            for line in lines(link(grid, row) for row in same):
                owner.drag(line)
    name_places(owner, sheets["hexes.csv"])
    expect(owner.faults).to_contain_text("No faults")
    print(f"\n{title}: {dict(owner.count)}")
    anna.look(f"editor-{title}-entered")
    entered, printed = read(title, owner.download(tmp_path)), TITLES[title].stand_ins()
    for sheet in "hexes", "roads", "rivers":
        assert unordered(entered[sheet]) == unordered(printed[sheet])
