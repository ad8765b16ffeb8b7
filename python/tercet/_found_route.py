"""What `shortest_route` finds."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from tercet._tracks import Track

__all__ = ["Route"]

SHOWN_STOPS = 12


@dataclass(frozen=True, repr=False, kw_only=True)
class Route(Track):
    """What `shortest_route` finds. Stops are given by their rows, from 0.

    Where they have positions, it has a `line`, and is a GeoJSON feature by its `__geo_interface__`.

    Attributes:
        cost: The total: an int if the costs are of an integer type, or a file's are all whole; else a float.
        lower_bound: No route costs less than this.
        optimal: Whether the route is proven best.
        order: Each stop once, as served.
        walk: Every stop that is passed, the return included.
        names: The name of each row, if the stops have names; a graph's are its nodes.
    """

    cost: float
    lower_bound: float
    optimal: bool
    order: list[int]
    walk: list[int]
    names: list[Hashable] | None

    @property
    def named_order(self) -> list[Any]:
        """The names along `order`, or the rows where there are no names."""
        return self._named(self.order)

    @property
    def named_walk(self) -> list[Any]:
        """The names along `walk`. Of a graph, this is a path as NetworkX and OSMnx take one."""
        return self._named(self.walk)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self._feature({"cost": self.cost, "lower_bound": self.lower_bound, "optimal": self.optimal})

    def _named(self, rows: list[int]) -> list[Any]:
        return [row if self.names is None else self.names[row] for row in rows]

    def __repr__(self) -> str:
        shown = list(map(str, self.named_walk))
        if len(shown) > SHOWN_STOPS:
            shown[SHOWN_STOPS - 2 : -1] = [f"({len(shown) - SHOWN_STOPS + 1} more)"]
        proof = "optimal" if self.optimal else f"not proven, lower bound {self.lower_bound}"
        return f"<Route of cost {self.cost}, {proof}: {' -> '.join(shown)}>"
