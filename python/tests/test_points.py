"""Stops by their coordinates: arrays, and GeoPandas."""

import json
import pickle

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import shapely
import tercet
from support import command
from tercet import Places, Points, plan_routes, shortest_route

RANDOM = np.random.default_rng(0)
LAT, LON = RANDOM.uniform(43.7, 43.8, 15), RANDOM.uniform(7.4, 7.5, 15)


def as_csv(path, header, rows):
    np.savetxt(path, rows, "%.17g", ",", header=header, comments="")
    return path


@pytest.mark.parametrize("header", ["x,y", "x,y,z"])
@pytest.mark.parametrize("dtype", ["f8", "f4", ">i4"])
def test_points_give_what_a_file_of_them_gives(tmp_path, header, dtype):
    xy = np.asfortranarray(np.random.default_rng(1).uniform(0, 1000, (20, len(header) // 2 + 1)).astype(dtype))
    route = shortest_route(Points(xy), round_trip=True)
    assert route.optimal and route == shortest_route(as_csv(tmp_path / "xy.csv", header, xy), round_trip=True)
    assert route.cost == pytest.approx(np.linalg.norm(np.diff(xy[route.walk].astype(float), axis=0), axis=1).sum())
    np.save(tmp_path / "xy.npy", xy)
    printed = json.loads(command("route", tmp_path / "xy.npy", "--round-trip", "--json").stdout)
    assert (printed["cost"], printed["walk"]) == (route.cost, route.walk)
    assert plan_routes(Points(xy)).cost == pytest.approx(route.cost)


def test_places_give_what_a_file_of_them_gives(tmp_path):
    route = shortest_route(Places(LAT, LON))
    assert route == shortest_route(as_csv(tmp_path / "places.csv", "lat,lon", np.column_stack([LAT, LON])))
    assert shapely.geometry.shape(route).coords[:] == [(LON[stop], LAT[stop]) for stop in route.walk]
    assert pickle.loads(pickle.dumps(route)).line == route.line
    assert not hasattr(shortest_route([[0]]), "__geo_interface__")


def test_names_pick_stops_and_come_back():
    points = Points([[0, 0], [6, 8], [3, 4]], ["Home", ("Mill", 2), "Quay"])
    route = shortest_route(points, start=("Mill", 2))
    assert (route.cost, route.named_order) == (10, [("Mill", 2), "Quay", "Home"])
    assert plan_routes(points, depot="Quay").routes[0].timetable[0].name == "Quay"
    assert plan_routes({"name": ["Quay", "Home"]}, points).cost == 10


def test_geopandas_points_are_measured_as_their_crs_says():
    names = [f"Stop {stop}" for stop in range(len(LAT))]
    frame = gpd.GeoDataFrame({"name": names}, geometry=gpd.points_from_xy(LON, LAT), crs=4326)
    expected = shortest_route(Places(LAT, LON, names), round_trip=True)
    for stops in (frame, frame.set_index("name"), frame.set_index("name").geometry):
        assert shortest_route(stops, round_trip=True) == expected
        assert plan_routes(stops).cost == pytest.approx(expected.cost)
    projected = frame.to_crs(32632)
    planar = shortest_route(Points(projected.get_coordinates()))
    assert shortest_route(projected.geometry) == planar
    assert shortest_route(projected).cost == pytest.approx(planar.cost)
    with pytest.raises(tercet.InputError, match="stop 0 has a geometry that is no point"):
        shortest_route(projected.buffer(1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: shortest_route(np.ones((5, 2))), r"tercet\.Points\(xy\)"),
        (lambda: Points(np.ones((5, 4))), r"its shape is \(5, 4\)"),
        (lambda: Points([]), "no stops"),
        (lambda: Points([[0, 0], [1, None]], ["Home", "Mill"]), "'Mill' has a coordinate that is missing"),
        (lambda: Points(np.ma.masked_equal([[0, 0], [1, 9]], 9)), "stop 1 has a coordinate that is missing"),
        (lambda: Points([[0, 0]], ["Home", "Mill"]), "each of the 1 stops, but has 2"),
        (lambda: Places([1, 2], [3]), "of one length"),
        (lambda: Places([127], [37.5]), "swapped"),
    ],
)
def test_bad_coordinates_are_refused(make, cause):
    with pytest.raises(tercet.InputError, match=cause):
        make()


def test_points_take_only_the_coordinates_of_a_frame():
    assert shortest_route(Points(pd.DataFrame({"id": [1, 11], "Y": [0, 4], "X": [0, 3]}))).cost == 5
    with pytest.raises(tercet.InputError, match="Places"):
        Points(pd.DataFrame({"lat": [1, 2], "lon": [3, 4]}))


def test_three_points_in_space_are_a_table_with_a_note(tmp_path):
    np.save(tmp_path / "three.npy", [[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    assert "--format points" in command("route", tmp_path / "three.npy").stderr
    np.save(tmp_path / "three.npy", [[np.nan, 2, 3], [4, 0, 6], [7, 8, np.inf]])
    assert command("route", tmp_path / "three.npy").stderr == ""


@pytest.mark.filterwarnings("ignore::tercet.TercetWarning")
def test_a_square_frame_with_its_own_positions_has_a_line():
    columns = {"name": [*"CAB"], "lat": [3, 1, 2], "lon": [6, 4, 5], "A": [9, 0, 5], "B": [2, 5, 0], "C": [0, 9, 2]}
    for frame in (pd.DataFrame(columns), pd.DataFrame(columns).set_index("name")):
        route = shortest_route(frame, start="A")
        assert (route.cost, route.named_order) == (7, ["A", "B", "C"])
        assert shapely.geometry.shape(route) == shapely.LineString([(4, 1), (5, 2), (6, 3)])
