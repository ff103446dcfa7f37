"""The few attacks that mattered most, each with its map and all that the dice could have done."""

from collections.abc import Iterator
from typing import NamedTuple

from reportlab.platypus import Flowable, KeepTogether

from engine.grid.hexes import Hex
from engine.table.game import Game
from engine.table.title.presentation import Trail, capital, listed
from engine.table.title.reporting import Metric, Odds
from engine.table.title.shapes import Group
from reports.pdf import attacks
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.combats import merged
from reports.pdf.maps import MapPrinter
from reports.pdf.phrases import by_kind, cite, clause, sentences, toll
from reports.pdf.story import Story
from reports.pdf.typeset import (
    CAPTION,
    CELL,
    HEADING,
    STRONG_CELL,
    SUBHEADING,
    WIDTH,
    abreast,
    depth,
    heading,
    paragraph,
    prose,
    ruled,
)

_MOST = 3
_MAP_WIDTH, _GUTTER = 275, 12
_CHOICE = (
    "These are the attacks that cost or won the most, counting an unlikely result for more, with "
    "at most one from a turn or a hex. Each map shows the position as the dice were rolled."
)


class TurningPoint(NamedTuple):
    chapter: Chapter
    fight: Fight
    odds: Odds
    counters: list[Group]
    #: The figure that wins the game.
    before: Metric
    after: Metric


def ranked(story: Story) -> list[tuple[Chapter, Fight]]:
    """Each turn's weightiest roll, the weightiest first, and of equals the earliest."""
    best = []
    for chapter in story.chapters:
        weights = {f: attacks.weight(chapter, f) for f in chapter.fights if f.attack and f.chance}
        if any(weights.values()):
            fight = max(weights, key=weights.__getitem__)
            best.append((weights[fight], chapter, fight))
    return [(chapter, fight) for _, chapter, fight in sorted(best, key=lambda each: -each[0])]


def _chosen(story: Story) -> list[tuple[Chapter, Fight]]:
    by_hex: dict[Hex, tuple[Chapter, Fight]] = {}
    for chapter, fight in ranked(story):
        by_hex.setdefault(fight.combat.hex, (chapter, fight))
    return [*by_hex.values()][:_MOST]


def turning_points(story: Story) -> Iterator[TurningPoint]:
    """In the order of the game, which is replayed up to each."""
    presentation, entries, title = story.presentation, story.record.entries, story.narrator.title
    if not (reporting := presentation.reporting):
        return
    game = Game.replay(title, story.narrator.game.board, entries[:1], ())
    for chapter, fight in sorted(_chosen(story), key=lambda each: each[1].first):
        game.extend(entries[game.table.seq : fight.first - 1])
        odds = reporting.odds(game.state, story.moments[fight.first - 1].fact)
        counters, [before, *_] = [*presentation.counters(game.state)], reporting.metrics(game.state)
        game.extend(entries[game.table.seq : fight.last])
        if odds:
            [after, *_] = reporting.metrics(game.state)
            yield TurningPoint(chapter, fight, odds, counters, before, after)


def turning_point_pages(story: Story, map_printer: MapPrinter) -> Iterator[Flowable]:
    blocks = [
        [*_block(story, map_printer, n, each)] for n, each in enumerate(turning_points(story), 1)
    ]
    if blocks:
        choice = paragraph(_CHOICE, CAPTION)
        room = depth([paragraph("The", HEADING), choice, *blocks[0]])
        yield from (*heading("The turning points", room), choice, *map(KeepTogether, blocks))


def _block(
    story: Story, map_printer: MapPrinter, n: int, point: TurningPoint
) -> Iterator[Flowable]:
    fight, attack = point.fight, point.fight.attack
    assert attack
    hex = fight.combat.hex
    name, place = story.presentation.name(attack.side), story.places.exactly(hex)
    yield paragraph(f"{n}. {point.chapter.heading}: the attack by {name} {place}", SUBHEADING)
    account = f"{capital(point.odds.account.removesuffix('.'))}{cite([fight.number])}."
    yield prose(" ".join([account, *_sequel(story, point)]))
    thrusts = [Trail(attack.side, (each, hex)) for each in attack.origins if each != hex]
    trails = [*thrusts, *(each for each in fight.trails if each.forced)]
    picture = map_printer.inset(hex, n, attack.origins, point.counters, trails, _MAP_WIDTH)
    rows = [[paragraph(each, STRONG_CELL) for each in ("Roll", "Chance", "What it would mean")]]
    for chance in point.odds.chances:
        style = STRONG_CELL if chance.happened else CELL
        texts = chance.rolls, f"{chance.share:.0%}", chance.meaning
        rows.append([paragraph(text, style) for text in texts])
    key = ["The result that came up is in bold.", point.odds.caveat]
    key += ["Arrows lead from the attackers."] * bool(thrusts)
    key += ["Dots follow a retreat."] * (len(trails) > len(thrusts))
    table = ruled(rows, (5, 3.4, 14), headed=True, width=WIDTH - _MAP_WIDTH - _GUTTER)
    legend = paragraph(" ".join(filter(None, key)), CAPTION)
    yield abreast([picture], [table, legend], _MAP_WIDTH + _GUTTER)


def _sequel(story: Story, point: TurningPoint) -> Iterator[str]:
    fight = point.fight
    assert fight.attack
    entries = cite(story.moments[seq - 1].number for seq in (fight.first + 1, fight.last))
    yield f"{merged(fight.aftermath).removesuffix('.')}{entries}."
    if len({each.side for each in fight.casualties}) > 1:
        yield f"In all it cost {toll(story, fight.casualties)}."
    gained = [clause(story, kind) for kind in by_kind(attacks.gains(point.chapter, fight))]
    yield from sentences(story, fight.attack.side, [f"then {each}" for each in gained], False)
    was, name = point.before.values, story.presentation.name
    if moved := [
        f"from {was[side]:g} to {value:g} for {name(side)}"
        for side, value in point.after.values.items()
        if value != was[side]
    ]:
        yield f"That took the tally of {point.after.name} {listed(moved)}."
