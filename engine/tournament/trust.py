"""What the records of a tournament prove together, and what the host could still have done."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.table.title.presentation import counted, listed
from engine.table.verify.trust import OrderCounts, Trust

_NAMED_GAMES = 5
_OWN_LOG = (
    "Only the host's word says who entered or withdrew, how the rounds were paired, and how the "
    "staff classified a result."
)


def combined(games: Mapping[str, Trust]) -> Trust:
    """From each game's, by its id."""
    orders: dict[str, OrderCounts] = {}
    for each in (each for game in games.values() for each in game.orders):
        total = orders.setdefault(each.player, OrderCounts(each.player))
        total.signed = dict(Counter(total.signed) + Counter(each.signed))
        total.unsigned += each.unsigned
    witnesses = dict.fromkeys(each for game in games.values() for each in game.witnesses)
    sentences = [*map(str, orders.values()), *_of_the_host(games), _OWN_LOG]
    return Trust(list(orders.values()), list(witnesses), sentences)


def _of_the_host(games: Mapping[str, Trust]) -> Iterator[str]:
    """Each sentence once, with its games unless it holds for all."""
    said: dict[str, list[str]] = {}
    for id, game in games.items():
        counts = set(map(str, game.orders))
        for sentence in (each for each in game.sentences if each not in counts):
            said.setdefault(sentence, []).append(id)
    for sentence, ids in said.items():
        which = f" ({listed(ids)})" * (len(ids) <= _NAMED_GAMES)
        yield f"In {counted(len(ids), 'game')}{which}: " * (len(ids) < len(games)) + sentence
