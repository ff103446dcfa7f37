"""A private game and a private tournament, with something behind each of their routes."""

from tests.service.club import SEATS, game_id
from tests.service.cup import Cup


class Furnished:
    """anna and bela play in both, judit judges and directs, and sam has no part in either."""

    def __init__(self, store, folder, monkeypatch):
        monkeypatch.setenv("HEXLOG_DATA", str(folder))
        self.cup = cup = Cup(store, folder, entrants=(), public=False, open=False)
        self.club = club = cup.club
        for player in SEATS.values():
            cup.order("judit", "invite", player=player)
            cup.order(player, "enter")
        cup.start()
        self.game = club.start()
        self.seq = club.seq(self.game) + 1
        player, command = club.bot_move(self.game)
        club.send(player, self.game, command)
        club.send("anna", self.game, {"type": "dispute", "seq": 4, "text": "Too soon."})
        self.freeform = club.start(title="freeform")
        self.hash = club.post("anna", f"{self.freeform}/attachments", b"A map.").json["sha256"]
        move = {"type": "move", "text": "x", "attachment": self.hash, "filename": "map.txt"}
        moved = club.send("anna", self.freeform, move)
        assert moved.status_code == 200, moved.json
        self.job = club.post("anna", f"{self.game}/reports").json["id"]
        club.post("judit", f"{cup.path}/archives")
        self.digest = club.get("anna", self.game).json["components"]
        cup.work()

    def values(self, route):
        """What stands for each of a route's parameters."""
        owner = self.freeform if "/attachments" in route else self.game
        owner = self.cup.path if "/tournaments/" in route else owner
        id = self.job if "/jobs/" in route else game_id(owner)
        return {
            "id": id,
            "seq": self.seq,
            "hash": self.hash,
            "digest": self.digest,
            "title": "visegrad",
            "name": "russian-supply" if "/overlays/" in route else "bela",
            "key": self.club.service.key,
            "game": game_id(self.game),
            "filename": "index.html",
        }
