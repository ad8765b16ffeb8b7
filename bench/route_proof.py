"""Time to a proof against tuned CP-SAT, and the closure against scipy, all on one thread.

For a proof, tercet is timed as a whole command, reading included. CP-SAT is timed on solving alone,
and is handed the closed table where revisits are allowed.
"""

import csv
import json
import re
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import tercet
from ortools.sat.python import cp_model
from scipy.sparse.csgraph import floyd_warshall

from bench import tour_instances
from bench.harness import Lap, Setup, Table, call, process, race
from bench.tour_instances import Matrix

MOST_SYMMETRIC_STOPS = 180
# A run of CP-SAT that is cut off counts with this time, which understates the ratio.
PEER_SECONDS = 60


@dataclass(frozen=True)
class Job:
    path: Path
    is_open: bool
    revisit: bool

    @property
    def name(self) -> str:
        return f"{self.path.name.split('.')[0]} {'open' if self.is_open else 'round trip'}"

    @property
    def is_roads(self) -> bool:
        return self.path.suffix == ".json"

    def tour_costs(self) -> Matrix:
        """The table whose best circuit is the best route."""
        costs = tour_instances.osrm(self.path) if self.is_roads else _tsplib(self.path)
        if self.revisit and not self.is_roads:
            costs = tour_instances.closed(costs)
        if self.is_open:
            costs[:, 0] = 0
        return costs

    def proven_cost(self, output: str) -> int:
        route = json.loads(output)
        if not route["optimal"]:
            raise SystemExit(f"{self.name}: tercet found no proof")
        return round(float(route["cost"]) * (10 if self.is_roads else 1))


def run(setup: Setup) -> None:
    _closure(setup)
    if setup.data is None:
        print("\nThe proofs need --data.")
    elif jobs := [job for job in _jobs(setup.data) if setup.wants(job.name)]:
        _proofs(setup, jobs)


def _jobs(data: Path) -> Iterator[Job]:
    for folder in (data / "tsplib", data / "roads"):
        for row in csv.DictReader((folder / "optima.tsv").read_text().splitlines(), delimiter="\t"):
            path = folder / row["file"]
            if path.suffix != ".tsp" or int(row["stops"]) <= MOST_SYMMETRIC_STOPS:
                yield Job(path, is_open=False, revisit=path.suffix == ".json")
            if path.suffix != ".tsp":
                yield Job(path, is_open=True, revisit=True)


def _proofs(setup: Setup, jobs: list[Job]) -> None:
    table = Table("instance", "stops", "tercet, s", "CP-SAT, s", "ratio")
    ratios = {}
    for job in jobs:
        flags = ["--open" if job.is_open else "--round-trip", "--revisit" if job.revisit else "--no-revisit"]
        command: list[str | Path] = [setup.binary, "route", "--json", "--threads=1", *flags, job.path]
        costs = job.tour_costs()
        ours, peer = race({"tercet": process(command, job.proven_cost)}, 3)["tercet"], _cp_sat(costs)
        if peer.answer not in (None, ours.answer):
            raise SystemExit(f"{job.name}: tercet proved {ours.answer}, CP-SAT {peer.answer}")
        ratios[job.name] = peer.seconds / ours.seconds
        shown = peer.seconds if peer.answer is not None else f"over {PEER_SECONDS}"
        table.row(job.name, len(costs), ours.seconds, shown, ratios[job.name])
    worst = min(ratios, key=lambda name: ratios[name])
    setup.headline("route, time to proof", "CP-SAT", statistics.geometric_mean(ratios.values()), 10)
    print(f"\nThat is the geometric mean of {len(ratios)}. The least ratio is {ratios[worst]:.3g}, on {worst}.")


def _cp_sat(costs: Matrix) -> Lap:
    """The circuit model with the full linear relaxation, which is by far its quickest setting."""
    model = cp_model.CpModel()
    arcs = [(a, b, model.new_bool_var("")) for a in range(len(costs)) for b in range(len(costs)) if a != b]
    model.add_circuit(arcs)
    model.minimize(sum(int(costs[a, b]) * used for a, b, used in arcs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = PEER_SECONDS
    start = time.perf_counter()
    proven = solver.solve(model) == cp_model.OPTIMAL
    return Lap(time.perf_counter() - start, round(solver.objective_value) if proven else None)


def _closure(setup: Setup, stops: int = 1000) -> None:
    """A hidden round of cheap roads makes the route itself easy, so most of the call's time is the closure's."""
    for dearest in (1000, 1_000_000):
        job = f"route, closure of {stops:,} stops with costs to {dearest:,}"
        if not setup.wants(job):
            continue
        rng = np.random.default_rng(1)
        costs, order = rng.integers(2, dearest, (stops, stops)), rng.permutation(stops)
        costs[order, np.roll(order, 1)] = 1
        np.fill_diagonal(costs, 0)
        ours = call(partial(tercet.shortest_route, costs, round_trip=True, threads=1), lambda route: route.cost)
        laps = race({"tercet": ours, "scipy": _scipy_round(costs, order)}, 5)
        table = Table("job", "tercet (closure and route), s", "scipy, s")
        table.row(job, laps["tercet"].seconds, laps["scipy"].seconds)
        setup.headline(job, "scipy", laps["scipy"].seconds / laps["tercet"].seconds, 10)


def _scipy_round(costs: Matrix, order: Matrix) -> Callable[[], Lap]:
    graph = costs.astype(float)
    return call(lambda: floyd_warshall(graph), lambda closed: closed[order, np.roll(order, 1)].sum())


def _tsplib(path: Path) -> Matrix:
    text = path.read_text()
    if "EDGE_WEIGHT_SECTION" not in text:
        return tour_instances.tsplib(path)
    head, body = text.split("EDGE_WEIGHT_SECTION")
    fields = dict(re.findall(r"(\w+)\s*:\s*(\S+)", head))
    everywhere = np.ones((int(fields["DIMENSION"]),) * 2, dtype=bool)
    listed = {
        "FULL_MATRIX": everywhere,
        "UPPER_ROW": np.triu(everywhere, 1),
        "UPPER_DIAG_ROW": np.triu(everywhere),
        "LOWER_DIAG_ROW": np.tril(everywhere),
    }[fields["EDGE_WEIGHT_FORMAT"]]
    costs = np.zeros(listed.shape, dtype=np.int64)
    costs[listed] = [int(word) for word in body.split()[: listed.sum()]]
    return np.where(listed, costs, costs.T)
