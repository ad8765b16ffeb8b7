"""The length of a round trip: tercet in the time of one LKH run, and OR-Tools' routing, all on one thread.

tercet's time covers the whole command. LKH and tercet read the same TSPLIB text of a full matrix.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from elkai import _elkai
from ortools.constraint_solver import pywrapcp, routing_enums_pb2

from bench import tour_instances
from bench.harness import Lap, Setup, Table, call, process
from bench.tour_instances import Matrix, clustered, streets, uniform

TARGET_SHARE = 7 / 8
OR_TOOLS_SECONDS = 5
OR_TOOLS_JOBS = ("monaco200", "pcb442", "streets 300, 40 % one-way")


def run(setup: Setup) -> None:
    jobs = {name: make() for name, make in _instances(setup.data) if setup.wants(name)}
    if jobs:
        _against_lkh(setup, jobs)
    if few := {name: costs for name, costs in jobs.items() if name in OR_TOOLS_JOBS}:
        _against_or_tools(setup, few)


def _instances(data: Path | None) -> Iterator[tuple[str, Callable[[], Matrix]]]:
    if data is not None:
        yield "monaco200", partial(tour_instances.osrm, data / "roads/monaco200.osrm.json")
        for name in ("lin318", "pcb442", "gr666", "pr1002"):
            yield name, partial(tour_instances.tsplib, data / f"tsplib/{name}.tsp")
    for stops in (150, 300, 600):
        yield f"uniform {stops}", partial(uniform, stops, seed=stops + 1)
        yield f"clustered {stops}", partial(clustered, stops, seed=stops + 2)
    for stops, percent in ((150, 10), (200, 40), (250, 0), (300, 40), (1000, 20)):
        yield f"streets {stops}, {percent} % one-way", partial(streets, stops, seed=stops + 3, one_way=percent / 100)


def _against_lkh(setup: Setup, jobs: dict[str, Matrix]) -> None:
    table = Table("instance", "LKH, s", "LKH's length", "tercet, s", "tercet's length", "tercet's is")
    as_short = 0
    for name, costs in jobs.items():
        peer = _lkh(costs)
        ours = _tercet(setup, costs, peer.seconds)
        length, optimal = ours.answer
        verdict = "shorter" if length < peer.answer else "equal" if length == peer.answer else "LONGER"
        table.row(name, peer.seconds, peer.answer, ours.seconds, length, verdict + (", proven" if optimal else ""))
        as_short += length <= peer.answer
    outcome = "met" if as_short >= TARGET_SHARE * len(jobs) else "MISSED"
    print(f"\n**At least as short as LKH on {as_short} of {len(jobs)}** (target 7 of 8: {outcome})")


def _against_or_tools(setup: Setup, jobs: dict[str, Matrix]) -> None:
    table = Table("instance", f"OR-Tools in {OR_TOOLS_SECONDS} s", "tercet in 0.1 s", "OR-Tools is longer by, %")
    for name, costs in jobs.items():
        peer, (ours, _) = _or_tools(costs), _tercet(setup, costs, 0.1).answer
        table.row(name, peer, ours, 100 * (peer / ours - 1))


def _tercet(setup: Setup, costs: Matrix, seconds: float) -> Lap:
    """Its answer is the length, counted here, and whether that is proven."""

    def answer(output: str) -> tuple[int, bool]:
        route = json.loads(output)
        return _length(costs, route["order"]), route["optimal"]

    path = setup.work / "round-trip.tsp"
    path.write_text(_tsplib_text(costs))
    return process([setup.binary, "route", "--json", "--threads=1", f"--time-limit={seconds:.3f}", path], answer)()


def _lkh(costs: Matrix) -> Lap:
    """What `elkai.DistanceMatrix.solve_tsp(runs=1)` does, without the time that Python takes to write the text."""
    solve = partial(_elkai.solve_problem, "RUNS = 1\nPROBLEM_FILE = :stdin:\n", _tsplib_text(costs))
    return call(solve, lambda tour: _length(costs, [stop - 1 for stop in tour]))()


def _or_tools(costs: Matrix) -> int:
    """Guided local search, which its manual recommends, on a matrix so that it never calls Python."""
    manager = pywrapcp.RoutingIndexManager(len(costs), 1, 0)
    model = pywrapcp.RoutingModel(manager)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(costs.tolist()))
    settings = pywrapcp.DefaultRoutingSearchParameters()
    settings.first_solution_strategy = routing_enums_pb2.FirstSolutionStrategy.PATH_CHEAPEST_ARC
    settings.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    settings.time_limit.seconds = OR_TOOLS_SECONDS
    return int(model.SolveWithParameters(settings).ObjectiveValue())


def _tsplib_text(costs: Matrix) -> str:
    kind = "TSP" if np.array_equal(costs, costs.T) else "ATSP"
    head = f"TYPE : {kind}\nDIMENSION : {len(costs)}\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\n"
    return head + "EDGE_WEIGHT_SECTION\n" + "".join(" ".join(map(str, row)) + "\n" for row in costs.tolist())


def _length(costs: Matrix, order: list[int]) -> int:
    if sorted(order) != list(range(len(costs))):
        raise SystemExit("a tour does not hold each stop once")
    return int(costs[order, np.roll(order, -1)].sum())
