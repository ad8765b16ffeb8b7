"""The groups `edge`, `size` and `values`, against scipy and pyproj."""

import itertools

import numpy as np
import pyproj
import pytest
import rasterio
import shapely
import tercet
from rasterio import Affine
from scipy import ndimage
from support import PLACE, ROOT, geotiff, layouts, patches

WRAPS = [None, "x", "y", "xy"]
OME = '<OME><Image><Pixels DimensionOrder="XYZCT" SizeZ="1" SizeC="1" SizeT="1" {}/></Image></OME>'


def neighbours(cells, wrap, beyond):
    """The cell across each side, by the axis and the step to it. Past an edge lies `beyond`."""
    for axis, step in itertools.product(range(cells.ndim), (-1, 1)):
        moved = np.roll(cells, -step, axis)
        if "zyx"[axis - cells.ndim] not in (wrap or ""):
            np.moveaxis(moved, axis, 0)[-1 if step == 1 else 0] = beyond
        yield axis, step, moved


@pytest.mark.parametrize("wrap", WRAPS)
@pytest.mark.parametrize("axes", [2, 3])
def test_edges_go_by_the_sides_of_cells(axes, wrap):
    random, flagged = np.random.default_rng(axes), 0
    for case in range(30):
        cells = random.choice([0, 1, 2, 9], random.integers(1, 14, axes), p=[0.6, 0.17, 0.17, 0.06])
        options = {"nodata": 9, "wrap": wrap, "by_value": case % 2, "fill_holes": case % 3 == 0, "min_cells": case % 4}
        labels, count = tercet.label_islands(cells, **options)
        on_edge = sum(moved for _, _, moved in neighbours(np.zeros_like(cells), wrap, 1))
        by_nodata = sum(moved for _, _, moved in neighbours(cells == 9, wrap, False)) + (cells == 9)
        found = tercet.measure_islands(cells, measure="edge", **options)
        for heading, flags in (("touches_edge", on_edge), ("touches_nodata", by_nodata)):
            assert found[heading].tolist() == np.isin(range(1, count + 1), labels[flags > 0]).tolist()
        flagged += found["touches_nodata"].sum()
    assert flagged > 20


@pytest.mark.parametrize("wrap", WRAPS)
def test_the_boundary_weighs_each_side(wrap):
    random = np.random.default_rng(1)
    for case in range(30):
        cells = patches(random, random.integers(1, 30, 2), 3)
        options = {"wrap": wrap, "by_value": case % 2, "min_cells": case % 3}
        labels, count = tercet.label_islands(cells, **options)
        lengths = sum((0.5, 3)[axis] * (moved != labels) for axis, _, moved in neighbours(labels, wrap, 0))
        found = tercet.measure_islands(cells, cell_size=(0.5, 3), unit="mm", **options)
        assert found["boundary"].tolist() == np.bincount(labels.ravel(), lengths.ravel())[1:].tolist()
        assert (found["area"] == 1.5 * found["cells"]).all() and found["unit"].tolist() == ["mm"] * count


@pytest.mark.filterwarnings("ignore:.*the grid is turned")
@pytest.mark.parametrize("transform", [Affine(2, 0, 5, 0, -1.5, 80), Affine(0.2, 0.1, 5, 0.05, -0.3, -40)])
def test_the_boundary_in_degrees_is_true_on_the_ellipsoid(transform):
    land = patches(np.random.default_rng(2), (25, 30), 3) == 0
    outlines = tercet.outline_islands(land, transform=transform, crs=4326, measure="size")
    geod = pyproj.Geod(ellps="WGS84")
    for feature in outlines:
        shore = shapely.geometry.shape(feature["geometry"]).boundary.segmentize(0.005)
        assert feature["properties"]["boundary"] == pytest.approx(geod.geometry_length(shore), rel=1e-7)
        assert feature["properties"]["area"] == feature["properties"]["area_m2"]
    assert len(outlines) > 5


def test_sizes_come_from_the_file_unless_given(tmp_path):
    place = {"crs": "EPSG:2263", "transform": Affine(10, 0, 1e6, 0, -20, 2e5)}
    path, foot = geotiff(tmp_path / "feet.tif", np.ones((1, 3), "u1"), **place), 1200 / 3937

    def sizes(source, **options):
        found = tercet.measure_islands(source, measure=["size"], **options)
        return [found[heading][0] for heading in ("area", "boundary", "volume", "unit") if heading in found]

    assert sizes(path) == [pytest.approx(600 * foot**2), pytest.approx(100 * foot), "m"]
    assert sizes(path, unit="km") == [pytest.approx(6e-4 * foot**2), pytest.approx(0.1 * foot), "km"]
    assert sizes(path, cell_size=2) == [12, 16, "unit"]
    assert sizes([[1, 1]]) == [2, 6, "cell"]
    assert sizes(np.ones((2, 1, 3)), cell_size=(0.5, 2, 5), unit="um") == [30, "um"]
    for options, words in [
        ({"unit": "mm"}, "give cell_size= too"),
        ({"cell_size": (1, 2, 3)}, "a grid needs 2"),
        ({"cell_size": 0}, "from 1e-90"),
        ({"cell_size": 1, "unit": "=A1"}, "one word"),
    ]:
        with pytest.raises(tercet.InputError, match=words):
            sizes([[1]], **options)


