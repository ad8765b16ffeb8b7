"""What a route and a plan share: their stops and costs in any form, a map, and their files."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tercet._arguments import flag, listed
from tercet._errors import InputTypeError
from tercet._files import LIST, STOPS, File, Path, as_file, expanded, given, optional_path
from tercet._networks import Weight, is_graph, is_osmnx_edges, is_sparse, read_graph, read_osmnx_edges, read_sparse
from tercet._points import Places, Points, as_columns, as_points, is_geometry_alone
from tercet._sheets import as_sheet
from tercet._stops import Arrays, Labels, as_frame, as_list, read_table

Paths: TypeAlias = Path | Iterable[Path]


class Graph(Protocol):
    """A graph of NetworkX."""

    def is_directed(self) -> bool: ...


class Sparse(Protocol):
    """A sparse array or matrix of SciPy."""

    def tocsr(self) -> Any: ...


Costs: TypeAlias = ArrayLike | Path | Points | Places | Graph | Sparse


class Inputs(NamedTuple):
    """The costs are the sheet's own, or a file, or `arrays`. A route through arrays needs no sheet."""

    sheet: File | None
    costs: File | None = None
    arrays: Arrays | None = None
    fleet: File | None = None


class Extras(NamedTuple):
    """A map, and the files to write."""

    roads: str | None
    by: str | None
    cost: str | None
    out: list[str]
    draw: list[str]
    matrix: str | None
    keep_columns: bool


def extras(
    roads: object, by: object, cost: object, out: object, draw: object, matrix: object, keep_columns: object
) -> Extras | None:
    if roads is by is out is draw is matrix is None and keep_columns is False:
        return None
    words = given(("by", "cost"), (by, None if roads is None else cost))
    return Extras(
        roads=optional_path(roads, "roads"),
        by=words.get("by"),
        cost=words.get("cost"),
        out=_paths(out, "out"),
        draw=_paths(draw, "draw"),
        matrix=optional_path(matrix, "matrix"),
        keep_columns=flag(keep_columns, "keep_columns"),
    )


def one_cost(cost: Weight | None, weight: Weight | None) -> Weight | None:
    if cost is not None and weight is not None:
        raise InputTypeError("weight is another name for cost: give only one of them")
    if not (weight is None or isinstance(weight, str) or callable(weight)):
        raise InputTypeError(f"weight must be a string or a function, not {weight!r}")
    return weight if cost is None else cost


def is_path(source: object) -> bool:
    return isinstance(source, str | os.PathLike)


def in_order(stops: object, name: str) -> list[Any]:
    if isinstance(stops, set | frozenset | Mapping):
        raise InputTypeError(f"{name} must be a list of stops in order, not a {type(stops).__name__}")
    return listed(stops, name)


def keywords_for(sources: tuple[object, ...], of_list: tuple[object, ...], of_text: tuple[object, ...]) -> File:
    """What is said of how to read the `sources`. Only a path among them has text to say anything of."""
    if not any(map(is_path, sources)):
        as_file(sources, STOPS[len(LIST) :], of_text)
    column, cost, undirected, format = of_list
    # A graph takes its cost, which may be a function, itself.
    return given(STOPS, (column, None if any(map(is_graph, sources)) else cost, undirected, format, *of_text))


def sheet_of(source: Any, name: str, keywords: File, for_map: bool = False) -> File:
    """A path, or else the text of a table in memory."""
    if is_path(source):
        return {**keywords, "path": expanded(source)}
    if (points := as_points(source, for_map)) is None:
        return as_sheet(source, name, keywords, for_map)
    # What else might be degrees is known not to be.
    known = {"format": "points"} if isinstance(points, Points) else {}
    return as_sheet(as_columns(points), name, {**known, **keywords}, for_map)


def beside_costs(stops: Any, costs: Any, keywords: File, cost: Weight | None, for_map: bool) -> Inputs:
    """A sheet of stops, with any costs as a file or as arrays."""
    sheet = sheet_of(stops, "stops", keywords, for_map)
    if costs is None or is_path(costs):
        return Inputs(sheet, None if costs is None else {**keywords, "path": expanded(costs)})
    if as_frame(costs) is not None and not takes_arrays(costs):
        of_roads: File = {name: keywords[name] for name in ("cost", "undirected") if name in keywords}
        if file := as_list(costs, of_roads):
            return Inputs(sheet, {**keywords, **file, "name": "costs"})
    return Inputs(sheet, None, read_arrays(costs, cost, keywords.get("undirected"))[0])


def takes_arrays(frame: Any) -> bool:
    """Whether a frame need not be read as text, as it is OSMnx's edges or nothing but points."""
    return is_osmnx_edges(frame) or is_geometry_alone(frame)


def read_arrays(costs: Any, cost: Weight | None, undirected: object, for_map: bool = False) -> tuple[Arrays, Labels]:
    """Costs in memory that are no sheet: a graph, a sparse array, coordinates, or else a square table."""
    if type(costs) is np.ndarray and cost is undirected is None:
        return read_table(costs)
    both_ways = undirected is not None and flag(undirected, "undirected")
    if is_graph(costs):
        return read_graph(costs, cost if callable(cost) else given(("cost",), (cost,)).get("cost"), both_ways)
    if is_osmnx_edges(costs):
        return read_osmnx_edges(costs, given(("cost",), (cost,)).get("cost"), both_ways)
    if is_sparse(costs) and cost is None:
        return read_sparse(costs, both_ways)
    if cost is not None or undirected is not None:
        option = "undirected" if cost is None else "cost"
        raise InputTypeError(f"{option} says how to read a file, a graph or a list of roads, but costs is none of them")
    if (points := as_points(costs, for_map)) is None:
        return read_table(costs)
    labels, on_globe = Labels(len(points), points.names), isinstance(points, Places)
    positions = points.xy if isinstance(points, Points) else np.column_stack([points.lat, points.lon])
    return Arrays(labels.count, labels.texts(), None, positions=positions, on_globe=on_globe), labels


def _paths(paths: object, name: str) -> list[str]:
    if paths is None:
        return []
    several = paths if isinstance(paths, Iterable) and not isinstance(paths, str | bytes) else [paths]
    return [path for each in several if (path := optional_path(each, name)) is not None]
