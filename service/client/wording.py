"""The service's answers, for a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import wrap

from engine.record.canon import Json
from engine.record.entries import Entry
from engine.record.file import Record
from engine.table.narration.wording import span
from engine.table.order_text import write_order
from engine.table.title.presentation import counted, listed, when
from engine.titles import TITLES
from service.client.checking import Checked, NotSent
from service.client.home import GameFolder
from service.client.seat import Seat

_MANY = 8
_NOT_SENT = {
    False: "WARNING. These orders are in your name, unsigned, and were not sent from this folder:",
    True: "Your key signed these orders, but this folder did not send them, or had them refused:",
}


def unsettled(game: Json) -> bool:
    """Whether bids have yet to decide who plays which side."""
    return bool(game.get("bidding")) and not game["bidding"]["settled"]


def game_line(game: Json, side: str | None) -> str:
    others = [f"{player or 'a free seat'}" for s, player in game["seats"].items() if s != side]
    deadline = side and game["time"][side]["deadline"]
    due = f", due {when(deadline)}" if deadline else ""
    part = f"{'bidding' if unsettled(game) else side} against" if side else "between"
    return f"{game['id']}  {game['title']}, {part} {' and '.join(others)}{due}"


def game_status(game: Json, side: str | None) -> str:
    if result := game["result"]:
        winner = "you" if result["winner"] == side else game["seats"].get(result["winner"])
        how = result["reason"].replace("-", " ")
        return f"{winner} won ({how})" if result["winner"] else f"ended with no winner ({how})"
    if game["pending"]:
        return "waiting for the witness"
    if side in game["waiting_for"]:
        return "YOUR MOVE" if game["status"] == "playing" else "a seat is kept for YOU"
    return f"waiting for {listed(game['seats'][s] or 'a player' for s in game['waiting_for'])}"


def game_name(game: Checked, player: str) -> str:
    created, seats = game.table.created, game.table.created.seats | game.table.players
    others = listed(name for name in seats.values() if name != player)
    side = game.table.side_of(player)
    part = f"{'bidding' if game.table.unsettled else side} against" if side else "between"
    return f"game {created.game} ({created.title}, {part} {others})"


def last_sent(entries: Sequence[Entry], player: str) -> int:
    own = (e for e in reversed(entries) if e.body and e.kind == "command" and "via" not in e.body)
    return next((each.seq for each in own if (each.body or {})["by"] == player), 0)


def no_news(game: Checked, player: str) -> Iterator[str]:
    if player in game.table.members:
        again = (
            f"hexlog log {game.table.created.game} --after {last_sent(game.record.entries, player)}"
        )
        yield f"Nothing is new since you last looked. To read it again: {again}"


def _as_typed(ruling: Json) -> str:
    """A ruling, but for its reasons."""
    if (witness := ruling.get("witness")) and isinstance(witness, dict):
        ruling = ruling | {"witness": f"{witness.get('url')} key {witness.get('key')}"}
    form = {
        "rewind": "rewind {seq}",
        "resume": "resume {seq}",
        "correct": "correct {subject} {setting} {value}",
        "replace-player": "replace-player {side} with {player}",
        "appoint-judge": "appoint-judge {player}",
        "replace-key": "replace-key {player}",
        "set-witness": "set-witness {witness}" if ruling.get("witness") else "set-witness none",
        "award": "award to {winner}" if ruling.get("winner") else "award draw",
    }.get(str(ruling.get("type")), "{type}") + " key {key}" * bool(ruling.get("key"))
    return form.format_map(defaultdict(str, {k: v for k, v in ruling.items() if v})).strip()


def table_matters(game: Json, side: str | None) -> Iterator[str]:
    """Clocks and offers."""
    for whose, time in game["time"].items() if game["clock"] and not game["result"] else ():
        left = "is out of time" if time["expired"] else f"has {span(time['left'])} left"
        left = f"must answer by {when(time['deadline'])}" if time["deadline"] else left
        holiday = (
            f", and has {span(time['holiday_left'])} of holiday" if time["holiday_left"] else ""
        )
        who = game["seats"][whose] if unsettled(game) and game["seats"][whose] else whose
        yield f"Clock: {who} {left}{holiday}."
    if game["status"] == "open" and side in game["waiting_for"]:
        decline = "" if game["tournament"] else f"; or decline it with: hexlog cancel {game['id']}"
        yield f"Take your seat with: hexlog join {game['id']}{decline}"
    if game["pending"]:
        yield "A roll waits for the witness. No clock runs meanwhile."
    if dispute := game["dispute"]:
        yield f"{dispute['side']} disputes entry {dispute['against']}, in entry {dispute['seq']}."
    if motion := game["motion"]:
        what = f'{_as_typed(motion)} because "..."'
        yield f"A ruling is proposed, and stands once every player has sent it: {what}."
        if side:
            verb = "withdraw" if side in game.get("backers", ()) else "turn it down"
            yield f"To {verb}, send decline-ruling."
    if offer := game["take_back"]:
        answer = f" Send accept-take-back {offer['seq']}, or decline-take-back."
        asked = f"A take-back from entry {offer['seq']} on is asked for by {offer['side']}."
        yield asked + (answer if side in offer["waiting_for"] else "")


def warnings(seat: Seat, game: Checked, sent_after: int) -> tuple[Json, list[str]]:
    """For `--json`, and for people."""
    found = list(seat.checker.not_sent(game, sent_after))
    lines = [*_not_sent(game.record, found), *filter(None, [seat.lacks_key(game.table)])]
    return {"not_sent": [each._asdict() for each in found]}, lines


def _not_sent(record: Record, found: list[NotSent]) -> Iterator[str]:
    title = TITLES[record.created.title]
    for signed, heading in _NOT_SENT.items():
        own = [each.seq for each in found if each.signed == signed]
        yield from [heading] * bool(own)
        yield from (
            [f"  {len(own) - _MANY} earlier ones, from entry {own[0]}"] if own[_MANY:] else ()
        )
        for seq in own[-_MANY:]:
            command = title.read_logged((record.entries[seq - 1].body or {})["command"])
            yield f"  Entry {seq}: {write_order(title, command).splitlines()[0]:.80}"


def dispute_file(papers: Json) -> Iterator[str]:
    yield f"Entry {papers['dispute']['against']} is in dispute."
    yield from filter(None, [papers["authorship"]])
    for said in papers["statements"]:
        yield f"\n{said['player']} ({said['side']}), {when(said['at'])}, in entry {said['seq']}:"
        yield from (f"  | {line}" for line in said["text"].splitlines())
    if audit := papers["audit"]:
        checks = ", ".join(f"{name} {outcome}" for name, outcome in audit["checks"].items())
        yield f"\nThe service's audit: {audit['verdict']} ({checks})."
        yield from (f"  {finding['message']}" for finding in audit["findings"][:_MANY])
    yield from ("", *papers["trust"])
    used = "; ".join(f"{side} {span(time['used'])}" for side, time in papers["time"].items())
    yield f"\nTime used: {used}.\n\nNotices:"
    for sent in papers["deliveries"]:
        how = f"{'delivered' if sent['delivered'] else 'not delivered'}: {sent['detail']}"
        yield f"  {when(sent['at'])}, to {sent['player']}, about entry {sent['seq']}, {how}"


def standing(cover: Json | None) -> Iterator[str]:
    if cover is None:
        return
    if cover["orders"]:
        yield from ("", "Your standing orders:", *(f"  {order}" for order in cover["orders"]))
    yield from (f"Note: {warning}" for warning in cover["warnings"])
    if cover["uncovered"]:
        yield from ("", "With no standing order, the game will stop to ask you about:")
        yield from (
            f"  {gap['about']} (for example: {gap['example']})" for gap in cover["uncovered"]
        )


def kept_orders(folder: GameFolder) -> Iterator[str]:
    if folder.unanswered:
        yield "Your last orders had no answer. Send them again; they cannot be played twice."
    if kept := folder.kept:
        yield from ("", f"These orders are kept, in {folder.kept_file}:")
        yield from (f"  {line}" for line in kept.splitlines())
        send = f"hexlog send --kept --game {folder.path.name}"
        yield f"When they are due, send them with `{send}`, or drop them with --discard."


def lapsed_orders(folder: GameFolder, orders: str) -> Iterator[str]:
    if orders:
        count = counted(len(orders.splitlines()), "line")
        yield from ("", f"The decision has passed that your kept orders ({count}) were for.")
        yield f"They are dropped. A copy is in {folder.lapsed_file}."


def legal_orders(orders: list[str]) -> Iterator[str]:
    """Of many that differ only in a hex, or else in their last word: the first, and the other
    hexes or words in a comment."""
    groups: dict[tuple[str, str], dict[str, str]] = {}
    for order in orders:
        parts = re.fullmatch(r"(.* )([0-9]{4})((?: \D.*)?)", order)
        head, _, word = order.rpartition(" ")
        key, word = ((parts[1], parts[3]), parts[2]) if parts else ((head or order, "\n"), word)
        groups.setdefault(key, {})[word] = order
    listed_for: dict[str, str] = {}
    for group in groups.values():
        first, *rest = group.values()
        words = " ".join(list(group)[1:])
        if len(rest) < _MANY:
            yield from (first, *rest)
        elif words in listed_for:
            yield f"{first}  # or as for: {listed_for[words]}"
        else:
            listed_for[words] = first
            yield first
            yield from wrap(words, 100, initial_indent="#   or ", subsequent_indent="#      ")


def forecast(odds: Json, indent: str = "  ") -> Iterator[str]:
    """Any title's: its figures, then its modifiers, then the chance of each result."""
    for name, value in odds.items():
        if not isinstance(value, list | dict):
            shown = ("no", "yes")[value] if isinstance(value, bool) else value
            yield f"{indent}{name.replace('_', ' ')}: {shown}"
    for each in odds.get("modifiers", ()):
        yield f"{indent}{each['value']:+} {each['reason']} ({each['rule']})"
    yield indent + "chances: " + ", ".join(f"{k} {v:.0%}" for k, v in odds["chances"].items())
    for target in odds.get("targets", ()):
        yield from forecast(target, indent + "  ")


def preview(answer: Json) -> Iterator[str]:
    yield f"Every line is well spelt. Orders tried and found legal: {answer['accepted']}."
    if unplayed := answer["unplayed"].splitlines():
        more = f" (and {len(unplayed) - 1} more)" if unplayed[1:] else ""
        yield f"It stops at a roll, a secret or a decision. Not played: {unplayed[0]}{more}"
    if answer["forecast"]:
        yield from ("", "The first roll, as things stand:", *forecast(answer["forecast"]))
    if unplayed:
        yield from (
            "",
            "`hexlog ask` gives the odds of any other attack, and the cost of any path.",
        )
    yield from standing(answer["standing"])
    yield from ("", "Nothing was sent.")


def outcome(answer: Json) -> Iterator[str]:
    yield f"Orders played: {answer['accepted']}. Receipt kept for entry {answer['receipt']['seq']}."
    if answer["pending"]:
        yield "The last of them stands, and its roll waits for the witness. You will be told."
    if refused := answer["refused"]:
        yield f"Line {refused['line']} was refused: {refused['detail']} (Rule: {refused['rule']}.)"
    yield from (f"Note: {warning}" for warning in answer["warnings"])
