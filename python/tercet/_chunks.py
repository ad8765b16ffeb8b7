"""Labelling chunk by chunk: the four steps that `_graphs` wires into a graph.

A *piece* is an island of one chunk alone. It is *open* if it reaches a face that another chunk, or
a wrapped edge, lies against. Each island is *led* by the piece that holds its first cell.

1. `survey` finds the pieces of a chunk.
2. `link` finds the open pieces that touch those of the chunks ahead.
3. `join` gathers open pieces into islands, and numbers the islands.
4. `paint` writes a chunk's labels.

An island's label is 1 plus the number of leaders that start before it. The pieces of a chunk are
already in that order, so `join` need not see the closed ones: only how many start in each row of
each chunk.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tercet import _native
from tercet._arguments import Array, numbers_and_mask
from tercet._islands import label
from tercet._settings import Settings, adapted

Step: TypeAlias = tuple[int, ...]
"""-1, 0 or 1 for each axis: the way from a cell, or a chunk, to a neighbour."""
Place: TypeAlias = tuple[int, ...]
"""Where a chunk lies among those that are not empty."""
Side: TypeAlias = tuple[int, int]
"""An axis, and 0 for its first face or -1 for its last."""

# Along how many axes at once a cell can step to a neighbour.
AXES_IN_A_STEP = {4: 1, 8: 2, 6: 1, 18: 2, 26: 3}
# Labels are looked up this many at a time, so that NumPy's copy of the indices stays in the cache.
SLAB_CELLS = 1 << 15


@dataclass
class Body:
    """What `paint` needs of a chunk. It waits for the join, so it is kept small."""

    shape: tuple[int, ...]
    cells: Array
    """The land at one bit a cell; by value, the number of each cell's piece."""
    started: Array
    """For each row, how many pieces have started by its end."""
    open_pieces: Array
    is_island: Array
    """A bit for each piece, from 0: whether it is closed, and large enough."""


@dataclass
class Census:
    """What `join` needs of a chunk. Its *islands* are those that lie wholly inside it."""

    islands_in_row: Array
    open_rows: Array
    """For each open piece, the row where it starts."""
    islands_before: Array
    """For each open piece, how many islands start to its left in that row."""
    open_cells: Array
    """The size of each open piece, if small islands are dropped."""


@dataclass
class Rim:
    """What `link` needs of a chunk."""

    faces: dict[Side, Array]
    """The open piece of each cell, from 1."""
    values: dict[Side, Array]
    """The value of each cell, if islands go by value."""
    census: Census


@dataclass
class Numbers:
    """What `join` tells a chunk."""

    leaders_before_row: Array
    open_labels: Array
    open_leads: Array


