"""Roads as other libraries hold them: SciPy's sparse arrays, and the graphs of NetworkX and OSMnx.

Neither is imported here: whoever has such an object has imported its library.
"""

import inspect
import numbers
import sys
import warnings
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from itertools import chain, compress
from typing import Any, TypeAlias

import numpy as np

from tercet._arguments import Array, numbers_and_mask
from tercet._errors import InputError, InputTypeError, TercetWarning
from tercet._stops import Arrays, Labels, as_frame, readable

# The name of an attribute of the edges, or as in NetworkX a function of an edge's ends and attributes.
Weight: TypeAlias = str | Callable[[Any, Any, Any], float | None]

MAX_STOPS = 4_000_000
# The attributes that are costs without being named, the preferred first, with the units that OSMnx gives them.
USUAL_COSTS = {"weight": None, "travel_time": "s", "length": "m"}
EDGE_KEY = ["u", "v", "key"]


def is_sparse(costs: object) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(costs))


def is_graph(costs: object) -> bool:
    return isinstance(costs, getattr(sys.modules.get("networkx"), "Graph", ()))


def is_osmnx_edges(costs: Any) -> bool:
    """A frame as `graph_to_gdfs` gives it, or with that index as its first columns."""
    return as_frame(costs) is not None and EDGE_KEY in (list(costs.index.names), list(costs.columns[:3]))


def read_sparse(matrix: Any, undirected: bool) -> tuple[Arrays, Labels]:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"costs must be a square table, but its shape is {matrix.shape}")
    count = _checked_count(matrix.shape[0])
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    # Zeros fill up the blocks of this format. SciPy itself drops those that fill up diagonals.
    if getattr(matrix, "blocksize", (1, 1)) != (1, 1):
        rows.eliminate_zeros()
    roads = rows.tocoo()
    ends = np.array([roads.row, roads.col], np.uint32)
    return Arrays(count, None, _costs(roads.data, "costs"), ends=ends, undirected=undirected), Labels(count, None)


def read_graph(graph: Any, cost: Weight | None, undirected: bool) -> tuple[Arrays, Labels]:
    nodes = list(graph)
    labels = Labels(_checked_count(len(nodes)), nodes, takes_rows=False)
    ends, edges = _edges(graph, labels.row_of, each_parallel=not callable(cost))
    if cost is None:
        cost = _usual_cost(set(chain.from_iterable(edges)), edges)
    if cost is None:
        values: list[Any] = [1] * len(edges)
    elif callable(cost):
        values = [cost(nodes[tail], nodes[head], edge) for tail, head, edge in zip(*ends.tolist(), edges, strict=True)]
        # As in NetworkX, None hides an edge.
        ends = ends[:, [value is not None for value in values]]
        values = [value for value in values if value is not None]
    else:
        values = [edge.get(cost) for edge in edges]
        if lacking := [road for road, value in enumerate(values) if value is None]:
            tail, head = ends[:, lacking[0]]
            raise _lack(cost, len(lacking) == len(edges), nodes[tail], nodes[head], edges[lacking[0]])
    crs = graph.graph.get("crs")
    positions, on_globe = _positions([data for _, data in graph.nodes(data=True)], crs)
    arrays = Arrays(
        stops=labels.count,
        names=labels.texts(),
        costs=_costs(values, f"the edges' {cost!r}" if isinstance(cost, str) else "the edges' costs"),
        ends=ends,
        undirected=undirected,
        positions=positions,
        on_globe=on_globe,
        unit=USUAL_COSTS.get(cost) if crs is not None and isinstance(cost, str) else None,
    )
    return arrays, labels


def read_osmnx_edges(frame: Any, cost: str | None, undirected: bool) -> tuple[Arrays, Labels]:
    """Each way of a street has a row of its own there, so `oneway` has nothing to add."""
    if list(frame.index.names) == EDGE_KEY:
        frame = frame.reset_index()
    codes, nodes = sys.modules["pandas"].factorize(frame[["u", "v"]].to_numpy().ravel())
    if (codes < 0).any():
        raise InputError("a road needs a stop at each end, but a u or a v is missing")
    labels = Labels(_checked_count(len(nodes)), nodes.tolist(), takes_rows=False)
    first = frame.iloc[0].drop(EDGE_KEY).to_dict()
    cost = _usual_cost(first, [first]) if cost is None else cost
    is_lacking = frame[cost].isna().to_numpy() if cost in frame else np.ones(len(frame), bool)
    if is_lacking.any():
        edge = frame.iloc[is_lacking.argmax()].dropna().to_dict()
        raise _lack(cost or "length", bool(is_lacking.all()), edge.pop("u"), edge.pop("v"), edge)
    costs, ends = _costs(frame[cost], f"the edges' {cost!r}"), codes.reshape(-1, 2).T.astype(np.uint32)
    unit = USUAL_COSTS.get(cost or "")
    return Arrays(labels.count, labels.texts(), costs, ends=ends, undirected=undirected, unit=unit), labels


