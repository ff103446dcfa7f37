"""The phrases that a report's prose is made of: deeds, losses, and the entries behind them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from engine.table.core.types import Side
from engine.table.title.presentation import capital, counted, listed
from engine.table.title.reporting import Casualty, Deed
from reports.pdf.story import Story

#: Of entries in one citation, and of things in one clause.
_MOST_CITED, _MOST_NAMED = 3, 5
_DASH = "\N{EN DASH}"


def cite(numbers: Iterable[int]) -> str:
    """With a space before it. Many are given as the stretch of the log that holds them."""
    found = sorted(set(numbers))
    if len(found) > _MOST_CITED:
        return stretch(found[0], found[-1])
    return f" [{', '.join(map(str, found))}]" if found else ""


def stretch(first: int, last: int) -> str:
    return f" [{first}{_DASH}{last}]"


def cited(sentences: Mapping[str, int]) -> list[str]:
    """Each with its entry, which a run of them from one entry gives at its end."""
    return [f"{text.removesuffix('.')}{citation}." for text, citation in _in_runs(sentences)]


def _in_runs(numbered: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    for (text, number), following in zip_longest(numbered.items(), [*numbered.values()][1:]):
        yield text, cite([number]) * (number != following)


def percent(share: float) -> str:
    """With its article."""
    figure = f"{share:.0%}"
    return f"{'an' if figure.startswith(('8', '11%', '18%')) else 'a'} {figure}"


def toll(story: Story, casualties: Sequence[Casualty]) -> str:
    """As in "Russia 3 steps and the Allies 1"."""
    lost = {side: sum(e.cost for e in casualties if e.side == side) for side in story.table.sides}
    hurt = [(story.presentation.name(side), n) for side, n in lost.items() if n]
    return listed(
        f"{name} {n if later else counted(n, story.measure)}"
        for later, (name, n) in enumerate(hurt)
    )


def by_kind(deeds: Iterable[tuple[int, Deed]]) -> list[list[tuple[int, Deed]]]:
    kinds: dict[tuple[Side, str], list[tuple[int, Deed]]] = {}
    for number, deed in deeds:
        kinds.setdefault((deed.side, deed.clause), []).append((number, deed))
    return list(kinds.values())


def clause(story: Story, deeds: Sequence[tuple[int, Deed]], bare: bool = False) -> str:
    """For deeds of one kind. A `bare` one is for a headline, and cites nothing."""
    pattern, most = deeds[0][1].clause, 2 if bare else _MOST_NAMED
    things: dict[str, int] = {}
    for number, deed in deeds:
        for thing in deed.things:
            if deed.hex and "{places}" in pattern:
                thing = (story.places.where if bare else story.places.exactly)(deed.hex)
            things.setdefault(thing, number)
    count = len({thing for _, deed in deeds for thing in deed.things}) or len(deeds)
    if "{count}" in pattern:
        return pattern.format(count=count, s="s" * (count > 1)) + cite(n for n, _ in deeds)
    words = places = listed(things if bare else map("".join, _in_runs(things)))
    if len(things) > most and bare:
        words, places = f"{count} places", f"in {count} places"
    elif len(things) > most:
        named = [*map("".join, _in_runs(dict([*things.items()][: most - 1])))]
        rest = [*things.values()][most - 1 :]
        words = listed([*named, f"{len(rest)} more{cite(rest)}"])
        places = listed([*named, f"in {len(rest)} more places{cite(rest)}"])
    return pattern.format(things=words, places=places, s="s" * (count > 1))


def sentences(story: Story, side: Side, clauses: Sequence[str], named: bool) -> Iterator[str]:
    """What one side did, two clauses to a sentence. If it was just `named`, it is not again."""
    party = story.presentation.parties[side]
    for n in range(0, len(clauses), 2):
        subject = party.pronoun if n or named else party.name
        yield f"{capital(subject)} {', and '.join(clauses[n : n + 2])}."
