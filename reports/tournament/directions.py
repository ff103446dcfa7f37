"""What the staff, or a player, decided beside the games, for the book."""

from collections.abc import Iterator

from engine.table.title.presentation import listed, when
from engine.table.verify.trust import named
from engine.tournament import events as e
from engine.tournament.state import Tournament


def directions(tournament: Tournament) -> Iterator[str]:
    begun = False
    for event in tournament.events:
        begun |= isinstance(event, e.RoundStarted)
        if words := _of_the_event(event) or (_of_a_player(event) if begun else ""):
            yield f"{event.at[:10]}. {words}"
    if tournament.void:
        yield f"Void, and not in the archive: {listed(tournament.void)}."


def _of_the_event(event: e.Event) -> str:
    match event:
        case e.RoundStarted(round=round, matches=matches):
            placed = [
                " against ".join(m.players) + " (bye)" * (not m.games) for m in matches if m.by_hand
            ]
            return f"Round {round} was paired by hand for {'; '.join(placed)}." * bool(placed)
        case e.RoundCancelled():
            return f"{event.by} paired the last round again. {event.reasons}"
        case e.DeadlineMoved(deadline=deadline):
            return f"The deadline was moved to {when(deadline)}."
        case e.WitnessSet(witness=witness, reasons=reasons):
            new = f"the witness {named(witness)}" if witness else "no witness"
            return f"{event.by} gave later rounds {new}. {reasons}"
        case e.Classified(level=level):
            how = event.ending + f", {level}" * bool(level)
            return f"{event.by} classified game {event.game}: {how}."
        case e.Disqualified():
            return f"{event.player} was disqualified by {event.by}. {event.reasons}"
        case e.Reinstated():
            return f"{event.player} was reinstated by {event.by}. {event.reasons}"
        case e.HandedOver():
            return f"{event.by} handed the directorship to {event.player}. {event.reasons}"
        case e.Closed(reasons=reasons):
            return f"{event.by} closed the event. {reasons}"
    return ""


def _of_a_player(event: e.Event) -> str:
    match event:
        case e.Withdrew(player=player, by=by):
            how = "withdrew" if by == player else f"was withdrawn by {by}"
            return f"{player} {how}. {event.reasons}"
        case e.Entered(stand_in=False):
            return f"{event.player} entered late."
        case e.Skipped(cancel=False) if event.by != event.player:
            return f"{event.by} excused {event.player} from round {event.round}."
        case e.Appointed():
            return f"{event.player} became an assistant."
        case e.Dismissed():
            return f"{event.player} was dismissed as an assistant."
    return ""
