"""Labels for rasters and volumes that outgrow one machine. Install it with `tercet[dask]`."""

import inspect
import itertools
import math
import os
from collections.abc import Iterable
from functools import partial
from operator import getitem
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tercet import _chunks, _islands, _native
from tercet._arguments import Array, has_masked_rows, numbers_and_mask
from tercet._errors import InputError
from tercet._files import File, Path, as_file
from tercet._settings import Number, Settings, Wrap, checked

try:
    import dask.array as da
    from dask.base import tokenize
    from dask.delayed import delayed
    from dask.highlevelgraph import HighLevelGraph
except ImportError as error:
    raise ImportError("tercet.dask needs Dask: pip install 'tercet[dask]'") from error

__all__ = ["label_islands"]

_Place: TypeAlias = tuple[int, ...]
_Graph: TypeAlias = dict[Any, Any]


def label_islands(
    mask: da.Array | ArrayLike | Path,
    connectivity: int | None = None,
    *,
    above: Number | None = None,
    below: Number | None = None,
    equals: Number | Iterable[Number] | None = None,
    nodata: Number | None = None,
    by_value: bool = False,
    wrap: Wrap | None = None,
    min_cells: int = 0,
    threads: int | None = 1,
    **reading: Any,
) -> tuple[da.Array, da.Array]:
    """`tercet.label_islands` for a Dask array: the same labels, whatever the chunks.

    The arguments are those of `tercet.count_islands`, but `threads` is for each task. A path
    is counted at once, and labelled later in one task, so its labels must fit one worker.

    Returns:
        The labels, in the chunks of `mask`, and the count as an array of no dimensions. Both are
        lazy; compute them in one call, or the input is read twice. Labels are int32, or int64 if
        an array of this shape could hold too many islands for that.

    >>> import dask
    >>> mask = da.from_array([[1, 0, 0, 1], [0, 1, 0, 0]], chunks=1)
    >>> labels, count = dask.compute(*label_islands(mask))
    >>> labels.tolist(), int(count)
    ([[1, 0, 0, 2], [0, 1, 0, 0]], 2)
    """
    options = (connectivity, above, below, equals, nodata, by_value, wrap, min_cells, threads)
    inspect.signature(_islands.label_islands).bind(mask, **reading)  # Refuses an unknown keyword.
    if file := as_file(mask, tuple(reading), tuple(reading.values())):
        settings = checked(None, *options)
        return _of_file(file, settings, *_native.survey_file(file, settings, label=False)[:2])
    mask = np.ma.asarray(mask) if has_masked_rows(mask) else mask
    cells = mask if isinstance(mask, da.Array) else da.asanyarray(mask)
    numbers_and_mask(np.empty(0, cells.dtype), "mask")
    settings = checked(cells.ndim, *options)
    if any(map(math.isnan, cells.shape)):
        raise InputError("the sizes of the chunks are unknown: call compute_chunk_sizes() on the array first")
    if cells.size == 0:
        return da.zeros(cells.shape, dtype=np.int32, chunks=cells.chunks), da.zeros((), dtype=np.int64)
    if cells.ndim == 1:
        labels, count = _label(cells[np.newaxis], settings)
        return labels[0], count
    return _label(cells, settings)


def _of_file(file: File, settings: Settings, count: int, shape: list[int]) -> tuple[da.Array, da.Array]:
    # The count has given the warnings, and a worker may stand in another folder.
    task = delayed(_label_file)({**file, "path": os.path.abspath(file["path"]), "is_quiet": True}, settings)
    dtype = np.int32 if count <= _islands.LARGEST_INT32 else np.int64
    return da.from_delayed(task, tuple(shape), dtype), da.from_array(np.array(count, np.int64))


def _label_file(file: File, settings: Settings) -> Array:
    _, shape, flat = _native.survey_file(file, settings, label=True)
    return flat.reshape(shape)


