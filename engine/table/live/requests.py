"""What a prompt says of disputes, take-backs and proposed rulings, before it turns to play."""

from collections.abc import Iterator

from engine.table.core.state import Table
from engine.table.game import EVERYTHING, Reader


def requests_in_words(table: Table, reader: Reader) -> Iterator[str]:
    if answer := table.answers.get(table.players.get(reader, "")):
        what = {"take-back": "The take-back that you asked for", "ruling": "Your proposed ruling"}
        how = f"was {answer.outcome} by {answer.by}"
        yield f"{what[answer.to]} {'has lapsed' if answer.outcome == 'lapsed' else how}."
    if reader in table.left:
        return
    if dispute := table.dispute:
        against = f"entry {dispute.against}"
        if reader == EVERYTHING:
            yield f"A dispute of {against} waits for your ruling."
        elif reader in dispute.waiting_for:
            yield f"A dispute of {against} waits for your answer."
        else:
            yield f"A dispute of {against} is open."
    if reader in table.yet_to_accept:
        yield "A take-back waits for your answer."
    if reader in table.yet_to_back:
        yield "A proposed ruling waits for your answer."
