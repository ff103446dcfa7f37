"""A game, and a verdict on its record, in words for a terminal."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from textwrap import fill
from typing import Any, NamedTuple

from engine.record.canon import canon
from engine.record.entries import Commanded
from engine.record.file import Record
from engine.record.findings import Finding
from engine.table.core.types import Side
from engine.table.narration import bidding
from engine.table.narration.narrator import Moment, Narrator
from engine.table.title.presentation import Presentation, capital, counted
from engine.table.verify.verdict import Verdict
from engine.titles import TITLES
from reports.judging import TRUST_HEADING
from reports.plain import lines, printable

HEADLINES = {
    "sound": "The record is sound: every check that was made has passed.",
    "unsound": "The record is unsound: it has a fault, and must not be relied on.",
    "unconfirmed": "The record is unconfirmed: no fault was found, but not all could be checked.",
}
#: What each check asks.
CHECKS = {
    "log": "Is the tournament's log whole, unchanged and signed?",
    "games": "Is every game there, sound, and with the result that counted?",
    "standings": "Do the standings and the results follow from the games?",
    "bag": "Does every file agree with the bag's manifest?",
    "pages": "Are the pages those that were signed, or that the log gives?",
    "format": "Is every entry well formed?",
    "chain": "Does each entry follow from the one before, unchanged?",
    "signature": "Are the log, map, counters and tables those that were signed?",
    "receipts": "Does it agree with the receipts that you kept?",
    "orders": "Does each signature hold, where its order was played?",
    "shares": "Has every roll its witness's share, with none left out?",
    "dice": "Does every roll follow from the host's commitment and the seeds?",
    "rules": "Was every order legal, and its outcome as the rules give it?",
}
ANSWERS = {"passed": "yes", "failed": "NO", "unconfirmed": "not sure", "skipped": "not checked"}
_LISTED_FINDINGS = 10


class Filter(NamedTuple):
    """Only what names this unit or hex, lies in this turn, or follows from this side's orders."""

    unit: str | None = None
    hex: str | None = None
    turn: int | None = None
    side: str | None = None

    def select(self, narrator: Narrator) -> Iterator[Moment]:
        names = [f'"{name.upper()}"'.encode() for name in (self.unit, self.hex) if name]
        turn, side = 0, ""
        for moment in narrator:
            role = moment.told.role if moment.told else None
            turn += role == "turn" and not moment.cancelled
            if isinstance(moment.body, Commanded):
                side = moment.body.side or ""
            said = canon(moment.entry.body).upper()
            ours = self.side is None or self.side.casefold() == side.casefold()
            named = all(name in said for name in names)
            if self.turn in (None, turn) and (role in ("turn", "phase") or (ours and named)):
                yield moment


def replay_text(record: Record, at: int | None = None, only: Filter | None = None) -> Iterator[str]:
    """The game up to entry `at`, and then, unless it is filtered, the position there."""
    narrator = Narrator(TITLES, record, at)
    yield from map(printable, _story(only.select(narrator) if only else narrator))
    if only is None:
        yield from map(printable, _position(narrator))


def position_text(record: Record) -> Iterator[str]:
    narrator = Narrator(TITLES, record)
    deque(narrator, maxlen=0)
    return map(printable, _position(narrator))


def story(record: Record, after: int = 0) -> Iterator[str]:
    """What the later entries tell, without those that are sealed or only repeat a die."""
    narrator = Narrator(TITLES, record, after=after)
    moments = (moment for moment in narrator if moment.entry.kind not in (None, "roll"))
    return map(printable, _story(moments))


def _story(narrator: Iterable[Moment]) -> Iterator[str]:
    phase = None
    for moment in narrator:
        told = moment.told
        if told is None or (moment.cancelled and told.role in ("turn", "phase")):
            continue
        if told.role == "turn":
            phase = None
            yield from ("", f"== {told.text} ==")
        elif told.role == "phase":
            phase = told.text  # Held back, since nothing may happen in it.
        else:
            if phase:
                yield from ("", f"-- {phase} --")
                phase = None
            yield f"{moment.number:>5}  {'[taken back] ' * moment.cancelled}{told.text}"
            # The bar keeps a note from passing for an entry.
            yield from (f"       | {line}" for line in lines(moment.note or ""))


