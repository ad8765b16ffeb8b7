"""Routes, against trying every order."""

import io
import itertools
import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
import tercet
from support import FLOATS, INTEGERS, command, layouts

COSTS = np.array([[0, 1, 2], [1, 0, 50], [9, 50, 0]])
NAMES = ["Home", "Mill", "Quay"]


def cheapest(costs, start, end, round_trip, revisit, visit):
    """With revisits, or through all stops."""
    costs = costs.copy()
    np.fill_diagonal(costs, 0)
    for middle in range(len(costs) if revisit else 0):
        costs = np.minimum(costs, costs[:, [middle]] + costs[[middle]])
    stops = set(range(len(costs)) if visit is None else visit) | {start, end} - {None}
    orders = (
        order for order in itertools.permutations(stops) if start in (None, order[0]) and end in (None, order[-1])
    )
    return min(sum(costs[leg] for leg in itertools.pairwise(order + order[:1] * round_trip)) for order in orders)


def test_routes_are_the_cheapest():
    random = np.random.default_rng(1)
    solved = refused = 0
    for _ in range(300):
        stops = int(random.integers(2, 7))
        costs = np.where(random.random((stops, stops)) < 0.3, math.inf, random.integers(0, 4000, (stops, stops)) / 100)
        start, end = (None if random.random() < 0.4 else stop for stop in random.permutation(stops)[:2])
        round_trip, revisit = end is None and random.random() < 0.5, random.random() < 0.5
        visit = random.permutation(stops)[:2] if revisit and random.random() < 0.3 else None
        best = cheapest(costs, start, end, round_trip, revisit, visit)
        if best == math.inf:
            with pytest.raises(tercet.NoRouteError, match="no route exists"):
                tercet.shortest_route(costs, start, end, round_trip, revisit, visit=visit)
            refused += 1
        else:
            route = tercet.shortest_route(costs, start, end, round_trip, revisit, visit=visit)
            assert (route.cost, route.lower_bound, route.optimal) == (round(best, 2), round(best, 2), True)
            assert costs[route.walk[:-1], route.walk[1:]].sum() == pytest.approx(best)
            solved += 1
    assert solved > 150 and refused > 20


@pytest.mark.parametrize("dtype", INTEGERS + FLOATS)
def test_every_type_and_layout_is_read(dtype):
    for held in layouts(COSTS.astype(dtype)).values():
        route = tercet.shortest_route(held)
        assert (route.cost, route.order, route.walk, route.names) == (4, [0, 1, 2], [0, 1, 0, 2], None)
        assert type(route.cost) is (float if dtype in FLOATS else int)


def test_costs_are_exact():
    assert tercet.shortest_route([[0, 2**53 + 1], [0, 0]]).cost == 2**53 + 1
    for dtype in ("f4", "f8"):
        assert tercet.shortest_route(np.array([[-1e30, 0.1], [0.2, math.nan]], dtype), round_trip=True).cost == 0.3


def test_floats_cost_what_the_command_says(tmp_path):
    costs = np.random.default_rng(2).random((9, 9)) * 1000
    np.save(tmp_path / "costs.npy", costs)
    printed = json.loads(command("route", "--json", tmp_path / "costs.npy").stdout)
    assert tercet.shortest_route(costs).cost == printed["cost"]


def test_a_missing_cost_is_no_road():
    tables = [[[0, 5, missing], [1, 0, 7], [1, 1, 0]] for missing in (None, math.nan, math.inf)]
    tables += [np.ma.masked_less([[0, 5, -1], [1, 0, 7], [1, 1, 0]], 0), pd.DataFrame(tables[0], dtype="Int64")]
    assert [tercet.shortest_route(table).cost for table in tables] == [12] * 5


def test_a_table_keeps_its_names_and_is_matched_by_them():
    table = pd.DataFrame(COSTS, NAMES, NAMES)
    for held in (table, table[NAMES[::-1]], table.reset_index(drop=True), pd.DataFrame(COSTS, NAMES)):
        route = tercet.shortest_route(held, start="Mill", end=2)
        assert route.names == NAMES
        assert repr(route) == "<Route of cost 3, optimal: Mill -> Home -> Quay>"
    assert tercet.shortest_route(table, visit=["Quay"]).walk == [0, 2]
    assert tercet.shortest_route(pd.DataFrame(COSTS)[[2, 0, 1]]) == tercet.shortest_route(COSTS)
    assert pickle.loads(pickle.dumps(route)) == route


