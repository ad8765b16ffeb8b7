"""Dask's graphs for the steps of `_chunks` and `_chunk_measures`. Arrays here have two or three axes, and cells."""

import itertools
import math
from collections.abc import Sequence
from functools import partial
from operator import getitem
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.delayed import Delayed, delayed
from dask.highlevelgraph import HighLevelGraph

from tercet import _chunk_measures, _chunks, _islands
from tercet._arguments import Array
from tercet._chunk_measures import Islands
from tercet._settings import Settings

# Constants are bound with `partial`, because Dask would search a tuple or a list for keys.
_Graph: TypeAlias = dict[Any, Any]

CONNECTIVITY_OF_THE_SEA = {4: 8, 8: 4, 6: 26, 18: 6, 26: 6}


def label(cells: da.Array, settings: Settings) -> tuple[da.Array, da.Array]:
    """The labels and the count."""
    if settings.fill_holes:
        cells, settings = filled(cells, settings)
    if settings.max_cells is None and settings.largest is None and not settings.clear_edge:
        return _label(cells, settings)
    labels, _ = _label(cells, settings._replace(min_cells=0))
    numbers = delayed(_new_labels)(
        labels.dtype, delayed(partial(_chunk_measures.kept, settings))(gather(cells, settings))
    )
    return _looked_up(labels, numbers, labels.dtype), da.from_delayed(numbers.max().astype(np.int64), (), np.int64)


def filled(cells: da.Array, settings: Settings) -> tuple[da.Array, Settings]:
    """The land with its holes filled, and the settings that are left for it."""
    sea = cells.map_blocks(partial(_chunks.sea_of, settings), meta=np.zeros((0,) * cells.ndim, bool))
    rest = settings._replace(above=None, below=None, equals=None, nodata=None, fill_holes=False)
    of_the_sea = rest.without_steps()._replace(connectivity=CONNECTIVITY_OF_THE_SEA[settings.connectivity])
    is_land = delayed(_land_and_holes)(gather(sea, of_the_sea))
    return _looked_up(_label(sea, of_the_sea)[0], is_land, np.dtype(bool)), rest


def gather(
    cells: da.Array,
    settings: Settings,
    keywords: dict[str, Any] | None = None,
    cell_size: Sequence[float] = (1, 1),
    values: da.Array | None = None,
    near_nodata: da.Array | None = None,
) -> Delayed:
    """All `Islands`. The two arrays have the chunks of `cells`; see `_chunk_measures.measure`."""
    grid = _chunks.Grid(cells.chunks, settings)
    graph, surveys, links = _surveys_and_links(cells, settings._replace(min_cells=0), grid)
    token = tokenize(surveys, keywords, cell_size, values, near_nodata)
    pieces, gathered = f"islands-measure-{token}", f"islands-gather-{token}"
    arrays = (cells, values, near_nodata)
    for index, place in enumerate(grid.places):
        chunks = (None if array is None else (array.name, *grid.block(place)) for array in arrays)
        graph[pieces, index] = (partial(_chunk_measures.measure, settings, keywords or {}), (surveys, index), *chunks)
    each = [[(name, index) for index in range(len(grid.places))] for name in (pieces, links)]
    graph[gathered] = (partial(_chunk_measures.gather, settings, grid, cell_size), *each)
    return Delayed(gathered, _on_top_of([array for array in arrays if array is not None], gathered, graph))


def near_nodata(cells: da.Array, settings: Settings) -> da.Array:
    """Whether each cell has no data, or shares a side with one that has none. No chunk may be empty."""
    flags = cells.map_blocks(
        partial(_chunk_measures.is_nodata, settings.nodata), meta=np.zeros((0,) * cells.ndim, bool)
    )
    wraps = _chunks.Grid(cells.chunks, settings).wraps
    boundary = {axis: "periodic" if wraps[axis] else 0 for axis in range(cells.ndim)}
    near: da.Array = flags.map_overlap(_chunk_measures.widened, depth=1, boundary=boundary, dtype=bool)
    return near


def without_nodata(cells: da.Array, settings: Settings) -> da.Array:
    masked: da.Array = cells.map_blocks(partial(_masked, settings.nodata), dtype=cells.dtype)
    return masked