def _label(cells: da.Array, settings: Settings) -> tuple[da.Array, da.Array]:
    grid = _Grid(cells.chunks, settings)
    dtype = np.dtype(np.int32 if _most_islands(cells.shape, settings) <= _islands.LARGEST_INT32 else np.int64)
    token = tokenize(cells, tuple(settings), dtype)
    surveys, bodies, rims, links, joined, numbers, labels, count = (
        f"islands-{stage}-{token}" for stage in ("survey", "body", "rim", "link", "join", "numbers", "labels", "count")
    )

    # Constants are bound with `partial`, because Dask would search a tuple or a list for keys.
    graph: _Graph = {}
    neighbours = []
    for index, place in enumerate(grid.places):
        block, ahead = grid.block(place), grid.ahead(place)
        neighbours.append(list(ahead.values()))
        graph[surveys, index] = (partial(_chunks.survey, settings, grid.sides(place)), (cells.name, *block))
        graph[bodies, index] = (getitem, (surveys, index), 0)
        graph[rims, index] = (getitem, (surveys, index), 1)
        others = [(rims, other) for other in ahead.values()]
        graph[links, index] = (partial(_chunks.link, settings, list(ahead)), (rims, index), others)
        graph[numbers, index] = (partial(_numbers_of, index), joined)
        graph[(labels, *block)] = (partial(_chunks.paint, settings, dtype), (bodies, index), (numbers, index))
    join = partial(_chunks.join, settings.min_cells, grid.lengths, neighbours)
    graph[joined] = (join, [(links, index) for index in range(len(grid.places))])
    for block in itertools.product(*map(range, cells.numblocks)):
        shape = tuple(along[index] for along, index in zip(cells.chunks, block, strict=True))
        graph.setdefault((labels, *block), (partial(np.zeros, shape, dtype),))

    lazy_labels = da.Array(_on_top_of(cells, labels, graph), labels, cells.chunks, dtype)
    count_graph = _on_top_of(lazy_labels, count, {(count,): (getitem, joined, 0)})
    return lazy_labels, da.Array(count_graph, count, (), np.int64)


class _Grid:
    """The chunks that are not empty, and which of them touch."""

    def __init__(self, chunks: tuple[tuple[int, ...], ...], settings: Settings) -> None:
        self.lengths = [[length for length in along if length] for along in chunks]
        self._blocks = [[block for block, length in enumerate(along) if length] for along in chunks]
        self._counts = [len(along) for along in self.lengths]
        self._wraps = (False, settings.wrap_y, settings.wrap_x)[-len(chunks) :]
        still = (0,) * len(chunks)
        self._ways_ahead = [way for way in _chunks.steps(len(chunks), settings.connectivity) if way > still]
        self.places = list(itertools.product(*map(range, self._counts)))

    def block(self, place: _Place) -> _Place:
        """Dask's index of a chunk, which counts the empty ones too."""
        return tuple(along[index] for along, index in zip(self._blocks, place, strict=True))

    def sides(self, place: _Place) -> list[_chunks.Side]:
        """The sides of a chunk that something lies against."""
        ends = ((0, -1), (-1, 1))
        return [(axis, end) for axis, at in enumerate(place) for end, step in ends if self._has(axis, at + step)]

    def ahead(self, place: _Place) -> dict[_chunks.Step, int]:
        """Half of a chunk's neighbours, as indexes of `places`. To the other half, it lies ahead."""
        found = {}
        for way in self._ways_ahead:
            there = [at + step for at, step in zip(place, way, strict=True)]
            if all(itertools.starmap(self._has, enumerate(there))):
                found[way] = int(np.ravel_multi_index(there, self._counts, mode="wrap"))
        return found

    def _has(self, axis: int, index: int) -> bool:
        return self._wraps[axis] or 0 <= index < self._counts[axis]


def _on_top_of(source: Any, name: str, graph: _Graph) -> HighLevelGraph:
    return HighLevelGraph.from_collections(name, graph, [source])


def _numbers_of(index: int, joined: tuple[object, list[_chunks.Numbers]]) -> _chunks.Numbers:
    return joined[1][index]


def _most_islands(shape: tuple[int, ...], settings: Settings) -> int:
    if settings.by_value:
        return math.prod(shape)
    if settings.connectivity in (8, 26):
        return math.prod((length + 1) // 2 for length in shape)
    return (math.prod(shape) + 1) // 2
