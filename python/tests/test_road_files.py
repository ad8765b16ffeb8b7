"""What the command writes for a plan on roads, as other programs read it."""

import json

import geopandas
import gpxpy
import numpy as np
import pandas as pd
import pytest
from support import ROOT, command

ORDERS = pd.read_csv(ROOT / "examples/orders.csv")


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("day")
    inputs = [ROOT / "examples/orders.csv", "--roads", ROOT / "examples/town.osm.pbf"]
    options = "--vehicles 2 --capacity 60 --time-limit 0.3 --keep-columns --matrix day.npy"
    outputs = [f"--out=day.{kind}" for kind in ("json", "csv", "geojson", "gpx")]
    done = command("plan", *inputs, *options.split(), *outputs, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder, json.loads((folder / "day.json").read_text("utf-8"))


def test_gpxpy_finds_the_stops_the_routes_and_their_tracks(day):
    folder, plan = day
    gpx = gpxpy.parse((folder / "day.gpx").read_text("utf-8"))
    assert (len(gpx.waypoints), gpx.copyright_author) == (len(ORDERS), "OpenStreetMap contributors")
    for number, (route, rte, trk) in enumerate(zip(plan["routes"], gpx.routes, gpx.tracks, strict=True), 1):
        names = [f"{number}.{step} {ORDERS.Customer[stop]}" for step, stop in enumerate(route["stops"], 1)]
        assert [point.name for point in rte.points] == ["Depot", *names, "Depot"]
        assert trk.length_2d() == pytest.approx(route["metres"], rel=0.005)


def test_geopandas_measures_the_lines_and_finds_the_kept_columns(day):
    folder, plan = day
    features = geopandas.read_file(folder / "day.geojson")
    lines = features[features.geom_type == "LineString"]
    lengths = lines.to_crs(lines.estimate_utm_crs()).length
    assert list(lengths) == pytest.approx([route["metres"] for route in plan["routes"]], rel=0.005)
    points = features[features.geom_type == "Point"]
    assert dict(zip(points["name"], points.Address, strict=True)) == dict(ORDERS[["Customer", "Address"]].values)


def test_the_legs_of_the_sheet_are_those_of_the_table(day):
    folder, _ = day
    table = np.load(folder / "day.npy")
    for _, rows in pd.read_csv(folder / "day.csv").groupby("vehicle"):
        stops = rows.stop.to_numpy()
        # A leg may be shorter by way of another stop, where the vehicle turns round.
        direct = table[stops[:-1], stops[1:]]
        assert (rows.travel[1:] <= direct).all()
        assert np.median(direct - rows.travel[1:]) == 0
        assert list(rows.Address) == list(ORDERS.Address[stops])
