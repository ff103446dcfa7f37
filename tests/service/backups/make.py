"""Make a fixture for a new backup format: python -m tests.service.backups.make N

Never replace an old one. Each is what some release wrote, and every later one must restore it.
Its key and its tokens belong to no real service.
"""

import json
import sys
from pathlib import Path
from random import Random

from engine.record.entries import Clock
from service.admin.backups import back_up
from tests.bench.stores import new_game, play, private_service

TERMS = {
    **dict.fromkeys(("scenario", "sides", "components", "rounds")),
    "name": "Spring Cup",
    "title": "visegrad",
    "format": "swiss",
    "mirror": False,
    "about": "",
    "options": {},
    "assistants": [],
    "open": True,
    "public": True,
    "round_days": 3000,
    "clock": Clock(answer=3 * 86_400),
}


def make(file):
    with private_service() as service:
        rng, logs = Random(1), service.store.logs
        for title, length in ("visegrad", 400), ("beartrap", 400), ("freeform", 60):
            play(service, new_game(service, title), rng)
            running = play(service, new_game(service, title), rng, until=length)
        hash = service.attachments.add(running, "first", b"A log file.").sha256
        with service.repository.open(running) as game:
            mover = game.waiting_for[0]
        orders = f'attach {hash} turn.vlog "Łódź falls."\ndispute 9 "Too soon."'
        service.submissions.submit(running, mover, logs.head(running), orders, "a key")
        service.store.contacts.change("russia", email="russia@example.org")
        cup = service.tournament_creation.create("first", None, **TERMS).id
        for player in "russia", "allies", "chechens", "second":
            service.tournament_commands.command(cup, player, {"type": "enter"}, False)
        started = service.tournament_commands.command(cup, "first", {"type": "start-round"}, False)
        game = started.rounds[0].matches[0].games[0].id
        award = {"type": "award", "game": game, "winner": "allies", "reasons": "A walk-over."}
        service.tournament_commands.command(cup, "first", award, False)
        back_up(service.store, service.folder, file)
        hashes = {id: logs.read(id)[-1].hash for id in logs.ids()}
        expected = {"tokens": service.tokens, "hashes": hashes, "tournament": cup, "file": hash}
        file.with_suffix(".json").write_text(json.dumps(expected, indent=2) + "\n")


if __name__ == "__main__":
    target = Path(__file__).with_name(f"version-{int(sys.argv[1])}.zip")
    sys.exit(f"{target} exists.") if target.exists() else make(target)
