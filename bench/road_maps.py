"""A made-up country as an OpenStreetMap file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import osmium
from numpy.typing import NDArray
from osmium.osm.mutable import Node, Relation, Way

BLOCK = 0.001
"""The degrees between two junctions, about 100 m."""
SOUTH_WEST = np.array([10.0, 20.0])
BLOCKS_IN_A_WAY = 5


def country(path: Path, side: int, *, has_houses: bool) -> Path:
    """A grid of `side`² crooked blocks, with ten nodes for each: half of them a house's, or all the roads'."""
    if path.exists():
        return path
    rng, bends = np.random.default_rng(1), 2 if has_houses else 4
    corners = np.stack(np.meshgrid(*[np.arange(side, dtype=float)] * 2, indexing="ij"), axis=-1)
    corners += rng.uniform(-0.2, 0.2, corners.shape)
    # A block's nodes: its corner, the bends to the east, those to the north, and the rest.
    shares = (np.arange(bends) + 1) / (bends + 1)
    rest = [[0.4, 0.4], [0.6, 0.4], [0.6, 0.6], [0.5, 0.7], [0.4, 0.6]] if has_houses else [[-0.3, 0.3]]
    offsets = np.array([[0, 0], *([share, 0] for share in shares), *([0, share] for share in shares), *rest])
    points = corners[:, :, None] + offsets + rng.uniform(-0.04, 0.04, (side, side, 10, 2))
    ids = np.arange(1, 10 * side * side + 1).reshape(side, side, 10)

    header = osmium.io.Header()
    header.set("sorting", "Type_then_ID")
    unfinished = path.with_suffix(".part.pbf")
    with osmium.SimpleWriter(unfinished, header=header, overwrite=True) as writer:
        for column, numbers in zip(SOUTH_WEST + BLOCK * points, ids, strict=True):
            for location, number in zip(column.reshape(-1, 2).tolist(), numbers.ravel().tolist(), strict=True):
                writer.add_node(Node(id=number, location=location))
        starts: dict[int, int] = {}
        turns = []
        for number, (nodes, tags) in enumerate(ways(ids, bends, rng), 1):
            writer.add_way(Way(id=number, nodes=nodes, tags=tags))
            if "highway" in tags and starts.setdefault(nodes[0], number) != number and rng.random() < 0.5:
                turns.append([("w", starts[nodes[0]], "from"), ("n", nodes[0], "via"), ("w", number, "to")])
        for number, members in enumerate(turns, 1):
            tags = {"type": "restriction", "restriction": "no_right_turn"}
            writer.add_relation(Relation(id=number, members=members, tags=tags))
    return unfinished.rename(path)


def ways(ids: NDArray[np.int_], bends: int, rng: np.random.Generator) -> Iterator[tuple[list[int], dict[str, str]]]:
    """Every tenth street is a larger road. Of the others, some are one-way and some are missing."""
    for grid, first_bend in [(ids.swapaxes(0, 1), 1), (ids, 1 + bends)]:
        for line, blocks in enumerate(grid):
            nodes = blocks[:, [0, *range(first_bend, first_bend + bends)]].ravel().tolist()
            kind = "primary" if line % 50 == 0 else "tertiary" if line % 10 == 0 else "residential"
            step = BLOCKS_IN_A_WAY * (bends + 1)
            for first in range(0, len(nodes) - 1, step):
                tags, luck = {"highway": kind, "name": f"Street {line}"}, rng.random() if line % 10 else 1
                if luck > 0.1:
                    yield nodes[first : first + step + 1], tags | ({"oneway": "yes"} if luck < 0.3 else {})
    for corner, *_, last in ids.reshape(-1, 10).tolist():
        if bends == 2:
            yield [*range(last - 4, last + 1), last - 4], {"building": "house"}
        else:
            yield [corner, last], {"highway": "service", "service": "driveway"}


def stops(count: int, blocks: tuple[float, float]) -> NDArray[np.float64]:
    """Longitudes and latitudes between these `blocks`, on both axes."""
    return np.asarray(SOUTH_WEST + BLOCK * np.random.default_rng(2).uniform(*blocks, (count, 2)))
