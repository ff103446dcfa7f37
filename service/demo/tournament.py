"""The demo's tournament, from its roster to a verified archive."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.table.title.definition import Title
from engine.table.verify.verdict import Verdict
from reports.edition import unwatched
from reports.tournament.checking import verify_archive
from reports.tournament.text import round_lines, standing_lines
from service.client.remote import Remote
from service.demo.bot import Bot, register, trust_terms
from service.demo.match import play_out, when_made
from service.hosting.stack import Hosted

_RATINGS = {"Alba": 5400, "Bruno": 5250, "Chiara": 5100, "Dénes": 5000, "Ewa": 4900}
_WRITE_UP = "Five bots played this event, to show what hexlog keeps of one."


def play_tournament(
    hosted: Hosted, witness: str | None, title: Title[Any], out: Path, say: Callable[[str], None]
) -> Verdict:
    """Leaves the archive and the book in `out`, and returns the verdict on the saved archive."""
    director = register(hosted.url, "director-bot", bool(witness)).remote
    players = {
        f"{name} bot": register(hosted.url, f"{name} bot", bool(witness)) for name in _RATINGS
    }
    terms = {"name": f"The bots' cup of {title.name}", "title": title.id, "open": False}
    id = director.send("POST", "/v1/tournaments", terms | trust_terms(witness))["id"]
    path = f"/v1/tournaments/{id}"

    def order(remote: Remote, type: str, **fields: object) -> Any:
        return remote.send("POST", f"{path}/commands", {"command": {"type": type, **fields}})

    roster = ["name,rating", *(f"{name} bot,{rating}" for name, rating in _RATINGS.items())]
    director.send("POST", f"{path}/roster", "\n".join(roster).encode())
    for account in players.values():
        order(account.remote, "enter")
    view = order(director, "write-up", text=_WRITE_UP)
    while view["status"] != "ended":
        matches = order(director, "start-round")["rounds"][-1]["matches"]
        for game in (game for match in matches for game in match["games"]):
            seats = game["seats"].items()
            play_out([Bot(players[name], title, game["id"], side) for side, name in seats], hosted)
        while not _decided(view := director.get(path)):
            hosted.tend()
            time.sleep(0.1)
        say("\n".join(round_lines(view, view["rounds"][-1])))
    say("\n".join(["", *standing_lines(view), ""]))
    archive, book = out / f"{id}.zip", out / f"{id}.pdf"
    archive.write_bytes(when_made(director, f"{path}/archive.zip", hosted))
    book.write_bytes(director.download(f"{path}/book.pdf"))
    say(f"Archive: {archive}\nBook: {book}")
    return verify_archive(archive, director.get("/v1/key")["key"], [], unwatched)


def _decided(view: Any) -> bool:
    return all(match["decided_by"] for match in view["rounds"][-1]["matches"])