class Grid:
    """The chunks that are not empty, and which of them touch."""

    def __init__(self, chunks: tuple[tuple[int, ...], ...], settings: Settings) -> None:
        self.lengths = [[length for length in along if length] for along in chunks]
        self._blocks = [[block for block, length in enumerate(along) if length] for along in chunks]
        self._counts = [len(along) for along in self.lengths]
        self.wraps = (False, settings.wrap_y, settings.wrap_x)[-len(chunks) :]
        still = (0,) * len(chunks)
        self._ways_ahead = [way for way in _steps(len(chunks), settings.connectivity) if way > still]
        self.places = list(itertools.product(*map(range, self._counts)))

    def block(self, place: Place) -> Place:
        """Dask's index of a chunk, which counts the empty ones too."""
        return tuple(along[index] for along, index in zip(self._blocks, place, strict=True))

    def sides(self, place: Place) -> list[Side]:
        """The sides of a chunk that something lies against."""
        ends = ((0, -1), (-1, 1))
        return [(axis, end) for axis, at in enumerate(place) for end, step in ends if self._has(axis, at + step)]

    def ahead(self, place: Place) -> dict[Step, int]:
        """Half of a chunk's neighbours, as indexes of `places`. To the other half, it lies ahead."""
        found = {}
        for way in self._ways_ahead:
            there = [at + step for at, step in zip(place, way, strict=True)]
            if all(itertools.starmap(self._has, enumerate(there))):
                found[way] = int(np.ravel_multi_index(there, self._counts, mode="wrap"))
        return found

    def corner(self, place: Place) -> list[int]:
        """The index of a chunk's first cell."""
        return [sum(along[:index]) for along, index in zip(self.lengths, place, strict=True)]

    def laps(self, place: Place, way: Step) -> Step:
        """Along each axis, how often the way to a neighbour crosses the wrapped edge."""
        return tuple((at + step) // count for at, step, count in zip(place, way, self._counts, strict=True))

    def _has(self, axis: int, index: int) -> bool:
        return self.wraps[axis] or 0 <= index < self._counts[axis]


def sea_of(settings: Settings, chunk: ArrayLike) -> Array:
    labels, _ = label(*adapted(*numbers_and_mask(chunk, "mask"), _alone(settings)))
    sea: Array = labels == 0
    return sea


def survey(settings: Settings, sides: Sequence[Side], chunk: ArrayLike) -> tuple[Body, Rim]:
    """`sides` are those where something lies against the chunk."""
    cells, mask, alone = adapted(*numbers_and_mask(chunk, "mask"), _alone(settings))
    pieces, count = label(cells, mask, alone)
    faces = {side: _face(pieces, side) for side in sides}
    is_open = np.zeros(count + 1, bool)
    for face in faces.values():
        is_open[face] = True
    is_open[0] = False
    open_pieces = np.flatnonzero(is_open)
    is_island = ~is_open
    is_island[0] = False
    open_cells = np.zeros(0, np.int64)
    if settings.min_cells > 1:
        sizes = _native.measure_islands(cells, mask, alone)["cells"]
        is_island[1:] &= sizes >= min(settings.min_cells, cells.size + 1)
        open_cells = sizes[open_pieces - 1]

    started = np.maximum.accumulate(pieces.max(axis=-1).ravel())
    islands_so_far = np.cumsum(is_island)
    row_edges = islands_so_far[np.append(0, started)]
    open_rows = np.searchsorted(started, open_pieces)
    islands_before = islands_so_far[open_pieces] - row_edges[open_rows]
    census = Census(*map(_narrowed, (np.diff(row_edges), open_rows, islands_before, open_cells)))

    open_number = np.zeros(count + 1, np.min_scalar_type(len(open_pieces)))
    open_number[open_pieces] = np.arange(1, len(open_pieces) + 1)
    values = {side: _face(cells, side) for side in sides if settings.by_value}
    rim = Rim({side: open_number[face] for side, face in faces.items()}, values, census)
    kept = pieces.astype(np.min_scalar_type(count)) if settings.by_value else np.packbits(pieces != 0)
    return Body(cells.shape, kept, _narrowed(started), _narrowed(open_pieces), np.packbits(is_island)), rim


def link(settings: Settings, ways: Sequence[Step], rim: Rim, ahead: Sequence[Rim]) -> tuple[Census, list[Array]]:
    """For each chunk ahead, the pairs of open pieces, from 0, that touch: `[ours, theirs]`."""
    return rim.census, [_touching(settings, way, rim, other) for way, other in zip(ways, ahead, strict=True)]


def join(
    min_cells: int,
    lengths: Sequence[Sequence[int]],
    neighbours: Sequence[Sequence[int]],
    linked: Sequence[tuple[Census, Sequence[Array]]],
) -> tuple[Array, list[Numbers]]:
    """The count, and each chunk's numbers. `lengths` are those of the chunks along each axis."""
    censuses = [census for census, _ in linked]
    slots = row_slots(lengths)
    islands_in_slot = np.zeros(sum(map(len, slots)), np.int64)
    for census, own in zip(censuses, slots, strict=True):
        islands_in_slot[own] = census.islands_in_row

    # Nodes are the open pieces in the order of their first cells, so an island's least node leads.
    open_slots = np.concatenate([own[census.open_rows] for census, own in zip(censuses, slots, strict=True)])
    in_order = np.argsort(open_slots, kind="stable")
    node = np.empty_like(in_order)
    node[in_order] = np.arange(len(in_order))
    nodes_of = np.split(node, np.cumsum([len(census.open_rows) for census in censuses])[:-1])
    edges = [
        np.stack([nodes_of[chunk][pairs[0]], nodes_of[other][pairs[1]]])
        for chunk, (_, links) in enumerate(linked)
        for other, pairs in zip(neighbours[chunk], links, strict=True)
    ]
    leader = least_connected(len(node), np.concatenate([np.zeros((2, 0), np.intp), *edges], axis=1))
    leads = leader == np.arange(len(node))
    if min_cells > 1:
        sizes = np.concatenate([census.open_cells for census in censuses])[in_order]
        leads &= np.bincount(leader, sizes, len(node)) >= float(min_cells)

    open_slots = open_slots[in_order]
    islands_before = np.concatenate([census.islands_before.astype(np.int64) for census in censuses])[in_order]
    own_label = _sums_before(islands_in_slot)[open_slots] + islands_before + np.cumsum(leads)
    labels = np.where(leads, own_label, 0)[leader]
    leaders_in_slot = islands_in_slot + np.bincount(open_slots[leads], minlength=len(islands_in_slot))
    leaders_before = _sums_before(leaders_in_slot)
    numbers = [
        Numbers(_narrowed(leaders_before[own]), _narrowed(labels[nodes]), leads[nodes])
        for own, nodes in zip(slots, nodes_of, strict=True)
    ]
    return np.asarray(leaders_in_slot.sum()), numbers


def paint(settings: Settings, dtype: np.dtype[Any], body: Body, numbers: Numbers) -> Array:
    started = np.append(0, body.started.astype(np.int64))
    leads = np.unpackbits(body.is_island, count=started[-1] + 1)
    leads[body.open_pieces] = numbers.open_leads
    table = np.cumsum(leads, dtype=dtype)
    table[1:] += np.repeat(numbers.leaders_before_row.astype(dtype) - table[started[:-1]], np.diff(started))
    table *= leads
    table[body.open_pieces] = numbers.open_labels

    pieces = body.cells
    if not settings.by_value:
        land = np.unpackbits(body.cells, count=math.prod(body.shape)).reshape(body.shape)
        plain = _alone(settings)._replace(above=None, below=None, equals=None, nodata=None)
        pieces, _ = label(land, None, plain)
    labels = pieces if pieces.dtype == dtype else np.empty(body.shape, dtype)
    source, target = pieces.reshape(-1), labels.reshape(-1)
    for start in range(0, source.size, SLAB_CELLS):
        slab = slice(start, start + SLAB_CELLS)
        table.take(source[slab].astype(np.intp), out=target[slab], mode="clip")
    return labels


def _steps(dimensions: int, connectivity: int) -> list[Step]:
    most = AXES_IN_A_STEP[connectivity]
    return [step for step in itertools.product((-1, 0, 1), repeat=dimensions) if 0 < sum(map(abs, step)) <= most]


def _alone(settings: Settings) -> Settings:
    """The settings for one chunk, less those that depend on the others."""
    return settings.without_steps()._replace(wrap_x=False, wrap_y=False)


def _face(cells: Array, side: Side) -> Array:
    """A copy that keeps all axes."""
    axis, end = side
    return cells[(slice(None),) * axis + (slice(-1, None) if end else slice(1),)].copy()


def _narrowed(counts: Array) -> Array:
    """The same whole numbers, none negative, in as few bytes as can be mixed with int64."""
    largest = counts.max(initial=0)
    return counts.astype(np.min_scalar_type(largest) if largest < 2**32 else np.int64)


def _sums_before(counts: Array) -> Array:
    sums: Array = np.cumsum(counts) - counts
    return sums


def _touching(settings: Settings, way: Step, ours: Rim, theirs: Rim) -> Array:
    """The chunk of `theirs` lies ahead: the first entry of `way` that is not 0 is 1."""
    axis = way.index(1)
    our_side, their_side = (axis, -1), (axis, 0)
    span = len(theirs.census.open_rows) + 1
    pairs = []
    for step in _steps(len(way), settings.connectivity):
        if any(crosses and crosses != moves for crosses, moves in zip(way, step, strict=True)):
            continue
        here = tuple(_leaving(crosses, moves) for crosses, moves in zip(way, step, strict=True))
        there = tuple(_leaving(-crosses, -moves) for crosses, moves in zip(way, step, strict=True))
        first, second = ours.faces[our_side][here], theirs.faces[their_side][there]
        touch = (first != 0) & (second != 0)
        if settings.by_value:
            touch &= ours.values[our_side][here] == theirs.values[their_side][there]
        pairs.append(first[touch].astype(np.int64) * span + second[touch])
    return _narrowed(np.stack(np.divmod(np.unique(np.concatenate(pairs)), span)) - 1)


def _leaving(crosses: int, moves: int) -> slice:
    """Along one axis, the cells from which a step ends in the next chunk (`crosses`) or in this one."""
    if crosses:
        return slice(-1, None) if crosses > 0 else slice(1)
    return (slice(None), slice(-1), slice(1, None))[moves]


def row_slots(lengths: Sequence[Sequence[int]]) -> list[Array]:
    """For each chunk, where its rows come among the rows of all chunks, read left to right."""
    *outer, across = lengths
    shape = (*map(sum, outer), len(across))
    order: Any = np.arange(math.prod(shape)).reshape(shape)
    spans = [
        list(itertools.starmap(slice, itertools.pairwise(itertools.accumulate(along, initial=0)))) for along in outer
    ]
    return [order[place].ravel() for place in itertools.product(*spans, range(len(across)))]


def least_connected(nodes: int, edges: Array) -> Array:
    """The least node of each node's component, by hooking and shortcutting (Shiloach and Vishkin, 1982)."""
    parent: Array = np.arange(nodes)
    while edges.size:
        np.minimum.at(parent, edges.max(axis=0), edges.min(axis=0))
        while not np.array_equal(grandparent := parent[parent], parent):
            parent = grandparent
        edges = parent[edges]
        edges = edges[:, edges[0] != edges[1]]
    return parent
