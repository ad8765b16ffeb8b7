"""Round trips for the search to be measured on: seeded ones, and public ones as matrices."""

import json
from pathlib import Path

import numpy as np
import numpy.typing as npt
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components, dijkstra, floyd_warshall

Matrix = npt.NDArray[np.int64]
Points = npt.NDArray[np.float64]

# LKH multiplies costs by 100 in 32 bits, so they stay well below ten million.
SIDE = 100_000


def uniform(stops: int, seed: int) -> Matrix:
    return straight(np.random.default_rng(seed).uniform(0, SIDE, (stops, 2)))


def clustered(stops: int, seed: int) -> Matrix:
    """Towns of about 50 stops each, of unequal widths."""
    rng = np.random.default_rng(seed)
    towns = stops // 50
    centres, widths = rng.uniform(0, SIDE, (towns, 2)), rng.uniform(0.005, 0.04, (towns, 1)) * SIDE
    town = rng.integers(towns, size=stops)
    return straight(centres[town] + widths[town] * rng.normal(size=(stops, 2)))


def streets(stops: int, seed: int, one_way: float) -> Matrix:
    """Driving times on a bent grid with gaps and fast avenues, where a share of the streets is one-way."""
    rng = np.random.default_rng(seed)
    side = int((8 * stops) ** 0.5)
    junctions = np.arange(side * side).reshape(side, side)
    places = np.indices((side, side)).reshape(2, -1).T + rng.uniform(-0.35, 0.35, (side * side, 2))
    roads = []
    for line in (*junctions, *junctions.T):
        avenue = rng.random() < 0.12
        for street in np.array_split(np.column_stack([line[:-1], line[1:]]), side // 5):
            ways = [rng.choice([1, -1])] if rng.random() < one_way else [1, -1]
            for block in street[avenue | (rng.random(len(street)) > 0.2)]:
                time = np.linalg.norm(places[block[0]] - places[block[1]]) * (80 if avenue else 200)
                roads += [(*block[::way], 1 + int(time * rng.uniform(0.95, 1.05))) for way in ways]
    tails, heads, times = np.array(roads).T
    graph = csr_matrix((times, (tails, heads)), shape=(side * side, side * side))
    part = connected_components(graph, connection="strong")[1]
    chosen = rng.choice(np.flatnonzero(part == np.bincount(part).argmax()), stops, replace=False)
    return np.asarray(dijkstra(graph, indices=chosen)[:, chosen], dtype=np.int64)


def straight(points: Points) -> Matrix:
    return np.asarray(_distances(points) + 0.5, dtype=np.int64)


def osrm(path: Path) -> Matrix:
    """The quickest ways of an OSRM table, in tenths of a second."""
    return closed(np.rint(np.array(json.loads(path.read_text())["durations"]) * 10).astype(np.int64))


def closed(costs: Matrix) -> Matrix:
    """The cheapest ways. scipy takes a zero for a free road only if a sparse matrix stores it."""
    rows, columns = np.indices(costs.shape).reshape(2, -1)
    return np.asarray(floyd_warshall(csr_matrix((costs.ravel(), (rows, columns)))), dtype=np.int64)


def tsplib_points(path: Path) -> tuple[str, Points]:
    """The edge weight type and the coordinates of a TSPLIB file."""
    head, body = path.read_text().split("NODE_COORD_SECTION")
    kind = head.split("EDGE_WEIGHT_TYPE")[1].replace(":", " ").split()[0]
    return kind, np.array(body.replace("EOF", "").split(), dtype=float).reshape(-1, 3)[:, 1:]


def tsplib(path: Path) -> Matrix:
    """The costs of a TSPLIB file of coordinates."""
    kind, points = tsplib_points(path)
    if kind == "GEO":
        latitude, longitude = (3.141592 * (np.trunc(points) + 5 * np.modf(points)[0] / 3) / 180).T
        q1, q2 = np.cos(longitude[:, None] - longitude), np.cos(latitude[:, None] - latitude)
        q3 = np.cos(latitude[:, None] + latitude)
        costs = np.trunc(6378.388 * np.arccos(np.clip(((1 + q1) * q2 - (1 - q1) * q3) / 2, -1, 1)) + 1)
        np.fill_diagonal(costs, 0)
    elif kind == "ATT":
        costs = np.ceil(np.sqrt(((points[:, None] - points) ** 2).sum(axis=2) / 10))
    else:
        costs = {"EUC_2D": straight(points), "CEIL_2D": np.ceil(_distances(points))}[kind]
    return np.asarray(costs, dtype=np.int64)


def _distances(points: Points) -> Points:
    return np.asarray(np.sqrt(((points[:, None] - points) ** 2).sum(axis=2)))
