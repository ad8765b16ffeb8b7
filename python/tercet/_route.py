"""The shortest route through the stops of a table of costs."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from tercet import _native
from tercet._arguments import flag, seconds, thread_count, whole
from tercet._errors import InputTypeError
from tercet._files import LIST, STOPS, Path, as_file, given
from tercet._stops import as_frame, as_list, in_file, in_frame, read_table

__all__ = ["Route", "shortest_route"]

SHOWN_STOPS = 12


@dataclass(frozen=True, repr=False, kw_only=True)
class Route:
    """What `shortest_route` finds. Stops are given by their rows, from 0.

    Attributes:
        cost: The total: an int if the costs are of an integer type, or a file's are all whole; else a float.
        lower_bound: No route costs less than this.
        optimal: Whether the route is proven best.
        order: Each stop once, as served.
        walk: Every stop that is passed, the return included.
        names: The name of each row, if the costs are a pandas table or a file that has names.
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
    """The checked options. The input decides what is None."""

    start: int | str | None
    any_start: bool
    end: int | str | None
    round_trip: bool | None
    revisit: bool | None
    visit: list[int | str] | None
    seconds: float
    seed: int
    threads: int


class _Default(int):
    """A default that a file may overrule, and that must be told from the same value given."""

    def __repr__(self) -> str:
        return int.__repr__(self) if self is FIRST else str(bool(self))


FIRST: Any = _Default(0)
NO: Any = _Default(False)
YES: Any = _Default(True)


def shortest_route(
    costs: ArrayLike | Path,
    start: Hashable | None = FIRST,
    end: Hashable | None = None,
    round_trip: bool = NO,
    revisit: bool = YES,
    time_limit: float | None = 10,
    *,
    visit: Iterable[Hashable] | None = None,
    seed: int = 0,
    threads: int | None = None,
    column: Mapping[str, str | int] | None = None,
    cost: str | None = None,
    undirected: bool | None = None,
    format: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    index: bool | None = None,
    sheet: str | None = None,
) -> Route:
    """Finds the cheapest way through all stops, with a proof or a lower bound.

    Args:
        costs: A square table, `costs[from, to]`. NaN, infinity, None and a masked cell are no road.
            The diagonal is ignored. The columns of a pandas table are matched to its rows by name.
            Or a pandas table of roads or places, whose headings are read as a file's are.
            Or the path of any file that `tercet route` reads, with that command's defaults: puzzle
            text gives its start, and TSPLIB is a round trip without revisits.
        start: A stop, by its row or its name; the first by default, None for whichever is best. If the
            names are whole numbers, a number is a name, though a 0 that names no stop is the first row.
        end: The stop to end at; None for whichever is best.
        round_trip: Return to the start.
        revisit: The route may pass a stop more than once.
        time_limit: Seconds, after which the best route so far is returned. None waits for the proof.
        visit: Only these stops, the start and the end must be visited. Others may be passed through.
        seed: The seed of the search's random choices.
        threads: The most threads to use; all cores by default. No proven cost depends on it.
        column: The heading, or the number from 1, of a role's column: `{"lat": "Breite", "name": 1}`.
        cost: The column of an edge list that holds the costs; for a matrix response, durations or distances.
        undirected: Each line of an edge list, or cell of a file's table, runs both ways.
        format, encoding, separator, decimal, header, index, sheet: As the command's flags of these
            names; by default they are found from the file's content.

    Raises:
        NoRouteError: It is proven that no route exists.
        OutOfTimeError: The time ran out before any route was found.
        InputError, InputTypeError: The table, the file or an option cannot be used.

    Warns:
        TercetWarning: For each note that the command would print.

    >>> route = shortest_route([[0, 1, 2], [1, 0, 50], [9, 50, 0]])
    >>> route
    <Route of cost 4, optimal: 0 -> 1 -> 0 -> 2>
    >>> route.order
    [0, 1, 2]
    """
    of_list, of_text = (column, cost, undirected, format), (encoding, separator, decimal, header, index, sheet)
    frame = as_frame(costs)
    if frame is None:
        file = as_file(costs, STOPS, of_list + of_text)
    else:
        as_file(frame, STOPS[len(LIST) :], of_text)  # Refuses the keywords that only text has.
        file = as_list(frame, given(LIST, of_list))
    if visit is not None and (isinstance(visit, str | bytes) or not isinstance(visit, Iterable)):
        raise InputTypeError(f"visit must be a list of stops, not {visit!r}")
    visits = None if visit is None else list(visit)

    def request(stop: Callable[[Any, str], int | str]) -> Request:
        return Request(
            start=None if start is None or start is FIRST else stop(start, "start"),
            any_start=start is None,
            end=None if end is None else stop(end, "end"),
            round_trip=None if round_trip is NO else flag(round_trip, "round_trip"),
            revisit=None if revisit is YES else flag(revisit, "revisit"),
            visit=None if visits is None else [stop(each, "visit") for each in visits],
            seconds=seconds(time_limit),
            seed=whole(seed, "seed"),
            threads=thread_count(threads),
        )

    found = file and _native.route_of_file(file, request(in_file if frame is None else in_frame))
    if found:
        answer, is_whole, names = found
    else:
        if frame is not None:
            as_file(frame, LIST, of_list)  # Refuses the keywords that only a list has.
        table, mask, labels = read_table(costs)
        answer = _native.shortest_route(table, mask, labels.texts(), request(labels.stop))
        is_whole, names = table.dtype.kind != "f", labels.names
    total, bound, optimal, order, walk = answer
    number = int if is_whole else float
    return Route(cost=number(total), lower_bound=number(bound), optimal=optimal, order=order, walk=walk, names=names)
