"""A notice as a mail, with enough in it to think about the move."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import msgspec

from engine.table.game import Game, cancelled
from engine.table.title.presentation import counted, when
from reports.mail import Section
from reports.mail.position import position_sections
from service.games.notices import Composed, Notice
from service.notices import File, Mail, Message
from service.store.attachments import Attachments

#: Of the moves' files in one mail. Once encoded they stay under the usual limit of 10 MB.
MOST_FILE_BYTES = 5 * 2**20
#: Mail programs cut off a page of more than about 100 KB.
MOST_NEWS_LETTERS = 70_000
_LINE_MARKUP = 40
#: Some providers bounce a mail with one of these, after the operator's server has taken it.
_PROGRAMS = (
    *(".apk", ".bat", ".cab", ".chm", ".cmd", ".com", ".cpl", ".dll", ".dmg", ".exe", ".hta"),
    *(".img", ".iso", ".jar", ".js", ".lnk", ".mjs", ".msi", ".pif", ".ps1", ".scr", ".sys"),
    *(".vb", ".vbe", ".vbs", ".wsf"),
)


def message(
    attachments: Attachments, game: Game[Any], composed: Composed, at: str, backdrop: bytes | None
) -> Message:
    notice = composed.notice
    load = partial(attachments.get, notice.game)
    mails = partial(_mails, composed, game.table.begun, load, backdrop)
    return Message(f"game.{notice.kind}", at, notice, mails)


def _mails(
    composed: Composed, begun: bool, load: Callable[[str], bytes | None], backdrop: bytes | None
) -> Iterator[Mail]:
    """A second has none of the moves' files, lest an opponent's file cost a player the notice."""
    notice, record, after = composed
    name, receipt = f"{notice.game}-{notice.seq}", msgspec.json.encode(notice.receipt)
    glance, detail = (
        position_sections(record, notice.side, after, name, backdrop) if begun else ([], [])
    )
    named = _files_named(composed)

    def mail(files: Sequence[File]) -> Mail:
        sections = [
            _opening(notice),
            *glance,
            _news(notice),
            *([_files(notice, [*named], files)] if named else []),
            *detail,
            Section(
                "Your receipt",
                [f"Keep it. It proves what the log held at entry {notice.seq}."],
                listing=[receipt.decode()],
            ),
        ]
        subject = f"{notice.headline}: {notice.title}, game {notice.game}"
        kept = File(f"{name}.receipt.json", receipt, "application/json")
        return Mail(subject, sections, [*files, kept])

    yield mail(files := [*_that_fit(named, load)])
    if files:
        yield mail([])


def _opening(notice: Notice) -> Section:
    lines = [
        f"{notice.player}, this is about your game of {notice.title}.",
        f"Wanted now: {notice.wanted}",
        *([f"Deadline: {when(notice.deadline)}"] if notice.deadline else []),
        f"Answer with `hexlog send FILE --game {notice.game} --after {notice.seq}`,",
        f"look first with `hexlog show {notice.game}`, or play at:",
    ]
    return Section("", lines, link=notice.link)


def _news(notice: Notice) -> Section:
    lines = notice.happened
    sizes = accumulate(len(line) + _LINE_MARKUP for line in reversed(lines))
    cut = sum(size > MOST_NEWS_LETTERS for size in sizes)
    words = [] if lines else ["Nothing has happened."]
    if cut:
        earlier = counted(cut, "earlier line")
        words = [f"Left out for length: {earlier}. Read all with `hexlog log {notice.game}`."]
    return Section("Since you last saw the game", words, listing=lines[cut:])


def _files_named(composed: Composed) -> dict[str, str]:
    """The hash of each file that the others have sent since, newest first, by a name of its own."""
    notice, record, after = composed
    void, named = cancelled(record.entries), {}
    for entry in reversed(record.entries[after:]):
        if entry.body and entry.kind == "command" and entry.seq not in void:
            command = entry.body["command"]
            if command.get("attachment") and entry.body["side"] != notice.side:
                name = command["filename"]
                named[f"{entry.seq}-{name}" if name in named else name] = command["attachment"]
    return named


def _that_fit(named: dict[str, str], load: Callable[[str], bytes | None]) -> Iterator[File]:
    room = MOST_FILE_BYTES
    for name, hash in named.items():
        if not name.lower().rstrip(". ").endswith(_PROGRAMS) and (content := load(hash)):
            if (room := room - len(content)) < 0:
                return
            yield File(name, content)


def _files(notice: Notice, names: Sequence[str], files: Sequence[File]) -> Section:
    attached = [each.name for each in files]
    lines = [f"Attached: {', '.join(attached)}."] if attached else []
    if not (others := [name for name in names if name not in attached]):
        return Section("Files", lines)
    lines += [
        f"Too large for a mail, or of a kind that mail servers refuse: {', '.join(others)}.",
        f"Save them with `hexlog download {notice.game}`, or from the game's log at:",
    ]
    return Section("Files", lines, link=notice.link)