def test_names_may_be_numbers():
    table = pd.read_csv(io.StringIO("id,3,1,2\n1,2,0,1\n2,50,1,0\n3,0,9,50\n"), index_col=0)
    assert tercet.shortest_route(table).walk == [0, 1, 0, 2]
    assert tercet.shortest_route(table, start=2).walk == [1, 0, 2]


def test_no_route_is_explained_by_name():
    table = pd.DataFrame([[0, 1, None], [1, 0, None], [1, 1, 0]], NAMES, NAMES)
    with pytest.raises(tercet.NoRouteError, match="Quay cannot be reached from Home"):
        tercet.shortest_route(table)


def test_an_unproven_route_says_so():
    points = np.random.default_rng(3).random((400, 2))
    route = tercet.shortest_route(np.abs(points[:, None] - points).sum(axis=2), time_limit=0, threads=1)
    assert sorted(route.order) == list(range(400))
    assert not route.optimal and route.lower_bound < route.cost
    assert "not proven" in repr(route) and " more) -> " in repr(route)


@pytest.mark.parametrize("time_limit", [None, math.inf, 10**400, np.float32(1)])
def test_one_stop_is_a_route(time_limit):
    assert repr(tercet.shortest_route([[7]], time_limit=time_limit)) == "<Route of cost 0, optimal: 0>"


@pytest.mark.parametrize(
    ("costs", "options", "error", "message"),
    [
        ([], {}, tercet.InputError, "no stops"),
        ([[0, 1, 2], [1, 0, 2]], {}, tercet.InputError, r"square table, but its shape is \(2, 3\)"),
        ([[0, -1], [1, 0]], {}, tercet.InputError, "from stop 0 to stop 1: a cost cannot be negative"),
        ([[0, 1], [-math.inf, 0]], {}, tercet.InputError, "from stop 1 to stop 0: a cost cannot be negative"),
        ([[0, 1e300], [1, 0]], {}, tercet.InputError, "limit"),
        (np.full((2, 2), 2**64 - 1, "u8"), {}, tercet.InputError, "limit"),
        (np.full((2, 2), np.finfo("g").max), {}, tercet.InputError, "limit"),
        (np.broadcast_to(1, (2**29, 2**29)), {}, MemoryError, "memory"),
        (pd.DataFrame(COSTS, NAMES, NAMES).reset_index(), {}, tercet.InputError, "make it the index"),
        (pd.DataFrame(COSTS, NAMES, ["Home", "Mill", "Key"]), {}, tercet.InputError, "'Quay' has no column"),
        (pd.DataFrame(COSTS, [*"aab"], [*"aba"]), {}, tercet.InputError, "one name"),
        (pd.DataFrame(COSTS, [*"aab"], [*"aab"]), {"end": "a"}, tercet.InputError, "2 stops are called 'a'"),
        (pd.DataFrame(COSTS, NAMES, NAMES), {"start": "mill"}, tercet.InputError, "did you mean 'Mill'"),
        (pd.DataFrame(COSTS, [5, 6, 7], [5, 6, 7]), {"start": 1}, tercet.InputError, "no stop 1"),
        (COSTS, {"start": 3}, tercet.InputError, "start: there is no stop 3"),
        (COSTS, {"end": -1}, tercet.InputError, "end: there is no stop -1"),
        (COSTS, {"end": True}, tercet.InputTypeError, "a row or a name"),
        (COSTS, {"start": [0]}, tercet.InputTypeError, "a row or a name"),
        (COSTS, {"start": "Home"}, tercet.InputTypeError, "no names"),
        (COSTS, {"end": 1, "round_trip": True}, tercet.InputError, "either end or round_trip"),
        (COSTS, {"visit": 1}, tercet.InputTypeError, "list of stops"),
        (COSTS, {"start": None, "visit": []}, tercet.InputError, "no stops"),
        (COSTS, {"time_limit": math.nan}, tercet.InputError, "time_limit"),
        (COSTS, {"time_limit": "10"}, tercet.InputTypeError, "time_limit"),
        (COSTS, {"seed": -1}, tercet.InputError, "seed"),
    ],
)
def test_bad_input_is_named(costs, options, error, message):
    with pytest.raises(error, match=message):
        tercet.shortest_route(costs, **options)
