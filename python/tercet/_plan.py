"""Routes for a fleet, under opening hours, loads and order."""

import json
import numbers
import os
import sys
import warnings
from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from tercet import _native
from tercet._arguments import Array, Mask, flag, scalar, seconds, thread_count, whole
from tercet._errors import InputTypeError, TercetWarning
from tercet._files import LIST, STOPS, File, Path, as_file, expanded, given, optional_path
from tercet._sheets import as_sheet
from tercet._stops import as_frame, as_list, in_frame, read_table
from tercet._timetables import Plan, from_json

__all__ = ["plan_routes"]


class Request(NamedTuple):
    """The checked options. The costs are a file or a `table`, and the fleet a file or a count."""

    costs: File | None
    table: Array | None
    mask: Mask
    names: list[str] | None
    fleet: File | None
    vehicles: int | None
    depot: int | str | None
    open: bool
    revisit: bool | None
    seconds: float
    seed: int
    threads: int
    out: str | None
    draw: str | None
    explain: bool


def plan_routes(
    stops: Any,
    costs: ArrayLike | Path | None = None,
    *,
    vehicles: Any = None,
    capacity: float | None = None,
    depot: Hashable | None = None,
    open: bool = False,
    speed: float | None = None,
    unit: str | None = None,
    revisit: bool | None = None,
    rounding: str | None = None,
    time_limit: float | None = 10,
    seed: int = 0,
    threads: int | None = None,
    out: Path | None = None,
    draw: Path | None = None,
    explain: bool = False,
    column: Mapping[str, str | int | None] | None = None,
    cost: str | None = None,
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
        costs: The travel times, as anything that `shortest_route` takes. They are matched to the stops
            by name, else by order. Without them, the stops need positions.
        vehicles: How many there are. Or a table or a path with a row for each: name, capacity, shift,
            start, end. By default one, or what a VRPLIB file says.
        capacity: The most that a vehicle carries.
        depot: The name or the row of the stop where they start and end, if not the first.
        open: The routes need not return.
        speed: Kilometres an hour, along straight lines or over the distances of `costs`.
        unit: The unit of the costs, or of x and y, where they name none: s, min, h, m, km, mi or ft.
        revisit: Whether a leg may pass other stops; by default it may, but not in VRPLIB and SOP.
        rounding: For VRPLIB's coordinates: nearest, dimacs or exact.
        time_limit: Seconds, after which the best plan so far is returned. None waits for the proof.
        seed: The seed of the search's random choices.
        threads: The most threads to use; all cores by default.
        out: Where to write the plan, as .csv, .json, .geojson or .sol.
        draw: Where to draw it, as .svg.
        explain: Tell which windows and loads bind, in the plan's `explanation`.
        column: The heading, or the number from 1, of a role's column: `{"close": "Bis"}`. None leaves a rule unread.
        cost, undirected, format, encoding, separator, decimal, header, index, sheet: As the command's flags.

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
    of_list, of_text = (column, cost, undirected, format), (encoding, separator, decimal, header, index, sheet)
    keywords = given(STOPS, of_list + of_text)
    keywords |= given(("unit", "rounding", "capacity", "speed"), (unit, rounding, *_decimals(capacity, speed)))
    if not any(map(_is_path, (stops, costs, vehicles))):
        as_file(stops, STOPS[len(LIST) :], of_text)  # Refuses the keywords that only text has.
    file = _source(stops, "stops", keywords)
    costs_file, table, mask, names = _costs(costs, keywords)
    is_count = isinstance(scalar(vehicles), numbers.Real)
    request = Request(
        costs=costs_file and {**keywords, **costs_file},
        table=table,
        mask=mask,
        names=names,
        fleet=None if vehicles is None or is_count else _source(vehicles, "vehicles", keywords),
        vehicles=whole(vehicles, "vehicles", sys.maxsize) if is_count else None,
        depot=None if depot is None else in_frame(depot, "depot"),
        open=flag(open, "open"),
        revisit=None if revisit is None else flag(revisit, "revisit"),
        seconds=seconds(time_limit),
        seed=whole(seed, "seed"),
        threads=thread_count(threads),
        out=optional_path(out, "out"),
        draw=optional_path(draw, "draw"),
        explain=flag(explain, "explain"),
    )
    fields, text, omissions, explanation = _native.plan_routes(file, request)
    if omissions:
        warnings.warn(omissions.rstrip(), TercetWarning, stacklevel=2)
    return from_json(json.loads(fields), (text + (omissions or "")).rstrip(), explanation)


def _is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def _source(source: Any, name: str, keywords: File) -> File:
    return {**keywords, "path": expanded(source)} if _is_path(source) else as_sheet(source, name, keywords)


def _costs(costs: Any, keywords: File) -> tuple[File | None, Array | None, Mask, list[str] | None]:
    """A file, or else a square table with its mask and its names."""
    if costs is None or _is_path(costs):
        return None if costs is None else {"path": expanded(costs)}, None, None, None
    of_roads: File = {name: keywords[name] for name in ("cost", "undirected") if name in keywords}
    if as_frame(costs) is not None and (file := as_list(costs, of_roads)):
        return {**file, "name": "costs"}, None, None, None
    if of_roads:
        raise InputTypeError(f"{next(iter(of_roads))} says how to read a file or a list of roads, but costs is neither")
    table, mask, labels = read_table(costs)
    return None, table, mask, labels.texts()


def _decimals(capacity: object, speed: object) -> list[str | None]:
    """As text, which keeps every decimal that was written."""
    values = {"capacity": scalar(capacity), "speed": scalar(speed)}
    for name, value in values.items():
        if value is not None and (isinstance(value, bool) or not isinstance(value, numbers.Real | Decimal)):
            raise InputTypeError(f"{name} must be a number, not {value!r}")
    return [None if value is None else str(value) for value in values.values()]
