"""The owner of a printed game, with a photograph of its map, in the map editor."""

import csv
from io import StringIO
from math import cos, radians, sin
from random import Random
from zipfile import ZipFile

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from engine.titles import TITLES

SIZE = 1600, 1400


class Photograph:
    """A stand-in map, turned by 7 degrees, sheared, and with its far edge a fifth shorter."""

    def __init__(self, title):
        self.title = TITLES[title]
        self.grid = grid = self.title.board(self.title.stand_ins()).grid
        xs, ys = zip(*map(grid.centre, grid.axial), strict=True)
        self.middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self.span = max(max(xs) - min(xs), max(ys) - min(ys))

    def pixel(self, point):
        x, y = ((value - mid) / self.span for value, mid in zip(point, self.middle, strict=True))
        turn, depth = radians(7), 1 - 0.22 * y + 0.08 * x
        x, y = x * cos(turn) - y * sin(turn) + 0.06 * y, x * sin(turn) + y * cos(turn)
        return SIZE[0] / 2 + 1080 * x / depth, SIZE[1] / 2 - 60 + 1080 * y / depth

    def save(self, path):
        """Stored on its side, with an EXIF orientation, as a phone stores it."""
        pen = ImageDraw.Draw(picture := Image.new("RGB", SIZE, "#6b5844"))
        for row in self.title.stand_ins()["hexes"]:
            corners = [*map(self.pixel, self.grid.corners(row["hex"]))]
            pen.polygon(corners, "#efe8d0" if "clear" in row["terrain"] else "#b9c4a0", "#777")
            pen.text(self.pixel(self.grid.centre(row["hex"])), row["hex"], "#333", anchor="mb")
        exif = Image.Exif()
        exif[0x0112] = 6
        picture.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif)
        return path

    def outermost(self):
        """The hexes furthest towards each corner, and to the top and the bottom."""
        left = {hex: self.grid.centre(hex) for hex in self.grid.axial}
        for dx, dy in (-1, -1), (1, -1), (1, 1), (-1, 1), (0.01, -1), (-0.01, 1):
            middle = 0 if abs(dx) == 1 else 0.5
            score = {
                h: x * dx + y * dy - middle * abs(x - self.middle[0]) for h, (x, y) in left.items()
            }
            yield (hex := max(score, key=score.get))
            del left[hex]


class Owner:
    """Their hand misses by up to a pixel of the screen each way, with the whole picture in view."""

    def __init__(self, visitor, title):
        self.visitor, self.page, self.photograph = visitor, visitor.page, Photograph(title)
        self.grid, self.hand = self.photograph.grid, Random(1)
        self.faults = self.page.get_by_role("region", name="Faults")
        self.page.goto(f"/editor?title={title}")

    def press(self, *names):
        for name in names:
            self.page.locator(".editor").get_by_role("button", name=name, exact=True).click()

    def choose(self, label, *files):
        self.page.locator(f"input[aria-label='{label}']").set_input_files(files)

    def on_screen(self, points):
        box = self.page.locator("canvas").bounding_box()
        scale = min(box["width"] / SIZE[0], box["height"] / SIZE[1])
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return [
            [
                mid + (at - size / 2) * scale + self.hand.uniform(-1, 1)
                for mid, at, size in zip(middle, self.photograph.pixel(point), SIZE, strict=True)
            ]
            for point in points
        ]

    def drag(self, points):
        """Through points of the grid. One point is a click."""
        for n, point in enumerate(self.on_screen(points)):
            self.page.mouse.move(*point)
            if not n:
                self.page.mouse.down()
        self.page.mouse.up()

    def over(self, *hexes):
        self.drag([*map(self.grid.centre, hexes)])

    def type(self, text):
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def fit(self, folder):
        self.choose("Load a picture", self.photograph.save(folder / "IMG_0001.JPG"))
        expect(self.page.locator(".fit")).to_contain_text("4 more to go")
        for hex in self.photograph.outermost():
            self.over(hex)
            self.type(hex)
        expect(self.page.locator(".fit")).to_contain_text("The grid is fitted: no point")

    def download(self, folder):
        """The files of the set, unpacked into a folder."""
        self.press("Files")
        with ZipFile(self.visitor.download("Download", folder)) as packed:
            packed.extractall(folder / "set")
        return folder / "set"


def rows(path):
    return list(csv.DictReader(StringIO(path.read_text("utf-8-sig"))))


def read(title, folder):
    component_format = TITLES[title].component_format
    return component_format.read({n: (folder / n).read_bytes() for n in component_format.files})
