"""PyVRP, VROOM and OR-Tools on one thread: `python -m bench.plan_peers SOLVER FILE SECONDS` prints JSON.

Each minimises the distance alone, with the file's fleet. Its clock starts once its model is built.
"""

import json
import math
import signal
import sys
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np

from bench import plan_instances
from bench.plan_instances import Instance, Routes

Search = Callable[[float], Routes]


class Whole:
    """An instance in the whole numbers that the peers need. Travel is rounded up, so that their plans stay on time."""

    def __init__(self, instance: Instance) -> None:
        stops = np.arange(instance.stops)
        travel = instance.travel(stops[:, None], stops[None, :])
        np.fill_diagonal(travel, 0)
        # VROOM's sums have 32 bits, which limits the decimals of a large instance.
        scales = [1, 10, 1000] if instance.stops > 200 else [1, 10, 10_000]
        scale = next((s for s in scales if np.abs(travel * s - np.rint(travel * s)).max() < 1e-6), scales[-1])
        self.travel = np.ceil(travel * scale - 1e-6).astype(np.int64)
        self.stops, self.pairs, self.is_timed = instance.stops, instance.pairs, bool(instance.windows)
        self.windows = [(round(opens * scale), round(closes * scale)) for opens, closes in instance.windows]
        self.service = [round(service * scale) for service in instance.service] or [0] * self.stops
        # PyVRP weighs excess load against distance, and its own reader scales both.
        self.loads = [load * scale for load in instance.loads] or [0] * self.stops
        self.capacity = instance.capacity * scale
        # Idle vehicles slow VROOM and OR-Tools, so a free fleet is a quarter more than the loads need.
        self.vehicles = instance.vehicles or math.ceil(1.25 * sum(self.loads) / self.capacity) + 2
        self.is_fleet_free = instance.vehicles is None
        self.singles = [] if self.pairs else list(range(1, self.stops))


def _pyvrp(whole: Whole) -> Search:
    import pyvrp
    from pyvrp.stop import MaxRuntime

    def hours(stop: int, prefix: str = "") -> dict[str, Any]:
        keys = (f"{prefix}tw_early", f"{prefix}tw_late", f"{prefix}service_duration")
        return dict(zip(keys, (*whole.windows[stop], whole.service[stop]), strict=True)) if whole.is_timed else {}

    clients = [pyvrp.Client(stop, delivery=[whole.loads[stop]], **hours(stop)) for stop in whole.singles]
    shipments = [
        pyvrp.Shipment(
            first, second, amount=[whole.loads[first]], **hours(first, "pickup_"), **hours(second, "delivery_")
        )
        for first, second in whole.pairs
    ]
    day = {key: value for key, value in hours(0).items() if key != "service_duration"}
    fleet = pyvrp.VehicleType(whole.stops if whole.is_fleet_free else whole.vehicles, [whole.capacity], **day)
    places = [pyvrp.Location(0, 0) for _ in range(whole.stops)]
    depots = [pyvrp.Depot(0, **day)]
    data = pyvrp.ProblemData(places, clients, depots, [fleet], [whole.travel], [whole.travel], shipments=shipments)

    def stop_of(step: Any) -> int:
        return int(whole.singles[step.idx] if step.is_client() else whole.pairs[step.idx][step.is_delivery()])

    def search(seconds: float) -> Routes:
        best = pyvrp.solve(data, MaxRuntime(seconds), collect_stats=False).best
        return [[stop_of(step) for step in route if not step.is_depot()] for route in best.routes()]

    return search


