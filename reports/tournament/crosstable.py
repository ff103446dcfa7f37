"""Who did what against whom: a square for a round robin, and round by round for a Swiss."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from engine.tournament.scoring import Score, score_cards
from engine.tournament.standings import Standing
from engine.tournament.state import Tournament
from reports.pdf.typeset import CAPTION, paragraph, table

_KEY = "A cell has the player's points, with F for a game that never began and ? if it goes on."


def crosstable(tournament: Tournament, rows: Sequence[Standing]) -> Iterator[Flowable]:
    square = tournament.created.format != "swiss"
    found = cells(tournament, rows)
    count, across = max(n for _, n in found), 20 if square else 7
    for first in range(1, count + 1, across):
        columns = range(first, min(first + across, count + 1))
        header = "", "Player", *(str(n) if square else f"Round {n}" for n in columns), "Points"
        lines = [
            (r.place, r.player, *(found.get((r.player, n), "") for n in columns), f"{r.points:g}")
            for r in rows
        ]
        yield table(header, lines, (20, 110, *[350 / across] * len(columns), 32))
    where = (
        "A column is the opponent in that place."
        if square
        else "The opponent's place is in brackets."
    )
    yield paragraph(f"{_KEY} {where}", CAPTION)


def cells(tournament: Tournament, rows: Sequence[Standing]) -> dict[tuple[str, int], str]:
    """By player, and by the opponent's place or the round."""
    place, cards = {row.player: row.place for row in rows}, score_cards(tournament)
    if tournament.created.format != "swiss":
        found = {(n, place[s.opponent or ""]): _mark(s) for n, card in cards.items() for s in card}
        return found | dict.fromkeys(place.items(), "x")
    found = {}
    for n, round in enumerate(each for each in tournament.rounds if not each.knock_out):
        stood_in = {match.players[0] for match in round.matches if match.stand_in}
        for name, card in cards.items():
            alone = (
                "stand-in" if name in stood_in else "skipped" if name in round.skipping else "bye"
            )
            if card[n].kind != "absence" or name in round.skipping:
                against = place.get(card[n].opponent or "", alone)
                found[name, round.number] = f"{_mark(card[n])} ({against})"
    return found


def _mark(score: Score) -> str:
    whole, half = divmod(abs(score.points), 2)
    number = f"{whole}" * bool(whole or not half) + "\N{VULGAR FRACTION ONE HALF}" * half
    signed = "-" * (score.points < 0) + number
    return "?" if score.kind == "running" else signed + "F" * (score.kind == "forfeit")
