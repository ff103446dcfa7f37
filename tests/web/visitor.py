"""A person at a browser. With HEXLOG_SCREENSHOTS set to a folder, `look` saves what they see."""

import os
import re
from itertools import count
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 720}
#: Loopback by a name that Chromium does not take for a secure context.
PLAIN_HOST = "hexlog.test"
_numbers = count(1)
expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, browser, site, viewport=DESKTOP, secure=True, keyboard=False):
        self.site, self.faults, self.viewport, self.keyboard = site, [], viewport, keyboard
        self.url = site.url if secure else site.url.replace("127.0.0.1", PLAIN_HOST)
        self.touch = viewport == PHONE
        context = browser.new_context(viewport=viewport, base_url=self.url, has_touch=self.touch)
        self.page = page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda m: "Content Security" in m.text and self.faults.append(m.text))
        page.on("request", self._check_request)
        page.on("dialog", self._answer)
        self.questions, self.agrees = [], True
        self.play, self.dialog = (
            page.get_by_role("region", name="Play", exact=True),
            page.locator("dialog"),
        )
        self.log = page.locator(".log")
        self.warnings = page.get_by_role("region", name="Warnings")

    def _answer(self, question):
        self.questions.append(question.message)
        question.accept() if self.agrees else question.dismiss()

    def _check_request(self, request):
        witness = getattr(self.site, "witness", None)
        if request.url.startswith("blob:"):
            return
        to_witness = witness and request.url.startswith(f"{witness.url}/")
        allowed = request.url.startswith(self.url) or (
            to_witness and "authorization" not in request.headers
        )
        if "hexlog_" in request.url or "hexlog-key" in str(request.headers) or not allowed:
            self.faults.append(request.url)

    def register(self, name):
        self.name = f"{name} {next(_numbers)}"
        if self.page.url == "about:blank":
            self.page.goto("/")
        self.page.get_by_label("Your name").fill(self.name)
        self.press("Register")
        expect(self.page.locator("#who")).to_have_text(self.name)
        self.token = self.page.evaluate("localStorage.getItem('hexlog-token')")
        return self

    def api(self, method, path, body=None):
        answer = self.site.call(method, f"/v1{path}", self.token, body)
        assert answer.is_success, answer.text
        return answer.json()

    @property
    def game(self):
        return re.search(r"/games/\w+", self.page.url)[0]

    def press(self, name, within=None):
        buttons = (within or self.page).locator("button")
        self.use(buttons.filter(has_text=re.compile(f"^{re.escape(name)}$")))

    def use(self, control):
        """By keyboard if the visitor has no other; else by touch on a phone, or with the mouse."""
        if self.keyboard:
            expect(control).to_be_enabled()
            control.press("Enter")
        else:
            control.tap() if self.touch else control.click()

    def unfold(self, name):
        summary = self.page.locator("summary", has_text=name)
        if not summary.evaluate("each => each.parentElement.open"):
            self.use(summary)

    def new_game(self, title, against, opponent=None, signed=False, **fields):
        form = self.page.get_by_role("region", name="New game")
        form.locator("[name=title]").select_option(title)
        form.locator("[name=against]").select_option(against)
        if opponent:
            form.get_by_label("Their name").fill(opponent.name)
        if signed:
            form.get_by_label("Every order must be signed").check()
        self.unfold("Clock, judge")
        for name, value in fields.items():
            control = form.locator(f"[name={name}]")
            control.fill(value) if name == "judge" else control.select_option(value)
        self.press("Start the game")
        expect(self.play).to_be_visible()

    def glance(self):
        """Coming back to the tab makes the page look again, though no entry has been added."""
        self.page.evaluate("dispatchEvent(new Event('visibilitychange'))")

    def wants(self, words):
        expect(self.play.locator(".prompt")).to_contain_text(words)

    def find(self, hex):
        """Bring a hex into view, by its number or name."""
        find = self.page.get_by_placeholder("Hex")
        find.fill(hex)
        find.press("Enter")
        view = self.page.locator(".board > svg")
        found = view.get_attribute("viewBox")
        self.page.get_by_label("Close the details").click()
        assert view.get_attribute("viewBox") == found, "closing the details moved the map"
        find.fill("")

    def click_hex(self, hex):
        """As a person would: find it, and then click near its edge, beside any counters."""
        self.find(hex)
        box = self.page.locator(f"#map [data-hex='{hex}'][data-terrain]").bounding_box()
        self._point(box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.08)

    def click_stack(self, hex):
        """On its top counter."""
        self.find(hex)
        top = self.page.locator(f"[data-unit][data-hex='{hex}']").last
        box = top.locator("polygon").first.bounding_box()
        self._point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def _point(self, x, y):
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def marked(self, kind):
        marks = self.page.locator(f".marks .{kind}")
        expect(marks.first).to_be_attached()
        return marks.evaluate_all("all => all.map(each => each.dataset.mark)")

    def download(self, name, folder):
        with self.page.expect_download(timeout=60_000) as pending:
            self.press(name)
        pending.value.save_as(file := folder / pending.value.suggested_filename)
        return file

    def look(self, name):
        """Neither width may need scrolling sideways, and the page must be accessible."""
        for width, size in ("phone", PHONE), ("desktop", DESKTOP):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
            if folder := os.environ.get("HEXLOG_SCREENSHOTS"):
                whole = not self.dialog.count()
                self.page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=whole)
        self.page.set_viewport_size(self.viewport)
        assert (found := self.barriers()) == [], (name, found)

    def barriers(self):
        """What axe-core finds serious or critical. The map's many shapes are one picture to it."""
        found = Axe().run(self.page, {"exclude": ["svg > *"]}).response["violations"]
        return [
            (each["id"], node["html"][:200])
            for each in found
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]