def _surveys_and_links(cells: da.Array, settings: Settings, grid: _chunks.Grid) -> tuple[_Graph, str, str]:
    """Labelling and measuring give these tasks the same names, and so share them."""
    token = tokenize(cells, tuple(settings.without_steps()), settings.min_cells)
    surveys, rims, links = (f"islands-{stage}-{token}" for stage in ("survey", "rim", "link"))
    graph: _Graph = {}
    for index, place in enumerate(grid.places):
        ahead = grid.ahead(place)
        graph[surveys, index] = (partial(_chunks.survey, settings, grid.sides(place)), (cells.name, *grid.block(place)))
        graph[rims, index] = (getitem, (surveys, index), 1)
        others = [(rims, other) for other in ahead.values()]
        graph[links, index] = (partial(_chunks.link, settings, list(ahead)), (rims, index), others)
    return graph, surveys, links


def _label(cells: da.Array, settings: Settings) -> tuple[da.Array, da.Array]:
    """Of the filters, this knows only `min_cells`, and so needs no memory for each island."""
    grid = _chunks.Grid(cells.chunks, settings)
    dtype = np.dtype(np.int32 if _most_islands(cells.shape, settings) <= _islands.LARGEST_INT32 else np.int64)
    graph, surveys, links = _surveys_and_links(cells, settings, grid)
    token = tokenize(surveys, dtype)
    bodies, joined, numbers, labels, count = (
        f"islands-{stage}-{token}" for stage in ("body", "join", "numbers", "labels", "count")
    )
    for index, place in enumerate(grid.places):
        graph[bodies, index] = (getitem, (surveys, index), 0)
        graph[numbers, index] = (partial(_numbers_of, index), joined)
        paint = partial(_chunks.paint, settings, dtype)
        graph[(labels, *grid.block(place))] = (paint, (bodies, index), (numbers, index))
    neighbours = [list(grid.ahead(place).values()) for place in grid.places]
    join = partial(_chunks.join, settings.min_cells, grid.lengths, neighbours)
    graph[joined] = (join, [(links, index) for index in range(len(grid.places))])
    for block in itertools.product(*map(range, cells.numblocks)):
        shape = tuple(along[index] for along, index in zip(cells.chunks, block, strict=True))
        graph.setdefault((labels, *block), (partial(np.zeros, shape, dtype),))

    lazy_labels = da.Array(_on_top_of([cells], labels, graph), labels, cells.chunks, dtype)
    count_graph = _on_top_of([lazy_labels], count, {(count,): (getitem, joined, 0)})
    return lazy_labels, da.Array(count_graph, count, (), np.int64)


def _on_top_of(sources: list[Any], name: str, graph: _Graph) -> HighLevelGraph:
    return HighLevelGraph.from_collections(name, graph, sources)


def _looked_up(labels: da.Array, table: Delayed, dtype: np.dtype[Any]) -> da.Array:
    """Each label's entry in `table`."""
    name = f"islands-lookup-{tokenize(labels, table.key)}"
    blocks = itertools.product(*map(range, labels.numblocks))
    graph = {(name, *block): (np.take, table.key, (labels.name, *block)) for block in blocks}
    return da.Array(_on_top_of([labels, table], name, graph), name, labels.chunks, dtype)


def _new_labels(dtype: np.dtype[Any], is_kept: Array) -> Array:
    return np.append(0, np.cumsum(is_kept) * is_kept).astype(dtype)


def _land_and_holes(seas: Islands) -> Array:
    """By the labels of the sea, in which land is 0."""
    return np.append(True, ~(seas.is_on_edge | seas.winds))


def _masked(nodata: float | None, chunk: Array) -> Array:
    return np.ma.MaskedArray(chunk, _chunk_measures.is_nodata(nodata, chunk))


def _numbers_of(index: int, joined: tuple[object, list[_chunks.Numbers]]) -> _chunks.Numbers:
    return joined[1][index]


def _most_islands(shape: tuple[int, ...], settings: Settings) -> int:
    if settings.by_value:
        return math.prod(shape)
    if settings.connectivity in (8, 26):
        return math.prod((length + 1) // 2 for length in shape)
    return (math.prod(shape) + 1) // 2