def _edges(graph: Any, row_of: Mapping[Hashable, int], each_parallel: bool) -> tuple[Array, list[Any]]:
    """The ends and the attributes of each way along an edge that is no loop.

    It makes no object for an edge, which takes `graph.edges` several times as long.
    """
    tails, around = zip(*graph.adjacency(), strict=True)
    heads = np.fromiter(map(row_of.__getitem__, chain.from_iterable(around)), np.uint32)
    ends = np.stack([np.array([row_of[tail] for tail in tails], np.uint32).repeat(list(map(len, around))), heads])
    edges = [edge for neighbours in around for edge in neighbours.values()]
    if graph.is_multigraph() and each_parallel:
        ends = ends.repeat(list(map(len, edges)), axis=1)
        edges = [edge for parallel in edges for edge in parallel.values()]
    is_road = ends[0] != ends[1]
    return ends[:, is_road], list(compress(edges, is_road.tolist()))


def _checked_count(count: int) -> int:
    if count == 0:
        raise InputError("there are no stops to visit")
    if count > MAX_STOPS:
        raise InputError(f"{count:,} stops are past the limit of {MAX_STOPS:,}")
    return count


def _costs(values: Any, name: str) -> Array:
    if isinstance(values, list) and {list, tuple, np.ndarray} & set(map(type, values)):
        raise InputTypeError(f"{name} must be one number for each edge")
    return readable(numbers_and_mask(values, name)[0])


def _usual_cost(attributes: Collection[Hashable], edges: Iterable[Mapping[Any, Any]]) -> str | None:
    """The attribute that is the cost unless another is named. None if the edges have no number, and so count 1."""
    usual = [name for name in USUAL_COSTS if name in attributes]
    if usual == ["travel_time", "length"]:
        note = "took the edges' 'travel_time' as the cost; give cost='travel_time' to say so, or cost='length'"
        warnings.warn(note, TercetWarning, stacklevel=_level_of_caller())
    if usual:
        return usual[0]
    for edge in edges:
        if choices := _choices(edge):
            raise InputError(f"the edges have no 'weight', so say what their cost is: {choices}")
    return None


def _level_of_caller() -> int:
    """The `stacklevel` of whoever called the public function, which reaches this module by ways of several lengths."""
    level, frame = 0, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


def _lack(cost: str, on_all: bool, tail: Hashable, head: Hashable, edge: Mapping[Any, Any]) -> InputError:
    cause = f"no edge has {cost!r}" if on_all else f"some edges lack {cost!r}, such as that from {tail!r} to {head!r}"
    return InputError(f"{cause}; give it to each{f', or give {_choices(edge)}' if _choices(edge) else ''}")


def _choices(edge: Mapping[Any, Any]) -> str:
    names = [name for name, value in edge.items() if isinstance(value, numbers.Real) and not isinstance(value, bool)]
    return " or ".join(f"cost={name!r}" for name in names if name not in ("osmid", "key"))


def _positions(nodes: list[Mapping[str, Any]], crs: object) -> tuple[Array | None, bool]:
    """As the engine takes points, if every node has a position, and whether they are on the globe."""
    in_degrees = str(crs).lower() in ("epsg:4326", "ogc:crs84") or getattr(crs, "is_geographic", False)
    readings: list[tuple[Callable[[Any], Any], bool]] = [
        (lambda node: (node["y"], node["x"]) if in_degrees else (node["x"], node["y"]), in_degrees),
        (lambda node: (node["lat"], node["lon"]), True),
        (lambda node: node["pos"][:2], False),
    ]
    for position, on_globe in readings:
        try:
            positions = np.array(list(map(position, nodes)), np.float64)
        except (KeyError, IndexError, TypeError, ValueError):
            continue
        if positions.shape == (len(nodes), 2) and np.isfinite(positions).all():
            return positions, on_globe
    return None, False
