"""Outlines, as shapely judges them, as rasterio burns them, and as GDAL opens their files."""

import json

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
import shapely
import tercet
from rasterio import Affine, features
from support import PLACE, command, geotiff, patches

FILES = ["islands.geojson", "islands.fgb"]
TRANSFORMS = [Affine.identity(), PLACE["transform"], Affine(0.3, 0.1, 1e5, 0.07, -0.4, 7e5), Affine(0, 2, 0, 3, 0, 0)]
ORIGIN = "+lon_0=9 +x_0=500 +y_0=70"
CONE = f"+lat_0=35 +lat_1=30 +lat_2=50 {ORIGIN}"
OBLIQUE = "+lat_0=35 +lonc=9 +alpha=30 +gamma=25 +k=0.99 +x_0=500 +y_0=70 +datum=WGS84"
SYSTEMS = [
    *["EPSG:4326", "EPSG:4269", "EPSG:4807", "EPSG:3857", "EPSG:2263", "EPSG:3035", "ESRI:102003", "ESRI:54009"],
    *[f"+proj={name} +lat_0=35 {ORIGIN} +datum=WGS84" for name in ("laea", "aeqd", "cass", "gnom", "ortho", "poly")],
    *[f"+proj={name} +lat_0=35 +k=0.99 {ORIGIN} +datum=WGS84" for name in ("tmerc", "stere", "sterea")],
    *[f"+proj={name} +lat_ts=20 {ORIGIN} +datum=NAD27" for name in ("merc", "eqc", "cea")],
    *[f"+proj={name} {ORIGIN} +R=6371007" for name in ("mill", "robin", "sinu", "vandg", "moll")],
    *[f"+proj={name} {CONE} +datum=NAD83 +units=us-ft" for name in ("lcc", "aea", "eqdc")],
    f"+proj=merc +k=0.9 {ORIGIN} +datum=NAD83",
    f"+proj=lcc +lat_1=30 +lat_0=30 +k_0=0.99 {ORIGIN} +ellps=clrk80ign +pm=paris",
    f"+proj=tmerc {ORIGIN} +ellps=intl +towgs84=-87,-98,-121",
    f"+proj=stere +lat_0=90 +lat_ts=70 {ORIGIN} +datum=WGS84",
    f"+proj=stere +lat_0=-90 +k=0.994 {ORIGIN} +datum=WGS84",
    f"+proj=omerc {OBLIQUE}",
    f"+proj=omerc +no_uoff {OBLIQUE}",
    "+proj=nzmg +lat_0=-41 +lon_0=173 +x_0=2510000 +y_0=6023150 +ellps=intl",
    "+proj=utm +zone=12 +south +ellps=GRS80",
    "+proj=longlat +ellps=bessel",
]


def assert_are_the_islands(shapes, labels, transform):
    assert shapely.is_valid(shapes).all(), set(shapely.is_valid_reason(shapes))
    assert shapely.is_ccw(shapely.get_exterior_ring(shapely.get_parts(shapes))).all()
    np.testing.assert_allclose(shapely.area(shapes), np.bincount(labels.ravel())[1:] * abs(transform.determinant))
    burnt = features.rasterize(zip(shapes, range(1, len(shapes) + 1), strict=True), labels.shape, transform=transform)
    np.testing.assert_array_equal(burnt, labels)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize("wrap", [None, "x", "y", "xy"])
