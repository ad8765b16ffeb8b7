"""Routes and plans on a map, against the command."""

import json

import geopandas as gpd
import numpy as np
import osmium
import pandas as pd
import pytest
import shapely
import tercet
from support import ROOT, command
from tercet import Places, plan_routes, shortest_route

TOWN, ORDERS = ROOT / "examples/town.osm.pbf", ROOT / "examples/orders.csv"

pytestmark = pytest.mark.filterwarnings("ignore::tercet.TercetWarning")


@pytest.mark.parametrize("options", [{}, {"by": "foot"}, {"by": "bike", "cost": "distances"}])
def test_a_route_on_a_map_is_that_of_the_command(options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    printed = json.loads(command("route", ORDERS, "--roads", TOWN, "--json", *flags).stdout)
    frame = pd.read_csv(ORDERS)
    points = gpd.GeoSeries.from_xy(frame["Longitude"], frame["Latitude"], crs=4326)
    projected = points.to_crs(points.estimate_utm_crs())
    sources = [
        ORDERS,
        frame,
        Places(frame["Latitude"], frame["Longitude"]),
        projected,
        gpd.GeoDataFrame(frame[["Customer"]], geometry=projected),
    ]
    for given in [{"costs": source} for source in sources] + [{"stops": frame.to_dict("list")}]:
        route = shortest_route(**given, roads=TOWN, **options)
        for key in ("cost", "walk", "metres", "seconds", "attribution"):
            assert getattr(route, key) == printed[key]
    assert [vars(place) for place in route.placed] == printed["placed"]


def test_the_line_follows_the_roads_and_the_matrix_gives_the_route_again(tmp_path):
    frame = pd.read_csv(ORDERS)
    out, draw = [tmp_path / "route.geojson", tmp_path / "route.gpx"], tmp_path / "route.html"
    places = Places(frame["Latitude"], frame["Longitude"], frame["Customer"])
    route = shortest_route(places, roads=TOWN, out=out, draw=draw, matrix=tmp_path / "times.npy")
    assert shapely.geometry.shape(route).equals(gpd.read_file(out[0]).geometry[0])
    assert len(route.line) > 2 * len(route.walk)
    assert all("OpenStreetMap" in path.read_text(encoding="utf-8") for path in [*out, draw])
    for times in (tmp_path / "times.npy", np.load(tmp_path / "times.npy")):
        again = shortest_route(times, stops=ORDERS)
        assert (again.cost, again.named_walk, again.metres) == (route.cost, route.named_walk, None)


def test_a_plan_on_a_map_has_a_feature_for_each_vehicle(tmp_path):
    frame = pd.read_csv(ORDERS).assign(phone="555 0100")
    plan = plan_routes(frame, roads=TOWN, vehicles=2, time_limit=0.5, out=[tmp_path / "day.csv"], keep_columns=True)
    assert plan.unserved == [] and plan.seconds == pytest.approx(plan.cost, abs=0.2)
    routes = gpd.GeoDataFrame.from_features(plan, crs=4326)
    assert routes.to_crs(routes.estimate_utm_crs()).length.sum() == pytest.approx(plan.metres, rel=0.01)
    assert set(routes["attribution"]) == {plan.attribution}
    assert set(pd.read_csv(tmp_path / "day.csv")["phone"]) == {"555 0100"}


@pytest.mark.parametrize(
    ("costs", "options", "cause"),
    [
        (ORDERS, {"by": "bike"}, "give one with roads="),
        (ORDERS, {"roads": TOWN, "by": "boat"}, "by='boat'"),
        (ORDERS, {"roads": "no such.pbf"}, "no such.pbf"),
        ([[0, 1], [1, 0]], {"roads": TOWN}, "needs latitudes and longitudes"),
        (tercet.Points([[0, 0]]), {"roads": TOWN}, "needs latitudes and longitudes"),
        (Places([0, 0], [0, 1]), {"roads": TOWN}, "road"),
        (ORDERS, {"out": [3]}, "out must be a path"),
        (None, {}, "give the costs"),
    ],
)
def test_what_does_not_go_with_a_map_is_refused(costs, options, cause):
    with pytest.raises(tercet.TercetError, match=cause):
        shortest_route(costs, **options)


def test_a_saved_table_keeps_its_unit_through_pandas(tmp_path):
    stops = {"name": ["Depot", "Bakery"], "lat": [45.0049, 45.0103], "lon": [-34.9983, -34.9888]}
    shortest_route(stops, roads=ROOT / "examples/town.osm.pbf", matrix=tmp_path / "times.csv")
    times = pd.read_csv(tmp_path / "times.csv", index_col=0)
    plan = plan_routes({"name": stops["name"], "open": ["8:00", None], "service (min)": [None, 5]}, times)
    assert plan.routes[0].starts == [pytest.approx(8 * 3600 + times["Bakery"]["Depot"])]


@pytest.mark.parametrize(("gap", "code", "words"), [(0.001, 0, '"C" is 111 m'), (0.1, 2, "the ferry between")])
def test_a_stop_on_a_road_that_is_cut_off_is_named(tmp_path, gap, code, words):
    text = f"n1 x0 y0\nn2 x0.01 y0\nn3 x0 y{gap}\nn4 x0.01 y{gap}\n"
    text += "w1 Thighway=service Nn1,n2\nw2 Thighway=service Nn3,n4\n"
    with osmium.SimpleWriter(tmp_path / "two.osm.pbf") as writer:
        osmium.apply(osmium.io.FileBuffer(text.encode(), "opl"), writer)
    (tmp_path / "stops.csv").write_text(f"name,lat,lon\nA,0,0\nB,0,0.01\nD,0,0.002\nC,{gap},0.005\n")
    done = command("route", "stops.csv", "--roads", "two.osm.pbf", cwd=tmp_path)
    assert done.returncode == code and words in done.stderr and "no way to the other stops" in done.stderr