def _position(narrator: Narrator) -> Iterator[str]:
    presentation, state = narrator.presentation, narrator.game.state
    yield from ("", f"== The position after entry {narrator.game.table.seq} ==")
    yield f"{presentation.stage(state)}. {narrator.outcome()}"
    yield from bidding.standing(narrator.game)
    yield from (*presentation.standing(state), *presentation.absent(state))
    for tally in presentation.score(state):
        yield from ("", presentation.headline(tally))
        yield from (f"  {points:>5}  {reason}" for points, reason in tally.lines)
    for side, party in presentation.parties.items():
        present, coming = unit_rows(presentation, state, side)
        yield from ("", f"{capital(party.name)}, {counted(len(present), 'unit')} on the map")
        yield from _columns(present)
        if coming:
            yield from ("", f"{capital(party.name)}, off the map")
            yield from _columns(coming)


def unit_rows(
    presentation: Presentation[Any], state: Any, side: Side
) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    """A side's units on the map; and those that have yet to enter it, with like ones in a row."""
    factors = partial(presentation.factors, state)
    present = (each for each in presentation.pieces(state) if each.side == side)
    coming: dict[tuple[str, str], list[str]] = {}
    for unit, owner, arrival in presentation.reinforcements(state):
        if owner == side:
            coming.setdefault((factors(unit), arrival), []).append(unit)
    return (
        [(each.unit, each.place, factors(each.unit), each.condition) for each in present],
        [(*alike, " ".join(units)) for alike, units in coming.items()],
    )


def _columns(rows: list[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def verdict_text(verdict: Verdict) -> str:
    size = counted(verdict.entries, "entry", "entries")
    subject = f"Game {verdict.game}" if verdict.game else f"Tournament {verdict.tournament}"
    game = f"{subject} ({verdict.title}), {size}." if verdict.title else f"It has {size}."
    faults = [each for each in verdict.findings if each.fault]
    doubts = [each for each in verdict.findings if not each.fault]
    blocks = [
        [HEADLINES[verdict.verdict], printable(game)],
        [*_findings("The first fault:", faults[:1])],
        [*_findings("Other faults:", faults[1:])],
        [*_remarks(verdict)],
        [*_checks(verdict)],
        [*_findings("What could not be confirmed:", doubts)],
        [*_trust(verdict)],
        [*_signer(verdict)],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _remarks(verdict: Verdict) -> Iterator[str]:
    if verdict.remarks:
        yield "TAKE NOTE. Not all of the play came from the rules and the first dice:"
    yield from (printable(f"  Entry {each.seq}: {each.message}") for each in verdict.remarks)


def _checks(verdict: Verdict) -> Iterator[str]:
    yield "What was checked:"
    readable = verdict.title is not None
    for name, outcome in verdict.checks.items():
        answer = ANSWERS[outcome]
        if outcome == "skipped":
            answer += ": none was given" if name == "receipts" and readable else ", after the fault"
        yield f"  {CHECKS[name]:<65} {answer}"


def _findings(heading: str, findings: list[Finding]) -> Iterator[str]:
    if findings:
        yield heading
    for each in findings[:_LISTED_FINDINGS]:
        yield printable(f"  {f'Entry {each.seq}: ' if each.seq else ''}{each.message}")
    if len(findings) > _LISTED_FINDINGS:
        yield f"  And {len(findings) - _LISTED_FINDINGS} more."


def _trust(verdict: Verdict) -> Iterator[str]:
    if verdict.trust:
        yield f"{TRUST_HEADING}:"
        for sentence in map(printable, verdict.trust.sentences):
            yield fill(sentence, 100, initial_indent="  ", subsequent_indent="    ")


def _signer(verdict: Verdict) -> Iterator[str]:
    if verdict.fingerprint is None:
        return
    yield f"The record's key has the fingerprint {verdict.fingerprint}."
    if verdict.key_trusted:
        yield "The key or receipt that you gave vouches for it."
    else:
        yield fill(
            "Nobody has vouched for this key, and anyone can make up a game and sign it with a key "
            "of their own. To be sure who signed it, check again with the service's key (--key) or "
            "with a receipt that you kept during the game (--receipt).",
            width=88,
        )
