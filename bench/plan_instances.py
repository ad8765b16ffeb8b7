"""The instances of the `plan` section, and the one evaluator that judges every solver's routes."""

import csv
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Routes = list[list[int]]

# Sums of unrounded distances may pass a window by this much.
SLACK = 1e-4


@dataclass
class Instance:
    """Stop 0 is the depot. A travel time is also its cost."""

    form: str
    """vrplib, sop, lilim or tsptw."""
    stops: int
    table: Floats | None = None
    points: Floats | None = None
    rounding: str = "exact"
    """Of the distances between points: nearest, dimacs or exact."""
    windows: list[list[float]] = field(default_factory=list)
    service: list[float] = field(default_factory=list)
    loads: list[int] = field(default_factory=list)
    """What each stop adds to the load; a delivery from the depot counts like a collection."""
    capacity: int = 0
    vehicles: int | None = None
    pairs: list[tuple[int, int]] = field(default_factory=list)
    """One vehicle serves the first, and later the second."""

    def travel(self, origins: Indexes, targets: Indexes) -> Floats:
        if self.table is not None:
            return self.table[origins, targets]
        assert self.points is not None
        x, y = self.points.T
        exact: Floats = np.sqrt((x[origins] - x[targets]) ** 2 + (y[origins] - y[targets]) ** 2)
        if self.rounding == "exact":
            return exact
        return np.floor(exact + 0.5) if self.rounding == "nearest" else np.floor(exact * 10) / 10

    def cost(self, routes: Routes) -> float | None:
        """The cost of routes without their ends, or None if they break a rule or leave a stop out."""
        end = self.stops - 1 if self.form == "sop" else 0
        routes = [route for route in routes if route]
        if sorted(stop for route in routes for stop in route) != list(range(1, end or self.stops)):
            return None
        if len(routes) > (self.vehicles or self.stops):
            return None
        route_of = {stop: number for number, route in enumerate(routes) for stop in route}
        rank = {stop: rank for route in routes for rank, stop in enumerate(route)}
        if any(route_of[first] != route_of[second] or rank[first] > rank[second] for first, second in self.pairs):
            return None
        total = 0.0
        for route in routes:
            path = np.array([0, *route, end])
            legs = self.travel(path[:-1], path[1:]).tolist()
            if self.loads and np.cumsum([self.loads[stop] for stop in route]).max() > self.capacity:
                return None
            if self.windows and not self._is_on_time(path.tolist(), legs):
                return None
            total += sum(legs)
        return total

    def _is_on_time(self, path: list[int], legs: list[float]) -> bool:
        leaves = self.windows[0][0]
        for stop, leg in zip(path[1:], legs, strict=True):
            opens, closes = self.windows[stop]
            if leaves + leg > closes + SLACK:
                return False
            leaves = max(leaves + leg, opens) + self.service[stop]
        return True


def best_known(folder: Path) -> dict[Path, float]:
    """The files of a set, the smallest first, and the cost of the best plan known for each."""
    rows = csv.DictReader((folder / "best.tsv").read_text().splitlines(), delimiter="\t")
    return {folder / row["file"]: float(row["best"]) for row in sorted(rows, key=lambda row: int(row["stops"]))}


def read(path: Path) -> Instance:
    lines = [line.strip() for line in path.read_text().splitlines() if line.strip() and not line.startswith("#")]
    if lines[0].startswith("NAME"):
        return _keyed(lines)
    return _tsptw(lines) if lines[0].isdigit() else _li_lim(lines)


def _tsptw(lines: list[str]) -> Instance:
    """The number of stops, a matrix that includes the service times, and the windows."""
    n, numbers = int(lines[0]), np.array(" ".join(lines[1:]).split(), dtype=float)
    table, windows = numbers[: n * n].reshape(n, n), numbers[n * n :].reshape(n, 2)
    return Instance("tsptw", n, table, windows=windows.tolist(), service=[0] * n, vehicles=1)


