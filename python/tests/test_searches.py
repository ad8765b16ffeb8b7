"""Where a search starts, and what it tells on its way."""

import threading

import numpy as np
import pandas as pd
import pytest
import tercet
from tercet import InputError, Points, TercetWarning, plan_routes, shortest_route

XY = np.random.default_rng(0).uniform(0, 1000, (3000, 2))


def orders(count):
    stops = pd.DataFrame({"name": [f"Stop {row}" for row in range(count)], "x": XY[:count, 0], "y": XY[:count, 1]})
    return stops.assign(demand=[0] + [1] * (count - 1))


def served(plan):
    return {route.name: [plan.names[stop] for stop in route.stops] for route in plan.routes}


def test_a_route_is_no_worse_than_its_initial_in_any_form(tmp_path):
    stops = orders(60).drop(columns="demand")
    stops.to_csv(tmp_path / "stops.csv", index=False)
    points = Points(XY[:60], stops["name"])
    best = shortest_route(points)
    assert shortest_route(points, time_limit=0).cost > best.cost
    for costs in (points, stops, tmp_path / "stops.csv"):
        for initial in (best, best.named_order, np.array(best.order), best.order[1:]):
            assert shortest_route(costs, initial=initial, time_limit=0).cost == best.cost
    # Its stops are found by name, wherever they now stand, and one may be gone.
    changed = shortest_route(stops[::-1].drop(7), start="Stop 0", initial=best, time_limit=0)
    assert changed.cost < best.cost


@pytest.mark.parametrize(
    ("initial", "cause"),
    [
        (["A", "B"], "lacks C"),
        (["A", "B", "B", "C"], "has B twice"),
        (["B", "A", "C"], "must begin with A"),
        (["A", "B", "D"], "initial: there is no stop 'D'"),
        ({"A", "B", "C"}, "in order"),
        ("ABC", "must be a list"),
    ],
)
def test_a_bad_initial_is_refused(initial, cause):
    with pytest.raises(tercet.TercetError, match=cause):
        shortest_route(Points(XY[:3], ["A", "B", "C"]), initial=initial)


def test_a_plan_takes_a_late_order_and_keeps_its_vehicles():
    fleet = {"vehicles": 4, "capacity": 12}
    morning = plan_routes(orders(41), time_limit=0.3, **fleet)
    turned = [route.stops for route in reversed(morning.routes)]
    assert [route.stops for route in plan_routes(orders(41), initial=turned, time_limit=0, **fleet).routes] == turned
    # One order is cancelled and one is new, so that the rows move.
    noon = plan_routes(orders(42).drop(5).reset_index(drop=True), initial=morning, time_limit=0, **fleet)
    assert noon.unserved == []
    for vehicle, names in served(morning).items():
        assert [name for name in served(noon)[vehicle] if name != "Stop 41"] == [n for n in names if n != "Stop 5"]
    assert plan_routes(orders(41), initial=morning, time_limit=0, vehicles=2, capacity=20).unserved == []


def test_initial_routes_that_break_a_rule_are_repaired_or_refused():
    with pytest.warns(TercetWarning, match="took 1 stop out of the initial routes.*Stop 3"):
        assert plan_routes(orders(4), vehicles=2, capacity=2, initial=["Stop 1", "Stop 2", "Stop 3"]).unserved == []
    with pytest.raises(InputError, match="have Stop 1 twice"):
        plan_routes(orders(4), vehicles=2, initial=[[1], ["Stop 1"]])
    with pytest.raises(InputError, match="2 initial routes, but vehicles for only 1"):
        plan_routes(orders(4), initial=[[1], [2]])


@pytest.mark.parametrize(
    "search",
    [
        lambda **options: shortest_route(Points(XY), time_limit=None, **options),
        lambda **options: plan_routes(orders(300), vehicles=9, capacity=40, time_limit=None, **options),
    ],
)
def test_progress_comes_on_this_thread_and_can_end_an_endless_search(search, tmp_path):
    seen = []

    def watch(progress):
        seen.append((progress, threading.get_ident()))
        return len(seen) > 2 and progress.cost is not None

    answer = search(on_progress=watch, out=tmp_path / "answer.csv")
    last = seen[-1][0]
    assert last.lower_bound <= answer.lower_bound <= answer.cost <= last.cost
    assert last.unserved == 0 and last.elapsed > seen[0][0].elapsed and (tmp_path / "answer.csv").exists()
    assert {thread for _, thread in seen} == {threading.get_ident()}
    with pytest.raises(ZeroDivisionError):
        search(on_progress=lambda _: 1 / 0)


def test_even_a_quick_search_tells_its_end():
    seen = []
    shortest_route([[0, 2], [3, 0]], on_progress=seen.append)
    assert [(progress.cost, progress.lower_bound) for progress in seen] == [(2, 2)]
    with pytest.raises(tercet.InputTypeError, match="on_progress must be a function"):
        shortest_route([[0]], on_progress=True)
