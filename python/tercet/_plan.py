"""Routes for a fleet, under opening hours, loads and order."""

import json
import numbers
import sys
import warnings
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from tercet import _native
from tercet._arguments import flag, scalar, seconds, thread_count, whole
from tercet._errors import InputTypeError, TercetWarning
from tercet._files import Path, given
from tercet._networks import Weight
from tercet._progress import OnProgress, Reporter
from tercet._stops import Stop, earlier, in_frame
from tercet._timetables import Plan, from_json
from tercet._travel import (
    Costs,
    Extras,
    Paths,
    beside_costs,
    extras,
    in_order,
    keywords_for,
    one_cost,
    sheet_of,
)

__all__ = ["plan_routes"]


class Request(NamedTuple):
    """The checked options."""

    vehicles: int | None
    depot: int | str | None
    open: bool
    revisit: bool | None
    initial: list[tuple[str | None, list[Stop]]]
    seconds: float
    seed: int
    threads: int
    extras: Extras | None
    explain: bool


def plan_routes(
    stops: Any,
    costs: Costs | None = None,
    *,
    vehicles: Any = None,
    capacity: float | None = None,
    depot: Hashable | None = None,
    open: bool = False,
    roads: Path | None = None,
    by: str | None = None,
    speed: float | None = None,
    unit: str | None = None,
    revisit: bool | None = None,
    rounding: str | None = None,
    time_limit: float | None = 10,
    initial: Plan | Iterable[Any] | None = None,
    on_progress: OnProgress | None = None,
    seed: int = 0,
    threads: int | None = None,
    out: Paths | None = None,
    draw: Paths | None = None,
    matrix: Path | None = None,
    keep_columns: bool = False,
    explain: bool = False,
    column: Mapping[str, str | int | None] | None = None,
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
) -> Plan:
    """Serves as many stops as the rules allow with the least travel, with a proof or a lower bound.

    Args:
        stops: A pandas table, a dict of columns or a list of dicts, with a row for each stop and the
            depot first. Its headings are read as a file's are: a name, a position, and the rules `open`,
            `close`, `service`, `demand`, `pickup` and `after`. A time is a number, a text such as "8:30",
            a `datetime.time` or a timedelta. Or the path of any file that `tercet plan` reads.
            Or, for stops without rules, `Points`, `Places` or a GeoSeries.
        costs: The travel times, as anything that `shortest_route` takes. They are matched to the stops
            by name, else by order. Without them, the stops need positions.
        vehicles: How many there are. Or a table or a path with a row for each: name, capacity, shift,
            start, end. By default one, or what a VRPLIB file says.
        capacity: The most that a vehicle carries.
        depot: The name or the row of the stop where they start and end, if not the first.
        open: The routes need not return.
        roads: An OpenStreetMap PBF file, which gives the travel times between the places.
        by: How to travel there: car (default), bike or foot.
        speed: Kilometres an hour, along straight lines or over the distances of `costs`.
        unit: The unit of the costs, or of x and y, where they name none: s, min, h, m, km, mi or ft.
        revisit: Whether a leg may pass other stops; by default it may, but not in VRPLIB and SOP.
        rounding: For VRPLIB's coordinates: nearest, dimacs or exact.
        time_limit: Seconds, after which the best plan so far is returned. None waits for the proof.
        initial: An earlier `Plan`, or a list of stops for each vehicle, to start the search from. Stops
            that it lacks are inserted, and so are those at which it breaks a rule, with a warning.
        on_progress: Is given a `Progress` a few times a second, and at the end. If it returns True,
            the search stops with the best plan so far.
        seed: The seed of the search's random choices.
        threads: The most threads to use; all cores by default.
        out: One path or several to write the plan to: .csv, .json, .geojson, .gpx or .sol.
        draw: One path or several to draw it in: .svg or .html.
        matrix: Where to write the table of costs between the stops: .csv or .npy.
        keep_columns: Carry the sheet's other columns into those files.
        explain: Tell which windows and loads bind, in the plan's `explanation`.
        column: The heading, or the number from 1, of a role's column: `{"close": "Bis"}`. None leaves a rule unread.
        cost, weight: As in `shortest_route`.
        undirected, format, encoding, separator, decimal, header, index, sheet: As the command's flags.

    Raises:
        InputError, InputTypeError: A table, a file or an option cannot be used, or the rules contradict each other.

    Warns:
        TercetWarning: For each note that the command would print, and if stops are left out.

    >>> stops = {"name": ["Depot", "Mill", "Farm"], "close": [None, None, 4]}
    >>> plan = plan_routes(stops, [[0, 1, 2], [3, 0, 9], [1, 2, 0]], revisit=False)
    >>> plan
    <Plan of cost 7, optimal: 2 of 2 stops on 1 route>
    >>> plan.routes[0].stops, plan.routes[0].starts
    ([2, 1], [2, 4])
    """
    reporter = None if on_progress is None else Reporter(on_progress)
    cost = one_cost(cost, weight)
    of_list = (column, cost, undirected, format)
    keywords = keywords_for((stops, costs, vehicles), of_list, (encoding, separator, decimal, header, index, sheet))
    keywords |= given(("unit", "rounding", "capacity", "speed"), (unit, rounding, *_decimals(capacity, speed)))
    inputs = beside_costs(stops, costs, keywords, cost, roads is not None)
    is_count = isinstance(scalar(vehicles), numbers.Real)
    fleet = None if vehicles is None or is_count else sheet_of(vehicles, "vehicles", keywords)
    request = Request(
        vehicles=whole(vehicles, "vehicles", sys.maxsize) if is_count else None,
        depot=None if depot is None else in_frame(depot, "depot"),
        open=flag(open, "open"),
        revisit=None if revisit is None else flag(revisit, "revisit"),
        initial=[] if initial is None else _initial(initial),
        seconds=seconds(time_limit),
        seed=whole(seed, "seed"),
        threads=thread_count(threads),
        extras=extras(roads, by, cost, out, draw, matrix, keep_columns),
        explain=flag(explain, "explain"),
    )
    fields, text, omissions, explanation, lines = _native.plan_routes(inputs._replace(fleet=fleet), request, reporter)
    plan = from_json(json.loads(fields), (text + (omissions or "")).rstrip(), explanation, lines)
    if reporter is not None:
        reporter.tell(plan.cost, plan.lower_bound, len(plan.unserved))
    if omissions:
        warnings.warn(omissions.rstrip(), TercetWarning, stacklevel=2)
    return plan


def _initial(initial: Plan | Iterable[Any]) -> list[tuple[str | None, list[Stop]]]:
    """For each route any name of its vehicle, and its stops. A plain list of stops is the first vehicle's."""
    if isinstance(initial, Plan):
        return [(route.name, earlier(route.stops, initial.names)) for route in initial.routes]
    routes = in_order(initial, "initial")
    if all(isinstance(stop, str | numbers.Integral) for stop in routes):
        routes = [routes]
    return [(None, [in_frame(stop, "initial") for stop in in_order(route, "an initial route")]) for route in routes]


def _decimals(capacity: object, speed: object) -> list[str | None]:
    """As text, which keeps every decimal that was written."""
    values = {"capacity": scalar(capacity), "speed": scalar(speed)}
    for name, value in values.items():
        if value is not None and (isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal)):
            raise InputTypeError(f"{name} must be a number, not {value!r}")
    return [None if value is None else str(value) for value in values.values()]
