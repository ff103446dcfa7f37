"""Cheapest paths, for any rule about what a step costs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import Generic, TypeVar

Node = TypeVar("Node", str, tuple[str, int])


@dataclass(frozen=True)
class Reach(Generic[Node]):
    cost: dict[Node, int]
    previous: dict[Node, Node]

    def path(self, goal: Node) -> list[Node]:
        """From a start to `goal`, both included."""
        path = [goal]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return path[::-1]


def explore(
    starts: Mapping[Node, int],
    steps: Callable[[Node], Iterable[tuple[Node, int]]],
    limit: float = float("inf"),
) -> Reach[Node]:
    """Everything within `limit`. Ties go to the lower node, so that every audit agrees."""
    cost = {node: spent for node, spent in starts.items() if spent <= limit}
    previous: dict[Node, Node] = {}
    queue = [(spent, node) for node, spent in cost.items()]
    heapify(queue)
    while queue:
        spent, node = heappop(queue)
        if spent > cost[node]:
            continue
        for onward, price in steps(node):
            total = spent + price
            if total <= limit and (onward not in cost or total < cost[onward]):
                cost[onward] = total
                previous[onward] = node
                heappush(queue, (total, onward))
    return Reach(cost, previous)
