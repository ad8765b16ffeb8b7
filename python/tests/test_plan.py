"""`plan_routes` on what its users hold."""

import datetime
import itertools
import json

import numpy as np
import pandas as pd
import pytest
import tercet
from support import ROOT, command

NAMES = ["Depot", "Bakery", "School", "Mill"]
MINUTES = np.array([[0, 5, 12, 17], [6, 0, 7, 12], [13, 8, 0, 7], [18, 13, 8, 0]])
OPENS = [datetime.time(8), datetime.time(8, 40), None, None]
CLOSES = [datetime.time(12), None, datetime.time(8, 15), None]
SERVICES = [datetime.timedelta(minutes=minutes) for minutes in (0, 3, 3, 3)]
COLUMNS = {"name": NAMES, "open": OPENS, "close": CLOSES, "service": SERVICES}


def test_every_kind_of_table_gives_the_same_plan(tmp_path):
    frame, table = pd.DataFrame(COLUMNS), pd.DataFrame(MINUTES, NAMES, NAMES)
    frame.to_csv(tmp_path / "stops.csv", index=False)
    table.to_csv(tmp_path / "costs.csv")
    sheets = [
        COLUMNS,
        {**COLUMNS, "service": np.array(SERVICES, "timedelta64[ns]")},
        frame,
        frame.convert_dtypes().set_index("name"),
        frame.to_dict("records"),
        tmp_path / "stops.csv",
    ]
    roads = table.stack().rename_axis(["from", "to"]).reset_index(name="cost")
    tables = [MINUTES, MINUTES.tolist(), table.iloc[::-1], roads, tmp_path / "costs.csv"]
    for stops, costs in itertools.product(sheets, tables):
        plan = tercet.plan_routes(stops, costs, unit="min")
        assert (plan.cost, plan.optimal, plan.names, plan.time_unit) == (38, True, NAMES, "s")
        assert (plan.routes[0].stops, plan.routes[0].starts) == ([2, 3, 1], [29_520, 30_120, 31_200])


def test_the_plan_is_that_of_the_command(tmp_path):
    shops, vans = ROOT / "examples/shops.csv", ROOT / "examples/vans.csv"
    expected = json.loads(command("plan", shops, "--vehicles", vans, "--speed", 30, "--json").stdout)
    files = {"out": tmp_path / "a.json", "draw": tmp_path / "a.svg"}
    plan = tercet.plan_routes(pd.read_csv(shops), vehicles=pd.read_csv(vans), speed=30, explain=True, **files)
    assert json.loads(files["out"].read_text(encoding="utf-8")) == expected
    assert "Lorry" in files["draw"].read_text(encoding="utf-8") and "Lorry carries" in plan.explanation
    assert str(plan) + "\n" == command("plan", shops, "--vehicles", vans, "--speed", 30).stdout
    assert pd.DataFrame(plan.rows()).groupby("vehicle")["travel"].sum().sum() == pytest.approx(plan.cost)


def test_stops_are_named_by_lists_and_by_ids_that_became_floats():
    stops = pd.DataFrame({"id": [10, 11, 12, 13], "after": [[], [12, 13], None, []], "pickup": [None, None, 13, None]})
    assert tercet.plan_routes(stops, MINUTES).routes[0].stops == [3, 2, 1]
    assert tercet.plan_routes(stops[["id"]], MINUTES, depot=13, open=True).routes[0].stops == [2, 1, 0]


def test_a_row_without_any_cell_is_a_stop():
    assert tercet.plan_routes({"close": [None, None, None, 17], "after": [None, 2, None, None]}, MINUTES).cost == 39


def test_a_stop_that_is_left_out_warns():
    stops = {"name": NAMES, "demand": [0, 0.1, 0.2, 0.4]}
    with pytest.warns(tercet.TercetWarning, match="Mill: impossible: it needs 0.4") as caught:
        plan = tercet.plan_routes(stops, MINUTES, capacity=0.3)
    assert caught[0].filename == __file__
    assert [(out.stop, out.impossible) for out in plan.unserved] == [(3, True)]
    assert plan.routes[0].timetable[0].load == 0.3


@pytest.mark.parametrize(
    ("stops", "options", "kind", "words"),
    [
        (COLUMNS, {}, tercet.InputError, "give unit='s' or unit='min'"),
        ({"name": NAMES, "after": ["", "Mil", "", ""]}, {}, tercet.InputError, "record 2: .*\n.*did you mean 'Mill'"),
        ({"name": NAMES, "close": [1]}, {}, tercet.InputError, "differ in length"),
        ({"name": NAMES, "close": [datetime.datetime(2024, 5, 1, 8)] * 4}, {}, tercet.InputError, "without a date"),
        ({"name": NAMES, "service": [-SERVICES[1]] * 4}, {}, tercet.InputError, "is not a time"),
        ({"name": NAMES}, {"vehicles": 0}, tercet.InputError, "vehicles: give from 1"),
        ({"name": NAMES}, {"capacity": -1}, tercet.InputError, "0 or more"),
        ({"name": NAMES}, {"capacity": "9"}, tercet.InputTypeError, "capacity must be a number"),
        ({"name": NAMES}, {"separator": ";"}, tercet.InputTypeError, "separator says how to read a file"),
        (MINUTES, {}, tercet.InputTypeError, "stops must be a path"),
        ("missing.csv", {}, tercet.NoFileError, "missing.csv"),
    ],
)
def test_refusals(stops, options, kind, words):
    with pytest.raises(kind, match=words):
        tercet.plan_routes(stops, MINUTES, **options)


def test_a_route_points_to_the_function():
    with pytest.warns(tercet.TercetWarning) as caught:
        tercet.shortest_route(ROOT / "examples/shops.csv")
    assert "use tercet.plan_routes" in str(caught[-1].message)