@pytest.mark.parametrize("shape", [(70, 130), (9, 10, 11)])
def test_values_are_scipys(shape):
    random = np.random.default_rng(3)
    cells, heights = patches(random, shape, 4), random.normal(1e7, 2, shape)
    heights[random.random(shape) < 0.2] = np.nan
    labels, count = tercet.label_islands(cells, by_value=True)
    labels[np.isnan(heights)] = 0
    found = tercet.measure_islands(cells, by_value=True, values=heights)
    assert found["value_cells"].tolist() == np.bincount(labels.ravel(), minlength=count + 1)[1:].tolist()
    has_values = found["value_cells"] > 0
    assert (found["value_sum"][~has_values] == 0).all() and not has_values.all()
    peers = {"min": ndimage.minimum, "max": ndimage.maximum, "mean": ndimage.mean, "std": ndimage.standard_deviation}
    for name, peer in peers.items():
        with np.errstate(invalid="ignore"):
            expected = peer(np.nan_to_num(heights), labels, found["label"][has_values])
        np.testing.assert_allclose(found[f"value_{name}"][has_values], expected, rtol=1e-14, atol=1e-9)
        assert np.isnan(found[f"value_{name}"][~has_values]).all()


@pytest.mark.parametrize("dtype", ["?", "i1", "u8", "f2", "longdouble"])
def test_values_may_have_any_type_and_layout(dtype):
    random = np.random.default_rng(4)
    land, values = random.random((40, 50)) < 0.4, random.integers(0, 9, (40, 50)).astype(dtype)
    labels, _ = tercet.label_islands(land)
    expected = np.bincount(labels.ravel(), values.astype(float).ravel())[1:]
    for name, array in layouts(values).items():
        np.testing.assert_array_equal(tercet.measure_islands(land, values=array)["value_sum"], expected, name)
    masked = tercet.measure_islands(land, values=np.ma.masked_equal(values, 0))
    np.testing.assert_array_equal(masked["value_cells"], np.bincount(labels.ravel(), values.ravel() != 0)[1:])


def test_a_second_file_streams_whatever_its_blocks(tmp_path):
    random = np.random.default_rng(5)
    land, bands = (random.random((700, 333)) < 0.4).astype("u1"), random.integers(0, 50, (2, 700, 333), "i2")
    islands = geotiff(tmp_path / "land.tif", land, blockysize=7)
    tiles = {"tiled": True, "blockxsize": 128, "blockysize": 272, "interleave": "band"}
    values = geotiff(tmp_path / "values.tif", bands, nodata=7, **tiles)
    found = tercet.measure_islands(islands, values=values, values_band=2)
    expected = tercet.measure_islands(land, values=np.ma.masked_equal(bands[1], 7), **PLACE)
    np.testing.assert_equal(found, expected)
    own = tercet.measure_islands(values, band=1, above=30, values_band=2)
    np.testing.assert_equal(
        own, tercet.measure_islands(bands[0], above=30, values=np.ma.masked_equal(bands[1], 7), **PLACE)
    )
    with pytest.raises(tercet.InputError, match=r"(?s)2 bands.*values_band="):
        tercet.measure_islands(islands, values=values)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"transform": PLACE["transform"] @ Affine.translation(0.5, 0)}, r"place .*\(500015, .*\(500000, "),
        ({"transform": PLACE["transform"] @ Affine.scale(1.1)}, "place .* steps of 33.* steps of 30 and"),
        ({"crs": "EPSG:32634"}, "coordinate system .*EPSG:32634.*EPSG:32633"),
    ],
)
def test_another_grid_is_refused_with_both_shown(tmp_path, change, words):
    cells = np.ones((3, 4), "u1")
    islands, values = geotiff(tmp_path / "land.tif", cells), geotiff(tmp_path / "values.tif", cells, **change)
    with pytest.raises(tercet.InputError, match=words):
        tercet.measure_islands(islands, values=values)
    with pytest.raises(tercet.InputError, match=r"10 columns wide, 6 rows high.*4 columns wide, 3 rows high"):
        tercet.measure_islands(islands, values=ROOT / "examples/coast.asc")


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("ImageJ=1.54\nunit=micron\n", [0.375, 2.5, "um"]),
        ("ImageJ=1.54\nunit=\\u00B5m\nyunit=mm\n", [375, 1001.5, "um"]),
        ("ImageJ=1.54\nunit=pixel\n", [3, 8, "cell"]),
        ("a scan, with a resolution for the printer", [3, 8, "cell"]),
        (
            OME.format('PhysicalSizeX="2" PhysicalSizeY="500" PhysicalSizeYUnit="nm"'),
            [3, 13, "um"],
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize("byte_order", ["little", "big"])
def test_a_microscopes_calibration_gives_sizes(tmp_path, description, expected, byte_order):
    path = geotiff(tmp_path / "cells.tif", np.ones((1, 3), "u1"), crs=None, transform=None, endianness=byte_order)
    with rasterio.open(path, "r+") as raster:
        raster.update_tags(TIFFTAG_IMAGEDESCRIPTION=description, TIFFTAG_XRESOLUTION=4, TIFFTAG_YRESOLUTION=2)
    found = tercet.measure_islands(path, measure="size")
    assert [found[heading][0] for heading in ("area", "boundary", "unit")] == pytest.approx(expected)


def test_a_note_points_at_the_caller():
    with pytest.warns(tercet.TercetWarning, match="took its map coordinates for metres") as notes:
        tercet.outline_islands([[1]], transform=(30, 0, 5e5, 0, -30, 4e6))
    assert notes[0].filename == __file__