@pytest.mark.parametrize("connectivity", [4, 8])
def test_outlines_are_valid_and_burn_back(connectivity, wrap):
    random, kinds = np.random.default_rng(connectivity), set()
    for case in range(24):
        shape = random.integers(6, 70, 2)
        cells = patches(random, shape, 3) if case % 2 else random.random(shape) < random.uniform(0.3, 0.9)
        options = {"connectivity": connectivity, "wrap": wrap, "by_value": case % 4 == 1, "min_cells": case % 3}
        transform = TRANSFORMS[case % 4]
        outlines = tercet.outline_islands(cells, transform=transform, crs=PLACE["crs"], **options)
        shapes = [shapely.geometry.shape(feature["geometry"]) for feature in outlines.__geo_interface__["features"]]
        assert_are_the_islands(shapes, tercet.label_islands(cells, **options)[0], transform)
        at_once = shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, outlines.coordinates, outlines.offsets)
        assert shapely.equals(shapes, at_once).all()
        kinds |= {shape.geom_type for shape in shapes}
    assert kinds == ({"Polygon"} if (connectivity, wrap) == (4, None) else {"Polygon", "MultiPolygon"})


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("name", FILES)
def test_a_file_opens_in_place_with_the_stats(tmp_path, name, connectivity):
    classes = patches(np.random.default_rng(1), (90, 120), 4)
    heights = np.where(classes == 2, np.nan, np.arange(120.0))
    source, values = geotiff(tmp_path / "in.tif", classes), geotiff(tmp_path / "heights.tif", heights)
    options = {"connectivity": connectivity, "above": 0, "by_value": True}
    stats = tercet.measure_islands(source, **options, measure="all", values=values, outlines=tmp_path / name)
    frame = geopandas.read_file(tmp_path / name)
    assert frame.crs == PLACE["crs"] and list(frame) == [*stats, "geometry"]
    for heading, column in stats.items():
        np.testing.assert_array_equal(frame[heading].to_numpy(column.dtype), column, heading)
    assert_are_the_islands(frame.geometry.to_numpy(), tercet.label_islands(classes, **options)[0], PLACE["transform"])
    window = shapely.box(501000, 3998000, 501500, 3998700)
    near = geopandas.read_file(tmp_path / name, bbox=window.bounds)
    assert sorted(near["label"]) == frame["label"][frame.intersects(window)].tolist() != []
    in_memory = tercet.outline_islands(source, **options, measure="all", values=values)
    assert geopandas.GeoDataFrame.from_features(in_memory, in_memory.crs).geom_equals(frame).all()
    if name.endswith("json"):
        assert json.loads((tmp_path / name).read_text())["features"] == list(in_memory)


@pytest.mark.filterwarnings("ignore::tercet.TercetWarning")
@pytest.mark.parametrize("system", SYSTEMS)
def test_any_system_of_a_geotiff_is_kept(tmp_path, system):
    source = geotiff(tmp_path / "in.tif", np.ones((1, 1), "u1"), crs=system, transform=Affine(1, 0, 20, 0, -1, 40))
    with rasterio.open(source) as raster:
        expected = pyproj.CRS(raster.crs)
    points = ([20, 9], [40, -7]) if expected.is_geographic else ([1e5, -7e5], [3e5, -9e5])
    for name in FILES:
        tercet.measure_islands(source, outlines=tmp_path / name)
        found = geopandas.read_file(tmp_path / name).crs
        places = [
            pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*points) for crs in (found, expected)
        ]
        np.testing.assert_allclose(*places, rtol=0, atol=1e-8, err_msg=name)
        assert np.isfinite(places).all() and found.ellipsoid.semi_minor_metre == pytest.approx(
            expected.ellipsoid.semi_minor_metre
        )


@pytest.mark.parametrize("name", FILES)
def test_no_islands_give_an_empty_layer(tmp_path, name):
    tercet.measure_islands(np.zeros((2, 2)), outlines=tmp_path / name)
    assert len(geopandas.read_file(tmp_path / name)) == len(tercet.outline_islands(np.zeros((0, 2)))) == 0


def test_short_and_long_sides_keep_their_lengths(tmp_path):
    land = np.random.default_rng(2).random((600, 700)) < 0.35
    land[300:] = False
    for step in range(5):  # Squares with sides around 128, where a length outgrows its byte.
        land[310 : 436 + step, 135 * step : 136 * step + 126] = True
    np.save(tmp_path / "land.npy", land)
    assert command("islands", tmp_path / "land.npy", "--outlines", tmp_path / "land.fgb").returncode == 0
    frame = geopandas.read_file(tmp_path / "land.fgb")
    assert frame["label"].tolist() == list(range(1, tercet.count_islands(land) + 1))
    assert (frame.area == frame["cells"]).all() and (frame.length == frame["perimeter"]).all()
    np.testing.assert_array_equal(frame.bounds, frame[["min_x", "min_y", "max_x", "max_y"]] + [0, 0, 1, 1])


def test_a_volume_has_none():
    with pytest.raises(tercet.InputError, match="only a grid has outlines"):
        tercet.outline_islands(np.ones((2, 2, 2)))