def _vroom(whole: Whole) -> Search:
    """At its highest level of exploration. It may end early, or run long past its timeout."""
    import vroom

    def visit(stop: int) -> dict[str, Any]:
        windows = [vroom.TimeWindow(*whole.windows[stop])] if whole.is_timed else []
        return {"id": stop, "location": stop, "default_service": whole.service[stop], "time_windows": windows}

    problem = vroom.Input()
    problem.set_durations_matrix("car", whole.travel)
    day = vroom.TimeWindow(*whole.windows[0]) if whole.is_timed else None
    for number in range(whole.vehicles):
        problem.add_vehicle(vroom.Vehicle(number, start=0, end=0, capacity=[whole.capacity], time_window=day))
    for stop in whole.singles:
        problem.add_job(vroom.Job(**visit(stop), delivery=vroom.Amount([whole.loads[stop]])))
    for first, second in whole.pairs:
        steps = vroom.ShipmentStep(**visit(first)), vroom.ShipmentStep(**visit(second))
        problem.add_shipment(*steps, amount=vroom.Amount([whole.loads[first]]))

    def search(seconds: float) -> Routes:
        steps = problem.solve(exploration_level=5, nb_threads=1, timeout=timedelta(seconds=seconds)).routes
        return [route["location_index"].tolist()[1:-1] for _, route in steps.groupby("vehicle_id")]

    return search


def _or_tools(whole: Whole) -> Search:
    """Guided local search, which its manual recommends, on tables so that it never calls Python."""
    from ortools.constraint_solver import pywrapcp, routing_enums_pb2

    manager = pywrapcp.RoutingIndexManager(whole.stops, whole.vehicles, 0)
    model = pywrapcp.RoutingModel(manager)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(whole.travel.tolist()))
    if whole.capacity:
        model.AddDimension(model.RegisterUnaryTransitVector(whole.loads), 0, whole.capacity, True, "load")
    if whole.is_timed:
        legs = model.RegisterTransitMatrix((whole.travel + np.array(whole.service)[:, None]).tolist())
        model.AddDimension(legs, whole.windows[0][1], whole.windows[0][1], False, "time")
        clock = model.GetDimensionOrDie("time").CumulVar
        for stop in range(1, whole.stops):
            clock(manager.NodeToIndex(stop)).SetRange(*whole.windows[stop])
        for vehicle in range(whole.vehicles):
            clock(model.Start(vehicle)).SetRange(*whole.windows[0])
        for first, second in (map(manager.NodeToIndex, pair) for pair in whole.pairs):
            model.AddPickupAndDelivery(first, second)
            model.solver().Add(model.VehicleVar(first) == model.VehicleVar(second))
            model.solver().Add(clock(first) <= clock(second))
    # Under tight windows it finds no first plan unless it may leave stops out, at a price, and add them later.
    for stop in range(1, whole.stops if whole.is_timed else 0):
        model.AddDisjunction([manager.NodeToIndex(stop)], 100 * int(whole.travel.max()))

    settings = pywrapcp.DefaultRoutingSearchParameters()
    strategies = routing_enums_pb2.FirstSolutionStrategy
    settings.first_solution_strategy = strategies.PARALLEL_CHEAPEST_INSERTION if whole.is_timed else strategies.SAVINGS
    settings.local_search_metaheuristic = routing_enums_pb2.LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH

    def search(seconds: float) -> Routes:
        settings.time_limit.FromMilliseconds(round(1000 * seconds))
        solution = model.SolveWithParameters(settings)
        routes: Routes = []
        for vehicle in range(whole.vehicles if solution else 0):
            routes.append([])
            index = model.Start(vehicle)
            while not model.IsEnd(index := solution.Value(model.NextVar(index))):
                routes[-1].append(manager.IndexToNode(index))
        return routes

    return search


PEERS = {"PyVRP": _pyvrp, "VROOM": _vroom, "OR-Tools": _or_tools}


def main() -> None:
    peer, path, seconds = sys.argv[1], Path(sys.argv[2]), float(sys.argv[3])
    search = PEERS[peer](Whole(plan_instances.read(path)))
    # The alarm ends the process, even in native code.
    signal.alarm(math.ceil(2 * seconds + 10))
    start = time.perf_counter()
    routes = search(seconds)
    print(json.dumps({"routes": [{"stops": route} for route in routes], "search_seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main()
