"""The shortest route through the stops of a table of costs."""

import math
import numbers
import sys
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tercet import _native
from tercet._arguments import flag, thread_count, whole
from tercet._errors import InputError, InputTypeError
from tercet._stops import read_table

__all__ = ["Route", "shortest_route"]

SHOWN_STOPS = 12


@dataclass(frozen=True, repr=False, kw_only=True)
class Route:
    """What `shortest_route` finds. Stops are given by their rows, from 0.

    Attributes:
        cost: The total: an int if the costs are of an integer type, or else a float.
        lower_bound: No route costs less than this.
        optimal: Whether the route is proven best.
        order: Each stop once, as served.
        walk: Every stop that is passed, the return included.
        names: The name of each row, if the costs are a pandas table that has names.
    """

    cost: float
    lower_bound: float
    optimal: bool
    order: list[int]
    walk: list[int]
    names: list[Hashable] | None

    def __repr__(self) -> str:
        shown = [str(stop if self.names is None else self.names[stop]) for stop in self.walk]
        if len(shown) > SHOWN_STOPS:
            shown[SHOWN_STOPS - 2 : -1] = [f"({len(shown) - SHOWN_STOPS + 1} more)"]
        proof = "optimal" if self.optimal else f"not proven, lower bound {self.lower_bound}"
        return f"<Route of cost {self.cost}, {proof}: {' -> '.join(shown)}>"


class Request(NamedTuple):
    """The checked options, for the engine."""

    start: int | None
    end: int | None
    round_trip: bool
    revisit: bool
    visit: list[int] | None
    seconds: float
    seed: int
    threads: int


def shortest_route(
    costs: ArrayLike,
    start: Hashable | None = 0,
    end: Hashable | None = None,
    round_trip: bool = False,
    revisit: bool = True,
    time_limit: float | None = 10,
    *,
    visit: Iterable[Hashable] | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Route:
    """Finds the cheapest way through all stops, with a proof or a lower bound.

    Args:
        costs: A square table, `costs[from, to]`. NaN, infinity, None and a masked cell are no road.
            The diagonal is ignored. The columns of a pandas table are matched to its rows by name.
        start: A stop, by its row or its name; None for whichever is best. If the names are whole
            numbers, a number is a name, though a 0 that names no stop is still the first row.
        end: The stop to end at; None for whichever is best.
        round_trip: Return to the start.
        revisit: The route may pass a stop more than once.
        time_limit: Seconds, after which the best route so far is returned. None waits for the proof.
        visit: Only these stops, the start and the end must be visited. Others may be passed through.
        seed: The seed of the search's random choices.
        threads: The most threads to use; all cores by default. No proven cost depends on it.

    Raises:
        NoRouteError: It is proven that no route exists.
        OutOfTimeError: The time ran out before any route was found.
        InputError, InputTypeError: The table or an option cannot be used.

    >>> route = shortest_route([[0, 1, 2], [1, 0, 50], [9, 50, 0]])
    >>> route
    <Route of cost 4, optimal: 0 -> 1 -> 0 -> 2>
    >>> route.order
    [0, 1, 2]
    """
    table, mask, stops = read_table(costs)
    first = None if start is None else stops.find(start, "start")
    last = None if end is None else stops.find(end, "end")
    if flag(round_trip, "round_trip") and last not in (None, first):
        raise InputError("a round trip ends at its start: give either end or round_trip")
    if visit is not None and (isinstance(visit, str | bytes) or not isinstance(visit, Iterable)):
        raise InputTypeError(f"visit must be a list of stops, not {visit!r}")
    request = Request(
        start=first,
        end=last,
        round_trip=bool(round_trip),
        revisit=flag(revisit, "revisit"),
        visit=None if visit is None else [stops.find(stop, "visit") for stop in visit],
        seconds=_seconds(time_limit),
        seed=whole(seed, "seed"),
        threads=thread_count(threads),
    )
    cost, bound, optimal, order, walk = _native.shortest_route(table, mask, stops.texts(), request)
    number = float if table.dtype.kind == "f" else int
    return Route(
        cost=number(cost), lower_bound=number(bound), optimal=optimal, order=order, walk=walk, names=stops.names
    )


def _seconds(time_limit: object) -> float:
    if time_limit is None:
        return math.inf
    if isinstance(time_limit, bool | np.bool_) or not isinstance(time_limit, numbers.Real):
        raise InputTypeError(f"time_limit must be a number of seconds or None, not {time_limit!r}")
    if time_limit < 0 or time_limit != time_limit:
        raise InputError(f"time_limit must be 0 seconds or more, not {time_limit}")
    return float(time_limit) if time_limit < sys.maxsize else math.inf
