"""Games in the states that reports must cope with."""

from io import BytesIO

from msgspec.structs import replace
from pypdf import PdfReader

from engine.table.core.commands import AnswerDispute, Dismiss, Dispute
from engine.table.game import fact_of
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from reports.pdf.story import Story

VISEGRAD = TITLES["visegrad"]
BEARTRAP = TITLES["beartrap"]


def played_to(phase, seed=1):
    play = Selfplay(VISEGRAD, seed)
    while play.game.state.phase != phase:
        play.step()
    return play


def facts(record, kind):
    found = ((entry.seq, fact_of(entry)) for entry in record.entries)
    return [(seq, fact) for seq, fact in found if fact and fact["type"] == kind]


def edited(record, seq, **fields):
    """With other values in one entry's body, and the old hash."""
    entries = list(record.entries)
    entries[seq - 1] = replace(entries[seq - 1], body=entries[seq - 1].body | fields)
    return replace(record, entries=entries)


def grozny(pieces):
    """The opening position of Into a Bear Trap, with these pieces put in."""
    state = Selfplay(BEARTRAP, 1).game.state
    state.pieces |= pieces
    BEARTRAP.tidy(state)
    return state


def pages(pdf):
    """The words of each page, without those of the base map, which are slow to extract."""
    found = []
    for page in PdfReader(BytesIO(pdf)).pages:
        for form in page["/Resources"].get("/XObject", {}).values():
            form.get_object().set_data(b"")
        found.append(" ".join(page.extract_text().split()))
    return found


def disputed(play, claim="Those odds are wrong.", answer="They are right.", ruled=True):
    """Play on to the first combat, and dispute it. Returns the entry that raised the dispute."""
    while not (fights := [m for m in Story(play.record()).chapters[-1].fights if m.aftermath]):
        for _ in range(25):
            play.step()
    first, second = play.game.table.sides
    seq = play.game.table.seq + 1
    play.send(second, [Dispute(fights[0].number, claim)])
    play.send(first, [AnswerDispute(answer)])
    for side in (first, second) if ruled else ():
        play.send(side, [Dismiss("We counted again.")])
    return seq
