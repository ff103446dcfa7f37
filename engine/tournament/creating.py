"""Check that a new tournament's terms go together."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.record.entries import Bids
from engine.table.core.types import Malformed, Side
from engine.table.rules.bids import completed
from engine.table.title.definition import Title
from engine.tournament.events import Created
from engine.tournament.terms import KNOCK_OUTS, SEEDS, USUAL_POINTS


def bids_for(title: Title[Any], sides: Sequence[Side], asked: Bids) -> Bids:
    """As they are logged. The lower seed opens, unless the higher is named."""
    if asked.first not in (None, *SEEDS):
        raise Malformed(f"In a tournament, the first to bid is the {' or the '.join(SEEDS)}.")
    terms = completed(title, sides, replace(asked, first=None))
    return replace(terms, first=terms.first and (asked.first or "lower-seed"))


def check_terms(terms: Created) -> None:
    swiss, knock_out = terms.format == "swiss", terms.format in KNOCK_OUTS
    points, tie_breaks = terms.points or USUAL_POINTS, terms.tie_breaks or []
    faults = {
        "A tournament's name is one line of printable characters.": (
            not terms.name.strip() or not terms.name.isprintable()
        ),
        "Only a Swiss event has a set number of rounds.": terms.rounds and not swiss,
        "Only a Swiss event has rounds to skip.": terms.skips and not swiss,
        "A play-off follows a Swiss or a round robin.": terms.playoff and knock_out,
        "A stand-in for every bye is for a Swiss or a round robin.": terms.stand_in and knock_out,
        "A match for third place needs single elimination, or a play-off of four or more.": (
            terms.third_place and terms.format != "elimination" and (terms.playoff or 0) < 4
        ),
        "A mirror match counts once, so it has no level of victory.": (
            terms.mirror and points.levels
        ),
        "A mirror match gives each player both sides, so it has no bids.": terms.mirror
        and terms.bids,
        "Name each tie-break once.": len(set(tie_breaks)) < len(tie_breaks),
        f"A draw goes to one of {', '.join((*terms.sides, *SEEDS))}.": (
            terms.draws_to not in (None, *terms.sides, *SEEDS)
        ),
    }
    if message := next((message for message, found in faults.items() if found), None):
        raise Malformed(message)
