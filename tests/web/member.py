"""A visitor on a tournament's page, as its director or an entrant."""

import re

from playwright.sync_api import expect

MOST_TABS = 150


class Member:
    def __init__(self, visitor):
        self.visitor, self.page, self.dialog = visitor, visitor.page, visitor.dialog

    def __getattr__(self, name):
        return getattr(self.visitor, name)

    @property
    def path(self):
        return re.search(r"/tournaments/\w+", self.page.url)[0]

    @property
    def view(self):
        return self.api("GET", self.path)

    def order(self, type, **fields):
        """Behind the page's back."""
        return self.api("POST", f"{self.path}/commands", {"command": {"type": type, **fields}})

    def card(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def reach(self, control):
        """Whoever has only a keyboard must get there by Tab."""
        expect(control).to_be_visible()
        if self.keyboard:
            for _ in range(MOST_TABS):
                if control.evaluate("each => each === document.activeElement"):
                    return control
                self.page.keyboard.press("Tab")
            raise AssertionError(f"Tab does not reach {control}")
        return control

    def look(self, name):
        """After a resize, Chromium may scroll back to a focused box in the middle of a click."""
        self.page.evaluate("document.activeElement.blur()")
        self.visitor.look(name)

    def _scope(self):
        return self.dialog if self.dialog.count() else self.page

    def press(self, name):
        """By the start of the name that a screen reader gives, or by a pattern."""
        whole = re.compile(f"^{re.escape(name)}($|:)") if isinstance(name, str) else name
        self.use(self.reach(self._scope().get_by_role("button", name=whole).last))

    def unfold(self, name):
        self.use(self.reach(self._scope().locator("summary", has_text=name)))

    def set(self, **fields):
        """By their names; of a name that is repeated, the last."""
        for name, value in fields.items():
            control = self.reach(self._scope().locator(f"[name={name}]").last)
            if value is True:
                control.press("Space") if self.keyboard else self.use(control)
            elif control.evaluate("each => each.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(str(value))

    def confirm(self, label, *effects, **fields):
        """Fill in the dialog, read what it will do, and do it."""
        expect(self.dialog.get_by_role("button", name=label, exact=True)).to_be_visible()
        self.set(**fields)
        for words in effects:
            expect(self.dialog.locator(".effect")).to_contain_text(words)
        self.press(label)
        expect(self.dialog).to_have_count(0)

    def manage(self, player, command):
        self.press(f"Manage: {player}")
        self.press(command)

    def on_game(self, label, player):
        self.press(re.compile(rf"^{label}: round .*\b{re.escape(player)}\b"))

    def award(self, winner, **fields):
        self.on_game("Award", winner)
        outcome, effect = f"{winner} wins", f"ends at once, as a win for {winner}"
        self.confirm("Award the game", effect, outcome=outcome, reasons="Ahead.", **fields)

    def start_round(self, *effects):
        self.press("Pair the next round")
        self.confirm("Start it", "tells the players", *effects)

    def create(self):
        self.press("Create the tournament")
        expect(self.card("Directing")).to_be_visible()
