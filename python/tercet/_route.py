"""The shortest route through the stops of a table of costs."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from tercet import _native
from tercet._arguments import flag, listed, seconds, thread_count, whole
from tercet._errors import InputTypeError, NoRouteError
from tercet._files import LIST, STOPS, File, Path, as_file, given
from tercet._found_route import Route
from tercet._networks import Weight
from tercet._progress import OnProgress, Reporter
from tercet._stops import Stop, as_frame, as_list, earlier, in_file, in_frame
from tercet._tracks import locate, take_geography
from tercet._travel import (
    Costs,
    Extras,
    Inputs,
    Paths,
    beside_costs,
    extras,
    in_order,
    is_path,
    keywords_for,
    one_cost,
    read_arrays,
    takes_arrays,
)

__all__ = ["shortest_route"]


class Request(NamedTuple):
    """The checked options. The input decides what is None."""

    start: int | str | None
    any_start: bool
    end: int | str | None
    round_trip: bool | None
    revisit: bool | None
    visit: list[int | str] | None
    initial: tuple[list[Stop], bool] | None
    seconds: float
    seed: int
    threads: int
    extras: Extras | None


class _Default(int):
    """A default that a file may overrule, and that must be told from the same value given."""

    def __repr__(self) -> str:
        return int.__repr__(self) if self is FIRST else str(bool(self))


FIRST: Any = _Default(0)
NO: Any = _Default(False)
YES: Any = _Default(True)


def shortest_route(
    costs: Costs | None = None,
    start: Hashable | None = FIRST,
    end: Hashable | None = None,
    round_trip: bool = NO,
    revisit: bool = YES,
    time_limit: float | None = 10,
    *,
    visit: Iterable[Hashable] | None = None,
    initial: Route | Iterable[Hashable] | None = None,
    on_progress: OnProgress | None = None,
    stops: Any = None,
    roads: Path | None = None,
    by: str | None = None,
    out: Paths | None = None,
    draw: Paths | None = None,
    matrix: Path | None = None,
    keep_columns: bool = False,
    seed: int = 0,
    threads: int | None = None,
    column: Mapping[str, str | int] | None = None,
    cost: Weight | None = None,
    weight: Weight | None = None,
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
            Or `Points`, `Places` or a GeoSeries. Or a SciPy sparse array, whose stored entries are the
            roads. Or a NetworkX graph, whose nodes are the names.
            Or a pandas table of roads or places, whose headings are read as a file's are.
            Or the path of any file that `tercet route` reads, with that command's defaults: puzzle
            text gives its start, and TSPLIB is a round trip without revisits.
        start: A stop, by its row or its name; the first by default, None for whichever is best. If the
            names are whole numbers, a number is a name, though a 0 that names no stop is the first row.
            A graph takes only its nodes.
        end: The stop to end at; None for whichever is best.
        round_trip: Return to the start.
        revisit: The route may pass a stop more than once.
        time_limit: Seconds, after which the best route so far is returned. None waits for the proof.
        visit: Only these stops, the start and the end must be visited. Others may be passed through.
        initial: An earlier `Route`, or each stop to visit once, in order. The search starts from it, and
            the answer is never worse.
        on_progress: Is given a `Progress` a few times a second, and at the end. If it returns True,
            the search stops with the best route so far.
        stops: A sheet of the stops to visit, as `plan_routes` takes one. The `costs` are matched to it.
        roads: An OpenStreetMap PBF file. The costs are then the seconds between the places on that map.
        by: How to travel there: car (default), bike or foot.
        seed: The seed of the search's random choices.
        threads: The most threads to use; all cores by default. No proven cost depends on it.
        out: One path or several to write the route to: .csv, .json, .geojson, .gpx or .tour.
        draw: One path or several to draw it in: .svg or .html.
        matrix: Where to write the table of costs between the stops: .csv or .npy.
        keep_columns: Carry the sheet's other columns into those files.
        column: The heading, or the number from 1, of a role's column: `{"lat": "Breite", "name": 1}`.
        cost, weight: Two names for the column of an edge list, or the attribute of a graph's edges, that
            holds the costs; for a graph also a function, as in NetworkX. For a map or a matrix response,
            durations or distances.
        undirected: Each road of a list, a graph, a sparse array or a file's table runs both ways.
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
    reporter = None if on_progress is None else Reporter(on_progress)
    cost = one_cost(cost, weight)
    added = extras(roads, by, cost, out, draw, matrix, keep_columns)
    visits = None if visit is None else listed(visit, "visit")
    known = initial if initial is None or isinstance(initial, Route) else in_order(initial, "initial")

    def request(stop: Callable[[Any, str], int | str]) -> Request:
        return Request(
            start=None if start is None or start is FIRST else stop(start, "start"),
            any_start=start is None,
            end=None if end is None else stop(end, "end"),
            round_trip=None if round_trip is NO else flag(round_trip, "round_trip"),
            revisit=None if revisit is YES else flag(revisit, "revisit"),
            visit=None if visits is None else [stop(each, "visit") for each in visits],
            initial=None if known is None else _initial(known, stop),
            seconds=seconds(time_limit),
            seed=whole(seed, "seed"),
            threads=thread_count(threads),
            extras=added,
        )

    of_list, of_text = (column, cost, undirected, format), (encoding, separator, decimal, header, index, sheet)
    found, on_map = None, roads is not None
    if on_map and stops is None and isinstance(costs, Mapping):
        stops, costs = costs, None
    if stops is not None:
        inputs = beside_costs(stops, costs, keywords_for((stops, costs), of_list, of_text), cost, on_map)
        found = _native.shortest_route(inputs, request(in_frame), reporter, False)
    elif file := _own_sheet(costs, of_list, of_text, on_map):
        is_frame = "csv" in file
        try:
            found = _native.shortest_route(Inputs(file), request(in_frame if is_frame else in_file), reporter, is_frame)
        except NoRouteError as error:
            # NetworkX lists an undirected edge once, and the frame does not tell that it was one.
            if undirected is None and {"source", "target"} <= set(getattr(costs, "columns", ())):
                error.args = (f"{error}; if each road runs both ways, give undirected=True",)
            raise
        if not found:
            as_file(costs, LIST, of_list)  # Refuses the keywords that only a list has.
    if found:
        answer, is_whole, names, line, fields = found
    else:
        arrays, labels = read_arrays(costs, None if on_map else cost, undirected, on_map)
        found = _native.shortest_route(Inputs(None, None, arrays), request(labels.stop), reporter, False)
        assert found is not None
        answer, _, _, line, fields = found
        is_whole, names = arrays.costs is not None and arrays.costs.dtype.kind != "f" and not on_map, labels.names
    total, bound, optimal, order, walk = answer
    number = int if is_whole else float
    route = Route(cost=number(total), lower_bound=number(bound), optimal=optimal, order=order, walk=walk, names=names)
    if line is not None:
        locate(route, take_geography(json.loads(fields or "{}"), line))
    if reporter is not None:
        reporter.tell(route.cost, route.lower_bound, 0)
    return route


def _own_sheet(costs: Any, of_list: tuple[object, ...], of_text: tuple[object, ...], for_map: bool) -> File | None:
    """`costs` as a file, if it is a path, or a frame that may be a list."""
    if type(costs) is np.ndarray and as_file(costs, STOPS, of_list + of_text) is None:
        return None  # What follows would add a third to a small call.
    if costs is None:
        raise InputTypeError("give the costs, or stops that have positions")
    if is_path(costs):
        return as_file(costs, STOPS, of_list + of_text)
    as_file(costs, STOPS[len(LIST) :], of_text)  # Refuses the keywords that only text has.
    column, _, _, format = of_list
    is_text = as_frame(costs) is not None and (column is not None or format is not None or not takes_arrays(costs))
    if is_text and (file := as_list(costs, given(LIST, of_list), for_map)):
        return file
    as_file(costs, ("column", "format"), (column, format))
    return None


def _initial(known: Route | list[Any], stop: Callable[[Any, str], Stop]) -> tuple[list[Stop], bool]:
    """The stops, and whether they are a walk."""
    if isinstance(known, Route):
        return earlier(known.walk, known.names), True
    return [stop(each, "initial") for each in known], False