def _li_lim(lines: list[str]) -> Instance:
    """The fleet, then for each stop: number, x, y, load, window, service, its pickup and its delivery."""
    rows = np.loadtxt(lines[1:], dtype=int)
    instance = Instance("lilim", len(rows), points=rows[:, 1:3].astype(float), loads=rows[:, 3].tolist())
    instance.vehicles, instance.capacity = map(int, lines[0].split()[:2])
    instance.windows, instance.service = rows[:, 4:6].tolist(), rows[:, 6].tolist()
    instance.pairs = [(pickup, stop) for stop, pickup in enumerate(rows[:, 7].tolist()) if pickup]
    return instance


def _keyed(lines: list[str]) -> Instance:
    """VRPLIB, or TSPLIB's SOP."""
    fields: dict[str, list[str]] = {}
    for line in lines:
        if line[0].isalpha():
            key, _, value = line.partition(":")
            words = fields[key.strip()] = value.split()
        else:
            words += line.split()
    n = int(fields["DIMENSION"][0])

    def columns(name: str) -> Floats:
        return np.array(fields[f"{name}_SECTION"], dtype=float).reshape(n, -1)[:, 1:]

    instance = Instance("vrplib", n, rounding="nearest")
    if weights := fields.get("EDGE_WEIGHT_SECTION"):
        instance.table = table = np.array(weights[-n * n :], dtype=float).reshape(n, n)
    if fields["TYPE"] == ["SOP"]:
        instance.form, instance.vehicles = "sop", 1
        instance.pairs = [(first + 1, second + 1) for second, first in np.argwhere(table[1:-1, 1:-1] < 0).tolist()]
        return instance
    instance.points, instance.loads = columns("NODE_COORD"), columns("DEMAND")[:, 0].astype(int).tolist()
    instance.capacity = int(fields["CAPACITY"][0])
    instance.vehicles = int(fields["VEHICLES"][0]) if "VEHICLES" in fields else None
    if "TIME_WINDOW_SECTION" in fields:
        instance.windows = columns("TIME_WINDOW").tolist()
        # The published values with windows are for distances cut to one decimal.
        instance.rounding = "nearest" if weights or fields.get("COMMENT") == ["generated"] else "dimacs"
        if "SERVICE_TIME" in fields:
            instance.service = [0.0] + [float(fields["SERVICE_TIME"][0])] * (n - 1)
        else:
            instance.service = columns("SERVICE_TIME")[:, 0].tolist()
    return instance


def generate(path: Path, stops: int, *, windows: bool) -> Path:
    """Writes VRPLIB: stops all over a square with the depot in its middle, about 20 to a vehicle."""
    rng = np.random.default_rng(stops)
    points, loads = rng.integers(0, 2001, (stops, 2)), rng.integers(1, 20, (stops, 1))
    points[0], loads[0] = 1000, 0
    head = [f"NAME : {path.stem}", f"TYPE : {'VRPTW' if windows else 'CVRP'}", f"DIMENSION : {stops}"]
    head += ["COMMENT : generated", "CAPACITY : 200", "EDGE_WEIGHT_TYPE : EUC_2D"]
    sections = {"NODE_COORD": points, "DEMAND": loads}
    if windows:
        # Each stop can be served alone: none is more than 1,415 from the depot.
        opens = rng.integers(1000, 5500, stops)
        sections["TIME_WINDOW"] = np.column_stack([opens, opens + rng.integers(500, 1000, stops)])
        sections["TIME_WINDOW"][0] = 0, 8000
        head.append("SERVICE_TIME : 30")
    for name, rows in sections.items():
        head += [f"{name}_SECTION", *(" ".join(map(str, [i, *row])) for i, row in enumerate(rows.tolist(), 1))]
    path.write_text("\n".join([*head, "DEPOT_SECTION", "1", "-1", "EOF", ""]))
    return path
