"""Costs that span more digits than one scale holds, and large tables of floats."""

import itertools
import json
import math
import warnings

import numpy as np
import pytest
import tercet
from support import command


def tour(costs):
    orders = ((0, *order, 0) for order in itertools.permutations(range(1, len(costs))))
    return min(math.fsum(costs[leg] for leg in itertools.pairwise(order)) for order in orders)


@pytest.mark.parametrize("huge", [1e12, 1e16, 1e17])
@pytest.mark.parametrize("share", [0, 0.3, 0.8])
def test_huge_costs_that_a_route_can_avoid_do_not_round_the_others(huge, share):
    random = np.random.default_rng(1)
    for decimals in (2, 17):
        costs = (0.5 + random.random((7, 7))).round(decimals)
        is_huge = random.random((7, 7)) < share
        is_huge[0, 3] = True
        is_huge[range(7), [*range(1, 7), 0]] = False
        costs[is_huge] = huge
        with warnings.catch_warnings(action="error"):
            route = tercet.shortest_route(costs, round_trip=True, revisit=False)
        assert route.optimal and route.cost == pytest.approx(tour(costs), abs=1e-8)


def test_a_huge_cost_that_must_be_paid_comes_with_a_warning():
    costs = 0.1 + np.random.default_rng(2).random((6, 6)) / 4
    costs[:, 5] = 1e16
    with pytest.warns(tercet.TercetWarning, match="only for the rounded costs"):
        assert tercet.shortest_route(costs).cost == 1e16


def test_a_cost_next_to_nothing_needs_no_warning():
    costs = 1 + np.random.default_rng(3).random((6, 6))
    costs[1, 2] = 1e-17
    with warnings.catch_warnings(action="error"):
        assert tercet.shortest_route(costs, round_trip=True, revisit=False).cost == pytest.approx(tour(costs))


@pytest.mark.parametrize(
    ("text", "cost", "is_doubted"),
    [
        ("from,to,cost\nA,B,0.4\nA,C,0.1\nB,C,0.3\nC,B,0.2\nB,A,1e16\n", 0.3, False),
        ("from,to,cost\nA,B,0.4\nB,C,0.3\nC,D,0.2\nD,E,1e16\n", 1e16, True),
        ("x,y\n0,0\n0.1,0.3\n0.2,0\n0,0.1\n1e12,0\n", 1e12, True),
        ("x,y\n0,0\n0,0\n0,0\n0,0\n3,4\n", 5, False),
    ],
)
def test_the_command_is_right_or_says_why_not(tmp_path, text, cost, is_doubted):
    (tmp_path / "stops.csv").write_text(text)
    done = command("route", "--json", tmp_path / "stops.csv")
    assert json.loads(done.stdout)["cost"] == cost
    assert ("only for the rounded costs" in str(done.stderr)) == is_doubted


@pytest.mark.parametrize("revisit", [False, True])
def test_a_large_table_gets_a_decent_route_with_no_time_at_all(revisit):
    x, y = np.random.default_rng(4).random((2, 2500))
    costs = np.hypot(x - x[:, None], y - y[:, None])
    for held in (costs, costs.T):
        # The best is about 36, and a random order 1,300.
        assert tercet.shortest_route(held, revisit=revisit, time_limit=0).cost < 48
