"""A notice as a mail."""

import msgspec

from engine.table.title.presentation import when
from service.games.notices import Notice
from service.notices import Message


def message(notice: Notice, at: str) -> Message:
    receipt, name = msgspec.json.encode(notice.receipt), f"{notice.game}-{notice.seq}"
    text = [
        f"{notice.player}, this is about your game of {notice.title}.",
        f"\nWanted now: {notice.wanted}",
        *([f"Deadline: {when(notice.deadline)}"] if notice.deadline else []),
        "\nSince you last moved:",
        *notice.happened,
        f"\nThe map is attached. Play at {notice.link}",
        f"or with: hexlog show {notice.game}",
        f"\nKeep this receipt. It proves what the log held at entry {notice.seq}:",
        receipt.decode(),
    ]
    files = [
        (f"{name}.svg", "image/svg+xml", notice.map_svg.encode()),
        (f"{name}.receipt.json", "application/json", receipt),
    ]
    subject = f"{notice.headline}: {notice.title}, game {notice.game}"
    return Message(f"game.{notice.kind}", at, notice, subject, "\n".join(text), files)
