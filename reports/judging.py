"""For a judge's terminal: an explanation, dice statistics, and the outcome of a case."""

from collections.abc import Iterator

from engine.table.cases.run import Adjudication
from engine.table.core.facts import TABLE_FACTS
from engine.table.core.types import CommonFact
from engine.table.game import fact_of
from engine.table.narration.dice_stats import LEAST_EXPECTED, DiceStatistics
from engine.table.narration.explanation import Explanation
from reports.plain import printable

TRUST_HEADING = "Signatures, the witness and the host"


def explanation_text(found: Explanation) -> Iterator[str]:
    for heading, lines in explanation_parts(found):
        yield from ("", f"{heading}:") if heading else ()
        yield from (printable(f"  {line}" if heading else line) for line in lines)


def _opening(found: Explanation) -> Iterator[str]:
    yield f"Entries {found.seq} to {found.through}. {found.stage}."
    if (body := found.command) and found.order:
        sender = f"{body.by} ({body.side or 'the judge'})"
        yield f"At {body.at}, under rules version {body.rules}, {sender}:"
        yield from (f"  {line}" for line in found.order.splitlines())
        yield from filter(None, [found.authorship])
    if found.sealed:
        yield "The order itself is sealed in this view; the judge's record has it."
    if found.taken_back:
        yield "This was later taken back."


def explanation_parts(found: Explanation) -> list[tuple[str, list[str]]]:
    """Each with its heading, but for the first."""
    chances = (found.forecast or {}).get("chances", {})
    sections = {
        "": list(_opening(found)),
        "What happened": found.happened,
        "Costs and modifiers": [
            f"{w.value:>7}  {w.reason} (rule {w.rule})" for w in found.workings
        ],
        "Chances as the order was given": [f"{p:>7.0%}  {result}" for result, p in chances.items()],
        "Dice": [f"Entry {die.seq}, {die.about}: {die.recipe}" for die in found.dice],
        "Before and after": found.changes,
        TRUST_HEADING: found.trust,
    }
    return [(heading, lines) for heading, lines in sections.items() if lines]


def statistics_text(found: DiceStatistics) -> Iterator[str]:
    for die in found.dice:
        yield printable(
            f"{die.side}, die {die.low} to {die.high}: {die.rolls} rolls, "
            f"mean {die.mean:.2f} against {die.expected_mean:.2f} expected"
        )
        yield "  " + "  ".join(f"{face}: {n}" for face, n in enumerate(die.counts, die.low) if n)
        if die.p_value is None:
            yield f"  Too few rolls to test: it takes {LEAST_EXPECTED * len(die.counts)}."
        else:
            yield f"  Fair dice fall at least this unevenly {die.p_value:.0%} of the time."
    for luck in found.combat:
        yield printable(
            f"{luck.side} in combat: {luck.successes} successes in {luck.attacks} attacks, "
            f"against {luck.expected:.1f} expected, give or take {luck.spread:.1f}"
        )
    yield found.caveat


def adjudication_text(found: Adjudication) -> Iterator[str]:
    """It plays the case's facts onto its starting position, which it uses up."""
    title, state = found.game.title, found.start
    for step in found.steps:
        yield printable(f"> {step.order or '(the sequence of play)'}")
        if step.refusal:
            yield printable(f"  Refused under {step.refusal.rule}: {step.refusal.message}")
        for value in filter(None, map(fact_of, step.entries)):
            if value["type"] == "ended":
                winner = value["winner"] or "nobody"
                yield f"  The game ended: {winner} won, by rule {value['rule']}."
            elif value["type"] not in TABLE_FACTS:
                fact = title.read_fact(value)
                if not isinstance(fact, CommonFact):
                    told = title.presentation.tell(state, fact)
                    yield from [printable(f"  {told.text}")] if told else []
                title.advance(state, fact)
    yield from (printable(f"Not as the case expects: {each}") for each in found.surprises)
